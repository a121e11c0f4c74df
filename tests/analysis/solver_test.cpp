#include "analysis/solver.h"
#include "support/platform.h"
#include "support/test.h"

#include <QFile>

#include <csignal>
#include <thread>

using namespace sandtable::proof;

namespace {

/// Those of this thread.
QStringList childProcesses() {
    QFile file("/proc/thread-self/children");
    return file.open(QIODevice::ReadOnly) ? QString(file.readAll()).split(' ', Qt::SkipEmptyParts) : QStringList();
}

enum class Signal { Stop, Kill };

void send([[maybe_unused]] int process, [[maybe_unused]] Signal signal) {
#ifdef Q_OS_UNIX
    kill(process, signal == Signal::Stop ? SIGSTOP : SIGKILL);
#endif
}

} // namespace

class SolverTest : public QObject {
    Q_OBJECT

    /// Asks a question that only Z3 can answer, and gives the process that has answered it.
    static int startedFor(Solver& solver, const Term& x) {
        solver.require(solver.number(5) <= x);
        if (solver.isPossible(x <= solver.number(4)) || childProcesses().size() != 1)
            qFatal("There is no solver process.");
        return childProcesses().first().toInt();
    }

    /// That one of so many is the first to hold, while none does.
    static Term impossibleChain(Solver& solver, int length) {
        Term open = solver.truth(true);
        std::vector<Term> firsts;
        for (int link = 0; link < length; ++link) {
            const Term holds = solver.anyTruth();
            firsts.push_back(open && holds);
            open = open && !holds;
        }
        solver.require(open);
        return solver.anyOf(firsts);
    }

private slots:
    void numbersComeBackExactly() {
        Solver solver({.timeLimitMs = 100'000});
        for (const double number : {0.1, -7.0, 100.0, 1e-300, 5e-324, 1.7976931348623157e308, -HUGE_VAL, HUGE_VAL}) {
            const Term x = solver.anyNumber();
            // No guess moves a position.
            const Term goal =
                same(x, solver.number(number)) && same(solver.make({Code::Coordinate, x.id}), solver.number(1));
            QVERIFY(!solver.guessExample(goal) && solver.findExample(goal));
            QVERIFY2(solver.valueOf(x) == number, qPrintable(QString::number(number)));
        }
    }

    void atMostOneOfManyHolds() {
        Solver solver({.timeLimitMs = 100'000});
        std::vector<Term> options(200);
        std::ranges::generate(options, [&] { return solver.anyTruth(); });
        solver.require(solver.atMostOne(options));
        for (const int other : {1, 49, 50, 100, 199}) {
            QVERIFY(solver.isPossible(options[other]));
            QVERIFY(!solver.isPossible(options[0] && options[other]));
        }
    }

    void aLongChainOfTermsTakesLittleMemory() {
        Solver solver({.timeLimitMs = 100'000, .memoryLimitMb = 200});
        QVERIFY(!solver.isPossible(impossibleChain(solver, 5000)));
    }

    void theSolverEndsAtItsMemoryLimitAndStartsAgain() {
        sandtable::test::skipOnWindows("It finds the process in /proc.");
        Solver solver({.timeLimitMs = 100'000, .memoryLimitMb = 80});
        const Term x = solver.anyNumber();
        const int first = startedFor(solver, x);
        {
            const Solver::Scope scope(solver);
            const Term chain = impossibleChain(solver, 40'000);
            bool isForMemory = false;
            try {
                solver.isPossible(chain);
            } catch (const GaveUp& gaveUp) {
                isForMemory = gaveUp.isForMemory;
            }
            QVERIFY(isForMemory);
            QCOMPARE(childProcesses(), QStringList());
        }
        QVERIFY(startedFor(solver, x) != first);
    }

    void aSolverThatNeverAnswersIsKilledWhenCancelled() {
        sandtable::test::skipOnWindows("It finds the process in /proc.");
        std::atomic cancelled = false;
        Solver solver({.timeLimitMs = 100'000'000, .cancelled = &cancelled});
        const Term x = solver.anyNumber();
        send(startedFor(solver, x), Signal::Stop);
        const std::jthread canceller([&] {
            QTest::qSleep(50);
            cancelled = true;
        });
        QVERIFY_THROWS_EXCEPTION(GaveUp, solver.isPossible(x <= solver.number(3)));
        QCOMPARE(childProcesses(), QStringList());
    }

    void afterACrashTheNextQuestionsAreAnswered() {
        sandtable::test::skipOnWindows("It finds the process in /proc.");
        Solver solver({.timeLimitMs = 100'000'000});
        const Term x = solver.anyNumber();
        const int process = startedFor(solver, x);
        {
            const Solver::Scope scope(solver);
            solver.require(x <= solver.number(6));
            send(process, Signal::Kill);
            QVERIFY_THROWS_EXCEPTION(GaveUp, solver.isPossible(x <= solver.number(3)));
            QVERIFY(!solver.isPossible(solver.number(7) <= x));
        }
        QVERIFY(solver.isPossible(solver.number(7) <= x));
        QVERIFY(!solver.isPossible(x <= solver.number(4)));
    }
};

SANDTABLE_TEST(SolverTest)
#include "solver_test.moc"
