find_package(benchmark REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Scxml)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4)

set(monster "${PROJECT_SOURCE_DIR}/resources/examples/monster.sandtable")
add_custom_command(OUTPUT monster.h COMMAND sandtable export "${monster}" --to cpp -o monster.h DEPENDS sandtable "${monster}")

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(sandtable-bench ${sources} monster.h ../support/files.cpp)
target_include_directories(sandtable-bench PRIVATE ..)
target_include_directories(sandtable-bench SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(sandtable-bench PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
target_link_libraries(sandtable-bench PRIVATE window benchmark::benchmark Qt6::Scxml Qt6::Test PkgConfig::lua Boost::headers)

list(TRANSFORM lua_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE flags)
set_property(GLOBAL APPEND PROPERTY SANDTABLE_TIDY_FLAGS ${flags} "-isystem${CMAKE_CURRENT_BINARY_DIR}")
