add_executable(kindling-desktop desktop.cpp dialogs.cpp main.cpp)
target_link_libraries(kindling-desktop PRIVATE kindling_ui kindling_native kindling_cli11)
target_compile_options(kindling-desktop PRIVATE -O1)

include(GNUInstallDirs)
install(TARGETS kindling-desktop)
install(FILES kindling.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${PROJECT_SOURCE_DIR}/assets/icon.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
        RENAME kindling.svg)
