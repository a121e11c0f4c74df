#include "debug/log/entry_text.h"

#include "base/lists.h"
#include "sim/log_lines.h"

namespace sandtable::logs {

using expr::Base;

QString thingText(const Log& log, Value value, Base type) {
    if (expr::isList(type))
        return sim::listText(countOf(membersOf(value)), type);
    const Literal thing = log.things.literalOf(value);
    if (const auto* point = std::get_if<QPointF>(&thing))
        return sim::positionText(*point);
    return isUnset(thing) ? sim::missingText(type)
                          : (std::holds_alternative<double>(thing) ? "#" : "") + literalText(thing);
}

QString exactTextOf(const Log& log, char letter, Value value) {
    switch (letter) {
    case 'b': return literalText(value.truth());
    case 'n': return std::isfinite(value.number()) ? numberText(value.number()) : QString::number(value.number());
    case 't': return expr::quoted(log.things.textAt(value.index()));
    case 'p':
        return value == Value() ? sim::missingText(Base::Position)
                                : '(' + literalText(log.things.literalOf(value)) + ')';
    default: return thingText(log, value, letter == 'u' ? Base::Unit : letter == 'g' ? Base::Group : Base::Spots);
    }
}

QString callText(const Log& log, const Entry& entry, int arguments) {
    const Kind kind = entry.term->kind;
    QStringList texts;
    for (int index = 0; index < arguments; ++index)
        texts << exactTextOf(log, entry.term->types[index], entry.values[index]);
    if (kind == Kind::Random)
        return Tr::tr("a random number");
    if (kind == Kind::Locate || kind == Kind::Holders)
        return (kind == Kind::Locate ? Tr::tr("the position of %1") : Tr::tr("the holders of %1")).arg(texts.value(0));
    QString name = log.things.textAt(entry.term->name.index());
    if (kind == Kind::Set)
        name = name.section('.', 1);
    return texts.isEmpty() && kind != Kind::Action && kind != Kind::Order ? name : name + '(' + texts.join(", ") + ')';
}

QString entryText(const Log& log, const Entry& entry) {
    const Kind kind = entry.term->kind;
    if (kind == Kind::Change)
        return (log.things.textAt(entry.values[0].index()) + " → " + log.things.textAt(entry.values[1].index()))
            .trimmed();
    if (kind == Kind::Action || kind == Kind::Order || kind == Kind::Send)
        return callText(log, entry, entry.count());
    return callText(log, entry, entry.count() - 1) + " = " + exactTextOf(log, entry.term->types.back(), entry.last());
}

} // namespace sandtable::logs
