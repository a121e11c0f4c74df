#include "formats/mermaid/mermaid_notation.h"

#include "formats/mermaid/mermaid_chart.h"
#include "model/keywords.h"

#include <QRegularExpression>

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
    case StateKind::Final:
    case StateKind::History:
    case StateKind::DeepHistory: break;
    }
    return false;
}

} // namespace

QString labelOf(const Transition& transition) {
    QStringList parts;
    const auto add = [&](const QString& form, const QString& text) {
        if (!text.isEmpty())
            parts << form.arg(escaped(text));
    };
    add("on %1", transition.on);
    add("after %1 s", transition.after);
    add(parts.isEmpty() ? "%1" : "when %1", transition.when);
    add("for %1 s", transition.heldFor);
    add("(cooldown %1 s)", transition.cooldown);
    if (transition.restart)
        parts << "(restart)";
    if (transition.target == noId)
        parts << "(reaction)";
    for (const QString& action : transition.actions)
        add("/ %1", action);
    return parts.join(' ');
}

bool readLabel(const QString& label, Transition& transition) {
    static const QRegularExpression start(R"( (?=(?:on|after|when|for|\(cooldown|/) |\((?:restart|reaction)\)))");
    static const QRegularExpression timer(R"(^(after|for|\(cooldown) (.*) s\)?$)");
    Transition read = transition;
    for (const QString& part : (' ' + label).split(start, Qt::SkipEmptyParts)) {
        if (const QRegularExpressionMatch match = timer.match(part); match.hasMatch())
            (part.front() == 'a'   ? read.after
             : part.front() == 'f' ? read.heldFor
                                   : read.cooldown) = shown(match.captured(2));
        else if (part.startsWith("on "))
            read.on = shown(part.mid(3));
        else if (part.startsWith("when ") || part.startsWith(' '))
            read.when = shown(part.section(' ', 1));
        else if (part.startsWith("/ "))
            read.actions << shown(part.mid(2));
        else if (part == "(restart)")
            read.restart = true;
        else if (part == "(reaction)")
            read.target = noId;
        else
            return false;
    }
    transition = read;
    return true;
}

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
    return state != before;
}

} // namespace sandtable::mermaid
