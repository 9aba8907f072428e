#include "reading/npy.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "data/cells.hpp"
#include "kindling/error.hpp"
#include "reading/read_limits.hpp"

namespace kindling {
namespace {

/// numpy.org/doc/stable/reference/generated/numpy.lib.format.html
struct NpyHeader {
  std::string_view type;  ///< "<f4"
  bool by_columns = false;
  double rows = 0;
  double columns = 1;
  std::string_view data{};
};

[[noreturn]] void refuse_npy(const Input& input, std::string_view fault) {
  throw DataError({input.name}, format("This .npy file {}. Save a matrix of numbers with numpy.save(file, "
                                       "array.astype('float32').reshape(len(array), -1)).",
                                       fault));
}

/// What follows `key` in the header's dictionary, between `open` and `close`.
std::string_view npy_field(std::string_view header, std::string_view key, char open, char close) {
  const std::size_t start = header.find(open, header.find(':', header.find(key)));
  if (start == std::string_view::npos) return {};
  return header.substr(start + 1, header.find(close, start + 1) - start - 1);
}

NpyHeader parse_npy_header(const Input& input) {
  const std::string_view bytes = input.bytes;
  if (bytes.size() < 12) refuse_npy(input, "is cut short");
  if (bytes[6] < 1 || bytes[6] > 3) refuse_npy(input, "has an unknown version");
  const std::size_t start = bytes[6] == 1 ? 10 : 12;
  std::uint32_t length = 0;
  std::memcpy(&length, bytes.data() + 8, start - 8);
  if (length > bytes.size() - start) refuse_npy(input, "is cut short");
  const std::string_view text = bytes.substr(start, length);

  NpyHeader header{npy_field(text, "descr", '\'', '\''),
                   npy_field(text, "fortran_order", ':', ',').find("True") != text.npos};
  header.data = bytes.substr(start + length);
  auto shape = split_at(npy_field(text, "shape", '(', ')'), ",");
  if (shape.back().empty()) shape.pop_back();
  if (shape.empty()) refuse_npy(input, "has no rows");
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const auto size = parse_number(shape[axis].substr(0, shape[axis].find('L')));
    if (!size || *size < 1 || *size != std::floor(*size)) refuse_npy(input, "is empty or has a damaged shape");
    if (header.by_columns && header.columns > 1 && *size > 1) refuse_npy(input, "has over two axes in Fortran order");
    if (axis == 0) header.rows = *size;
    if (axis > 0) header.columns *= *size;
  }
  return header;
}

template <class Stored>
void convert_npy(const NpyHeader& header, Rows& matrix) {
  const bool swapped = header.type[0] == '>';
  const auto value = [&](Index index) {
    std::array<char, sizeof(Stored)> bytes{};
    std::memcpy(bytes.data(), header.data.data() + index * sizeof(Stored), sizeof(Stored));
    if (swapped) std::ranges::reverse(bytes);
    const auto stored = std::bit_cast<Stored>(bytes);
    if constexpr (std::is_same_v<Stored, double>) return static_cast<float>(std::clamp(stored, -1e30, 1e30));
    return static_cast<float>(stored);
  };
  const Index row_step = header.by_columns ? 1 : matrix.cols();
  const Index column_step = header.by_columns ? matrix.rows() : 1;
  // In bands of rows, so that an array stored by columns is also read from the cache.
  const Index band = header.by_columns ? 16 : 1;
  for (Index top = 0; top < matrix.rows(); top += band) {
    for (Index column = 0; column < matrix.cols(); ++column) {
      for (Index row = top; row < std::min(top + band, matrix.rows()); ++row) {
        matrix(row, column) = value(row * row_step + column * column_step);
      }
    }
  }
}

struct NpyType {
  std::string_view code;
  void (*convert)(const NpyHeader&, Rows&);
};

constexpr std::array<NpyType, 12> npy_types{{{"f2", convert_npy<Eigen::half>},
                                             {"f4", convert_npy<float>},
                                             {"f8", convert_npy<double>},
                                             {"i1", convert_npy<std::int8_t>},
                                             {"i2", convert_npy<std::int16_t>},
                                             {"i4", convert_npy<std::int32_t>},
                                             {"i8", convert_npy<std::int64_t>},
                                             {"b1", convert_npy<std::uint8_t>},
                                             {"u1", convert_npy<std::uint8_t>},
                                             {"u2", convert_npy<std::uint16_t>},
                                             {"u4", convert_npy<std::uint32_t>},
                                             {"u8", convert_npy<std::uint64_t>}}};

}  // namespace

bool is_npy(std::string_view bytes) { return bytes.starts_with("\x93NUMPY"); }

Rows read_npy(const Input& input) {
  if (std::ssize(input.bytes) > read_limits.bytes) refuse_size({input.name}, read_limits.bytes, "bytes");
  const NpyHeader header = parse_npy_header(input);
  const auto type = std::ranges::find(npy_types, header.type.substr(header.type.empty() ? 0 : 1), &NpyType::code);
  if (type == npy_types.end()) refuse_npy(input, "holds text, objects or records, and not plain numbers");
  const double cells = header.rows * header.columns;
  if (cells * (type->code[1] - '0') > static_cast<double>(header.data.size())) refuse_npy(input, "is cut short");
  require_memory(static_cast<double>(input.bytes.size()) + cells * sizeof(float), "Reading " + input.name,
                 "Use fewer examples or features.");

  Rows matrix(static_cast<Index>(header.rows), static_cast<Index>(header.columns));
  type->convert(header, matrix);
  const float* const begin = matrix.data();
  const float* const bad =
      std::find_if(begin, begin + matrix.size(), [](float value) { return !(std::abs(value) <= 1e15F); });
  if (const Index at = bad - begin; at < matrix.size()) {
    throw DataError({input.name}, format("Row {}, column {} is {}. Replace it with a number of ordinary size.",
                                         at / matrix.cols() + 1, at % matrix.cols() + 1, *bad));
  }
  if (input.reading != nullptr) {
    *input.reading = {};
    input.reading->layout = "npy";
    input.reading->rows = matrix.rows();
  }
  return matrix;
}

}  // namespace kindling
