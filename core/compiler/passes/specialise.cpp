#include "base/lists.h"
#include "compiler/ir/build.h"
#include "compiler/ir/reach.h"
#include "compiler/passes/passes.h"

#include <map>

namespace sandtable::ir {
namespace {

/// A slot by its index, or a variable by the complement of its own.
int placeOf(const Expr& expression) {
    return expression.form == Form::Slot ? expression.index : ~expression.index;
}

/// In rising order.
using Places = std::vector<int>;

std::vector<int> sortedOnce(std::vector<int> numbers) {
    std::ranges::sort(numbers);
    return {numbers.begin(), std::unique(numbers.begin(), numbers.end())};
}

/// The places whose values are known. A host may set the designer's variables at any time, so those never are.
class Facts {
public:
    static bool canKnow(const Expr& place) {
        return place.form == Form::Variable || (place.form == Form::Slot && place.type == stateType);
    }

    std::optional<Value> operator[](const Expr& place) const {
        const auto found = std::ranges::lower_bound(m_known, placeOf(place), {}, &Fact::first);
        const bool isKnown = canKnow(place) && found != m_known.end() && found->first == placeOf(place);
        return isKnown ? std::optional(found->second) : std::nullopt;
    }

    void set(const Expr& place, const Expr& value) {
        // With thousands of reactions, each would otherwise be copied into every branch.
        constexpr std::size_t mostFacts = 200;
        std::erase_if(m_known, [&](const Fact& fact) { return fact.first == placeOf(place); });
        if (canKnow(place) && value.form == Form::Constant && m_known.size() < mostFacts)
            m_known.emplace(std::ranges::lower_bound(m_known, placeOf(place), {}, &Fact::first), placeOf(place),
                            value.constant);
    }

    /// What follows from a condition having this value.
    void assume(const Expr& condition, bool value) {
        if (condition.form == Form::Variable)
            set(condition, truth(value));
        if (condition.form != Form::Operation)
            return;
        const ThinVector<Expr>& parts = condition.operands;
        if (condition.operation == Operator::Not) {
            assume(parts[0], !value);
        } else if (condition.operation == (value ? Operator::And : Operator::Or)) {
            assume(parts[0], value);
            assume(parts[1], value);
        } else if (condition.operation == (value ? Operator::Equal : Operator::NotEqual) && isTag(parts[0].type) &&
                   canKnow(parts[0]) && parts[1].form == Form::Constant) {
            set(parts[0], parts[1]);
        }
    }

    void forget(const Places& places) {
        std::erase_if(m_known, [&](const Fact& fact) { return std::ranges::binary_search(places, fact.first); });
    }

    void keepCommon(const Facts& other) {
        auto theirs = other.m_known.begin();
        std::erase_if(m_known, [&](const Fact& fact) {
            theirs =
                std::find_if(theirs, other.m_known.end(), [&](const Fact& one) { return one.first >= fact.first; });
            return theirs == other.m_known.end() || *theirs != fact;
        });
    }

private:
    using Fact = std::pair<int, Value>;
    std::vector<Fact> m_known; ///< By rising place.
};

/// Takes out a call with which every way through a branching ends.
Block takeCommonEnd(ThinVector<Arm>& arms, Block& otherwise) {
    const auto endsAlike = [&](const Block& block) {
        return !block.empty() && isCall(block.back()) && block.back().value.operands.empty() &&
               block.back().value.index == otherwise.back().value.index;
    };
    if (otherwise.empty() || !endsAlike(otherwise) || !std::ranges::all_of(arms, endsAlike, &Arm::body))
        return {};
    for (Arm& arm : arms)
        arm.body.pop_back();
    Block end{otherwise.back()};
    otherwise.pop_back();
    return end;
}

class Specialiser {
public:
    Specialiser(Module& module, Inlining inlining)
        : m_module(module), m_inlining(inlining), m_calls(module.functions.size()), m_isSmall(module.functions.size()),
          m_isDone(module.functions.size()), m_isKept(module.functions.size()), m_writes(module.functions.size()) {}

    void run() {
        const std::vector<int> order = forEachReachableNode(m_module, [&](int /*function*/, const Expr& node) {
            if (node.form == Form::Call)
                ++m_calls[node.index];
        });
        std::ranges::copy_if(order, std::back_inserter(m_wanted),
                             [&](int one) { return m_module.functions[one].isRoot; });
        while (!m_wanted.empty()) {
            const int function = m_wanted.back();
            m_wanted.pop_back();
            if (Facts facts; !m_isDone[function])
                inPlace(function, facts);
        }
    }

private:
    /// An attempt to inline a copy, which is given up once it grows too large.
    struct Trial {
        int fuel = 300;
        int folds = 0;
    };

    void inPlace(int function, Facts& facts) {
        m_isDone[function] = true;
        m_module.functions[function].body = block(m_module.functions[function].body, facts);
    }

    bool isGivenUp() const { return m_trial && m_trial->fuel < 0; }
    void noteFold() { m_trial ? ++m_trial->folds : 0; }

    Expr folded(const Expr& expression, const Facts& facts) {
        if (expression.form == Form::Slot || expression.form == Form::Variable) {
            const auto bound =
                expression.form == Form::Variable ? m_arguments.find(expression.index) : m_arguments.end();
            const Expr& place = bound == m_arguments.end() ? expression : bound->second;
            const std::optional<Value> known = facts[place];
            return known ? constant(*known, place.type) : place;
        }
        if (expression.form == Form::Call) {
            m_wanted.push_back(expression.index);
            m_isKept[expression.index] = true;
        }
        Expr result = withoutOperands(expression);
        result.operands.reserve(expression.operands.size());
        for (const Expr& operand : expression.operands)
            result.operands.push_back(folded(operand, facts));
        return refolded(std::move(result));
    }

    static Expr withoutOperands(const Expr& e) {
        return {e.form, e.type,    e.operation, e.primitive,   e.index,
                e.mark, e.service, e.asked,     e.isDesigners, e.constant};
    }

    Block block(const Block& statements, Facts& facts) {
        Block result;
        result.reserve(statements.size());
        for (const Statement& one : statements) {
            if (m_trial && --m_trial->fuel < 0)
                break;
            result += statement(one, facts);
        }
        return result;
    }

    Block statement(const Statement& one, Facts& facts) {
        switch (one.does) {
        case Does::Evaluate: return isCall(one) ? callOf(one.value, facts) : evaluation(folded(one.value, facts));
        case Does::Assign:
        case Does::Declare: return assignment(one, facts);
        case Does::If: return branching(one, facts);
        case Does::Switch: return switching(one, facts);
        case Does::While:
        case Does::ForEach: return loop(one, facts);
        case Does::Return: break;
        }
        return give(folded(one.value, facts));
    }

    Block evaluation(Expr value) const { return hasEffects(m_module, value) ? evaluate(std::move(value)) : Block(); }

    Block assignment(const Statement& one, Facts& facts) {
        Expr value = folded(one.value, facts);
        if (one.does == Does::Assign && value.form == Form::Constant && facts[one.target] == value.constant)
            return {};
        facts.set(one.target, value);
        Block result = assign(one.target, std::move(value));
        for (Statement& made : result)
            made.does = one.does;
        return result;
    }

    /// One way through a branching. `joined` becomes what all ways so far agree on.
    Block way(const Block& body, Facts facts, std::optional<Facts>& joined) {
        ++m_depth;
        Block result = block(body, facts);
        --m_depth;
        if (joined)
            joined->keepCommon(facts);
        else
            joined = std::move(facts);
        return result;
    }

    Block branching(const Statement& one, Facts& facts) {
        ThinVector<Arm> arms;
        std::optional<Facts> joined;
        const Block* last = &one.body;
        for (auto arm = one.arms.begin(); arm != one.arms.end() && last == &one.body && !isGivenUp(); ++arm) {
            Expr condition = folded(arm->when, facts);
            if (condition.form == Form::Constant) {
                noteFold();
                last = condition.constant.truth() ? &arm->body : last;
                continue;
            }
            Facts inside = facts;
            inside.assume(condition, true);
            facts.assume(condition, false);
            arms.push_back({std::move(condition), way(arm->body, std::move(inside), joined)});
        }
        if (arms.empty())
            return block(*last, facts);
        Block otherwise = way(*last, facts, joined);
        facts = std::move(*joined);
        Block end = takeCommonEnd(arms, otherwise);
        return firstOf(std::move(arms), std::move(otherwise)) + std::move(end);
    }

    Block switching(const Statement& one, Facts& facts) {
        const Expr value = folded(one.value, facts);
        if (value.form == Form::Constant) {
            noteFold();
            const Arm* arm = armFor(one, value.constant.index());
            return block(arm ? arm->body : one.body, facts);
        }
        ThinVector<Arm> arms;
        std::optional<Facts> joined;
        for (auto arm = one.arms.begin(); arm != one.arms.end() && !isGivenUp(); ++arm) {
            Facts inside = facts;
            inside.set(value, arm->when);
            arms.push_back({arm->when, way(arm->body, std::move(inside), joined)});
        }
        Block otherwise = way(one.body, facts, joined);
        facts = std::move(*joined);
        Block end = takeCommonEnd(arms, otherwise);
        return switchOn(value, std::move(arms), std::move(otherwise)) + std::move(end);
    }

    Block loop(const Statement& one, Facts& facts) {
        facts.forget(writesOf(one.body));
        Statement result{one.does, folded(one.value, facts), one.target};
        std::optional<Facts> unused;
        result.body = way(one.body, facts, unused);
        Block made;
        made.push_back(std::move(result));
        return made;
    }

    Block callOf(const Expr& call, Facts& facts) {
        // Compilers refuse blocks that are nested very deeply.
        constexpr int deepest = 12;
        Function& function = m_module.functions[call.index];
        const bool canInline =
            !function.isRoot && !function.isPinned && function.result == Base::Nothing && m_depth < deepest;
        if (!m_trial && !function.isRoot && m_calls[call.index] == 1 && call.operands.empty() &&
            !m_isDone[call.index]) {
            inPlace(call.index, facts);
            const bool fits = canInline && !isLarger(function.body, m_inlining.calledOnce);
            if (!fits && !function.body.empty())
                return evaluate(call);
            // A copy of its one caller may still call it.
            return m_isKept[call.index] ? Block(function.body) : std::move(function.body);
        }
        if (canInline && mayComeOutSmall(call.index, facts))
            if (std::optional<Block> copy = tryCopy(call, facts))
                return std::move(*copy);
        Block kept = evaluate(folded(call, facts));
        facts.forget(writesOf(call.index));
        return kept;
    }

    /// Spares most attempts that would fail.
    bool mayComeOutSmall(int function, const Facts& facts) {
        const Block& body = m_module.functions[function].body;
        if (!m_isSmall[function].has_value())
            m_isSmall[function] = !isLarger(body, 2 * m_inlining.small);
        const auto isKnown = [&](const Expr& node) { return facts[node].has_value(); };
        return *m_isSmall[function] || std::ranges::any_of(body, [&](const Statement& one) {
            return (one.does == Does::Switch && isKnown(one.value)) ||
                   (one.does == Does::If && anyNode(one.arms[0].when, isKnown));
        });
    }

    /// A larger copy is worth it if knowing the caller has settled a branching.
    std::optional<Block> tryCopy(const Expr& call, Facts& facts) {
        const Function& function = m_module.functions[call.index];
        const auto outerArguments = m_arguments;
        for (int index = 0; index < countOf(call.operands); ++index) {
            const Expr argument = folded(call.operands[index], facts);
            if (argument.form != Form::Constant && argument.form != Form::Variable)
                return m_arguments = outerArguments, std::nullopt;
            m_arguments[function.parameters[index].index] = argument;
        }
        const bool isOutermost = !m_trial;
        if (isOutermost)
            m_trial = Trial();
        const int folds = m_trial->folds;
        const std::size_t wanted = m_wanted.size();
        Facts after = facts;
        Block copy = block(function.body, after);
        const bool branches = std::ranges::any_of(copy, [](const Statement& one) { return one.does == Does::Switch; });
        const bool isWorthIt =
            !isGivenUp() && sizeOf(copy) <= m_inlining.small * (m_trial->folds > folds && !branches ? 3 : 1);
        m_arguments = outerArguments;
        if (!isWorthIt)
            m_trial->folds = folds;
        if (isOutermost)
            m_trial.reset();
        if (!isWorthIt) {
            m_wanted.resize(wanted);
            return std::nullopt;
        }
        facts = std::move(after);
        return copy;
    }

    Places writesOf(const Block& body) {
        Places places;
        std::vector<int> callees;
        forEachStatement(body, [&](const Statement& one) {
            if (isCall(one))
                callees.push_back(one.value.index);
            else if (Facts::canKnow(one.target))
                places.push_back(placeOf(one.target));
        });
        for (const int callee : sortedOnce(std::move(callees)))
            std::ranges::copy(writesOf(callee), std::back_inserter(places));
        return sortedOnce(std::move(places));
    }

    const Places& writesOf(int function) {
        if (!m_writes[function])
            m_writes[function] = writesOf(m_module.functions[function].body);
        return *m_writes[function];
    }

    Module& m_module;
    Inlining m_inlining;
    std::vector<int> m_calls; ///< By function.
    std::vector<std::optional<bool>> m_isSmall;
    std::vector<bool> m_isDone;
    std::vector<bool> m_isKept; ///< Whether a call of it has been left as it is.
    std::vector<std::optional<Places>> m_writes;
    std::vector<int> m_wanted;       ///< Functions that are still called.
    std::map<int, Expr> m_arguments; ///< By parameter, while a copy is made.
    std::optional<Trial> m_trial;
    int m_depth = 0;
};

} // namespace

void specialise(Module& module, Inlining inlining) {
    Specialiser(module, inlining).run();
}

/// The first round leaves the general functions unused, and the next inlines what they alone kept from it.
void optimise(Module& module, Inlining inlining) {
    for (int round = 0; round < 3; ++round) {
        specialise(module, inlining);
        removeDeadStores(module);
    }
}

} // namespace sandtable::ir
