add_compile_definitions(SANDTABLE_VERSION="${PROJECT_VERSION}")

sandtable_shared_header(cli_header LINKS Qt6::Widgets HEADERS <QtCore> <algorithm> <functional> <memory> <optional> <span> <variant>)
sandtable_module(cli HEADER cli_header LINKS exporting USES nlohmann_json::nlohmann_json)

add_executable(sandtable main.cpp)
target_link_libraries(sandtable PRIVATE cli)
add_dependencies(sandtable sandtable-layout)
