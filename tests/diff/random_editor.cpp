#include "diff/random_editor.h"

#include "base/lists.h"
#include "edits/rename.h"
#include "edits/structure.h"

namespace sandtable::test {
namespace {

int stateTag(const Machine& machine, StateId state) {
    return machine.diagram.placements[state].textWidth;
}

int arrowTag(const Machine& machine, TransitionId transition) {
    return machine.diagram.routes[transition].textWidth;
}

int tagged(const Machine& machine, const QList<int>& ids, int (*tagOf)(const Machine&, int), int tag) {
    const auto found = std::ranges::find(ids, tag, [&](int id) { return tagOf(machine, id); });
    return found == ids.end() ? noId : *found;
}

StateId taggedState(const Machine& machine, int tag) {
    return tagged(machine, statesInside(machine), stateTag, tag);
}

TransitionId taggedArrow(const Machine& machine, int tag) {
    return tagged(machine, allTransitions(machine), arrowTag, tag);
}

} // namespace

Document withTags(Document document) {
    Machine& machine = document.machines[0];
    int tag = 0;
    for (const StateId state : statesInside(machine))
        machine.diagram.placements.edit(state).textWidth = ++tag;
    for (const TransitionId transition : allTransitions(machine))
        machine.diagram.routes.edit(transition).textWidth = ++tag;
    return document;
}

RandomEditor::RandomEditor(Document document, int seed, int side)
    : m_document(std::move(document)), m_random(2 * seed + side), m_fresh(1000 + 500 * side) {}

void RandomEditor::edit() {
    static constexpr std::array all{
        &RandomEditor::changeTransition,   &RandomEditor::addTransition, &RandomEditor::removeTransition,
        &RandomEditor::reorderTransitions, &RandomEditor::addState,      &RandomEditor::renameState,
        &RandomEditor::moveState,          &RandomEditor::removeState,   &RandomEditor::addLine,
        &RandomEditor::renameInput,        &RandomEditor::dragState,     &RandomEditor::editWorld};
    ++m_fresh;
    (this->*all[m_random.bounded(countOf(all))])();
}

StateId RandomEditor::anyState() {
    const QList<StateId> states = statesInside(machine());
    return states[m_random.bounded(countOf(states))];
}

TransitionId RandomEditor::anyTransition() {
    const QList<TransitionId> transitions = allTransitions(machine());
    return transitions.isEmpty() ? noId : transitions[m_random.bounded(countOf(transitions))];
}

void RandomEditor::note(const QString& subject, const std::function<bool(const Machine&)>& isIn) {
    m_edits << MadeEdit{subject, [=](const Document& document) { return isIn(document.machines[0]); }};
}

void RandomEditor::changeTransition() {
    const TransitionId id = anyTransition();
    if (id == noId)
        return;
    const int key = m_random.bounded(2);
    const auto field = key == 0 ? &Transition::when : &Transition::cooldown;
    const QString text = QString(key == 0 ? "time > %1" : "%1").arg(m_fresh);
    machine().transitions.edit(id).*field = text;
    const int tag = arrowTag(machine(), id);
    note(QString("field %1 of %2").arg(key).arg(tag),
         [=](const Machine& m) { return m.transitions[taggedArrow(m, tag)].*field == text; });
}

/// Its condition uses an input, whose name may be another by the time that it is looked for.
void RandomEditor::addTransition() {
    const int input = machine().inputs.isEmpty() ? -1 : m_random.bounded(countOf(machine().inputs));
    const auto condition = [=, fresh = m_fresh](const Machine& m) {
        return input < 0 ? QString("time > %1").arg(fresh)
                         : QString("%1 == %1 or time > %2").arg(m.inputs[input].name).arg(fresh);
    };
    const Transition added{.source = anyState(), .target = anyState(), .when = condition(machine())};
    machine().diagram.routes.edit(sandtable::addTransition(machine(), added)).textWidth = m_fresh;
    note(QString("new %1").arg(m_fresh),
         [=, tag = m_fresh, target = stateTag(machine(), added.target)](const Machine& m) {
             const Transition& found = m.transitions[taggedArrow(m, tag)];
             return found.when == condition(m) && stateTag(m, found.target) == target;
         });
}

void RandomEditor::removeTransition() {
    const TransitionId id = anyTransition();
    if (id == noId)
        return;
    note("*", [tag = arrowTag(machine(), id)](const Machine& m) { return taggedArrow(m, tag) == noId; });
    edits::remove(machine(), {{Part::Transition, id}});
}

void RandomEditor::reorderTransitions() {
    const StateId source = machine().transitions[anyTransition()].source;
    if (machine().states[source].transitions.size() < 2)
        return;
    QList<TransitionId>& list = machine().states.edit(source).transitions;
    list.move(1 + m_random.bounded(countOf(list) - 1), 0);
    note(QString("order in %1").arg(stateTag(machine(), source)),
         [first = arrowTag(machine(), list[0]), second = arrowTag(machine(), list[1])](const Machine& m) {
             const QList<TransitionId> all = allTransitions(m);
             return !all.contains(taggedArrow(m, second)) ||
                    all.indexOf(taggedArrow(m, first)) < all.indexOf(taggedArrow(m, second));
         });
}

void RandomEditor::addState() {
    const StateId parent = m_random.bounded(2) == 0 ? rootState : anyState();
    const QString name = QString("New %1").arg(m_fresh);
    const StateId state = sandtable::addState(machine(), parent, name);
    machine().states.edit(state).lasts = QString::number(m_fresh);
    machine().diagram.placements.edit(state).textWidth = m_fresh;
    note(name, [=, tag = m_fresh](const Machine& m) { return m.states[taggedState(m, tag)].name == name; });
}

void RandomEditor::renameState() {
    const StateId state = anyState();
    const QString name = QString("Renamed %1").arg(m_fresh);
    const int tag = stateTag(machine(), state);
    if (edits::rename(m_document, edits::symbolOf(0, {Part::State, state}), name).isEmpty())
        note(QString("name of %1").arg(tag),
             [=](const Machine& m) { return m.states[taggedState(m, tag)].name == name; });
}

void RandomEditor::moveState() {
    const StateId state = anyState();
    const StateId parent = anyState();
    if (!edits::canMove(machine(), state, parent) || machine().states[state].parent == parent)
        return;
    // A move forgets the routes that have the tags.
    const auto routes = machine().diagram.routes;
    edits::moveState(machine(), state, parent);
    machine().diagram.routes = routes;
    note("*", [own = stateTag(machine(), state), around = stateTag(machine(), parent)](const Machine& m) {
        return stateTag(m, m.states[taggedState(m, own)].parent) == around;
    });
}

void RandomEditor::removeState() {
    const StateId state = anyState();
    if (statesInside(machine()).size() - statesInside(machine(), state).size() < 3)
        return;
    note("*", [tag = stateTag(machine(), state)](const Machine& m) { return taggedState(m, tag) == noId; });
    edits::remove(machine(), {{Part::State, state}});
}

void RandomEditor::addLine() {
    const StateId state = anyState();
    const QString line = QString("message(\"%1\")").arg(m_fresh);
    QStringList& lines = machine().states.edit(state).enter;
    lines.insert(m_random.bounded(countOf(lines) + 1), line);
    note(line, [=, tag = stateTag(machine(), state)](const Machine& m) {
        return m.states[taggedState(m, tag)].enter.contains(line);
    });
}

void RandomEditor::renameInput() {
    if (machine().inputs.isEmpty())
        return;
    const int input = m_random.bounded(countOf(machine().inputs));
    const QString name = QString("in%1").arg(m_fresh);
    if (edits::rename(m_document, edits::symbolOf(0, {Part::Input, input}), name).isEmpty())
        note(QString("name of input %1").arg(input), [=](const Machine& m) { return m.inputs[input].name == name; });
}

void RandomEditor::dragState() {
    machine().diagram.placements.edit(anyState()).position = QPointF(m_fresh, 0);
}

void RandomEditor::editWorld() {
    if (m_document.kinds.isEmpty() || m_document.scenarios.isEmpty())
        return;
    const double value = m_fresh;
    if (m_random.bounded(2) == 0) {
        const int kind = m_random.bounded(countOf(m_document.kinds));
        m_document.kinds[kind].health = value;
        m_edits << MadeEdit{QString("kind %1").arg(kind),
                            [=](const Document& d) { return d.kinds[kind].health == value; }};
    } else {
        m_document.scenarios[0].pieces << Piece{.type = PieceType::Place, .radius = value};
        m_edits << MadeEdit{QString("piece %1").arg(value), [=](const Document& d) {
                                return indexWhere(d.scenarios[0].pieces, &Piece::radius, value) >= 0;
                            }};
    }
}

} // namespace sandtable::test
