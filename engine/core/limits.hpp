#pragma once

#include <string_view>

namespace kindling {

/// The most memory that one job may plan to use: 1.5 GB in WebAssembly, natively three quarters of the machine's.
double memory_limit();

/// Call before allocating. Throws a `DataError` that says what `job` would need, and what to do, if that is too much.
void require_memory(double bytes, std::string_view job, std::string_view way_out);

}  // namespace kindling
