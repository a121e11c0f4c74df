#include "base/lists.h"
#include "base/text.h"
#include "codegen/interface/building.h"

namespace sandtable::codegen {
namespace {

using ir::Service;

Expr callOfWord(Module& module, Word word, ThinVector<Expr> arguments, Item user) {
    const Descriptor& described = descriptorOf(word);
    QStringList names = namesOf(described.parameters);
    while (names.size() < countOf(arguments))
        names << "value" + QString::number(names.size() - countOf(described.parameters) + 1);
    const bool isOrder = described.isAction();
    return callOfHost(
        module, {isOrder ? Role::Order : Role::Sensor, described.name, described.type, described.help, names, word},
        isOrder ? Service::Order : Service::Sense, std::move(arguments), user);
}

Expr input(Module& module, int index, Item user) {
    const engine::Datum& datum = module.program->inputs[index];
    HostMethod method{Role::Input, datum.name, datum.type, module.program->declaredInput(index).note};
    method.task = datum.statusOf;
    // In Lua, nil is the usual way to say no.
    return orElse(callOfHost(module, method, Service::Input, {}, user),
                  datum.type == Base::Bool ? ir::truth(false) : literal(module, datum.initial, datum.type));
}

Expr getShared(Module& module, int variable) {
    const engine::Datum& datum = module.program->variables[variable];
    const Item user{Part::Variable, variable};
    const Expr initial = initialValue(module, datum, user);
    const HostMethod method{Role::GetShared,
                            "getShared",
                            datum.type,
                            R"(A variable of the "team" or the "world"; `initial` until it is first set.)",
                            {"name", "scope", "initial"}};
    return orElse(callOfHost(module, method, Service::Shared,
                             {literal(module, datum.name), literal(module, scopeName(datum.scope)), initial}, user),
                  initial);
}

Expr setShared(Module& module, int variable, const Expr& value) {
    const engine::Datum& datum = module.program->variables[variable];
    const HostMethod method{
        Role::SetShared, "setShared", Base::Nothing, "Keeps a shared variable.", {"name", "value", "scope"}};
    return callOfHost(module, method, Service::Share,
                      {literal(module, datum.name), value, literal(module, scopeName(datum.scope))},
                      {Part::Variable, variable});
}

void noteUser(Module& module, const Expr& call) {
    if (call.form == Form::Service)
        module.host[call.index].users.add(call.user());
}

} // namespace

Expr hostCallFor(Module& module, Expr request) {
    const int index = request.index;
    switch (request.service) {
    case Service::Input: return input(module, index, request.user());
    case Service::Sense:
    case Service::Order:
        return callOfWord(module, module.program->code[index].word, std::move(request.operands), request.user());
    case Service::Locate: return std::move(request.operands[0]); // The host is given the unit or army itself.
    case Service::Shared: return getShared(module, index);
    case Service::Share: return setShared(module, index, request.operands[0]);
    case Service::Draw:
        return callOfHost(module,
                          {Role::Random, "random", Base::Number, "A number from 0 up to, but not including, 1."},
                          Service::Draw, {}, request.user());
    case Service::Act: {
        const Action action = module.program->declaredAction(index);
        HostMethod method{Role::Action, action.name, Base::Nothing, action.note, namesOf(action.parameters)};
        method.task = module.program->actions[index].cancels;
        return callOfHost(module, method, Service::Act, std::move(request.operands), request.user());
    }
    case Service::Holders:
    case Service::Claim:
    case Service::Release: return request; // For addClaims().
    case Service::Raise:
    case Service::Delay:
    case Service::Cancel: break;
    }
    throw std::logic_error("only `game` machines are exported");
}

Expr callOfHost(Module& module, HostMethod method, Service service, ThinVector<Expr> arguments, Item user) {
    if (!method.isOwn() && method.role != Role::Inherited)
        method.name = builtInName(module.machine(), method.name);
    std::ranges::transform(arguments, std::back_inserter(method.parameterTypes), &Expr::type);
    method.parameterNames = method.parameterNames.mid(0, countOf(arguments));
    QList<int>& namesakes = module.hostByName[method.name];
    const auto known = std::ranges::find_if(namesakes, [&](int other) {
        return module.host[other].role == method.role && module.host[other].parameterTypes == method.parameterTypes;
    });
    const int index = known == namesakes.end() ? countOf(module.host) : *known;
    if (index == countOf(module.host)) {
        namesakes << index;
        module.host.push_back(method);
    }
    return ir::request(service, index, method.result, std::move(arguments), user);
}

QString builtInName(const Machine& machine, const QString& name) {
    return unusedName(
        name,
        [&](const QString& tried) { return findNamed(machine.inputs, tried) || findNamed(machine.actions, tried); },
        {});
}

QString scopeName(Scope scope) {
    return scope == Scope::Team ? "team" : "world";
}

Expr initialValue(Module& module, const engine::Datum& datum, Item user) {
    const auto* name = std::get_if<QString>(&datum.initial);
    if (!name || !engine::isOpaque(datum.type))
        return literal(module, datum.initial, datum.type);
    const Expr call = callOfWord(module, engine::lookUpWord(datum.type), {literal(module, *name)}, user);
    noteUser(module, call);
    return module.code.requests.push_back(call);
}

void addHost(Module& module) {
    const auto replace = [&](Expr& node) {
        if (node.form == Form::Service)
            node = hostCallFor(module, std::move(node));
    };
    // The order in which they were lowered depends on the C++ compiler.
    std::ranges::stable_sort(module.code.requests, {}, [](const Expr& request) {
        return std::tuple(request.service, request.index, request.user().part, request.user().id);
    });
    for (Expr& request : std::exchange(module.code.requests, {})) {
        if (request.service == Service::Locate || isAboutAClaim(request))
            continue;
        ir::forEachNode(request, replace);
        const Expr& call = is(request, Foreign::Given) ? request.operands[0] : request;
        noteUser(module, call);
        module.code.requests.push_back(call);
    }
    for (Function& function : module.code.functions)
        ir::forEachExpr(function.body, replace);
    for (int index = 0; index < countOf(module.program->variables); ++index) {
        const engine::Datum& variable = module.program->variables[index];
        if (variable.scope == Scope::Agent)
            continue;
        const SharedVariable& shared = module.sharedVariables.emplace_back(SharedVariable{
            variable.name, getShared(module, index), setShared(module, index, local(module, "value", variable.type))});
        for (const Expr* call : {&shared.question, &shared.write})
            ir::forEachNode(*call, [&](const Expr& node) { noteUser(module, node); });
    }
}

} // namespace sandtable::codegen
