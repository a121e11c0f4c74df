#include "formats/arrow_label.h"

#include "base/lists.h"
#include "formats/label_grammar.h"
#include "formats/labels.h"

#include <QRegularExpression>

namespace sandtable {
namespace {

QString unescaped(const QString& text) {
    return text;
}

/// The text with a filler in place of all that stands within quotes, parentheses or brackets.
QString outermostOf(const QString& text) {
    QString outer = text;
    int depth = 0;
    bool isQuoted = false;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QChar letter = text[at];
        if (!isQuoted && (letter == ')' || letter == ']'))
            depth = std::max(0, depth - 1);
        if (isQuoted || depth > 0)
            outer[at] = '_';
        if (isQuoted && letter == '\\' && at + 1 < text.size())
            outer[++at] = '_';
        else if (letter == '"')
            isQuoted = !isQuoted;
        else if (!isQuoted && (letter == '(' || letter == '['))
            ++depth;
    }
    return outer;
}

bool isBareName(const QString& text) {
    const expr::Parsed parsed = expr::parseExpression(text);
    return !parsed.mistake && parsed.tree.kind == expr::Kind::Name && parsed.tree.text == text;
}

/// Whether a slash between these two begins the actions. Otherwise it divides.
bool beginsActions(const QString& before, const QString& after, const NameUses& useOf) {
    static const QRegularExpression endsPart(
        R"(^$|\]$|^on [^ ]+$|\b(after|every|for) .*[ \d]s$|\((restart|cooldown .*)\)$)");
    static const QRegularExpression statement(R"(^(\w+)\s*(?:(=(?!=))|(\(_*\))?\s*(;|$)))",
                                              QRegularExpression::UseUnicodePropertiesOption);
    if (before.contains(endsPart))
        return true;
    const QRegularExpressionMatch first = statement.match(outermostOf(after));
    if (!first.hasMatch() || first.captured(1).front().isDigit())
        return false;
    const NameUse use = useOf(first.captured(1));
    const bool isCall = first.capturedLength(3) > 0;
    // A quotient is a number, so a name and a slash never make a whole condition.
    return first.capturedLength(2) > 0 || first.capturedLength(4) > 0 || use == NameUse::Action ||
           (use == NameUse::Unknown && isCall) || isBareName(before);
}

/// Where the parts of a label lie.
struct LabelParts {
    qsizetype trigger = 0; ///< After the name's colon.
    qsizetype slash = 0;   ///< The end of the text, if there are no actions.
    qsizetype open = -1;   ///< The condition's brackets.
    qsizetype close = -1;
};

LabelParts partsOf(const QString& text, const NameUses& useOf) {
    const QString outer = outermostOf(text);
    LabelParts parts{outer.indexOf(':') + 1, text.size()};
    for (qsizetype at = outer.indexOf('/', parts.trigger); at >= 0; at = outer.indexOf('/', at + 1)) {
        if (beginsActions(text.first(at).mid(parts.trigger).trimmed(), text.mid(at + 1).trimmed(), useOf)) {
            parts.slash = at;
            break;
        }
    }
    const QString head = outer.first(parts.slash);
    parts.open = head.indexOf('[', parts.trigger);
    // While it is being typed, the condition reaches to the end.
    if (parts.open >= 0)
        parts.close = head.indexOf(']', parts.open) < 0 ? parts.slash : head.indexOf(']', parts.open);
    return parts;
}

/// False if it is not in the grammar.
bool readTrigger(const QString& text, Transition& transition) {
    if (text.isEmpty() || !expr::parseExpression(text).mistake) {
        transition.when = text;
        return true;
    }
    return readTriggerParts(text, transition);
}

} // namespace

NameUses nameUsesIn(const std::shared_ptr<const MachineScope>& scope, TransitionId at) {
    return [scope, known = scope->suggestions({{Part::Transition, at}, Field::Do})](const QString& name) {
        if (const Suggestion* found = findNamed(known, name))
            return found->isAction ? NameUse::Action : NameUse::Value;
        const Machine& machine = scope->machine();
        const auto awaits = [&](TransitionId id) { return machine.transitions[id].on == name; };
        const bool isEvent = findNamed(machine.events, name) || name.startsWith(donePrefix) ||
                             std::ranges::any_of(allTransitions(machine), awaits);
        return isEvent ? NameUse::Event : NameUse::Unknown;
    };
}

QString arrowTrigger(const Transition& transition) {
    QStringList parts = triggerParts(transition, unescaped, "[%1]");
    if (transition.restart)
        parts << "(restart)";
    const bool standsAlone = parts.size() == 1 && !transition.when.isEmpty() && transition.actions.isEmpty();
    return standsAlone ? transition.when : parts.join(' ');
}

std::optional<QString> arrowLabel(const Transition& transition, const NameUses& useOf) {
    QStringList parts{transition.name.isEmpty() ? QString() : transition.name + ':', arrowTrigger(transition),
                      transition.actions.isEmpty() ? QString() : "/ " + transition.actions.join("; ")};
    parts.removeAll(QString());
    const QString text = parts.join(' ');
    return withArrowLabel(transition, text, useOf) == transition ? std::optional(text) : std::nullopt;
}

Transition withArrowLabel(Transition transition, const QString& text, const NameUses& useOf) {
    const LabelParts parts = partsOf(text, useOf);
    const auto piece = [&](qsizetype from, qsizetype to) {
        return text.mid(from, std::max<qsizetype>(0, to - from)).trimmed();
    };
    QString trigger = piece(parts.trigger, parts.slash);
    if (trigger == otherwiseWord && useOf(trigger) == NameUse::Unknown)
        trigger.clear();
    transition = {.source = transition.source,
                  .target = transition.target,
                  .unknownTarget = transition.unknownTarget,
                  .actions = splitStatements(text.mid(parts.slash + 1)),
                  .alsoTo = transition.alsoTo,
                  .name = piece(0, parts.trigger - 1),
                  .note = transition.note};
    const bool hasBrackets = parts.open >= 0;
    const QString rest = hasBrackets
                             ? (piece(parts.trigger, parts.open) + ' ' + piece(parts.close + 1, parts.slash)).trimmed()
                             : trigger;
    Transition read = transition;
    bool isRead = readTrigger(rest, read);
    if (read.on.isEmpty() && !read.when.isEmpty() && !rest.contains("when ")) {
        // A new word is an event where the rest of the label suggests one. Alone it is more often a new input.
        const bool isUnknown = isBareName(read.when) && useOf(read.when) == NameUse::Unknown;
        if (hasBrackets || useOf(read.when) == NameUse::Event || (isUnknown && !read.actions.isEmpty()))
            read.on = std::exchange(read.when, {});
    }
    if (hasBrackets)
        isRead = isRead && std::exchange(read.when, piece(parts.open + 1, parts.close)).isEmpty();
    transition.when = trigger;
    return isRead ? read : transition;
}

QString conditionInLabel(const QString& text, const NameUses& useOf) {
    const LabelParts parts = partsOf(text, useOf);
    const QString when = withArrowLabel({}, text, useOf).when;
    const qsizetype keyword = text.indexOf("when " + when, parts.trigger);
    qsizetype at = text.indexOf(when, parts.open >= 0 ? parts.open : keyword < 0 ? parts.trigger : keyword + 5);
    if (at < 0)
        at = text.indexOf(when, parts.trigger);
    return (QString(at, ' ') + when).leftJustified(text.size());
}

} // namespace sandtable
