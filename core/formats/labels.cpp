#include "formats/labels.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/tr.h"
#include "expr/lexer.h"

#include <QRegularExpression>

namespace sandtable {
namespace {

/// "speed < 0,5" as typed where the comma is the decimal mark. "1,234" could mean either, and is left alone.
QString withDecimalPoints(QString source) {
    static const QRegularExpression comma(R"((?<![\d.,])(0|\d+(?!,\d{3}\b)),(\d+)(?![\d.,]))");
    return source.replace(comma, "\\1.\\2");
}

QString asName(const QString& text) {
    QString name;
    bool startsWord = true;
    for (const QChar character : text) {
        if (expr::isNameCharacter(character))
            name += startsWord ? character.toUpper() : character;
        startsWord = !expr::isNameCharacter(character);
    }
    return expr::isName(name) ? name : "Do" + name;
}

} // namespace

void LabelReader::readTrigger(const QString& label, Transition& transition) {
    if (label.isEmpty())
        return;
    if (const std::optional<QString> condition = adopt(Field::When, label))
        transition.when = *condition;
    else
        transition.on = label.simplified();
}

std::optional<QString> LabelReader::adopt(Field field, const QString& source) {
    const Site site{{Part::Transition}, field};
    expr::Lexer lexer(source);
    for (expr::Token token = lexer.next(); token.kind != expr::TokenKind::End; token = lexer.next())
        if (token.kind == expr::TokenKind::Name && m_reserved.contains(token.text))
            return source;
    indexNewNames();
    // The second spelling also reads the full-width signs of East Asian keyboards.
    for (const QString& spelling : {source, withDecimalPoints(source.normalized(QString::NormalizationForm_KC))}) {
        QString text = respelt(spelling);
        if (tryDeclaring(site, text, false) || tryDeclaring(site, text, true))
            return text;
    }
    return std::nullopt;
}

QString LabelReader::readExpression(Field field, const QString& source) {
    return source.isEmpty() ? source : adopt(field, source).value_or(source);
}

QStringList LabelReader::readActions(const QString& text) {
    QStringList statements;
    for (const QString& part : splitStatements(text)) {
        std::optional<QString> statement = adopt(Field::Do, part);
        if (!statement)
            statement = adopt(Field::Do, asName(part) + "()");
        statements << statement.value_or(part);
    }
    return statements;
}

void LabelReader::indexNewNames() {
    const auto index = [&](Part part, const auto& declared) {
        for (int& next = m_indexed[part]; next < declared.size(); ++next)
            m_known[declared[next].name.toCaseFolded()] << Known{declared[next].name, {part, next}};
    };
    index(Part::Parameter, m_machine.parameters);
    index(Part::Variable, m_machine.variables);
    index(Part::Input, m_machine.inputs);
    index(Part::Action, m_machine.actions);
}

QString LabelReader::respelt(const QString& source) const {
    QHash<QString, QString> spellings;
    QString result;
    int copied = 0;
    expr::Lexer lexer(source);
    for (expr::Token token = lexer.next(); token.kind != expr::TokenKind::End; token = lexer.next()) {
        if (token.kind != expr::TokenKind::Name)
            continue;
        const QList<Known> known = m_known.value(token.text.toCaseFolded());
        QString& spelling = spellings[token.text.toCaseFolded()];
        if (indexWhere(known, &Known::spelling, token.text) >= 0 || (spelling.isEmpty() && known.isEmpty()))
            spelling = token.text;
        else if (spelling.isEmpty())
            spelling = known.first().spelling;
        result += source.mid(copied, token.span.begin - copied) + spelling;
        copied = token.span.end;
    }
    return result + source.mid(copied);
}

/// With only the names that a text mentions, a machine is quick to check, however large it has grown.
Machine LabelReader::excerptFor(const QString& source) const {
    Machine excerpt;
    excerpt.controls = m_machine.controls;
    excerpt.enums = m_machine.enums;
    excerpt.events = m_machine.events;
    if (source.contains("inState") || source.contains(donePrefix))
        excerpt.states = m_machine.states;
    const Machine& whole = m_machine;
    expr::Lexer lexer(source);
    for (expr::Token token = lexer.next(); token.kind != expr::TokenKind::End; token = lexer.next()) {
        for (const auto& [spelling, item] : m_known.value(token.text.toCaseFolded())) {
            if (item.part == Part::Parameter)
                excerpt.parameters << whole.parameters[item.id];
            else if (item.part == Part::Variable)
                excerpt.variables << whole.variables[item.id];
            else if (item.part == Part::Input)
                excerpt.inputs << whole.inputs[item.id];
            else
                excerpt.actions << whole.actions[item.id];
        }
    }
    return excerpt;
}

/// With `hideBuiltins`, words such as "stop" or "enemies" are the file's own names and not the vocabulary's.
bool LabelReader::tryDeclaring(const Site& site, const QString& source, bool hideBuiltins) {
    const Machine excerpt = excerptFor(source);
    Machine trial = excerpt;
    if (hideBuiltins)
        trial.controls = Controls::Nothing;
    const MachineScope before(trial, {});
    Checked checked = before.check(site, source);
    if (hideBuiltins && checked.tree.binding.kind == expr::SymbolKind::Builtin && checked.tree.operands.empty()) {
        checked.tree.type = isStatement(site) ? expr::Base::Nothing : expr::Base::Bool;
        checked.mistakes = {{.name = checked.tree.text}};
    }
    declareUnknownNames(trial, checked, before);
    trial.controls = m_machine.controls;
    // In other programs' labels, `a.b` is seldom an event's value.
    if (trial.events != excerpt.events || !MachineScope(trial, {}).check(site, source).mistakes.empty())
        return false;

    // A new name must not hide a built-in word that earlier labels rely on.
    const QList<Declaration> inputs = trial.inputs.mid(excerpt.inputs.size());
    const QList<Declaration> variables = trial.variables.mid(excerpt.variables.size());
    const QList<Action> actions = trial.actions.mid(excerpt.actions.size());
    const QStringList added = namesOf(inputs + variables) + namesOf(actions);
    if (std::ranges::any_of(added, [&](const QString& name) { return m_builtinsUsed.contains(name); }))
        return false;
    expr::forEachNode(checked.tree, [&](const expr::Node& node) {
        if (node.binding.kind == expr::SymbolKind::Builtin && !added.contains(node.text))
            m_builtinsUsed << node.text;
    });
    m_machine.inputs += inputs;
    m_machine.variables += variables;
    m_machine.actions += actions;
    return true;
}

QStringList splitStatements(const QString& text) {
    static const QRegularExpression statement(R"((?:"(?:[^"\\]++|\\.)*+"|[^;\n])++)");
    QStringList statements;
    for (const QRegularExpressionMatch& match : statement.globalMatch(text))
        statements << match.captured().trimmed();
    statements.removeAll(QString());
    return statements;
}

Machine importedMachine(const QString& name) {
    Machine machine;
    machine.name = name;
    machine.controls = Controls::Unit;
    return machine;
}

void checkStateCount(int states, int line) {
    if (states > limits::states)
        throw Error(Tr::tr("The machine has more states than the limit of %1.").arg(limits::states), line);
}

void checkStateLevels(int levels, int line) {
    if (levels > limits::stateLevels)
        throw Error(Tr::tr("States are nested deeper than the limit of %1 levels.").arg(limits::stateLevels), line);
}

} // namespace sandtable
