#include "analysis/behaviour/versions.h"

#include "analysis/subject.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "compiler/logic_hash.h"
#include "vocabulary/scope.h"

namespace sandtable::behaviour {
namespace {

QString firstErrorIn(const engine::Compiled& compiled) {
    const int error = indexWhere(compiled.problems, &Problem::severity, Severity::Error);
    return error < 0 ? QString() : compiled.problems[error].message;
}

Side sideOf(const Document& document, const engine::Program& whole) {
    Side side{whole.machine, namesGivenBy(document)};
    side.machine.never.clear();
    for (Declaration& input : side.machine.inputs)
        input.preview.clear();
    for (Action& action : side.machine.actions)
        action.preview.clear();
    side.program = engine::compile(side.machine, side.names).program;
    side.keepsStrength = proof::placesOnlyStrongArmies(document) && proof::keepsStrength(whole);
    return side;
}

QString hashOfWhatIsUsed(const Side& side) {
    using engine::Op;
    Machine machine = side.machine;
    QSet<std::pair<int, int>> used;
    for (const engine::Instruction& code : side.program->code)
        used << std::pair(static_cast<int>(code.op), code.index);
    const auto tidy = [&](auto& declarations, std::optional<Op> use) {
        for (int index = countOf(declarations) - 1; index >= 0 && use; --index)
            if (!used.contains({static_cast<int>(*use), index}))
                declarations.removeAt(index);
        std::ranges::sort(declarations, {}, [](const auto& declared) { return declared.name; });
    };
    tidy(machine.parameters, Op::Parameter);
    tidy(machine.inputs, Op::Input);
    tidy(machine.actions, Op::Action);
    tidy(machine.variables, std::nullopt);
    tidy(machine.events, std::nullopt);
    machine.assume.clear();
    const engine::Compiled tidied = engine::compile(machine, side.names);
    return engine::LogicHash(tidied.runs() ? *tidied.program : *side.program).ofMachine();
}

/// For each input and action, the parameters' values, the functions and the curves that its preview reads.
QHash<QString, QStringList> readByPreviews(const engine::Program& program) {
    QHash<QString, QStringList> read;
    const auto note = [&](const QString& name, int node) {
        reads(program, node, [&](const engine::Instruction& part) {
            if (part.op == engine::Op::Parameter)
                read[name] << literalText(program.parameters[part.index].initial);
            if (part.op == engine::Op::Call)
                for (const auto& [field, source] : sourcesOf(program.functions[part.index].definition))
                    read[name] << source;
            if (part.op == engine::Op::Curve)
                for (const QPointF& point : program.curves[part.index].points)
                    read[name] << literalText(point);
            return false;
        });
    };
    for (const engine::Datum& input : program.inputs)
        note(input.name, input.preview);
    for (int action = 0; action < countOf(program.actions); ++action)
        for (int node = program.actions[action].preview.first; node < program.actions[action].preview.end(); ++node)
            note(program.declaredAction(action).name, node);
    return read;
}

bool previewsReadChanges(const engine::Program& earlier, const engine::Program& later) {
    const QHash<QString, QStringList> old = readByPreviews(earlier);
    const QHash<QString, QStringList> fresh = readByPreviews(later);
    return std::any_of(old.keyBegin(), old.keyEnd(),
                       [&](const QString& name) { return fresh.contains(name) && fresh[name] != old[name]; });
}

/// What only counts under `scxml` rules, and so is no part of a LogicHash.
QList<QStringList> scxmlPartsOf(const Machine& machine) {
    QList<QStringList> parts{machine.states[rootState].alsoInitial};
    for (const StateId state : statesInside(machine))
        parts << machine.states[state].alsoInitial;
    for (const TransitionId id : allTransitions(machine))
        parts << machine.transitions[id].alsoTo + QStringList{machine.transitions[id].on} +
                     machine.transitions[id].actions;
    return parts;
}

/// The inputs and the events' values, by their headings in a table.
QMap<QString, QString> typesOfColumns(const Machine& machine) {
    QMap<QString, QString> types;
    for (const Declaration& input : machine.inputs)
        types[input.name] = typeNameOf(input);
    for (const Event& event : machine.events)
        for (const Declaration& value : event.parameters)
            types[event.name + '.' + value.name] = typeNameOf(value);
    return types;
}

/// The game that answers the later version may give the earlier one a value that it has never heard of.
void learnValues(Side& earlier, const Side& later) {
    for (Enum& known : earlier.machine.enums) {
        if (const Enum* same = findNamed(later.machine.enums, known.name))
            known.values += same->values;
        known.values.removeDuplicates();
    }
    earlier.names.kinds += later.names.kinds;
    earlier.names.kinds.removeDuplicates();
}

/// A state that has moved into an inner machine, or out of one, is still the same: "Chase" and "Phase 2/Chase".
void nameStates(Side& earlier, Side& later) {
    for (Side* side : {&earlier, &later})
        for (int state = 0; state < countOf(side->program->states); ++state)
            side->stateNames << side->program->nameOf(state);
    const auto unpaired = [](const Side& side, const Side& other) {
        const QSet<QString> others(other.stateNames.begin(), other.stateNames.end());
        QHash<QString, QList<int>> byOwnName;
        for (int state = 1; state < side.stateNames.size(); ++state)
            if (!others.contains(side.stateNames[state]))
                byOwnName[side.stateNames[state].section('/', -1)] << state;
        return byOwnName;
    };
    const QHash<QString, QList<int>> gone = unpaired(earlier, later);
    const QHash<QString, QList<int>> come = unpaired(later, earlier);
    for (const auto& [name, states] : gone.asKeyValueRange())
        if (states.size() == 1 && come.value(name).size() == 1)
            earlier.stateNames[states.first()] = later.stateNames[come[name].first()];
}

/// Whether something that both lists have differs in any of these members.
template <class Declared, class... Members>
bool differIn(const QList<Declared>& earlier, const QList<Declared>& later, Members... members) {
    return std::ranges::any_of(earlier, [&](const Declared& one) {
        const Declared* other = findNamed(later, one.name);
        return other && ((one.*members != other->*members) || ...);
    });
}

/// A table has one column or call for the name, whoever answers it.
QStringList wordsHiddenInOne(const Machine& earlier, const Machine& later) {
    const QStringList old = namesOf(earlier.actions) + namesOf(earlier.inputs);
    const QStringList fresh = namesOf(later.actions) + namesOf(later.inputs);
    QStringList words = old + fresh;
    words.removeIf([&](const QString& name) { return !findWord(name) || old.contains(name) == fresh.contains(name); });
    return words;
}

bool claimsChangeScope(const Machine& earlier, const Machine& later) {
    return std::ranges::any_of(statesInside(earlier), [&](StateId id) {
        const State& state = earlier.states[id];
        const StateId same = state.claim.isEmpty() ? noId : findState(later, state.name);
        return same != noId && later.states[same].claimScope != state.claimScope;
    });
}

} // namespace

Versions::Versions(const Document& earlier, const Machine& earlierMachine, const Document& later,
                   const Machine& laterMachine) {
    const engine::Compiled old = engine::compile(earlier, earlierMachine);
    const engine::Compiled fresh = engine::compile(later, laterMachine);
    if (!fresh.runs() || !old.runs()) {
        m_errors = fresh.runs() ? Tr::tr("The old version has an error: %1").arg(firstErrorIn(old))
                                : Tr::tr("The new version has an error: %1").arg(firstErrorIn(fresh));
        return;
    }
    m_wholeBefore = old.program;
    m_wholeAfter = fresh.program;
    before = sideOf(earlier, *old.program);
    after = sideOf(later, *fresh.program);
}

bool Versions::areIdentical() const {
    if (!m_errors.isEmpty() || before.machine.rules != after.machine.rules ||
        (!followGameRules() && scxmlPartsOf(before.machine) != scxmlPartsOf(after.machine)))
        return false;
    return engine::LogicHash(*before.program).ofMachine() == engine::LogicHash(*after.program).ofMachine() ||
           hashOfWhatIsUsed(before) == hashOfWhatIsUsed(after);
}

bool Versions::followGameRules() const {
    return before.machine.rules == RuleSet::Game && after.machine.rules == RuleSet::Game;
}

QString Versions::prepare() {
    if (!m_errors.isEmpty())
        return m_errors;
    const QMap<QString, QString> earlierTypes = typesOfColumns(before.machine);
    const QMap<QString, QString> laterTypes = typesOfColumns(after.machine);
    for (const auto& [name, type] : laterTypes.asKeyValueRange())
        if (earlierTypes.value(name, type) != type)
            return Tr::tr("No value of “%1” suits both, as its type was %2 and is now %3.")
                .arg(name, earlierTypes[name], type);
    learnValues(before, after);
    const engine::Compiled learned = engine::compile(before.machine, before.names);
    if (!learned.runs())
        return Tr::tr("The old version cannot take the new values of enums: %1").arg(firstErrorIn(learned));
    before.program = learned.program;
    const auto texts = std::make_shared<engine::Texts>();
    for (Side* side : {&before, &after}) {
        side->probed = engine::compile(proof::Subject::probed(side->machine), side->names, texts).program;
        for (int line = 0; line < side->machine.assume.size(); ++line)
            side->assumptions.push_back(proof::Subject::probeIn(*side->probed, line));
    }
    // The later version says what the game can do, but knows nothing of an input that has gone.
    std::erase_if(before.assumptions, [this](int assumption) {
        return !reads(*before.probed, assumption, [this](const engine::Instruction& part) {
            return part.op == engine::Op::Input &&
                   !findNamed(after.probed->inputs, before.probed->inputs[part.index].name);
        });
    });
    nameStates(before, after);
    return {};
}

QStringList Versions::unseenChanges() const {
    const Machine& old = m_wholeBefore->machine;
    const Machine& fresh = m_wholeAfter->machine;
    QStringList changes;
    if (old.interval != fresh.interval)
        changes << Tr::tr("that it now thinks every %1 s instead of every %2 s")
                       .arg(numberText(fresh.interval), numberText(old.interval));
    if (old.controls != fresh.controls)
        changes << Tr::tr("that it now controls something else");
    if (differIn(old.inputs, fresh.inputs, &Declaration::preview, &Declaration::keys, &Declaration::value) ||
        differIn(old.actions, fresh.actions, &Action::preview, &Action::previewSeconds) ||
        differIn(old.events, fresh.events, &Event::keys))
        changes << Tr::tr("the changes to its previews");
    else if (previewsReadChanges(*m_wholeBefore, *m_wholeAfter))
        changes << Tr::tr("its previews, which read something that has changed");
    if (differIn(old.inputs, fresh.inputs, &Declaration::code) || differIn(old.actions, fresh.actions, &Action::code))
        changes << Tr::tr("the changes to its own code for exports");
    for (const QString& name : wordsHiddenInOne(old, fresh))
        changes << Tr::tr("that “%1” is built in for one version and declared by the other").arg(name);
    if (claimsChangeScope(old, fresh))
        changes << Tr::tr("among whom its claims count");
    for (const engine::Datum& one : before.program->variables)
        if (const engine::Datum* other = findNamed(after.program->variables, one.name);
            other && (one.scope != other->scope || (one.scope != Scope::Agent && one.initial != other->initial)))
            changes << Tr::tr("what other agents see of “%1”").arg(one.name);
    return changes;
}

QStringList Versions::takenAsGiven() const {
    if (before.machine.parameters.isEmpty() && after.machine.parameters.isEmpty())
        return {};
    return {Tr::tr("other values of its parameters")};
}

} // namespace sandtable::behaviour
