#include "native/cli/samples.hpp"

#include <map>

#include "kindling/error.hpp"
#include "native/assets.hpp"
#include "native/cli/terminal.hpp"
#include "native/files.hpp"

namespace kindling {

void write_samples(const std::filesystem::path& folder) {
  constexpr std::string_view prefix = "samples/";
  std::map<std::filesystem::path, std::string_view> files;
  for (const auto& [name, bytes] : built_in_assets()) {
    if (!name.starts_with(prefix) || name.ends_with(".json")) continue;
    const auto path = folder / name.substr(prefix.size());
    if (std::filesystem::exists(path) && read_file(path).bytes() != bytes) {
      throw DataError({path.string()}, "This file is there already, with other contents. Choose another folder.");
    }
    files[path] = bytes;
  }
  for (const auto& file : files) {
    std::filesystem::create_directories(file.first.parent_path());
    write_file(file.first, [&](const Sink& sink) { sink(file.second); });
    print_result(file.first.string() + "\n");
  }
}

}  // namespace kindling
