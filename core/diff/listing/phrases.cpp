#include "diff/listing/phrases.h"

#include "base/lists.h"
#include "base/text.h"

namespace sandtable::diff {
namespace {

QString cutShort(const QString& text) {
    constexpr int longest = 600;
    return text.size() > longest ? text.left(longest) + "…" : text;
}

const Machine& machineAround(const Version& version, int node) {
    return version.document().machines[version[version.tree().around(node, Thing::Machine)].position];
}

/// With its trigger, if nothing else tells it from a sibling.
QString arrowOf(const Version& version, int node) {
    const Machine& machine = machineAround(version, node);
    const Item item{Part::Transition, version[node].id};
    const Transition& own = machine.transitions[item.id];
    const bool hasTwin = std::ranges::any_of(machine.states[own.source].transitions, [&](TransitionId id) {
        const Transition& other = machine.transitions[id];
        return id != item.id && other.target == own.target && other.name == own.name;
    });
    const QString arrow = describe(machine, item);
    return hasTwin ? Tr::tr("%1 (number %2)").arg(arrow).arg(version[node].position + 1) : arrow;
}

/// "input hp", "wave 2".
QString titledName(const Version& version, int node, const QString& name) {
    const Node& own = version[node];
    QString shown = name;
    if (own.thing == Thing::Export)
        shown = own.text(Key("file"));
    else if (own.thing == Thing::Relation || own.thing == Thing::Axis)
        shown = own.key().replace('\n', own.thing == Thing::Axis ? "." : " – ");
    else if (shown.isEmpty() && own.thing != Thing::Replay)
        shown = QString::number(own.position + 1);
    return (Tr::tr(traitsOf(own.thing).title) + ' ' + shown).trimmed();
}

} // namespace

QString shortNameOf(const Version& version, int node) {
    const Node& own = version[node];
    if (own.thing == Thing::Transition) {
        const Transition& transition = machineAround(version, node).transitions[own.id];
        const QString trigger = triggerText(transition);
        const QString target = transition.isReaction() ? Tr::tr("reaction") : "→ " + own.text(Key("to"));
        return trigger.isEmpty() ? target : target + " (" + trigger + ')';
    }
    if (own.thing == Thing::Entry)
        return own.name() + " = " + shownValue(own.values.last());
    if (own.thing == Thing::Member)
        return Tr::tr("%1 in %2").arg(own.name(), shownValue(own.values.last()));
    return own.name().isEmpty() && own.thing != Thing::Line ? summaryOf(version, node) : own.name();
}

QString subjectOf(const Version& version, int node, const QString& name) {
    const Node& own = version[node];
    if (own.thing == Thing::Document)
        return capitalised(Tr::tr(traitsOf(own.thing).title));
    if (own.thing == Thing::State)
        return name.isEmpty() ? own.name() : name;
    if (own.thing == Thing::Transition)
        return version[node].text(Key("to")).isEmpty() ? capitalised(arrowOf(version, node)) : arrowOf(version, node);
    if (own.thing == Thing::Line || own.thing == Thing::Entry)
        return subjectOf(version, own.parent) + ", " + listLabelOf(version, node);
    const QString titled = titledName(version, node, name.isEmpty() ? own.name() : name);
    const bool standsAlone = own.parent <= 0 || version[own.parent].thing == Thing::Machine;
    return standsAlone ? capitalised(titled) : subjectOf(version, own.parent) + ", " + titled;
}

QString contentsOf(const Version& version, int node) {
    const Node& own = version[node];
    if (isDetail(own.thing))
        return shortNameOf(version, node);
    QStringList lines{subjectOf(version, node)};
    for (int field = traitsOf(own.thing).keyFields; field < own.values.size(); ++field) {
        const FieldSpec& spec = own.layout->fields[field];
        if (!spec.isGeometry && own.values[field] != spec.usual && spec.info.storage != Storage::SymbolRows &&
            spec.info.storage != Storage::TileRows)
            lines << labelOf(spec.info) + ": " + shownValue(own.values[field]);
    }
    for (const FieldInfo& list : own.layout->lists) {
        QStringList names;
        for (const int child : version.tree().childrenIn(node, Key(list.key)))
            names << shortNameOf(version, child);
        if (!names.isEmpty())
            lines << labelOf(list) + ": " + cutShort(names.join("; "));
    }
    return lines.join('\n');
}

QString summaryOf(const Version& version, int node) {
    const Node& own = version[node];
    if (own.thing == Thing::Transition)
        return triggerText(machineAround(version, node).transitions[own.id]);
    QStringList parts;
    for (int field = 0; field < own.values.size(); ++field) {
        const FieldSpec& spec = own.layout->fields[field];
        const bool isText = std::holds_alternative<Literal>(spec.usual) &&
                            std::holds_alternative<QString>(std::get<Literal>(spec.usual));
        if (!spec.isGeometry && (own.values[field] != spec.usual || spec.info.storage == Storage::Required))
            parts << (isText ? QString() : labelOf(spec.info) + ' ') + shownValue(own.values[field]);
    }
    for (const int child : own.children)
        parts << shortNameOf(version, child);
    return cutShort(parts.join(", "));
}

QString labelOf(const FieldInfo& info) {
    const QString label = info.translatedLabel();
    return label.isEmpty() ? QString(info.key) : label.front().toLower() + label.mid(1);
}

QString listLabelOf(const Version& version, int node) {
    const QList<FieldInfo>& lists = version[version[node].parent].layout->lists;
    return labelOf(*std::ranges::find(lists, version[node].list, [](const FieldInfo& info) { return Key(info.key); }));
}

QString shownValue(const Value& value) {
    return cutShort(textOf(value));
}

std::pair<QString, QString> shownDifference(const Value& before, const Value& after) {
    constexpr int longestWhole = 120;
    constexpr int wordsAround = 4;
    const QStringList was = textOf(before).split(' ');
    const QStringList now = textOf(after).split(' ');
    if (std::min(textOf(before).size(), textOf(after).size()) <= longestWhole)
        return {shownValue(before), shownValue(after)};
    const qsizetype sameAtStart = std::ranges::mismatch(was, now).in1 - was.begin();
    const qsizetype sameAtEnd =
        std::mismatch(was.rbegin(), was.rend() - sameAtStart, now.rbegin(), now.rend() - sameAtStart).first -
        was.rbegin();
    const qsizetype start = std::max<qsizetype>(0, sameAtStart - wordsAround);
    const qsizetype end = std::max<qsizetype>(0, sameAtEnd - wordsAround);
    const auto middle = [&](const QStringList& words) {
        return cutShort((start > 0 ? "… " : "") + words.mid(start, words.size() - start - end).join(' ') +
                        (end > 0 ? " …" : ""));
    };
    return {middle(was), middle(now)};
}

} // namespace sandtable::diff
