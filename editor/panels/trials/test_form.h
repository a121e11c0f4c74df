#pragma once

#include "panels/field_editors.h"

namespace sandtable::ui {

/// All of a scenario test but its name.
void buildTestForm(Form& form, OpenDocument& document, const Lens<ScenarioTest>& test);

} // namespace sandtable::ui
