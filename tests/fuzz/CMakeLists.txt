# One program serves every parser.
add_executable(sandtable-fuzz entry.cpp ../support/parsers.cpp)
target_include_directories(sandtable-fuzz PRIVATE ..)
target_link_libraries(sandtable-fuzz PRIVATE ${SANDTABLE_CORE})
target_link_options(sandtable-fuzz PRIVATE -fsanitize=fuzzer)
