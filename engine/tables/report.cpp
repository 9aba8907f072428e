#include "kindling/report.hpp"

#include <memory>

namespace kindling {

ResultTable make_table(std::string name, std::vector<std::string> columns, std::vector<Row> rows) {
  const auto stored = std::make_shared<const std::vector<Row>>(std::move(rows));
  return {std::move(name), std::move(columns), std::ssize(*stored),
          [stored](std::int64_t index) { return (*stored)[static_cast<std::size_t>(index)]; }};
}

}  // namespace kindling
