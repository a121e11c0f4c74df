#pragma once

#include "debug/log/log_file.h"
#include "debug/log/log_run.h"
#include "trials/testing.h"

/// Tests that replay a game's log in place of a scenario. Everything throws Error.
namespace sandtable::trials {

/// Without reading the log.
void checkLogTest(const Document& document, const ScenarioTest& test);
/// Without expectations, all agents must do what they did in the game. Otherwise those that the expectations are about
/// must, until these are settled: the think that differs still counts, and nothing after it is known.
QList<Failure> runLogTest(const Document& document, const ScenarioTest& test, const QString& folder, Visits& visits,
                          const Control& control);

struct LogTest {
    ScenarioTest test; ///< It lacks its `log`.
    QByteArray lines;  ///< The agent's, for that file.
};

/// A test that the log brings the agent to the states that it is in now.
LogTest testOfMoment(const logs::LogFile& file, const logs::LogRun& run, int agent);

} // namespace sandtable::trials
