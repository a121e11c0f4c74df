#include "codegen/cpp/cpp_syntax.h"

#include "codegen/runtime_file.h"

#include <QRegularExpression>

namespace sandtable::codegen {
namespace {

Spelling inCpp(Foreign which) {
    switch (which) {
    case Foreign::Time:
    case Foreign::Builtin:
    case Foreign::Literal:
    case Foreign::RequireState: break;
    case Foreign::Given:
    case Foreign::GivenTime:
    case Foreign::Truth: return "$1$";
    case Foreign::IsANumber: return "!std::isnan($1$)";
    case Foreign::IsMissing: return "!$(1)$.exists()";
    case Foreign::Exists: return "$(1)$.exists()";
    case Foreign::IsSame: return {"$1$ == $2$", Operator::Equal};
    case Foreign::States: return "allStates";
    case Foreign::Leaves: return "allLeaves";
    case Foreign::ParentOf: return "parentOf[static_cast<int>($1$)]";
    case Foreign::KeyOf: return "$1$ + nameOf($2$)";
    case Foreign::KeyAt: return "$1$ + std::to_string(static_cast<int>($2$))";
    case Foreign::IsSaved: return "isSaved($1$, $2$)";
    case Foreign::Put:
    case Foreign::PutThing: return "put($1$, $2$, $3$)";
    case Foreign::Take:
    case Foreign::TakeThing: return "take($1$, $2$, $3$, $4$)";
    case Foreign::Refuse: return "refuseWith($1$)";
    case Foreign::CatchUp: return "catchUp";
    case Foreign::IsListening: return "onChange";
    case Foreign::Announce: return "onChange($1$, $2$)";
    case Foreign::IsRecording: return {"recorder && recorder->isOpen()", Operator::And};
    case Foreign::Note: return "recorder->note($1$)";
    case Foreign::HasNotes: return "recorder->hasNotes()";
    case Foreign::Record: return "recorder->$1$($2$)";
    case Foreign::NameOf: return "nameOf($1$)";
    case Foreign::IdOf: return "$(1)$.id";
    case Foreign::Sines: return "sines";
    case Foreign::Holders: return "static_cast<double>($1$.count(claimKey($3$)))";
    case Foreign::HoldersInTeam: return "countHolders($1$, claimKey($3$), $4$)";
    case Foreign::AddHolder: return "$1$.emplace(claimKey($3$), $4$)";
    case Foreign::RemoveHolder: return "removeHolder($1$, claimKey($3$), $4$)";
    }
    return {};
}

/// A macro that only stands for another name, such as SendMessage, renames the host's method along with the machine's
/// call, and does no harm.
bool mayBeHarmfulMacro(const QString& name) {
    static const QRegularExpression capitals("^[A-Z][A-Z0-9_]+$");
    static const QStringList others = wordsIn("cpp/macros.txt");
    return name.contains(capitals) || others.contains(name);
}

} // namespace

Syntax cppSyntax() {
    return {.reserved = QString(cppKeywords) + " Host StateBase ChangeState Replay Reader Row Token test_ rowOf",
            .declare = "$3$ $1$ = $2$",
            .discard = "static_cast<void>($1$)",
            .forEachState = "for (State $1$ : $2$) {",
            .forEachMember = "for ($3$ $1$ : $2$) {",
            .never = "never",
            .floor = "std::floor($1$)",
            .abs = "std::fabs($1$)",
            // The template's argument keeps them from the macros of windows.h.
            .min = "std::min<double>($1$, $2$)",
            .max = "std::max<double>($1$, $2$)",
            .sqrt = "std::sqrt($1$)",
            .pointAt = "Position($1$, $2$)",
            .element = "$1$[static_cast<std::size_t>($2$)]",
            .newArray = "{}",
            .random = "return std::rand() / (RAND_MAX + 1.0);",
            .claims = "static $1$::Claims sharedClaims;\nreturn sharedClaims;",
            .foreign = inCpp};
}

QString cppString(const QString& text) {
    return quotedUtf8(text, 8, Letters::AnyScript, text.contains("??") ? u"?" : u"");
}

QString cppCommentLine(const QString& line) {
    return line.endsWith('\\') || line.endsWith("?\?/") ? line + " ." : line;
}

MacroGuard macroGuardFor(QStringList names) {
    names.removeIf([](const QString& name) { return !mayBeHarmfulMacro(name); });
    names.removeDuplicates();
    names.sort();
    if (names.isEmpty())
        return {};
    MacroGuard guard{"// These may be macros in windows.h or Unreal.\n", "\n"};
    for (const QString& name : std::as_const(names)) {
        guard.hiding += QString("#pragma push_macro(\"%1\")\n#undef %1\n").arg(name);
        guard.showing += QString("#pragma pop_macro(\"%1\")\n").arg(name);
    }
    guard.hiding += '\n';
    return guard;
}

} // namespace sandtable::codegen
