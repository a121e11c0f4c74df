#pragma once

#include "formats/converted.h"

namespace sandtable {

/// Whether the text is a Mermaid state diagram, or Markdown that holds one.
bool isMermaid(const QString& text);

/// Reads a `stateDiagram`, bare or in a Markdown fence. Throws Error.
Imported readMermaid(const QString& text, const QString& name);

Exported writeMermaid(const Machine& machine);

} // namespace sandtable
