#include "transfer/fit_transfer.hpp"

#include <algorithm>
#include <cmath>

namespace kindling {
namespace {

/// The members' luck reaches a prediction only through their share of the blend, so a small share needs fewer. With
/// none, soft transfer is only there to be shown.
int members_for_share(int members, double blend) {
  constexpr double share_that_needs_all = 0.2;
  return std::clamp(static_cast<int>(std::ceil(members * blend / share_that_needs_all)), 1, members);
}

TransferFit tune_and_fit(const Source* source, Target& target, const TransferOptions& options,
                         const Progress& progress) {
  const TransferTuning tuning = tune_transfer(source, target, options, progress.part(0, 0.6));
  const Progress rest = progress.part(tuning.tuned.empty() ? 0 : 0.6, 1);
  const auto& [method, codebook, weights, interval_width] = tuning.settings;
  TransferFit fit{tuning, codebook.origin == CodebookOrigin::source
                              ? source->for_training_on(target.ratings(), rest.part(0, 0))
                              : target_as_source(target.ratings(), options, rest.part(0, 0))};

  const int members = method == TransferMethod::hard ? 1 : ensemble_members(target.ratings(), target.purpose());
  const int clusterings = std::min(members, most_clusterings);
  fit.clusterings = fit.source.clusterings(codebook.shape, clusterings, rest.part(0, 0.1));
  if (tuning.left_out) fit.left_out_clusterings = source->clusterings(*tuning.left_out, clusterings, rest.part(0, 0.1));

  fit.transfer = carry_over(target.ratings(), fit.clusterings, method,
                            {members_for_share(members, weights.blend), codebook.strength, target.seed()},
                            rest.part(0.1, weights.blend < 1 ? 0.4 : 1));
  fit.transfer.blend = weights.blend;
  fit.transfer.similar_weight = weights.similar_items;
  if (weights.blend < 1) fit.transfer.own = target.own_model(rest.part(0.4, 1));
  return fit;
}

}  // namespace

TransferFit tune_and_fit_transfer(const Source& source, Target& target, const TransferOptions& options,
                                  const Progress& progress) {
  return tune_and_fit(options.codebook_from == CodebookOrigin::target ? nullptr : &source, target, options, progress);
}

TransferFit fit_without_source(Target& target, const TransferOptions& options, const Progress& progress) {
  return tune_and_fit(nullptr, target, options, progress);
}

}  // namespace kindling
