#pragma once

namespace kindling {

/// What to tell the user of the `std::exception` that is being handled. Valid until its `catch` block ends.
const char* failure_message();

}  // namespace kindling
