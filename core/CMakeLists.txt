sandtable_shared_header(core_header LINKS Qt6::Core
  HEADERS <QCoreApplication> <QHash> <QList> <QMap> <QPointF> <QRectF> <QSet> <QStringList>
          <algorithm> <array> <cmath> <functional> <memory> <optional> <span> <variant> <vector>)

sandtable_module(base       HEADER core_header LINKS Qt6::Core)
sandtable_module(expr       HEADER core_header LINKS base)
sandtable_module(model      HEADER core_header LINKS expr)
sandtable_module(vocabulary HEADER core_header LINKS model expr)
sandtable_module(compiler   HEADER core_header LINKS model expr vocabulary USES Boost::headers)
sandtable_module(vm         HEADER core_header LINKS compiler)
sandtable_module(layout     HEADER core_header LINKS base USES Boost::headers)
sandtable_module(formats    HEADER core_header LINKS model vocabulary
                 USES compiler edits layout LibXml2::LibXml2 yaml::yaml nlohmann_json::nlohmann_json cgraph::cgraph
                      ZLIB::ZLIB zstd::zstd csv::csv)
sandtable_module(edits      HEADER core_header LINKS model vocabulary USES compiler)
sandtable_module(diff       HEADER core_header LINKS edits)
sandtable_module(nav        HEADER core_header LINKS base USES Boost::headers)
sandtable_module(sim        HEADER core_header LINKS vm nav)
# "debug" is a keyword in CMake's lists of libraries.
sandtable_module(debugging  HEADER core_header LINKS sim USES simdjson::simdjson FOLDER debug)
sandtable_module(analysis   HEADER core_header LINKS debugging diff USES Boost::headers)
sandtable_module(trials     HEADER core_header LINKS debugging)
# CMake 3.31 keeps the name "codegen" for itself.
sandtable_module(generating HEADER core_header LINKS vm FOLDER codegen)

# The interpreter's handlers are short. Where one straddles two cache lines, a think takes some 5% longer.
# Clang refuses a precompiled header that was made with another alignment.
target_compile_options(vm PRIVATE $<$<CXX_COMPILER_ID:GNU>:-falign-functions=64>)

sandtable_embed(generating runtimes)
sandtable_embed(formats libraries)

# Graphviz can abort and cannot be cancelled, so it runs in a program of its own.
add_executable(sandtable-layout layout/worker/main.cpp)
target_link_libraries(sandtable-layout PRIVATE layout gvc::gvc)

# So does Z3, which can ignore an interruption for minutes.
add_executable(sandtable-solver analysis/worker/main.cpp)
target_include_directories(sandtable-solver PRIVATE .)
target_link_libraries(sandtable-solver PRIVATE z3::z3 Threads::Threads)
add_dependencies(analysis sandtable-solver)

# Both talk only through pipes. Windows would start a hidden console for each, which can outlive one that is cancelled.
set_target_properties(sandtable-layout sandtable-solver PROPERTIES WIN32_EXECUTABLE ON qt_no_entrypoint ON)

set(SANDTABLE_CORE formats diff edits analysis trials generating layout PARENT_SCOPE)
