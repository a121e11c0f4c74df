#pragma once

#include "expr/syntax.h"
#include "model/document.h"
#include "model/site.h"

namespace sandtable::edits {

/// A part of the text at a site.
struct Excerpt {
    int owner = 0; ///< As in owners.h.
    Site site;
    expr::Span span;
};

/// Empty if nothing stands there.
QString sourceAt(const Machine& machine, const Site& site);

/// Why no function could take its place, whatever that were called; or nothing.
QString whyNotExtractable(const Document& document, const Excerpt& excerpt);

/// Gives the owner a function whose value is the excerpt, and calls it in its place. What a function cannot see becomes
/// a parameter of the same name. The machine runs as before; or else the document is left alone, and this says why.
[[nodiscard]] QString extractFunction(Document& document, const Excerpt& excerpt, const QString& name);

} // namespace sandtable::edits
