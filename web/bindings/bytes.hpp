#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "web/bindings/typed_json.hpp"

namespace kindling {

inline emscripten::val view_of(std::string_view bytes) {
  // NOLINTNEXTLINE(*-reinterpret-cast): JavaScript should see unsigned bytes
  const auto* const first = reinterpret_cast<const std::uint8_t*>(bytes.data());
  return emscripten::val(emscripten::typed_memory_view(bytes.size(), first));
}

/// A `Uint8Array` that JavaScript owns.
inline emscripten::val to_array(std::string_view bytes) { return view_of(bytes).call<emscripten::val>("slice"); }

inline std::string from_array(const emscripten::val& array) {
  std::string bytes(array["length"].as<std::size_t>(), '\0');
  view_of(bytes).call<void>("set", array);
  return bytes;
}

inline emscripten::val to_named_bytes(const std::string& name, std::string_view bytes) {
  emscripten::val file = emscripten::val::object();
  file.set("name", name);
  file.set("bytes", to_array(bytes));
  return file;
}

inline File from_named_bytes(const emscripten::val& file) {
  return {file["name"].as<std::string>(), from_array(file["bytes"])};
}

inline emscripten::val to_inputs(const std::map<std::string, File>& files) {
  emscripten::val inputs = emscripten::val::array();
  for (const auto& [role, file] : files) {
    const Ratings* const ratings = file.ratings();
    emscripten::val input = ratings != nullptr ? to_named_bytes(file.name(), ratings_text(*ratings))
                                               : to_named_bytes(file.name(), file.bytes());
    input.set("role", role);
    input.set("typed", ratings != nullptr);
    inputs.call<void>("push", input);
  }
  return inputs;
}

/// By each one's `role`.
inline std::map<std::string, File> from_inputs(const emscripten::val& inputs) {
  std::map<std::string, File> files;
  for (const emscripten::val& input : inputs) {
    const File file = from_named_bytes(input);
    files[input["role"].as<std::string>()] = input["typed"].as<bool>() ? File(read_ratings_text(file.bytes())) : file;
  }
  return files;
}

}  // namespace kindling
