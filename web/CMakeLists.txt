# Two WebAssembly modules: the engine alone for the npm package, and the engine with the front end for the demo.
# `npm run build` bundles them into dist/.

add_library(kindling_runner OBJECT bindings/runner.cpp bindings/result_text.cpp bindings/typed_json.cpp)
target_link_libraries(kindling_runner PUBLIC kindling::engine kindling_internals)
target_include_directories(kindling_runner PUBLIC ${PROJECT_SOURCE_DIR})
# Only clang-tidy needs to be told the sysroot.
target_compile_options(kindling_runner PUBLIC -Oz -flto --sysroot=${EMSCRIPTEN_SYSROOT})
# The scripts always hand over a compiled module, so the loader needs to know nothing of Node.
target_link_options(kindling_runner INTERFACE
  -Oz --no-entry -lembind -sMODULARIZE -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=instantiateWasm,canvas
  -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sMAXIMUM_MEMORY=2GB
  -sBINARYEN_EXTRA_PASSES=--generate-global-effects,-Oz)

add_custom_target(kindling-web)
function(kindling_web_module name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE kindling_runner)
  add_dependencies(kindling-web ${name})
endfunction()

kindling_web_module(kindling-engine bindings/task_list.cpp)
if(KINDLING_UI)
  kindling_web_module(kindling-demo bindings/demo.cpp bindings/browser_platform.cpp)
  target_link_libraries(kindling-demo PRIVATE kindling_ui)
endif()

file(GENERATE OUTPUT ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/web-settings.json CONTENT
     "{ \"version\": \"${PROJECT_VERSION}\", \"filmSample\": $<IF:$<BOOL:${KINDLING_FILM_SAMPLE}>,true,false> }")
