#include "codegen/interface/log_entries.h"

#include "base/lists.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace sandtable::codegen {
namespace {

Expr isThere(const Expr& thing) {
    return foreign(Foreign::Exists, Base::Bool, {thing});
}

Expr xIn(const Expr& position) {
    return ir::primitive(ir::Primitive::XOf, {position});
}

Expr yIn(const Expr& position) {
    return ir::primitive(ir::Primitive::YOf, {position});
}

} // namespace

Expr LogEntries::recorder(const char* method, ThinVector<Expr> arguments, Type result) const {
    arguments.insert(arguments.begin(), literal(m_module, QString(method)));
    return foreign(Foreign::Record, result, std::move(arguments));
}

Expr LogEntries::inherited(const char* method, ThinVector<Expr> arguments, Type result) const {
    return callOfHost(m_module, {Role::Inherited, method, result}, ir::Service::Order, std::move(arguments), {});
}

Block LogEntries::note(const QString& json) const {
    return json.isEmpty() ? Block() : evaluate(foreign(Foreign::Note, Base::Nothing, {literal(m_module, json)}));
}

void LogEntries::joinNotes(Block& block) const {
    const auto textOf = [this](const Statement& statement) {
        return statement.does == Does::Evaluate && is(statement.value, Foreign::Note)
                   ? literalText(*m_module.valueOf(statement.value.operands[0]))
                   : QString();
    };
    Block joined;
    for (Statement& statement : block) {
        if (!joined.empty() && !textOf(joined.back()).isEmpty() && !textOf(statement).isEmpty())
            joined.back() = note(textOf(joined.back()) + textOf(statement)).front();
        else
            joined.push_back(std::move(statement));
    }
    block = std::move(joined);
}

Block LogEntries::put(const Expr& value, const QString& before) const {
    const Base base = value.type.base;
    if (base == Base::Bool)
        return when(value, note(before + ",true"), note(before + ",false"));
    if (base == Base::Number)
        return note(before) + evaluate(recorder("number", {value}));
    if (base == Base::Text || base == Base::Enum)
        return note(before) +
               evaluate(recorder("text", {base == Base::Text ? value : foreign(Foreign::NameOf, Base::Text, {value})}));
    return note(before) + putOpaque(value);
}

/// In the languages without types a thing can be anything, so their recorders look at it.
Block LogEntries::putOpaque(const Expr& value) const {
    const auto call = [this](const char* method, ThinVector<Expr> arguments) {
        return evaluate(recorder(method, std::move(arguments)));
    };
    const Base base = value.type.base;
    if (!m_style.isTyped)
        return call(base == Base::Position ? "position"
                    : base == Base::Group  ? "group"
                    : base == Base::Spots  ? "spots"
                                           : "unit",
                    {value});
    if (base == Base::Position)
        return when(isThere(value), call("number", {xIn(value)}) + call("number", {yIn(value)}), note(",null,null"));
    if (expr::isList(base)) {
        const Expr member = local(m_module, "member", expr::memberTypeOf(base));
        return forEach(member, value, put(member)) + note(",null");
    }
    return m_style.interface == Interface::InCrew ? evaluate(inherited("logUnit", {value}))
                                                  : call("unit", {foreign(Foreign::IdOf, Base::Number, {value})});
}

Block LogEntries::entry(logs::Kind kind, const QString& name, const ThinVector<Expr>& values) {
    QString letters;
    for (const Expr& value : values)
        letters += logs::letterOf(value.type);
    const QString word = logs::wordText(kind, letters, name);
    if (!m_numbers.contains(word)) {
        m_numbers.insert(word, countOf(m_words));
        m_words << word;
    }
    QString opening = ',' + QString::number(m_numbers[word]);
    Block block;
    for (const Expr& value : values)
        block += put(value, std::exchange(opening, {}));
    return std::move(block) + note(opening);
}

Block LogEntries::spelledEntry(logs::Kind kind, const QString& name, const Expr& value,
                               const std::optional<Expr>& place) const {
    const Expr word = literal(m_module, logs::wordText(kind, QString(logs::letterOf(value.type)), name));
    return put(place ? foreign(Foreign::KeyAt, Base::Text, {word, *place}) : word) + put(value);
}

Expr LogEntries::differsFrom(const Expr& value, const Expr& kept) const {
    if (!engine::isOpaque(value.type))
        return differs(value, kept);
    if (value.type != Base::Position)
        return negated(foreign(Foreign::IsSame, Base::Bool, {value, kept}));
    if (!m_style.isTyped)
        return recorder("moved", {value, kept}, Base::Bool);
    if (const std::optional<Literal> constant = m_module.valueOf(kept)) {
        const auto* point = std::get_if<QPointF>(&*constant);
        return point ? either(negated(isThere(value)), either(differs(xIn(value), ir::number(point->x())),
                                                              differs(yIn(value), ir::number(point->y()))))
                     : isThere(value);
    }
    return either(differs(isThere(value), isThere(kept)),
                  both(isThere(value), either(differs(xIn(value), xIn(kept)), differs(yIn(value), yIn(kept)))));
}

Expr LogEntries::copyOf(const Expr& value) const {
    return value.type == Base::Position && !m_style.isTyped ? recorder("copy", {value}, value.type) : value;
}

QString LogEntries::heading() const {
    QJsonObject heading{{"machine", m_module.machine().name}, {"words", QJsonArray::fromStringList(m_words)}};
    if (m_style.interface == Interface::InCrew)
        heading["crew"] = true;
    return QString::fromUtf8(QJsonDocument(heading).toJson(QJsonDocument::Compact)).mid(1).chopped(1);
}

} // namespace sandtable::codegen
