find_package(Qt6 REQUIRED COMPONENTS Test)

if(SANDTABLE_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(SANDTABLE_FUZZ)
  add_subdirectory(fuzz)
endif()

# Tests spend their time in the product's code, so optimising their own would only slow the build.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-O0)
endif()

sandtable_shared_header(test_header LINKS Qt6::Test Qt6::Widgets
  HEADERS <QTest> <QProcess> <QTemporaryDir> <algorithm> <functional> <memory> <optional> <span> <variant> <vector>)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC Qt6::Test Qt6::Widgets ${SANDTABLE_CORE})
# CMake compiles a program with -fPIE, and GCC then refuses the header that was precompiled with -fPIC.
target_compile_options(test_support INTERFACE ${CMAKE_CXX_COMPILE_OPTIONS_PIC})
target_precompile_headers(test_support REUSE_FROM test_header)
set_source_files_properties(support/files.cpp PROPERTIES COMPILE_DEFINITIONS "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

# One program for a folder, and one ctest entry for each *_test.cpp in it.
function(sandtable_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  add_executable(${folder}-tests ${sources})
  target_link_libraries(${folder}-tests PRIVATE test_support ${ARGN})
  target_precompile_headers(${folder}-tests REUSE_FROM test_header)
  set_target_properties(${folder}-tests PROPERTIES AUTOMOC ON)
  add_dependencies(${folder}-tests sandtable-layout)
  list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
  foreach(source IN LISTS sources)
    get_filename_component(name "${source}" NAME_WE)
    add_test(NAME ${folder}/${name} COMMAND ${folder}-tests ${name})
    # Qt Test exits with 0 after a skip. A failure in the same file must still count as one.
    set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 900 FAIL_REGULAR_EXPRESSION "There is no icon"
                         SKIP_REGULAR_EXPRESSION "Totals: [0-9]+ passed, 0 failed, [1-9][0-9]* skipped")
  endforeach()
  set_property(GLOBAL APPEND PROPERTY SANDTABLE_TIDY_FLAGS
    "-I$<JOIN:$<TARGET_PROPERTY:${folder}-tests,INCLUDE_DIRECTORIES>,\n-I>"
    "-isystem${CMAKE_CURRENT_BINARY_DIR}/${folder}-tests_autogen/include")
endfunction()

file(GLOB tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.cpp)
list(TRANSFORM tests REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  if(folder STREQUAL "cli")
    sandtable_tests(cli cli)
    # Git starts it.
    add_dependencies(cli-tests sandtable)
  elseif(folder STREQUAL "editor" OR folder STREQUAL "app")
    sandtable_tests(${folder} window)
    add_dependencies(${folder}-tests sandtable)
  elseif(folder STREQUAL "render")
    sandtable_tests(render exporting)
  else()
    sandtable_tests(${folder})
  endif()
endforeach()

# For tools/tidy.sh, one to a line.
get_property(flags GLOBAL PROPERTY SANDTABLE_TIDY_FLAGS)
set(libraries ${gvc_INCLUDE_DIR} ${LIBXML2_INCLUDE_DIRS} ${Qt6Widgets_INCLUDE_DIRS} ${Qt6Test_INCLUDE_DIRS}
              ${Qt6Svg_INCLUDE_DIRS})
list(TRANSFORM libraries PREPEND -isystem)
string(JOIN "\n" flags -std=c++20 -fPIC -DQT_WIDGETS_LIB -DQT_GUI_LIB -DQT_NO_FOREACH "-DSOURCE_DIR=\"\""
       "-DSANDTABLE_VERSION=\"\"" ${libraries} ${flags})
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/tidy/flags" CONTENT "${flags}\n")
