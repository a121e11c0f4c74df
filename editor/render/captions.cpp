#include "render/captions.h"

#include "base/tr.h"
#include "formats/labels/arrow_label.h"
#include "render/dense_machines.h"

namespace sandtable::render {
namespace {

constexpr double widestBody = 260;
constexpr double widestRow = 470;
constexpr double widestLabel = 190;
constexpr double widestNote = 200;

/// A narrow column of text grows rather than break a word, up to a point.
double widthFor(const QString& text, TextStyle style, double wanted) {
    constexpr double widestWord = 330;
    if (wanted >= widestWord || textWidth(text, style) <= wanted)
        return wanted;
    for (const QString& word : text.left(2000).simplified().split(' '))
        wanted = std::max(wanted, std::min(widestWord, textWidth(word, style)));
    return wanted;
}

void append(QList<Line>& lines, QString key, const QString& text, TextStyle style, double width,
            TransitionId transition = noId) {
    constexpr int mostLines = 12;
    if (text.isEmpty())
        return;
    const double indent = key.isEmpty() ? 0 : textWidth(key, style) + 5;
    const QStringList paragraphs = text.split('\n', Qt::SkipEmptyParts);
    // Where there are several statements, one that goes on must not look like the next.
    const double hanging = paragraphs.size() > 1 && style != TextStyle::Note ? 12 : 0;
    const qsizetype end = lines.size() + mostLines;
    for (const QString& paragraph : paragraphs) {
        if (lines.size() >= end) {
            lines.last().text += lines.last().text.endsWith(u'…') ? "" : "…";
            break;
        }
        double more = 0;
        for (const QString& part :
             wrapped(paragraph, style, widthFor(paragraph, style, width), static_cast<int>(end - lines.size())))
            lines << Line{std::exchange(key, {}), part, style, transition, indent + std::exchange(more, hanging)};
    }
}

/// "25 · busy hasOrder · repeats"
QString termsOf(const Rule& rule) {
    QStringList terms{rule.score, rule.busy.isEmpty() ? QString() : Tr::tr("busy %1").arg(rule.busy),
                      rule.cooldown.isEmpty() ? QString() : Tr::tr("cooldown %1").arg(rule.cooldown),
                      rule.urgent ? Tr::tr("urgent") : QString(), rule.repeat ? Tr::tr("repeats") : QString()};
    terms.removeAll(QString());
    return terms.join(" · ");
}

/// "\"fire\" · up to 2 · in the world"
QString claimText(const State& state) {
    QStringList terms{state.claim, state.limit.isEmpty() ? QString() : Tr::tr("up to %1").arg(state.limit),
                      state.claimScope == ClaimScope::World ? Tr::tr("in the world") : QString()};
    terms.removeAll(QString());
    return terms.join(" · ");
}

QString secondsText(const QString& seconds) {
    return seconds.isEmpty() ? seconds : Tr::tr("%1 s").arg(seconds);
}

QString triggerShown(const Machine& machine, const Transition& transition) {
    const QString trigger = arrowTrigger(transition);
    return trigger.isEmpty() && machine.states[transition.source].kind == StateKind::Choice ? otherwiseWord.toString()
                                                                                            : trigger;
}

QString reactionText(const Transition& transition) {
    const QString trigger = arrowTrigger(transition);
    const QString effect = transition.actions.join("; ");
    return (transition.name.isEmpty() ? QString() : transition.name + ": ") +
           (trigger.isEmpty() ? Tr::tr("always") : trigger) + (effect.isEmpty() ? "" : " / " + effect) +
           (transition.isReaction() ? "" : " → " + transition.unknownTarget + " ?");
}

} // namespace

QList<Line> bodyOf(const Machine& machine, StateId id, bool isDense) {
    const State& state = machine.states[id];
    QList<Line> lines;
    // Rules stand one above the other, so they are kept low.
    const bool isRow = id == rootState || isRule(machine, id);
    const int chosen = machine.diagram.placements[id].textWidth;
    const double width = chosen > 0 ? chosen : isRow ? widestRow : widestBody;
    const auto add = [&](const QString& key, const QString& text, Field field = Field::None) {
        const qsizetype first = lines.size();
        append(lines, key, text, TextStyle::Body, width);
        for (qsizetype line = first; line < lines.size(); ++line)
            lines[line].field = field;
    };
    QStringList arguments;
    for (auto argument = state.arguments.begin(); argument != state.arguments.end(); ++argument)
        arguments << argument.key() + " = " + literalText(*argument);
    add(Tr::tr("runs"), state.machine + (arguments.isEmpty() ? QString() : '(' + arguments.join(", ") + ')'));
    add(Tr::tr("each"),
        state.rule.each == Each() ? QString() : Tr::tr("%1 in %2").arg(state.rule.each.name, state.rule.each.in));
    add(Tr::tr("when"), state.rule.when);
    add(state.rule.score.isEmpty() ? QString() : Tr::tr("score"), termsOf(state.rule));
    add(Tr::tr("margin"), state.margin);
    add(Tr::tr("claim"), claimText(state), Field::Claim);
    add(Tr::tr("enter"), state.enter.join('\n'));
    add(Tr::tr("task"), state.task, Field::Task);
    add(Tr::tr("do"), state.act.join('\n'));
    add(Tr::tr("until"), state.until, Field::Until);
    const bool saysTiming = timingOf(machine, id).isEmpty();
    add(Tr::tr("lasts"), saysTiming ? secondsText(state.lasts) : QString(), Field::Lasts);
    add(Tr::tr("fails if"), state.failsIf, Field::FailsIf);
    add(Tr::tr("timeout"), saysTiming ? secondsText(state.timeout) : QString(), Field::Timeout);
    add(Tr::tr("exit"), state.exit.join('\n'));
    if (isDense && !state.transitions.isEmpty())
        append(lines, {}, transitionCountText(state.transitions.size()), TextStyle::Note, width);
    for (int position = 0; !isDense && position < state.transitions.size(); ++position) {
        const TransitionId transition = state.transitions[position];
        if (machine.transitions[transition].target == noId)
            append(lines, state.transitions.size() > 1 ? QString::number(position + 1) + '.' : "•",
                   reactionText(machine.transitions[transition]), TextStyle::Body, width, transition);
    }
    append(lines, {}, state.note, TextStyle::Note,
           std::max(isRow ? width : width * widestNote / widestBody, sizeOf(lines).width()));
    return lines;
}

QString timingOf(const Machine& machine, StateId id) {
    constexpr double widest = 150;
    const State& state = machine.states[id];
    if (!isListRow(machine, id))
        return {};
    QStringList terms{secondsText(state.lasts),
                      state.timeout.isEmpty() ? QString() : Tr::tr("timeout %1").arg(secondsText(state.timeout))};
    terms.removeAll(QString());
    const QString text = terms.join(" · ").simplified();
    return textWidth(text, TextStyle::Small) <= widest ? text : QString();
}

bool isListRow(const Machine& machine, StateId id) {
    const State& state = machine.states[id];
    return isStep(machine, id) && state.kind == StateKind::Plain && state.children.isEmpty();
}

QList<Line> labelOf(const Machine& machine, TransitionId id) {
    const Transition& transition = machine.transitions[id];
    const int chosen = machine.diagram.routes[id].textWidth;
    const double width = chosen > 0 ? chosen : widestLabel;
    QList<Line> lines;
    append(lines, {}, transition.name, TextStyle::Heading, width);
    append(lines, {}, triggerShown(machine, transition), transition.name.isEmpty() ? TextStyle::Label : TextStyle::Body,
           width);
    append(lines, "/", transition.actions.join('\n'), TextStyle::Body, width);
    append(lines, {}, transition.note, TextStyle::Note, std::max(width, sizeOf(lines).width()));
    return lines;
}

QString shortNameOf(const Machine& machine, TransitionId id) {
    const Transition& transition = machine.transitions[id];
    if (!transition.name.isEmpty() || !transition.on.isEmpty())
        return (transition.name.isEmpty() ? transition.on : transition.name).simplified();
    if (!transition.when.isEmpty())
        return transition.when.simplified();
    return triggerShown(machine, {.source = transition.source, .after = transition.after, .every = transition.every});
}

QSizeF sizeOf(const QList<Line>& lines) {
    QSizeF size(0, 0);
    for (const Line& line : lines)
        size = {std::max(size.width(), line.indent + textWidth(line.text, line.style)),
                size.height() + lineHeight(line.style)};
    return size;
}

} // namespace sandtable::render
