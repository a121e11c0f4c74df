#include "compiler/validate.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"

namespace sandtable::engine {
namespace {

/// The rule or step that going from `source` to `target` would enter from outside, if any.
StateId ruleOrStepEnteredFromOutside(const Machine& machine, StateId source, StateId target) {
    for (StateId state = target; state != noId; state = machine.states[state].parent)
        if ((isRule(machine, state) || isStep(machine, state)) &&
            (state == target || (state != source && !isInside(machine, source, state))))
            return state;
    return noId;
}

class Validator {
public:
    Validator(const MachineScope& scope, const Report& report)
        : m_scope(scope), m_machine(scope.machine()), m_report(report) {}

    void run() {
        forbid(!(m_machine.interval >= shortestInterval), Tr::tr("The interval must be at least 0.001 seconds."));
        forbid(m_machine.states[rootState].children.isEmpty() && m_machine.id != commonId,
               Tr::tr("The machine has no states yet."));
        initial(rootState);
        declarations();
        for (const StateId id : statesInside(m_machine)) {
            m_item = {Part::State, id};
            state(id);
        }
        for (const TransitionId id : allTransitions(m_machine)) {
            if (m_report.isFull())
                return;
            m_item = {Part::Transition, id};
            transition(m_machine.transitions[id]);
        }
    }

private:
    void forbid(bool broken, const QString& message, ProblemCode code = ProblemCode::Structure) const {
        if (broken)
            m_report.error(code, m_item, message);
    }

    void unknownState(const QString& name) const {
        if (!name.isEmpty())
            m_report.error(ProblemCode::UnknownName, m_item, m_scope.explainUnknownState(name));
    }

    void furtherStates(const QStringList& names) const {
        forbid(!names.isEmpty() && m_machine.rules != RuleSet::Scxml,
               Tr::tr("Only “scxml” rules lead to several states at once."));
        for (const QString& name : names)
            if (m_scope.stateNamed(name) == noId)
                unknownState(name);
    }

    void declareName(const QString& name, QSet<QString>& taken, bool usedInExpressions = true) const {
        // A name with a slash is a qualified one, from an inner machine.
        forbid(usedInExpressions && !expr::isName(name) && !name.contains('/'),
               Tr::tr("“%1” cannot be written in an expression. Use letters, digits and underscores.").arg(name),
               ProblemCode::Syntax);
        forbid(taken.contains(name), Tr::tr("The name “%1” is declared twice.").arg(name));
        taken.insert(name);
    }

    void declaration(const Declaration& declared, QSet<QString>& taken) const {
        declareName(declared.name, taken);
        const QString typeName = typeNameOf(declared);
        const expr::Type type = m_scope.typeOf(declared);
        if (type == expr::Base::Unknown) {
            forbid(true, Tr::tr("There is no type “%1”.").arg(typeName) + didYouMean(typeName, m_scope.typeNames()),
                   ProblemCode::UnknownName);
            return;
        }
        forbid(!m_scope.fits(declared.value, type),
               Tr::tr("“%1” is not a value of the type %2.").arg(literalText(declared.value), typeName),
               ProblemCode::Type);
        forbid(expr::isList(type.base) && m_item.part != Part::Input && m_item.part != Part::Action &&
                   m_item.part != Part::Function,
               type == expr::Base::Group
                   ? Tr::tr("A group lasts for one think, so it cannot be kept. Make it an input.")
                   : Tr::tr("Spots last for one think, so they cannot be kept. Make them an input."),
               ProblemCode::Type);
        const QList<double> range = declared.range;
        forbid(!range.isEmpty() && (type != expr::Base::Number || range.size() != 2 || range[0] > range[1]),
               Tr::tr("A range is a low and a high end for a number."), ProblemCode::Type);
    }

    void parameters(const QList<Declaration>& declared) const {
        forbid(declared.size() > limits::arguments,
               Tr::tr("It has more parameters than the limit of %1.").arg(limits::arguments));
        QSet<QString> taken;
        for (const Declaration& parameter : declared)
            declaration(parameter, taken);
    }

    template <class T, class Check>
    void each(Part part, const QList<T>& items, const Check& check) {
        for (m_item = {part, 0}; m_item.id < items.size(); ++m_item.id)
            check(items[m_item.id]);
    }

    void functionsAndCurves(QSet<QString>& names) {
        m_item = {};
        forbid(std::max(m_machine.functions.size(), m_machine.curves.size()) > limits::functions,
               Tr::tr("There are more functions or curves than the limit of %1.").arg(limits::functions));
        each(Part::Function, m_machine.functions, [&](const FunctionDefinition& function) {
            declareName(function.name, names);
            parameters(function.parameters);
            const QStringList taken = namesOf(function.parameters);
            if (QSet<QString> locals(taken.begin(), taken.end()); function.isQuery())
                declareName(function.each.name, locals);
        });
        each(Part::Curve, m_machine.curves, [&](const Curve& curve) {
            declareName(curve.name, names);
            forbid(!explainBadCurve(curve).isEmpty(), explainBadCurve(curve));
        });
    }

    void declarations() {
        QSet<QString> names;
        const auto datum = [&](const Declaration& declared) { declaration(declared, names); };
        each(Part::Parameter, m_machine.parameters, datum);
        each(Part::Variable, m_machine.variables, datum);
        each(Part::Input, m_machine.inputs, datum);
        each(Part::Action, m_machine.actions, [&](const Action& action) {
            declareName(action.name, names);
            parameters(action.parameters);
        });
        functionsAndCurves(names);
        QSet<QString> events;
        each(Part::Event, m_machine.events, [&](const Event& event) {
            declareName(event.name, events, !event.parameters.isEmpty());
            parameters(event.parameters);
            forbid(!event.keep.isEmpty() && m_machine.rules != RuleSet::Game, Tr::tr("“keep” needs the “game” rules."));
        });
        const QStringList builtIn = expr::baseTypeNames();
        QSet<QString> types(builtIn.begin(), builtIn.end());
        // Documents from before there was such a type may have an enum of this name.
        types.remove(expr::baseTypeName(expr::Base::Spots));
        each(Part::Enum, m_machine.enums, [&](const Enum& declared) {
            declareName(declared.name, types);
            forbid(declared.values.isEmpty(), Tr::tr("An enum needs at least one value."));
            QSet<QString> values;
            for (const QString& value : declared.values)
                declareName(value, values);
        });
    }

    void initial(StateId id) const {
        const State& state = m_machine.states[id];
        unknownState(state.unknownInitial);
        furtherStates(state.alsoInitial);
        if (isHistory(state.kind)) {
            forbid(
                state.initial != noId && !isValidDefault(m_machine, id),
                Tr::tr(
                    "A history's initial state must lie inside its parent, outside any rule or step, and not be a history."));
        } else if (state.initial != noId && m_machine.rules == RuleSet::Scxml) {
            forbid(!isInside(m_machine, state.initial, id),
                   Tr::tr("The initial state “%1” must lie inside it.").arg(m_machine.states[state.initial].name));
        } else if (state.initial != noId) {
            const State& chosen = m_machine.states[state.initial];
            forbid(chosen.parent != id || isHistory(chosen.kind),
                   Tr::tr("The initial state “%1” must be a direct child, and not a history.").arg(chosen.name));
        }
        const auto isReal = [&](StateId child) { return !isHistory(m_machine.states[child].kind); };
        forbid(!state.children.isEmpty() && std::ranges::none_of(state.children, isReal),
               Tr::tr("A history needs states beside it to remember."));
    }

    void state(StateId id) const {
        const State& state = m_machine.states[id];
        forbid(state.name.trimmed().isEmpty(), Tr::tr("A state needs a name."));
        forbid(m_scope.stateNamed(state.name) != id, Tr::tr("Two states are called “%1”.").arg(state.name));
        forbid(!isContainer(state.kind) && !state.children.isEmpty(),
               Tr::tr("A choice, a final state or a history cannot hold states."));
        forbid(state.kind == StateKind::Final && !state.transitions.isEmpty(),
               Tr::tr("A final state has no transitions. Let its parent wait for its done event."));
        forbid(isHistory(state.kind) && !(state.transitions.isEmpty() && state.enter.isEmpty() && state.act.isEmpty() &&
                                          state.exit.isEmpty()),
               Tr::tr("A history is never active, so it can have no transitions or actions."));
        forbid(state.kind == StateKind::Choice && state.transitions.isEmpty(),
               Tr::tr("A choice needs a transition to take."));
        forbid(state.kind == StateKind::Priority && state.children.isEmpty(), Tr::tr("A priority state needs a rule."));
        forbid(state.kind == StateKind::Priority && m_machine.rules != RuleSet::Game,
               Tr::tr("A priority state needs the “game” rules."));
        forbid(state.kind != StateKind::Priority && !state.margin.isEmpty(),
               Tr::tr("Only a priority state has a margin."));
        initial(id);
        placeInParent(id);
    }

    void placeInParent(StateId id) const {
        const State& state = m_machine.states[id];
        const State& parent = m_machine.states[state.parent];
        const bool isRule = parent.kind == StateKind::Priority;
        forbid(traitsOf(parent.kind).stacksChildren &&
                   (state.kind == StateKind::Choice || state.kind == StateKind::Final),
               parent.kind == StateKind::Sequence ? Tr::tr("A step cannot be a choice or a final state.")
                                                  : Tr::tr("A rule or a region cannot be a choice or a final state."));
        forbid(isRule && isHistory(state.kind), Tr::tr("A priority state always picks afresh, so it has no history."));
        forbid(!isRule && state.rule != Rule(),
               Tr::tr("It has a rule's settings, such as “when” or “score”, but its parent is not a priority state."));
        forbid(isRule && id == parent.children.last() &&
                   (!isAlways(state.rule.when) || !state.rule.cooldown.isEmpty() || state.rule.each != Each()),
               Tr::tr("The last rule is the fallback, so it has no “when”, “cooldown” or “each”."));
        if (const Each& each = state.rule.each; each != Each()) {
            QSet<QString> noNames;
            declareName(each.name, noNames);
            forbid(each.in.isEmpty(), Tr::tr("“each” needs a group to go through."));
        }
        forbid(state.machine.isEmpty() && !state.arguments.isEmpty(), Tr::tr("It has arguments, but no machine."));
    }

    static bool isAlways(const QString& condition) {
        return condition.isEmpty() || condition.trimmed().compare("true", Qt::CaseInsensitive) == 0;
    }

    void transition(const Transition& transition) const {
        unknownState(transition.unknownTarget);
        furtherStates(transition.alsoTo);
        forbid(transition.isReaction() && !transition.alsoTo.isEmpty(),
               Tr::tr("It has further targets, but no first one."));
        forbid(!transition.every.isEmpty() && m_machine.rules != RuleSet::Game,
               Tr::tr("“every” needs the “game” rules."));
        forbid(!transition.heldFor.isEmpty() && transition.when.isEmpty(),
               Tr::tr("“for” needs a condition that is to hold that long."));
        if (const StateId rule = ruleOrStepEnteredFromOutside(m_machine, transition.source, transition.target);
            rule != noId)
            forbid(
                true,
                (isRule(m_machine, rule)
                     ? Tr::tr("“%1” is a rule, which only its priority state can pick. No transition leads to it, or "
                              "into it from outside.")
                     : Tr::tr(
                           "“%1” is a step, which only its sequence can go on to. No transition leads to it, or into it from outside."))
                    .arg(m_machine.states[rule].name));
        const State& source = m_machine.states[transition.source];
        if (source.kind != StateKind::Choice)
            return;
        forbid(transition.isReaction() || transition.restart ||
                   !(transition.on + transition.heldFor + transition.after + transition.every + transition.cooldown)
                        .isEmpty(),
               Tr::tr("A choice's transition has a target, and besides that only “when” and “do”."));
        forbid(m_item.id == source.transitions.last() && !isAlways(transition.when),
               Tr::tr("A choice's last transition is its “otherwise”, so it has no condition."));
    }

    const MachineScope& m_scope;
    const Machine& m_machine;
    const Report& m_report;
    Item m_item;
};

} // namespace

void validate(const MachineScope& scope, const Report& report) {
    Validator(scope, report).run();
    validateTasks(scope.machine(), report);
}

QStringList declaredNames(const Machine& machine) {
    return namesOf(machine.parameters + machine.variables + machine.inputs) + namesOf(machine.actions) +
           namesOf(machine.functions) + namesOf(machine.curves);
}

QString explainBadFunction(const MachineScope& scope, int function) {
    const FunctionDefinition& definition = scope.functions()[function];
    const FunctionFacts& facts = scope.factsOf(function);
    if (definition.isQuery() ? definition.each.in.isEmpty() || !definition.value.isEmpty()
                             : definition.value.isEmpty() || !(definition.when + definition.score).isEmpty())
        return Tr::tr(
            "A function has a value. A query has “each” instead, with a group or spots to go through, and may have “when” and “score”.");
    for (const Declaration& parameter : definition.parameters)
        if (const int type = scope.typeOf(parameter).enumIndex;
            function >= scope.machine().functions.size() &&
            (type > kindEnum || scope.typeOf(parameter) == expr::Base::Unknown))
            return Tr::tr("There is no type “%1” for all machines.").arg(typeNameOf(parameter));
    if (facts.isCircular)
        return Tr::tr("It calls itself, or a function that does.");
    if (facts.size > limits::functionSize)
        return Tr::tr(
                   "With the functions that it calls, it is longer than the limit of %1 names, numbers and operators.")
            .arg(limits::functionSize);
    if (facts.levels > limits::expressionLevels)
        return Tr::tr("With the functions that it calls, it is deeper than the limit of %1 levels.")
            .arg(limits::expressionLevels);
    return {};
}

QString explainBadCurve(const Curve& curve) {
    if (curve.points.isEmpty())
        return Tr::tr("A curve needs a point.");
    if (curve.points.size() > limits::curvePoints)
        return Tr::tr("It has more points than the limit of %1.").arg(limits::curvePoints);
    const auto early = std::ranges::adjacent_find(curve.points, std::greater_equal(), &QPointF::x);
    return early == curve.points.end()
               ? QString()
               : Tr::tr("Each point needs a higher x than the one before, but %1 comes after %2.")
                     .arg(numberText(early[1].x()), numberText(early->x()));
}

bool isValidDefault(const Machine& machine, StateId history) {
    const State& state = machine.states[history];
    return isInside(machine, state.initial, state.parent) && !isHistory(machine.states[state.initial].kind) &&
           ruleOrStepEnteredFromOutside(machine, history, state.initial) == noId;
}

} // namespace sandtable::engine
