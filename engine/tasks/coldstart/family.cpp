#include "tasks/family.hpp"

#include "tasks/coldstart/evaluate.hpp"
#include "tasks/coldstart/fit.hpp"
#include "tasks/coldstart/model.hpp"

namespace kindling {

Family coldstart_family() {
  return {{fit_cold_start_task(), evaluate_cold_start_task()}, {{"coldstart", ColdStartModel::load}}};
}

}  // namespace kindling
