#include "transfer/fit_transfer.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "metrics/interval.hpp"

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

TransferSettings untuned_settings(const Source& source, const RatingMatrix& target, const TransferOptions& options) {
  const TransferMethod method = options.chosen_method();
  TransferSettings settings{method, shape_near(method == TransferMethod::hard ? 30 : 8, source, options)};
  settings.strength = options.strength.value_or(settings.strength);
  // A tiny target cannot say much by itself.
  if (method == TransferMethod::blend)
    settings.blend = options.blend.value_or(target.size() < fewest_to_tune ? 0.75 : 0.25);
  settings.similar_items = options.similar_items.value_or(settings.similar_items);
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
    trials[at].estimate = mixed(blend, transferred[at].estimate, own[at].estimate);
  }
  return trials;
}

/// How far to go from the predictions `from` towards `to`: least squares, drawn towards `usual` as far as the held-out
/// ratings leave it in doubt, and rounded to a twentieth.
double best_step(const Trials& from, const Trials& to, double usual, double furthest) {
  double agreement = 0;
  double distance = 0;
  double noise = 1e-30;
  for (std::size_t at = 0; at < from.size(); ++at) {
    const double gap = to[at].estimate.rating() - from[at].estimate.rating();
    const double error = from[at].truth - from[at].estimate.rating();
    agreement += gap * error;
    distance += gap * gap;
    noise += error * error / static_cast<double>(from.size());
  }
  const double usual_doubt = furthest / 5;
  const double prior_weight = noise / (usual_doubt * usual_doubt);
  const double step = (agreement + prior_weight * usual) / (distance + prior_weight);
  return std::round(std::clamp(step, 0.0, furthest) * 20) / 20;
}

Trials with_similar_weight(Trials trials, double weight) {
  for (Trial& trial : trials) trial.estimate.similar_items *= weight;
  return trials;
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

  /// Soft transfer is judged by half of its ensemble.
  Outcome judge(TransferSettings settings, const Progress& progress) const {
    const int members = settings.method == TransferMethod::hard ? 1 : ensemble_size / 2;
    std::vector<std::vector<SourceClustering>> clusterings;
    clusterings.reserve(sources_.size());
    for (const Source& source : sources_) {
      clusterings.push_back(source.clusterings(within(settings.shape, source), members, progress.part(0, 0.1)));
    }
    const auto folds = std::ssize(folds_);
    const Trials transferred = over_folds(folds, [&](Index fold) {
      return trials_of(
          carry_over(clusterings[fold], folds_[fold].train, settings, static_cast<std::uint64_t>(options_.fit.seed),
                     progress.part(0.1, 1).step(fold, folds)),
          folds_[fold].held_out);
    });
    if (!own_.empty() && !options_.blend) settings.blend = best_step(own_, transferred, settings.blend, 1);
    Trials trials = blended_trials(transferred, own_, settings.blend);
    const double rmse = rmse_of(trials, folds_.front().train.scale);
    return {settings, std::move(trials), rmse};
  }

 private:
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
  if (method == TransferMethod::blend && !options.similar_items) names.emplace_back("similar-items");
  if (!options.interval_width) names.emplace_back("interval-width");
  return names;
}

/// From the usual settings: the strength first, then the shape.
TransferSearch::Outcome search_settings(const TransferSearch& search, const TransferSettings& start,
                                        const Source& source, Index ratings, const TransferOptions& options,
                                        const Progress& progress) {
  const bool hard = start.method == TransferMethod::hard;
  std::vector<double> strengths;
  if (!hard && !options.strength) strengths = {start.strength / 20, start.strength * 20};
  // Soft transfer hardly suffers from spare clusters unless ratings are very few.
  const std::vector<int> counts =
      hard ? std::vector{16, 8, 4, 2} : (ratings < 5000 ? std::vector{16, 4} : std::vector{16});
  const auto steps = 1 + std::ssize(strengths) + std::ssize(counts);
  Index step = 0;

  TransferSearch::Outcome best = search.judge(start, progress.step(step++, steps));
  const auto challenge = [&](CodebookShape shape, double strength) {
    TransferSettings candidate = start;
    candidate.shape = shape;
    candidate.strength = strength;
    TransferSearch::Outcome rival = search.judge(candidate, progress.step(step++, steps));
    if (rival.rmse < best.rmse) best = std::move(rival);
  };
  for (const double strength : strengths) challenge(start.shape, strength);
  CodebookShape last = start.shape;
  for (const int wanted : counts) {
    const CodebookShape shape = shape_near(wanted, source, options);
    if (shape != std::exchange(last, shape)) challenge(shape, best.settings.strength);
  }
  return best;
}

SourceFor target_as_source(TransferOptions options, const Progress& progress) {
  if (options.codebook_from != CodebookOrigin::target) options.lambda.reset();  // It suits the source's size and scale.
  return
      [options, progress](const RatingMatrix& train) { return make_source(train, options, {}, progress.part(0, 0)); };
}

/// Whether `rival` has the smaller errors, by more than the ratings' scatter or another seed could explain.
bool clearly_better(const Trials& rival, const Trials& best, const RatingScale& scale) {
  std::vector<double> gains = errors_of(best, scale);
  const std::vector<double> errors = errors_of(rival, scale);
  for (std::size_t at = 0; at < gains.size(); ++at) gains[at] = gains[at] * gains[at] - errors[at] * errors[at];
  return mean_interval(gains).low > 0 && rmse_of(rival, scale) < (1 - least_measurable_share) * rmse_of(best, scale);
}

/// A fit with its settings chosen, and nothing else done.
struct TunedTransfer {
  TransferFit fit;
  TransferSettings start{};  ///< where the search began
  Trials trials{};           ///< empty where nothing was tuned
  Trials own_trials{};       ///< empty unless the method blends
};

TunedTransfer tune(const SourceFor& source_for, Target& target, const TransferOptions& options,
                   const Progress& progress) {
  const Source source = source_for(target.ratings());
  TransferFit fit{source, untuned_settings(source, target.ratings(), options)};
  const std::vector<std::string> open = open_settings(source, options);
  if (options.fit.no_tune || open.empty() || target.folds().empty()) return {std::move(fit)};

  const bool blends = fit.settings.method == TransferMethod::blend;
  const RatingScale& scale = target.ratings().scale;
  Trials own = blends ? target.own_trials(progress.part(0, 0.25)) : Trials();
  double& similar = fit.settings.similar_items;
  if (blends && !options.similar_items) similar = best_step(with_similar_weight(own, 0), own, similar, 2);
  own = with_similar_weight(std::move(own), similar);
  const TransferSettings start = fit.settings;
  auto best = search_settings(TransferSearch(source_for, target.folds(), own, options), start, source,
                              target.ratings().size(), options, progress.part(0.25, 1));
  fit.settings = best.settings;
  if (!options.interval_width) fit.settings.interval_width = calibrated_width(best.trials, scale);
  fit.tuned = open;
  fit.validation = validation_of(best.trials, target.folds());
  if (blends) fit.validation->target_only_rmse = rmse_of(own, scale);
  return {std::move(fit), start, std::move(best.trials), std::move(own)};
}

std::vector<SourceClustering> final_clusterings(const TransferFit& fit, const Progress& progress) {
  const int members = fit.settings.method == TransferMethod::hard ? 1 : ensemble_size;
  return fit.source.clusterings(fit.settings.shape, members, progress);
}

/// `tuned`, or the pipeline without a source if that is clearly better on the same folds.
TransferFit unless_source_hurts(TunedTransfer tuned, Target& target, const TransferOptions& options,
                                const Progress& progress) {
  if (!tuned.fit.validation) return std::move(tuned.fit);
  const SourceFor own_source = target_as_source(options, progress);
  const double rmse = tuned.fit.validation->rmse;
  // Where no codebook adds to the target-only model, it is not worth a second search to find the better one.
  const double alone = 0.99 * tuned.fit.validation->target_only_rmse.value_or(HUGE_VAL);
  if (rmse < alone || TransferSearch(own_source, target.folds(), tuned.own_trials, options)
                              .judge(tuned.start, progress.part(0, 0.5))
                              .rmse < alone) {
    TunedTransfer rival = tune(own_source, target, options, progress.part(0.5, 1));
    if (clearly_better(rival.trials, tuned.trials, target.ratings().scale)) {
      rival.fit.settings.codebook_from = CodebookOrigin::target;
      rival.fit.rejection = {rmse, rmse_of(rival.trials, target.ratings().scale),
                             final_clusterings(tuned.fit, progress.part(1, 1))};
      tuned = std::move(rival);
    }
  }
  tuned.fit.tuned.emplace_back("codebook-from");
  return std::move(tuned.fit);
}

/// Fits on all of the target.
TransferFit completed(TransferFit fit, Target& target, const TransferOptions& options, const Progress& progress) {
  const Progress rest = progress.part(fit.validation ? 0.6 : 0, 1);
  const double blend = fit.settings.blend;
  fit.clusterings = final_clusterings(fit, rest.part(0, 0.1));
  // With no share of the blend, soft transfer is only there to be shown, and one member does for that.
  fit.transfer =
      carry_over(blend == 0 ? std::vector{fit.clusterings.front()} : fit.clusterings, target.ratings(), fit.settings,
                 static_cast<std::uint64_t>(options.fit.seed), rest.part(0.1, blend < 1 ? 0.4 : 1));
  fit.transfer.blend = blend;
  fit.transfer.similar_weight = fit.settings.similar_items;
  if (blend < 1) fit.transfer.own = target.own_model(rest.part(0.4, 1));
  return fit;
}

}  // namespace

const std::vector<Fold>& Target::folds() {
  if (!folds_) folds_ = validation_folds(ratings_, seed_);
  return *folds_;
}

std::shared_ptr<const TargetOnly> Target::own_model(const Progress& progress) {
  if (!own_model_) own_model_ = std::make_shared<const TargetOnly>(fit_target_only(ratings_, 1, seed_, progress));
  return own_model_;
}

const Trials& Target::own_trials(const Progress& progress) {
  if (own_trials_.empty()) {
    const std::vector<Fold>& all = folds();
    own_trials_ = over_folds(std::ssize(all), [&](Index fold) {
      const TargetOnly own = fit_target_only(all[fold].train, 0.4, seed_, progress.step(fold, std::ssize(all)));
      return try_on(all[fold].held_out, [&](int user, int item) { return own.estimate(user, item, 1); });
    });
  }
  return own_trials_;
}

TransferFit fit_transfer(const Source& source, Target& target, const TransferOptions& options,
                         const Progress& progress) {
  if (options.codebook_from == CodebookOrigin::target) return fit_without_source(target, options, progress);
  const auto source_for = [&](const RatingMatrix& train) { return source.for_training_on(train, progress.part(0, 0)); };
  TunedTransfer tuned = tune(source_for, target, options, progress.part(0, 0.5));
  const bool in_doubt = !options.codebook_from && options.fit.preset != Preset::paper;
  return completed(
      in_doubt ? unless_source_hurts(std::move(tuned), target, options, progress.part(0.5, 0.6)) : std::move(tuned.fit),
      target, options, progress);
}

TransferFit fit_without_source(Target& target, const TransferOptions& options, const Progress& progress) {
  TransferFit fit = tune(target_as_source(options, progress), target, options, progress.part(0, 0.6)).fit;
  fit.settings.codebook_from = CodebookOrigin::target;
  return completed(std::move(fit), target, options, progress);
}

}  // namespace kindling
