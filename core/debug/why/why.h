#pragma once

#include "debug/why/conditions.h"
#include "model/site.h"
#include "vm/observer.h"

namespace sandtable::debug {

/// Why a transition fired or did not, why a rule won or did not, how a state stands, or what a query found.
struct Reason {
    Item item;
    bool happened = false;
    QString sentence;
    QStringList failing;    ///< The parts of its condition that fail, as they were typed.
    double gap = 0;         ///< How far it was from happening; only good for comparing one think with another.
    QStringList details;    ///< What a score or function is made of, or a query's best candidates; a line to each.
    bool isFailure = false; ///< What happened is that a state failed.
};

/// A unit or spot that a query or a rule has looked at.
struct Candidate {
    engine::Value member;
    std::optional<double> score; ///< Nothing if it was rejected.
    QString rejection;           ///< "inSight(foe, spot) is true"
    bool hasWon = false;
};

/// All that a query, or a rule with `each`, has looked at in one think.
struct Search {
    QString name;
    expr::Type memberType;
    int rule = engine::none; ///< Or else it is a query.
    std::vector<Candidate> candidates;
};

/// Further from happening than any condition can be.
inline constexpr double outOfReach = 1e6;

/// To two decimals.
QString scoreText(double score);

/// Turns what an agent decides into sentences. It keeps those of the latest think.
class Explainer : public engine::Observer {
public:
    explicit Explainer(Spelling spelling) : m_spelling(std::move(spelling)) {}

    const QList<Reason>& reasons() const { return m_reasons; }
    QStringList sentences() const;
    const QList<Search>& searches() const { return m_searches; }
    /// How many starts and thinks it has seen.
    int thinks() const { return m_thinks; }

    void began(engine::ConstMemory memory, engine::Evaluator& evaluator, Milliseconds now) override;
    void judged(int state, bool /*hasSucceeded*/, engine::Cause cause) override { m_causes[state] = cause; }
    void sensed() override;
    void considered(int state, bool isAvailable, engine::Value claimed, double limit) override;
    void choseStep(int step) override;
    void queried(int function, std::span<const engine::Value> arguments) override;
    void examined(int transition, bool lacksEvent, bool isEnabled) override;
    void bid(const Bid& bid, int busyRule) override;
    void picked(int rule, engine::Value member) override;
    void dropped(int transition) override;
    void ended() override;

private:
    struct Offer {
        Bid bid;
        QStringList factors;
    };
    struct Refusal {
        int state;
        QString cause;
    };

    // why_tasks.cpp
    Reason ending(int state, bool hasSucceeded);
    Account causeOf(int state, bool hasSucceeded, engine::Cause cause);
    QString decidingChildren(int state, bool hasSucceeded) const;
    Reason progress(int state);
    Candidate candidate(const engine::FunctionCode& query, engine::Value member);
    Reason reasonOf(Search search, const QString& list) const;

    // why_rules.cpp
    Search& searchOf(int rule);
    Milliseconds restingSince(int rule, engine::Value member) const;
    void explainLosses(const std::vector<Offer>& offers, const Bid& winner, const QString& best);
    void shortenSpots(int priority);

    const State& typed(int state) const { return m_program->machine.states[m_program->states[state].id]; }
    Item itemOf(int state) const { return {Part::State, m_program->states[state].id}; }
    QString nameOf(const engine::TransitionCode& transition) const;
    QString nameOf(int rule, engine::Value member) const;
    void miss(Item item, const QString& sentence, const Account& cause);
    Account obstacle(const engine::TransitionCode& transition, const Account& condition);
    Account waiting(const QString& what, Milliseconds since, Milliseconds needed) const;
    Milliseconds timeAt(int slot) const { return static_cast<Milliseconds>(m_memory[slot].number()); }
    Milliseconds durationOf(int node);
    Account account(int node, const QString& source);
    QString cutOffBy(int state) const;

    Spelling m_spelling;
    const engine::Program* m_program = nullptr;
    engine::Evaluator* m_evaluator = nullptr;
    engine::ConstMemory m_memory;
    Milliseconds m_now = 0;
    int m_thinks = 0;
    QList<Reason> m_reasons;
    std::vector<int> m_unexamined;
    QList<Search> m_searches;
    std::vector<Offer> m_offers;
    QMap<int, engine::Cause> m_causes; ///< By state, of the outcomes that are new.
    std::optional<Refusal> m_refusal;  ///< Of the claim that was considered last.
    QMap<int, QString> m_endedWalk;    ///< By state: what ended the walk there.
};

} // namespace sandtable::debug
