#include "debug/why/log_line.h"

#include "sim/watcher.h"

namespace sandtable::debug {
namespace {

bool liesWithin(const engine::Program& program, int state, int outer) {
    while (state != outer && state != 0)
        state = program.states[state].parent;
    return state == outer;
}

/// A think's changes are recorded after all else that it does.
QStringList namesBehind(const sim::Debuggee& debuggee, const sim::Happening& change) {
    using Kind = sim::Happening::Kind;
    const engine::Program& program = *debuggee.programOf(change.agent);
    const std::span before(debuggee.happenings().data(), &change);
    auto earlier = before.rbegin();
    while (earlier != before.rend() && earlier->agent == change.agent && earlier->kind == Kind::Change)
        ++earlier;
    QStringList names;
    for (; earlier != before.rend() && earlier->agent == change.agent && earlier->kind != Kind::Change; ++earlier) {
        if (earlier->kind != Kind::Fired)
            continue;
        const engine::TransitionCode& fired = program.transitions[earlier->first];
        const QString& name = program.machine.transitions[fired.id].name;
        if (!name.isEmpty() && fired.target != engine::none && liesWithin(program, change.second, fired.domain))
            names.prepend(name);
    }
    return names;
}

} // namespace

QString logLine(const sim::Debuggee& debuggee, const sim::Happening& happening) {
    const bool isChange = happening.kind == sim::Happening::Kind::Change && happening.first != engine::none &&
                          happening.second != engine::none;
    const QStringList names = isChange ? namesBehind(debuggee, happening) : QStringList();
    return sim::describe(debuggee, happening) + (names.isEmpty() ? QString() : " (" + names.join(", ") + ')');
}

} // namespace sandtable::debug
