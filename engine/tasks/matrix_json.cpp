#include "tasks/matrix_json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/text.hpp"

namespace kindling {

Json matrix_json(const Rows& values, const std::vector<std::string>& row_labels,
                 const std::vector<std::string>& column_labels) {
  Json rows = Json::array();
  for (const auto& row : values.rowwise()) {
    Json& cells = rows.emplace_back(Json::array());
    for (const float value : row) cells.push_back(std::isnan(value) ? Json() : Json(value));
  }
  return {{"rows", row_labels}, {"columns", column_labels}, {"values", std::move(rows)}};
}

void note_cut(Index shown, Index all, std::string_view noun, std::string_view option, Notes& notes) {
  if (shown >= all) return;
  notes.add(format("The matrices show {} of {}. --{} shows more.", with_commas(shown),
                   counted(all, noun, noun == "class" ? "classes" : ""), option));
}

}  // namespace kindling
