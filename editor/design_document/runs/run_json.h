#pragma once

#include "design_document/runs/recorded_run.h"

namespace sandtable::design {

/// As resources/runtimes/html/recording.d.ts describes it. No text in it can end the script element that holds it.
Html runsJson(const QList<RecordedRun>& runs);

} // namespace sandtable::design
