# Compiler flags, and the tools that make rebuilds quick where they are installed.

add_compile_definitions(QT_DISABLE_DEPRECATED_BEFORE=0x060400 QT_NO_FOREACH)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
  # Fused multiply-adds round differently, and a seed must give the same run on every processor.
  add_compile_options(-ffp-contract=off)
  # Designated initialisers leave members at their defaults on purpose.
  add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
  # GCC 12 takes the copy of an empty std::optional for a read of its value.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  if(SANDTABLE_WERROR)
    add_compile_options(-Werror)
  endif()
endif()

if(MINGW)
  # The limits on nesting are set for the stack that Linux gives a thread.
  add_link_options(LINKER:--stack,8388608)
  add_compile_options(-Wa,-mbig-obj)
endif()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM)
  # The sloppiness is what ccache asks for with precompiled headers.
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime "${CCACHE_PROGRAM}")
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_options(-fpch-preprocess)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
  endif()
endif()

find_program(MOLD_PROGRAM mold)
if(MOLD_PROGRAM AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_link_options(-fuse-ld=mold)
endif()
