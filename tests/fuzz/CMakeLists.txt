# One program serves every parser.
add_executable(sandtable-fuzz parsers.cpp)
target_link_libraries(sandtable-fuzz PRIVATE ${SANDTABLE_CORE})
target_link_options(sandtable-fuzz PRIVATE -fsanitize=fuzzer)
