#pragma once

#include "playback/playback.h"

namespace sandtable::ui {

class Form;

/// Adds the followed agent's tasks, claims and waiting events to Watch, as far as its machine has any. Once
/// `isOutdated` holds, the rows read and do nothing.
void addTaskRows(Form& form, Playback& playback, const std::function<bool()>& isOutdated);

} // namespace sandtable::ui
