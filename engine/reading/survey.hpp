#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "reading/table.hpp"

namespace kindling {

/// No common rating scale goes higher, except percentages.
inline constexpr double small_rating = 10;

/// What a run of cells looks like: the evidence for guesses about headers, labels and layouts.
struct Survey {
  int cells = 0;
  int blanks = 0;  ///< missing values
  int numbers = 0;
  int flags = 0;  ///< yes or no
  int distinct = 0;
  int with_digits = 0;
  bool fractions = false;  ///< some number is negative or not whole
  bool codes = false;      ///< some number starts with a zero
  bool ascending = true;
  bool counting = false;  ///< whole numbers, each one more than the last
  double smallest = 0;    ///< in size
  double largest = 0;
  double top = 0;  ///< the size that nine in ten do not exceed, which a stray value leaves alone

  int filled() const { return cells - blanks; }
  int words() const { return filled() - numbers - flags; }
  bool is_text() const { return 2 * words() > filled(); }
  bool is_numeric() const { return 2 * numbers > filled(); }
  /// Whether the cells could be labels: all there, and no two alike.
  bool is_unique() const { return distinct == cells; }
};

Survey survey(const Table& table, const std::vector<std::string_view>& cells);
Survey survey_column(const Table& table, Sample rows, std::size_t column);
/// The cells of the first row, from column `from` on.
Survey survey_first_row(const Table& table, std::size_t from);

/// Neither missing, nor a number, nor yes or no.
bool is_word(const Table& table, std::string_view cell);

/// Whether the first row of a list or a table of records names its columns. A guess on thin evidence is noted.
bool guess_header(const Table& table, bool when_in_doubt);

}  // namespace kindling
