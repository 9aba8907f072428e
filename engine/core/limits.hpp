#pragma once

#include <string_view>

namespace kindling {

/// Call before allocating. Throws a `DataError` that says what `job` would need, and what to do, if that is over
/// 1.5 GB in WebAssembly, or natively three quarters of the machine's memory.
void require_memory(double bytes, std::string_view job, std::string_view way_out);

}  // namespace kindling
