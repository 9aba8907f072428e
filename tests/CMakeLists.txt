kindling_headers(doctest doctest/doctest.h)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS engine/*.cpp)
add_executable(kindling-tests ${sources})
target_link_libraries(kindling-tests PRIVATE kindling::engine kindling_doctest)
target_include_directories(kindling-tests PRIVATE ${PROJECT_SOURCE_DIR})
# The tests' own code need not be fast, and compiles in half the time like this.
target_compile_options(kindling-tests PRIVATE -O1)
target_compile_definitions(kindling-tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
set_source_files_properties(engine/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(EMSCRIPTEN)
  target_link_options(kindling-tests PRIVATE -O1 -sNODERAWFS -sEXIT_RUNTIME)
  set_target_properties(kindling-tests PROPERTIES SUFFIX .cjs)
endif()

# One CTest test a folder. They run in the source folder, where they find assets/ and tests/fixtures/.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES ON RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/engine engine/*)
list(FILTER folders EXCLUDE REGEX "\\.")
foreach(folder IN LISTS folders)
  add_test(NAME ${folder} COMMAND kindling-tests --source-file=*tests/engine/${folder}/*
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${folder} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

if(TARGET kindling_native)
  add_subdirectory(bench)
endif()
if(KINDLING_SANITIZE)
  add_subdirectory(allocation)
endif()
if(KINDLING_FUZZ)
  add_subdirectory(fuzz)
endif()
