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
    return expr::parseExpression(source).mistake || !source.contains('(') ? source.replace(comma, "\\1.\\2") : source;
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
    for (const QString& spelling : {source, withDecimalPoints(source)}) {
        const QString text = respelt(spelling);
        if (tryDeclaring(site, text, false) || tryDeclaring(site, text, true))
            return text;
    }
    return std::nullopt;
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

QString LabelReader::respelt(const QString& source) const {
    const QStringList known =
        namesOf(m_machine.parameters + m_machine.variables + m_machine.inputs) + namesOf(m_machine.actions);
    QHash<QString, QString> spellings;
    QString result;
    int copied = 0;
    expr::Lexer lexer(source);
    for (expr::Token token = lexer.next(); token.kind != expr::TokenKind::End; token = lexer.next()) {
        if (token.kind != expr::TokenKind::Name)
            continue;
        QString& spelling = spellings[token.text.toCaseFolded()];
        if (spelling.isEmpty()) {
            const auto first = std::ranges::find_if(
                known, [&](const QString& name) { return name.compare(token.text, Qt::CaseInsensitive) == 0; });
            spelling = first == known.end() ? token.text : *first;
        }
        result += source.mid(copied, token.span.begin - copied) + spelling;
        copied = token.span.end;
    }
    return result + source.mid(copied);
}

/// Without its states a machine is quick to check, however large it has grown.
Machine LabelReader::declarations() const {
    Machine bare = m_machine;
    bare.states = Machine().states;
    return bare;
}

/// With `hideBuiltins`, words such as "stop" or "enemies" are the file's own names and not the vocabulary's.
bool LabelReader::tryDeclaring(const Site& site, const QString& source, bool hideBuiltins) {
    Machine trial = source.contains("inState") || source.contains(donePrefix) ? m_machine : declarations();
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
    if (!MachineScope(trial, {}).check(site, source).mistakes.empty())
        return false;

    // A new name must not hide a built-in word that earlier labels rely on.
    const QStringList added =
        namesOf(trial.inputs.mid(m_machine.inputs.size())) + namesOf(trial.actions.mid(m_machine.actions.size()));
    if (std::ranges::any_of(added, [&](const QString& name) { return m_builtinsUsed.contains(name); }))
        return false;
    expr::forEachNode(checked.tree, [&](const expr::Node& node) {
        if (node.binding.kind == expr::SymbolKind::Builtin && !added.contains(node.text))
            m_builtinsUsed << node.text;
    });
    m_machine.inputs = trial.inputs;
    m_machine.variables = trial.variables;
    m_machine.actions = trial.actions;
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

void checkStateCount(const Machine& machine, int line) {
    if (machine.states.end() - 1 > limits::states)
        throw Error(Tr::tr("The machine has more states than the limit of %1.").arg(limits::states), line);
}

} // namespace sandtable
