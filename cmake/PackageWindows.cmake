install(TARGETS sandtable-console DESTINATION .)

# The libraries of `./dev windows` go beside the programs, both here, where the tests run, and in the package.
if(DEFINED SANDTABLE_WINDOWS_LIBRARIES)
  set(from "${SANDTABLE_WINDOWS_LIBRARIES}")
  file(COPY "${from}/runtime/" "${from}/test-runtime/" DESTINATION "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  install(DIRECTORY "${from}/runtime/" "${from}/share/licences" DESTINATION .)
endif()

set(CPACK_GENERATOR ZIP NSIS)
set(CPACK_SYSTEM_NAME windows-x64)
set(CPACK_PACKAGE_INSTALL_DIRECTORY Sandtable)
set(CPACK_PACKAGE_EXECUTABLES sandtable Sandtable)
set(CPACK_NSIS_EXECUTABLES_DIRECTORY .)
# An installer of 32 bits would not run in a Wine of 64.
set(CPACK_NSIS_EXECUTABLE_PRE_ARGUMENTS [[XTarget\ amd64-unicode]])
set(CPACK_NSIS_DISPLAY_NAME Sandtable)
set(CPACK_NSIS_PACKAGE_NAME Sandtable)
set(CPACK_NSIS_INSTALL_ROOT "$PROGRAMFILES64")
set(CPACK_NSIS_MUI_ICON "${PROJECT_SOURCE_DIR}/resources/windows/sandtable.ico")
set(CPACK_NSIS_INSTALLED_ICON_NAME sandtable.exe)
set(CPACK_NSIS_MUI_FINISHPAGE_RUN sandtable.exe)
set(CPACK_NSIS_IGNORE_LICENSE_PAGE ON)
set(CPACK_NSIS_MANIFEST_DPI_AWARE ON)
set(CPACK_NSIS_ENABLE_UNINSTALL_BEFORE_INSTALL ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_NSIS_EXTRA_INSTALL_COMMANDS [[
  WriteRegStr HKLM "Software\Classes\.sandtable" "" "Sandtable.Document"
  WriteRegStr HKLM "Software\Classes\.sandrun" "" "Sandtable.Document"
  WriteRegStr HKLM "Software\Classes\Sandtable.Document" "" "Sandtable document"
  WriteRegStr HKLM "Software\Classes\Sandtable.Document\DefaultIcon" "" "$INSTDIR\sandtable.exe"
  WriteRegStr HKLM "Software\Classes\Sandtable.Document\shell\open\command" "" '"$INSTDIR\sandtable.exe" "%1"']])
set(CPACK_NSIS_EXTRA_UNINSTALL_COMMANDS [[
  DeleteRegKey HKLM "Software\Classes\.sandtable"
  DeleteRegKey HKLM "Software\Classes\.sandrun"
  DeleteRegKey HKLM "Software\Classes\Sandtable.Document"]])
