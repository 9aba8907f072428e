find_package(SDL2 CONFIG REQUIRED)
kindling_source(imgui)

set(imgui_sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp backends/imgui_impl_opengl3.cpp
                  backends/imgui_impl_sdl2.cpp)
list(TRANSFORM imgui_sources PREPEND ${imgui_SOURCE_DIR}/)
add_library(kindling_imgui STATIC ${imgui_sources})
target_include_directories(kindling_imgui SYSTEM PUBLIC ${imgui_SOURCE_DIR} ${imgui_SOURCE_DIR}/backends)
# A heat map has more vertices than 16-bit indices can reach, and WebGL cannot offset them.
target_compile_definitions(kindling_imgui
  PUBLIC ImDrawIdx=unsigned IMGUI_DEFINE_MATH_OPERATORS= IMGUI_DISABLE_OBSOLETE_FUNCTIONS IMGUI_DISABLE_DEBUG_TOOLS
         IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_FILE_FUNCTIONS $<$<BOOL:${EMSCRIPTEN}>:IMGUI_IMPL_OPENGL_ES3>)
target_compile_options(kindling_imgui PRIVATE -w $<IF:$<BOOL:${EMSCRIPTEN}>,-Os,-O1>)
target_link_libraries(kindling_imgui PUBLIC SDL2::SDL2 ${CMAKE_DL_LIBS})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(kindling_ui STATIC ${sources})
target_include_directories(kindling_ui PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(kindling_ui PUBLIC kindling::engine kindling_internals kindling_imgui)
# Laying out a page is little work, so this code is built to be small and quick to compile.
target_compile_options(kindling_ui PRIVATE $<IF:$<BOOL:${EMSCRIPTEN}>,-Oz,-O1>)
if(EMSCRIPTEN)
  # ImGui needs no extension, and the page would wait for the graphics process as each was switched on.
  target_link_options(kindling_ui INTERFACE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                                            -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0)
endif()
