#pragma once

#include "document/open_document.h"
#include "render/figure.h"

namespace sandtable::ui {

enum class Arranging { Left, Centre, Right, Top, Middle, Bottom, SpreadAcross, SpreadDown };

/// Lines the selected states up, or makes the gaps between them equal. Says so if there are too few.
void arrangeStates(OpenDocument& document, const render::Figure& figure, Arranging how);

} // namespace sandtable::ui
