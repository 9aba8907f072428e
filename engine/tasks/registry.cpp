#include "core/text.hpp"
#include "tasks/call.hpp"

namespace kindling {
namespace {

const Family& everything() {
  static const Family all = [] {
    Family joined;
    for (const Family& family :
         {coldstart_family(), transfer_family(), zeroshot_family(), query_family(), inspect_family()}) {
      joined.tasks.insert(joined.tasks.end(), family.tasks.begin(), family.tasks.end());
      joined.answers.insert(joined.answers.end(), family.answers.begin(), family.answers.end());
    }
    return joined;
  }();
  return all;
}

}  // namespace

const std::vector<Task>& tasks() { return everything().tasks; }

Response ask_model(const Model& model, const std::string& task, const Call& call) {
  std::vector<std::string> kinds;
  for (const Answer& answer : everything().answers) {
    if (answer.task != task) continue;
    if (answer.kind == model.kind()) return answer.body(model, call);
    kinds.emplace_back(answer.kind);
  }
  const std::string others = listed(std::span(kinds).first(kinds.size() - 1));
  refuse_kind(model, task, others.empty() ? kinds.back() : format("{} or {}", others, kinds.back()));
}

Report describe(const Model& model) {
  Notes notes;
  return ask_model(model, "describe", {Request(), {}, {}, notes}).report;
}

}  // namespace kindling
