#include "coldstart/scoring/calibration.hpp"

#include "linalg/sparse_rows.hpp"

namespace kindling {
namespace {

/// The chance of drawing each item: popularity and each signal spread an equal share of the draws.
Floats drawing_chances(const Evidence& evidence, const BaseRates& base, double draws) {
  Floats chances = base.rates / base.rates.sum();
  for (const Floats& lift : evidence.lifts) {
    const float total = lift.cwiseMax(0).sum();
    if (total > 0) chances += lift.cwiseMax(0) / total;
  }
  if (static_cast<double>(chances.size()) <= draws) return Floats::Ones(chances.size());
  return (chances * (static_cast<float>(draws) / chances.sum())).cwiseMin(1);
}

}  // namespace

std::vector<LogisticExamples> draw_examples(const Recommender& recommender, const HeldOut& held_out, double each,
                                            const Random& random) {
  const Sparse& likes = held_out.likes;
  const BaseRates& base = recommender.popularity;
  // An item that no known user likes is in the catalogue because a held-out user does, which would flatter it.
  const Floats likers = column_sizes(held_out.known.likes);
  std::vector<LogisticExamples> by_user(likes.rows());
  recommender.weigh(held_out.side, [&](Index user, const std::optional<Evidence>& evidence) {
    if (!evidence) return;
    Floats chances = drawing_chances(*evidence, base, each);
    Floats outcomes = Floats::Zero(chances.size());
    for (Sparse::InnerIterator like(likes, user); like; ++like) {
      outcomes[like.index()] = 1;
      chances[like.index()] = static_cast<float>(std::min(each / row_size(likes, user), 1.0));
    }

    // Systematic sampling: an item is drawn each time the running sum of the chances passes a whole number.
    std::vector<int> drawn;
    double sum = random.fork(user).uniform();
    for (int item = 0; item < chances.size(); ++item) {
      sum += chances[item];
      if (sum < 1) continue;
      sum -= 1;
      if (likers[item] > 0) drawn.push_back(item);
    }
    by_user[user] = {.features = recommender.blend.features(evidence->at(drawn), base.at(drawn)),
                     .outcomes = outcomes(drawn),
                     .weights = chances(drawn).cwiseInverse()};
  });
  return by_user;
}

LogisticExamples joined(const std::vector<LogisticExamples>& parts, Index features) {
  Index count = 0;
  for (const LogisticExamples& part : parts) count += part.outcomes.size();
  LogisticExamples all{.features = Rows(count, features), .outcomes = Floats(count), .weights = Floats(count)};
  Index first = 0;
  for (const LogisticExamples& part : parts) {
    const Index size = part.outcomes.size();
    if (size == 0) continue;
    all.features.middleRows(first, size) = part.features;
    all.outcomes.segment(first, size) = part.outcomes;
    all.weights.segment(first, size) = part.weights;
    first += size;
  }
  return all;
}

}  // namespace kindling
