#include "compiler/compile.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "compiler/emitter.h"
#include "compiler/entry_graph.h"
#include "compiler/inlining.h"
#include "compiler/memory_layout.h"
#include "compiler/outcome_links.h"
#include "compiler/scxml_links.h"
#include "compiler/validate.h"
#include "model/document_index.h"

namespace sandtable::engine {
namespace {

class Compiler {
public:
    Compiler(Program& program, const MachineScope& scope, const Report& report)
        : m_program(program), m_machine(scope.machine()), m_scope(scope), m_report(report),
          m_emit(program, scope, report) {}

    void run() {
        m_program.stateOfId.assign(m_machine.states.end(), none);
        m_program.states.reserve(m_machine.states.end());
        m_program.transitions.reserve(m_machine.transitions.end());
        number(rootState, none);
        const auto isState = [this](const QString& name) { return m_scope.stateNamed(name) != noId; };
        m_program.topName = unusedName("Top", isState, {});
        declarations();
        for (int state = 0; state < countOf(m_program.states); ++state)
            compileState(state);
        previews();
        m_emit.ownFunctions();
        linkOutcomes(m_program, m_report);
        if (m_machine.rules == RuleSet::Scxml)
            linkScxml(m_program, m_scope, m_emit, m_report);
        linkDoneEvents();
        layOutMemory(m_program, m_emit.needsThinkTimes());
    }

private:
    int indexOf(StateId id) const { return m_machine.states.contains(id) ? m_program.stateOfId[id] : none; }

    void number(StateId id, int parent) {
        const int index = countOf(m_program.states);
        m_program.stateOfId[id] = index;
        m_program.states.push_back({.id = id, .kind = m_machine.states[id].kind, .parent = parent});
        const bool isRegion = parent != none && m_program.states[parent].kind == StateKind::Parallel &&
                              !isHistory(m_machine.states[id].kind);
        m_program.states[index].selector = isRegion ? m_program.states[parent].selector : index;
        for (const StateId child : m_machine.states[id].children)
            number(child, index);
        m_program.states[index].end = countOf(m_program.states);
    }

    void declare(const QList<Declaration>& declarations, std::vector<Datum>& data) const {
        for (const Declaration& declaration : declarations) {
            Datum datum{declaration.name, m_scope.typeOf(declaration), declaration.value, declaration.scope};
            if (isUnset(datum.initial) && datum.type.base == expr::Base::Enum)
                datum.initial = m_scope.enums()[datum.type.enumIndex].values.value(0);
            else if (isUnset(datum.initial) && !isOpaque(datum.type))
                datum.initial = plainLiteral({}, datum.type, *m_program.texts);
            data.push_back(datum);
        }
    }

    void declarations() {
        declare(m_machine.parameters, m_program.parameters);
        declare(m_machine.variables, m_program.variables);
        declare(m_machine.inputs, m_program.inputs);
        for (const Event& event : m_machine.events) {
            const int known = countOf(m_program.events);
            const int index = m_emit.event(event.name);
            if (index < known)
                continue;
            m_program.events[index].values = {countOf(m_program.eventValues), countOf(event.parameters)};
            declare(event.parameters, m_program.eventValues);
        }
        for (int index = 0; index < countOf(m_machine.events); ++index) {
            const int keep = m_emit.expression({{Part::Event, index}, Field::Keep}, m_machine.events[index].keep, 0);
            m_program.events[m_emit.event(m_machine.events[index].name)].queue.keep = keep;
        }
    }

    void compileState(int index) {
        StateCode& code = m_program.states[index];
        const State& state = m_machine.states[code.id];
        const Item item{Part::State, code.id};
        code.initial = indexOf(isHistory(state.kind) ? state.initial : initialChild(m_machine, code.id));
        if (isHistory(state.kind) && !isValidDefault(m_machine, code.id))
            code.initial = none;
        code.isRule = isRule(m_machine, code.id);
        code.urgent = state.rule.urgent;
        code.repeat = state.rule.repeat;
        code.each = m_emit.expression({item, Field::Each}, state.rule.each.in, index);
        code.when = m_emit.expression({item, Field::When}, state.rule.when, index);
        code.score = m_emit.expression({item, Field::Score}, state.rule.score, index);
        code.busy = m_emit.expression({item, Field::Busy}, state.rule.busy, index);
        code.cooldown = m_emit.expression({item, Field::Cooldown}, state.rule.cooldown, index);
        code.isTimed |= code.cooldown != none;
        code.margin = m_emit.expression({item, Field::Margin}, state.margin, index);
        code.enter = m_emit.statements({item, Field::Enter}, state.enter, index);
        code.act = m_emit.statements({item, Field::Do}, state.act, index);
        code.exit = m_emit.statements({item, Field::Exit}, state.exit, index);
        compileClaim(index);
        compileOutcome(index);
        code.transitions = {countOf(m_program.transitions), countOf(state.transitions)};
        for (const TransitionId id : state.transitions)
            m_program.transitions.push_back(compileTransition(id, index));
    }

    void compileClaim(int index) {
        StateCode& code = m_program.states[index];
        const State& state = m_machine.states[code.id];
        code.claim.value = m_emit.expression({{Part::State, code.id}, Field::Claim}, state.claim, index);
        code.claim.limit = m_emit.expression({{Part::State, code.id}, Field::Limit}, state.limit, index);
        code.claim.scope = state.claimScope;
        if (code.claim.value != none)
            m_program.claims.push_back(index);
        code.memberType = m_scope.memberTypeOf(code.id);
        code.keepsMember = code.each != none && (code.memberType == expr::Base::Position || code.claim.value != none);
    }

    void compileOutcome(int index) {
        StateCode& code = m_program.states[index];
        const State& state = m_machine.states[code.id];
        const auto compiled = [&](Field field, const QString& source) {
            return m_emit.expression({{Part::State, code.id}, field}, source, index);
        };
        code.isStep = isStep(m_machine, code.id);
        code.isFailure = state.failure;
        code.resumes = state.resume && !m_program.isLeaf(index);
        OutcomeCode& outcome = code.outcome;
        outcome.call = compiled(Field::Task, state.task);
        outcome.failsIf = compiled(Field::FailsIf, state.failsIf);
        outcome.until = compiled(Field::Until, state.until);
        outcome.lasts.node = compiled(Field::Lasts, state.lasts);
        outcome.timeout.node = compiled(Field::Timeout, state.timeout);
        outcome.succeedsAtOnce = code.isStep && m_program.isLeaf(index) && state.machine.isEmpty() &&
                                 outcome.call == none && outcome.until == none && outcome.lasts.node == none &&
                                 state.act.isEmpty();
        code.isTimed |= outcome.lasts.node != none || outcome.timeout.node != none;
    }

    TransitionCode compileTransition(TransitionId id, int source) {
        const Transition& transition = m_machine.transitions[id];
        const Item item{Part::Transition, id};
        TransitionCode code{.id = id, .source = source, .target = indexOf(transition.target)};
        if (!transition.on.isEmpty() && m_machine.rules == RuleSet::Game) {
            code.event = m_emit.event(transition.on);
            if (const QString why = m_scope.explainBadEvent(transition.on); !why.isEmpty() && !m_report.isFull())
                m_report.error(ProblemCode::UnknownName, item, why);
        }
        code.when = m_emit.expression({item, Field::When}, transition.when, source);
        code.heldFor = m_emit.expression({item, Field::HeldFor}, transition.heldFor, source);
        code.after.node = m_emit.expression({item, Field::After}, transition.after, source);
        code.every.node = m_emit.expression({item, Field::Every}, transition.every, source);
        m_program.states[source].isTimed |= code.every.node != none;
        code.restarts = transition.restart;
        code.cooldown = m_emit.expression({item, Field::Cooldown}, transition.cooldown, source);
        code.actions = m_emit.statements({item, Field::Do}, transition.actions, source);
        if (code.target == none)
            return code;

        code.domain = indexOf(domainOf(m_machine, transition.source, transition.target));
        const StateCode& target = m_program.states[code.target];
        if (m_program.isInside(code.target, source) && !transition.restart)
            code.holdsWhile = isHistory(target.kind) ? target.parent : code.target;
        return code;
    }

    void previews() {
        for (int input = 0; input < countOf(m_machine.inputs); ++input)
            m_program.inputs[input].preview =
                m_emit.expression({{Part::Input, input}, Field::Preview}, m_machine.inputs[input].preview, 0);
        for (int index = 0; index < countOf(m_machine.actions); ++index) {
            const Action& action = m_machine.actions[index];
            ActionCode code{.preview = m_emit.statements({{Part::Action, index}, Field::Preview}, action.preview, 0)};
            for (const Declaration& parameter : action.parameters)
                code.types.push_back(m_scope.typeOf(parameter));
            m_program.actions.push_back(code);
        }
        m_emit.statements({{}, Field::Assume}, m_machine.assume, 0);
        m_emit.statements({{}, Field::Never}, m_machine.never, 0);
    }

    void linkDoneEvents() {
        for (int event = 0; event < countOf(m_program.events); ++event) {
            const QString& name = m_program.events[event].name;
            const int state =
                name.startsWith(donePrefix) ? indexOf(m_scope.stateNamed(name.mid(donePrefix.size()))) : none;
            if (state != none)
                m_program.states[state].doneEvent = event;
        }
    }

    Program& m_program;
    const Machine& m_machine;
    const MachineScope& m_scope;
    const Report& m_report;
    Emitter m_emit;
};

void reportLimits(const Program& program, const Report& report) {
    if (report.isFull())
        report.error(ProblemCode::Structure, {},
                     Tr::tr("No more errors are looked for after the first %1.").arg(limits::errors));
    if (isTooLarge(program))
        report.error(ProblemCode::Structure, {},
                     Tr::tr("It is longer than the limit of %1 names, numbers and operators. A function that draws "
                            "random numbers counts for each call.")
                         .arg(limits::programSize));
}

} // namespace

Compiled compile(const Machine& machine, const DocumentNames& names, std::shared_ptr<Texts> texts) {
    const MachineScope scope(machine, names);
    const auto program = std::make_shared<Program>(Program{machine, names, scope.enums(), std::move(texts)});
    program->curves = scope.curves();
    Compiled compiled{program};
    const Report report{machine, compiled.problems};
    validate(scope, report);
    Compiler(*program, scope, report).run();
    reportCycles(*program, report);
    reportLimits(*program, report);
    return compiled;
}

Compiled compile(const Document& document, const Machine& machine, std::shared_ptr<Texts> texts) {
    return compile(DocumentIndex(document), machine, std::move(texts));
}

Compiled compile(const DocumentIndex& index, const Machine& machine, std::shared_ptr<Texts> texts) {
    std::vector<Problem> problems;
    Compiled compiled = compile(inlined(index, machine, problems), index.givenNames(), std::move(texts));
    compiled.problems.insert(compiled.problems.begin(), problems.begin(), problems.end());
    blameOwnParts(machine, compiled.program->machine, compiled.problems);
    return compiled;
}

std::vector<Problem> checkCommon(const Document& document) {
    return compile(commonOf(document), {namesOf(document.kinds)}).problems;
}

} // namespace sandtable::engine
