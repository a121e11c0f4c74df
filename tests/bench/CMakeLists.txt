find_package(benchmark REQUIRED)

add_library(bench_support STATIC report.cpp report.h ../support/files.cpp ../support/platform.cpp ../support/tool.cpp)
target_include_directories(bench_support PUBLIC ..)
target_compile_definitions(bench_support PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
target_link_libraries(bench_support PUBLIC formats Qt6::Test)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/report\\.[^/]*$")
add_executable(sandtable-bench ${sources} ../support/game_logs.cpp ../support/shapes.cpp)
target_link_libraries(sandtable-bench PRIVATE bench_support window benchmark::benchmark Qt6::Test Boost::headers)

add_executable(sandtable-bench-exporter exporter/main.cpp)
target_link_libraries(sandtable-bench-exporter PRIVATE formats generating)

add_subdirectory(deciding)
