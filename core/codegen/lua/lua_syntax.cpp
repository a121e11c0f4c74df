#include "codegen/lua/lua_syntax.h"

namespace sandtable::codegen {
namespace {

Spelling inLua(Foreign which) {
    switch (which) {
    case Foreign::Time:
    case Foreign::Builtin:
    case Foreign::Literal: break;
    case Foreign::Given: return {"$1$ or $(2)$", Operator::Or};
    case Foreign::GivenTime: return {"$1$ or 0", Operator::Or};
    case Foreign::Truth: return "not not $1$";
    case Foreign::IsANumber: return "$1$ == $1$";
    case Foreign::IsMissing: return {"$1$ == nil", Operator::Equal};
    case Foreign::Exists: return {"$1$ ~= nil", Operator::Equal};
    case Foreign::IsSame: return {"$1$ == $2$", Operator::Equal};
    case Foreign::States: return "STATES";
    case Foreign::Leaves: return "LEAVES";
    case Foreign::ParentOf: return "PARENTS[$1$]";
    case Foreign::RequireState: return R"(if not PARENTS[$1$] then refuse("there is no state " .. tostring($1$)) end)";
    case Foreign::KeyOf: return "$1$ .. $2$";
    case Foreign::KeyAt: return "$1$ .. math.floor($2$)";
    case Foreign::IsSaved: return {"$1$.data[$2$] ~= nil", Operator::Equal};
    case Foreign::Put: return "put($1$, $2$, $3$)";
    case Foreign::PutThing: return "putThing($1$, $2$, $3$, $4$)";
    case Foreign::Take: return "take($1$, $2$, $3$, $4$)";
    case Foreign::TakeThing: return "takeThing($1$, $2$, $5$)";
    case Foreign::Refuse: return "refuse($1$)";
    case Foreign::CatchUp: return "self.catchUp";
    case Foreign::IsListening: return "self.onChange";
    case Foreign::Announce: return "self.onChange($1$, $2$)";
    case Foreign::IsRecording: return {"self.recorder and self.recorder.open", Operator::And};
    case Foreign::Note: return "self.recorder.line = self.recorder.line .. $1$";
    case Foreign::HasNotes: return {"self.recorder.line ~= \"\"", Operator::NotEqual};
    case Foreign::Record: return "self.recorder:$1$($2$)";
    case Foreign::NameOf:
    case Foreign::IdOf: return "$1$";
    case Foreign::Sines: return "SINES";
    case Foreign::Holders: return "countHolders($1$, $2$, $3$)";
    case Foreign::HoldersInTeam: return "countHolders($1$, $2$, $3$, $4$)";
    case Foreign::AddHolder: return "addHolder($1$, $2$, $3$, $4$)";
    case Foreign::RemoveHolder: return "removeHolder($1$, $2$, $3$, $4$)";
    }
    return {};
}

} // namespace

Syntax luaSyntax() {
    return {.reserved = QString(luaKeywords) +
                        " NEVER STATES LEAVES PARENTS VARIABLES host create given refuse put take putThing "
                        "takeThing receive private math",
            .letters = Letters::Ascii,
            .comment = "--",
            .terminator = {},
            .declare = "local $1$ = $2$",
            .discard = "do local _ = $1$ end",
            .ifThen = "if $1$ then",
            .elseIf = "elseif $1$ then",
            .otherwise = "else",
            .whileDo = "while $1$ do",
            .forEachState = "for _, $1$ in ipairs($2$) do",
            .forEachMember = "for _, $1$ in ipairs($2$ or {}) do",
            .end = "end",
            .hasSwitch = false,
            .hasShortBranches = true,
            .hasIntegers = true, // Since 5.3.
            .logicalOr = "or",
            .logicalAnd = "and",
            .logicalNot = "not ",
            .notEqual = "~=",
            .never = "NEVER",
            .choose = {"$(1)$ and $(2)$ or $(3)$", Operator::Or},
            .floor = "math.floor($1$)",
            .abs = "math.abs($1$)",
            .min = "math.min($1$, $2$)",
            .max = "math.max($1$, $2$)",
            .sqrt = "math.sqrt($1$)",
            .pointAt = "{ x = $1$, y = $2$ }",
            .element = "$1$[$2$ + 1]",
            .firstIndex = 1,
            .newArray = "{}",
            .claimsType = "table",
            .random = "return math.random()",
            .getShared = "return shared[$1$]",
            .setShared = "shared[$1$] = $2$",
            .claims = "return claims",
            .foreign = inLua};
}

QString luaString(const QString& text) {
    return quotedUtf8(text, 10, Letters::AnyScript, {});
}

} // namespace sandtable::codegen
