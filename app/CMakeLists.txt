add_compile_definitions(SANDTABLE_VERSION="${PROJECT_VERSION}")

sandtable_shared_header(cli_header LINKS Qt6::Widgets HEADERS <QtCore> <algorithm> <functional> <memory> <optional> <span> <variant>)
sandtable_module(cli HEADER cli_header LINKS animation exporting USES nlohmann_json::nlohmann_json)

sandtable_shared_header(window_header LINKS Qt6::Widgets HEADERS <QtWidgets> <functional> <memory> <optional> <span> <variant>)
sandtable_module(window HEADER window_header MOC LINKS animation diagram preview panels)
target_sources(window INTERFACE $<TARGET_OBJECTS:resources>)
add_dependencies(window resources)

add_executable(sandtable main.cpp)
target_link_libraries(sandtable PRIVATE cli window)
target_precompile_headers(sandtable REUSE_FROM window_header)
add_dependencies(sandtable sandtable-layout)
