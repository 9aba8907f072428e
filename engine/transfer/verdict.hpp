#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "evaluation/interval.hpp"
#include "kindling/data.hpp"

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
Verdict judge_source(const VerdictEvidence& evidence, const Random& random);

}  // namespace kindling
