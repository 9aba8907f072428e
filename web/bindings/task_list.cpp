// Tells the build what tasks and results there are, so that the npm package's types come from the engine's own
// declarations.
#include <emscripten/bind.h>

#include <array>

#include "kindling.hpp"
#include "web/bindings/result_types.hpp"

namespace kindling {
namespace {

Json options_json(const std::vector<OptionSpec>& options) {
  constexpr std::array kinds{"flag", "integer", "number", "text", "choice", "list", "pairs"};
  Json list = Json::array();
  for (const OptionSpec& option : options) {
    list.push_back({{"name", option.name},
                    {"help", option.help},
                    {"kind", kinds.at(static_cast<std::size_t>(option.kind))},
                    {"default", option.default_value},
                    {"choices", option.choices}});
  }
  return list;
}

std::string task_list() {
  Json list = Json::array();
  for (const Task& task : tasks()) {
    Json inputs = Json::array();
    for (const InputSpec& input : task.inputs) {
      inputs.push_back(
          {{"name", input.name}, {"prefix", input.prefix}, {"help", input.help}, {"required", input.required}});
    }
    list.push_back({{"name", task.name},
                    {"help", task.help},
                    {"readsModel", task.reads_model()},
                    {"makesModel", task.makes_model()},
                    {"inputs", inputs},
                    {"options", options_json(task.options)}});
  }
  Json results = result_types<Verdict, CurvePoint>();
  results.update(result_types<ColdStartSummary, Recommendation, GuessedAttribute, ColdStartMatrices>());
  results.update(result_types<FactorSummary, Prediction, RatedRecommendation, RatingMatrices>());
  results.update(result_types<TransferSummary, CodebookSummary, CodebookMatrices>());
  results.update(result_types<ZeroShotSummary, ZeroShotShowcase, Classification, ZeroShotMatrices>());
  return Json{{"tasks", list}, {"results", results}, {"reading", options_json(reading_options())}}.dump();
}

}  // namespace

EMSCRIPTEN_BINDINGS(task_list) { emscripten::function("taskList", &task_list); }

}  // namespace kindling
