# The engine is a download, so all but its inner loops are built for size, and it is optimised as a whole.
# -flto goes only to the compiler: given to the linker, it would make Emscripten build its libraries again.
target_compile_options(kindling_engine PRIVATE -flto)
target_compile_definitions(kindling_engine PRIVATE FMT_OPTIMIZE_SIZE=2)

# This pass widens the load of the scalar in each of Eigen's `scalar * vector`, which stalls the inner loops.
target_compile_options(kindling_engine PRIVATE "SHELL:-mllvm -disable-vector-combine")
target_link_options(kindling_engine INTERFACE -Wl,-mllvm,-disable-vector-combine)

get_target_property(engine_sources kindling_engine SOURCES)
set_property(TARGET kindling_engine PROPERTY SOURCES "")

# Compiles as one file those sources that match `pattern` and are in no earlier group. Eigen and the JSON library
# are then parsed once a group, which saves more than half of the build's time.
function(kindling_engine_group name pattern)
  set(members ${engine_sources})
  list(FILTER members INCLUDE REGEX "/engine/(${pattern})")
  list(REMOVE_ITEM engine_sources ${members})
  set(engine_sources ${engine_sources} PARENT_SCOPE)
  list(TRANSFORM members REPLACE ".+" "#include \"\\0\"\n")
  list(JOIN members "" includes)
  set(group ${CMAKE_CURRENT_BINARY_DIR}/groups/${name}.cpp)
  file(CONFIGURE OUTPUT ${group} CONTENT "${includes}")
  target_sources(kindling_engine PRIVATE ${group})
  set_property(SOURCE ${group} TARGET_DIRECTORY kindling_engine PROPERTY COMPILE_OPTIONS ${ARGN})
endfunction()

kindling_engine_group(matrix_loops "linalg/(products|sparse_products|symmetric_eigen)|metrics/ranking" -O2)
kindling_engine_group(rating_loops
                      "transfer/(beliefs|factors|gibbs_chain|kmeans|offsets|row_loss|similar_items|soft_transfer)" -O2)
kindling_engine_group(linalg "linalg/|metrics/|zeroshot/" -Os)
kindling_engine_group(coldstart "coldstart/" -Os)
kindling_engine_group(transfer "transfer/" -Os)
kindling_engine_group(data "data/" -Oz)
kindling_engine_group(method_tasks "tasks/[^/]*/" -Oz)
# xxhash.h would be the first to include emscripten.h, and does so inside extern "C", where its templates fail.
kindling_engine_group(rest "." -Oz --include=emscripten.h)
