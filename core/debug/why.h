#pragma once

#include "debug/conditions.h"
#include "model/site.h"
#include "vm/observer.h"

namespace sandtable::debug {

/// Why one transition fired or did not, or why one rule won or did not.
struct Reason {
    Item item;
    bool happened = false;
    QString sentence;
    QStringList failing; ///< The parts of its condition that fail, as they were typed.
    double gap = 0;      ///< How far it was from happening; only good for comparing one think with another.
};

/// Turns what an agent decides into sentences. It keeps those of the latest think.
class Explainer : public engine::Observer {
public:
    explicit Explainer(Spelling spelling) : m_spelling(std::move(spelling)) {}

    const QList<Reason>& reasons() const { return m_reasons; }
    QStringList sentences() const;
    /// How many starts and thinks it has seen.
    int thinks() const { return m_thinks; }

    void began(engine::ConstMemory memory, engine::Evaluator& evaluator, Milliseconds now) override;
    void examined(int transition, bool lacksEvent, bool isEnabled) override;
    void bid(const Bid& bid, int busyRule) override;
    void picked(int rule, engine::Value member) override;
    void dropped(int transition) override;
    void ended() override;

private:
    QString nameOf(const engine::TransitionCode& transition) const;
    QString nameOf(int rule, engine::Value member) const;
    void miss(Item item, const QString& sentence, double gap, const QStringList& failing = {});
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
    std::vector<Bid> m_bids;
    QMap<int, QString> m_endedWalk; ///< By state: what ended the walk there.
};

} // namespace sandtable::debug
