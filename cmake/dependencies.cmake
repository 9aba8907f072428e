# Finds each dependency of scripts/pins.txt, or fetches its pinned release.
include(FetchContent)

set(KINDLING_INCLUDE_HINT "" CACHE PATH "A folder that holds the pinned header-only libraries")

# Sets <name>_SOURCE_DIR. FETCHCONTENT_SOURCE_DIR_<NAME> points it at a copy that is already there.
function(kindling_source name)
  file(STRINGS ${PROJECT_SOURCE_DIR}/scripts/pins.txt pin REGEX "^git ${name} ")
  string(REGEX MATCH "^git +[^ ]+ +([^ ]+) +([^ ]+)" pin "${pin}")
  # A folder that does not exist keeps the dependency's own CMake project out of this one.
  FetchContent_Declare(${name} GIT_REPOSITORY ${CMAKE_MATCH_1} GIT_TAG ${CMAKE_MATCH_2} GIT_SHALLOW ON
                       SOURCE_SUBDIR sources-only)
  FetchContent_MakeAvailable(${name})
  FetchContent_GetProperties(${name} SOURCE_DIR source)
  set(${name}_SOURCE_DIR ${source} PARENT_SCOPE)
endfunction()

# Makes the target kindling_<name> for the header-only library that has `header`, and sets <name>_FOLDER.
function(kindling_headers name header)
  set(search NAMES ${header} PATH_SUFFIXES eigen3 include NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  find_path(folder ${search} PATHS ${KINDLING_INCLUDE_HINT})
  if(NOT folder)
    kindling_source(${name})
    find_path(folder ${search} PATHS ${${name}_SOURCE_DIR} REQUIRED)
  endif()
  add_library(kindling_${name} INTERFACE)
  target_include_directories(kindling_${name} SYSTEM INTERFACE ${folder})
  set(${name}_FOLDER ${folder} CACHE INTERNAL "")
endfunction()
