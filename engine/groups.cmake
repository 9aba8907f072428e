# How hard each part of the engine is optimised, and which files are compiled as one. A group parses Eigen and the
# JSON library once, which saves two thirds of a clean build. In WebAssembly the engine is a download, so there
# its inner loops are built for size, and the rest for size at any cost.
file(GLOB_RECURSE ungrouped CONFIGURE_DEPENDS *.cpp)

# Takes the sources that match `pattern` and are in no earlier group.
function(kindling_group name pattern native_level wasm_level)
  set(members ${ungrouped})
  list(FILTER members INCLUDE REGEX "/engine/(${pattern})")
  list(REMOVE_ITEM ungrouped ${members})
  set(ungrouped ${ungrouped} PARENT_SCOPE)
  if(CMAKE_UNITY_BUILD OR NOT DEFINED CMAKE_UNITY_BUILD)
    list(TRANSFORM members REPLACE ".+/engine/(.+)" "#include \"\\1\"  // NOLINT(bugprone-suspicious-include)\n")
    list(JOIN members "" includes)
    set(members ${CMAKE_CURRENT_BINARY_DIR}/groups/${name}.cpp)
    file(CONFIGURE OUTPUT ${members} CONTENT "${includes}")
  endif()
  target_sources(kindling_engine PRIVATE ${members})
  if(EMSCRIPTEN)
    set_source_files_properties(${members} PROPERTIES COMPILE_OPTIONS ${wasm_level})
  elseif(KINDLING_FUZZ AND name MATCHES "text|data|core|tasks")
    # libFuzzer follows the readers and loaders. In the solvers its counters would only slow the tests down.
    set_source_files_properties(${members} PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
  elseif(CMAKE_BUILD_TYPE STREQUAL Release AND NOT KINDLING_SANITIZE)
    set_source_files_properties(${members} PROPERTIES COMPILE_OPTIONS ${native_level})
  endif()
endfunction()

kindling_group(matrix_loops "linalg/(.*products|symmetric_eigen|shifted_systems)|metrics/ranking|coldstart/(blend|neighbours|factor_baselines)"
               -O3 -Os)
kindling_group(rating_loops "transfer/(beliefs|factors|gibbs_chain|kmeans|row_loss|similar_items|spectral)" -O3 -Os)
kindling_group(linalg "linalg/|metrics/|zeroshot/" -O3 -Oz)
kindling_group(coldstart "coldstart/" -O3 -Oz)
kindling_group(transfer "transfer/" -O3 -Oz)
kindling_group(text_loops "data/(splitter|id_map)|tasks/(output|rows)" -O3 -Os)
kindling_group(data "data/" -O3 -Oz)
kindling_group(core "core/|tasks/archive" -O2 -Oz)
kindling_group(tasks "." -O1 -Oz)
set_target_properties(kindling_engine PROPERTIES UNITY_BUILD OFF)

if(EMSCRIPTEN)
  # -flto goes only to the compiler: given to the linker, it would make Emscripten build its libraries again.
  # xxhash.h would be the first to include emscripten.h, and does so inside extern "C", where its templates fail.
  target_compile_options(kindling_engine PRIVATE -flto --include=emscripten.h)
  target_compile_options(kindling_engine PRIVATE --include=${PROJECT_SOURCE_DIR}/cmake/wasm_casts.hpp)
  target_compile_definitions(kindling_engine PRIVATE FMT_OPTIMIZE_SIZE=2)
  # This pass widens the load of the scalar in each of Eigen's `scalar * vector`, which stalls the inner loops.
  target_compile_options(kindling_engine PRIVATE "SHELL:-mllvm -disable-vector-combine")
  target_link_options(kindling_engine INTERFACE -Wl,-mllvm,-disable-vector-combine)
endif()
