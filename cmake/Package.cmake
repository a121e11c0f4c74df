# What `cmake --install` and CPack put where. The manual and the examples are also inside the program.
include(GNUInstallDirs)

install(TARGETS sandtable sandtable-layout)
install(DIRECTORY resources/examples DESTINATION "${CMAKE_INSTALL_DATADIR}/sandtable")
install(FILES resources/sandtable.schema.json DESTINATION "${CMAKE_INSTALL_DATADIR}/sandtable")
install(FILES README.md DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/sandtable")
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/sandtable")
install(FILES resources/sandtable.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES resources/sandtable.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
install(FILES resources/sandtable.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/mime/packages")
install(FILES /usr/share/doc/bootstrap-icons/copyright DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/sandtable"
        RENAME bootstrap-icons-copyright OPTIONAL)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME sandtable)
set(CPACK_PACKAGE_CONTACT "The Sandtable project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Editor, simulator and debugger for game behaviour")
set(CPACK_PACKAGE_DESCRIPTION "Draw states, transitions and priority rules, run them on a map, and export them as code.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads these while it runs, so no scan of the programs finds them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-inter")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, fonts-dejavu-core, fonts-noto-cjk")
include(CPack)
