#include "tasks/transfer/excerpts.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "factorization/item_ranking.hpp"
#include "tasks/matrix_json.hpp"

namespace kindling {
namespace {

std::vector<int> shown_rows(const std::vector<int>& listed, const std::vector<double>& counts, int most, bool spread) {
  if (std::ssize(listed) <= most) return listed;
  std::vector<int> rows = falling_order(counts);
  const std::int64_t rated = std::ssize(counts) - std::ranges::count(counts, 0);
  const std::int64_t span = spread ? std::max<std::int64_t>(rated, most) : most;
  for (int at = 0; at < most; ++at) rows[at] = rows[at * span / most];
  rows.resize(static_cast<std::size_t>(most));
  return rows;
}

Rows known_cells(const Domain& domain, const Excerpt& excerpt) {
  Rows cells =
      Rows::Constant(std::ssize(excerpt.users), std::ssize(excerpt.items), std::numeric_limits<float>::quiet_NaN());
  std::vector<int> columns(static_cast<std::size_t>(domain.known.cols()), -1);
  for (int column = 0; column < cells.cols(); ++column) columns[excerpt.items[column]] = column;
  for (Index row = 0; row < cells.rows(); ++row) {
    const RatedLine line = line_of(domain.known, excerpt.users[row]);
    for (Index at = 0; at < line.size(); ++at) {
      if (columns[line.others[at]] >= 0) cells(row, columns[line.others[at]]) = line.values[at];
    }
  }
  return cells;
}

std::vector<std::string> numbered_labels(std::string_view prefix, Index first, Index count) {
  std::vector<std::string> labels;
  for (Index number = first; number < first + count; ++number) labels.push_back(format("{}{}", prefix, number));
  return labels;
}

}  // namespace

Excerpt excerpt_of(const Domain& domain, const MatricesOptions& options, bool spread_users) {
  std::vector<double> user_counts(static_cast<std::size_t>(domain.users.size()));
  for (int user = 0; user < domain.users.size(); ++user)
    user_counts[user] = static_cast<double>(line_of(domain.known, user).size());
  const std::vector<double> item_counts = ratings_by_item(domain.known, domain.items.size());
  Excerpt excerpt{shown_rows(domain.user_order, user_counts, options.max_rows, spread_users),
                  shown_rows(domain.item_order, item_counts, options.max_columns, false)};
  require_memory(100.0 * static_cast<double>(excerpt.users.size()) * static_cast<double>(excerpt.items.size()),
                 "Showing these matrices", "Lower --max-rows or --max-columns");
  for (const int user : excerpt.users) excerpt.user_labels.push_back(domain.users[user]);
  for (const int item : excerpt.items) excerpt.item_labels.push_back(domain.items[item]);
  return excerpt;
}

void note_what_is_cut(const Domain& domain, const Excerpt& excerpt, std::string_view whose, Notes& notes) {
  const auto note = [&](const std::vector<int>& shown, int all, std::string_view noun, std::string_view option) {
    if (std::ssize(shown) == all) return;
    notes.add(format("The matrices show {} of {}. --{} shows more.", with_commas(std::ssize(shown)),
                     counted(all, format("{}{}", whose, noun)), option));
  };
  note(excerpt.users, domain.users.size(), "user", "max-rows");
  note(excerpt.items, domain.items.size(), "item", "max-columns");
}

Json known_json(const Domain& domain, const Excerpt& excerpt) {
  return matrix_json(known_cells(domain, excerpt), excerpt.user_labels, excerpt.item_labels);
}

Json completed_json(const RatingModel& model, const Excerpt& excerpt) {
  Rows cells = known_cells(model.domain(), excerpt);
  for (Index row = 0; row < cells.rows(); ++row) {
    for (Index column = 0; column < cells.cols(); ++column) {
      if (!std::isnan(cells(row, column))) continue;
      const Estimate estimate = model.predictor().estimate(excerpt.users[row], excerpt.items[column]);
      cells(row, column) = static_cast<float>(model.domain().scale.clamp(estimate.rating()));
    }
  }
  return matrix_json(cells, excerpt.user_labels, excerpt.item_labels);
}

Json factors_json(const Rows& factors, const std::vector<int>& rows, const std::vector<std::string>& labels) {
  std::vector<std::string> columns = numbered_labels("factor ", 1, factors.cols() - 1);
  if (!factors.col(0).isZero(0)) columns.insert(columns.begin(), "offset");
  Rows shown(std::ssize(rows), std::ssize(columns));
  for (Index at = 0; at < shown.rows(); ++at) shown.row(at) = factors.row(rows[at]).tail(shown.cols());
  return matrix_json(shown, labels, columns);
}

Json codebook_json(const Rows& cells) {
  return matrix_json(cells, numbered_labels("", 0, cells.rows()), numbered_labels("", 0, cells.cols()));
}

ResultTable codebook_table(const Json& codebook) {
  std::vector<std::string> columns = numbered_labels("items_", 0, std::ssize(codebook.at("columns")));
  columns.insert(columns.begin(), "user_cluster");
  std::vector<Row> rows;
  for (const Json& cells : codebook.at("values")) {
    Row row{std::int64_t{std::ssize(rows)}};
    for (const Json& cell : cells) row.push_back(cell.is_null() ? Cell() : Cell(cell.get<double>()));
    rows.push_back(std::move(row));
  }
  return make_table("cells", std::move(columns), std::move(rows));
}

}  // namespace kindling
