#include "compiler/scenario_check.h"
#include "support/files.h"
#include "support/test.h"
#include "trial.h"

#include <QDir>

using namespace sandtable;
using test::Trial;

/// What someone sees who opens an example and presses Play.
class FirstSecondsTest : public QObject {
    Q_OBJECT

    static QStringList exampleNames() {
        QStringList names;
        for (const QFileInfo& file : QDir(test::sourcePath("resources/examples")).entryInfoList(QDir::Files))
            names << file.baseName();
        return names;
    }

private slots:
    void eachExampleShowsItsPointWithinTenSeconds() {
        // The ends of lines of the log. The platformer is about the keys, and waits for them.
        const QMap<QString, QStringList> points{
            {"army", {"NorthGuard: Defend → Attack", "SouthGuard: Fallback → Refresh"}},
            {"boss", {"Proud → Angry", "→ Fireball", "Angry → Desperate", "→ Quake", "Close in → Back off"}},
            {"crowd", {"March → Fight", "falls"}},
            {"guard", {"Patrol → Investigate", "Investigate → Search", "takes Jewel", "Patrol → Chase"}},
            {"hero", {"→ Pick up", "→ Hunt", "→ Escape"}},
            {"monster", {"Monster: Patrol → Attack", "Monster: Attack → Flee"}},
            {"offensive-army", {"Defensive → Offensive defence", "Offensive defence → Attack"}},
            {"platformer", {"starts in Grounded"}},
            {"squad", {"“Contact!”", "Patrol → Run", "claims \"attack\"", "→ Shoot", "→ Go round"}},
            {"steering", {"Rider: Out → Back", "Car: Out → Back"}},
            {"tactics", {"Keep left → Keep right", "Keep right → Keep left"}},
            {"village", {"Fetch water succeeded", "Bring it in → Walk", "Walk → Reap"}},
            {"waves", {"Wave 1 begins", "Watch → Fire", "Jeep falls"}}};
        QCOMPARE(points.keys(), exampleNames());
        for (const QString& name : points.keys()) {
            Trial trial(test::example(name));
            trial.run(9.5);
            for (const QString& point : points[name])
                QVERIFY2(std::ranges::any_of(trial.log, [&](const QString& line) { return line.endsWith(point); }),
                         qPrintable(name + ": " + point));
        }
    }

    void longConditionsHaveShortNames() {
        constexpr int longestPlain = 24;
        for (const QString& name : exampleNames()) {
            for (const Machine& machine : test::example(name).machines) {
                for (const TransitionId id : allTransitions(machine)) {
                    const Transition& transition = machine.transitions[id];
                    const qsizetype words = transition.name.split(' ', Qt::SkipEmptyParts).size();
                    QVERIFY2(words == 0 ? transition.when.size() <= longestPlain : words >= 2 && words <= 4,
                             qPrintable(name + ": " + transition.when));
                }
            }
        }
    }

    void nobodyStartsOnBlockedGround() {
        for (const QString& name : exampleNames()) {
            const Document document = test::example(name);
            for (const Scenario& scenario : document.scenarios)
                for (const Problem& problem : checkScenario(document, scenario))
                    QFAIL(qPrintable(name + ": " + problem.message));
        }
    }
};

SANDTABLE_TEST(FirstSecondsTest)
#include "first_seconds_test.moc"
