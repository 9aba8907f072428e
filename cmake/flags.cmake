# Compiler settings for everything in this project. They stay inside it when another project adds it.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 20)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -fno-math-errno)
# WebAssembly cannot fuse a multiplication with an addition, and the rating methods must round as it does.
add_compile_options(-ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 reports these inside its own AVX-512 and string headers, wrongly.
  add_compile_options(-Wno-maybe-uninitialized -Wno-uninitialized -Wno-restrict -Wno-array-bounds)
endif()

if(EMSCRIPTEN)
  # Eigen vectorises for WebAssembly only through the SSE2 intrinsics, and overflows the default stack.
  add_compile_options(-fwasm-exceptions -msimd128 -msse2)
  # Guards against other threads would only lengthen the download.
  add_compile_options(-fno-threadsafe-statics)
  add_link_options(-fwasm-exceptions -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH -Wno-version-check)
elseif(NOT KINDLING_PORTABLE)
  add_compile_options(-march=native)
endif()

if(KINDLING_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
