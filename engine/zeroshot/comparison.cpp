#include "zeroshot/comparison.hpp"

#include <optional>
#include <utility>

#include "zeroshot/tuning.hpp"

namespace kindling {
namespace {

std::vector<std::pair<std::string, ZeroShotOptions>> zeroshot_line_up(const ZeroShotOptions& llae) {
  std::vector<std::pair<std::string, ZeroShotOptions>> line_up;
  const auto add = [&](const std::string& name) -> ZeroShotOptions& { return line_up.emplace_back(name, llae).second; };
  add("llae");
  add("llae, decoder").direction = Direction::decoder;
  add("llae, encoder").direction = Direction::encoder;
  ZeroShotOptions& no_rank = add("llae, no rank term");
  no_rank.beta = 0;
  no_rank.rank = 0;
  add("llae, no encoder term").lambda = 0;
  add("llae, no reconstruction").lambda = 1e9;  // The decoder's term then counts for nothing.
  for (const ZeroShotMethod method : {ZeroShotMethod::eszsl, ZeroShotMethod::dap}) {
    add(name_of(method)) = {.method = method, .preset = llae.preset, .no_tune = llae.no_tune, .seed = llae.seed};
  }
  return line_up;
}

std::vector<SensitivityPoint> trace_sensitivity(ZeroShotSearch& search, const ZeroShotSettings& tuned,
                                                const Examples& unseen, const Progress& progress) {
  std::vector<SensitivityPoint> points;
  const auto trace = [&](const char* name, const std::vector<double>& values, auto ZeroShotSettings::* setting) {
    for (const double value : values) {
      progress.report("Tracing the sensitivity curves", 0);
      ZeroShotSettings moved = tuned;
      moved.*setting = value;
      points.push_back({name, value, class_accuracies(search.learner().classifier(moved), unseen)});
    }
  };
  const LlaeGrid grid = search.grid(tuned);
  trace("lambda", grid.lambdas, &ZeroShotSettings::lambda);
  trace("beta", grid.betas, &ZeroShotSettings::beta);
  trace("rank", grid.ranks, &ZeroShotSettings::rank);
  return points;
}

}  // namespace

ZeroShotComparison compare_zeroshot(const Examples& seen, const Examples& unseen, const ZeroShotOptions& options,
                                    bool with_curves, const Progress& progress) {
  const auto line_up = zeroshot_line_up(options);
  ZeroShotComparison comparison;
  std::optional<ZeroShotSearch> search;
  for (const auto& [name, contender] : line_up) {
    const Progress step = progress.step(std::ssize(comparison.contenders), std::ssize(line_up));
    if (!search || search->learner().seen().as_published != contender.as_published()) {
      search.emplace(seen, contender, step.part(0, 0.5));
    }
    const ZeroShotSettings settings = search->tune(contender, step.part(0.5, 1)).settings;
    if (with_curves && comparison.contenders.empty()) {
      comparison.sensitivity = trace_sensitivity(*search, settings, unseen, step.part(1, 1));
      comparison.objective = search->learner().autoencoder(settings).objective;
    }
    comparison.contenders.push_back({name, settings, class_accuracies(search->learner().classifier(settings), unseen)});
  }
  return comparison;
}

}  // namespace kindling
