#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/names.hpp"
#include "kindling/id_map.hpp"
#include "kindling/message.hpp"
#include "reading/dialect.hpp"
#include "reading/encoding.hpp"
#include "reading/input.hpp"

namespace kindling {

/// The one reader of text. It settles encoding, separator, titles and decimal mark, and offers a sample from which
/// its caller judges the header and the columns. It then hands over the rows one at a time, and stores none.
class Table {
 public:
  Table(const Input& input, Notes& notes, bool may_be_one_column = false);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  const Input& input() const { return input_; }
  const ReadOptions& options() const { return input_.options; }
  Reading& reading() { return input_.reading != nullptr ? *input_.reading : own_reading_; }
  Separator separator() const { return separator_; }
  std::size_t width() const { return width_; }
  std::size_t margin() const { return margin_; }

  const SampleRow& first_row() const { return sample_.front(); }
  /// The top rows that may be data: all of them until `settle_header` takes one away.
  Sample sample() const { return Sample(sample_).subspan(header_ ? 1 : 0); }
  Sample below_first_row() const { return Sample(sample_).subspan(1); }

  /// Call once, before `for_each`. The option wins over `guess`. Rows of a `ragged` table may end early.
  void settle_header(bool guess, bool ragged = false);
  bool has_header() const { return header_; }
  /// From the option or the header, one a column. Empty if there is neither.
  const std::vector<std::string>& names() const { return names_; }
  /// "column3" for a column without one.
  std::string name(std::size_t column) const;
  /// The column whose name says most surely that it has `role`, other than `taken`.
  std::optional<std::size_t> find(Role role, std::optional<std::size_t> taken = {}) const;
  /// Records what a column was used for.
  void assign(std::size_t column, std::string role, std::string type);

  void for_each(const std::function<void(const TextRow&)>& visit);

  /// Whether the row is a spreadsheet's total or average, going by its label in `column`. If so, it is noted.
  bool skips_as_summary(const TextRow& row, std::size_t column) const;

  /// From here on, "1,200" is 1200 unless the file shows otherwise.
  void expect_whole_numbers() { whole_numbers_ = true; }
  bool is_missing(std::string_view cell) const;
  /// Nothing for a word. Throws where the decimal mark is unknown and matters.
  std::optional<double> number(std::string_view cell, std::int64_t line, std::size_t column) const;
  /// Nothing for a missing value. Throws for anything else that is no number. `what` is "a rating".
  std::optional<float> value(const TextRow& row, std::size_t column, std::string_view what) const;
  /// The number in `ids` of the id in that cell, which may not be blank. `noun` is "user".
  int add_id(IdMap& ids, const TextRow& row, std::size_t column, std::string_view noun) const;

  /// `column` counts from 0.
  [[noreturn]] void fail(std::int64_t line, std::size_t column, const std::string& message) const;
  [[noreturn]] void fail(const std::string& message) const;
  /// Puts the file's name before it.
  void note(const std::string& text) const;

 private:
  void skip_lines(std::int64_t count);
  void skip_titles();
  void trim_margin();
  bool header_lacks_corner() const;
  void check_length(const TextRow& row) const;

  const Input& input_;
  Notes& notes_;
  Reading own_reading_;
  DecodedText decoded_;
  std::int64_t first_line_ = 1;
  Separator separator_ = Separator::comma;
  std::optional<DecimalMark> decimal_;
  std::vector<SampleRow> sample_;
  std::size_t margin_ = 0;  ///< empty columns to the left of the table
  std::size_t width_ = 0;
  std::size_t most_cells_ = 0;
  bool header_ = false;
  bool whole_numbers_ = false;
  std::vector<std::string> names_;
};

}  // namespace kindling
