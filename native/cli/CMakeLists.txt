file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(kindling ${sources})
target_link_libraries(kindling PRIVATE kindling_native kindling_cli11)
target_compile_definitions(kindling PRIVATE KINDLING_VERSION="${PROJECT_VERSION}")
# CLI11 is slow to compile and runs once.
target_compile_options(kindling PRIVATE -O1)
