#include "codebook/codebook.hpp"

#include <algorithm>

#include "clustering/kmeans.hpp"
#include "factorization/item_ranking.hpp"
#include "factorization/offsets.hpp"
#include "linalg/reproducible.hpp"

namespace kindling {
namespace {

std::vector<int> renumbered_by_mean(std::vector<int> of_row, const Sparse& lines, int clusters) {
  Vector sums = Vector::Zero(clusters);
  Vector counts = Vector::Zero(clusters);
  for (Index row = 0; row < lines.rows(); ++row) {
    if (of_row[row] < 0) continue;
    const RatedLine line = line_of(lines, row);
    for (const float rating : line.values) sums[of_row[row]] += rating;
    counts[of_row[row]] += static_cast<double>(line.size());
  }
  std::vector<double> keys(static_cast<std::size_t>(clusters));
  for (int cluster = 0; cluster < clusters; ++cluster) keys[cluster] = -sums[cluster] / counts[cluster];
  const std::vector<int> order = falling_order(keys);
  std::vector<int> numbers(order.size());
  for (int number = 0; number < clusters; ++number) numbers[order[number]] = number;
  for (int& cluster : of_row) cluster = cluster < 0 ? cluster : numbers[cluster];
  return of_row;
}

Floats cluster_shares(const std::vector<int>& of_row, int clusters) {
  Floats sizes = Floats::Zero(clusters);
  for (const int cluster : of_row) {
    if (cluster >= 0) ++sizes[cluster];
  }
  return sizes / total(sizes);
}

/// C = P Q', where P and Q hold the clusters' mean factors. MMMF's product is on the scale of the thresholds,
/// and becomes a rating through the mean thresholds of the cluster's users.
Rows cluster_ratings(const Factors& factors, const Memberships& memberships, CodebookShape shape) {
  const Factors clusters{.settings = factors.settings,
                         .scale = factors.scale,
                         .centre = factors.centre,
                         .users = cluster_means(factors.users, memberships.users, shape.user_clusters),
                         .items = cluster_means(factors.items, memberships.items, shape.item_clusters),
                         .thresholds = cluster_means(factors.thresholds, memberships.users, shape.user_clusters),
                         .usual_thresholds = {}};
  return Rows::NullaryExpr(shape.user_clusters, shape.item_clusters,
                           [&](Index k, Index l) { return static_cast<float>(clusters.predict(k, l)); });
}

struct CellSums {
  double count = 0;
  double ratings = 0;
  double residuals = 0;
  double squares = 0;
};

}  // namespace

Rows Codebook::on_scale(const RatingScale& target) const {
  const double range = scale.high - scale.low;
  return ratings.unaryExpr([&](float rating) {
    const double place = range > 0 ? (rating - scale.low) / range : 0.5;
    return static_cast<float>(target.low + place * (target.high - target.low));
  });
}

Memberships sorted_by_rating(Memberships memberships, const RatingMatrix& source, CodebookShape shape) {
  return {renumbered_by_mean(std::move(memberships.users), source.by_user, shape.user_clusters),
          renumbered_by_mean(std::move(memberships.items), source.by_item, shape.item_clusters)};
}

Codebook build_codebook(const RatingMatrix& source, const Factors& factors, const Offsets& offsets,
                        const Memberships& memberships, CodebookShape shape) {
  const Rows ratings = cluster_ratings(factors, memberships, shape);
  std::vector<CellSums> cells(static_cast<std::size_t>(ratings.size()));
  for (Index user = 0; user < source.users(); ++user) {
    const RatedLine line = line_of(source.by_user, user);
    for (Index at = 0; at < line.size(); ++at) {
      const int item = line.others[at];
      const double residual = line.values[at] - source.mean - offsets.users.values[user] - offsets.items.values[item];
      CellSums& cell = cells[memberships.users[user] * shape.item_clusters + memberships.items[item]];
      cell = {cell.count + 1, cell.ratings + line.values[at], cell.residuals + residual,
              cell.squares + residual * residual};
    }
  }

  Codebook codebook{ratings,
                    ratings,
                    ratings,
                    cluster_shares(memberships.users, shape.user_clusters),
                    cluster_shares(memberships.items, shape.item_clusters),
                    source.scale,
                    static_cast<int>(rated_rows(source.by_user).size()),
                    fingerprint(source)};
  const auto scatter = [](const CellSums& cell) {
    return std::max(0.0, cell.squares - cell.residuals * cell.residuals / std::max(cell.count, 1.0));
  };
  double usual_variance = 0.05 * source.spread * source.spread;
  for (const CellSums& cell : cells) usual_variance += scatter(cell) / static_cast<double>(source.size());
  // The penalty on the factors flattens P Q', so a cell's own ratings correct it where there are enough.
  constexpr double mean_weight = 3;
  constexpr double variance_weight = 20;
  for (Index at = 0; at < ratings.size(); ++at) {
    const CellSums& cell = cells[at];
    const double mean = (cell.ratings + mean_weight * ratings(at)) / (cell.count + mean_weight);
    const double variance = (scatter(cell) + variance_weight * usual_variance) / (cell.count + variance_weight);
    codebook.means(at) = static_cast<float>((mean - source.mean) / source.spread);
    codebook.variances(at) = static_cast<float>(variance / (source.spread * source.spread));
  }
  return codebook;
}

Codebook shuffled(const Codebook& codebook, Random random) {
  Codebook control = codebook;
  const std::vector<int> order = random.permutation(codebook.ratings.size());
  for (Index at = 0; at < codebook.ratings.size(); ++at) {
    control.ratings(at) = codebook.ratings(order[at]);
    control.means(at) = codebook.means(order[at]);
    control.variances(at) = codebook.variances(order[at]);
  }
  return control;
}

}  // namespace kindling
