#include "base/lists.h"
#include "codegen/interface/building.h"

#include <map>

namespace sandtable::codegen {
namespace {

using ir::Service;

/// The shared object has, for each value that is claimed, the teams of its holders. An agent is asked for its team
/// only at the start and on loading, so that it gives a claim back under the team that it took it with.
class ClaimsBuilder {
public:
    ClaimsBuilder(Module& module, const Style& style)
        : m_module(module), m_code(module.code), m_team(addField(module, {.name = "own team", .initial = text({})})) {
        if (style.interface != Interface::Bare)
            m_isRetired = addField(module, {.name = "is retired", .initial = ir::truth(false), .key = "isRetired"});
        if (style.interface == Interface::Full && !style.isTyped)
            m_copy = addCopyOfPosition(module);
    }

    void run() {
        for (int function = 0, own = countOf(m_code.functions); function < own; ++function) {
            Block body = std::move(m_code.functions[function].body);
            ir::forEachExpr(body, [&](Expr& node) {
                if (isAboutAClaim(node))
                    node = call(m_code, functionFor(node), node.operands);
            });
            ir::forEachStatement(body, [&](Statement& statement) { copyClaimedPosition(statement); });
            m_code.functions[function].body = std::move(body);
        }
        const HostMethod team{Role::Team, "team", Base::Text,
                              "The agent's team, for its claims. It is asked at the start, and on loading."};
        const Block learnTeam = assign(m_team, orElse(ask(team), text({})));
        using enum ir::Role;
        for (Function& function : m_code.functions) {
            if (function.role == Start || function.role == Complete)
                function.body = learnTeam + function.body;
            if (function.role == Think || function.role == Complete || function.role == ChangeState)
                function.body = when(negated(m_isRetired), function.body);
            if (function.role == Retire) {
                function.body += assign(m_isRetired, ir::truth(true));
                function.comment = "Call this when the agent is gone. It gives its claims back, and thinks no more.";
            }
        }
    }

private:
    Expr text(const QString& value) const { return literal(m_module, value); }
    Expr ask(const HostMethod& method) const { return callOfHost(m_module, method, Service::Sense, {}, {}); }

    /// A game may go on to move the object that it gave as a position, and the claim could then not be given back.
    void copyClaimedPosition(Statement& statement) const {
        const Expr& target = statement.target;
        if (m_copy != none && target.form == Form::Slot && target.type == Base::Position &&
            m_module.program->layout[target.index].kind == engine::SlotKind::ClaimValue)
            statement.value = call(m_code, m_copy, {statement.value});
    }

    int functionFor(const Expr& request) {
        const bool isInTeam = m_module.program->states[request.index].claim.scope == ClaimScope::Team;
        const auto [which, verb] = request.service == Service::Claim ? std::pair(Foreign::AddHolder, "take claim on ")
                                   : request.service == Service::Release
                                       ? std::pair(Foreign::RemoveHolder, "give back claim on ")
                                   : isInTeam ? std::pair(Foreign::HoldersInTeam, "team holders of ")
                                              : std::pair(Foreign::Holders, "world holders of ");
        const Type type = request.operands[0].type;
        const auto [known, isNew] = m_functions.try_emplace({which, type.base});
        if (isNew)
            known->second = define(verb + expr::baseTypeName(type.base), which, type, request.type);
        return known->second;
    }

    int define(const QString& name, Foreign which, Type type, Type result) {
        const HostMethod claims{Role::Claims, "claims", claimsType,
                                "Where the agents keep their claims. Make an empty one, and give the same to all "
                                "agents, also to those of other machines."};
        const Expr value = local(m_module, "value", type);
        Expr use = foreign(which, result, {ask(claims), text(expr::baseTypeName(type.base)), value});
        if (which != Foreign::Holders)
            use.operands.push_back(m_team);
        // A unit may have gone since the game was saved, and an action may retire the agent in the middle of a think.
        const Expr exists = type == Base::Text ? ir::truth(true) : foreign(Foreign::Exists, Base::Bool, {value});
        return m_code.add(Function{
            .role = result == Base::Nothing ? ir::Role::Foreign : ir::Role::Counting,
            .subject = static_cast<int>(which == Foreign::Holders ? ClaimScope::World : ClaimScope::Team),
            .name = name,
            .body = result == Base::Nothing ? when(both(exists, negated(m_isRetired)), evaluate(use)) : give(use),
            .parameters = {value},
            .result = result,
            .isPinned = true});
    }

    Module& m_module;
    ir::Module& m_code;
    Expr m_team;
    Expr m_isRetired = ir::truth(false);
    int m_copy = none;
    std::map<std::pair<Foreign, Base>, int> m_functions;
};

} // namespace

bool isAboutAClaim(const Expr& node) {
    return node.form == Form::Service &&
           (node.service == Service::Holders || node.service == Service::Claim || node.service == Service::Release);
}

void addClaims(Module& module, const Style& style) {
    if (module.hasClaims())
        ClaimsBuilder(module, style).run();
}

} // namespace sandtable::codegen
