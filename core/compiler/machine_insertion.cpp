#include "compiler/machine_insertion.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "compiler/validate.h"

#include <map>

namespace sandtable::engine {
namespace {

using expr::SymbolKind;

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

} // namespace

bool isOwnFunctionOrCurve(const Machine& machine, const expr::Binding& binding) {
    return (binding.kind == SymbolKind::Function && binding.index < machine.functions.size()) ||
           (binding.kind == SymbolKind::Curve && binding.index < machine.curves.size());
}

void insertMachine(Machine& outer, Declared& declared, StateId host, const MachineScope& inner, const Report& report) {
    MachineInserter(outer, declared, host, inner, report).run();
}

} // namespace sandtable::engine
