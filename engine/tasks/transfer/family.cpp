#include "tasks/family.hpp"

namespace kindling {

Family transfer_family() { return {}; }

}  // namespace kindling
