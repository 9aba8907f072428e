#include "tasks/family.hpp"

#include "tasks/zeroshot/evaluate.hpp"
#include "tasks/zeroshot/fit.hpp"
#include "tasks/zeroshot/model.hpp"

namespace kindling {

Family zeroshot_family() {
  const Task classify{"classify",
                      "Give each example the class whose attributes suit it best",
                      "kindling classify digits.kindling --features samples/digits/pixels.csv --format csv",
                      ModelUse::reads,
                      {{"features", "feature-", "A row an example: a table of numbers or a .npy file"},
                       {"classes", "class-", "The classes to choose among; by default the model's unseen ones", false}},
                      {},
                      [](const Call& call) {
                        const auto* model = model_as<ZeroShotModel>(call.model);
                        if (model == nullptr) call.model->refuse("classify", "zeroshot");
                        return Response{model->classify(call)};
                      }};
  return {{fit_zeroshot_task(), evaluate_zeroshot_task(), classify}, {{"zeroshot", ZeroShotModel::load}}};
}

}  // namespace kindling
