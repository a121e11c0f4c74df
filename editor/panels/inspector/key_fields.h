#pragma once

#include "panels/lens.h"

/// The keys that play an input or an event in the preview. A key is bound by pressing it.
namespace sandtable::ui {

void addKeyFields(Form& form, OpenDocument& document, const Lens<Declaration>& input);
void addKeyFields(Form& form, const Lens<Event>& event);

} // namespace sandtable::ui
