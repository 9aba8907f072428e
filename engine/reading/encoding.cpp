#include "reading/encoding.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "data/charset.hpp"
#include "kindling/error.hpp"
#include "reading/read_limits.hpp"

namespace kindling {
namespace {

void refuse_other_formats(const Input& input) {
  constexpr std::string_view workbook =
      "This is an Excel workbook or another archive, not text. Save the sheet as CSV, or paste its cells.";
  constexpr std::string_view json = "This is JSON. Save the data as CSV, with a row a record.";
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> formats{{
      {"PK\x03\x04", workbook},
      {"\xD0\xCF\x11\xE0", workbook},
      {"\x1F\x8B", "This file is compressed. Unpack it first, with gunzip."},
      {"PAR1\x15", "This is a Parquet file. Save the data as CSV."},
      {"\x89KINDLING", "This is a Kindling model, and a data file is needed here."},
      {"\x93NUMPY", "This is a NumPy array, which serves for features and labels only. Save it as CSV."},
      {"{\"", json},
      {"[{", json},
      {"[\n ", json},
  }};
  for (const auto& [start, message] : formats) {
    if (input.bytes.starts_with(start)) throw DataError({input.name}, std::string(message));
  }
}

/// `what` begins the sentence: "This line".
[[noreturn]] void refuse_encoding(const Input& input, std::string_view text_before, const std::string& what) {
  throw DataError({input.name, std::ranges::count(text_before, '\n') + 1},
                  format("{} is not {} text. Name the file's encoding, as in {} (or latin1, or utf-16), "
                         "or save it as UTF-8.",
                         what, input.options.encoding.value_or("UTF-8"), input.option("encoding", "windows-1252")));
}

[[noreturn]] void refuse_byte(const Input& input, std::string_view text, std::size_t at) {
  refuse_encoding(input, text.substr(0, at), format("The byte 0x{:02X}", static_cast<unsigned char>(text[at])));
}

std::string converted_to_utf8(const Input& input, const std::string& encoding) {
  require_memory(3.0 * static_cast<double>(input.bytes.size()), "Decoding " + input.name, "Use a part of the file.");
  std::optional<Utf8Text> converted = to_utf8(input.bytes, encoding);
  if (!converted) {
    throw UsageError(format("{} is '{}', which is no known encoding. Try utf-8, latin1, windows-1252 or utf-16.",
                            input.option("encoding"), encoding));
  }
  if (!converted->whole) refuse_encoding(input, converted->text, "This line");
  return std::move(converted->text);
}

bool is_ascii(std::string_view bytes) {
  std::uint64_t seen = 0;
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data(), 8);
    seen |= word;
  }
  for (const char byte : bytes) seen |= static_cast<unsigned char>(byte);
  return (seen & 0x8080808080808080U) == 0;
}

}  // namespace

DecodedText decode_text(const Input& input) {
  if (std::ssize(input.bytes) > read_limits.bytes) refuse_size({input.name}, read_limits.bytes, "bytes");
  refuse_other_formats(input);
  DecodedText decoded{input.bytes};
  if (const std::string encoding = input.options.encoding.value_or("utf-8"); encoding != "utf-8") {
    decoded.storage = std::make_shared<const std::string>(converted_to_utf8(input, encoding));
    decoded.text = *decoded.storage;
  } else if (!is_ascii(input.bytes)) {
    if (const std::size_t valid = utf8_length(input.bytes); valid < input.bytes.size())
      refuse_byte(input, input.bytes, valid);
  }
  if (const std::size_t zero = decoded.text.find('\0'); zero != std::string_view::npos)
    refuse_byte(input, decoded.text, zero);
  while (decoded.text.starts_with("\xEF\xBB\xBF")) decoded.text.remove_prefix(3);
  if (decoded.text.ends_with('\x1A')) decoded.text.remove_suffix(1);  // the end-of-file mark of DOS
  return decoded;
}

}  // namespace kindling
