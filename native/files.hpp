#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "kindling/output.hpp"
#include "kindling/task.hpp"

namespace kindling {

/// Also reads pipes. Throws a `DataError` that names the file and the cause.
File read_file(const std::filesystem::path& path);

/// The open descriptor that a path such as /dev/stdout or /dev/fd/3 stands for.
std::optional<int> descriptor_named(const std::filesystem::path& path);

/// Throws a `DataError` now if `write_file` could not write there later, after the work is done.
void require_writable(const std::filesystem::path& path);

/// Replaces the file in one step once `write` has returned, so that a failure leaves the old one as it was.
/// A link is written through. A descriptor, a device or a pipe is written to as it stands.
void write_file(const std::filesystem::path& path, const std::function<void(const Sink&)>& write);

}  // namespace kindling
