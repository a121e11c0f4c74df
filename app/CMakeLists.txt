add_compile_definitions(SANDTABLE_VERSION="${PROJECT_VERSION}")

sandtable_shared_header(cli_header LINKS Qt6::Widgets HEADERS <QtCore> <algorithm> <functional> <memory> <optional> <span> <variant>)
sandtable_module(cli HEADER cli_header LINKS animation exporting USES nlohmann_json::nlohmann_json)

sandtable_shared_header(window_header LINKS Qt6::Widgets HEADERS <QtWidgets> <functional> <memory> <optional> <span> <variant>)
sandtable_module(window HEADER window_header MOC LINKS animation diagram preview panels)
target_sources(window INTERFACE $<TARGET_OBJECTS:resources>)
add_dependencies(window resources)

add_library(main OBJECT main.cpp)
target_link_libraries(main PUBLIC cli window)
target_precompile_headers(main REUSE_FROM window_header)

add_executable(sandtable WIN32 $<TARGET_OBJECTS:main>)
target_link_libraries(sandtable PRIVATE main)
add_dependencies(sandtable sandtable-layout)

# A Windows program either always has a console or never. So there are two, and a shell prefers the one ending in .com.
if(WIN32)
  add_executable(sandtable-console $<TARGET_OBJECTS:main>)
  target_link_libraries(sandtable-console PRIVATE main)
  set_target_properties(sandtable-console PROPERTIES OUTPUT_NAME sandtable SUFFIX .com)
  add_dependencies(sandtable sandtable-console)

  enable_language(RC)
  configure_file(../resources/windows/sandtable.rc.in sandtable.rc @ONLY)
  foreach(program sandtable sandtable-console)
    target_sources(${program} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/sandtable.rc")
    set_target_properties(${program} PROPERTIES qt_no_entrypoint ON)
  endforeach()
  if(MINGW)
    target_link_options(main INTERFACE -municode)
    # Windows's shells leave *.sandtable for the program to expand.
    target_link_libraries(sandtable-console PRIVATE -l:CRT_glob.o)
  endif()
endif()
