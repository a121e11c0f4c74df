#include "formats/scxml/scxml_content.h"

#include "base/text.h"
#include "base/tr.h"

#include <QRegularExpression>

namespace sandtable::scxml {
namespace {

/// Respells the ECMAScript that differs from our expressions only in spelling.
QString respeltScript(const QString& script) {
    static const QRegularExpression token(
        R"("(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|([=!]=)=|\b(In)(?=\s*\()|\bMath\.(min|max|abs|floor)\b)");
    static const QRegularExpression step(R"(^(\w+)\s*([-+])\2$)");
    static const QRegularExpression change(R"(^(\w+)\s*([-+*/])=\s*(.+)$)");
    const QString result = withEachReplaced(script, token, [](const QRegularExpressionMatch& match) {
        return match.hasCaptured(2) ? "inState" : match.captured(match.lastCapturedIndex());
    });
    return result.trimmed().replace(step, "\\1 = \\1 \\2 1").replace(change, "\\1 = \\1 \\2 (\\3)");
}

std::optional<Literal> literalIn(const QString& script) {
    const expr::Parsed parsed = expr::parseExpression(script);
    const expr::Node& tree = parsed.tree;
    if (parsed.mistake)
        return std::nullopt;
    if (tree.kind == expr::Kind::Operation && tree.op == expr::Operator::Negate &&
        tree.operands.front().kind == expr::Kind::Number)
        return -tree.operands.front().number;
    switch (tree.kind) {
    case expr::Kind::Bool: return tree.number != 0;
    case expr::Kind::Number: return tree.number;
    case expr::Kind::Text: return tree.text;
    case expr::Kind::Name:
    case expr::Kind::Member:
    case expr::Kind::Operation:
    case expr::Kind::Assignment:
    case expr::Kind::Delay:
    case expr::Kind::Cancel: break;
    }
    return std::nullopt;
}

/// "1.5s" and "200ms", in seconds.
std::optional<QString> secondsIn(const QString& delay) {
    static const QRegularExpression time(R"(^\s*(\d*\.?\d+)\s*(ms|s)\s*$)");
    const QRegularExpressionMatch match = time.match(delay);
    if (!match.hasMatch())
        return std::nullopt;
    return numberText(match.captured(1).toDouble() / (match.captured(2) == "ms" ? 1000 : 1));
}

QString sending(const QString& event) {
    return "send(" + expr::quoted(event) + ')';
}

QString assignmentOf(const Element& assign) {
    return assign["location"].trimmed() + " = " + (assign.has("expr") ? assign["expr"] : assign.text);
}

template <class Visit>
void forEachElement(const Element& element, const Visit& visit) {
    visit(element);
    for (const Element& child : element.children)
        if (child.name != "invoke" && child.name != "content")
            forEachElement(child, visit);
}

} // namespace

bool isDrawing(const Element& element) {
    return element.name.endsWith(":editorinfo") || element.name == originalElement;
}

void ContentReader::survey(const Element& root) {
    forEachElement(root, [&](const Element& element) {
        if (element.name == "data")
            declare(element);
        else if (element.name == "send" && element.has("event") &&
                 !m_sentEvents[element["id"]].contains(element["event"]) && element.has("id"))
            m_sentEvents[element["id"]] << element["event"];
    });
    // A name that is read before it is assigned would otherwise be taken for an input.
    forEachElement(root, [&](const Element& element) {
        if (element.name == "assign" && !m_names.contains(element["location"]))
            adopt(Field::Do, assignmentOf(element));
        else if (element.name == "script")
            script(element.text);
    });
}

void ContentReader::declare(const Element& data) {
    const std::optional<Literal> value = literalIn(data.has("expr") ? data["expr"] : data.text);
    if (!value || !expr::isName(data["id"]) || m_names.contains(data["id"]))
        return;
    Declaration variable{.name = data["id"], .value = *value};
    variable.type = variable.effectiveType();
    m_machine.variables << variable;
    m_names << variable.name;
    m_declared << &data;
}

void ContentReader::readData(const Element& datamodel, StateId holder) {
    for (const Element& data : datamodel.children) {
        const bool isBare = data.name == "data" && !data.has("expr") && !data.has("src") && data.text.isEmpty() &&
                            data.children.empty();
        if (!m_declared.contains(&data) && !isBare)
            keep(data, holder);
    }
}

std::optional<QString> ContentReader::adopt(Field field, const QString& script) {
    static const QRegularExpression unlikeOurs(
        R"(^(?:"[^"]*+"|'[^']*+'|[^"'])*?\b(?:null|undefined|NaN|_event|_name)\b)");
    return script.contains(unlikeOurs) ? std::nullopt : m_labels.adopt(field, respeltScript(script));
}

/// All of a script or none of it, as its lines depend on each other.
std::optional<QStringList> ContentReader::script(const QString& text) {
    const QStringList lines = splitStatements(text);
    if (std::ranges::any_of(
            lines, [](const QString& line) { return expr::parseStatement(respeltScript(line)).mistake.has_value(); }))
        return std::nullopt;
    QStringList statements;
    for (const QString& line : lines) {
        const std::optional<QString> statement = adopt(Field::Do, line);
        if (!statement)
            return std::nullopt;
        statements << *statement;
    }
    return statements;
}

std::optional<QStringList> ContentReader::send(const Element& element, StateId holder) {
    static const QRegularExpression computed(R"(^(.+?)\s*\+\s*(["'])(ms|s)\2$)");
    const bool isInternal = element["target"] == "#_internal";
    const QString type = element["type"];
    if (element["event"].isEmpty() || element.has("targetexpr") || (element.has("target") && !isInternal) ||
        !(type.isEmpty() || type == "scxml" || type.endsWith("#SCXMLEventProcessor")))
        return std::nullopt;
    std::optional<QString> seconds = secondsIn(element.attributes.value("delay", "0s"));
    if (element.has("delayexpr")) {
        const QRegularExpressionMatch match = computed.match(element["delayexpr"].trimmed());
        const QString amount = match.captured(3) == "ms" ? '(' + match.captured(1) + ") / 1000" : match.captured(1);
        seconds = match.hasMatch() ? adopt(Field::After, amount)
                                   : secondsIn(literalText(literalIn(element["delayexpr"]).value_or(Literal())));
    }
    if (!seconds)
        return std::nullopt;
    if (element.has("namelist") || !std::ranges::all_of(element.children, isDrawing)) {
        addNote(holder, fragmentOf(element));
        m_notices << Tr::tr("Line %1: “%2” is sent without its data, which is kept as a note.")
                         .arg(QString::number(element.line), element["event"]);
    }
    return QStringList{sending(element["event"]) + (isInternal ? "" : " after " + *seconds)};
}

std::optional<QStringList> ContentReader::statementsOf(const Element& element, StateId holder) {
    if (element.name == "raise" && !element["event"].isEmpty())
        return QStringList{sending(element["event"])};
    if (element.name == "send")
        return send(element, holder);
    if (element.name == "script" && !element.has("src"))
        return script(element.text);
    if (element.name == "cancel" && !m_sentEvents.value(element["sendid"]).isEmpty()) {
        QStringList cancels;
        for (const QString& event : m_sentEvents[element["sendid"]])
            cancels << "cancel " + sending(event);
        return cancels;
    }
    std::optional<QString> statement;
    if (element.name == "assign")
        statement = adopt(Field::Do, assignmentOf(element));
    else if (element.name == "log")
        statement = adopt(Field::Do, "log(" + element.attributes.value("expr", expr::quoted(element["label"])) + ')');
    return statement ? std::optional(QStringList{*statement}) : std::nullopt;
}

QStringList ContentReader::statements(const Element& block, StateId holder) {
    QStringList all;
    for (const Element& element : block.children) {
        if (const std::optional<QStringList> read = statementsOf(element, holder))
            all += *read;
        else
            keep(element, holder);
    }
    return all;
}

QString ContentReader::condition(const Element& transition, StateId holder) {
    const QString text = transition["cond"].trimmed();
    if (text.isEmpty())
        return {};
    if (const std::optional<QString> ours = adopt(Field::When, text))
        return *ours;
    QString& input = m_standIns[text];
    if (input.isEmpty()) {
        const auto isTaken = [&](const QString& name) { return m_names.contains(name); };
        input = unusedName(QString("Script%1").arg(m_standIns.size()), isTaken, "_");
        m_machine.inputs << Declaration{.name = input, .type = expr::Base::Bool, .note = text};
    }
    addNote(holder, input + ": " + text);
    m_notices << Tr::tr("Line %1: the condition “%2” is not an expression of ours. The input “%3” stands for it.")
                     .arg(QString::number(transition.line), text, input);
    return input;
}

void ContentReader::keep(const Element& element, StateId holder) {
    if (isDrawing(element))
        return;
    addNote(holder, element.name == "script" && !element.text.isEmpty() ? element.text : fragmentOf(element));
    m_notices << Tr::tr("Line %1: this <%2> does not run here. It is kept in the note of “%3”.")
                     .arg(QString::number(element.line), element.name,
                          holder == rootState ? m_machine.name : m_machine.states[holder].name);
}

void ContentReader::addNote(StateId holder, const QString& text) {
    QString& note = holder == rootState ? m_machine.note : m_machine.states.edit(holder).note;
    note += (note.isEmpty() ? "" : "\n") + text;
}

} // namespace sandtable::scxml
