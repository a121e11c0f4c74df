#pragma once

#include "edits/references.h"

/// A document's parts are what a library can give: machines, functions, curves, kinds and skills.
namespace sandtable::edits {

/// Calls `visit` with a pointer to each of Document's lists of parts.
template <class Visit>
void forEachPartList(const Visit& visit) {
    visit(&Document::machines);
    visit(&Document::functions);
    visit(&Document::curves);
    visit(&Document::kinds);
    visit(&Document::skills);
}

struct PartOrigin {
    Symbol symbol;
    QString name;
    QString library; ///< Empty for the document's own.

    bool operator==(const PartOrigin&) const = default;
};

/// Nothing for a symbol that is no part, such as a state or a machine's own function.
std::optional<PartOrigin> partNamedBy(const Document& document, const Symbol& symbol);
/// The part in which something is written. Nothing for a scenario, a test and the like.
std::optional<PartOrigin> partAround(const Document& document, const Location& location);

/// Says that a library's part cannot be changed, and what to do.
QString readOnlyNotice(const QString& name, const QString& library);
/// That notice, if an edit has changed or removed what is from a library. Otherwise nothing.
QString whyReadOnly(const Document& before, const Document& after);
/// What an edit has made by copying a library's part becomes the document's own.
void claimCopies(const Document& before, Document& after);

/// No part says any longer which library it is from.
Document withLibrariesAsOwn(Document document);

/// Appends a copy with a free name, which the document's own uses then name. Libraries go on using the original.
/// Gives the copy's symbol.
Symbol makeOwnCopy(Document& document, const Symbol& part);

/// A machine that was read again, with the ids that its states and transitions had under the same names before.
Machine withIdsOf(const Machine& earlier, const Machine& machine);

} // namespace sandtable::edits
