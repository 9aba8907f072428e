#include "reading/value_reader.hpp"

#include "data/cells.hpp"

namespace kindling {

ValueReader::ValueReader(const Table& table, const ValueBounds& bounds, const std::vector<std::size_t>& columns,
                         std::string_view what)
    : table_(table), bounds_(bounds), what_(what) {
  for (const SampleRow& row : table.sample()) {
    for (const std::size_t column : columns) yes_no_ = yes_no_ && !looks_like_number(row[column]);
  }
}

std::optional<float> ValueReader::operator()(const TextRow& row, std::size_t column) const {
  if (yes_no_ && !table_.is_missing(row[column])) {
    if (const auto flag = parse_yes_no(row[column])) return *flag ? 1.0F : 0.0F;
  }
  const auto value = table_.value(row, column, what_);
  if (value) bounds_.check(table_.input(), *value, row[column], row.line, table_.margin() + column);
  return value;
}

}  // namespace kindling
