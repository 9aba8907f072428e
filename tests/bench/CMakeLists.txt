add_executable(kindling-bench EXCLUDE_FROM_ALL kernels.cpp)
target_link_libraries(kindling-bench PRIVATE kindling_native)
target_compile_options(kindling-bench PRIVATE -O1)

add_executable(kindling-measure EXCLUDE_FROM_ALL measure.cpp)
