#pragma once

#include "formats/converted.h"

namespace sandtable {

/// Reads a W3C SCXML chart as a machine with `scxml` rules, or gives back the machine that an untouched export of
/// ours was made from. Throws Error.
Imported readScxml(const QByteArray& bytes, const QString& name);

Exported writeScxml(const Machine& machine);

} // namespace sandtable
