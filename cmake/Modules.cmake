# Each folder under core/ and editor/ is one library. Its sources are whatever the folder and its subfolders hold,
# but for `worker`, which is a program of its own.

# A precompiled header that several targets share. They must all be built with the same flags.
function(sandtable_shared_header name)
  cmake_parse_arguments(ARG "" "" "HEADERS;LINKS" ${ARGN})
  file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp" CONTENT "")
  add_library(${name} OBJECT "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  target_link_libraries(${name} PRIVATE ${ARG_LINKS})
  target_precompile_headers(${name} PRIVATE ${ARG_HEADERS})
endfunction()

function(sandtable_module name)
  cmake_parse_arguments(ARG "MOC" "HEADER;FOLDER" "LINKS;USES" ${ARGN})
  if(NOT ARG_FOLDER)
    set(ARG_FOLDER ${name})
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${ARG_FOLDER}/*.cpp" "${ARG_FOLDER}/*.h")
  list(FILTER sources EXCLUDE REGEX "/${ARG_FOLDER}/worker/")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(${name} PUBLIC ${ARG_LINKS} PRIVATE ${ARG_USES})
  target_precompile_headers(${name} REUSE_FROM ${ARG_HEADER})
  set_target_properties(${name} PROPERTIES AUTOMOC ${ARG_MOC})
endfunction()

# A folder of resources/ becomes a source of the module, so whatever links that has it.
function(sandtable_embed module name)
  set(folder "${PROJECT_SOURCE_DIR}/resources/${name}")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
  list(TRANSFORM files REPLACE ".+" "<file alias=\"\\0\">${folder}/\\0</file>")
  string(JOIN "\n" files ${files})
  file(CONFIGURE OUTPUT ${name}.qrc CONTENT "<RCC><qresource prefix=\"/${name}\">\n${files}\n</qresource></RCC>\n")
  qt_add_resources(embedded "${CMAKE_CURRENT_BINARY_DIR}/${name}.qrc")
  target_sources(${module} PRIVATE ${embedded})
endfunction()
