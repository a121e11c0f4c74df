cmake_minimum_required(VERSION 3.22)
project(Sandtable VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# There are no modules, and looking for them would turn the unity build off.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

option(BUILD_TESTING "Build the tests" ON)
option(SANDTABLE_BENCHMARKS "Build the benchmarks with the tests" ON)
option(SANDTABLE_FUZZ "Build the fuzzer, which needs Clang" OFF)
option(SANDTABLE_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/Dependencies.cmake)
include(cmake/Toolchain.cmake)
include(cmake/Modules.cmake)

add_subdirectory(core)
add_subdirectory(resources)
add_subdirectory(editor)
add_subdirectory(app)
include(cmake/Package.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
