#include "tasks/family.hpp"

namespace kindling {

Family zeroshot_family() { return {}; }

}  // namespace kindling
