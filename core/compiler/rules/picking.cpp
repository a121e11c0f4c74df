// How a priority state picks a rule.

#include "compiler/rules/lowering.h"

namespace sandtable::ir {
namespace {

/// The variables of one priority state's pick, and the statements that set them.
class Pick {
public:
    Pick(Lowering& lowering, int priority)
        : m_lowering(lowering), m_priority(priority), m_winner(winnerOf(lowering, priority)),
          m_current(own("current", stateType)) {
        lowering.program.forEachChild(priority, [&](int rule) { m_rules.push_back(rule); });
        const bool canBeBusy = std::ranges::any_of(m_rules, [&](int rule) { return code(rule).busy != none; });
        noteWhoCanOvertake();
        m_busy = canBeBusy ? own("busy", Base::Bool) : truth(false);
    }

    Block onEntry() {
        m_current = noRule();
        m_busy = truth(false);
        return pick() + beginWinner();
    }

    /// The active rule is the current one, unless it is spent.
    Block again() {
        Block standing = m_lowering.inside(m_priority, [&](int rule) {
            const Expr isBusy = code(rule).busy == none ? truth(false) : m_busy;
            Block check;
            if (code(rule).busy != none)
                check = assign(m_busy, both(negated(isMuted(rule)), ofState(m_lowering, rule).value(code(rule).busy)));
            if (code(rule).repeat)
                check += when(negated(isBusy), assign(m_current, noRule()));
            return when(isSpent(rule), assign(m_current, noRule()), std::move(check));
        });
        return assign(m_current, m_lowering.child(m_priority)) +
               (isTruth(m_busy, false) ? Block() : assign(m_busy, truth(false))) + std::move(standing) + pick();
    }

    /// Another member winning is a switch.
    Expr stays() {
        Expr same = equal(m_winner, m_current);
        for (const int rule : m_rules)
            if (code(rule).each != none)
                same = both(std::move(same),
                            either(differs(m_winner, stateNumber(rule)), equal(winningMember(rule), memberOf(rule))));
        return same;
    }

    Block beginWinner() {
        return m_lowering.run(Role::BeginWinner, m_priority, [&] {
            ThinVector<Arm> handOvers;
            handOvers.reserve(m_rules.size());
            for (const int rule : m_rules)
                handOvers.push_back({stateNumber(rule), handOver(rule)});
            return switchOn(m_winner, std::move(handOvers)) + assign(m_lowering.child(m_priority), m_winner) +
                   beginActiveChild(m_lowering, m_priority);
        });
    }

private:
    static Expr noRule() { return stateNumber(engine::noState); }
    static Expr nobody() { return constant({}, Base::Unit); }
    const StateCode& code(int rule) const { return m_lowering.state(rule); }
    Expr own(const QString& name, Type type) const { return m_lowering.variable(name, type, m_priority); }
    Expr winningUnit() const { return own("winning member", Base::Unit); }
    Expr winningSpot() const { return own("winning spot", Base::Position); }
    Expr winningMember(int rule) const { return code(rule).memberType == Base::Unit ? winningUnit() : winningSpot(); }
    Expr memberOf(int rule) const { return m_lowering.slot(code(rule).memberSlot); }
    Expr isMuted(int rule) const { return m_lowering.marked(Mark::IsMuted, rule, truth(false)); }
    Expr busyRule() const { return primitive(Primitive::Choose, {m_busy, m_current, noRule()}); }

    /// Where a rule keeps no outcome, only final states can have given it one.
    Expr isSpent(int rule) const {
        const Expr ended = hasOutcome(m_lowering, rule);
        return isTruth(ended, false) ? isDone(m_lowering, rule) : ended;
    }

    /// What the rule claimed for the member that leads.
    Wanted winningClaim(int rule) const {
        const Wanted wanted = wantedBy(m_lowering, rule);
        const auto kept = [&](const QString& name, const Expr& part) {
            return code(rule).each == none || part.form == Form::Constant ? part
                                                                          : m_lowering.variable(name, part.type, rule);
        };
        return {kept("winning claim", wanted.value), kept("winning limit", wanted.limit)};
    }

    Block noteClaim(int rule) const {
        if (code(rule).claim.value == none)
            return {};
        const Wanted wanted = wantedBy(m_lowering, rule);
        const Wanted winning = winningClaim(rule);
        const auto note = [](const Expr& to, const Expr& from) {
            return to.form == Form::Constant ? Block() : assign(to, from);
        };
        return note(winning.value, wanted.value) + note(winning.limit, wanted.limit);
    }

    /// Gives the winner its member and its claim. It resumes only for the same member.
    Block handOver(int rule) const {
        Block block = code(rule).claim.value == none ? Block() : prepareClaim(m_lowering, rule, winningClaim(rule));
        if (code(rule).each == none)
            return block;
        return std::move(block) +
               when(differs(memberOf(rule), winningMember(rule)), forgetWhereToResume(m_lowering, rule)) +
               assign(memberOf(rule), winningMember(rule));
    }

    Block pick() {
        Block block = assign(m_winner, noRule());
        for (const int rule : m_rules)
            block += when(isMuted(rule), m_lowering.mark(Mark::Muted, rule),
                          code(rule).each == none ? compete(rule) : competeForEach(rule));
        return std::move(block) + m_lowering.mark(Mark::Picked, m_priority, {m_winner, winningUnit(), winningSpot()});
    }

    /// A rule that is busy, or that always keeps its member, competes for that one first, even if it has left the
    /// group.
    Block competeForEach(int rule) {
        const Expr member = m_lowering.module.add(Variable{"member", code(rule).memberType, {}, true});
        const Expr group = m_lowering.variable("group", m_lowering.program.code[code(rule).each].type, rule);
        const Expr isEmpty = m_lowering.variable("is empty", Base::Bool, rule);
        const Expr keepsMember = both(code(rule).keepsMember    ? truth(true)
                                      : code(rule).busy == none ? truth(false)
                                                                : m_busy,
                                      equal(m_current, stateNumber(rule)));
        const auto competeFor = [&](const Expr& unit) {
            return assign(candidateOf(m_lowering, rule), unit) + compete(rule);
        };
        const auto noBid = [&](const Expr& busy) {
            return when(negated(keepsMember),
                        m_lowering.mark(Mark::Bid, rule, {nobody(), truth(false), number(0), truth(false), busy}));
        };
        const Expr isAnother = code(rule).urgent || code(rule).keepsMember
                                   ? either(negated(keepsMember), differs(member, memberOf(rule)))
                                   : truth(true);
        Block others = assign(group, ofState(m_lowering, rule).value(code(rule).each)) + assign(isEmpty, truth(true)) +
                       forEach(member, group, assign(isEmpty, truth(false)) + when(isAnother, competeFor(member))) +
                       when(isEmpty, noBid(noRule()));
        return when(keepsMember, competeFor(memberOf(rule))) +
               when(code(rule).urgent ? truth(true) : negated(m_busy), std::move(others), noBid(m_current));
    }

    Block compete(int rule) {
        const bool hasMembers = code(rule).each != none;
        const Expr member = hasMembers ? candidateOf(m_lowering, rule) : nobody();
        const Expr isCurrent =
            both(equal(m_current, stateNumber(rule)), hasMembers ? equal(member, memberOf(rule)) : truth(true));
        const std::optional<double> fixed = fixedScore(rule);
        const Expr score = fixed ? number(*fixed) : own("score", Base::Number);
        const Expr best = own("best", Base::Number);
        const auto bid = [&](bool competes) {
            return m_lowering.mark(Mark::Bid, rule, {member, truth(competes), score, isCurrent, busyRule()});
        };
        const Expr leads =
            either(either(equal(m_winner, noRule()),
                          m_canOvertake.contains(rule) ? operation(Operator::Greater, {score, best}) : truth(false)),
                   winsTie(rule, equal(score, best)));
        Block lead = assign(m_winner, stateNumber(rule)) + assign(best, score) + assign(winningMember(rule), member) +
                     noteClaim(rule);
        Expr competes = isCandidate(rule, isCurrent);
        return when(std::move(competes),
                    (fixed ? Block() : scoring(rule, isCurrent)) + when(leads, std::move(lead)) + bid(true),
                    bid(false));
    }

    /// The member with which a rule is at work, or would resume, wins ties with the others.
    Expr winsTie(int rule, const Expr& isTie) const {
        if (!code(rule).resumes || code(rule).each == none)
            return truth(false);
        const Expr wouldResume =
            primitive(Primitive::Choose, {isActive(m_lowering, rule), negated(hasOutcome(m_lowering, rule)),
                                          differs(m_lowering.slot(code(rule).resumeSlot), noRule())});
        return both(both(equal(m_winner, stateNumber(rule)), isTie),
                    both(equal(candidateOf(m_lowering, rule), memberOf(rule)), wouldResume));
    }

    /// While the current rule is busy, the candidates are that rule and the urgent ones.
    Expr isCandidate(int rule, const Expr& isCurrent) const {
        const Expressions expressions{m_lowering, {Part::State, code(rule).id}, rule};
        Expr competes = both(code(rule).urgent ? truth(true) : negated(m_busy), expressions.condition(code(rule).when));
        if (code(rule).cooldown != none) {
            const Expr cooldown = expressions.milliseconds(code(rule).cooldown);
            const Expr rested =
                code(rule).restingSlot == none
                    ? primitive(Primitive::HasElapsed, {m_lowering.slot(code(rule).enteredSlot), cooldown})
                    : isRested(m_lowering, rule, candidateOf(m_lowering, rule), cooldown);
            competes = both(std::move(competes), either(isCurrent, rested));
        }
        competes = both(std::move(competes), either(isCurrent, isAvailable(m_lowering, rule)));
        return code(rule).busy == none ? std::move(competes) : either(both(m_busy, isCurrent), std::move(competes));
    }

    /// The current rule's score is raised by the margin.
    Block scoring(int rule, const Expr& isCurrent) const {
        const Expressions expressions{m_lowering, {Part::State, code(rule).id}, rule};
        const Expr score = own("score", Base::Number);
        Block block = assign(score, code(rule).score == none ? number(0) : expressions.value(code(rule).score));
        if (const int margin = code(m_priority).margin; margin != none)
            block += when(isCurrent, assign(score, designers(plus(score, expressions.value(margin)))));
        return block;
    }

    std::optional<double> fixedScore(int rule) const {
        if (code(m_priority).margin != none)
            return std::nullopt;
        if (code(rule).score == none)
            return 0;
        const engine::Instruction& score = m_lowering.program.code[code(rule).score];
        return score.op == engine::Op::Constant ? std::optional(score.constant.number()) : std::nullopt;
    }

    /// The highest score wins, and a tie goes to the earlier rule.
    void noteWhoCanOvertake() {
        bool hasRivals = false;
        std::optional<double> lowest = HUGE_VAL; // Of theirs, if all are fixed.
        for (const int rule : m_rules) {
            const std::optional<double> score = fixedScore(rule);
            const bool isOwnRival = code(rule).each != none;
            if (score ? !lowest || *score > *lowest : hasRivals || isOwnRival)
                m_canOvertake << rule;
            hasRivals = true;
            lowest = lowest && score ? std::optional(std::min(*lowest, *score)) : std::nullopt;
        }
    }

    Lowering& m_lowering;
    int m_priority;
    std::vector<int> m_rules;
    QSet<int> m_canOvertake;
    Expr m_winner;
    Expr m_current;
    Expr m_busy;
};

} // namespace

Expr candidateOf(Lowering& lowering, int rule) {
    return lowering.variable("candidate", lowering.state(rule).memberType, rule);
}

Expr winnerOf(Lowering& lowering, int priority) {
    return lowering.variable("winner", stateType, priority);
}

Block pickOnEntry(Lowering& lowering, int priority) {
    return Pick(lowering, priority).onEntry();
}

Block pickAgain(Lowering& lowering, int priority, Block ifItStays, Block ifAnotherWins) {
    Pick pick(lowering, priority);
    return pick.again() + when(pick.stays(), std::move(ifItStays), std::move(ifAnotherWins));
}

Block switchRule(Lowering& lowering, int priority) {
    return settled(lowering, lowering.mark(Mark::SwitchedTo, priority, {winnerOf(lowering, priority)}) +
                                 leaveInside(lowering, priority) + Pick(lowering, priority).beginWinner());
}

} // namespace sandtable::ir
