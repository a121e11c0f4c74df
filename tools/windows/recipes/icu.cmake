# ICU's own cross build needs a native build first. This one has what Qt uses: converters, case and collation.
set(icu ${SOURCES}/icu/source)
set(settings U_STATIC_IMPLEMENTATION UCONFIG_NO_FORMATTING=1 UCONFIG_NO_TRANSLITERATION=1 UCONFIG_NO_REGULAR_EXPRESSIONS=1
             UCONFIG_NO_BREAK_ITERATION=1 UCONFIG_NO_IDNA=1 UCONFIG_NO_SERVICE=1)
add_compile_definitions(${settings})
include_directories(${icu}/common ${icu}/i18n)

file(GLOB sources ${icu}/common/*.cpp)
add_library(icuuc STATIC ${sources})
target_compile_definitions(icuuc PRIVATE U_COMMON_IMPLEMENTATION)

file(GLOB sources ${icu}/i18n/*.cpp)
list(FILTER sources INCLUDE REGEX "(coll|ucol|bocsu|sortkey|ucln_in|uitercollation|coleitr|scriptset)[^/]*$")
add_library(icuin STATIC ${sources})
target_compile_definitions(icuin PRIVATE U_I18N_IMPLEMENTATION)

file(CONFIGURE OUTPUT data.c CONTENT [[
__asm__(".section .rdata\n.balign 16\n.globl icudt72_dat\nicudt72_dat: .incbin \"${icu}/data/in/icudt72l.dat\"");
]])
add_library(icudt STATIC ${CMAKE_CURRENT_BINARY_DIR}/data.c)

install(TARGETS icuuc icuin icudt)
install(DIRECTORY ${icu}/common/unicode ${icu}/i18n/unicode TYPE INCLUDE)
