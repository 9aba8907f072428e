add_executable(kindling-allocation-test failing_allocations.cpp main.cpp)
target_link_libraries(kindling-allocation-test PRIVATE kindling::engine kindling_internals)
target_include_directories(kindling-allocation-test PRIVATE ${PROJECT_SOURCE_DIR})
# Eigen calls malloc and realloc, and the containers call operator new, which the linker knows as _Znwm.
target_link_options(kindling-allocation-test PRIVATE LINKER:--wrap=malloc,--wrap=realloc,--wrap=_Znwm)
# So that dladdr can name the functions on the stack.
set_target_properties(kindling-allocation-test PROPERTIES ENABLE_EXPORTS ON)
add_test(NAME allocation COMMAND kindling-allocation-test)
# A fork takes time by the memory in use, most of which would be the sanitizer's freed blocks.
set_tests_properties(allocation PROPERTIES ENVIRONMENT ASAN_OPTIONS=quarantine_size_mb=2)
