#include "codegen/settlers5/settlers5_printer.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "codegen/games/game_library.h"

#include <QRegularExpression>

namespace sandtable::codegen {
namespace {

QString inAscii(const QString& comment) {
    return romanised(comment).replace('#', "No.").replace('%', " per cent");
}

} // namespace

QString settlersComment(const QString& text) {
    QString lines;
    for (const QString& line : commentLines(text))
        lines += ("-- " + inAscii(line)).trimmed() + '\n';
    return lines;
}

QString settlersString(const QString& text) {
    return quotedUtf8(text, 10, Letters::Ascii, u"#%");
}

QString settlersList(QStringList texts) {
    std::ranges::transform(texts, texts.begin(), settlersString);
    return texts.isEmpty() ? "{}" : "{ " + texts.join(", ") + " }";
}

/// The limit is 15,999 bytes of bytecode. With its line numbers, that takes up to twice as much room as the source.
bool isTooLargeToSave(const QString& source) {
    constexpr int longest = 8000;
    return source.simplified().size() > longest;
}

SettlersPrinter::SettlersPrinter(const Module& module, const QString& prefix, Identifiers& keys)
    : LuaPrinter(module), m_prefix(prefix), m_keys(keys), m_table(prefix + ".machines." + keys.of(module.name)) {
    syntax().never = prefix + ".NEVER";
    syntax().xOf = "$1$.X";
    syntax().yOf = "$1$.Y";
    syntax().pointAt = "{ X = $1$, Y = $2$ }";
}

QString SettlersPrinter::machineCode(const Report& report, QStringList& toFillIn) {
    const Machine& machine = module().machine();
    QString code = comment("======== " + module().name + " ========") + comment(machine.note) + comment(stateNotes()) +
                   '\n' + m_table + " = { interval = " + numberText(std::round(machine.interval * 1e6) / 1e3) +
                   ", own = {}, receive = {} }\n" + m_table + ".parentOf = " + parentsCode() + "\n\n";
    if (module().uses(Foreign::Sines))
        code += m_table + ".SINES = {\n" + indented(sinesCode()) + "}\n\n";
    for (const HostMethod& method : distinctHostMethods())
        if (method.isOwn())
            code += method.task == none ? ownFunction(method, report, toFillIn)
                                        : comment(method.note) + "function " + m_table + ".own" + index(method.name) +
                                              "(army)\nend\n\n";
    for (const int index : functions()) {
        code += definition(index) + '\n';
        if (const int state = function(index).state; isTooLargeToSave(print(function(index).body)))
            report.error(
                ProblemCode::Structure, state == 0 ? Item() : Item{Part::State, module().program->states[state].id},
                Tr::tr("Its code is more than The Settlers 5 can keep in one function of a saved game. Split it up."));
    }
    return code;
}

QString SettlersPrinter::ownFunction(const HostMethod& method, const Report& report, QStringList& toFillIn) {
    const bool isInput = method.role == Role::Input;
    const Machine& machine = report.machine;
    const int position = isInput ? indexNamed(machine.inputs, method.name) : indexNamed(machine.actions, method.name);
    QString body = usersLua((isInput ? machine.inputs[position].code : machine.actions[position].code).of("settlers5"),
                            {isInput ? Part::Input : Part::Action, position}, report);
    const QString name = m_table + ".own" + index(method.name);
    if (body.isEmpty()) {
        toFillIn << name;
        const Literal initial = isInput ? machine.inputs[position].value : Literal();
        const QString answer = isUnset(initial) ? zeroCode(method.result) : literalCode(initial, method.result);
        body =
            "-- TODO: fill in, or give it a line of Lua in Sandtable.\n" + (isInput ? "return " + answer : QString());
    } else if (static const QRegularExpression returns(R"((^|\s)return\b)"); isInput && !body.contains(returns)) {
        body = "return " + body;
    }
    const QStringList parameters = Identifiers(luaKeywords).freshAll(QStringList{"army"} + method.parameterNames);
    return comment(method.note) + "function " + name + '(' + parameters.join(", ") + ")\n" + indented(body) + "end\n\n";
}

/// The designer's own line, with its strings and comments made ASCII.
QString SettlersPrinter::usersLua(const QString& source, Item item, const Report& report) {
    static const QRegularExpression token(R"("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|--.*|(?:[^"'-]|-(?!-))+|.)");
    static const QRegularExpression newer(R"([#%]|//|[^\x00-\x7f]|(?<![\w.])0[xX]|\bgoto\b)");
    QString result;
    for (const QRegularExpressionMatch& match : token.globalMatch(source.trimmed())) {
        QString part = match.captured();
        if (part.startsWith("--")) {
            result += commentLine(part);
        } else if (part.startsWith('"') || part.startsWith('\'')) {
            for (const char byte : part.toUtf8())
                result += static_cast<uchar>(byte) < 128 && byte != '#' && byte != '%'
                              ? QString(QLatin1Char(byte))
                              : QString("\\%1").arg(static_cast<uchar>(byte), 3, 10, QChar('0'));
        } else {
            // Text copied from a web page brings no-break spaces.
            result += part.replace(QChar::Nbsp, ' ');
            if (const QRegularExpressionMatch found = newer.match(part); found.hasMatch())
                report.error(ProblemCode::Syntax, item,
                             Tr::tr("The Settlers 5 has Lua 5.0, which cannot read “%1”.").arg(found.captured()));
        }
    }
    return result;
}

QString SettlersPrinter::literalCode(const Literal& value, Type type) {
    if (const auto* point = std::get_if<QPointF>(&value))
        return "{ X = " + numberText(point->x()) + ", Y = " + numberText(point->y()) + " }";
    return LuaPrinter::literalCode(value, type);
}

QString SettlersPrinter::functionCode(int index) {
    return privatePrefix() + (isSender(index) ? LuaPrinter::functionCode(index) : functionName(index));
}

/// `IsIn` checks the state itself.
Spelling SettlersPrinter::spellingOf(const Expr& node) {
    const Spelling spelling = is(node, Foreign::RequireState) ? Spelling() : LuaPrinter::spellingOf(node);
    if (is(node, Foreign::Sines))
        return m_table + '.' + spelling.pattern;
    if (!node.operands.empty() && node.operands[0].type == claimsType)
        return m_prefix + ".game." + spelling.pattern;
    return spelling.pattern.startsWith("given(") ? m_prefix + '.' + spelling.pattern : spelling;
}

QString SettlersPrinter::hostCode(const Expr& call) {
    const HostMethod& method = module().host[call.index];
    QStringList arguments = operands(call);
    // Shared variables and events are found by key.
    const int named = method.role == Role::GetShared || method.role == Role::SetShared ? 0
                      : method.role == Role::Order && method.word == Word::Tell        ? 1
                                                                                       : -1;
    if (named >= 0)
        arguments[named] = stringCode(keyFor(literalText(*module().valueOf(call.operands[named]))));
    const QString function =
        method.isOwn() ? m_table + ".own" + index(method.name) : m_prefix + ".game." + libraryName(method);
    if (method.result != Base::Nothing)
        return function + '(' + (QStringList{"self"} + arguments).join(", ") + ')';
    return m_prefix + ".order(self, " + function + (arguments.isEmpty() ? ")" : ", { " + arguments.join(", ") + " })");
}

QString SettlersPrinter::commentLine(const QString& line) {
    return inAscii(line);
}

} // namespace sandtable::codegen
