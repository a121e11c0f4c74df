# Z3 builds several times sooner in unity batches. These sources define names that others of their batch define too.
function(compile_clashing_sources_alone)
  foreach(source model/model_v2_pp.cpp opt/pb_sls.cpp tactic/smtlogics/qfbv_tactic.cpp)
    get_filename_component(folder "${source}" DIRECTORY)
    set_source_files_properties(src/${source} DIRECTORY src/${folder} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endforeach()
endfunction()
cmake_language(DEFER CALL compile_clashing_sources_alone)
