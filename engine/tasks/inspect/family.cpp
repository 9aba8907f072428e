#include "tasks/family.hpp"

namespace kindling {

Family inspect_family() { return {}; }

}  // namespace kindling
