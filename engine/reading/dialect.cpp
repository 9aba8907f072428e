#include "reading/dialect.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "data/cells.hpp"
#include "data/names.hpp"

namespace kindling {
namespace {

/// How well one separator explains the top of a file.
struct SeparatorTrial {
  Separator separator;
  std::vector<SampleRow> rows;
  std::ptrdiff_t split = 0;    ///< rows with several cells
  std::ptrdiff_t regular = 0;  ///< those of them with the usual number
  std::ptrdiff_t unsplit = 0;  ///< cells that still hold a separator, other than a decimal comma
  std::ptrdiff_t torn = 0;     ///< cells whose quotes do not enclose them
  bool plausible = false;

  SeparatorTrial(const std::string& file, std::string_view text, Separator candidate)
      : separator(candidate), rows(take_sample(Splitter(file, text, candidate, 1, false), 60)) {
    const auto is_split = [](const SampleRow& row) { return row.cells.size() > 1; };
    const Sample table(std::ranges::find_if(rows, is_split), rows.end());
    const std::size_t width = usual_width(table);
    for (const SampleRow& row : table) {
      split += is_split(row) ? 1 : 0;
      regular += width > 1 && row.cells.size() == width ? 1 : 0;
      torn += std::ranges::count_if(row.cells, [](const std::string& cell) {
        return cell.starts_with('"') || std::ranges::count(cell, '"') % 2 == 1;
      });
      unsplit += std::ranges::count_if(row.cells, [](const std::string& cell) {
        return cell.find_first_of(",;|") != std::string::npos && !looks_like_number(cell);
      });
    }
    plausible = 2 * split > std::ssize(table) && 3 * split >= std::ssize(rows);
  }

  auto merit() const { return std::tuple(plausible, split + regular, -unsplit, usual_width(rows)); }
};

bool has_number(const SampleRow& row) { return std::ranges::any_of(row.cells, looks_like_number); }

bool is_title_row(const SampleRow& row, Sample below) {
  const std::size_t width = usual_width(below);
  const std::string_view first = row[0];
  const bool comment = first.starts_with('#') || first.starts_with('%');
  const bool gap = below[0].line > row.line + 1 && (below.size() < 2 || below[1].line == below[0].line + 1);
  if (first.starts_with("sep=") || (comment && row.cells.size() != width)) return true;
  const Sample near = below.first(std::min<std::size_t>(below.size(), 6));
  const auto names = std::ranges::find_if(
      near, [&](const SampleRow& next) { return next.cells.size() == width && next.filled() > 1; });
  if (names == near.end()) {
    if (std::ranges::none_of(below, [](const SampleRow& next) { return next.filled() > 1; })) {
      // In a single column, only a header below can show a title for what it is.
      return std::ranges::any_of(near, [](const SampleRow& next) { return role_of(next[0]).strength > 2; });
    }
    return row.cells.size() == 1 && !has_number(row);
  }
  const bool names_follow = names + 1 != near.end() && !has_number(*names);
  if (row.filled() == 1) {
    // "ann,,," may be a user who rated nothing.
    const bool padded_title = gap || names_follow || first.find(' ') != first.npos;
    return !has_number(row) && (first.empty() ? width > 2 && names_follow : row.cells.size() < width || padded_title);
  }
  // A title with separators in it gives itself away by a fuller row of names, or a gap, beneath it.
  if (row.cells.size() == width) {
    const bool true_header =
        role_of((*names)[0]).role != Role::unknown && role_of(first).role == Role::unknown && !first.empty();
    return names_follow && row.filled() < names->filled() && (gap || true_header);
  }
  if (names_follow && names->filled() + 1 >= width && has_number(*(names + 1))) return true;
  return gap && !looks_like_number(first) && (names_follow || row.cells.size() + 1 != width);
}

}  // namespace

std::size_t SampleRow::extent() const {
  std::size_t count = cells.size();
  while (count > 0 && cells[count - 1].empty()) --count;
  return count;
}

std::size_t SampleRow::filled() const { return cells.size() - std::ranges::count(cells, std::string_view()); }

bool looks_like_number(std::string_view text) {
  return parse_decimal(text, DecimalMark::point) || parse_decimal(text, DecimalMark::comma);
}

std::vector<SampleRow> take_sample(Splitter splitter, std::size_t most) {
  std::vector<SampleRow> rows;
  std::size_t widest = 0;
  while (rows.size() < most) {
    const TextRow* const row = splitter.next();
    if (row == nullptr) break;
    widest = std::max(widest, row->cells.size());
    if (rows.size() >= 6 && rows.size() * widest > 50 * most) break;
    rows.push_back({{row->cells.begin(), row->cells.end()}, row->line});
  }
  return rows;
}

std::size_t usual_width(Sample rows) {
  std::map<std::size_t, int> counts;
  std::size_t usual = 0;
  for (const SampleRow& row : rows) {
    const std::size_t width = row.cells.size();
    const int count = ++counts[width];
    if (std::pair(count, width) > std::pair(counts[usual], usual)) usual = width;
  }
  return usual;
}

Separator guess_separator(const std::string& file, std::string_view text, bool may_be_one_column) {
  text = text.substr(0, 1U << 20U);
  // Text seldom holds these two by chance, so they need not make rows of even length.
  for (const Separator sure : {Separator::tab, Separator::colons}) {
    const SeparatorTrial trial(file, text, sure);
    const auto has_two_cells = [](const SampleRow& row) { return row.filled() > 1; };
    if (trial.plausible && std::ranges::any_of(trial.rows, has_two_cells)) return sure;
  }
  SeparatorTrial best(file, text, Separator::semicolon);
  for (const Separator candidate : {Separator::comma, Separator::bar}) {
    SeparatorTrial trial(file, text, candidate);
    const bool only_decimal_commas =
        candidate == Separator::comma && best.plausible && best.unsplit == 0 && best.split >= trial.split;
    if (!only_decimal_commas && trial.merit() > best.merit()) best = std::move(trial);
  }
  const SeparatorTrial spaces(file, text, Separator::spaces);
  const bool commas_are_decimal =
      best.separator == Separator::comma && spaces.unsplit == 0 && best.unsplit == 0 && spaces.split >= best.split;
  const bool quotes_need_spaces = spaces.torn == 0 && best.torn > 0 && spaces.regular >= best.regular;
  if (best.plausible && !(spaces.plausible && (commas_are_decimal || quotes_need_spaces))) return best.separator;
  if (spaces.plausible && (!may_be_one_column || looks_like_number(spaces.rows.back()[0]))) return Separator::spaces;
  return best.split > 0 && !may_be_one_column ? best.separator : Separator::none;
}

std::size_t count_title_rows(Sample rows) {
  std::size_t count = 0;
  while (count + 1 < rows.size() && count < 50 && is_title_row(rows[count], rows.subspan(count + 1))) ++count;
  return count;
}

std::optional<DecimalMark> guess_decimal_mark(Sample rows) {
  bool point = false;
  bool comma = false;
  for (const SampleRow& row : rows) {
    for (const std::string& cell : row.cells) {
      if (cell.find_first_of(".,") == std::string::npos) continue;
      const bool with_point = parse_decimal(cell, DecimalMark::point).has_value();
      const bool with_comma = parse_decimal(cell, DecimalMark::comma).has_value();
      point = point || (with_point && !with_comma);
      comma = comma || (with_comma && !with_point);
    }
  }
  if (point == comma) return std::nullopt;
  return point ? DecimalMark::point : DecimalMark::comma;
}

}  // namespace kindling
