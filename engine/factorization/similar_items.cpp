#include "factorization/similar_items.hpp"

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "kindling/message.hpp"
#include "linalg/reproducible.hpp"
#include "linalg/sparse_products.hpp"

namespace kindling {
namespace {

/// The weight of an imagined neighbour with no residual.
constexpr float neutral_weight = 0.1F;

/// Users count for less the more they rated. Past a thousand ratings they say little, at a cost that grows as the
/// square.
Floats rater_weights(const RatingMatrix& ratings) {
  constexpr Index most_ratings = 1000;
  return Floats::NullaryExpr(ratings.users(), [&](Index user) {
    const Index count = line_of(ratings.by_user, user).size();
    return count == 0 || count > most_ratings ? 0 : 1 / std::sqrt(static_cast<float>(count));
  });
}

class RaterCorrelations {
 public:
  explicit RaterCorrelations(const RatingMatrix& ratings)
      : ratings_(ratings), raters_(rater_weights(ratings)), totals_(Floats::Zero(ratings.items())) {
    for (Index item = 0; item < ratings.items(); ++item) {
      for (const int user : line_of(ratings.by_item, item).others) totals_[item] += raters_[user];
    }
    shares_ = totals_ / std::max(total(raters_), 1e-9F);
    // The added term keeps two items from looking alike through their one rater.
    const float usual = total(totals_) / static_cast<float>(rated_rows(ratings.by_item).size());
    scales_ = (totals_.array() * (1 - shares_.array()).max(0) + 0.3F * usual + 1e-9F).sqrt().inverse();
  }

  /// `overlaps` is all zeros, before and after.
  std::vector<std::pair<int, float>> closest(int item, std::span<float> overlaps) const {
    std::vector<int> met;
    for (const int user : line_of(ratings_.by_item, item).others) {
      const float weight = raters_[user];
      if (weight == 0) continue;
      for (const int other : line_of(ratings_.by_user, user).others) {
        if (overlaps[other] == 0) met.push_back(other);
        overlaps[other] += weight;
      }
    }
    std::vector<std::pair<int, float>> found;
    constexpr float weakest = 0.07F;
    for (const int other : met) {
      const float correlation =
          (std::exchange(overlaps[other], 0) - totals_[item] * shares_[other]) * scales_[item] * scales_[other];
      if (other != item && correlation > weakest) found.emplace_back(other, correlation * correlation);
    }
    constexpr std::size_t most = 40;
    if (found.size() > most) {
      std::ranges::nth_element(found, found.begin() + most, {},
                               [](const auto& entry) { return std::pair(-entry.second, entry.first); });
      found.resize(most);
      found.shrink_to_fit();
    }

    return found;
  }

 private:
  const RatingMatrix& ratings_;
  Floats raters_;
  Floats totals_;  ///< of each item's raters
  Floats shares_;
  Floats scales_;
};

}  // namespace

double SimilarItems::correction(int user, int item) const {
  RatedLine few = line_of(weights, item);
  RatedLine many = line_of(residuals, user);
  const bool swapped = few.size() > many.size();
  if (swapped) std::swap(few, many);
  double sum = 0;
  double weight = neutral_weight;
  auto found = many.others.begin();
  for (Index at = 0; at < few.size(); ++at) {
    found = std::lower_bound(found, many.others.end(), few.others[at]);
    if (found == many.others.end()) break;
    if (*found != few.others[at]) continue;
    const float partner = many.values[found - many.others.begin()];
    sum += few.values[at] * partner;
    weight += swapped ? partner : few.values[at];
  }
  return sum / weight;
}

Floats SimilarItems::corrections_of(int user) const {
  Floats sums = Floats::Zero(weights.rows());
  Floats totals = Floats::Constant(weights.rows(), neutral_weight);
  const RatedLine rated = line_of(residuals, user);
  for (Index at = 0; at < rated.size(); ++at) {
    const RatedLine similar = line_of(weights, rated.others[at]);
    for (Index link = 0; link < similar.size(); ++link) {
      sums[similar.others[link]] += similar.values[link] * rated.values[at];
      totals[similar.others[link]] += similar.values[link];
    }
  }
  return sums.cwiseQuotient(totals);
}

Sparse item_similarities(const RatingMatrix& ratings, const Progress& progress) {
  require_memory(2000.0 * static_cast<double>(ratings.items()), "Finding similar items",
                 "Use " + mention("method", "soft"));
  const RaterCorrelations correlations(ratings);
  const Index items = ratings.items();
  std::vector<std::vector<std::pair<int, float>>> lists(static_cast<std::size_t>(items));
  parallel_blocks(items, std::max<Index>(64, items / 64), [&](Index first, Index count) {
    progress.report("Finding similar items", static_cast<double>(first) / static_cast<double>(items));
    std::vector<float> overlaps(lists.size());
    for (Index item = first; item < first + count; ++item)
      lists[item] = correlations.closest(static_cast<int>(item), overlaps);
  });
  Sparse chosen(items, items);
  for (Index item = 0; item < items; ++item) {
    chosen.startVec(item);
    for (const auto& [other, weight] : lists[item]) chosen.insertBackByOuterInnerUnordered(item, other) = weight;
  }
  chosen.finalize();
  // Transposing puts each row in order.
  const Sparse choosers = transposed(chosen);
  return choosers.cwiseMax(transposed(choosers));
}

Sparse residuals_of(const Sparse& known, const BayesianFactors& factors) {
  Sparse residuals = known;
  parallel_blocks(known.rows(), 256, [&](Index first, Index count) {
    for (Index user = first; user < first + count; ++user) {
      for (Sparse::InnerIterator entry(residuals, user); entry; ++entry) {
        entry.valueRef() -= static_cast<float>(factors.estimate(static_cast<int>(user), entry.index()).rating());
      }
    }
  });
  return residuals;
}

}  // namespace kindling
