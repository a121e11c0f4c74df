file(GLOB icons CONFIGURE_DEPENDS icons/*.svg)
file(GLOB examples CONFIGURE_DEPENDS examples/*.sandtable)

file(GLOB_RECURSE manual CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*")

add_library(resources OBJECT)
qt_add_resources(resources manual PREFIX / BASE "${PROJECT_SOURCE_DIR}" FILES ${manual} "${PROJECT_SOURCE_DIR}/README.md")
target_link_libraries(resources PRIVATE Qt6::Core)
qt_add_resources(resources own PREFIX / BASE "${CMAKE_CURRENT_SOURCE_DIR}" FILES ${examples} ${icons}
                 "${CMAKE_CURRENT_SOURCE_DIR}/sandtable.svg")
