#include "core/failure.hpp"

#include <exception>
#include <new>

namespace kindling {

const char* failure_message() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return "There is not enough memory for this. Use a part of the data, or allow the program more memory.";
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace kindling
