# What `cmake --install` and CPack lay out.
include(CMakePackageConfigHelpers)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/kindling)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/kindling)

install(TARGETS kindling_engine EXPORT kindling INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${headers}/third_party)
install(DIRECTORY engine/include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
# The engine's types are built from these, so a caller needs the very same versions.
install(DIRECTORY ${eigen_FOLDER}/Eigen ${nlohmann_json_FOLDER}/nlohmann DESTINATION ${headers}/third_party)

install(EXPORT kindling NAMESPACE kindling:: FILE kindling-targets.cmake DESTINATION ${package})
write_basic_package_version_file(kindling-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/kindling-config.cmake ${PROJECT_BINARY_DIR}/kindling-config-version.cmake DESTINATION ${package})

install(FILES README.md CHANGELOG.md LICENSE THIRD_PARTY_NOTICES.md TYPE DOC)
install(FILES assets/samples/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/assets/samples)
install(DIRECTORY docs TYPE DOC)

if(KINDLING_CLI)
  install(TARGETS kindling)
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
include(CPack)
