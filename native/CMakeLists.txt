if(NOT KINDLING_CLI AND NOT KINDLING_UI)
  return()
endif()

set(assets ${PROJECT_SOURCE_DIR}/assets)
file(GLOB_RECURSE asset_files CONFIGURE_DEPENDS RELATIVE ${assets} ${assets}/samples/* ${assets}/fonts/*.ttf)
if(NOT KINDLING_FILM_SAMPLE)
  list(FILTER asset_files EXCLUDE REGEX "^samples/films/")
endif()
list(JOIN asset_files "|" joined)
list(TRANSFORM asset_files PREPEND ${assets}/)
add_custom_command(OUTPUT assets.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=assets.cpp -DBASE=${assets} -DFILES=${joined} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${asset_files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake VERBATIM)
set_source_files_properties(assets.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

# What the command line and the desktop program share.
add_library(kindling_native STATIC draft.cpp files.cpp ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
target_include_directories(kindling_native PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(kindling_native PUBLIC kindling::engine kindling_internals)

kindling_headers(cli11 CLI/CLI.hpp)
if(KINDLING_CLI)
  add_subdirectory(cli)
endif()
if(KINDLING_UI)
  add_subdirectory(desktop)
endif()
