#include "transfer/evaluation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include "core/text.hpp"
#include "metrics/rating_errors.hpp"
#include "transfer/fit_factors.hpp"
#include "transfer/fit_transfer.hpp"

namespace kindling {
namespace {

constexpr int split_parts = 5;

/// Collects the methods' measures, split by split.
class Scoreboard {
 public:
  explicit Scoreboard(const RatingScale& scale) : scale_(scale) {}

  void add(const std::string& method, RatingRole role, const Trials& trials, std::optional<double> interval_width = {},
           std::optional<double> residual = {}) {
    auto entry = std::ranges::find(entries_, method, &Entry::method);
    if (entry == entries_.end()) entry = entries_.insert(entry, {method, role});
    const std::vector<double> errors = errors_of(trials, scale_);
    entry->rmse.push_back(root_mean_square(errors));
    entry->mae.push_back(mean_absolute(errors));
    if (interval_width) entry->coverage.push_back(coverage_of(trials, scale_, *interval_width));
    if (residual) entry->residual.push_back(*residual);
  }

  void add_baselines(const RatingMatrix& train, std::span<const Rating> test) {
    add("user and item offsets", RatingRole::baseline, trials_of(fit_offsets(train), test));
    add("mean", RatingRole::baseline, try_on(test, [&](int /*user*/, int /*item*/) { return Estimate{train.mean}; }));
  }

  /// Over the first `splits`.
  std::vector<RatingScores> scores(int splits) const {
    const auto mean = [&](std::span<const double> samples) {
      Interval interval = mean_interval(samples.first(static_cast<std::size_t>(splits)));
      if (interval.low < 0) interval.low = 0;
      return interval;
    };
    std::vector<RatingScores> all;
    for (const Entry& entry : entries_) {
      RatingScores& scores =
          all.emplace_back(RatingScores{entry.method, entry.role, mean(entry.rmse), mean(entry.mae)});
      if (!entry.coverage.empty()) scores.coverage = mean(entry.coverage).value;
      if (!entry.residual.empty()) scores.residual = mean(entry.residual).value;
    }
    return all;
  }

 private:
  struct Entry {
    std::string method;
    RatingRole role = RatingRole::baseline;
    std::vector<double> rmse{};
    std::vector<double> mae{};
    std::vector<double> coverage{};
    std::vector<double> residual{};
  };

  RatingScale scale_;
  std::vector<Entry> entries_;
};

/// Hard transfer with fixed settings: one cell of the paper's Table 1, or its control.
struct PaperVariant {
  std::string name;
  Source source;
};

TransferOptions paper_options(const TransferOptions& given) {
  TransferOptions options = given.fit.preset == Preset::paper ? given : TransferOptions();
  options.fit = {Preset::paper, true, given.fit.seed};
  options.method = TransferMethod::hard;
  options.factors = given.factors;
  options.user_clusters = given.user_clusters;
  options.item_clusters = given.item_clusters;
  return options;
}

std::vector<PaperVariant> paper_variants(const Source& source, TransferOptions options, const Progress& progress) {
  std::vector<PaperVariant> variants;
  if (source.factorised() == nullptr) {
    variants.push_back({"paper: saved codebook", source});
  } else {
    const RatingMatrix& ratings = source.factorised()->ratings;
    for (const Factorization factorization : {Factorization::pmf, Factorization::mmmf}) {
      options.factorization = factorization;
      const bool pmf = factorization == Factorization::pmf;
      const auto factorised = factorise_source(ratings, options.settings_for(ratings), source.factorised()->overlap,
                                               progress.step(pmf ? 0 : 1, 2));
      for (const auto& [name, clustering] :
           {std::pair{"k-means", Clustering::kmeans}, {"spectral", Clustering::spectral}}) {
        variants.push_back(
            {format("paper: {}, {}", pmf ? "PMF" : "MMMF", name), Source(factorised, clustering, Care::careful)});
      }
    }
  }
  variants.push_back({variants.front().name + ", shuffled",
                      variants.front().source.with_shuffled_cells(static_cast<std::uint64_t>(options.fit.seed))});
  return variants;
}

/// Runs the methods on one training set.
class TransferTrial {
 public:
  TransferTrial(const Source& source, const Ratings& ids, const TransferOptions& options, bool all_methods,
                const Progress& progress)
      : source_(source), ids_(ids), options_(options), paper_(paper_options(options)), all_methods_(all_methods) {
    // The verdict is on the source, so the fits may not leave it out.
    options_.codebook_from = CodebookOrigin::source;
    if (all_methods) variants_ = paper_variants(source, paper_, progress);
  }

  /// Returns the trials with the source, without it, and with its cells shuffled.
  std::array<Trials, 3> run(std::span<const Rating> train, std::span<const Rating> test, Scoreboard& board,
                            const Progress& progress) const {
    const auto seed = static_cast<std::uint64_t>(options_.fit.seed);
    Target target(with_strangers(train, ids_), seed);
    const auto score = [&](const std::string& name, RatingRole role, const TransferFit& fit) {
      Trials scored = trials_of(fit.transfer, test);
      std::optional<double> residual;
      if (fit.transfer.hard) residual = std::sqrt(fit.transfer.objective().back() / static_cast<double>(train.size()));
      board.add(name, role, scored, fit.settings.interval_width, residual);
      return scored;
    };
    const TransferMethod method = options_.chosen_method();
    const std::string name =
        std::array{"blended transfer", "soft transfer", "hard transfer"}.at(static_cast<std::size_t>(method));
    const Progress main = progress.part(0, all_methods_ ? 0.8 : 1);
    const TransferFit fit = fit_transfer(source_, target, options_, main.part(0, 0.45));
    std::array trials{
        score(name, RatingRole::kindling, fit),
        score(name + ", no source", RatingRole::ablation, fit_without_source(target, options_, main.part(0.45, 0.75))),
        score(name + ", shuffled", RatingRole::ablation,
              fit_transfer(source_.with_shuffled_cells(seed), target, options_, main.part(0.75, 1)))};
    if (all_methods_) {
      if (method == TransferMethod::blend) {
        const SoftEnsemble soft = fit.settings.blend > 0
                                      ? fit.transfer.soft
                                      : fit_soft_ensemble(target.ratings(), fit.clusterings, fit.settings.strength,
                                                          seed, progress.part(0.8, 0.8));
        board.add("soft transfer alone", RatingRole::ablation, trials_of(soft, test));
      }
      for (Index at = 0; at < std::ssize(variants_); ++at) {
        const PaperVariant& variant = variants_[at];
        score(variant.name, RatingRole::ablation,
              fit_transfer(variant.source, target, paper_, progress.part(0.8, 1).step(at, std::ssize(variants_))));
      }
    }
    if (all_methods_ || method == TransferMethod::blend) {
      const auto own = target.own_model(progress.part(1, 1));
      board.add("target-only model", RatingRole::baseline, try_on(test, [&](int user, int item) {
                  return own->estimate(user, item, fit.settings.similar_items);
                }));
      board.add("target-only factors", RatingRole::baseline, trials_of(own->factors, test));
    }
    board.add_baselines(target.ratings(), test);
    return trials;
  }

 private:
  const Source& source_;
  const Ratings& ids_;
  TransferOptions options_;
  TransferOptions paper_;
  bool all_methods_;
  std::vector<PaperVariant> variants_;
};

/// Splits do not depend on the order in which the reader left the ratings, nor share a stream with validation's.
class TestSplits {
 public:
  TestSplits(const Ratings& ratings, int seed)
      : entries_(entries_of(with_strangers(ratings.entries, ratings))),
        random_(Random(static_cast<std::uint64_t>(seed)).fork(1000)) {}

  RatingSplit operator[](int split) const { return split_ratings(entries_, split_parts, split, random_); }

 private:
  std::vector<Rating> entries_;
  Random random_;
};

/// A score as the nearest level of the scale.
Trials rounded_trials(Trials trials, const RatingScale& scale) {
  for (Trial& trial : trials) {
    trial.estimate = {scale.low + scale.step * std::round((trial.estimate.rating() - scale.low) / scale.step)};
  }
  return trials;
}

}  // namespace

SourceVerdict TransferEvaluation::judge(const Interval& effect) const {
  if (std::abs(effect.value) <= least_measurable_share * pooled_rmse) return SourceVerdict::no_difference;
  if (effect.high < 0) return SourceVerdict::helped;
  return effect.low > 0 ? SourceVerdict::hurt : SourceVerdict::no_difference;
}

SourceVerdict TransferEvaluation::verdict() const {
  const SourceVerdict found = judge(source_effect);
  return found == SourceVerdict::helped && judge(pattern_effect) != found ? SourceVerdict::no_difference : found;
}

TransferEvaluation evaluate_transfer(const Source& source, const Ratings& target, const TransferOptions& options,
                                     const EvaluationPlan& plan, const Progress& progress) {
  const double start = plan.all_methods ? 0.08 : 0;
  const TransferTrial trial(source, target, options, plan.all_methods, progress.part(0, start));
  const TestSplits splits(target, options.fit.seed);
  const Progress full = progress.part(start, plan.curve ? 0.6 : 1);
  Scoreboard board(target.scale);
  std::vector<Rating> tested;
  std::array<std::vector<double>, 3> errors;
  for (int number = 0; number < plan.splits; ++number) {
    const RatingSplit split = splits[number];
    const auto trials = trial.run(split.train, split.test, board, full.step(number, plan.splits));
    tested.insert(tested.end(), split.test.begin(), split.test.end());
    for (std::size_t at = 0; at < errors.size(); ++at)
      std::ranges::copy(errors_of(trials.at(at), target.scale), std::back_inserter(errors.at(at)));
  }
  const Random resampling(static_cast<std::uint64_t>(options.fit.seed));
  TransferEvaluation evaluation{board.scores(plan.splits),
                                {},
                                root_mean_square(errors[0]),
                                paired_rmse_difference(tested, errors[0], errors[1], resampling),
                                paired_rmse_difference(tested, errors[0], errors[2], resampling)};
  if (!plan.curve) return evaluation;

  constexpr int halvings = 3;
  const int curve_splits = std::min(plan.splits, most_curve_splits);
  const auto all_known = std::ssize(splits[0].train);
  for (int step = 0; step < halvings; ++step) {
    const Index known = all_known >> (halvings - step);
    Scoreboard thinned(target.scale);
    for (int number = 0; number < curve_splits; ++number) {
      const RatingSplit split = splits[number];
      trial.run(std::span(split.train).first(static_cast<std::size_t>(known)), split.test, thinned,
                progress.part(0.6, 1).step(step, halvings).step(number, curve_splits));
    }
    evaluation.curve.push_back({known, thinned.scores(curve_splits)});
  }
  evaluation.curve.push_back({all_known, board.scores(curve_splits)});
  return evaluation;
}

std::vector<RatingScores> evaluate_factors(const Ratings& ratings, const FactorOptions& options, int splits,
                                           const Progress& progress) {
  const TestSplits test_splits(ratings, options.fit.seed);
  FactorOptions other = options;
  other.factorization = options.factorization == Factorization::pmf ? Factorization::mmmf : Factorization::pmf;
  other.lambda.reset();
  Scoreboard board(ratings.scale);
  for (int number = 0; number < splits; ++number) {
    const RatingSplit split = test_splits[number];
    const RatingMatrix train = with_strangers(split.train, ratings);
    for (const bool chosen : {true, false}) {
      const FactorOptions& used = chosen ? options : other;
      const bool pmf = used.factorization == Factorization::pmf;
      const FactorFit fit = tune_and_fit_factors(train, used, progress.step(number, splits).step(chosen ? 0 : 1, 2));
      const Trials trials = trials_of(fit.predictor, split.test);
      board.add(pmf ? "PMF" : "MMMF", chosen ? RatingRole::kindling : RatingRole::ablation, trials, fit.interval_width);
      if (pmf && ratings.scale.step > 0)
        board.add("PMF, rounded", RatingRole::ablation, rounded_trials(trials, ratings.scale));
    }
    board.add_baselines(train, split.test);
  }
  return board.scores(splits);
}

}  // namespace kindling
