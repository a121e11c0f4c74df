find_package(Qt6 REQUIRED COMPONENTS Scxml)

# The exports, their peers and the programs that compare them meet in one folder, where they can also be run by hand.
set(folder "${PROJECT_BINARY_DIR}/deciding")
file(MAKE_DIRECTORY "${folder}")
file(GLOB scripts CONFIGURE_DEPENDS csharp/* gdscript/* js/* lua/*)
foreach(script IN LISTS scripts)
  configure_file("${script}" "${folder}" COPYONLY)
endforeach()

# A fourth argument is the name under which it is exported with the recorder.
function(export_example example target ending)
  set(document "${PROJECT_SOURCE_DIR}/resources/examples/${example}.sandtable")
  if(ARGN)
    string(TOLOWER ${ARGN} example)
  endif()
  set(file "${folder}/${example}.${ending}")
  add_custom_command(OUTPUT "${file}" COMMAND sandtable-bench-exporter "${document}" ${target} "${file}" ${ARGN}
                     DEPENDS sandtable-bench-exporter "${document}")
  target_sources(sandtable-bench-deciding PRIVATE "${file}")
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h cpp/*.h)
add_executable(sandtable-bench-deciding ${sources})
target_include_directories(sandtable-bench-deciding SYSTEM PRIVATE "${PROJECT_BINARY_DIR}")
target_compile_definitions(sandtable-bench-deciding PRIVATE "DECIDING_DIR=\"${folder}\"")
target_link_libraries(sandtable-bench-deciding PRIVATE bench_support vm Qt6::Scxml)
# A game's host is compiled apart from its machines. Here GCC sees both, and would guess its way past the virtual calls.
target_compile_options(sandtable-bench-deciding PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-devirtualize>)

foreach(example monster guard boss hero)
  export_example(${example} cpp h)
  export_example(${example} lua lua)
endforeach()
export_example(monster csharp cs)
export_example(monster gdscript gd)
export_example(monster js mjs)
export_example(monster cpp h Recorded)
export_example(monster csharp cs Recorded)
export_example(monster gdscript gd Recorded)
export_example(monster js mjs Recorded)
export_example(monster lua lua Recorded)

set_property(GLOBAL APPEND PROPERTY SANDTABLE_TIDY_FLAGS "-isystem${PROJECT_BINARY_DIR}" "-DDECIDING_DIR=\"\"")
