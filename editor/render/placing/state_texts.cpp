#include "render/placing/state_boxes.h"

#include "base/tr.h"

namespace sandtable::render {
namespace {

Outline::Form formOf(StateKind kind) {
    switch (kind) {
    case StateKind::Choice: return Outline::Form::Diamond;
    case StateKind::Final:
    case StateKind::History:
    case StateKind::DeepHistory: return Outline::Form::Circle;
    case StateKind::Plain:
    case StateKind::Parallel:
    case StateKind::Priority:
    case StateKind::Sequence: break;
    }
    return Outline::Form::Box;
}

QString kindLabelOf(const State& state) {
    switch (state.kind) {
    case StateKind::Parallel: return Tr::tr("parallel");
    case StateKind::Priority: return Tr::tr("priority");
    case StateKind::Sequence: return state.resume ? Tr::tr("sequence, resumes") : Tr::tr("sequence");
    case StateKind::Plain: return state.resume ? Tr::tr("resumes") : QString();
    case StateKind::Choice:
    case StateKind::Final:
    case StateKind::History:
    case StateKind::DeepHistory: break;
    }
    return {};
}

struct Describer {
    Figure& figure;
    const Machine& machine;
    Purpose purpose;
    const Figure* earlier;
    const std::function<bool(StateId)>& isAsBefore;

    void describe(StateId id, bool isShown) const {
        const State& state = machine.states[id];
        StateShape& own = figure.states[id];
        const bool isEntered = id == figure.top || isInside(machine, figure.top, id);
        own.isShown = isShown;
        own.isOpen =
            id != rootState && !state.children.isEmpty() && (isEntered || !machine.diagram.placements[id].folded);
        addText(id);
        own.offersStep = purpose != Purpose::Picture && state.kind == StateKind::Sequence &&
                         (own.isOpen || state.children.isEmpty());
        if (state.children.isEmpty() && machine.states[state.parent].kind == StateKind::Plain)
            own.form = formOf(state.kind);
        const StateId initial = initialChild(machine, id);
        for (int index = 0; index < state.children.size(); ++index) {
            StateShape& child = figure.states[state.children[index]];
            child.rank = index + 1;
            child.isStacked = traitsOf(state.kind).stacksChildren;
            child.isInitial = state.children[index] == initial && !child.isStacked;
            child.isStep = state.kind == StateKind::Sequence;
            child.isRegion = state.kind == StateKind::Parallel;
            child.listInset = child.isStacked ? own.listInset + (child.isRegion ? 0 : listPadding) : 0;
            describe(state.children[index], isShown && (id == rootState || own.isOpen));
        }
        if (state.kind == StateKind::Sequence)
            alignRows(state.children);
    }

    void addText(StateId id) const {
        StateShape& own = figure.states[id];
        if (earlier && isAsBefore(id)) {
            const StateShape& before = earlier->states[id];
            std::tie(own.title, own.body, own.kindLabel, own.timing) =
                std::tie(before.title, before.body, before.kindLabel, before.timing);
            return;
        }
        own.title = wrapped(displayName(machine, id).simplified(), TextStyle::Name, 320, 1).value(0);
        own.body = bodyOf(machine, id, figure.isDense);
        own.kindLabel = kindLabelOf(machine.states[id]);
        own.timing = timingOf(machine, id);
    }

    /// The bodies of a sequence's rows begin in one column.
    void alignRows(QList<StateId> rows) const {
        rows.removeIf([&](StateId row) { return !isListRow(machine, row); });
        double widest = 0;
        for (const StateId row : std::as_const(rows))
            widest = std::max(widest, textWidth(figure.states[row].title, TextStyle::Name));
        for (const StateId row : std::as_const(rows))
            figure.states[row].bodyIndent = badgeSize + 6 + widest + 14;
    }
};

} // namespace

void describeStates(Figure& figure, const Machine& machine, Purpose purpose, const Figure* earlier,
                    const std::function<bool(StateId)>& isAsBefore) {
    figure.states.resize(machine.states.end());
    Describer{figure, machine, purpose, earlier, isAsBefore}.describe(rootState, true);
    figure.states[rootState].isShown = !machine.states[rootState].transitions.isEmpty();
}

} // namespace sandtable::render
