#pragma once

#include "design_document/design_document.h"
#include "design_document/markup/html.h"
#include "design_document/markup/palette.h"
#include "design_document/subject.h"
#include "design_document/time_limit.h"
#include "model/site.h"

namespace sandtable::design {

/// What the chapters share while a page is written. Machines and scenarios are known by their positions.
class Page {
public:
    Page(const Document& whole, Request ofRequest);
    Page(const Page&) = delete;
    Page& operator=(const Page&) = delete;

    bool describes(int machine) const { return subject.machines.contains(machine); }
    /// Of a very large document, only the first states are.
    bool describes(int machine, StateId state) const;

    /// A state's or transition's place in document order, which unlike its id is the same after saving and opening.
    int numberOf(int machine, Item item) const;
    static QString anchorOf(int machine) { return "machine-" + QString::number(machine + 1); }
    QString anchorOf(int machine, StateId state) const;
    /// Only the name, if the page does not describe it. Likewise the next two.
    Html stateLink(int machine, StateId state) const;
    Html machineLink(const QString& name) const;
    Html scenarioLink(const QString& name) const;
    static QString scenarioAnchor(int scenario) { return "scenario-" + QString::number(scenario + 1); }
    /// A dot in the state's colour.
    Html stateSwatch(int machine, StateId state);

    TimeLimit startTimeLimit() const { return {request.timeLimitMs, request.cancelled}; }
    /// Something that the page lacks: a paragraph for the reader, and a notice for whoever exports it.
    Html leaveOut(const QString& sentence);
    const QStringList& notices() const { return m_notices; }

    const Request request;
    const Subject subject;
    const Document& document; ///< The subject's.
    Palette palette;
    int drawnParts = 0; ///< The states and transitions of the diagrams so far.
    int describedTransitions = 0;

private:
    struct Numbers {
        QHash<StateId, int> states;
        QHash<TransitionId, int> transitions;
        int describedStates = 0;
    };

    std::vector<Numbers> m_numbers;
    QStringList m_notices;
};

/// Of the scenarios, only so many are shown and played. Tests can use all.
inline constexpr int mostShownScenarios = 24;

/// A part of the page, with its entry in the table of contents. One without a body is left out.
struct Chapter {
    QString anchor;
    QString title;
    Html body;
    QString kicker;      ///< What sort of thing the title names.
    QList<Html> entries; ///< Links into it.
};

/// "the library ../guards.sandtable"
QString libraryTitle(const QString& library);
/// A tag that says where something comes from; nothing for the document's own.
Html libraryTag(const QString& library);
/// The content under a heading; nothing without content.
Html titled(const QString& heading, const Html& content, const QString& anchor = {});
/// "2.5 s"
QString secondsText(double seconds);

} // namespace sandtable::design
