#pragma once

#include "document/open_document.h"

namespace sandtable::ui {

/// That of a library which cannot be used in full.
inline constexpr const char* troubleIcon = "exclamation-triangle-fill";

/// A row of the outline.
struct OutlineEntry {
    int depth = 0;
    QString text;
    QString icon;
    std::optional<Selection> selects; ///< Only its subject's half counts.
    QString table;
    bool isOpen = false;
    Part lists = Part::Machine; ///< For a heading: the sort of declarations under it,
    int machine = 0;            ///< and whose they are.
    QString path;               ///< By which it is known from one version of the document to the next.
    bool hidesRows = false;     ///< Those under it are listed only once it is opened.
    QString library;            ///< For the row of one.
    QString tip;

    bool operator==(const OutlineEntry&) const = default;
};

/// Each row before those under it. `opened` has the paths that the user has opened or closed. A large document lists
/// only what is open or leads to the selection, and long lists in ranges, so that this costs no more than in a small
/// one.
std::vector<OutlineEntry> listDocument(const Document& document, const Selection& selection,
                                       const QHash<QString, bool>& opened);
/// Names first, then the expressions that hold the text, and the transitions whose name, event or note does.
std::vector<OutlineEntry> listMatches(const Document& document, int currentMachine, const QString& text);

} // namespace sandtable::ui
