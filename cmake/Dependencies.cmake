# Everything that the product links. CMAKE_PREFIX_PATH names other places to look than the system's own.

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Svg)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(GIF 5.1 REQUIRED)
find_package(LibXml2 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

# Makes the target NAME::NAME of a library that comes without a CMake package in some distributions.
function(sandtable_find name header)
  cmake_parse_arguments(ARG "" "FOLDER" "USES" ${ARGN})
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${ARG_FOLDER} REQUIRED)
  find_library(${name}_LIBRARY NAMES ${name} lib${name} REQUIRED)
  add_library(${name}::${name} UNKNOWN IMPORTED)
  set_target_properties(${name}::${name} PROPERTIES IMPORTED_LOCATION "${${name}_LIBRARY}")
  target_include_directories(${name}::${name} INTERFACE "${${name}_INCLUDE_DIR}")
  target_link_libraries(${name}::${name} INTERFACE ${ARG_USES})
endfunction()

sandtable_find(cdt cdt.h FOLDER graphviz)
sandtable_find(cgraph cgraph.h FOLDER graphviz USES cdt::cdt)
sandtable_find(gvc gvc.h FOLDER graphviz USES cgraph::cgraph)
sandtable_find(csv csv.h)
sandtable_find(yaml yaml.h)
sandtable_find(z3 z3++.h FOLDER z3)
sandtable_find(zstd zstd.h)
