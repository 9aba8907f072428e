#include "zeroshot/tuning.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "evaluation/interval.hpp"

namespace kindling {
namespace {

/// Each setting has this many turns, so that the first can answer the moves of the others.
constexpr Index turns_a_setting = 2;
/// Less than this, in accuracy, is rounding.
constexpr double least_assured_gain = 1e-9;
/// The default lambda, as a share of that at which the encoder's term weighs as much as the decoder's.
constexpr double usual_lambda_share = 0.1;

/// Two digits, so that reports are readable and a setting can be typed in again.
double two_digits(double value) {
  if (value <= 0) return 0;
  const double exponent = std::floor(std::log10(value)) - 1;
  const double unit = std::pow(10.0, std::abs(exponent));
  return exponent < 0 ? std::round(value * unit) / unit : std::round(value / unit) * unit;
}

std::vector<double> multiples_of(double unit, std::vector<double> factors) {
  for (double& factor : factors) factor = two_digits(factor * unit);
  return factors;
}

/// Few classes make a fold noisy, so they get more folds, unless each costs a large eigendecomposition.
int fold_count(const Examples& training, int held_out) {
  constexpr Index most_cheap_features = 256;
  constexpr int fewest = 3;
  constexpr int most = 12;
  constexpr int classes_to_score = 60;
  return training.features.cols() > most_cheap_features ? fewest
                                                        : std::clamp(classes_to_score / held_out, fewest, most);
}

/// The folds take turns through one shuffle of the classes, and a new one when too few are left.
std::vector<std::vector<int>> held_out_classes(int classes, int held_out, int folds, Random random) {
  std::vector<std::vector<int>> chosen;
  std::vector<int> left;
  while (std::ssize(chosen) < folds) {
    if (std::ssize(left) < held_out) left = random.permutation(classes);
    chosen.emplace_back(left.end() - held_out, left.end());
    left.resize(left.size() - held_out);
  }
  return chosen;
}

/// Accuracy on a few classes is noisy, so a change must gain more than its standard error over the folds. They share
/// most of their classes, which Nadeau & Bengio (2003) allow for by the ratio of held-out to training classes.
double assured_gain(std::vector<double> after, const std::vector<double>& before, double held_out_ratio) {
  std::ranges::transform(after, before, after.begin(), std::minus{});
  const auto folds = static_cast<double>(after.size());
  const double mean = std::accumulate(after.begin(), after.end(), 0.0) / folds;
  double squares = 0;
  for (const double gain : after) squares += (gain - mean) * (gain - mean);
  return mean - std::sqrt(squares / (folds - 1) * (1 / folds + held_out_ratio));
}

/// The acceptance rule of one turn: of the candidates, the one with the largest assured gain over where the turn began.
auto has_largest_assured_gain(const std::vector<double>& before, double held_out_ratio) {
  return [&before, held_out_ratio](const std::vector<double>& candidate, const std::vector<double>& best) {
    return assured_gain(candidate, before, held_out_ratio) >
           std::max(assured_gain(best, before, held_out_ratio), least_assured_gain);
  };
}

}  // namespace

/// One setting, and the candidates that differ in it from the given ones.
struct ZeroShotSearch::Coordinate {
  std::string option;
  std::function<std::vector<ZeroShotSettings>(const ZeroShotSettings&)> candidates;
};

ZeroShotSearch::ZeroShotSearch(const Examples& training, const ZeroShotOptions& options, const Progress& progress)
    : tuner_({}, [this](const ZeroShotSettings& settings, const Progress&) { return validate(settings); }, {}) {
  const auto classes = static_cast<int>(training.attributes.rows());
  std::vector<std::vector<int>> held_out;
  if (!options.no_tune && classes >= fewest_classes_to_tune) {
    const int size = std::max(2, classes / 4);
    held_out = held_out_classes(classes, size, fold_count(training, size), Random(options.seed).fork(0));
  }
  folds_.resize(held_out.size());
  const auto jobs = std::ssize(held_out) + 1;
  parallel_for(jobs, [&](Index job) {
    progress.report("Summarising the features", static_cast<double>(job) / static_cast<double>(jobs));
    if (job == 0) {
      learner_.emplace(summarise(training, options));
      return;
    }
    const std::vector<int>& unseen = held_out[job - 1];
    const Examples seen = training.of_classes(training.classes_apart_from(unseen));
    folds_[job - 1] = Fold{Learner(summarise(seen, options)), training.of_classes(unseen)};
  });
}

/// The typical size of what beta is added to in Eq. 13: an eigenvalue of SS' plus one of lambda Xc Xc'.
double ZeroShotSearch::beta_unit(double lambda) const {
  const SeenClasses& seen = learner_->seen();
  const auto directions = static_cast<double>(std::min(seen.attributes.cols(), seen.attributes.rows() - 1));
  if (!seen.as_published) return seen.examples() * (1 / directions + lambda);
  return seen.attributes.cast<double>().rowwise().squaredNorm().dot(seen.counts) / directions +
         lambda * seen.squares.mean();
}

/// The lambda at which the two terms weigh the same.
double ZeroShotSearch::lambda_unit() const { return beta_unit(0) / (beta_unit(1) - beta_unit(0)); }

LlaeGrid ZeroShotSearch::grid(const ZeroShotSettings& settings) const {
  const SeenClasses& seen = learner_->seen();
  LlaeGrid grid{.lambdas = multiples_of(lambda_unit(), {0, 0.01, 0.03, 0.1, 0.3, 1, 3, 10}),
                .betas = multiples_of(beta_unit(settings.lambda), {0, 0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10}),
                .ranks = {0}};
  if (seen.as_published) grid.lambdas = {0, 1e-4, 1e-3, 0.01, 0.1, 1, 10, 100, 1e3, 1e4, 1e5, 1e6};
  const Index most = std::min({seen.attributes.cols(), seen.attributes.rows() - 1, seen.squares.size()});
  for (Index rank = 1; 2 * rank <= most; rank *= 2) grid.ranks.push_back(static_cast<double>(rank));
  return grid;
}

ZeroShotSettings ZeroShotSearch::defaults(const ZeroShotOptions& options) const {
  const bool llae = options.method == ZeroShotMethod::llae;
  const double lambda = llae ? options.lambda.value_or(two_digits(usual_lambda_share * lambda_unit())) : 0;
  return {.method = options.method,
          .lambda = lambda,
          .beta = options.beta.value_or(two_digits(beta_unit(lambda))),
          .rank = options.rank.value_or(0),
          .shrinkage = options.shrinkage.value_or(1),
          .scale = options.attribute_scale.value_or(AttributeScale::linear),
          .direction = options.direction.value_or(options.as_published() ? Direction::encoder : Direction::decoder)};
}

std::vector<ZeroShotSearch::Coordinate> ZeroShotSearch::coordinates(const ZeroShotOptions& options) const {
  using Settings = ZeroShotSettings;
  const bool llae = options.method == ZeroShotMethod::llae;
  const bool has_beta = options.method != ZeroShotMethod::dap;
  const bool free_form = !options.as_published();
  std::vector<Coordinate> coordinates;
  const auto add = [&](bool open, const char* option, auto values, auto set) {
    if (!open) return;
    coordinates.push_back({option, [=](const Settings& settings) {
                             std::vector<Settings> candidates;
                             for (const auto value : values(settings)) set(candidates.emplace_back(settings), value);
                             return candidates;
                           }});
  };
  const auto among = [](auto... values) { return [=](const Settings&) { return std::array{values...}; }; };
  const auto on_grid = [this](auto values) {
    return [this, values](const Settings& near) { return grid(near).*values; };
  };

  add(free_form && has_beta && !options.attribute_scale, "attribute-scale",
      among(AttributeScale::linear, AttributeScale::root),
      [](Settings& settings, AttributeScale scale) { settings.scale = scale; });
  add(has_beta && !options.beta, "beta", on_grid(&LlaeGrid::betas),
      [](Settings& settings, double beta) { settings.beta = beta; });
  add(free_form && !options.shrinkage, "shrinkage", among(0.01, 0.1, 0.3, 1.0, 3.0, 10.0, 100.0),
      [](Settings& settings, double shrinkage) { settings.shrinkage = shrinkage; });
  // As the paper remarks, a larger lambda needs a larger beta for the rank term to count as much.
  add(llae && !options.lambda, "lambda", on_grid(&LlaeGrid::lambdas),
      [this, fixed = options.beta](Settings& settings, double lambda) {
        const double share = settings.beta / beta_unit(settings.lambda);
        if (lambda != settings.lambda) settings.beta = fixed.value_or(two_digits(share * beta_unit(lambda)));
        settings.lambda = lambda;
      });
  add(llae && !options.rank, "rank", on_grid(&LlaeGrid::ranks),
      [](Settings& settings, double rank) { settings.rank = static_cast<int>(rank); });
  add(llae && free_form && !options.direction, "direction", among(Direction::decoder, Direction::encoder),
      [](Settings& settings, Direction direction) { settings.direction = direction; });
  return coordinates;
}

ZeroShotSearch::FoldAccuracies ZeroShotSearch::validate(const ZeroShotSettings& settings) {
  FoldAccuracies accuracies(folds_.size());
  parallel_for(std::ssize(folds_), [&](Index index) {
    Fold& fold = *folds_[index];
    ZeroShotSettings scaled = settings;
    // The other terms are sums over the examples, of which a fold has fewer.
    scaled.beta *= fold.learner.seen().examples() / learner_->seen().examples();
    accuracies[index] = mean_interval(class_accuracies(fold.learner.classifier(scaled), fold.held_out)).value;
  });
  return accuracies;
}

TunedSettings ZeroShotSearch::tune(const ZeroShotOptions& options, const Progress& progress) {
  TunedSettings result{defaults(options)};
  if (folds_.empty()) return result;

  const std::vector<Coordinate> open = coordinates(options);
  const double held_out_ratio = classes_held_out() / static_cast<double>(folds_.front()->learner.seen().counts.size());
  const auto turns = turns_a_setting * std::ssize(open);
  tuner_.restart(result.settings);
  result.untuned_accuracy = resampled_interval(tuner_.score(result.settings), held_out_ratio);
  for (Index turn = 0; turn < turns; ++turn) {
    const auto accept = has_largest_assured_gain(tuner_.score(tuner_.best()), held_out_ratio);
    for (const ZeroShotSettings& candidate : open[turn % std::ssize(open)].candidates(tuner_.best())) {
      progress.report("Tuning on held-out classes", static_cast<double>(turn) / static_cast<double>(turns));
      tuner_.consider(candidate, accept);
    }
  }
  const std::vector chance(folds_.size(), 1.0 / classes_held_out());
  // Folds on which nothing beats chance say nothing about the settings.
  result.at_chance = assured_gain(tuner_.score(tuner_.best()), chance, held_out_ratio) <= 0;
  if (result.at_chance) return result;
  result.settings = tuner_.best();
  for (const Coordinate& coordinate : open) result.tuned.push_back(coordinate.option);
  return result;
}

}  // namespace kindling
