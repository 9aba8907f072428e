#pragma once

#include <filesystem>

namespace kindling {

/// Copies the built-in samples into `folder`, and lists them. A file there with other contents is an error.
void write_samples(const std::filesystem::path& folder);

}  // namespace kindling
