#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "data/cells.hpp"
#include "data/names.hpp"
#include "reading/encoding.hpp"
#include "reading/entries.hpp"
#include "reading/read_limits.hpp"
#include "reading/splitter.hpp"

namespace kindling {
namespace {

/// The lines of a Matrix Market file (math.nist.gov/MatrixMarket/formats.html), without its comments.
class MarketLines {
 public:
  explicit MarketLines(const Input& input)
      : input_(input), decoded_(decode_text(input)), splitter_(input.name, decoded_.text, Separator::spaces) {}

  std::string_view banner() const { return decoded_.text.substr(0, decoded_.text.find('\n')); }
  const TextRow& row() const { return *row_; }

  bool next() {
    do {
      row_ = splitter_.next();
    } while (row_ != nullptr && row()[0].starts_with('%'));
    return row_ != nullptr;
  }

  double number(std::size_t column) const {
    const auto parsed = parse_number(row()[column]);
    if (!parsed || std::abs(*parsed) > 1e15) fail(column, "a number");
    return *parsed;
  }

  int whole(std::size_t column, std::int64_t low, std::int64_t high) const {
    const double found = number(column);
    if (found < static_cast<double>(low) || found > static_cast<double>(high) || found != std::floor(found)) {
      fail(column, format("a whole number from {} to {}", low, with_commas(high)));
    }
    return static_cast<int>(found);
  }

 private:
  [[noreturn]] void fail(std::size_t column, std::string_view wanted) const {
    throw DataError({input_.name, row().line, static_cast<std::int64_t>(column) + 1},
                    format("Found {} where {} should be. Correct it.", shown(row()[column]), wanted));
  }

  const Input& input_;
  DecodedText decoded_;
  Splitter splitter_;
  const TextRow* row_ = nullptr;
};

}  // namespace

bool is_matrix_market(std::string_view bytes) {
  return folded(bytes.substr(0, 20)).find("%%matrixmarket") != std::string::npos;
}

Entries read_matrix_market(const Input& input, const ValueBounds& bounds, Notes& notes) {
  MarketLines lines(input);
  const bool dense = has_word(lines.banner(), "array");
  const bool symmetric = has_word(lines.banner(), "symmetric");
  if (has_word(lines.banner(), "complex skew hermitian") || !lines.next()) {
    throw DataError({input.name, 1},
                    "A Matrix Market file must hold a real, integer or pattern matrix, general or "
                    "symmetric, with a line that gives its size.");
  }
  const int rows = lines.whole(0, 1, read_limits.rows);
  const int columns = lines.whole(1, symmetric ? rows : 1, symmetric ? rows : read_limits.rows);
  const std::int64_t cells = symmetric ? rows * (rows + std::int64_t{1}) / 2 : std::int64_t{rows} * columns;
  const std::int64_t promised = dense ? cells : lines.whole(2, 0, read_limits.rows);

  Entries read{.ratings = {}, .has_values = !has_word(lines.banner(), "pattern"), .full_grid = dense};
  const auto add = [&](int user, int item, float value) {
    if (input.options.transpose) std::swap(user, item);
    Ratings& ratings = read.ratings;
    if (std::max(ratings.users.size(), ratings.items.size()) >= read_limits.ids) {
      refuse_size({input.name}, read_limits.ids, "distinct ids");
    }
    add_entry(ratings.entries,
              {ratings.users.add(std::to_string(user)), ratings.items.add(std::to_string(item)), value}, input);
  };
  std::int64_t found = 0;
  for (int row = 0, column = 1; lines.next(); ++found) {
    if (!dense) {
      row = lines.whole(0, 1, rows);
      column = lines.whole(1, 1, columns);
    } else if (++row > rows) {
      ++column;
      row = symmetric ? column : 1;
    }
    const std::size_t place = dense ? 0 : 2;
    const std::string_view cell = lines.row()[place];
    if (!cell.empty() && (is_missing_mark(cell) || std::ranges::count(input.options.missing, cell) > 0)) continue;
    const float value = read.has_values ? static_cast<float>(lines.number(place)) : 1;
    bounds.check(input, value, cell, lines.row().line, place);
    add(row, column, value);
    if (symmetric && row != column) add(column, row, value);
  }
  if (found != promised) {
    throw DataError({input.name}, format("The size line promises {}, but there are {}. Is the file complete?",
                                         counted(promised, "entry", "entries"), with_commas(found)));
  }
  if (!input.options.transpose) {
    notes.add(format("{}: Rows were taken as users and columns as items, numbered from 1. {} turns them round.",
                     input.name, input.option("transpose")));
  }
  if (input.reading != nullptr) {
    *input.reading = {};
    input.reading->layout = "matrix-market";
    input.reading->transposed = input.options.transpose;
    input.reading->rows = found;
  }
  return read;
}

}  // namespace kindling
