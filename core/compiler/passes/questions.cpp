#include "base/lists.h"
#include "compiler/ir/build.h"
#include "compiler/ir/reach.h"
#include "compiler/passes/passes.h"

#include <QBitArray>

#include <map>
#include <ranges>

namespace sandtable::ir {
namespace {

/// Which questions a think has asked, up to some place.
struct AskedSoFar {
    QBitArray maybe;
    QBitArray surely;

    /// Either that way was taken, or this.
    void join(const AskedSoFar& other) {
        maybe |= other.maybe;
        surely &= other.surely;
    }
    void add(const AskedSoFar& more) {
        maybe |= more.maybe;
        surely |= more.surely;
    }
};

void joinInto(std::optional<AskedSoFar>& ways, const AskedSoFar& another) {
    ways ? ways->join(another) : void(ways = another);
}

/// The functions that are reachable, and their Onces in the same order.
struct Onces {
    explicit Onces(Module& module) {
        std::vector<std::vector<Expr*>> byFunction(module.functions.size());
        functions = forEachReachableNode(module, [&](int function, Expr& node) {
            if (node.form == Form::Once)
                byFunction[function].push_back(&node);
        });
        for (const int function : functions)
            nodes.insert(nodes.end(), byFunction[function].begin(), byFunction[function].end());
    }

    std::vector<int> functions;
    std::vector<Expr*> nodes; ///< One that is inside another comes first.
};

class Analysis {
public:
    Analysis(Module& module, const Onces& onces)
        : m_module(module), m_bits(Questions{*module.program}.count(), none), m_asks(module.functions.size()) {
        int count = 0;
        for (const Expr* node : onces.nodes)
            if (m_bits[node->index] == none)
                m_bits[node->index] = count++;
        const QBitArray empty(count);
        m_nothing = {empty, empty};
    }

    /// First what each function asks by itself, then what has been asked wherever it is called.
    void run(const std::vector<int>& order) {
        m_before.resize(m_asks.size());
        for (const int function : order) {
            AskedSoFar asked = m_nothing;
            m_returned.reset();
            walk(m_module.functions[function].body, asked);
            if (m_returned)
                asked.join(*m_returned);
            m_asks[function] = m_module.functions[function].beginsThink ? m_nothing : asked;
        }
        m_before.assign(m_asks.size(), std::nullopt);
        for (const int index : std::views::reverse(order)) {
            Function& function = m_module.functions[index];
            AskedSoFar asked = function.beginsThink ? m_nothing
                               : function.isRoot    ? AskedSoFar{~m_nothing.maybe, m_nothing.surely}
                                                    : m_before[index].value();
            walk(function.body, asked);
        }
    }

private:
    void walk(Expr& node, AskedSoFar& asked) {
        if (node.form == Form::Once) {
            once(node, asked);
        } else if (isStrict(node)) {
            inAnyOrder(node.operands, asked);
        } else {
            for (Expr& operand : node.operands) {
                const bool isSure = &operand == node.operands.data() && node.form != Form::Service;
                isSure ? walk(operand, asked) : perhaps(operand, asked);
            }
        }
        if (node.form == Form::Call) {
            joinInto(m_before[node.index], asked);
            asked.add(m_asks[node.index]);
        }
    }

    void perhaps(Expr& node, AskedSoFar& asked) {
        const QBitArray surely = asked.surely;
        walk(node, asked);
        asked.surely = surely;
    }

    /// C++ works out arguments in any order, so none can count on another.
    void inAnyOrder(ThinVector<Expr>& operands, AskedSoFar& asked) {
        if (operands.empty())
            return;
        const QBitArray before = asked.surely;
        QBitArray after = before;
        for (Expr& operand : operands) {
            asked.surely = before;
            walk(operand, asked);
            after |= asked.surely;
        }
        asked.surely = after;
    }

    void once(Expr& node, AskedSoFar& asked) {
        const int bit = m_bits[node.index];
        node.asked = asked.surely.at(bit) ? Asked::Yes : asked.maybe.at(bit) ? Asked::Maybe : Asked::No;
        // Even where it is not worked out, the function that it calls needs to know what has been asked.
        node.asked == Asked::No ? walk(node.operands[0], asked) : perhaps(node.operands[0], asked);
        asked.maybe.setBit(bit);
        asked.surely.setBit(bit);
    }

    /// Gives what has been asked if the condition holds, and leaves in `asked` what has if it does not.
    AskedSoFar test(Expr& condition, AskedSoFar& asked) {
        const auto is = [&](Operator operation) {
            return condition.form == Form::Operation && condition.operation == operation;
        };
        if (is(Operator::Not)) {
            AskedSoFar ifInner = test(condition.operands[0], asked);
            return std::exchange(asked, std::move(ifInner));
        }
        if (!is(Operator::And) && !is(Operator::Or)) {
            walk(condition, asked);
            return asked;
        }
        AskedSoFar ifFirst = test(condition.operands[0], asked);
        if (is(Operator::Or)) {
            ifFirst.join(test(condition.operands[1], asked));
            return ifFirst;
        }
        AskedSoFar ifBoth = test(condition.operands[1], ifFirst);
        asked.join(ifFirst);
        return ifBoth;
    }

    void walk(Block& block, AskedSoFar& asked) {
        for (Statement& statement : block) {
            // A loop's condition may come after itself and the body.
            if (statement.does == Does::While) {
                AskedSoFar again = asked;
                walk(statement.value, again);
                walk(statement.body, again);
                asked.join(again);
            }
            walk(statement.value, asked);
            if (statement.does == Does::Return)
                joinInto(m_returned, asked);
            std::optional<AskedSoFar> ways;
            for (Arm& arm : statement.arms) {
                AskedSoFar inside = test(arm.when, asked);
                walk(arm.body, inside);
                joinInto(ways, inside);
            }
            if (statement.does == Does::While || statement.does == Does::ForEach) {
                ways = asked;
                walk(statement.body, asked);
                asked.join(*ways);
            }
            walk(statement.body, asked);
            if (ways)
                asked.join(*ways);
        }
    }

    Module& m_module;
    std::vector<int> m_bits; ///< By question. Most that a program has numbers for are never asked.
    AskedSoFar m_nothing;
    std::optional<AskedSoFar> m_returned;            ///< At the returns of the function that is walked.
    std::vector<AskedSoFar> m_asks;                  ///< By function, as is the next.
    std::vector<std::optional<AskedSoFar>> m_before; ///< Wherever it is called.
};

/// Where a first question is sure to be asked, a statement before can ask it. Any other goes through a function.
class Keeper {
public:
    Keeper(Module& module, const Onces& onces, const std::function<QString(int)>& nameOf) : m_module(module) {
        for (const Expr* node : onces.nodes) {
            Kept& kept = m_kept[node->index];
            if (kept.answer.form != Form::Variable)
                kept = {nameOf(node->index), module.add(Variable{"known " + nameOf(node->index), node->type})};
            if (node->asked == Asked::Maybe && !kept.isAsked)
                kept.isAsked = module.add(Variable{"asked " + kept.name, Base::Bool});
        }
    }

    void run(const std::vector<int>& functions) {
        for (const int function : functions) {
            Block body = std::move(m_module.functions[function].body);
            rewrite(body);
            m_module.functions[function].body = std::move(body);
        }
        for (int function = 0; function < countOf(m_module.functions); ++function)
            if (Function& root = m_module.functions[function]; root.beginsThink) {
                Block first = forgetting(function);
                root.body = std::move(first) + std::move(root.body);
            }
    }

private:
    struct Kept {
        QString name;
        Expr answer;
        std::optional<Expr> isAsked; ///< Only if some place cannot tell.
        int reader = none;
    };

    static Block ask(const Kept& kept, Expr question) {
        return (kept.isAsked ? assign(*kept.isAsked, truth(true)) : Block()) + assign(kept.answer, std::move(question));
    }

    /// `before` is null where the expression is not sure to be worked out.
    void rewrite(Expr& node, Block* before) {
        const bool isFree =
            node.form == Form::Once && node.asked == Asked::No && !anyNode(node, [](const Expr& part) {
                return (part.form == Form::Service && part.service == Service::Draw) || part.form == Form::Call;
            });
        if (node.form == Form::Once && node.asked == Asked::Yes)
            node.operands.clear();
        for (Expr& operand : node.operands)
            rewrite(operand,
                    node.form != Form::Once && (isStrict(node) || &operand == node.operands.data()) ? before : nullptr);
        if (node.form != Form::Once)
            return;
        Kept& kept = m_kept[node.index];
        if (isFree && before)
            *before += ask(kept, std::move(node.operands[0]));
        node = node.asked == Asked::Yes || (isFree && before) ? kept.answer : read(kept, node.operands[0]);
    }

    Expr read(Kept& kept, const Expr& question) {
        if (kept.reader == none) {
            m_module.variables[kept.answer.index].outlastsCalls = true;
            Block asking = when(kept.isAsked ? negated(*kept.isAsked) : truth(true), ask(kept, question));
            kept.reader = m_module.add(Function{
                .name = "read " + kept.name, .body = std::move(asking) + give(kept.answer), .result = question.type});
        }
        return call(m_module, kept.reader);
    }

    void rewrite(Block& block) {
        Block result;
        for (Statement& statement : block) {
            const bool readsKnown = statement.does == Does::Evaluate && statement.value.form == Form::Once;
            rewrite(statement.value, statement.does == Does::While ? nullptr : &result);
            for (Arm& arm : statement.arms) {
                rewrite(arm.when, &arm == statement.arms.data() ? &result : nullptr);
                rewrite(arm.body);
            }
            rewrite(statement.body);
            if (!readsKnown || statement.value.form == Form::Call)
                result.push_back(std::move(statement));
        }
        block = std::move(result);
    }

    Block forgetting(int root) const {
        std::vector<int> reached = reachableFrom(m_module, {root});
        std::ranges::sort(reached);
        Block block;
        for (const auto& [question, kept] : m_kept)
            if (kept.isAsked && std::ranges::binary_search(reached, kept.reader))
                block += assign(*kept.isAsked, truth(false));
        return block;
    }

    Module& m_module;
    std::map<int, Kept> m_kept; ///< By question.
};

} // namespace

void analyseQuestions(Module& module) {
    const Onces onces(module);
    if (onces.nodes.empty())
        return;
    Analysis(module, onces).run(onces.functions);
    QBitArray isRepeated(Questions{*module.program}.count());
    for (const Expr* node : onces.nodes)
        if (node->asked != Asked::No)
            isRepeated.setBit(node->index);
    for (Expr* node : onces.nodes)
        if (!isRepeated.at(node->index))
            *node = Expr(std::move(node->operands[0]));
}

void keepAnswersInVariables(Module& module, const std::function<QString(int)>& nameOf) {
    if (const Onces onces(module); !onces.nodes.empty())
        Keeper(module, onces, nameOf).run(onces.functions);
}

} // namespace sandtable::ir
