#include "native/files.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace kindling {
namespace {

namespace fs = std::filesystem;

using Stream = std::unique_ptr<std::FILE, decltype([](std::FILE* stream) { std::fclose(stream); })>;

void check(bool succeeded, const fs::path& path, std::string_view action) {
  if (succeeded) return;
  throw DataError({path.string()}, format("Cannot {} this file: {}.", action, std::generic_category().message(errno)));
}

void write_stream(std::FILE* stream, const fs::path& path, const std::function<void(const Sink&)>& write) {
  check(stream != nullptr, path, "write");
  write([&](std::string_view piece) {
    check(std::fwrite(piece.data(), 1, piece.size(), stream) == piece.size(), path, "write");
  });
  check(std::fflush(stream) == 0, path, "write");
}

/// /dev/null or a pipe, which must be written to and not replaced.
bool is_device(const fs::path& path) { return fs::is_other(path); }

}  // namespace

File read_file(const fs::path& path) {
  const Stream stream(std::fopen(path.c_str(), "rb"));
  check(stream != nullptr, path, "read");
  std::string bytes;
  // One byte more than a regular file has, so that the first read already meets its end.
  std::size_t wanted = fs::is_regular_file(path) ? fs::file_size(path) + 1 : 1U << 16U;
  for (std::size_t size = 0; std::feof(stream.get()) == 0; wanted *= 2) {
    require_memory(4.0 * static_cast<double>(wanted), format("Reading {}", path.string()), "Use a part of the file.");
    bytes.resize(wanted);
    size += std::fread(&bytes[size], 1, wanted - size, stream.get());
    check(std::ferror(stream.get()) == 0, path, "read");
    bytes.resize(size);
  }
  return {path.string(), std::move(bytes)};
}

void require_writable(const fs::path& path) {
  if (fs::is_directory(path)) throw DataError({path.string()}, "This is a folder. Give the name of a file.");
  if (fs::exists(path)) check(access(path.c_str(), W_OK) == 0, path, "write");
  if (is_device(path)) return;
  check(access(fs::weakly_canonical(fs::absolute(path)).parent_path().c_str(), W_OK) == 0, path, "write");
}

void write_file(const fs::path& path, const std::function<void(const Sink&)>& write) {
  require_writable(path);
  if (is_device(path)) {
    write_stream(Stream(std::fopen(path.c_str(), "wb")).get(), path, write);
    return;
  }
  const fs::path target = fs::weakly_canonical(fs::absolute(path));
  const fs::path draft = target.parent_path() / format(".kindling-{}.part", getpid());
  try {
    const Stream stream(std::fopen(draft.c_str(), "wbx"));
    // A model may hold personal data, so a private file stays private.
    if (stream && fs::exists(target)) fs::permissions(draft, fs::status(target).permissions());
    write_stream(stream.get(), path, write);
    check(fsync(fileno(stream.get())) == 0, path, "write");
    fs::rename(draft, target);
  } catch (...) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw;
  }
}

}  // namespace kindling
