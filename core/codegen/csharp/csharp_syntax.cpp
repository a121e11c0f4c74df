#include "codegen/csharp/csharp_syntax.h"

namespace sandtable::codegen {
namespace {

Spelling inCSharp(Foreign which) {
    switch (which) {
    case Foreign::Time:
    case Foreign::Builtin:
    case Foreign::Literal:
    case Foreign::RequireState: break;
    case Foreign::Given:
    case Foreign::GivenTime:
    case Foreign::Truth: return "$1$";
    case Foreign::IsANumber: return "!double.IsNaN($1$)";
    case Foreign::IsMissing: return "!$(1)$.Exists";
    case Foreign::Exists: return "$(1)$.Exists";
    case Foreign::IsSame: return "$1$.Equals($2$)";
    case Foreign::States: return "AllStates";
    case Foreign::Leaves: return "AllLeaves";
    case Foreign::ParentOf: return "ParentOf[(int)$1$]";
    case Foreign::KeyOf: return "$1$ + NameOf($2$)";
    case Foreign::KeyAt: return "$1$ + (int)$2$";
    case Foreign::IsSaved: return "IsSaved($1$, $2$)";
    case Foreign::Put:
    case Foreign::PutThing: return "Put($1$, $2$, $3$)";
    case Foreign::Take:
    case Foreign::TakeThing: return "Take($1$, $2$, $3$, $4$)";
    case Foreign::Refuse: return "RefuseWith($1$)";
    case Foreign::CatchUp: return "catchUp";
    case Foreign::IsListening: return {"onChange != null", Operator::Equal};
    case Foreign::Announce: return "onChange($1$, $2$)";
    case Foreign::IsRecording: return {"recorder != null && recorder.IsOpen()", Operator::And};
    case Foreign::Note: return "recorder.Note($1$)";
    case Foreign::HasNotes: return "recorder.HasNotes()";
    case Foreign::Record: return "recorder.$1$($2$)";
    case Foreign::NameOf: return "NameOf($1$)";
    case Foreign::IdOf: return "$(1)$.Id";
    case Foreign::Sines: return "Sines";
    case Foreign::Holders: return "CountHolders($1$, ClaimKey($3$, null))";
    case Foreign::HoldersInTeam: return R"(CountHolders($1$, ClaimKey($3$, $4$ ?? "")))";
    case Foreign::AddHolder: return R"(AddHolder($1$, ClaimKey($3$, $4$ ?? ""), 1))";
    case Foreign::RemoveHolder: return R"(AddHolder($1$, ClaimKey($3$, $4$ ?? ""), -1))";
    }
    return {};
}

} // namespace

Syntax csharpSyntax() {
    return {
        .reserved =
            QString(csharpKeywords) +
            " IHost Active AllLeaves AllStates IsIn IsRegion Load NameOf NamesOf Never Next ParentOf Put RowOf Save Take",
        .declare = "$3$ $1$ = $2$",
        .discard = "Discard($1$)",
        .forEachState = "foreach (State $1$ in $2$) {",
        // A foreach over an interface would allocate.
        .forEachMember = "for (int index = 0; index < $2$.Count; ++index) {\n    $3$ $1$ = $2$[index];",
        .never = "Never",
        .floor = "System.Math.Floor($1$)",
        .abs = "System.Math.Abs($1$)",
        .min = "System.Math.Min($1$, $2$)",
        .max = "System.Math.Max($1$, $2$)",
        .sqrt = "System.Math.Sqrt($1$)",
        .xOf = "$1$.X",
        .yOf = "$1$.Y",
        .pointAt = "new Position($1$, $2$)",
        .element = "$1$[(int)($2$)]",
        .newArray = "new $2$[$1$]",
        .random = "return dice.NextDouble();",
        .claims = "return sharedClaims;",
        .foreign = inCSharp};
}

} // namespace sandtable::codegen
