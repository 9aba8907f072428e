#include "reading/content.hpp"

#include <algorithm>

#include "reading/entries.hpp"
#include "reading/layout.hpp"
#include "reading/npy.hpp"
#include "reading/survey.hpp"

namespace kindling {
namespace {

std::optional<Content> content_from_names(const Table& table) {
  const std::vector<std::string>& names = table.names().empty() ? table.first_row().cells : table.names();
  const auto has = [&](Role role, int strength = 2) {
    return std::ranges::any_of(names, [&](const std::string& name) {
      const NamedRole named = role_of(name);
      return named.role == role && named.strength >= strength;
    });
  };
  if (has(Role::rating, 3) || (has(Role::user) && has(Role::item) && has(Role::rating, 1))) return Content::ratings;
  if (has(Role::user) && has(Role::tag, 3)) return Content::tags;
  if (has(Role::user) && has(Role::partner, 3)) return Content::links;
  if (has(Role::user) && (has(Role::item, 3) || (has(Role::item) && has(Role::count)))) return Content::interactions;
  if (has(Role::user, 1)) return std::nullopt;
  if (has(Role::title, 3) && (has(Role::item) || has(Role::id))) return Content::titles;
  if (role_of(names[0]).role == Role::label) return Content::classes;
  return std::nullopt;
}

Content content_from_cells(const Table& table) {
  const Sample rows = table.sample().size() > 1 ? table.below_first_row() : table.sample();
  std::vector<Survey> columns;
  for (std::size_t column = 0; column < std::min<std::size_t>(table.width(), 30); ++column) {
    columns.push_back(survey_column(table, rows, column));
  }
  const auto values = std::span(columns).subspan(1);
  const bool ids_repeat = 10 * columns[0].distinct < 9 * columns[0].filled();
  const bool has_text = std::ranges::any_of(values, &Survey::is_text);
  const bool third_is_ratings = table.width() > 2 && columns[2].is_numeric() && columns[2].top <= small_rating;
  const Role corner = role_of(table.first_row()[0]).role;

  if (has_text && !ids_repeat) {
    const bool titled = values[0].is_text() && 10 * values[0].distinct >= 9 * values[0].cells && corner != Role::user;
    if (titled && third_is_ratings && table.width() <= 4) return Content::ratings;
    return titled ? Content::titles : Content::attributes;
  }
  if (table.width() == 2) return ids_repeat || corner != Role::user ? Content::interactions : Content::attributes;
  const bool personal = std::ranges::any_of(table.first_row().cells, is_attribute_name);
  if (personal && !ids_repeat) return Content::attributes;
  if (choose_layout(table, false) == Layout::list) return third_is_ratings ? Content::ratings : Content::interactions;
  const bool measurements = std::ranges::none_of(values, &Survey::blanks) && !find_grid_labels(table).down &&
                            std::ranges::any_of(values, [](const Survey& cells) { return cells.distinct > 11; });
  return measurements ? Content::features : Content::ratings;
}

}  // namespace

Content guess_content(const Input& input) {
  if (is_npy(input.bytes)) return Content::features;
  if (input.options.values == ValueKind::counts) return Content::interactions;
  if (is_matrix_market(input.bytes)) {
    return has_word(input.bytes.substr(0, input.bytes.find('\n')), "pattern") ? Content::interactions
                                                                              : Content::ratings;
  }
  if (input.options.types) return Content::attributes;
  Notes unheeded;
  const Table table(input, unheeded);
  if (table.width() < 2) return Content::labels;
  if (const auto named = content_from_names(table)) return *named;
  if (input.options.layout == Layout::grid || input.options.scale || input.options.zeros) return Content::ratings;
  return content_from_cells(table);
}

}  // namespace kindling
