#include "tasks/family.hpp"

namespace kindling {

Family coldstart_family() { return {}; }

}  // namespace kindling
