#include "reading/splitter.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "data/cells.hpp"
#include "kindling/error.hpp"
#include "reading/read_limits.hpp"

namespace kindling {
namespace {

/// Exports put an apostrophe before text that a spreadsheet would run as a formula.
std::string_view without_formula_guard(std::string_view cell) {
  return cell.starts_with('\'') && is_formula(cell) ? cell.substr(1) : cell;
}

bool is_csv(Separator separator) { return separator == Separator::comma || separator == Separator::semicolon; }

/// The fence around text copied from a chat or a README, or the rule under a Markdown header.
bool is_decoration(const TextRow& row) {
  const std::string_view first = row[0].empty() ? row[1] : row[0];
  if (first.size() < 3 || (first[0] != '`' && first[1] != '-')) return false;
  if (first.starts_with("```")) return row.cells.size() == 1;
  return std::ranges::all_of(row.cells,
                             [](std::string_view cell) { return cell.find_first_not_of("-:+") == cell.npos; }) &&
         first.find("--") != first.npos;
}

bool is_line_end(char letter) { return letter == '\n' || letter == '\r'; }

/// Past the line end at `at`, which may take two bytes.
std::size_t after_line_end(std::string_view text, std::size_t at) {
  if (at >= text.size()) return text.size();
  return at + (text[at] == '\r' && at + 1 < text.size() && text[at + 1] == '\n' ? 2 : 1);
}

}  // namespace

std::string_view after_lines(std::string_view text, std::int64_t count) {
  for (; count > 0 && !text.empty(); --count) text.remove_prefix(after_line_end(text, text.find_first_of("\r\n")));
  return text;
}

Splitter::Splitter(std::string file, std::string_view text, Separator separator, std::int64_t first_line, bool strict)
    : file_(std::move(file)), text_(text), separator_(separator), strict_(strict), line_(first_line) {
  constexpr std::string_view marks = ",;\t|: \n";
  stops_['\n'] = stops_['\r'] = true;
  stops_[static_cast<unsigned char>(marks[static_cast<std::size_t>(separator)])] = true;
  if (separator == Separator::spaces) stops_['\t'] = true;
}

inline bool Splitter::ends_cell(std::size_t at) const {
  if (at == text_.size()) return true;
  if (!stops_[static_cast<unsigned char>(text_[at])]) return false;
  return text_[at] != ':' || (at + 1 < text_.size() && text_[at + 1] == ':');
}

inline std::size_t Splitter::after_spaces(std::size_t at) const {
  while (at < text_.size() && (text_[at] == ' ' || (text_[at] == '\t' && separator_ != Separator::tab))) ++at;
  return at;
}

inline std::string_view Splitter::plain_cell() {
  std::size_t end = at_;
  while (!ends_cell(end)) ++end;
  const std::string_view cell(text_.data() + at_, end - at_);
  at_ = end;
  const auto is_plain = [](char letter) { return letter > ' ' && static_cast<unsigned char>(letter) < 0x80; };
  return cell.empty() || (is_plain(cell.front()) && is_plain(cell.back())) ? cell : trimmed(cell);
}

/// Nothing unless the quotes enclose the whole cell, which they do not in `"Weird Al" Yankovic`.
std::optional<std::string_view> Splitter::quoted_cell(char escape) {
  std::size_t end = at_ + 1;
  bool escaped = false;
  std::int64_t line_ends = 0;
  for (; end < text_.size(); ++end) {
    if (text_[end] == escape && end + 1 < text_.size() && text_[end + 1] == '"') {
      escaped = true;
      ++end;
    } else if (text_[end] == '"') {
      break;
    } else if (is_line_end(text_[end]) && after_line_end(text_, end) == end + 1) {
      ++line_ends;
    }
  }
  if (end == text_.size()) return std::nullopt;
  const std::size_t after = separator_ == Separator::spaces ? end + 1 : after_spaces(end + 1);
  if (!ends_cell(after)) return std::nullopt;

  const std::string_view cell = text_.substr(at_ + 1, end - at_ - 1);
  // Files with these separators seldom quote, so this is two stray quotes with whole rows between them.
  const auto is_separator = [&](char letter) {
    return !is_line_end(letter) && stops_[static_cast<unsigned char>(letter)];
  };
  if (line_ends > 0 && !is_csv(separator_) && separator_ != Separator::spaces &&
      std::ranges::any_of(cell, is_separator))
    return std::nullopt;
  at_ = after;
  row_.spans_lines = row_.spans_lines || line_ends > 0;
  line_ += line_ends;
  if (!escaped) return cell;
  std::string& copy = unescaped_.emplace_back();
  for (std::size_t i = 0; i < cell.size(); ++i) {
    if (cell[i] == escape && i + 1 < cell.size() && cell[i + 1] == '"') ++i;
    copy += cell[i];
  }
  return copy;
}

inline std::string_view Splitter::next_cell() {
  if (at_ == text_.size() || text_[at_] != '"') return plain_cell();
  // Spreadsheets double a quote inside a cell, and database dumps such as Book-Crossing put a backslash before it.
  for (const char escape : {'"', '\\'}) {
    if (const auto cell = quoted_cell(escape)) return *cell;
  }
  const std::string_view cell = plain_cell();
  if (strict_ && is_csv(separator_) && cell.find('"', 1) == std::string_view::npos) {
    throw DataError({file_, line_, std::ssize(row_.cells) + 1},
                    format("The quote that opens {} is not closed where the cell ends. Close or remove it, and write "
                           "a quote inside a cell as \"\".",
                           shown(cell)));
  }
  return cell;
}

/// Returns whether any cell has something in it.
inline bool Splitter::split_row() {
  row_.cells.clear();
  if (!unescaped_.empty()) unescaped_.clear();
  row_.line = line_;
  row_.spans_lines = false;
  const auto at_line_end = [&] { return at_ == text_.size() || is_line_end(text_[at_]); };
  bool filled = false;
  for (at_ = after_spaces(at_);;) {
    const std::string_view cell = without_formula_guard(next_cell());
    if (strict_ && std::ssize(cell) > read_limits.cell_bytes) {
      refuse_size({file_, row_.line, std::ssize(row_.cells) + 1}, read_limits.cell_bytes, "bytes in one cell");
    }
    if (std::ssize(row_.cells) == read_limits.columns) refuse_size({file_, row_.line}, read_limits.columns, "columns");
    row_.cells.emplace_back(cell.data(), cell.size());
    filled = filled || !cell.empty();
    if (at_line_end()) break;
    at_ = after_spaces(at_ + (separator_ == Separator::colons ? 2 : 1));
    if (separator_ == Separator::spaces && at_line_end()) break;
  }
  at_ = after_line_end(text_, at_);
  ++line_;
  return filled;
}

const TextRow* Splitter::next() {
  while (at_ < text_.size()) {
    const bool filled = split_row();
    if (filled && is_decoration(row_)) continue;
    if (filled || row_.cells.size() > 1) ++row_.ordinal;
    if (row_.ordinal > read_limits.rows) refuse_size({file_}, read_limits.rows, "rows");
    if (filled) return &row_;
  }
  return nullptr;
}

}  // namespace kindling
