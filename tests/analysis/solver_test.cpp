#include "analysis/solver.h"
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

} // namespace

class SolverTest : public QObject {
    Q_OBJECT

    /// Asks one question, and gives the process that has answered it.
    static int startedFor(Solver& solver, const Term& x) {
        solver.require(solver.number(5) <= x);
        if (!solver.isPossible(solver.truth(true)) || childProcesses().size() != 1)
            qFatal("There is no solver process.");
        return childProcesses().first().toInt();
    }

private slots:
    void numbersComeBackExactly() {
        Solver solver(100'000, nullptr);
        for (const double number : {0.1, -7.0, 100.0, 1e-300, 5e-324, 1.7976931348623157e308, -HUGE_VAL, HUGE_VAL}) {
            const Term x = solver.anyNumber();
            QVERIFY(solver.findExample(same(x, solver.number(number))));
            QVERIFY2(solver.valueOf(x) == number, qPrintable(QString::number(number)));
        }
    }

    void atMostOneOfManyHolds() {
        Solver solver(100'000, nullptr);
        std::vector<Term> options(200);
        std::ranges::generate(options, [&] { return solver.anyTruth(); });
        solver.require(solver.atMostOne(options));
        for (const int other : {1, 49, 50, 100, 199}) {
            QVERIFY(solver.isPossible(options[other]));
            QVERIFY(!solver.isPossible(options[0] && options[other]));
        }
    }

    void aSolverThatNeverAnswersIsKilledWhenCancelled() {
        std::atomic cancelled = false;
        Solver solver(100'000'000, &cancelled);
        const Term x = solver.anyNumber();
        kill(startedFor(solver, x), SIGSTOP);
        const std::jthread canceller([&] {
            QTest::qSleep(50);
            cancelled = true;
        });
        QVERIFY_THROWS_EXCEPTION(GaveUp, solver.isPossible(x <= solver.number(9)));
        QCOMPARE(childProcesses(), QStringList());
    }

    void afterACrashTheNextQuestionsAreAnswered() {
        Solver solver(100'000'000, nullptr);
        const Term x = solver.anyNumber();
        const int process = startedFor(solver, x);
        {
            const Solver::Scope scope(solver);
            solver.require(x <= solver.number(6));
            kill(process, SIGKILL);
            QVERIFY_THROWS_EXCEPTION(GaveUp, solver.isPossible(solver.truth(true)));
            QVERIFY(!solver.isPossible(solver.number(7) <= x));
        }
        QVERIFY(solver.isPossible(solver.number(7) <= x));
        QVERIFY(!solver.isPossible(x <= solver.number(4)));
    }
};

SANDTABLE_TEST(SolverTest)
#include "solver_test.moc"
