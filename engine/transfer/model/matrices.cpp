#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "core/results.hpp"
#include "core/text.hpp"
#include "factorization/item_ranking.hpp"
#include "transfer/model/parts.hpp"

namespace kindling {
namespace {

/// The part of a rating matrix that is shown. A side that fits is whole, and in the order in which it was given.
struct Excerpt {
  std::vector<int> users;
  std::vector<int> items;
  LabelledMatrix known{};
};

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

enum class Whose : std::uint8_t { target, source };

/// The items are the most rated. So are a source's users, while a target's run evenly from the most active to the
/// least, so that there are gaps to fill.
Excerpt excerpt_of(const Domain& domain, Whose whose, const MatricesOptions& options, Notes& notes) {
  check_options(options);
  std::vector<double> user_counts(static_cast<std::size_t>(domain.users.size()));
  for (int user = 0; user < domain.users.size(); ++user)
    user_counts[user] = static_cast<double>(line_of(domain.known, user).size());
  const std::vector<double> item_counts = ratings_by_item(domain.known, domain.items.size());
  const bool of_target = whose == Whose::target;
  Excerpt excerpt{shown_rows(domain.user_order, user_counts, options.max_rows, of_target),
                  shown_rows(domain.item_order, item_counts, options.max_columns, false)};
  require_memory(100.0 * static_cast<double>(excerpt.users.size()) * static_cast<double>(excerpt.items.size()),
                 "Showing these matrices", format("Lower {} or {}.", mention("max-rows"), mention("max-columns")));
  for (const int user : excerpt.users) excerpt.known.rows.push_back(domain.users[user]);
  for (const int item : excerpt.items) excerpt.known.columns.push_back(domain.items[item]);
  excerpt.known.values = known_cells(domain, excerpt);
  note_cut(std::ssize(excerpt.users), domain.users.size(), of_target ? "user" : "source user", "max-rows", notes);
  note_cut(std::ssize(excerpt.items), domain.items.size(), of_target ? "item" : "source item", "max-columns", notes);
  return excerpt;
}

/// What both kinds of model show of the ratings that they fill in (Eq. 8).
void fill_in(const RatingParts& parts, const Excerpt& excerpt, RatingMatrices& shown) {
  const Domain& domain = parts.domain;
  shown.target = shown.completed = excerpt.known;
  Rows& cells = shown.completed.values;
  for (Index row = 0; row < cells.rows(); ++row) {
    for (Index column = 0; column < cells.cols(); ++column) {
      if (!std::isnan(cells(row, column))) continue;
      const Estimate estimate = parts.predictor().estimate(excerpt.users[row], excerpt.items[column]);
      cells(row, column) = static_cast<float>(domain.scale.clamp(estimate.rating()));
    }
  }
  shown.scale = domain.scale;
  shown.users = in_order(domain.users.ids(), domain.user_order);
  shown.items = in_order(domain.items.ids(), domain.item_order);
  shown.titles = in_order(domain.titles, domain.item_order);
}

/// `factors` has the offset in column 0, which is left out if there are no offsets.
LabelledMatrix labelled_factors(const Rows& factors, const std::vector<int>& rows,
                                const std::vector<std::string>& labels) {
  LabelledMatrix shown{labels, numbered_labels("factor ", 1, factors.cols() - 1)};
  if (!factors.col(0).isZero(0)) shown.columns.insert(shown.columns.begin(), "offset");
  shown.values = factors.rightCols(std::ssize(shown.columns))(rows, Eigen::placeholders::all);
  return shown;
}

LabelledMatrix labelled_codebook(const Rows& cells) {
  return {numbered_labels("", 0, cells.rows()), numbered_labels("", 0, cells.cols()), cells};
}

std::vector<Nullable<int>> clusters_of(const std::vector<int>& rows, const std::function<int(int)>& cluster_of) {
  std::vector<Nullable<int>> clusters(rows.size());
  for (std::size_t at = 0; at < rows.size(); ++at) {
    if (const int cluster = cluster_of(rows[at]); cluster >= 0) clusters[at] = cluster;
  }
  return clusters;
}

}  // namespace

RatingMatrices FactorModel::matrices(const MatricesOptions& options) const {
  const Factors& factors = parts_->factors.factors;
  RatingMatrices shown{.objective = factors.objective};
  const Excerpt excerpt = excerpt_of(parts_->domain, Whose::target, options, shown.notes);
  fill_in(*parts_, excerpt, shown);
  shown.user_factors = labelled_factors(factors.users, excerpt.users, excerpt.known.rows);
  shown.item_factors = labelled_factors(factors.items, excerpt.items, excerpt.known.columns);
  return shown;
}

RatingMatrices TransferModel::matrices(const MatricesOptions& options) const {
  const Transfer& transfer = parts_->transfer;
  const Codebook& from_source = parts_->codebooks[transfer.leader() % std::ssize(parts_->codebooks)];
  const auto on_scale = [&](float cell) { return static_cast<float>(parts_->domain.scale.clamp(cell)); };
  RatingMatrices shown{.objective = transfer.objective(),
                       .codebook = labelled_codebook(transfer.codebook().unaryExpr(on_scale)),
                       .source_codebook = labelled_codebook(from_source.ratings),
                       .source_scale = from_source.scale};
  const Excerpt target = excerpt_of(parts_->domain, Whose::target, options, shown.notes);
  fill_in(*parts_, target, shown);
  shown.target_user_clusters = clusters_of(target.users, [&](int user) { return transfer.cluster(Side::users, user); });
  shown.target_item_clusters = clusters_of(target.items, [&](int item) { return transfer.cluster(Side::items, item); });
  if (!parts_->source) return shown;

  const SourceView& view = *parts_->source;
  const Excerpt source = excerpt_of(view.domain, Whose::source, options, shown.notes);
  shown.source = source.known;
  shown.user_factors = labelled_factors(view.user_factors, source.users, source.known.rows);
  shown.item_factors = labelled_factors(view.item_factors, source.items, source.known.columns);
  shown.source_user_clusters = clusters_of(source.users, [&](int user) { return view.memberships.users[user]; });
  shown.source_item_clusters = clusters_of(source.items, [&](int item) { return view.memberships.items[item]; });
  return shown;
}

CodebookMatrices CodebookModel::matrices() const {
  return {labelled_codebook(codebooks_->front().ratings), codebooks_->front().scale};
}

}  // namespace kindling
