#include "compiler/inlining.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "compiler/machine_insertion.h"
#include "compiler/validate.h"

#include <map>

namespace sandtable::engine {
namespace {

using expr::SymbolKind;

/// The built-in words, enum values and document's functions that a machine uses, which a declaration would hide.
QSet<QString> hideableNames(const MachineScope& scope) {
    const Machine& machine = scope.machine();
    QSet<QString> hideable;
    forEachSource(machine, [&](const Site& site, const QString& source) {
        const Checked checked = scope.check(site, source);
        expr::forEachNode(checked.tree, [&](const expr::Node& node) {
            const SymbolKind kind = node.binding.kind;
            const bool isHideable = kind == SymbolKind::Builtin || kind == SymbolKind::EnumValue ||
                                    ((kind == SymbolKind::Function || kind == SymbolKind::Curve) &&
                                     !isOwnFunctionOrCurve(machine, node.binding));
            if (isHideable && node.kind == expr::Kind::Name && site.field != Field::Preview)
                hideable << node.text;
        });
    });
    return hideable;
}

/// What a copy of a machine counts towards limits::insertedSize.
struct CopySize {
    CopySize() = default;
    explicit CopySize(const Machine& machine)
        : parts(statesInside(machine).size() + allTransitions(machine).size() + declaredNames(machine).size()) {
        forEachSource(machine, [&](const Site& /*site*/, const QString& source) { characters += source.size(); });
    }

    /// The host's name is put before those in the copy.
    qsizetype in(const State& host) const { return characters + parts * std::max<qsizetype>(20, host.name.size()); }

    qsizetype parts = 0;
    qsizetype characters = 0;
};

class Inliner {
public:
    explicit Inliner(const DocumentIndex& index) : m_index(index), m_names(index.givenNames()) {}

    Machine run(const Machine& machine, std::vector<Problem>& problems) {
        QList<StateId> hosts = statesInside(machine);
        int states = countOf(hosts);
        hosts.removeIf([&](StateId id) { return machine.states[id].machine.isEmpty(); });
        if (hosts.isEmpty())
            return machine;
        m_open << machine.name;
        Machine whole = machine;
        const Report report{machine, problems};
        Declared declared(whole);
        QSet<QString> hideable = hideableNames(MachineScope(machine, m_names));
        for (const StateId host : hosts) {
            const Inner* inner = innerOf(machine, host, report);
            whole.states.edit(host).machine.clear();
            if (inner && fits(*inner, machine, host, states, report)) {
                states += inner->states;
                m_inserted += inner->size.in(machine.states[host]);
                insertMachine(whole, declared, host, *inner->scope, report);
                hideable += inner->hideable;
                reportHidden(declared, *inner, hideable, host, report);
            }
            whole.states.edit(host).arguments.clear();
        }
        linkInnerTargets(machine, whole);
        m_open.removeLast();
        return whole;
    }

private:
    struct Inner {
        std::optional<MachineScope> scope;
        std::vector<Problem> problems;
        QSet<QString> hideable;
        QStringList names; ///< That it declares, and those that are hideable.
        int states = 0;
        int depth = 0;
        CopySize size;
    };

    /// A transition may lead to a state of an inner machine, which is there only now.
    static void linkInnerTargets(const Machine& own, Machine& whole) {
        QList<TransitionId> unlinked;
        for (TransitionId id = 0; id < own.transitions.end(); ++id)
            if (!own.transitions[id].unknownTarget.isEmpty())
                unlinked << id;
        if (unlinked.isEmpty())
            return;
        const QList<StateId> states = statesInside(whole);
        const NameIndex names(stateNames(whole));
        for (const TransitionId id : std::as_const(unlinked)) {
            if (const int target = names.positionOf(own.transitions[id].unknownTarget); target >= 0) {
                whole.transitions.edit(id).target = states[target];
                whole.transitions.edit(id).unknownTarget.clear();
            }
        }
    }

    const Inner* innerOf(const Machine& machine, StateId host, const Report& report) {
        const State& state = machine.states[host];
        const Machine* used = m_index.machineNamed(state.machine);
        QString why;
        if (!used)
            why = Tr::tr("There is no machine “%1”.").arg(state.machine) +
                  didYouMeanOneOf(state.machine, m_index.machines());
        else if (m_open.contains(state.machine))
            why = Tr::tr("“%1” would include itself.").arg(state.machine);
        else if (m_open.size() > limits::stateLevels)
            why = Tr::tr("Machines are nested deeper than the limit of %1 levels.").arg(limits::stateLevels);
        else if (state.kind != StateKind::Plain || !state.children.isEmpty())
            why = Tr::tr("A state with a machine inside has no kind and no states of its own.");
        else if (used->controls != Controls::Nothing && used->controls != machine.controls)
            why = Tr::tr("“%1” controls something else than this machine does.").arg(state.machine);
        else if (used->rules != machine.rules)
            why = Tr::tr("“%1” follows other rules than this machine does.").arg(state.machine);
        if (!why.isEmpty()) {
            report.error(used ? ProblemCode::Structure : ProblemCode::UnknownName, {Part::State, host}, why);
            return nullptr;
        }
        if (!m_inners.contains(used->name)) {
            Inner inner;
            const Machine& whole = inner.scope.emplace(run(*used, inner.problems), m_names).machine();
            inner.hideable = hideableNames(*inner.scope);
            inner.names = declaredNames(whole) + inner.hideable.values();
            inner.names.sort();
            inner.size = CopySize(whole);
            for (const StateId id : statesInside(whole)) {
                ++inner.states;
                inner.depth = std::max(inner.depth, depthOf(whole, id));
            }
            m_inners[used->name] = std::move(inner);
        }
        return &m_inners[used->name];
    }

    bool fits(const Inner& inner, const Machine& machine, StateId host, int states, const Report& report) const {
        QString why;
        if (!inner.problems.empty())
            why = inner.problems.front().message;
        else if (states + inner.states > limits::states)
            why = Tr::tr("With its inner machines, it has more than the limit of %1 states.").arg(limits::states);
        else if (depthOf(machine, host) + inner.depth > limits::stateLevels)
            why = Tr::tr("With its inner machines, it is deeper than the limit of %1 levels.").arg(limits::stateLevels);
        else if (m_inserted + inner.size.in(machine.states[host]) > limits::insertedSize)
            why = Tr::tr("The copies of its inner machines are longer than the limit of %1 characters.")
                      .arg(limits::insertedSize);
        else
            return true;
        report.error(inner.problems.empty() ? ProblemCode::Structure : inner.problems.front().code, {Part::State, host},
                     why);
        return false;
    }

    /// Only a name that `inner` has brought can have come to be both declared and hideable.
    void reportHidden(Declared& declared, const Inner& inner, QSet<QString>& hideable, StateId host,
                      const Report& report) const {
        for (const QString& name : inner.names) {
            if (!declared.has(name) || !hideable.remove(name))
                continue;
            const bool isForAll = findNamed(m_names.functions, name) || findNamed(m_names.curves, name);
            report.error(
                ProblemCode::Structure, {Part::State, host},
                (isForAll
                     ? Tr::tr("One machine declares “%1”, and another uses the “%1” for all machines. Rename one.")
                     : Tr::tr("One machine declares “%1”, and another uses it in its built-in meaning. Rename it."))
                    .arg(name));
        }
    }

    const DocumentIndex& m_index;
    const DocumentNames& m_names;
    QStringList m_open;
    std::map<QString, Inner> m_inners;
    qsizetype m_inserted = 0; ///< At all levels, since each inner machine is kept with those in it.
};

bool isOwnPart(const Machine& own, Item item) {
    switch (item.part) {
    case Part::Machine: return true;
    case Part::State: return own.states.contains(item.id);
    case Part::Transition: return own.transitions.contains(item.id);
    case Part::Parameter: return item.id < own.parameters.size();
    case Part::Variable: return item.id < own.variables.size();
    case Part::Input: return item.id < own.inputs.size();
    case Part::Action: return item.id < own.actions.size();
    case Part::Event: return item.id < own.events.size();
    case Part::Enum: return item.id < own.enums.size();
    case Part::Function: return item.id < own.functions.size();
    case Part::Curve: return item.id < own.curves.size();
    }
    return true;
}

/// Whether checking an inner machine by itself gives the same warning. It cannot see the tasks that run beside it.
bool isWarningOfInner(const Machine& own, const Machine& whole, const Problem& problem) {
    if (problem.severity == Severity::Error || problem.machine != own.id || isOwnPart(own, problem.site.item))
        return false;
    if (problem.code != ProblemCode::OverlappingTasks)
        return true;
    const StateId host = ownStateAround(own, whole, problem.states.first());
    return isInside(whole, problem.states.last(), host);
}

} // namespace

Machine inlined(const Document& document, const Machine& machine, std::vector<Problem>& problems) {
    return inlined(DocumentIndex(document), machine, problems);
}

Machine inlined(const DocumentIndex& index, const Machine& machine, std::vector<Problem>& problems) {
    return Inliner(index).run(machine, problems);
}

StateId ownStateAround(const Machine& own, const Machine& whole, StateId state) {
    while (state != noId && !own.states.contains(state))
        state = whole.states[state].parent;
    return state;
}

void blameOwnParts(const Machine& own, const Machine& whole, std::vector<Problem>& problems) {
    std::erase_if(problems, [&](const Problem& problem) { return isWarningOfInner(own, whole, problem); });
    for (Problem& problem : problems) {
        if (problem.machine != own.id)
            continue;
        problem.states.removeIf([&](StateId state) { return !own.states.contains(state); });
        const Item item = problem.site.item;
        if (isOwnPart(own, item))
            continue;
        problem.message = describe(whole, item) + ": " + problem.message;
        problem.site = {};
        if (item.part == Part::State || item.part == Part::Transition) {
            problem.states = {
                ownStateAround(own, whole, item.part == Part::State ? item.id : whole.transitions[item.id].source)};
            problem.site = {{Part::State, problem.states.first()}};
        }
    }
}

} // namespace sandtable::engine
