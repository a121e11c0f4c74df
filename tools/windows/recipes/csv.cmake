# A DLL, so that it can be replaced, as its licence asks.
add_library(csv SHARED ${SOURCES}/libcsv/libcsv.c)
install(TARGETS csv)
install(FILES ${SOURCES}/libcsv/csv.h TYPE INCLUDE)
