#include "data/charset.hpp"

#ifdef __EMSCRIPTEN__

#include <emscripten/em_js.h>

// Writes the text before the first fault to `out`, unless that is null, and returns its length in UTF-8.
// It is -1 for an unknown encoding.
// clang-format off
EM_JS(int, kindling_text_decoder, (const char* first, std::size_t size, const char* name, char* out, bool* whole), {
  const bytes = HEAPU8.subarray(first, first + size);
  let encoding = UTF8ToString(name).toLowerCase().replace('utf16', 'utf-16');
  // TextDecoder's "utf-16" is little-endian whatever the byte-order mark says.
  if (encoding == 'utf-16' && bytes[0] == 0xFE && bytes[1] == 0xFF) encoding = 'utf-16be';
  // Unless it streams, Node reads windows-1252 as latin1.
  const decode = (decoder) => decoder.decode(bytes, { stream: true }) + decoder.decode();
  let text;
  try {
    text = decode(new TextDecoder(encoding, { ignoreBOM: true, fatal: true }));
  } catch (error) {
    if (error.name == 'RangeError') return -1;
    text = decode(new TextDecoder(encoding, { ignoreBOM: true })).split('\uFFFD', 1)[0];
    HEAPU8[whole] = 0;
  }
  const utf8 = new TextEncoder().encode(text);
  if (out) HEAPU8.set(utf8, out);
  return utf8.length;
});
// clang-format on

namespace kindling {

std::optional<Utf8Text> to_utf8(std::string_view bytes, const std::string& encoding) {
  constexpr std::size_t most_growth = 3;  // one byte of a code page may stand for a sign such as €
  Utf8Text converted{std::string(most_growth * bytes.size(), '\0')};
  const int length =
      kindling_text_decoder(bytes.data(), bytes.size(), encoding.c_str(), converted.text.data(), &converted.whole);
  if (length < 0) return std::nullopt;
  converted.text.resize(length);
  converted.text.shrink_to_fit();
  return converted;
}

std::size_t utf8_length(std::string_view bytes) {
  bool whole = true;
  return kindling_text_decoder(bytes.data(), bytes.size(), "utf-8", nullptr, &whole);
}

}  // namespace kindling

#else

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <memory>

namespace kindling {
namespace {

constexpr std::size_t iconv_buffer_bytes = 1U << 19U;

/// Appends to `out`, unless that is null, and returns how many of `bytes` came before the first fault.
std::optional<std::size_t> run_iconv(std::string_view bytes, const char* from, const char* to, std::string* out) {
  iconv_t handle = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(handle) == -1) return std::nullopt;
  const std::unique_ptr<void, int (*)(iconv_t)> closer(handle, iconv_close);
  std::string buffer(std::min(4 * bytes.size() + 16, iconv_buffer_bytes), '\0');
  char* next = const_cast<char*>(bytes.data());
  std::size_t left = bytes.size();
  for (bool more = true; more;) {
    char* end = buffer.data();
    std::size_t room = buffer.size();
    more = iconv(handle, &next, &left, &end, &room) == static_cast<std::size_t>(-1) && errno == E2BIG;
    if (out != nullptr) out->append(buffer.data(), end);
  }
  return bytes.size() - left;
}

}  // namespace

std::optional<Utf8Text> to_utf8(std::string_view bytes, const std::string& encoding) {
  Utf8Text converted;
  const std::optional<std::size_t> valid = run_iconv(bytes, encoding.c_str(), "UTF-8", &converted.text);
  if (!valid) return std::nullopt;
  converted.whole = valid == bytes.size();
  return converted;
}

// UTF-32 is the quickest target, and refuses what lies beyond Unicode.
std::size_t utf8_length(std::string_view bytes) { return run_iconv(bytes, "UTF-8", "UTF-32LE", nullptr).value_or(0); }

}  // namespace kindling

#endif
