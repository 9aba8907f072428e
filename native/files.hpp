#pragma once

#include <filesystem>
#include <functional>

#include "tasks/output.hpp"
#include "tasks/task.hpp"

namespace kindling {

/// Also reads pipes. Throws a `DataError` that names the file and the cause.
File read_file(const std::filesystem::path& path);

/// Throws a `DataError` now if `write_file` could not write there later, after the work is done.
void require_writable(const std::filesystem::path& path);

/// Replaces the file in one step once `write` has returned, so that a failure leaves the old one as it was.
void write_file(const std::filesystem::path& path, const std::function<void(const Sink&)>& write);

}  // namespace kindling
