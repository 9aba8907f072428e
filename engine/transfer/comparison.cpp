#include "transfer/comparison.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <limits>

#include "core/text.hpp"
#include "evaluation/rating_errors.hpp"
#include "transfer/fit_transfer.hpp"
#include "transfer/tuning/tune_factors.hpp"

namespace kindling {
namespace {

constexpr int split_parts = 5;

/// Collects the methods' errors, split by split.
class Scoreboard {
 public:
  explicit Scoreboard(const RatingScale& scale) : scale_(scale) {}

  void start_split(std::span<const Rating> test) {
    tested_.ratings.insert(tested_.ratings.end(), test.begin(), test.end());
    tested_.split_ends.push_back(tested_.ratings.size());
  }

  void feature(const std::string& method) { std::ranges::find(entries_, method, &Entry::method)->featured = true; }

  void add(const std::string& method, MethodRole role, const Trials& trials, std::optional<double> interval_width = {},
           std::optional<double> residual = {}) {
    auto entry = std::ranges::find(entries_, method, &Entry::method);
    if (entry == entries_.end()) entry = entries_.insert(entry, {{method}, role});
    std::ranges::copy(errors_of(trials, scale_), std::back_inserter(entry->errors));
    if (interval_width) entry->coverage.push_back(coverage_of(trials, scale_, *interval_width));
    if (residual) entry->residual.push_back(*residual);
  }

  void add_baselines(const RatingMatrix& train, std::span<const Rating> test) {
    add("user and item offsets", MethodRole::baseline, trials_of(fit_offsets(train), test));
    add("mean", MethodRole::baseline, try_on(test, [&](int /*user*/, int /*item*/) { return Estimate{train.mean}; }));
    feature("mean");
  }

  /// Over the first `splits`.
  std::vector<MethodScores> scores(int splits) const {
    const auto mean = [&](std::span<const double> samples) -> std::optional<double> {
      if (samples.empty()) return std::nullopt;
      return mean_interval(samples.first(static_cast<std::size_t>(splits))).value;
    };
    std::vector<MethodScores> all;
    all.reserve(entries_.size());
    for (const Entry& entry : entries_) {
      all.push_back({entry.method,
                     entry.role,
                     {measured(entry.errors, splits, root_mean_square), measured(entry.errors, splits, mean_absolute)},
                     mean(entry.coverage),
                     mean(entry.residual),
                     entry.featured});
    }
    return all;
  }

  /// The first three methods are the pipeline with the source, without it, and with its cells shuffled.
  Verdict verdict(const Random& random) const {
    const Entry* best = &entries_.at(1);
    for (const Entry& entry : entries_) {
      if (entry.role == MethodRole::baseline && root_mean_square(entry.errors) < root_mean_square(best->errors))
        best = &entry;
    }
    return judge_source({tested_, entries_.at(0), entries_.at(1), *best, entries_.at(2)}, random);
  }

 private:
  struct Entry : TestErrors {
    MethodRole role = MethodRole::baseline;
    std::vector<double> coverage{};
    std::vector<double> residual{};
    bool featured = false;
  };

  Interval measured(std::span<const double> errors, int splits, double (*measure)(std::span<const double>)) const {
    std::vector<double> by_split;
    std::size_t first = 0;
    for (const std::size_t end : std::span(tested_.split_ends).first(static_cast<std::size_t>(splits))) {
      by_split.push_back(measure(errors.subspan(first, end - first)));
      first = end;
    }
    const Interval between = mean_interval(by_split);
    const double margin = between.high - between.value;
    const double pooled = measure(errors.first(first));
    return {pooled, std::max(pooled - margin, 0.0), pooled + margin};
  }

  RatingScale scale_;
  TestRatings tested_;
  std::vector<Entry> entries_;
};

/// Hard transfer with fixed settings: one cell of the paper's Table 1, or its control.
struct PaperVariant {
  std::string name;
  Source source;
};

TransferOptions paper_options(const TransferOptions& given) {
  TransferOptions options = given.preset == Preset::paper ? given : TransferOptions();
  options.preset = Preset::paper;
  options.no_tune = true;
  options.seed = given.seed;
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
      const auto factorised = factorise_source(ratings, factor_settings(source_options(options), ratings),
                                               source.factorised()->overlap, progress.step(pmf ? 0 : 1, 2));
      for (const auto& [name, clustering] :
           {std::pair{"k-means", Clustering::kmeans}, {"spectral", Clustering::spectral}}) {
        variants.push_back({format("paper: {}, {}", pmf ? "PMF" : "MMMF", name),
                            Source(factorised, clustering, ClusteringEffort::thorough)});
      }
    }
  }
  variants.push_back({variants.front().name + ", shuffled",
                      variants.front().source.with_shuffled_cells(static_cast<std::uint64_t>(options.seed))});
  return variants;
}

/// Runs the methods with one seed, on any training set.
class TransferTrial {
 public:
  /// Without `variants`, only the methods that the verdict needs are run.
  TransferTrial(const Source& source, const Ratings& ids, TransferOptions options,
                const std::vector<PaperVariant>& variants, const Progress& progress)
      : options_(options), source_(source.with_seed(seed(), progress)), ids_(ids), variants_(variants) {
    // The verdict is on the source, so the fits may not leave it out.
    options_.codebook_from = CodebookOrigin::source;
  }

  void run(std::span<const Rating> train, std::span<const Rating> test, Scoreboard& board,
           const Progress& progress) const {
    board.start_split(test);
    Target target(with_unknown_row(train, ids_), seed(), Purpose::testing);
    const auto score = [&](const std::string& name, MethodRole role, const TransferFit& fit) {
      std::optional<double> residual;
      if (fit.transfer.hard) residual = std::sqrt(fit.transfer.objective().back() / static_cast<double>(train.size()));
      board.add(name, role, trials_of(fit.transfer, test), fit.settings.interval_width, residual);
    };
    const TransferMethod method = options_.chosen_method();
    const std::string name =
        std::array{"blended transfer", "soft transfer", "hard transfer"}.at(static_cast<std::size_t>(method));
    const Progress main = progress.part(0, variants_.empty() ? 1 : 0.8);
    const TransferFit fit = tune_and_fit_transfer(source_, target, options_, main.part(0, 0.45));
    score(name, MethodRole::kindling, fit);
    score(name + ", no source", MethodRole::ablation, fit_without_source(target, options_, main.part(0.45, 0.75)));
    score(name + ", shuffled", MethodRole::ablation,
          tune_and_fit_transfer(source_.with_shuffled_cells(seed()), target, options_, main.part(0.75, 1)));

    if (!variants_.empty() && method == TransferMethod::blend)
      board.add("soft transfer alone", MethodRole::ablation, trials_of(whole_ensemble(fit, target, main), test));
    for (Index at = 0; at < std::ssize(variants_); ++at) {
      score(variants_[at].name, MethodRole::ablation,
            tune_and_fit_transfer(variants_[at].source, target, paper_options(options_),
                                  progress.part(0.8, 1).step(at, std::ssize(variants_))));
    }
    const auto own = target.own_model(progress.part(1, 1));
    board.add("target-only model", MethodRole::baseline, try_on(test, [&](int user, int item) {
                return own->estimate(user, item, fit.settings.weights.similar_items);
              }));
    board.add("target-only factors", MethodRole::baseline, trials_of(own->factors, test));
    board.add_baselines(target.ratings(), test);
    for (const std::string& method_name : {name, name + ", no source", std::string("target-only model")})
      board.feature(method_name);
    if (!variants_.empty()) board.feature(variants_.front().name);
  }

 private:
  std::uint64_t seed() const { return static_cast<std::uint64_t>(options_.seed); }

  /// At a blend of 0 the fit has only one member.
  SoftEnsemble whole_ensemble(const TransferFit& fit, const Target& target, const Progress& progress) const {
    if (fit.settings.weights.blend > 0) return fit.transfer.soft;
    const int members = ensemble_members(target.ratings(), target.purpose());
    return fit_soft_ensemble(target.ratings(), fit.clusterings, {members, fit.settings.codebook.strength, seed()},
                             progress.part(1, 1));
  }

  TransferOptions options_;
  Source source_;
  const Ratings& ids_;
  const std::vector<PaperVariant>& variants_;
};

/// The first split has the seed that was given, and the others their own.
TransferOptions options_for_split(TransferOptions options, int split) {
  const Random random(static_cast<std::uint64_t>(options.seed));
  if (split > 0) options.seed = random.fork(static_cast<std::uint64_t>(split)).below(std::numeric_limits<int>::max());
  return options;
}

/// Splits do not depend on the order in which the reader left the ratings, nor share a stream with validation's.
class TestSplits {
 public:
  TestSplits(const Ratings& ratings, int seed)
      : entries_(entries_of(with_unknown_row(ratings.entries, ratings))),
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

TransferEvaluation compare_transfer(const Source& source, const Ratings& target, const TransferOptions& options,
                                    const EvaluationPlan& plan, const Progress& progress) {
  const double start = plan.all_methods ? 0.08 : 0;
  const std::vector<PaperVariant> variants =
      plan.all_methods ? paper_variants(source, paper_options(options), progress.part(0, start))
                       : std::vector<PaperVariant>();
  const TestSplits splits(target, options.seed);
  constexpr int halvings = 3;
  const int curve_splits = plan.curve ? std::min(plan.splits, most_curve_splits) : 0;
  const auto known_at = [all = std::ssize(splits[0].train)](int step) { return all >> (halvings - step); };

  Scoreboard board(target.scale);
  std::vector<Scoreboard> thinned(halvings, board);
  for (int number = 0; number < plan.splits; ++number) {
    const Progress part = progress.part(start, 1).step(number, plan.splits);
    const bool on_curve = number < curve_splits;
    const TransferTrial trial(source, target, options_for_split(options, number), variants, part.part(0, 0));
    const RatingSplit split = splits[number];
    trial.run(split.train, split.test, board, part.part(0, on_curve ? 0.5 : 1));
    for (int step = 0; on_curve && step < halvings; ++step) {
      trial.run(std::span(split.train).first(static_cast<std::size_t>(known_at(step))), split.test, thinned[step],
                part.part(0.5, 1).step(step, halvings));
    }
  }

  TransferEvaluation evaluation{
      board.scores(plan.splits), {}, board.verdict(Random(static_cast<std::uint64_t>(options.seed)))};
  for (int step = 0; plan.curve && step <= halvings; ++step)
    evaluation.curve.push_back({known_at(step), (step < halvings ? thinned[step] : board).scores(curve_splits)});
  return evaluation;
}

std::vector<MethodScores> compare_factors(const Ratings& ratings, const FactorOptions& options, int splits,
                                          const Progress& progress) {
  const TestSplits test_splits(ratings, options.seed);
  FactorOptions other = options;
  other.method = options.method == Factorization::pmf ? Factorization::mmmf : Factorization::pmf;
  other.lambda.reset();
  Scoreboard board(ratings.scale);
  for (int number = 0; number < splits; ++number) {
    const RatingSplit split = test_splits[number];
    const RatingMatrix train = with_unknown_row(split.train, ratings);
    board.start_split(split.test);
    for (const bool chosen : {true, false}) {
      const FactorOptions& used = chosen ? options : other;
      const bool pmf = used.method == Factorization::pmf;
      const FactorFit fit = tune_and_fit_factors(train, used, progress.step(number, splits).step(chosen ? 0 : 1, 2));
      const Trials trials = trials_of(fit.predictor, split.test);
      board.add(pmf ? "PMF" : "MMMF", chosen ? MethodRole::kindling : MethodRole::ablation, trials, fit.interval_width);
      if (pmf && ratings.scale.step > 0)
        board.add("PMF, rounded", MethodRole::ablation, rounded_trials(trials, ratings.scale));
    }
    board.add_baselines(train, split.test);
  }
  return board.scores(splits);
}

}  // namespace kindling
