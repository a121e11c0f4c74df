// What is answered without Z3, against Z3's own answer.

#include "analysis/needs.h"
#include "analysis/sketch.h"
#include "analysis/small_machines.h"
#include "base/lists.h"
#include "support/test.h"

using namespace sandtable;
using namespace sandtable::proof;

namespace {

/// Random linear terms, with constants at the edges of what doubles can do.
class TermMaker {
public:
    TermMaker(Solver& solver, int seed) : m_solver(solver), m_random(Random::stream(seed, 0)) {
        m_numbers = {solver.anyNumber(), solver.anyNumber(), solver.make({Code::AnyWhole})};
        m_truths = {solver.anyTruth(), solver.anyTruth()};
    }

    Term truth(int depth) {
        switch (test::below(m_random, depth == 0 ? 4 : 8)) {
        case 0: return oneOf(m_truths);
        case 1: return m_truths.emplace_back(number(depth / 2) <= constant());
        case 2: return m_truths.emplace_back(number(0) < number(depth));
        case 3: return m_truths.emplace_back(same(number(depth), number(0)));
        case 4: return !truth(depth - 1);
        case 5: return truth(depth - 1) || truth(depth - 1);
        default: return truth(depth - 1) && truth(depth - 1);
        }
    }

private:
    template <class List>
    List::value_type oneOf(const List& list) {
        return list[test::below(m_random, countOf(list))];
    }

    Term constant() {
        return m_solver.number(
            oneOf(std::array{0.0, 1.0, 2.0, 3.0, -1.0, 0.1, 0.3, 0x1p53, 0x1p61, HUGE_VAL, -HUGE_VAL}));
    }

    Term number(int depth) {
        switch (test::below(m_random, depth == 0 ? 2 : 8)) {
        case 0: return oneOf(m_numbers);
        case 1: return constant();
        case 2: return number(depth - 1) + number(depth - 1);
        case 3: return number(depth - 1) - number(depth - 1);
        case 4: return number(depth - 1) * m_solver.number(oneOf(std::array{3.0, 0.1, -2.0}));
        case 5: return number(depth - 1) / m_solver.number(oneOf(std::array{3.0, 0.5}));
        case 6: return floorOf(-number(depth - 1));
        default: return select(truth(depth - 1), number(depth - 1), number(depth - 1));
        }
    }

    Solver& m_solver;
    Random m_random;
    std::vector<Term> m_numbers;
    std::vector<Term> m_truths;
};

} // namespace

class ShortcutsTest : public QObject {
    Q_OBJECT

private slots:
    void guessesAndClashesAgreeWithZ3() {
        const ProofOptions options{.timeLimitMs = 250'000};
        Solver solver(options);
        SolverProcess z3(solver.terms(), solver.allowance());
        const auto answerTo = [&](const Term& goal) {
            return z3.ask(std::array{Message{Code::Check, goal.id}}).front();
        };
        int guessed = 0;
        int clashed = 0;
        for (int seed = 1; seed <= 1500; ++seed) {
            z3.forget(solver.terms().size());
            const Solver::Scope scope(solver);
            TermMaker maker(solver, seed);
            const std::vector<Message> unknowns = solver.terms();
            const Term fact = maker.truth(1);
            solver.require(fact);
            for (int question = 0; question < 4; ++question) {
                const Term goal = maker.truth(3);
                if (Needs(goal).clash()) {
                    clashed += goal.known ? 0 : 1;
                    QVERIFY2(answerTo(goal) == 0, QByteArray::number(seed));
                } else if (solver.guessExample(goal)) {
                    guessed += goal.known ? 0 : 1;
                    Term example = goal && fact;
                    for (int id = 0; id < countOf(unknowns); ++id)
                        if (const Term one = solver.term(id); makesUnknown(unknowns[id].code))
                            example = example && same(one, one.isTruth ? solver.truth(solver.holds(one))
                                                                       : solver.number(solver.valueOf(one)));
                    QVERIFY2(answerTo(example) == 1, QByteArray::number(seed));
                }
            }
        }
        QVERIFY2(guessed > 1500 && clashed > 10, qPrintable(QString("%1 and %2").arg(guessed).arg(clashed)));
    }

    void whatOnlyRoundingAllowsIsNotGuessed() {
        Solver solver({});
        const Term x = solver.anyNumber();
        solver.require(same(x, solver.number(0x1p53)));
        QVERIFY(solver.guessExample(x < x + solver.number(2)));
        QVERIFY(!solver.guessExample(x + solver.number(1) <= x));
        QVERIFY(!solver.guessExample(same(x * solver.number(0.1) * solver.number(10), x)));
    }

    void anExampleOutlastsOtherQuestions() {
        Solver solver({});
        const Term x = solver.anyNumber();
        QVERIFY(solver.findExample(same(x, solver.number(7))));
        QVERIFY(solver.isPossible(same(x, solver.number(8))));
        QVERIFY(!solver.findExample(x + x < x && solver.number(0) < x));
        QCOMPARE(solver.valueOf(x), 7);
    }
};

SANDTABLE_TEST(ShortcutsTest)
#include "shortcuts_test.moc"
