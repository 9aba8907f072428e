#include "transfer/tuning/tune_transfer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "evaluation/interval.hpp"
#include "evaluation/tuner.hpp"
#include "linalg/reproducible.hpp"

namespace kindling {
namespace {

/// Clusters a side when nothing is tuned: the paper's number for hard transfer.
constexpr int usual_hard_clusters = 30;
constexpr int usual_soft_clusters = 8;
/// Soft transfer hardly suffers from spare clusters, so with this many ratings fewer are not tried.
constexpr Index ratings_to_spare_clusters = 5000;
/// Soft transfer's usual share of the blend, and that for a target too small to say much by itself.
constexpr double usual_blend = 0.25;
constexpr double tiny_target_blend = 0.75;
/// The strength hardly matters within a smaller factor than this.
constexpr double strength_ratio = 20;
/// Unless some codebook brings the target-only model's RMSE down to this share, finding the better one is not worth it.
constexpr double useful_codebook_share = 0.99;

/// A candidate's held-out predictions, before any blending.
struct Transferred {
  Trials trials;
  Eigen::ArrayXd predictions;
};

using TransferTuner = Tuner<CodebookSettings, Transferred>;
using Candidate = TransferTuner::Step;

/// The counts that were given, and for the others `wanted`, but so that clusters have two members on average.
CodebookShape shape_near(int wanted, CodebookShape largest, const TransferOptions& options) {
  const auto count = [&](int rows) { return std::min(wanted, std::max(2, rows / 2)); };
  return within({options.user_clusters.value_or(count(largest.user_clusters)),
                 options.item_clusters.value_or(count(largest.item_clusters))},
                largest);
}

double rms(const Eigen::ArrayXd& errors) { return std::sqrt(average(errors.square())); }

/// By how much the first errors' squares are the smaller.
Interval gain_in_squares(const Eigen::ArrayXd& candidate, const Eigen::ArrayXd& best) {
  const Eigen::ArrayXd gains = best.square() - candidate.square();
  return mean_interval({gains.data(), static_cast<std::size_t>(gains.size())});
}

/// Soft transfer's defaults are sound, and the other settings lean more on luck, so a change must gain two
/// standard errors. Hard transfer's are not.
bool improves(const Eigen::ArrayXd& candidate, const Eigen::ArrayXd& best, TransferMethod method) {
  return stands_out(gain_in_squares(candidate, best), method == TransferMethod::hard ? 0 : 2);
}

/// By more than the ratings' scatter or another seed could explain.
bool is_clearly_better(const Eigen::ArrayXd& candidate, const Eigen::ArrayXd& best) {
  return gain_in_squares(candidate, best).low > 0 && rms(candidate) < (1 - least_measurable_share) * rms(best);
}

std::vector<std::string> open_settings(bool has_fixed_shape, const TransferOptions& options) {
  std::vector<std::string> names;
  const TransferMethod method = options.chosen_method();
  if (!has_fixed_shape && !options.user_clusters) names.emplace_back("user-clusters");
  if (!has_fixed_shape && !options.item_clusters) names.emplace_back("item-clusters");
  if (method != TransferMethod::hard && !options.strength) names.emplace_back("strength");
  if (method == TransferMethod::blend && !options.blend) names.emplace_back("blend");
  if (method == TransferMethod::blend && !options.similar_items) names.emplace_back("similar-items");
  if (!options.interval_width) names.emplace_back("interval-width");
  return names;
}

/// The settings that one origin of codebooks allows, and their evaluation on the target's folds.
class CodebookSpace {
 public:
  /// Without a `source`, the origin is the target.
  CodebookSpace(const Source* source, Target& target, const TransferOptions& options)
      : source_(source), target_(target), options_(options), method_(options.chosen_method()) {}

  bool has_fixed_shape() const { return source_ != nullptr && source_->factorised() == nullptr; }

  CodebookSettings start() const {
    return {source_ != nullptr ? CodebookOrigin::source : CodebookOrigin::target,
            shape(method_ == TransferMethod::hard ? usual_hard_clusters : usual_soft_clusters),
            options_.strength.value_or(CodebookSettings().strength)};
  }

  TransferTuner tuner(const Progress& progress) {
    return {start(),
            [this](const CodebookSettings& settings, const Progress& step) { return evaluate(settings, step); },
            progress};
  }

  /// The strength first, then the shape.
  void search(TransferTuner& tuner, const Blending& blending) const {
    const auto accept = [&](const Transferred& candidate, const Transferred& best) {
      return improves(blending.errors(candidate.predictions), blending.errors(best.predictions), method_);
    };
    const CodebookSettings first = start();
    tuner.score(first);
    if (method_ != TransferMethod::hard && !options_.strength) {
      for (const double ratio : {1 / strength_ratio, strength_ratio})
        tuner.consider({first.origin, first.shape, first.strength * ratio}, accept);
    }
    for (const int clusters : other_cluster_counts())
      tuner.consider({first.origin, shape(clusters), tuner.best().strength}, accept);
  }

 private:
  CodebookShape shape(int wanted) const {
    if (has_fixed_shape()) return source_->largest_shape();
    return shape_near(wanted, source_ != nullptr ? source_->largest_shape() : largest_shape_of(target_.ratings()),
                      options_);
  }

  std::vector<int> other_cluster_counts() const {
    if (method_ == TransferMethod::hard) return {16, 8, 4, 2};
    return target_.ratings().size() < ratings_to_spare_clusters ? std::vector{16, 4} : std::vector{16};
  }

  Transferred evaluate(const CodebookSettings& settings, const Progress& progress) {
    const std::vector<Fold>& folds = target_.folds();
    const int members = method_ == TransferMethod::hard ? 1 : ensemble_members(target_.ratings(), Purpose::tuning);
    std::vector<std::vector<SourceClustering>> clusterings;
    for (std::size_t fold = 0; fold < folds.size(); ++fold) {
      if (fold == fold_sources_.size()) fold_sources_.push_back(source_for(folds[fold].train, progress.part(0, 0)));
      clusterings.push_back(
          fold_sources_[fold].clusterings(settings.shape, std::min(members, most_clusterings), progress.part(0, 0.1)));
    }
    Trials trials = over_folds(std::ssize(folds), [&](Index fold) {
      return trials_of(carry_over(folds[fold].train, clusterings[fold], method_,
                                  {members, settings.strength, target_.seed_for_tuning()},
                                  progress.part(0.1, 1).step(fold, std::ssize(folds))),
                       folds[fold].held_out);
    });
    Eigen::ArrayXd predictions = predictions_of(trials);
    return {std::move(trials), std::move(predictions)};
  }

  Source source_for(const RatingMatrix& train, const Progress& progress) {
    if (source_ == nullptr) {
      TransferOptions options = options_;
      options.seed = static_cast<int>(target_.seed_for_tuning());
      return target_as_source(train, options, progress);
    }
    if (!reseeded_) reseeded_ = source_->with_seed(target_.seed_for_tuning(), progress);
    return reseeded_->for_training_on(train, progress);
  }

  const Source* source_;
  Target& target_;
  const TransferOptions& options_;
  TransferMethod method_;
  std::optional<Source> reseeded_;
  std::vector<Source> fold_sources_;
};

/// What the searches tried, from which any of the held-out ratings can choose as the searches did on all of them.
struct Candidates {
  const TransferTuner::Trace& first;
  const TransferTuner::Trace* without_source;  ///< null where that was not searched
  TransferMethod method;

  /// `blending` holds just the `ratings`.
  const Candidate& choose(const Blending& blending, const std::vector<int>& ratings) const {
    const auto errors = [&](const Transferred& score) { return blending.errors(score.predictions(ratings)); };
    const auto accept = [&](const Transferred& candidate, const Transferred& best) {
      return improves(errors(candidate), errors(best), method);
    };
    const Candidate& best = TransferTuner::best_in(first, accept);
    if (without_source == nullptr) return best;
    const Candidate& rival = TransferTuner::best_in(*without_source, accept);
    return is_clearly_better(errors(rival.score), errors(best.score)) ? rival : best;
  }
};

RatingValidation validate(const Candidates& candidates, const Blending& blending, const std::vector<Fold>& folds) {
  const auto blended = [&](const std::vector<int>& choosing, const std::vector<int>& tested) {
    const Blending chooser = blending.at(choosing);
    const Eigen::ArrayXd& predictions = candidates.choose(chooser, choosing).score.predictions;
    return blending.at(tested).errors(predictions(tested), chooser.weights_for(predictions(choosing)));
  };
  const auto target_only = [&](const std::vector<int>& choosing, const std::vector<int>& tested) {
    return blending.at(tested).target_only_errors(blending.at(choosing).similar_items());
  };
  RatingValidation validation = validation_of(rmse_without_bias(folds, blended), folds);
  if (candidates.method == TransferMethod::blend) validation.target_only_rmse = rmse_without_bias(folds, target_only);
  return validation;
}

/// With their variances, which the intervals need.
Trials blended_trials(Trials transferred, const Trials& own, const BlendWeights& weights) {
  for (std::size_t at = 0; at < own.size(); ++at) {
    Estimate alone = own[at].estimate;
    alone.similar_items *= weights.similar_items;
    transferred[at].estimate = mixed(weights.blend, transferred[at].estimate, alone);
  }
  return transferred;
}

BlendWeights untuned_weights(const RatingMatrix& target, const TransferOptions& options) {
  if (options.chosen_method() != TransferMethod::blend) return {};
  return {options.blend.value_or(target.size() < fewest_to_tune ? tiny_target_blend : usual_blend),
          options.similar_items.value_or(BlendWeights().similar_items)};
}

}  // namespace

Source target_as_source(const RatingMatrix& ratings, TransferOptions options, const Progress& progress) {
  if (options.codebook_from != CodebookOrigin::target) options.lambda.reset();  // It suits the source's size and scale.
  return make_source(ratings, options, {}, progress);
}

Transfer carry_over(const RatingMatrix& target, const std::vector<SourceClustering>& clusterings, TransferMethod method,
                    const EnsembleSettings& ensemble, const Progress& progress) {
  Transfer transfer;
  if (method == TransferMethod::hard) {
    transfer.hard = fit_hard_transfer(target, clusterings.front().codebook, ensemble.seed, progress);
  } else {
    transfer.soft = fit_soft_ensemble(target, clusterings, ensemble, progress);
  }
  return transfer;
}

TransferTuning tune_transfer(const Source* source, Target& target, const TransferOptions& options,
                             const Progress& progress) {
  CodebookSpace space(source, target, options);
  const TransferMethod method = options.chosen_method();
  TransferTuning tuning{{method, space.start(), untuned_weights(target.ratings(), options),
                         options.interval_width.value_or(normal_interval_width)}};
  std::vector<std::string> open = open_settings(space.has_fixed_shape(), options);
  if (options.no_tune || open.empty() || target.folds().empty()) return tuning;
  tuning.tuned = std::move(open);

  // A method that does not blend gives the other part no share, so any predictions will do for that.
  const bool blends = method == TransferMethod::blend;
  const RatingScale& scale = target.ratings().scale;
  TransferTuner tuner = space.tuner(progress.part(0.2, 0.8));
  const Trials& own = blends ? target.own_trials(progress.part(0, 0.2)) : tuner.score(tuner.best()).trials;
  const Blending blending(own, scale,
                          {tuning.settings.weights, blends && !options.blend, blends && !options.similar_items});
  space.search(tuner, blending);

  Candidates candidates{tuner.trace(), nullptr, method};
  CodebookSpace own_space(nullptr, target, options);
  TransferTuner own_tuner = own_space.tuner(progress.part(0.8, 1));
  if (source != nullptr && !options.codebook_from && options.preset != Preset::paper) {
    tuning.tuned.emplace_back("codebook-from");
    const double alone = rms(blending.target_only_errors(blending.similar_items()));
    const auto is_useful = [&](TransferTuner& search) {
      return rms(blending.errors(search.score(search.best()).predictions)) < useful_codebook_share * alone;
    };
    if (!blends || is_useful(tuner) || is_useful(own_tuner)) {
      own_space.search(own_tuner, blending);
      candidates.without_source = &own_tuner.trace();
    }
  }

  std::vector<int> all(own.size());
  std::iota(all.begin(), all.end(), 0);
  const Candidate& chosen = candidates.choose(blending, all);
  TransferSettings& settings = tuning.settings;
  if (chosen.settings.origin != settings.codebook.origin) tuning.left_out = tuner.best().shape;
  settings.codebook = chosen.settings;
  settings.weights = blending.weights_for(chosen.score.predictions);
  if (!options.interval_width)
    settings.interval_width = calibrated_width(blended_trials(chosen.score.trials, own, settings.weights), scale);
  if (target.purpose() == Purpose::keeping) tuning.validation = validate(candidates, blending, target.folds());
  return tuning;
}

}  // namespace kindling
