#include "transfer/fit_transfer.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"

namespace kindling {
namespace {

constexpr int ensemble_size = 4;

using SourceFor = std::function<Source(const RatingMatrix& train)>;

CodebookShape within(CodebookShape shape, const Source& source) {
  return {std::min(shape.user_clusters, source.largest_shape().user_clusters),
          std::min(shape.item_clusters, source.largest_shape().item_clusters)};
}

/// The counts that were given, and for the others `wanted`, but so that clusters have two members on average.
CodebookShape shape_near(int wanted, const Source& source, const TransferOptions& options) {
  const CodebookShape largest = source.largest_shape();
  if (source.factorised() == nullptr) return largest;
  const auto count = [&](int rows) { return std::min(wanted, std::max(2, rows / 2)); };
  return within({options.user_clusters.value_or(count(largest.user_clusters)),
                 options.item_clusters.value_or(count(largest.item_clusters))},
                source);
}

TransferSettings untuned_settings(const Source& source, const TransferOptions& options) {
  const TransferMethod method = options.chosen_method();
  TransferSettings settings{method, shape_near(method == TransferMethod::hard ? 30 : 8, source, options)};
  settings.strength = options.strength.value_or(settings.strength);
  if (method == TransferMethod::blend) settings.blend = options.blend.value_or(0.3);
  settings.interval_width = options.interval_width.value_or(settings.interval_width);
  return settings;
}

/// The transfer without the target's own factors.
Transfer carry_over(const std::vector<SourceClustering>& clusterings, const RatingMatrix& target,
                    const TransferSettings& settings, std::uint64_t seed, const Progress& progress) {
  Transfer transfer;
  if (settings.method == TransferMethod::hard) {
    transfer.hard = fit_hard_transfer(target, clusterings.front().codebook, seed, progress);
  } else {
    transfer.soft = fit_soft_ensemble(target, clusterings, settings.strength, seed, progress);
  }
  return transfer;
}

Trials blended_trials(const Trials& transferred, const Trials& own, double blend) {
  Trials trials = transferred;
  for (std::size_t at = 0; at < own.size(); ++at) {
    trials[at].estimate = {};
    trials[at].estimate.add(blend, transferred[at].estimate);
    trials[at].estimate.add(1 - blend, own[at].estimate);
  }
  return trials;
}

/// Least squares, drawn towards `usual` as far as the held-out ratings leave it in doubt.
double best_blend(const Trials& transferred, const Trials& own, double usual) {
  double agreement = 0;
  double distance = 0;
  double noise = 1e-30;
  for (std::size_t at = 0; at < own.size(); ++at) {
    const double gap = transferred[at].estimate.rating() - own[at].estimate.rating();
    const double error = own[at].truth - own[at].estimate.rating();
    agreement += gap * error;
    distance += gap * gap;
    noise += error * error / static_cast<double>(own.size());
  }
  const double prior_weight = noise / (0.2 * 0.2);
  const double blend = (agreement + prior_weight * usual) / (distance + prior_weight);
  return std::clamp(std::round(blend * 20) / 20, 0.0, 1.0);
}

/// Judges settings by their error on the folds.
class TransferSearch {
 public:
  struct Outcome {
    TransferSettings settings;
    Trials trials{};
    double rmse = 0;
  };

  TransferSearch(const SourceFor& source_for, const std::vector<Fold>& folds, const Trials& own,
                 const TransferOptions& options)
      : folds_(folds), own_(own), options_(options) {
    for (const Fold& fold : folds) sources_.push_back(source_for(fold.train));
  }

  std::vector<Outcome> judge(const std::vector<TransferSettings>& candidates, int members,
                             const Progress& progress) const {
    std::vector<std::vector<SourceClustering>> clusterings;
    for (const TransferSettings& candidate : candidates) {
      for (const Source& source : sources_) {
        clusterings.push_back(source.clusterings(within(candidate.shape, source), members, progress.part(0, 0)));
      }
    }
    const auto count = std::ssize(candidates);
    const auto folds = std::ssize(folds_);
    std::vector<Outcome> outcomes(candidates.size());
    parallel_for(count, [&](Index at) {
      const Trials transferred = over_folds(folds, [&](Index fold) {
        return trials_of(
            carry_over(clusterings[at * folds + fold], folds_[fold].train, candidates[at],
                       static_cast<std::uint64_t>(options_.fit.seed), progress.step(at, count).step(fold, folds)),
            folds_[fold].held_out);
      });
      outcomes[at] = outcome(candidates[at], transferred);
    });
    return outcomes;
  }

 private:
  Outcome outcome(TransferSettings settings, const Trials& transferred) const {
    if (!own_.empty() && !options_.blend) settings.blend = best_blend(transferred, own_, settings.blend);
    Trials trials = blended_trials(transferred, own_, settings.blend);
    const double rmse = rmse_of(trials, folds_.front().train.scale);
    return {settings, std::move(trials), rmse};
  }

  const std::vector<Fold>& folds_;
  const Trials& own_;  ///< empty unless the method blends
  const TransferOptions& options_;
  std::vector<Source> sources_;
};

std::vector<std::string> open_settings(const Source& source, const TransferOptions& options) {
  std::vector<std::string> names;
  const TransferMethod method = options.chosen_method();
  if (source.factorised() != nullptr && !options.user_clusters) names.emplace_back("user-clusters");
  if (source.factorised() != nullptr && !options.item_clusters) names.emplace_back("item-clusters");
  if (method != TransferMethod::hard && !options.strength) names.emplace_back("strength");
  if (method == TransferMethod::blend && !options.blend) names.emplace_back("blend");
  if (!options.interval_width) names.emplace_back("interval-width");
  return names;
}

/// The shape first, then the strength, each with one clustering; then the blend and the intervals for the ensemble.
TransferSearch::Outcome search_settings(const TransferSearch& search, const TransferSettings& start,
                                        const Source& source, const TransferOptions& options,
                                        const Progress& progress) {
  const bool hard = start.method == TransferMethod::hard;
  std::vector<TransferSettings> candidates;
  for (const int wanted : hard ? std::vector{30, 16, 8, 4, 2} : std::vector{16, 8, 4}) {
    TransferSettings candidate = start;
    candidate.shape = shape_near(wanted, source, options);
    if (candidates.empty() || candidates.back().shape != candidate.shape) candidates.push_back(candidate);
  }
  const auto best_of = [](std::vector<TransferSearch::Outcome> outcomes) {
    return std::move(*std::ranges::min_element(outcomes, {}, &TransferSearch::Outcome::rmse));
  };
  TransferSearch::Outcome best = best_of(search.judge(candidates, 1, progress.part(0, hard ? 1 : 0.4)));
  if (hard) return best;

  TransferSettings chosen = start;
  chosen.shape = best.settings.shape;
  if (!options.strength) {
    candidates = {chosen, chosen};
    candidates[0].strength /= 20;
    candidates[1].strength *= 20;
    const TransferSearch::Outcome rival = best_of(search.judge(candidates, 1, progress.part(0.4, 0.6)));
    if (rival.rmse < best.rmse) chosen.strength = rival.settings.strength;
  }
  return best_of(search.judge({chosen}, ensemble_size, progress.part(0.6, 1)));
}

TransferFit tune_and_fit(const SourceFor& source_for, Target& target, const TransferOptions& options,
                         const Progress& progress) {
  const Source source = source_for(target.ratings());
  TransferFit fit{{}, untuned_settings(source, options)};
  const bool blends = fit.settings.method == TransferMethod::blend;
  const RatingScale& scale = target.ratings().scale;
  const std::vector<std::string> open = open_settings(source, options);
  const bool tunes = !options.fit.no_tune && !open.empty() && !target.folds().empty();
  if (tunes) {
    const Trials own = blends ? target.own_trials(progress.part(0, 0.15)) : Trials();
    const TransferSearch search(source_for, target.folds(), own, options);
    const auto best = search_settings(search, fit.settings, source, options, progress.part(0.15, 0.55));
    fit.settings = best.settings;
    if (!options.interval_width) fit.settings.interval_width = calibrated_width(best.trials, scale);
    fit.tuned = open;
    fit.validation = validation_of(best.trials, target.folds());
    if (blends) fit.validation->target_only_rmse = rmse_of(own, scale);
  }

  const Progress rest = progress.part(tunes ? 0.55 : 0, 1);
  const int members = fit.settings.method == TransferMethod::hard ? 1 : ensemble_size;
  fit.clusterings = source.clusterings(fit.settings.shape, members, rest.part(0, 0.1));
  fit.transfer = carry_over(fit.clusterings, target.ratings(), fit.settings,
                            static_cast<std::uint64_t>(options.fit.seed), rest.part(0.1, blends ? 0.4 : 1));
  fit.transfer.blend = fit.settings.blend;
  if (fit.settings.blend < 1) fit.transfer.own = target.own_factors(rest.part(0.4, 1));
  return fit;
}

}  // namespace

const std::vector<Fold>& Target::folds() {
  if (!folds_) folds_ = validation_folds(ratings_, seed_);
  return *folds_;
}

std::shared_ptr<const BayesianFactors> Target::own_factors(const Progress& progress) {
  if (!own_factors_)
    own_factors_ = std::make_shared<const BayesianFactors>(fit_bayesian_factors(ratings_, 1, seed_, progress));
  return own_factors_;
}

const Trials& Target::own_trials(const Progress& progress) {
  if (own_trials_.empty()) {
    const std::vector<Fold>& all = folds();
    own_trials_ = over_folds(std::ssize(all), [&](Index fold) {
      return trials_of(fit_bayesian_factors(all[fold].train, 0.5, seed_, progress.step(fold, std::ssize(all))),
                       all[fold].held_out);
    });
  }
  return own_trials_;
}

TransferFit fit_transfer(const Source& source, Target& target, const TransferOptions& options,
                         const Progress& progress) {
  return tune_and_fit([&](const RatingMatrix& /*train*/) { return source; }, target, options, progress);
}

TransferFit fit_without_source(Target& target, const TransferOptions& options, const Progress& progress) {
  TransferOptions own = options;
  own.lambda.reset();  // It was chosen for the source's size and scale.
  return tune_and_fit([&](const RatingMatrix& train) { return make_source(train, own, progress.part(0, 0)); }, target,
                      own, progress);
}

}  // namespace kindling
