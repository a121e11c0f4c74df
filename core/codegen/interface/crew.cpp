// A machine of a whole document's export leaves sharing, claims and tasks to its base class, in machine.ts.

#include "base/lists.h"
#include "codegen/interface/building.h"

namespace sandtable::codegen {
namespace {

using ir::Service;

class CrewBuilder {
public:
    explicit CrewBuilder(Module& module) : m_module(module), m_code(module.code), m_program(*module.program) {}

    void run() {
        m_code.requests.clear();
        for (int function = 0, own = countOf(m_code.functions); function < own; ++function) {
            Block body = std::move(m_code.functions[function].body);
            ir::forEachExpr(body, [this](Expr& node) {
                if (node.form == Form::Service)
                    node = callFor(std::move(node));
                else if (node.form == Form::Mark)
                    node = noteOfTask(node);
            });
            m_code.functions[function].body = std::move(body);
        }
        Block offers;
        for (int index = 0; index < countOf(m_program.variables); ++index)
            if (m_program.variables[index].scope != Scope::Agent) {
                addAccessors(index);
                offers += evaluate(sharing("offer", index, firstValue(index)));
            }
        if (!offers.empty())
            m_module.offerShared =
                m_code.add(Function{.name = "offerShared", .body = std::move(offers), .isRoot = true});
    }

private:
    Expr text(const QString& value) const { return literal(m_module, value); }

    Expr inherited(const char* method, Type result, ThinVector<Expr> arguments) const {
        return callOfHost(m_module, {Role::Inherited, method, result}, Service::Order, std::move(arguments), {});
    }

    Expr isPreviewed(const QString& method) const { return inherited("isPreviewed", Base::Bool, {text(method)}); }

    Expr callFor(Expr request) {
        const int index = request.index;
        switch (request.service) {
        case Service::Input: return call(m_code, askingFor(request));
        case Service::Act: return action(std::move(request));
        case Service::Locate:
            return callOfHost(m_module, {Role::Locate, "locate", Base::Position}, Service::Sense, request.operands, {});
        case Service::Shared: return sharedValue(index);
        case Service::Share: return sharing("shareLater", index, request.operands[0]);
        case Service::Holders:
            return inherited("holders", Base::Number,
                             {request.operands[0], ir::truth(m_program.states[index].claim.scope == ClaimScope::Team)});
        case Service::Claim: return inherited("claim", Base::Nothing, request.operands);
        case Service::Release: return inherited("release", Base::Nothing, request.operands);
        case Service::Sense:
        case Service::Order:
        case Service::Draw:
        case Service::Raise:
        case Service::Delay:
        case Service::Cancel: break;
        }
        return hostCallFor(m_module, std::move(request));
    }

    /// The host first, and if it leaves the input alone, its preview or else its value.
    int askingFor(const Expr& request) {
        if (m_askings.contains(request.index))
            return m_askings[request.index];
        const engine::Datum& input = m_program.inputs[request.index];
        const Expr preview = input.statusOf != none ? inherited("statusOf", input.type, {nameOfTask(input.statusOf)})
                             : request.operands.empty() ? initialValue(m_module, input, request.user())
                                                        : request.operands[0];
        const Expr answer = local(m_module, "answer", input.type);
        const Block body = declare(answer, hostCallFor(m_module, request)) +
                           when(isPreviewed(input.name), give(preview)) + give(answer);
        return m_askings[request.index] = m_code.add(Function{.role = ir::Role::Asking,
                                                              .subject = request.index,
                                                              .name = "ask " + input.name,
                                                              .body = body,
                                                              .result = input.type,
                                                              .isPinned = true});
    }

    Expr action(Expr request) {
        const QString name = m_program.declaredAction(request.index).name;
        const int task = m_program.actions[request.index].cancels;
        if (request.type == Base::Bool)
            return isPreviewed(name);
        if (task == none)
            return hostCallFor(m_module, std::move(request));
        if (!m_cancellings.contains(task))
            m_cancellings[task] = m_code.add(Function{
                .name = "cancel " + m_program.tasks[task].name,
                .body = evaluate(hostCallFor(m_module, std::move(request))) +
                        when(isPreviewed(name), evaluate(inherited("cancelTask", Base::Nothing, {nameOfTask(task)})))});
        return call(m_code, m_cancellings[task]);
    }

    Expr nameOfTask(int task) const { return text(m_program.tasks[task].name); }

    Expr noteOfTask(const Expr& mark) const {
        return mark.mark == ir::Mark::TaskBegan
                   ? inherited("taskBegan", Base::Nothing, {})
                   : inherited("taskBegins", Base::Nothing,
                               {nameOfTask(mark.index), ir::number(secondsOfTask(m_program, mark.index))});
    }

    Expr sharing(const char* method, int index, const Expr& value, Type result = Base::Nothing) const {
        const engine::Datum& variable = m_program.variables[index];
        return inherited(method, result, {text(variable.name), ir::truth(variable.scope == Scope::Team), value});
    }

    Expr firstValue(int index) const {
        return initialValue(m_module, m_program.variables[index], {Part::Variable, index});
    }
    Expr sharedValue(int index) const {
        return sharing("sharedValue", index, firstValue(index), m_program.variables[index].type);
    }

    void addAccessors(int index) const {
        const engine::Datum& variable = m_program.variables[index];
        const Expr value = local(m_module, "value", variable.type);
        m_code.add(Function{.name = "get " + variable.name,
                            .body = give(sharedValue(index)),
                            .result = variable.type,
                            .comment = "A variable of the " + scopeName(variable.scope) + ". " +
                                       m_program.machine.variables[index].note,
                            .isRoot = true});
        m_code.add(Function{.name = "set " + variable.name,
                            .body = evaluate(sharing("share", index, value)),
                            .parameters = {value},
                            .isRoot = true});
    }

    Module& m_module;
    ir::Module& m_code;
    const engine::Program& m_program;
    QHash<int, int> m_askings;     ///< Functions by input.
    QHash<int, int> m_cancellings; ///< By task.
};

} // namespace

void joinCrew(Module& module) {
    CrewBuilder(module).run();
}

} // namespace sandtable::codegen
