#include "compiler/inlining.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "compiler/validate.h"
#include "vocabulary/scope.h"

#include <map>

namespace sandtable::engine {
namespace {

using expr::SymbolKind;

bool isOwnFunctionOrCurve(const Machine& machine, const expr::Binding& binding) {
    return (binding.kind == SymbolKind::Function && binding.index < machine.functions.size()) ||
           (binding.kind == SymbolKind::Curve && binding.index < machine.curves.size());
}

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

bool agree(const Declaration& a, const Declaration& b) {
    return typeNameOf(a) == typeNameOf(b) && a.scope == b.scope;
}

bool agree(const Enum& a, const Enum& b) {
    return a.values == b.values;
}

bool agree(const Action& a, const Action& b) {
    return std::ranges::equal(a.parameters, b.parameters, {}, typeNameOf, typeNameOf);
}

bool agree(const Event& a, const Event& b) {
    return std::ranges::equal(a.parameters, b.parameters, {}, typeNameOf, typeNameOf) &&
           namesOf(a.parameters) == namesOf(b.parameters);
}

/// Finds the items of a list that only grows.
template <class T>
class Lookup {
public:
    explicit Lookup(QList<T>& items) : m_items(items) {}

    void append(const T& item) { m_items << item; }
    const T* find(const QString& name) {
        for (; m_seen < m_items.size(); ++m_seen)
            if (!m_positions.contains(m_items.at(m_seen).name))
                m_positions.insert(m_items.at(m_seen).name, m_seen);
        const qsizetype position = m_positions.value(name, -1);
        return position < 0 ? nullptr : &m_items.at(position);
    }

private:
    QList<T>& m_items;
    QHash<QString, qsizetype> m_positions;
    qsizetype m_seen = 0;
};

/// The declarations of a machine that others are written into, by name.
struct Declared {
    explicit Declared(Machine& machine)
        : parameters(machine.parameters), variables(machine.variables), inputs(machine.inputs),
          actions(machine.actions), functions(machine.functions), curves(machine.curves), events(machine.events),
          enums(machine.enums) {}

    /// Whether it is among declaredNames().
    bool has(const QString& name) {
        return parameters.find(name) || variables.find(name) || inputs.find(name) || actions.find(name) ||
               functions.find(name) || curves.find(name);
    }

    Lookup<Declaration> parameters;
    Lookup<Declaration> variables;
    Lookup<Declaration> inputs;
    Lookup<Action> actions;
    Lookup<FunctionDefinition> functions;
    Lookup<Curve> curves;
    Lookup<Event> events;
    Lookup<Enum> enums;
};

/// Writes one machine, itself already inlined, into one state of another.
class MachineInserter {
public:
    MachineInserter(Machine& outer, Declared& declared, StateId host, const MachineScope& inner, const Report& report)
        : m_outer(outer), m_declared(declared), m_host(host), m_inner(inner.machine()), m_scope(inner),
          m_report(report), m_prefix(outer.states[host].name + '/'), m_arguments(outer.states[host].arguments) {}

    void run() {
        checkArguments();
        qualifySources();
        qualifyLocals();
        checkKeeping();
        declarations();
        rewriteFurtherTargets(m_inner, [&](const QString& name) { return m_prefix + name; });
        m_outer.states.edit(m_host).alsoInitial = m_inner.states[rootState].alsoInitial;
        QHash<StateId, StateId> ids{{rootState, m_host}};
        for (const StateId id : statesInside(m_inner)) {
            State state = m_inner.states[id];
            state.name.prepend(m_prefix);
            state.parent = ids[state.parent];
            state.children.clear();
            state.transitions.clear();
            ids[id] = m_outer.states.add(state);
            m_outer.states.edit(state.parent).children << ids[id];
            m_outer.diagram.placements.edit(ids[id]) = {.color = m_inner.diagram.placements[id].color,
                                                        .shade = shadeOf(m_inner.diagram, id)};
        }
        for (auto copy = ids.begin(); copy != ids.end(); ++copy)
            m_outer.states.edit(copy.value()).initial = ids.value(m_inner.states[copy.key()].initial, noId);
        for (const TransitionId id : allTransitions(m_inner)) {
            Transition transition = m_inner.transitions[id];
            transition.source = ids[transition.source];
            transition.target = ids.value(transition.target, noId);
            transition.on = qualifiedEvents(transition.on);
            addTransition(m_outer, transition);
        }
    }

private:
    void fail(ProblemCode code, const QString& message) const { m_report.error(code, {Part::State, m_host}, message); }

    QString qualifiedEvent(const QString& event) const {
        return event.startsWith(donePrefix) ? doneEvent(m_prefix + event.mid(donePrefix.size())) : event;
    }

    QString qualifiedEvents(QString on) const {
        return m_inner.rules == RuleSet::Scxml ? on.replace(donePrefix.toString(), doneEvent(m_prefix))
                                               : qualifiedEvent(on);
    }

    /// The outer machine's parameter that an argument hands on, or nothing.
    const Declaration* handedOn(const Declaration& parameter) const {
        const Literal argument = m_arguments.value(parameter.name);
        const auto* name = std::get_if<QString>(&argument);
        const Declaration* outer = name ? m_declared.parameters.find(*name) : nullptr;
        return outer && typeNameOf(*outer) == typeNameOf(parameter) ? outer : nullptr;
    }

    void checkArguments() {
        for (auto argument = m_arguments.cbegin(); argument != m_arguments.cend(); ++argument) {
            const Declaration* parameter = findNamed(m_inner.parameters, argument.key());
            if (!parameter)
                fail(ProblemCode::UnknownName, Tr::tr("“%1” has no parameter “%2”.").arg(m_inner.name, argument.key()) +
                                                   didYouMean(argument.key(), namesOf(m_inner.parameters)));
            else if (!handedOn(*parameter) && !m_scope.fits(*argument, m_scope.typeOf(*parameter)))
                fail(ProblemCode::Type,
                     Tr::tr("“%1” is not a value of the type %2.").arg(literalText(*argument), typeNameOf(*parameter)));
        }
    }

    /// A function's parameter or the name of a member must not hide a parameter that is handed on.
    QString qualifiedLocal(const QString& name) const {
        const bool hides = std::ranges::any_of(m_inner.parameters, [&](const Declaration& parameter) {
            const Declaration* outer = handedOn(parameter);
            return outer && outer->name == name;
        });
        return hides ? m_prefix + name : name;
    }

    void qualifyLocals() {
        for (FunctionDefinition& function : m_inner.functions) {
            function.each.name = qualifiedLocal(function.each.name);
            for (Declaration& parameter : function.parameters)
                parameter.name = qualifiedLocal(parameter.name);
        }
        for (const StateId id : statesInside(m_inner))
            if (const QString member = m_inner.states[id].rule.each.name; !member.isEmpty())
                m_inner.states.edit(id).rule.each.name = qualifiedLocal(member);
    }

    QString qualifiedName(const expr::Node& node) const {
        if (node.binding.kind == SymbolKind::Local || node.binding.kind == SymbolKind::Member)
            return qualifiedLocal(node.text);
        if (node.binding.kind == SymbolKind::Parameter) {
            const Declaration* outer = handedOn(m_inner.parameters[node.binding.index]);
            return outer ? outer->name : m_prefix + node.text;
        }
        const bool isPrivate =
            node.binding.kind == SymbolKind::Variable && m_inner.variables[node.binding.index].scope == Scope::Agent;
        return isPrivate || isOwnFunctionOrCurve(m_inner, node.binding) ? m_prefix + node.text : node.text;
    }

    void qualifySources() {
        rewriteSources(m_inner, [&](const Site& site, QString source) {
            const Checked checked = m_scope.check(site, source);
            std::map<int, std::pair<int, QString>, std::greater<>> changes;
            expr::forEachNode(checked.tree, [&](const expr::Node& node) {
                if (const QString name = qualifiedName(node); name != node.text)
                    changes[node.nameSpan.begin] = {node.nameSpan.end, expr::spelt(name)};
            });
            forEachReference(checked.tree, [&](expr::Refers refers, const expr::Node& text) {
                if (refers == expr::Refers::State)
                    changes[text.span.begin] = {text.span.end, expr::quoted(m_prefix + text.text)};
                else if (refers == expr::Refers::Event)
                    changes[text.span.begin] = {text.span.end, expr::quoted(qualifiedEvent(text.text))};
            });
            for (const auto& [begin, change] : changes)
                source.replace(begin, change.first - begin, change.second);
            return source;
        });
    }

    /// An event has one queue, however many machines declare it.
    void checkKeeping() const {
        for (const Event& event : m_inner.events) {
            const Event* known = m_declared.events.find(event.name);
            if (!known || known->keep == event.keep)
                continue;
            const bool isOfThisUse = event.keep.contains(m_prefix);
            fail(ProblemCode::Type,
                 (isOfThisUse ? Tr::tr("The “keep” of “%2” reads a name that each use of “%1” has for itself, but the "
                                       "event has one queue. Use a number, or hand one parameter on to every use.")
                              : Tr::tr("“%1” gives “%2” another “keep”, but the event has one queue. Make the two "
                                       "alike, or rename one."))
                     .arg(m_inner.name, event.name));
        }
    }

    /// `taken` has the names that the outer machine may have given to something of another kind.
    template <class T>
    void merge(Lookup<T>& outer, const QList<T>& inner, const QSet<QString>& taken = {}) const {
        for (const T& declared : inner) {
            const T* known = outer.find(declared.name);
            if (!known && !taken.contains(declared.name))
                outer.append(declared);
            else if (!known || !agree(*known, declared))
                fail(ProblemCode::Type, Tr::tr("“%1” declares “%2” differently. Make the two alike, or rename one.")
                                            .arg(m_inner.name, declared.name));
        }
    }

    void declarations() {
        for (Declaration parameter : std::as_const(m_inner.parameters)) {
            if (handedOn(parameter))
                continue;
            parameter.type = parameter.effectiveType();
            if (const Literal value = m_arguments.value(parameter.name, parameter.value);
                m_scope.fits(value, m_scope.typeOf(parameter)))
                parameter.value = value;
            parameter.name.prepend(m_prefix);
            m_outer.parameters << parameter;
        }
        for (Declaration& variable : m_inner.variables)
            if (variable.scope == Scope::Agent)
                variable.name.prepend(m_prefix);
        QSet<QString> taken;
        for (const QString& name : declaredNames(m_inner))
            if (m_declared.has(name))
                taken << name;
        merge(m_declared.variables, m_inner.variables, taken);
        merge(m_declared.inputs, m_inner.inputs, taken);
        merge(m_declared.actions, m_inner.actions, taken);
        merge(m_declared.events, m_inner.events);
        merge(m_declared.enums, m_inner.enums);
        for (FunctionDefinition& function : m_inner.functions)
            function.name.prepend(m_prefix);
        for (Curve& curve : m_inner.curves)
            curve.name.prepend(m_prefix);
        m_outer.functions += m_inner.functions;
        m_outer.curves += m_inner.curves;
        m_outer.assume += m_inner.assume;
        m_outer.never += m_inner.never;
    }

    Machine& m_outer;
    Declared& m_declared;
    StateId m_host;
    Machine m_inner;
    const MachineScope& m_scope; ///< Of the inner machine as it was written.
    const Report& m_report;
    QString m_prefix;
    QMap<QString, Literal> m_arguments;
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
                MachineInserter(whole, declared, host, *inner->scope, report).run();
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
    };

    /// A transition may lead to a state of an inner machine, which is there only now.
    static void linkInnerTargets(const Machine& own, Machine& whole) {
        const QList<StateId> states = statesInside(whole);
        const NameIndex names(stateNames(whole));
        for (const TransitionId id : allTransitions(own)) {
            const QString& name = own.transitions[id].unknownTarget;
            if (const int target = name.isEmpty() ? -1 : names.positionOf(name); target >= 0) {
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
            for (const StateId id : statesInside(whole)) {
                ++inner.states;
                inner.depth = std::max(inner.depth, depthOf(whole, id));
            }
            m_inners[used->name] = std::move(inner);
        }
        return &m_inners[used->name];
    }

    static bool fits(const Inner& inner, const Machine& machine, StateId host, int states, const Report& report) {
        QString why;
        if (!inner.problems.empty())
            why = inner.problems.front().message;
        else if (states + inner.states > limits::states)
            why = Tr::tr("With its inner machines, it has more than the limit of %1 states.").arg(limits::states);
        else if (depthOf(machine, host) + inner.depth > limits::stateLevels)
            why = Tr::tr("With its inner machines, it is deeper than the limit of %1 levels.").arg(limits::stateLevels);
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
