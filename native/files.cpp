#include "native/files.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "kindling/error.hpp"
#include "native/draft.hpp"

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

bool names_descriptor(const fs::path& path) {
  std::error_code missing;
  return fs::equivalent(path.parent_path(), "/dev/fd", missing);
}

/// Where the links from `path` lead, even if nothing is there yet. They are not followed through a descriptor.
fs::path destination(const fs::path& path) {
  // This also refuses a circle of links.
  check(access(path.c_str(), F_OK) == 0 || errno == ENOENT, path, "write");
  fs::path target = fs::absolute(path);
  while (!names_descriptor(target) && fs::is_symlink(target)) target = target.parent_path() / fs::read_symlink(target);
  return target;
}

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

std::optional<int> descriptor_named(const fs::path& path) {
  const fs::path target = destination(path);
  if (!names_descriptor(target)) return std::nullopt;
  check(access(target.c_str(), F_OK) == 0, path, "write");
  return std::stoi(target.filename());
}

void require_writable(const fs::path& path) {
  const fs::path target = destination(path);
  if (fs::is_directory(target)) throw DataError({path.string()}, "This is a folder. Give the name of a file.");
  if (descriptor_named(path)) return;
  if (fs::exists(target)) check(access(target.c_str(), W_OK) == 0, path, "write");
  if (!is_device(target)) check(access(target.parent_path().c_str(), W_OK) == 0, path, "write");
}

void write_file(const fs::path& path, const std::function<void(const Sink&)>& write) {
  require_writable(path);
  // Opening it again would lose its place, and with it what `>> log` was to keep.
  if (const auto open = descriptor_named(path))
    return write_stream(Stream(fdopen(dup(*open), "wb")).get(), path, write);
  if (is_device(path)) return write_stream(Stream(std::fopen(path.c_str(), "wb")).get(), path, write);

  const fs::path target = destination(path);
  const Draft draft(target);
  const Stream stream(std::fopen(draft.path().c_str(), "wbx"));
  // A model may hold personal data, so a private file stays private.
  if (stream && fs::exists(target)) fs::permissions(draft.path(), fs::status(target).permissions());
  write_stream(stream.get(), path, write);
  check(fsync(fileno(stream.get())) == 0 && std::rename(draft.path().c_str(), target.c_str()) == 0, path, "write");
}

}  // namespace kindling
