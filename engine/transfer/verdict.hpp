#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "data/ratings.hpp"
#include "evaluation/interval.hpp"

namespace kindling {

/// One method's errors on the test ratings of all splits, one split after the other.
struct TestErrors {
  std::string method;
  std::vector<double> errors{};
};

/// The test ratings of all splits, in the order of every `TestErrors`.
struct TestRatings {
  std::vector<Rating> ratings;
  std::vector<std::size_t> split_ends;
};

/// The RMSE with the source less that of another method: negative where the source helps.
struct SourceEffect {
  std::string rival;
  double rival_rmse = 0;
  Interval difference;

  /// Beyond the interval, and large enough to matter.
  bool is_gain() const;
  bool is_loss() const;
};

enum class SourceOutcome : std::uint8_t { helped, hurt, no_difference, too_few };

struct SourceVerdict {
  SourceOutcome outcome = SourceOutcome::too_few;
  double rmse = 0;  ///< with the source
  SourceEffect over_best;
  SourceEffect over_shuffled;
};

struct VerdictEvidence {
  const TestRatings& tested;
  const TestErrors& with_source;
  const TestErrors& same_without_source;
  const TestErrors& best_without_source;
  const TestErrors& shuffled;
};

/// A source helped if it beats both the best that can be done without it and its own shuffled codebook: on a small
/// target any codebook can smooth the predictions. It hurt if it loses to that best and to the same pipeline without
/// it.
SourceVerdict judge_source(const VerdictEvidence& evidence, const Random& random);

}  // namespace kindling
