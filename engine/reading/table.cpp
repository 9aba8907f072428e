#include "reading/table.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "data/cells.hpp"
#include "kindling/error.hpp"
#include "reading/read_limits.hpp"

namespace kindling {
namespace {

constexpr std::size_t sample_size = 1000;

/// Values are squared and summed in single precision.
constexpr double largest_value = 1e15;

}  // namespace

Table::Table(const Input& input, Notes& notes, bool may_be_one_column)
    : input_(input), notes_(notes), decoded_(decode_text(input)) {
  reading() = {};
  skip_lines(options().skip.value_or(0));
  separator_ =
      options().separator ? *options().separator : guess_separator(input.name, decoded_.text, may_be_one_column);
  sample_ = take_sample(Splitter(input.name, decoded_.text, separator_, first_line_, false), sample_size);
  if (sample_.empty()) fail("There is no data in this file.");
  if (!options().skip) skip_titles();
  trim_margin();
  for (const SampleRow& row : sample_) width_ = std::max(width_, row.extent());
  decimal_ = options().decimal ? options().decimal : guess_decimal_mark(sample_);
  if (options().columns) {
    for (const std::string_view name : split_at(*options().columns, ",")) names_.emplace_back(name);
  }
  reading().layout = "table";
  reading().separator = separator_;
  reading().decimal = decimal_.value_or(DecimalMark::point);
  reading().skipped_lines = first_line_ - 1;
}

void Table::skip_lines(std::int64_t count) {
  decoded_.text = after_lines(decoded_.text, count);
  first_line_ += count;
}

void Table::skip_titles() {
  const std::size_t count = count_title_rows(sample_);
  // Once the header is stated, a first row of the table's own width is no title, however empty it is.
  if (count == 0 || (options().header == false && first_row().cells.size() == usual_width(sample_))) return;
  const auto title = std::ranges::find_if(first_row().cells, [](const std::string& cell) { return !cell.empty(); });
  note(format("The table starts on line {}; {} above it was skipped as a title. {} keeps it.", sample_[count].line,
              shown(*title), input_.option("skip", "0")));
  skip_lines(sample_[count].line - first_line_);
  sample_.erase(sample_.begin(), sample_.begin() + static_cast<std::ptrdiff_t>(count));
}

void Table::trim_margin() {
  // In a grid of bare numbers, an empty column is an item that nobody rated.
  const auto is_word = [&](const std::string& cell) { return !is_missing(cell) && !looks_like_number(cell); };
  if (options().row_labels || std::ranges::none_of(first_row().cells, is_word)) return;
  while (std::ranges::all_of(sample_, [&](const SampleRow& row) { return row[margin_].empty(); })) ++margin_;
  for (SampleRow& row : sample_) {
    row.cells.erase(row.cells.begin(), row.cells.begin() + static_cast<std::ptrdiff_t>(margin_));
  }
}

/// R writes no name over its row labels, and pasting can lose the tab before the first name.
bool Table::header_lacks_corner() const {
  const Sample rows = below_first_row();
  if (first_row().cells.size() + 1 != width_ || usual_width(rows) < width_) return false;
  const bool quoted_as_by_r = separator_ == Separator::spaces && decoded_.text.starts_with('"');
  const Role role = role_of(first_row()[0]).role;
  IdMap labels;
  for (const SampleRow& row : rows) labels.add(row[0]);
  return labels.size() == std::ssize(rows) && !first_row()[0].empty() &&
         (quoted_as_by_r || (role != Role::user && role != Role::id && role != Role::title));
}

void Table::settle_header(bool guess, bool ragged) {
  header_ = options().header.value_or(guess);
  std::vector<std::string> header = first_row().cells;
  if (header_ && header_lacks_corner()) header.insert(header.begin(), "");
  if (header_) {
    most_cells_ = header.size();
  } else if (!ragged && separator_ == Separator::comma) {
    most_cells_ = usual_width(sample_);
  } else {
    for (const SampleRow& row : sample_) most_cells_ = std::max(most_cells_, row.cells.size());
  }
  if (ragged && options().layout && options().header == false) width_ = most_cells_;
  if (names_.size() > most_cells_) {
    fail(format("{} names {}, but the file has {} (separator: {}).", input_.option("columns"),
                counted(std::ssize(names_), "column"), most_cells_, name_of(separator_)));
  }
  width_ = std::max(std::min(width_, most_cells_), names_.size());
  if (!names_.empty()) {
    names_.resize(width_, "-");
  } else if (header_) {
    names_ = std::move(header);
    names_.resize(width_);
  }
  if (sample().empty()) {
    fail(format("There is a header but no data. If the one row is data, give {}.", input_.option("header", "no")));
  }
  reading().header = header_;
  for (std::size_t column = 0; column < width_; ++column) reading().columns.push_back({name(column), "unused", "text"});
}

std::string Table::name(std::size_t column) const {
  return column < names_.size() && !names_[column].empty() ? names_[column] : format("column{}", column + 1);
}

std::optional<std::size_t> Table::find(Role role, std::optional<std::size_t> taken) const {
  std::optional<std::size_t> best;
  int strongest = 0;
  for (std::size_t column = 0; column < names_.size(); ++column) {
    const NamedRole named = role_of(names_[column]);
    if (named.role != role || named.strength <= strongest || column == taken) continue;
    best = column;
    strongest = named.strength;
  }
  return best;
}

void Table::assign(std::size_t column, std::string role, std::string type) {
  if (column < width_) reading().columns[column] = {name(column), std::move(role), std::move(type)};
}

void Table::check_length(const TextRow& row) const {
  for (std::size_t column = most_cells_; column < row.cells.size(); ++column) {
    if (row.cells[column].empty()) continue;
    fail(row.line, column,
         format("{} lies beyond the table's {}. Put quotes around a cell that holds the separator ({}), or give {}.",
                shown(row.cells[column]), counted(static_cast<std::int64_t>(most_cells_), "column"),
                name_of(separator_), input_.option("separator")));
  }
}

void Table::for_each(const std::function<void(const TextRow&)>& visit) {
  Splitter splitter(input_.name, decoded_.text, separator_, first_line_);
  if (header_) splitter.skip_header();
  std::int64_t rows = 0;
  std::int64_t repeated_headers = 0;
  std::int64_t long_cell = 0;
  TextRow shifted;
  while (const TextRow* row = splitter.next()) {
    if (margin_ > 0) {
      const auto start = row->cells.begin() + static_cast<std::ptrdiff_t>(std::min(margin_, row->cells.size()));
      if (std::any_of(row->cells.begin(), start, [](std::string_view cell) { return !cell.empty(); })) {
        throw DataError({input_.name, row->line, 1}, "This row starts to the left of the table. Move or remove it.");
      }
      shifted = {{start, row->cells.end()}, row->line, row->spans_lines, row->ordinal};
      row = &shifted;
    }
    if (row->spans_lines && long_cell == 0) long_cell = row->line;
    if (row->cells.size() > most_cells_) check_length(*row);
    if (header_ && width_ > 1 && std::ranges::equal(row->cells, first_row().cells) && !looks_like_number((*row)[0])) {
      ++repeated_headers;
    } else {
      ++rows;
      visit(*row);
    }
  }
  if (rows == 0) fail("There is a header but no data.");
  reading().rows = rows;
  if (repeated_headers > 0) note(format("Skipped {} of the header.", counted(repeated_headers, "repeat")));
  if (long_cell > 0) {
    note(format("A quoted cell runs over several lines from line {}, and was read as one cell.", long_cell));
  }
}

bool Table::skips_as_summary(const TextRow& row, std::size_t column) const {
  if (options().row_labels || !is_summary_name(row[column])) return false;
  note(format("The row {} was left out as a summary of the others. {} keeps it.", shown(row[column]),
              input_.option("row-labels", "yes")));
  return true;
}

bool Table::is_missing(std::string_view cell) const {
  return is_missing_mark(cell) || std::ranges::find(options().missing, trimmed(cell)) != options().missing.end();
}

std::optional<double> Table::number(std::string_view cell, std::int64_t line, std::size_t column) const {
  if (decimal_ == DecimalMark::comma || options().decimal) {
    const auto stated = parse_decimal(cell, *decimal_);
    return stated || options().decimal ? stated : parse_number(cell);
  }
  // Where semicolons separate, 1.200 may well be 1200.
  const bool doubtful = !decimal_ && separator_ == Separator::semicolon;
  if (const auto plain = parse_number(cell); plain && !doubtful) return plain;
  const auto with_point = parse_decimal(cell, DecimalMark::point);
  const auto with_comma = parse_decimal(cell, DecimalMark::comma);
  if (decimal_ || !with_point || !with_comma || with_point == with_comma) return with_point ? with_point : with_comma;
  if (!whole_numbers_) {
    fail(line, column,
         format("{} could be {} or {}. Give {} for the first, or {} for the second.", shown(cell), *with_point,
                *with_comma, input_.option("decimal", "point"), input_.option("decimal", "comma")));
  }
  const bool commas_group = std::abs(*with_point) > std::abs(*with_comma);
  note(format("Numbers such as {} were taken as thousands. If they are fractions, give {}.",
              commas_group ? "1,200" : "1.200", input_.option("decimal", commas_group ? "comma" : "point")));
  return commas_group ? with_point : with_comma;
}

std::optional<float> Table::value(const TextRow& row, std::size_t column, std::string_view what) const {
  const std::string_view cell = row[column];
  if (cell.empty() || (!options().missing.empty() && is_missing(cell))) return std::nullopt;
  if (cell.size() == 1 && is_digit(cell[0])) return static_cast<float>(cell[0] - '0');
  const auto parsed = number(cell, row.line, column);
  if (parsed && std::abs(*parsed) <= largest_value) return static_cast<float>(*parsed);
  if (is_missing(cell) || folded(cell) == "none") return std::nullopt;
  if (parsed && std::isfinite(*parsed)) {
    fail(row.line, column,
         format("Found {}, and numbers may reach {:g}. Scale them down.", shown(cell), largest_value));
  }
  fail(row.line, column,
       format("Found {} where {} should be. Correct it, or give {} if it stands for a missing value.", shown(cell),
              what, input_.option("missing", shown(cell))));
}

int Table::add_id(IdMap& ids, const TextRow& row, std::size_t column, std::string_view noun) const {
  if (row[column].empty()) {
    const auto other = std::ranges::find_if(row.cells, [](std::string_view cell) { return !cell.empty(); });
    fail(row.line, column,
         format("The {} is blank in the row with {}. Fill it in, or remove the row.", noun, shown(*other)));
  }
  if (row.spans_lines && row[column].find('\n') != std::string_view::npos &&
      row[column].find_first_of(",;") != std::string_view::npos) {
    fail(row.line, column,
         format("The quote that opens {} is closed only on a later line. Close or remove it.", shown(row[column])));
  }
  if (ids.size() >= read_limits.ids) refuse_size({input_.name, row.line}, read_limits.ids, "distinct ids");
  return ids.add(row[column]);
}

void Table::fail(std::int64_t line, std::size_t column, const std::string& message) const {
  throw DataError({input_.name, line, static_cast<std::int64_t>(margin_ + column) + 1}, message);
}

void Table::fail(const std::string& message) const { throw DataError({input_.name}, message); }

void Table::note(const std::string& text) const { notes_.add(format("{}: {}", input_.name, text)); }

}  // namespace kindling
