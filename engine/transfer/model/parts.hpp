#pragma once

#include "codebook/transfer.hpp"
#include "data/canonical_ratings.hpp"
#include "kindling/transfer.hpp"
#include "transfer/tuning/tune_factors.hpp"

namespace kindling {

/// The users, items and ratings that a model was fitted on. In its matrices the row after the last id is the unknown
/// one.
struct Domain {
  IdMap users{};
  IdMap items{};
  std::vector<std::string> titles{};  ///< one an item, or none
  Sparse known{};                     ///< (users + 1) x (items + 1)
  RatingScale scale{};
  double interval_width = normal_interval_width;
  /// The numbers of the users and of the items in the order in which they were given, and in which answers list them.
  std::vector<int> user_order{};
  std::vector<int> item_order{};
};

/// `texts` has one for each number in `order`, or none.
std::vector<std::string> in_order(const std::vector<std::string>& texts, const std::vector<int>& order);

/// What transfer and factor models share.
struct RatingParts {
  explicit RatingParts(Domain fitted_on);
  virtual ~RatingParts() = default;

  virtual const RatingPredictor& predictor() const = 0;

  Domain domain;
  std::vector<bool> is_rated;  ///< by item
};

struct FactorParts final : RatingParts {
  FactorParts(Domain fitted_on, FactorPredictor fitted, FactorSummary about)
      : RatingParts(std::move(fitted_on)), factors(std::move(fitted)), summary(std::move(about)) {}

  const RatingPredictor& predictor() const override { return factors; }

  FactorPredictor factors;
  FactorSummary summary;
};

/// The source as `matrices` shows it. Its domain has no row for unknown ids.
struct SourceView {
  Domain domain;
  Rows user_factors;
  Rows item_factors;
  Memberships memberships;
  bool saved = false;  ///< a model file holds the source's ratings only on request
};

struct TransferParts final : RatingParts {
  using RatingParts::RatingParts;

  const RatingPredictor& predictor() const override { return transfer; }

  /// The source's, used or not: whoever shares them does not expect to give away the target's pattern.
  const std::vector<Codebook>& source_codebooks() const { return left_out.empty() ? codebooks : left_out; }

  Transfer transfer;
  std::vector<Codebook> codebooks;  ///< as their ratings gave them, before the target changed them
  std::vector<Codebook> left_out;   ///< the source's, where tuning chose the target's own in their place
  std::optional<SourceView> source;
  TransferSummary summary;
};

}  // namespace kindling
