sandtable_shared_header(editor_header LINKS Qt6::Widgets
  HEADERS <QtWidgets> <algorithm> <array> <cmath> <functional> <memory> <optional> <span> <variant> <vector>)

# Every module here is compiled against Widgets so that all can share one precompiled header.
function(sandtable_editor_module name)
  sandtable_module(${name} HEADER editor_header ${ARGN})
  target_link_libraries(${name} PUBLIC Qt6::Widgets)
endfunction()

sandtable_editor_module(render    LINKS ${SANDTABLE_CORE} Qt6::Svg)
sandtable_editor_module(animation LINKS render USES GIF::GIF)
sandtable_editor_module(design_document LINKS render)
sandtable_editor_module(exporting LINKS design_document)
sandtable_editor_module(widgets   MOC LINKS render)
sandtable_editor_module(document  MOC LINKS widgets)
sandtable_editor_module(importing MOC LINKS document)
sandtable_editor_module(playback  MOC LINKS document)
sandtable_editor_module(diagram   MOC LINKS playback)
sandtable_editor_module(preview   MOC LINKS playback importing)
sandtable_editor_module(panels    MOC LINKS playback exporting importing)

sandtable_embed(render fonts)
