#include "storage/archive.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <type_traits>

#include "core/text.hpp"
#include "kindling/error.hpp"

namespace kindling {
namespace {

static_assert(std::endian::native == std::endian::little, "arrays are stored as they lie in memory");

// The first byte is not text and the line ends differ, so that a transfer in text mode is caught.
constexpr std::string_view signature = "\x89KINDLING\r\n\n";
constexpr std::size_t version_offset = signature.size();
constexpr std::size_t file_size_offset = version_offset + 4;
constexpr std::size_t header_size_offset = file_size_offset + 8;
constexpr std::size_t header_offset = header_size_offset + 8;
constexpr std::size_t checksum_size = 8;
constexpr int deepest_header = 32;

template <class Value>
constexpr std::string_view type_name = std::is_same_v<Value, float> ? "f32"
                                       : std::is_same_v<Value, int> ? "i32"
                                                                    : "u8";

template <class Value>
std::string_view bytes_of(const Value* values, Index count = 1) {
  return {reinterpret_cast<const char*>(values), static_cast<std::size_t>(count) * sizeof(Value)};
}

template <class Value>
void copy_out(std::string_view bytes, Value* values) {
  std::ranges::copy(bytes, reinterpret_cast<char*>(values));
}

template <class Value>
Value value_at(std::string_view bytes, std::size_t offset) {
  Value value{};
  copy_out(bytes.substr(offset, sizeof value), &value);
  return value;
}

std::uint64_t checksum(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace

bool is_model_file(std::string_view bytes) { return bytes.starts_with(signature.substr(0, 9)); }

template <class Value>
void Archive::put_array(const std::string& name, const Value* values, Index rows, Index columns) {
  arrays_[name] = {std::string(type_name<Value>), rows, columns, std::string(bytes_of(values, rows * columns))};
}

template <class Value>
const Archive::Array& Archive::find(const std::string& name, Index rows, Index columns) const {
  const auto found = arrays_.find(name);
  require(found != arrays_.end(), format("'{}' is missing", name));
  const Array& array = found->second;
  require(array.type == type_name<Value> && (rows == any || rows == array.rows) &&
              (columns == any || columns == array.columns),
          format("'{}' has the wrong shape", name));
  return array;
}

void Archive::put(const std::string& name, const Rows& matrix) {
  put_array(name, matrix.data(), matrix.rows(), matrix.cols());
}

void Archive::put(const std::string& name, const Floats& vector) { put_array(name, vector.data(), vector.size(), 1); }

void Archive::put(const std::string& name, std::span<const int> indices) {
  put_array(name, indices.data(), std::ssize(indices), 1);
}

void Archive::put(const std::string& name, const Sparse& matrix) {
  Sparse compressed = matrix;
  compressed.makeCompressed();
  put(name + ".shape", std::vector{static_cast<int>(matrix.rows()), static_cast<int>(matrix.cols())});
  put_array(name + ".starts", compressed.outerIndexPtr(), compressed.rows() + 1, 1);
  put_array(name + ".columns", compressed.innerIndexPtr(), compressed.nonZeros(), 1);
  put_array(name + ".values", compressed.valuePtr(), compressed.nonZeros(), 1);
}

void Archive::put(const std::string& name, std::span<const std::string> texts) {
  std::string joined;
  std::vector<int> ends;
  for (const std::string& text : texts) ends.push_back(static_cast<int>((joined += text).size()));
  put_array(name + ".bytes", joined.data(), std::ssize(joined), 1);
  put(name + ".ends", ends);
}

Rows Archive::rows(const std::string& name, Index rows, Index columns) const {
  const Array& array = find<float>(name, rows, columns);
  Rows matrix(array.rows, array.columns);
  copy_out(array.bytes(), matrix.data());
  require(matrix.reshaped<Eigen::RowMajor>().allFinite(), format("'{}' holds a number that is not finite", name));
  return matrix;
}

Floats Archive::floats(const std::string& name, Index size) const { return rows(name, size, 1); }

std::vector<int> Archive::indices(const std::string& name, Index size, Index bound) const {
  const Array& array = find<int>(name, size, 1);
  std::vector<int> indices(static_cast<std::size_t>(array.rows));
  copy_out(array.bytes(), indices.data());
  require(std::ranges::all_of(indices, [&](int index) { return index >= 0 && index < bound; }),
          format("'{}' holds an index that is out of bounds", name));
  return indices;
}

Sparse Archive::sparse(const std::string& name, Index rows, Index columns) const {
  const auto shape = indices(name + ".shape", 2, std::numeric_limits<int>::max());
  const Floats values = floats(name + ".values", any);
  const auto starts = indices(name + ".starts", shape[0] + 1, values.size() + 1);
  const auto inner = indices(name + ".columns", values.size(), shape[1]);
  bool sound = (rows == any || rows == shape[0]) && (columns == any || columns == shape[1]) && starts.front() == 0 &&
               starts.back() == values.size() && std::ranges::is_sorted(starts);
  for (std::size_t row = 0; sound && row + 1 < starts.size(); ++row) {
    const auto end = inner.begin() + starts[row + 1];
    sound = std::adjacent_find(inner.begin() + starts[row], end, std::greater_equal{}) == end;
  }
  require(sound, format("'{}' is not a sparse matrix of the right shape", name));
  return Eigen::Map<const Sparse>(shape[0], shape[1], values.size(), starts.data(), inner.data(), values.data());
}

std::vector<std::string> Archive::texts(const std::string& name, Index size) const {
  const std::string_view joined = find<char>(name + ".bytes", any, 1).bytes();
  const auto ends = indices(name + ".ends", size, std::ssize(joined) + 1);
  require(std::ranges::is_sorted(ends), format("'{}' is out of order", name));
  std::vector<std::string> texts;
  texts.reserve(ends.size());
  int start = 0;
  for (const int end : ends) texts.emplace_back(joined.begin() + std::exchange(start, end), joined.begin() + end);
  return texts;
}

IdMap Archive::ids(const std::string& name) const {
  const auto all = texts(name, any);
  IdMap ids;
  for (const std::string& id : all) ids.add(id);
  require(ids.size() == std::ssize(all), format("'{}' repeats an id", name));
  return ids;
}

void Archive::require(bool holds, std::string_view otherwise) const {
  if (!holds) reject(otherwise);
}

void Archive::reject(std::string_view reason) const {
  throw DataError({file_name_},
                  format("This model file is damaged: {}. Restore it from a copy, or fit it again.", reason));
}

std::string Archive::to_bytes() const {
  Json directory = Json::array();
  std::uint64_t file_size = header_offset + checksum_size;
  for (const auto& [name, array] : arrays_) {
    directory.push_back({{"name", name}, {"type", array.type}, {"rows", array.rows}, {"columns", array.columns}});
    file_size += array.bytes().size();
  }
  const std::string header = dumped({{"fields", fields}, {"arrays", directory}});
  const std::uint64_t header_size = header.size();
  file_size += header_size;

  std::string bytes(signature);
  bytes.reserve(static_cast<std::size_t>(file_size));
  bytes.append(bytes_of(&version)).append(bytes_of(&file_size)).append(bytes_of(&header_size)).append(header);
  for (const auto& [name, array] : arrays_) bytes.append(array.bytes());
  const std::uint64_t sum = checksum(bytes);
  bytes.append(bytes_of(&sum));
  return bytes;
}

Archive Archive::from_bytes(const std::string& file_name, std::string_view bytes) {
  Archive archive;
  archive.file_name_ = file_name;
  if (!is_model_file(bytes)) throw DataError({file_name}, "This is not a Kindling model. 'kindling fit' makes one.");
  archive.require(bytes.size() >= header_offset + checksum_size, "it is cut short");
  archive.require(bytes.starts_with(signature), "its line ends were changed, as if it were text");

  archive.file_version = value_at<int>(bytes, version_offset);
  if (archive.file_version > version) {
    throw DataError({file_name}, format("This model has format version {}, and this Kindling reads up to version {}. "
                                        "Open it with a newer Kindling.",
                                        archive.file_version, version));
  }
  const auto file_size = value_at<std::uint64_t>(bytes, file_size_offset);
  archive.require(bytes.size() >= file_size, format("it is cut short, at {} of {} bytes", bytes.size(), file_size));
  std::string_view rest = bytes.substr(0, bytes.size() - checksum_size);
  archive.require(checksum(rest) == value_at<std::uint64_t>(bytes, rest.size()), "its checksum does not match");

  const auto take = [&](double size) {
    archive.require(size <= static_cast<double>(rest.size()), "a part runs past the end");
    const std::string_view part = rest.substr(0, static_cast<std::size_t>(size));
    rest.remove_prefix(part.size());
    return part;
  };
  take(header_offset);
  try {
    const auto header_size = static_cast<double>(value_at<std::uint64_t>(bytes, header_size_offset));
    Json header = Json::parse(take(header_size), [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
      archive.require(depth < deepest_header, "its header is nested too deeply");
      return true;
    });
    archive.fields = std::move(header.at("fields"));
    for (const Json& entry : header.at("arrays")) {
      const auto rows = entry.at("rows").get<double>();
      const auto columns = entry.at("columns").get<double>();
      archive.require(std::min(rows, columns) >= 0 && std::max(rows, columns) < std::numeric_limits<int>::max(),
                      "an array has an impossible shape");
      Array array{entry.at("type").get<std::string>(), static_cast<Index>(rows), static_cast<Index>(columns)};
      const double value_size = array.type == type_name<char> ? 1 : 4;
      array.borrowed = take(static_cast<double>(array.rows) * static_cast<double>(array.columns) * value_size);
      archive.arrays_[entry.at("name").get<std::string>()] = std::move(array);
    }
  } catch (const Json::exception& error) {
    archive.reject(error.what());
  }
  return archive;
}

}  // namespace kindling
