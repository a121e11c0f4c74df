#include "design_document/page.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "formats/libraries/library_paths.h"
#include "render/theme.h"

#include <QDir>

namespace sandtable::design {

Page::Page(const Document& whole, Request ofRequest)
    : request(std::move(ofRequest)), subject(subjectOf(whole, request)), document(subject.document),
      m_numbers(document.machines.size()), m_notices(subject.omissions) {
    constexpr int mostDescribedStates = 2000;
    int room = mostDescribedStates;
    for (const int position : subject.machines) {
        const Machine& machine = document.machines[position];
        Numbers& numbers = m_numbers[position];
        for (const StateId state : statesInside(machine))
            numbers.states.insert(state, countOf(numbers.states) + 1);
        for (const TransitionId transition : allTransitions(machine))
            numbers.transitions.insert(transition, countOf(numbers.transitions) + 1);
        numbers.describedStates = std::min(room, countOf(numbers.states));
        room -= numbers.describedStates;
    }
}

bool Page::describes(int machine, StateId state) const {
    const int number = numberOf(machine, {Part::State, state});
    return number > 0 && number <= m_numbers[machine].describedStates;
}

int Page::numberOf(int machine, Item item) const {
    return (item.part == Part::State ? m_numbers[machine].states : m_numbers[machine].transitions).value(item.id);
}

QString Page::anchorOf(int machine, StateId state) const {
    return anchorOf(machine) + "-state-" + QString::number(numberOf(machine, {Part::State, state}));
}

Html Page::stateLink(int machine, StateId state) const {
    const QString name = displayName(document.machines[machine], state);
    return describes(machine, state) ? linkTo(anchorOf(machine, state), name) : Html(name);
}

Html Page::machineLink(const QString& name) const {
    const int machine = name.isEmpty() ? -1 : indexNamed(document.machines, name);
    return describes(machine) ? linkTo(anchorOf(machine), name) : Html(name);
}

Html Page::scenarioLink(const QString& name) const {
    const int scenario = indexNamed(document.scenarios, name);
    return scenario < 0 || scenario >= mostShownScenarios ? Html(name) : linkTo(scenarioAnchor(scenario), name);
}

Html Page::stateSwatch(int machine, StateId state) {
    const QString color = palette.swatch(render::stateColor(document.machines[machine], state));
    return element("span", {{"class", "swatch " + color}}, {});
}

Html Page::leaveOut(const QString& sentence) {
    if (!m_notices.contains(sentence))
        m_notices << sentence;
    return styled("p", "cut", sentence);
}

QString libraryTitle(const QString& library) {
    // Where a file lies on the designer's disk is nothing to the reader.
    return isBuiltInLibrary(library)
               ? Tr::tr("the built-in library %1").arg(library.section(':', 1))
               : Tr::tr("the library %1").arg(QDir::isAbsolutePath(library) ? QFileInfo(library).fileName() : library);
}

Html libraryTag(const QString& library) {
    return library.isEmpty() ? Html() : styled("span", "tag", Tr::tr("from %1").arg(libraryTitle(library)));
}

Html titled(const QString& heading, const Html& content, const QString& anchor) {
    return content.isEmpty() ? Html() : element("h3", {{"id", anchor}}, heading) + content;
}

QString secondsText(double seconds) {
    return Tr::tr("%1\u00a0s").arg(numberText(seconds));
}

} // namespace sandtable::design
