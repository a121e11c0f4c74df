#include "codegen/interface/log_memory.h"

#include "base/lists.h"

namespace sandtable::codegen {

LogMemory::LogMemory(Module& module, LogEntries& entries, const Style& style) : m_module(module), m_entries(entries) {
    Block remembering;
    Block sets;
    Block parameters;
    for (int index = 0; index < countOf(module.program->layout); ++index) {
        const engine::Slot& slot = module.program->layout[index];
        const FieldCode code = module.fields[index];
        // The game may also move a position that came with an event.
        const bool mayMove = !style.isTyped && slot.type == Base::Position && module.program->datumOf(slot);
        if (code.group.isEmpty() && !mayMove)
            continue;
        const auto addCopy = [&](const QString& prefix) {
            return addField(module, {.name = prefix + code.name, .initial = code.initial});
        };
        Watched& watched = m_watched.emplace_back(Watched{fieldAt(module, index), addCopy("seen ")});
        if (slot.kind == engine::SlotKind::Variable)
            watched.logged = addCopy("logged ");
        if (slot.kind != engine::SlotKind::Parameter)
            remembering += assign(watched.seen, entries.copyOf(watched.field));
        (slot.kind == engine::SlotKind::Parameter ? parameters : sets) +=
            logChange(logs::Kind::Set, watched.field, watched.seen);
    }
    m_remember = define("remember variables", std::move(remembering));
    m_noticeSets = define("log sets", std::move(sets));
    m_noticeParameters = std::move(parameters);
}

int LogMemory::define(const char* name, Block body) {
    return body.empty() ? none : m_module.code.add(Function{.name = name, .body = std::move(body)});
}

Block LogMemory::logChange(logs::Kind kind, const Expr& field, const Expr& kept) {
    return when(m_entries.differsFrom(field, kept), m_entries.entry(kind, m_module.fields[field.index].key, {field}) +
                                                        assign(kept, m_entries.copyOf(field)));
}

Block LogMemory::results() {
    Block block;
    for (const Watched& watched : m_watched)
        if (watched.logged)
            block += logChange(logs::Kind::Result, watched.field, *watched.logged);
    return block;
}

Block LogMemory::snapshotOfSlot(int index) const {
    const FieldCode code = m_module.fields[index];
    const Expr field = fieldAt(m_module, index);
    if (m_module.program->layout[index].kind == engine::SlotKind::Child)
        return when(differs(field, code.initial), m_entries.spelledEntry(logs::Kind::State, {}, field));
    if (code.key.isEmpty())
        return {};
    if (code.length > 0) {
        const Expr place = local(m_module, "place", Base::Number);
        const Expr length = lengthInUse(m_module, index);
        return when(below(ir::number(0), length),
                    declare(place, ir::number(0)) +
                        loopWhile(below(place, length), m_entries.spelledEntry(logs::Kind::Memory, code.key + '.',
                                                                               element(field, place), place) +
                                                            increase(place)));
    }
    Expr isListed = m_entries.differsFrom(field, code.initial);
    // Another version of the machine may give a variable another first value, which counts only for a start.
    if (code.group == "variables")
        isListed = either(differs(fieldAt(m_module, 0), m_module.fields[0].initial), std::move(isListed));
    else if (code.group == "parameters")
        isListed = either(fieldNamed(m_module, code.name, "isOverridden"), std::move(isListed));
    return when(isListed, m_entries.spelledEntry(logs::Kind::Memory, code.key, field));
}

Block LogMemory::snapshot() const {
    Block block;
    for (int index = 0; index < countOf(m_module.program->layout); ++index)
        block += snapshotOfSlot(index);
    for (const Watched& watched : m_watched) {
        block += assign(watched.seen, m_entries.copyOf(watched.field));
        if (watched.logged)
            block += assign(*watched.logged, watched.seen);
    }
    return block;
}

} // namespace sandtable::codegen
