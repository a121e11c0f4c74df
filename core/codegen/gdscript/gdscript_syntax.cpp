#include "codegen/gdscript/gdscript_syntax.h"

namespace sandtable::codegen {
namespace {

/// Godot 3 has no static variables, and the hosts of other machines find this one too.
constexpr auto gdscriptClaims = R"(if not Engine.has_meta("claims"):
    Engine.set_meta("claims", {})
return Engine.get_meta("claims"))";

Spelling inGdScript(Foreign which) {
    switch (which) {
    case Foreign::Time:
    case Foreign::Builtin:
    case Foreign::Literal: break;
    case Foreign::Given: return "_given($1$, $2$)";
    case Foreign::GivenTime: return {"$1$ if $1$ else 0.0", Operator::Or};
    case Foreign::Truth: return {"true if $1$ else false", Operator::Or};
    case Foreign::IsANumber: return "not is_nan($1$)";
    case Foreign::IsMissing: return {"$(1)$ == null", Operator::Equal};
    case Foreign::Exists: return {"$(1)$ != null", Operator::Equal};
    case Foreign::IsSame: return "_is_same($1$, $2$)";
    case Foreign::States: return "STATES";
    case Foreign::Leaves: return "LEAVES";
    case Foreign::ParentOf: return "PARENTS[$1$]";
    case Foreign::RequireState:
        return "$1$ = str($1$)\nif not PARENTS.has($1$):\n    _refuse(\"there is no state \" + $1$)\n    return false";
    case Foreign::KeyOf: return "$1$ + $2$";
    case Foreign::KeyAt: return "$1$ + str(int($2$))";
    case Foreign::IsSaved: return "$1$.data.has($2$)";
    case Foreign::Put: return "_put($1$, $2$, $3$)";
    case Foreign::PutThing: return "_put_thing($1$, $2$, $3$, $4$)";
    case Foreign::Take: return "_take($1$, $2$, $3$, $4$)";
    case Foreign::TakeThing: return "_take_thing($1$, $2$, $5$)";
    case Foreign::Refuse: return "_refuse($1$)";
    case Foreign::CatchUp: return "catch_up";
    case Foreign::IsListening: return {"on_change != null", Operator::Equal};
    case Foreign::Announce: return "_announce($1$, $2$)";
    case Foreign::IsRecording: return {"_recorder != null and _recorder.open", Operator::And};
    case Foreign::Note: return "_recorder.line += $1$";
    case Foreign::HasNotes: return {"_recorder.line != \"\"", Operator::NotEqual};
    case Foreign::Record: return "_recorder.$1$($2$)";
    case Foreign::NameOf:
    case Foreign::IdOf: return "$1$";
    case Foreign::Sines: return "SINES";
    case Foreign::Holders: return "float($1$.get(_claim_key($2$, $3$), []).size())";
    case Foreign::HoldersInTeam: return "float($1$.get(_claim_key($2$, $3$), []).count($4$))";
    case Foreign::AddHolder: return "_add_holder($1$, _claim_key($2$, $3$), $4$)";
    case Foreign::RemoveHolder: return "_remove_holder($1$, _claim_key($2$, $3$), $4$)";
    }
    return {};
}

} // namespace

Syntax gdscriptSyntax() {
    return {.reserved = gdscriptKeywords,
            .letters = Letters::Ascii,
            .comment = "#",
            .terminator = {},
            .declare = "var $1$ = $2$",
            .discard = "_discard($1$)",
            .ifThen = "if $1$:",
            .elseIf = "elif $1$:",
            .otherwise = "else:",
            .whileDo = "while $1$:",
            .forEachState = "for $1$ in $2$:",
            .forEachMember = "for $1$ in _given($2$, []):",
            .end = {},
            .emptyBlock = "pass",
            .hasSwitch = false,
            .logicalOr = "or",
            .logicalAnd = "and",
            .logicalNot = "not ",
            .never = "NEVER",
            .choose = {"$(2)$ if $(1)$ else $(3)$", Operator::Or},
            .floor = "floor($1$)",
            .abs = "abs($1$)",
            .min = "_smaller($1$, $2$)",
            .max = "_larger($1$, $2$)",
            .sqrt = "sqrt($1$)",
            .xOf = "float($1$.x)",
            .yOf = "float($1$.y)",
            .pointAt = "Vector2($1$, $2$)",
            .element = "$1$[int($2$)]",
            .newArray = "_new_array($1$)",
            .claimsType = "Dictionary",
            .random = "return randi() % 1000000 / 1000000.0",
            .getShared = "return _shared.get($1$)",
            .setShared = "_shared[$1$] = $2$",
            .claims = gdscriptClaims,
            .foreign = inGdScript};
}

QString gdString(const QString& text) {
    return quotedUtf16(text, true);
}

} // namespace sandtable::codegen
