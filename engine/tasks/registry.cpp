#include "tasks/family.hpp"

namespace kindling {
namespace {

const Family& everything() {
  static const Family all = [] {
    Family joined;
    for (const Family& family :
         {coldstart_family(), transfer_family(), zeroshot_family(), query_family(), inspect_family()}) {
      joined.tasks.insert(joined.tasks.end(), family.tasks.begin(), family.tasks.end());
      joined.readers.insert(joined.readers.end(), family.readers.begin(), family.readers.end());
    }
    return joined;
  }();
  return all;
}

}  // namespace

const std::vector<Task>& tasks() { return everything().tasks; }

const std::vector<ModelReader>& model_readers() { return everything().readers; }

}  // namespace kindling
