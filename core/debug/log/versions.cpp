#include "debug/log/versions.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "compiler/compile.h"
#include "compiler/logic_hash.h"
#include "compiler/slot_names.h"
#include "model/keywords.h"

namespace sandtable::logs {
namespace {

constexpr int mostNotes = 20;

void numberNames(Version& version, engine::Texts& texts) {
    const engine::Program& program = *version.program;
    const auto number = [&](const QString& name) { return Value::ofIndex(texts.intern(name)); };
    for (const engine::Datum& input : program.inputs)
        version.inputs.push_back(number(input.name));
    for (int action = 0; action < countOf(program.actions); ++action)
        version.actions.push_back(number(program.declaredAction(action).name));
    for (const engine::Datum& variable : program.variables)
        version.variables.push_back(number(variable.name));
    for (const engine::Instruction& node : program.code)
        version.nodes.push_back(node.op == engine::Op::Sensor || node.op == engine::Op::Order
                                    ? number(descriptorOf(node.word).name)
                                    : Value());
    version.scopes = {number(keywordFor(ClaimScope::World)), number(keywordFor(ClaimScope::Team))};
    const std::vector<engine::SlotName> names = engine::namesOfSlots(program);
    for (int index = 0; index < countOf(names); ++index) {
        const engine::Slot& slot = program.layout[index];
        const QString place = slot.length > 0 ? '.' + QString::number(slot.within) : QString();
        if (slot.kind != engine::SlotKind::Child)
            version.slotOfKey.insert(texts.intern(names[index].key + place), index);
    }
    for (int state = 1; state < countOf(program.states); ++state)
        version.stateOfName.insert(texts.intern(program.nameOf(state)), state);
    for (int event = 0; event < countOf(program.events); ++event)
        version.eventOfName.insert(texts.intern(program.events[event].name), event);
    // A probe may compare with any of these.
    for (const Enum& declared : program.enums)
        std::ranges::for_each(declared.values, number);
}

} // namespace

Versions::Versions(std::shared_ptr<const Log> log, const Document& document, bool takesLatest)
    : m_log(std::move(log)), m_takesLatest(takesLatest), m_documents{document} {}

/// The first stays, since a game is most likely to run what was on disk.
void Versions::add(const Document& edited) {
    constexpr int mostKept = 50;
    const std::scoped_lock lock(m_mutex);
    m_documents.prepend(edited);
    if (m_documents.size() > mostKept)
        m_documents.removeAt(mostKept - 1);
}

std::unique_ptr<Version> Versions::make(const Document& document, const QString& name) const {
    const Machine* machine = findNamed(document.machines, name);
    std::unique_ptr<Version> version;
    if (machine)
        m_log->things.withTexts([&](const std::shared_ptr<engine::Texts>& texts) {
            const engine::Compiled compiled = engine::compile(document, *machine, texts);
            if (!compiled.runs())
                return;
            version = std::make_unique<Version>(
                Version{*machine, compiled.program, engine::LogicHash(*compiled.program).ofMachine()});
            version->machines = document.machines;
            numberNames(*version, *texts);
        });
    return version;
}

const Version* Versions::find(const Heading& heading) {
    const std::scoped_lock lock(m_mutex);
    const std::pair key{heading.machine, m_takesLatest ? QString() : heading.hash};
    if (const auto known = m_made.find(key); known != m_made.end())
        return known->second.get();
    // A stranger's log may have another hash on each line, and compiling is slow.
    constexpr std::size_t mostSought = 1000;
    // It is entered only at the end, since compiling can be cancelled.
    std::unique_ptr<Version> found;
    for (int index = 0; index < m_documents.size() && m_made.size() < mostSought; ++index) {
        std::unique_ptr<Version> version = make(m_documents[index], heading.machine);
        const bool fits = version && version->hash == heading.hash;
        if (fits || !found)
            found = std::move(version);
        if (fits || m_takesLatest)
            break;
    }
    return (m_made[key] = std::move(found)).get();
}

void Versions::learnNamesFrom(Versions& earlier) {
    for (const Heading& heading : m_log->headings)
        find(heading);
    const std::scoped_lock lock(m_mutex, earlier.m_mutex);
    for (const auto& [key, old] : earlier.m_made) {
        const auto own = m_made.find({key.first, {}});
        if (!old || own == m_made.end() || !own->second)
            continue;
        Version& version = *own->second;
        for (auto each = old->stateOfName.begin(); each != old->stateOfName.end(); ++each)
            if (const StateId id = old->program->states[*each].id; !version.stateOfName.contains(each.key()) &&
                                                                   old->machine.states.contains(id) &&
                                                                   version.machine.states.contains(id))
                version.stateOfName.insert(each.key(), version.program->stateOfId[id]);
    }
}

QString Versions::noteOn(const Heading& heading) {
    const QString& machine = heading.machine;
    if (const Version* version = find(heading))
        return version->hash == heading.hash
                   ? QString()
                   : Tr::tr("The log is of another version of “%1”. It plays as far as this one does the same.")
                         .arg(machine);
    const std::scoped_lock lock(m_mutex);
    const QList<Machine>& machines = m_documents.first().machines;
    return findNamed(machines, machine)
               ? Tr::tr("“%1” has errors, so its part of the log cannot be played.").arg(machine)
               : Tr::tr("The log is of a machine “%1”, which this document does not have.").arg(machine.left(100)) +
                     didYouMean(machine.left(100), namesOf(machines));
}

QStringList Versions::notes() {
    for (; m_notedHeadings < m_log->headings.size() && m_notes.size() < mostNotes; ++m_notedHeadings) {
        const QString note = noteOn(m_log->headings[m_notedHeadings]);
        if (!note.isEmpty() && !m_notes.contains(note))
            m_notes << note;
    }
    return m_notes;
}

QStringList Versions::notesOnUnplayed() {
    QSet<QString> seen;
    QStringList notes;
    for (const Heading& heading : m_log->headings)
        if (notes.size() < mostNotes && !seen.contains(heading.machine) && !find(heading)) {
            seen << heading.machine;
            notes << noteOn(heading);
        }
    return notes;
}

double Versions::shortestInterval() const {
    const std::scoped_lock lock(m_mutex);
    double shortest = HUGE_VAL;
    for (const Machine& machine : m_documents.first().machines)
        shortest = machine.interval > 0 ? std::min(shortest, machine.interval) : shortest;
    return shortest;
}

} // namespace sandtable::logs
