#include "debug/log/replayer.h"

#include "base/tr.h"
#include "debug/log/entry_text.h"
#include "debug/log/gated_observer.h"
#include "debug/log/snapshots.h"
#include <set>

namespace sandtable::logs {

using engine::none;
using Happened = sim::Happening::Kind;

QString variableMismatch(const Log& log, const engine::Datum& variable, Value is, Value was) {
    const char letter = letterOf(variable.type);
    return Tr::tr("has %1 = %2, and in the game it had %3")
        .arg(variable.name, exactTextOf(log, letter, is), exactTextOf(log, letter, was));
}

std::optional<Mismatch> Replayer::play(const Think& think, engine::Runner& runner) {
    m_think = &think;
    load(think.version, *think.step.heading, &think.step);
    m_firstHappening = m_deeds.happenings.size();
    m_wrongEffect.clear();
    for (m_next = 0; m_next < m_firstOfThink; ++m_next)
        takeFromGame(m_next);
    for (const auto& [event, repeats] : std::exchange(m_repeats, {}))
        record(Happened::RepeatedEvent, program().events[event].text, 1 + repeats);
    m_before.assign(think.memory.begin(), think.memory.end());

    GatedObserver gate(think.observer, *this);
    engine::Observer* observer = think.observer ? &gate : nullptr;
    if (think.isStart) {
        lookUpFirstValues(*this, program(), think.memory);
        std::ranges::copy(think.memory, think.results.begin());
        runner.start(think.memory, *this, think.clock, observer);
    } else {
        runner.think(think.memory, *this, think.clock, observer);
    }
    m_changes.take([this](int from, int to) { record(Happened::Change, from, to); });
    m_repeats.clear();
    if (lack()) {
        m_deeds.happenings.resize(m_firstHappening);
        std::ranges::copy(m_before, think.memory.begin());
        return Mismatch{lackText(), gameLines(), true};
    }
    const QString ofEffects = differenceOfEffects();
    QString difference = differenceOfStates();
    if (difference.isEmpty())
        difference = ofEffects;
    // Thinks that share a line may change variables, which only the next line tells.
    if (difference.isEmpty() && think.step.is == Step::Is::Think)
        difference = differenceOfVariables(think.version, think.memory, think.results);
    return difference.isEmpty() ? std::nullopt : std::optional(Mismatch{difference, gameLines()});
}

/// A send, a set, or what a variable came to.
void Replayer::takeFromGame(int index) {
    const Entry& entry = m_entries[index];
    const Kind kind = entry.term->kind;
    if (kind == Kind::Set || (kind == Kind::Result && m_think->step.is == Step::Is::Think)) {
        const int slot = m_version->slotOfKey.value(entry.term->name.index(), none);
        if (slot == none || !program().datumOf(program().layout[slot]))
            return;
        setSlot(*m_version, entry, kind == Kind::Set ? m_think->memory : m_think->results);
    }
    const int event = kind == Kind::Send ? m_version->eventOfName.value(entry.term->name.index(), none) : none;
    if (event == none)
        return;
    const engine::EventCode& code = program().events[event];
    int agreeing = 0;
    while (agreeing < std::min(entry.count(), code.values.count) &&
           fits(entry.term->types[agreeing], program().eventValues[code.values.first + agreeing].type))
        ++agreeing;
    if (!engine::post(program(), m_think->memory, event, {entry.values, entry.values + agreeing}))
        code.isKept() ? overflowed(event) : repeated(event);
}

/// The game's own code may send and set while it carries an action out.
void Replayer::expect(Kind kind, Value name, engine::Arguments arguments,
                      const std::function<expr::Type(int)>& typeAt) {
    const auto isAt = [this](const auto& test) {
        return m_next < countOf(m_entries) && test(m_entries[m_next].term->kind);
    };
    for (; isAt(std::not_fn(isEffect)); ++m_next)
        takeFromGame(m_next);
    const Entry* logged = m_next < countOf(m_entries) ? &m_entries[m_next++] : nullptr;
    bool isAlike =
        logged && logged->term->kind == kind && logged->term->name == name && logged->count() == countOf(arguments);
    for (int index = 0; isAlike && index < countOf(arguments); ++index)
        isAlike = fits(logged->term->types[index], typeAt(index)) &&
                  isSame(logged->term->types[index], logged->values[index], arguments[index]);
    if (!isAlike && m_wrongEffect.isEmpty()) {
        Term term{kind, name};
        for (int index = 0; index < countOf(arguments); ++index)
            term.types += letterOf(typeAt(index));
        const QString own = entryText(m_log, {&term, arguments.data()});
        m_wrongEffect = logged ? Tr::tr("does %1, and in the game it did %2").arg(own, entryText(m_log, *logged))
                               : Tr::tr("does %1, which it did not in the game").arg(own);
    }
    for (; isAt([](Kind next) { return next == Kind::Send || next == Kind::Set; }); ++m_next)
        takeFromGame(m_next);
}

bool Replayer::act(int action, engine::Arguments arguments) {
    recordWith(Happened::Action, action, arguments);
    expect(Kind::Action, m_version->actions[action], arguments,
           [&](int index) { return program().actions[action].types[index]; });
    return m_think->step.heading->isInCrew && isPreviewed(m_version->actions[action]);
}

void Replayer::order(const engine::Instruction& call, engine::Arguments arguments) {
    const auto node = static_cast<int>(&call - program().code.data());
    recordWith(Happened::Order, node, arguments);
    expect(Kind::Order, m_version->nodes[node], arguments,
           [&](int index) { return program().code[call.operands.first + index].type; });
}

void Replayer::share(int variable, Value value) {
    expect(Kind::Share, m_version->variables[variable], {&value, 1},
           [&](int /*index*/) { return program().variables[variable].type; });
}

void Replayer::judged(int state, bool hasSucceeded, engine::Cause cause) {
    record(Happened::Judged, state, sim::judgementOf(hasSucceeded, cause));
}

void Replayer::entered(int state) {
    record(Happened::Entered, state);
    if (state != 0 && program().isLeaf(state))
        m_changes.entered(state);
}

void Replayer::left(int state) {
    record(Happened::Left, state);
    if (program().isLeaf(state))
        m_changes.left(state);
}

void Replayer::record(Happened kind, int first, int second) {
    m_deeds.happenings.push_back({kind, m_think->agent, first, second, m_think->time});
}

void Replayer::recordWith(Happened kind, int first, engine::Arguments values) {
    record(kind, first, countOf(m_deeds.arguments));
    m_deeds.arguments.insert(m_deeds.arguments.end(), values.begin(), values.end());
}

QString Replayer::differenceOfEffects() {
    for (; m_next < countOf(m_entries); ++m_next) {
        takeFromGame(m_next);
        if (isEffect(m_entries[m_next].term->kind) && m_wrongEffect.isEmpty())
            m_wrongEffect = Tr::tr("does not do %1, as it did in the game").arg(entryText(m_log, m_entries[m_next]));
    }
    m_repeats.clear();
    return m_wrongEffect;
}

QString Replayer::differenceOfStates() const {
    std::set<int> own;
    std::set<int> logged;
    QStringList names;
    for (const sim::Happening& change : std::span(m_deeds.happenings).subspan(m_firstHappening))
        if (change.kind == Happened::Change && change.second != none)
            own.insert(change.second);
    for (const Entry& entry : m_entries)
        if (entry.term->kind == Kind::Change && entry.last() != Value() &&
            logged.insert(m_version->stateOfName.value(entry.last().index(), -entry.last().index())).second)
            names << m_log.things.textAt(entry.last().index());
    if (own == logged)
        return {};
    const auto namesOf = [this](const auto& states) {
        QStringList all;
        for (const int state : states)
            all << program().nameOf(state);
        return all.join(", ");
    };
    const QString before = namesOf(engine::activeLeaves(program(), m_before));
    return Tr::tr("%1, and in the game it %2")
        .arg(own.empty() ? Tr::tr("stays in %1").arg(before) : Tr::tr("goes to %1").arg(namesOf(own)),
             names.isEmpty() ? Tr::tr("stayed in %1").arg(before) : Tr::tr("went to %1").arg(names.join(", ")));
}

/// A variable that the game's version did not have is no difference.
QString Replayer::differenceOfVariables(const Version& version, engine::ConstMemory memory,
                                        engine::ConstMemory logged) const {
    for (int index = 0; index < countOf(version.variables); ++index) {
        const engine::Datum& variable = version.program->variables[index];
        const char letter = letterOf(variable.type);
        if (variable.slot == none || isSame(letter, memory[variable.slot], logged[variable.slot]))
            continue;
        const bool isRecorded = std::ranges::any_of(m_heading->terms, [&](const Term* term) {
            return term->kind == Kind::Result && version.slotOfKey.value(term->name.index(), none) == variable.slot &&
                   fits(term->types[0], variable.type);
        });
        if (isRecorded)
            return variableMismatch(m_log, variable, memory[variable.slot], logged[variable.slot]);
    }
    return {};
}

std::optional<Mismatch> Replayer::check(const Version& version, const Step& snapshot, engine::ConstMemory memory) {
    load(version, *snapshot.heading, &snapshot);
    m_before.assign(memory.begin(), memory.end());
    for (const Entry& entry : m_entries)
        if (entry.term->kind == Kind::Memory)
            setSlot(version, entry, m_before);
    const QString difference = differenceOfVariables(version, memory, m_before);
    return difference.isEmpty() ? std::nullopt : std::optional(Mismatch{difference});
}

QString Replayer::lackText() const {
    Term term{lack()->kind, lack()->name};
    std::ranges::transform(lack()->types, std::back_inserter(term.types), letterOf);
    return Tr::tr("needs %1, which the game was not asked for in this think")
        .arg(callText(m_log, {&term, lack()->arguments.data()}, countOf(term.types)));
}

QStringList Replayer::gameLines() const {
    constexpr int mostListed = 12;
    QStringList lines;
    for (const auto& [words, isListed] :
         {std::pair{Tr::tr("the game sent or set %1"),
                    +[](Kind kind) { return kind == Kind::Send || kind == Kind::Set; }},
          {Tr::tr("the game answered %1"), +[](Kind kind) { return isQuestion(kind) && kind != Kind::Previewed; }},
          {Tr::tr("the agent did %1"), +[](Kind kind) { return isEffect(kind) || kind == Kind::Change; }}}) {
        QStringList texts;
        for (const Entry& entry : m_entries)
            if (isListed(entry.term->kind) && texts.size() <= mostListed)
                texts << (texts.size() < mostListed ? entryText(m_log, entry) : "…");
        if (!texts.isEmpty())
            lines << words.arg(texts.join("; "));
    }
    return lines;
}

} // namespace sandtable::logs
