#include "codegen/js/js_syntax.h"

namespace sandtable::codegen {
namespace {

Spelling inJs(Foreign which) {
    switch (which) {
    case Foreign::Time:
    case Foreign::Builtin:
    case Foreign::Literal: break;
    case Foreign::Given: return "given($1$, $2$)";
    case Foreign::GivenTime: return {"$1$ || 0", Operator::Or};
    case Foreign::Truth: return "Boolean($1$)";
    case Foreign::IsANumber: return "!isNaN($1$)";
    case Foreign::IsMissing: return {"$(1)$ == null", Operator::Equal};
    case Foreign::Exists: return {"$(1)$ != null", Operator::Equal};
    case Foreign::IsSame: return {"$1$ === $2$", Operator::Equal};
    case Foreign::States: return "STATES";
    case Foreign::Leaves: return "LEAVES";
    case Foreign::ParentOf: return "PARENTS.get($1$)";
    case Foreign::RequireState: return "if (!PARENTS.has($1$)) {\n    refuse(\"there is no state \" + $1$);\n}\n";
    case Foreign::KeyOf:
    case Foreign::KeyAt: return "$1$ + $2$";
    case Foreign::IsSaved: return {"$1$.data[$2$] !== undefined", Operator::Equal};
    case Foreign::Put: return "put($1$, $2$, $3$)";
    case Foreign::PutThing: return "putThing($1$, $2$, $3$, $4$)";
    case Foreign::Take: return "take($1$, $2$, $3$, $4$)";
    case Foreign::TakeThing: return "takeThing($1$, $2$, $5$)";
    case Foreign::Refuse: return "refuse($1$)";
    case Foreign::CatchUp: return "this.catchUp";
    case Foreign::IsListening: return "this.onChange";
    case Foreign::Announce: return "this.onChange($1$, $2$)";
    case Foreign::IsRecording: return {"this.recorder && this.recorder.isOpen()", Operator::And};
    case Foreign::Note: return "this.recorder.note($1$)";
    case Foreign::HasNotes: return "this.recorder.hasNotes()";
    case Foreign::Record: return "this.recorder.$1$($2$)";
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

Syntax jsSyntax() {
    return {.reserved = QString(jsKeywords) + " NEVER STATES LEAVES PARENTS",
            .declare = "let $1$ = $2$",
            .discard = "void ($1$)",
            .forEachState = "for (const $1$ of $2$) {",
            .forEachMember = "for (const $1$ of $2$ || []) {",
            .equal = "===",
            .notEqual = "!==",
            .never = "NEVER",
            .floor = "Math.floor($1$)",
            .abs = "Math.abs($1$)",
            .min = "Math.min($1$, $2$)",
            .max = "Math.max($1$, $2$)",
            .sqrt = "Math.sqrt($1$)",
            .pointAt = "{ x: $1$, y: $2$ }",
            .element = "$1$[$2$]",
            .newArray = "[]",
            .claimsType = "Map",
            .random = "return Math.random();",
            .getShared = "return shared.get($1$);",
            .setShared = "shared.set($1$, $2$);",
            .claims = "return claims;",
            .foreign = inJs};
}

QString jsString(const QString& text) {
    return quotedUtf16(text).replace("</", "<\\/");
}

} // namespace sandtable::codegen
