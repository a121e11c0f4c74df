#pragma once

#include "debug/log/answers.h"
#include "vm/observer.h"

namespace sandtable::logs {

/// Passes on how an agent decides until it has asked for something that the log lacks. The rest would be guesses.
class GatedObserver : public engine::Observer {
public:
    GatedObserver(engine::Observer* observer, const Answers& answers) : m_observer(observer), m_answers(answers) {}

    void began(engine::ConstMemory memory, engine::Evaluator& evaluator, Milliseconds now) override {
        m_observer->began(memory, evaluator, now);
    }
    void sensed() override { pass(&Observer::sensed); }
    void judged(int state, bool hasSucceeded, engine::Cause cause) override {
        pass(&Observer::judged, state, hasSucceeded, cause);
    }
    void considered(int state, bool isAvailable, Value claimed, double limit) override {
        pass(&Observer::considered, state, isAvailable, claimed, limit);
    }
    void choseStep(int step) override { pass(&Observer::choseStep, step); }
    void queried(int function, std::span<const Value> arguments) override {
        pass(&Observer::queried, function, arguments);
    }
    void examined(int transition, bool lacksEvent, bool isEnabled) override {
        pass(&Observer::examined, transition, lacksEvent, isEnabled);
    }
    void bid(const Bid& bid, int busyRule) override { pass(&Observer::bid, bid, busyRule); }
    void picked(int rule, Value member) override { pass(&Observer::picked, rule, member); }
    void dropped(int transition) override { pass(&Observer::dropped, transition); }
    void ended() override { pass(&Observer::ended); }

private:
    void pass(auto method, const auto&... arguments) const {
        if (!m_answers.lack())
            (m_observer->*method)(arguments...);
    }

    engine::Observer* m_observer;
    const Answers& m_answers;
};

} // namespace sandtable::logs
