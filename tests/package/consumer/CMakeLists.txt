# Somebody else's project. It gets the engine from an installation, or from the sources in KINDLING_CHECKOUT.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(KINDLING_CHECKOUT)
  include(FetchContent)
  FetchContent_Declare(kindling SOURCE_DIR ${KINDLING_CHECKOUT})
  FetchContent_MakeAvailable(kindling)
else()
  find_package(kindling 0.1 REQUIRED)
endif()

add_executable(consumer ${EXAMPLE})
target_link_libraries(consumer PRIVATE kindling::engine)
