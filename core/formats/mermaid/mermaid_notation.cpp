#include "formats/mermaid/mermaid_notation.h"

#include "formats/mermaid/mermaid_chart.h"
#include "formats/state_keys.h"
#include "model/keywords.h"

namespace sandtable::mermaid {
namespace {

template <class S>
auto listsOf(S& state) {
    return std::array{std::pair{"enter", &state.enter}, std::pair{"do", &state.act}, std::pair{"exit", &state.exit}};
}

template <class S>
auto textsOf(S& state) {
    return std::array{std::pair{"when", &state.rule.when}, std::pair{"score", &state.rule.score},
                      std::pair{"busy", &state.rule.busy}, std::pair{"cooldown", &state.rule.cooldown},
                      std::pair{"margin", &state.margin},  std::pair{"each", &state.rule.each.name},
                      std::pair{"in", &state.rule.each.in}};
}

template <class S>
auto flagsOf(S& state) {
    return std::array{std::pair{"urgent", &state.rule.urgent}, std::pair{"repeat", &state.rule.repeat}};
}

/// A line break would end a detail.
QString inOneLine(const QString& text) {
    return escaped(text).replace("<br>", "#10;");
}

/// Whether Mermaid's own notation tells the kind.
bool showsItsKind(const State& state) {
    switch (state.kind) {
    case StateKind::Plain:
    case StateKind::Choice: return true;
    case StateKind::Parallel: return state.children.size() > 1;
    case StateKind::Priority:
    case StateKind::Sequence:
    case StateKind::Final:
    case StateKind::History:
    case StateKind::DeepHistory: break;
    }
    return false;
}

} // namespace

QStringList detailsOf(const Machine& machine, StateId id) {
    const State& state = machine.states[id];
    QStringList lines;
    const auto add = [&](const QString& key, const QString& text) {
        if (!text.isEmpty())
            lines << key + " / " + inOneLine(text);
    };
    add("kind", showsItsKind(state) ? "" : keywordFor(state.kind));
    add("initial", isHistory(state.kind) ? machine.states[state.initial].name : "");
    for (const auto& [key, text] : textsOf(state))
        add(key, *text);
    for (const auto& [key, flag] : flagsOf(state))
        add("rule", *flag ? key : "");
    for (const auto& [key, value] : taskKeysOf(state))
        add(key, value);
    for (const auto& [key, statements] : listsOf(state))
        for (const QString& statement : *statements)
            add(key, statement);
    return lines;
}

bool readDetail(const QString& line, State& state) {
    const QString name = line.section(" / ", 0, 0);
    const QString value = shown(line.section(" / ", 1));
    const State before = state;
    if (name == "kind")
        state.kind = enumeratorNamed<StateKind>(value).value_or(state.kind);
    if (name == "initial")
        state.unknownInitial = value;
    for (const auto& [key, text] : textsOf(state))
        if (name == key)
            *text = value;
    for (const auto& [key, flag] : flagsOf(state))
        *flag = *flag || (name == "rule" && value == key);
    for (const auto& [key, statements] : listsOf(state))
        if (name == key && !value.isEmpty())
            *statements << value;
    setTaskKey(state, name, value);
    return state != before;
}

} // namespace sandtable::mermaid
