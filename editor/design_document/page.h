#pragma once

#include "design_document/design_document.h"
#include "design_document/markup/html.h"
#include "design_document/markup/palette.h"
#include "model/site.h"

namespace sandtable::design {

/// What the chapters share while a page is written. Machines and scenarios are known by their positions.
class Page {
public:
    Page(const Document& ofDocument, Request ofRequest);

    /// A state's or transition's place in document order, which unlike its id is the same after saving and opening.
    int numberOf(int machine, Item item) const;
    static QString anchorOf(int machine) { return "machine-" + QString::number(machine + 1); }
    QString anchorOf(int machine, StateId state) const;
    Html stateLink(int machine, StateId state) const;
    /// Only the name, if there is no such machine. Likewise the next.
    Html machineLink(const QString& name) const;
    Html scenarioLink(const QString& name) const;
    static QString scenarioAnchor(int scenario) { return "scenario-" + QString::number(scenario + 1); }
    /// A dot in the state's colour.
    Html stateSwatch(int machine, StateId state);

    /// Something that the page lacks: a paragraph for the reader, and a notice for whoever exports it.
    Html leaveOut(const QString& sentence);
    const QStringList& notices() const { return m_notices; }

    const Document& document;
    const Request request;
    Palette palette;

private:
    struct Numbers {
        QHash<StateId, int> states;
        QHash<TransitionId, int> transitions;
    };

    std::vector<Numbers> m_numbers;
    QStringList m_notices;
};

/// A part of the page, with its entry in the table of contents. One without a body is left out.
struct Chapter {
    QString anchor;
    QString title;
    Html body;
    QString kicker;      ///< What sort of thing the title names.
    QList<Html> entries; ///< Links into it.
};

/// A tag that says where something comes from; nothing for the document's own.
Html libraryTag(const QString& library);
/// The content under a heading; nothing without content.
Html titled(const QString& heading, const Html& content, const QString& anchor = {});
/// "2.5 s"
QString secondsText(double seconds);

} // namespace sandtable::design
