#include "ui/state/csv.hpp"

#include <cmath>

#include "kindling/output.hpp"

namespace kindling::ui {

std::string table_csv(const Value& records) {
  const std::vector<std::string> columns = records.at(0).keys();
  std::vector<Row> rows;
  for (const Value& record : records.list()) {
    Row& row = rows.emplace_back();
    for (const std::string& column : columns) {
      const double number = record[column].number();
      row.push_back(std::isnan(number) ? Cell(record[column].text()) : Cell(number));
    }
  }
  return to_csv(make_table("", columns, std::move(rows)));
}

std::string grid_csv(const std::vector<std::string>& users, std::vector<std::string> items,
                     std::span<const float> values) {
  std::vector<Row> rows;
  for (const std::string& user : users) {
    const auto ratings = values.subspan(rows.size() * items.size(), items.size());
    Row& row = rows.emplace_back(Row{user});
    for (const double rating : ratings) row.emplace_back(rating);
  }
  items.insert(items.begin(), "user");
  return to_csv(make_table("", std::move(items), std::move(rows)));
}

}  // namespace kindling::ui
