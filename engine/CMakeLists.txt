add_library(kindling_engine STATIC)
add_library(kindling::engine ALIAS kindling_engine)
set_target_properties(kindling_engine PROPERTIES EXPORT_NAME engine POSITION_INDEPENDENT_CODE ${KINDLING_NATIVE})

kindling_headers(eigen Eigen/Core)
kindling_headers(nlohmann_json nlohmann/json.hpp)
kindling_headers(fmt fmt/base.h)
kindling_headers(fast_float fast_float/fast_float.h)
kindling_headers(xxhash xxhash.h)

target_compile_features(kindling_engine PUBLIC cxx_std_20)
target_include_directories(kindling_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(kindling_engine
  PUBLIC $<BUILD_INTERFACE:kindling_eigen> $<BUILD_INTERFACE:kindling_nlohmann_json> $<BUILD_INTERFACE:kindling_fmt>
  PRIVATE $<BUILD_INTERFACE:kindling_fast_float> $<BUILD_INTERFACE:kindling_xxhash>)
target_compile_definitions(kindling_engine PUBLIC FMT_HEADER_ONLY FMT_USE_LOCALE=0 EIGEN_DONT_PARALLELIZE)
# For callers too, since the linker may keep their copy of Eigen's resize in place of the engine's.
target_compile_options(kindling_engine PUBLIC $<$<COMPILE_LANGUAGE:CXX>:--include=core/eigen_resize.hpp>)
# Eigen otherwise takes roots and reciprocals from estimates that differ between processors.
target_compile_definitions(kindling_engine PUBLIC EIGEN_FAST_MATH=0)

if(KINDLING_NATIVE)
  find_package(Threads REQUIRED)
  target_link_libraries(kindling_engine PUBLIC Threads::Threads)
  # Eigen otherwise aligns by instruction set, and a caller built for another one would free its matrices wrongly.
  target_compile_definitions(kindling_engine PUBLIC EIGEN_MAX_ALIGN_BYTES=64)
  if(NOT KINDLING_PORTABLE)
    # The linker keeps one copy of each of Eigen's kernels, so the caller's must be built like the engine's.
    target_compile_options(kindling_engine INTERFACE -march=native)
  endif()
endif()

include(groups.cmake)
