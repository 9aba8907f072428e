#include "reading/titles.hpp"

#include "core/text.hpp"
#include "data/cells.hpp"
#include "data/matching.hpp"
#include "reading/survey.hpp"

namespace kindling {
namespace {

/// The first column of text other than `id`, or failing that the first other one.
std::size_t first_text_column(const Table& table, std::size_t id) {
  for (std::size_t column = 0; column < table.width(); ++column) {
    if (column != id && table.name(column) != "-" && survey_column(table, table.sample(), column).is_text())
      return column;
  }
  return id == 0 ? 1 : 0;
}

}  // namespace

Titles read_titles(const Input& input, Notes& notes) {
  Table table(input, notes);
  table.settle_header(guess_header(table, false));
  if (table.width() < 2) {
    table.fail(
        format("Titles need two columns, the item and its title, and line {} has only {}. Give {} if it was misread.",
               table.first_row().line, shown(table.first_row()[0]), input.option("separator")));
  }
  auto title = table.find(Role::title);
  auto id = table.find(Role::item);
  const auto plain_id = table.find(Role::id);
  // Under "id,movie", the movie is the title.
  if (plain_id && (!id || role_of(table.name(*id)).strength < 3)) id = plain_id;
  if (!id) id = title == 0U ? 1 : 0;
  if (!title) title = first_text_column(table, *id);
  table.assign(*id, "item", "text");
  table.assign(*title, "title", "text");

  Titles titles;
  table.for_each([&](const TextRow& row) {
    const auto item = static_cast<std::size_t>(table.add_id(titles.items, row, *id, "item"));
    if (item == titles.texts.size()) titles.texts.emplace_back();
    titles.texts[item] = row[*title];
    // Between spaces, a title without quotes is the rest of its line.
    for (std::size_t column = 2; table.separator() == Separator::spaces && *title == 1 && column < row.cells.size();
         ++column) {
      titles.texts[item].append(" ").append(row[column]);
    }
  });
  const std::int64_t repeats = table.reading().merged = table.reading().rows - titles.items.size();
  if (repeats > 0) table.note(format("Found {} of an item; the last title counts.", counted(repeats, "repeat")));
  return titles;
}

}  // namespace kindling
