#include "formats/label_grammar.h"

#include "expr/syntax.h"

#include <QRegularExpression>

namespace sandtable {
namespace {

QString asTyped(const QString& text) {
    return text;
}

/// The space before a part. None lies inside quotes.
QRegularExpression partStart(const QString& words, const QString& others = {}) {
    return QRegularExpression(
        QString(R"("(?:[^"\\]++|\\.)*+"(*SKIP)(*FAIL)| (?=(?:on|after|when|for|\(cooldown%1) %2))").arg(words, others));
}

bool readParts(const QString& label, const QRegularExpression& start, Transition& transition,
               const Respelling& unescape) {
    static const QRegularExpression timer(R"(^(after|every|for|\(cooldown) (.*)(?: |(?<=\d))s\)?$)");
    static const QHash<QString, QString Transition::*> timers{{"after", &Transition::after},
                                                              {"every", &Transition::every},
                                                              {"for", &Transition::heldFor},
                                                              {"(cooldown", &Transition::cooldown}};
    Transition read = transition;
    for (const QString& part : (' ' + label).split(start, Qt::SkipEmptyParts)) {
        if (const QRegularExpressionMatch match = timer.match(part); match.hasMatch())
            read.*timers[match.captured(1)] = unescape(match.captured(2));
        else if (part.startsWith("on "))
            read.on = unescape(part.mid(3));
        else if (part.startsWith("when ") || part.startsWith(' '))
            read.when = unescape(part.section(' ', 1));
        else if (part.startsWith("/ "))
            read.actions << unescape(part.mid(2));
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

QStringList triggerParts(const Transition& transition, const Respelling& escape) {
    QStringList parts;
    const auto add = [&](const QString& form, const QString& text) {
        if (!text.isEmpty())
            parts << form.arg(escape(text));
    };
    add("on %1", transition.on);
    add("after %1 s", transition.after);
    add("every %1 s", transition.every);
    add(parts.isEmpty() ? "%1" : "when %1", transition.when);
    add("for %1 s", transition.heldFor);
    add("(cooldown %1 s)", transition.cooldown);
    return parts;
}

} // namespace

QString writeLabel(const Transition& transition, const Respelling& escape) {
    QStringList parts = triggerParts(transition, escape);
    if (transition.restart)
        parts << "(restart)";
    if (transition.target == noId)
        parts << "(reaction)";
    for (const QString& action : transition.actions)
        if (!action.isEmpty())
            parts << "/ " + escape(action);
    return parts.join(' ');
}

bool readLabel(const QString& label, Transition& transition, const Respelling& unescape, bool hasEvery) {
    static const QString flags = R"(|\((?:restart|reaction)\))";
    static const QRegularExpression withEvery = partStart("|every|/", flags);
    static const QRegularExpression without = partStart("|/", flags);
    return readParts(label, hasEvery ? withEvery : without, transition, unescape);
}

std::optional<QString> typedTrigger(const Transition& transition) {
    const QString text = triggerParts(transition, asTyped).join(' ');
    return withTypedTrigger(transition, text) == transition ? std::optional(text) : std::nullopt;
}

Transition withTypedTrigger(Transition transition, const QString& text) {
    // A slash divides here, so actions are no part of it.
    static const QRegularExpression start = partStart("|every");
    for (QString* part : {&transition.on, &transition.after, &transition.every, &transition.when, &transition.heldFor,
                          &transition.cooldown})
        part->clear();
    if (!expr::parseExpression(text).mistake || !readParts(text, start, transition, asTyped))
        transition.when = text;
    return transition;
}

QString conditionInTrigger(const QString& text) {
    const QString when = withTypedTrigger({}, text.trimmed()).when;
    const qsizetype keyword = text.indexOf("when " + when);
    const qsizetype at = text.indexOf(when, keyword < 0 || when == text.trimmed() ? 0 : keyword + 5);
    return (QString(at, ' ') + when).leftJustified(text.size());
}

} // namespace sandtable
