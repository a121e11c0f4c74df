#include "design_document/page.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "render/theme.h"

namespace sandtable::design {

Page::Page(const Document& ofDocument, Request ofRequest) : document(ofDocument), request(std::move(ofRequest)) {
    for (const Machine& machine : document.machines) {
        Numbers& numbers = m_numbers.emplace_back();
        for (const StateId state : statesInside(machine))
            numbers.states.insert(state, countOf(numbers.states) + 1);
        for (const TransitionId transition : allTransitions(machine))
            numbers.transitions.insert(transition, countOf(numbers.transitions) + 1);
    }
}

int Page::numberOf(int machine, Item item) const {
    return (item.part == Part::State ? m_numbers[machine].states : m_numbers[machine].transitions).value(item.id);
}

QString Page::anchorOf(int machine, StateId state) const {
    return anchorOf(machine) + "-state-" + QString::number(numberOf(machine, {Part::State, state}));
}

Html Page::stateLink(int machine, StateId state) const {
    return linkTo(anchorOf(machine, state), displayName(document.machines[machine], state));
}

Html Page::machineLink(const QString& name) const {
    const int machine = name.isEmpty() ? -1 : indexNamed(document.machines, name);
    return machine < 0 ? Html(name) : linkTo(anchorOf(machine), name);
}

Html Page::scenarioLink(const QString& name) const {
    const int scenario = indexNamed(document.scenarios, name);
    return scenario < 0 ? Html(name) : linkTo(scenarioAnchor(scenario), name);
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

Html libraryTag(const QString& library) {
    return library.isEmpty() ? Html() : styled("span", "tag", Tr::tr("from the library %1").arg(library));
}

Html titled(const QString& heading, const Html& content, const QString& anchor) {
    return content.isEmpty() ? Html() : element("h3", {{"id", anchor}}, heading) + content;
}

QString secondsText(double seconds) {
    return Tr::tr("%1\u00a0s").arg(numberText(seconds));
}

} // namespace sandtable::design
