#include "reading/read_limits.hpp"

#include "core/text.hpp"

namespace kindling {

void refuse_size(const Position& position, std::int64_t limit, std::string_view things) {
#ifdef __EMSCRIPTEN__
  constexpr std::string_view way_out = "Use a part of the data, or the desktop program, whose limits are higher.";
#else
  constexpr std::string_view way_out = "Check that this is the right file, or use a part of it.";
#endif
  throw DataError(
      position, format("There are more than {} {}, which is the limit here. {}", with_commas(limit), things, way_out));
}

}  // namespace kindling
