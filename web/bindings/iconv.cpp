// Takes the place of the C library's iconv, whose tables are 100 KB gzipped. Every JavaScript host has them already.
// It converts to UTF-8 only, and one whole text a handle, which is all that engine/data/encoding.cpp asks.
#include <iconv.h>

#include <cerrno>
#include <optional>

#include "web/bindings/bytes.hpp"

namespace {

struct Conversion {
  std::string encoding;
  std::optional<std::string> text{};
  std::size_t valid_bytes = 0;
  std::size_t handed_out = 0;
};

/// web/engine/decode.ts
emscripten::val decode(const std::string& encoding, std::string_view bytes) {
  // The view comes last, since any allocation may move the memory from under it.
  const emscripten::val name(encoding);
  return emscripten::val::module_property("decode")(name, kindling::view_of(bytes));
}

std::size_t fail_with(int error) {
  errno = error;
  return static_cast<std::size_t>(-1);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,*-reinterpret-cast,*-no-int-to-ptr,*-owning-memory)
iconv_t iconv_open(const char* /*to*/, const char* from) {
  return decode(from, "").isUndefined() ? reinterpret_cast<iconv_t>(-1) : new Conversion{from};
}

std::size_t iconv(iconv_t handle, char** from, std::size_t* left, char** to, std::size_t* room) {
  Conversion& conversion = *static_cast<Conversion*>(handle);
  if (!conversion.text) {
    const emscripten::val decoded = decode(conversion.encoding, {*from, *left});
    conversion.valid_bytes = decoded["validBytes"].as<std::size_t>();
    conversion.text = kindling::from_array(decoded["utf8"]);
  }
  const std::size_t copied = conversion.text->copy(*to, *room, conversion.handed_out);
  *to += copied;
  *room -= copied;
  conversion.handed_out += copied;
  if (conversion.handed_out < conversion.text->size()) return fail_with(E2BIG);
  *from += conversion.valid_bytes;
  *left -= conversion.valid_bytes;
  return *left > 0 ? fail_with(EILSEQ) : 0;
}

int iconv_close(iconv_t handle) {
  delete static_cast<Conversion*>(handle);
  return 0;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name,*-reinterpret-cast,*-no-int-to-ptr,*-owning-memory)
