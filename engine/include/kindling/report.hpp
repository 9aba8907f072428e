#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "kindling/json.hpp"
#include "kindling/results.hpp"

namespace kindling {

/// `std::monostate` is an empty cell.
using Cell = std::variant<std::monostate, bool, std::int64_t, double, std::string, Shares>;
using Row = std::vector<Cell>;

/// Rows are made on demand, so that a completed matrix of millions of cells is written without being stored.
struct ResultTable {
  std::string name;
  std::vector<std::string> columns;  ///< snake_case
  std::int64_t row_count = 0;
  std::function<Row(std::int64_t index)> row;  ///< may be called from several threads at once
  bool on_request = false;                     ///< data for curves: in JSON, but printed only under `--table`
};

/// A table of rows that are already there.
ResultTable make_table(std::string name, std::vector<std::string> columns, std::vector<Row> rows);

/// The struct that a report was made from, where no model holds it: a `Comparison`, a fit's `ZeroShotShowcase`, or
/// an `Inspection`.
struct TypedResult {
  std::any value{};
  // For a worker's boundary.
  std::string_view type_name{};
  Json (*to_json)(const std::any&) = nullptr;
};

/// The answer to any task, from which every interface draws what it shows.
struct Report {
  std::vector<std::string> summary{};  ///< the findings, in plain sentences
  std::vector<ResultTable> tables{};   ///< the main one first
  Json details = Json::object();       ///< the same findings and more, for programs; keys in snake_case
  std::vector<std::string> notes{};
  TypedResult result{};
};

}  // namespace kindling
