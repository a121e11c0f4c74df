#pragma once

#include "document/open_document.h"

namespace sandtable::ui {

/// Asks for a name, and makes a function of what is selected in the field that has the focus in `window`; or says why
/// that cannot be.
void extractSelection(OpenDocument& document, QWidget& window);

} // namespace sandtable::ui
