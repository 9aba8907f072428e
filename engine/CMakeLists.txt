kindling_headers(eigen Eigen/Core)
kindling_headers(nlohmann_json nlohmann/json.hpp)
kindling_headers(fmt fmt/base.h)
kindling_headers(fast_float fast_float/fast_float.h)
kindling_headers(xxhash xxhash.h)

# The library, with only its public headers.
add_library(kindling_engine STATIC)
add_library(kindling::engine ALIAS kindling_engine)
set_target_properties(kindling_engine PROPERTIES EXPORT_NAME engine)
target_compile_features(kindling_engine PUBLIC cxx_std_20)
target_include_directories(kindling_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(kindling_engine PUBLIC $<BUILD_INTERFACE:kindling_eigen> $<BUILD_INTERFACE:kindling_nlohmann_json>)
# With its fast math, Eigen takes roots and reciprocals from estimates that differ between processors.
target_compile_definitions(kindling_engine PUBLIC EIGEN_DONT_PARALLELIZE EIGEN_FAST_MATH=0)
# For callers too, since the linker may keep their copy of Eigen's resize in place of the engine's.
target_compile_options(kindling_engine PUBLIC $<$<COMPILE_LANGUAGE:CXX>:--include=kindling/eigen_resize.hpp>)

if(KINDLING_NATIVE)
  find_package(Threads REQUIRED)
  target_link_libraries(kindling_engine PUBLIC Threads::Threads)
  # Eigen otherwise aligns by instruction set, and a caller built for another one would free its matrices wrongly.
  target_compile_definitions(kindling_engine PUBLIC EIGEN_MAX_ALIGN_BYTES=64)
  if(NOT KINDLING_PORTABLE)
    # The linker keeps one copy of each of Eigen's kernels, so the caller's must be built like the engine's.
    target_compile_options(kindling_engine INTERFACE -march=native)
  endif()
else()
  target_link_options(kindling_engine INTERFACE -Wl,-mllvm,-disable-vector-combine)
endif()

# The modules' own headers, for the modules and for this project's programs and tests.
add_library(kindling_internals INTERFACE)
target_include_directories(kindling_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(kindling_internals INTERFACE kindling_fmt)
target_compile_definitions(kindling_internals INTERFACE FMT_HEADER_ONLY FMT_USE_LOCALE=0)

# One folder as one target. A unity build parses Eigen once for it, which saves two thirds of a clean build.
# FUZZED marks the readers and loaders that libFuzzer follows; in the solvers its counters would only cost time.
function(kindling_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module FUZZED "NATIVE;WASM" "")
  set(target kindling_module_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(${target} OBJECT ${sources})
  target_sources(kindling_engine PRIVATE $<TARGET_OBJECTS:${target}>)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ${KINDLING_NATIVE} UNITY_BUILD_BATCH_SIZE 0)
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
  endif()

  target_link_libraries(${target} PRIVATE kindling_internals kindling_fast_float kindling_xxhash)
  target_link_libraries(${target} PRIVATE kindling_eigen kindling_nlohmann_json)
  target_include_directories(${target} PRIVATE include)
  target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:kindling_engine,INTERFACE_COMPILE_DEFINITIONS>)
  target_compile_options(${target} PRIVATE --include=kindling/eigen_resize.hpp)

  if(EMSCRIPTEN)
    # -flto goes only to the compiler: given to the linker, it would make Emscripten build its libraries again.
    # xxhash.h would be the first to include emscripten.h, and does so inside extern "C", where its templates fail.
    target_compile_options(${target} PRIVATE ${module_WASM} -flto --include=emscripten.h
                                             --include=${PROJECT_SOURCE_DIR}/cmake/wasm_casts.hpp)
    target_compile_definitions(${target} PRIVATE FMT_OPTIMIZE_SIZE=2)
    # This pass widens the load of the scalar in each of Eigen's `scalar * vector`, which stalls the inner loops.
    target_compile_options(${target} PRIVATE "SHELL:-mllvm -disable-vector-combine")
  elseif(KINDLING_FUZZ AND module_FUZZED)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  elseif(CMAKE_BUILD_TYPE STREQUAL Release AND NOT KINDLING_SANITIZE)
    target_compile_options(${target} PRIVATE ${module_NATIVE})
  endif()
endfunction()

# A module includes only those above it, which `./run lint` checks. In WebAssembly the engine is a download.
kindling_module(core          NATIVE -O2 WASM -Oz FUZZED)
kindling_module(data          NATIVE -O2 WASM -Os FUZZED)
kindling_module(reading       NATIVE -O3 WASM -Os FUZZED)
kindling_module(linalg        NATIVE -O3 WASM -Os)
kindling_module(evaluation    NATIVE -O3 WASM -Os)
kindling_module(llae          NATIVE -O3 WASM -Oz)
kindling_module(factorization NATIVE -O3 WASM -O2)
kindling_module(clustering    NATIVE -O3 WASM -Os)
kindling_module(codebook      NATIVE -O3 WASM -Os)
kindling_module(coldstart     NATIVE -O3 WASM -Os)
kindling_module(zeroshot      NATIVE -O3 WASM -Oz)
kindling_module(transfer      NATIVE -O2 WASM -Oz)
kindling_module(storage       NATIVE -O1 WASM -Oz FUZZED)
kindling_module(tables        NATIVE -O2 WASM -Os FUZZED)
kindling_module(tasks         NATIVE -O1 WASM -Oz FUZZED)
