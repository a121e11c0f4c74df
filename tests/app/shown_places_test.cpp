#include "app/designer.h"
#include "base/geometry.h"
#include "render/map_places.h"
#include "support/test.h"

#include <QLabel>

using namespace sandtable;
using test::Designer;

/// What the map and Watch show of queries, tasks and claims.
class ShownPlacesTest : public QObject {
    Q_OBJECT

    static ui::Playback& playbackOf(Designer& designer) { return designer.window.playback(); }

    static void stepUntil(Designer& designer, const QString& state) {
        for (int tick = 0; tick < 400 && designer.active() != state; ++tick) {
            playbackOf(designer).step();
            designer.settle();
        }
        QCOMPARE(designer.active(), state);
    }

    static QPointF winnerOf(const debug::Search& search) {
        const auto winner = std::ranges::find(search.candidates, true, &debug::Candidate::hasWon);
        return winner == search.candidates.end() ? sim::nowhere : sim::positionIn(winner->member);
    }

    static QString linesAt(Designer& designer, QPointF point) {
        const render::MapScene scene{.document = designer.document(),
                                     .scenario = designer.scenario(),
                                     .simulation = playbackOf(designer).simulation(),
                                     .followedAgent = playbackOf(designer).followed(),
                                     .searches = designer.map().searches()};
        return render::linesAboutPlace(scene, designer.map().view(), designer.map().view().map(point)).join('\n');
    }

    static QString watched(Designer& designer, const QString& label) {
        designer.settle();
        return designer.the<QLabel>(label).text();
    }

private slots:
    void aQuerysCandidatesStayWhileItsStateLasts() {
        Designer designer("Squad");
        stepUntil(designer, "Run");
        const debug::Tick asked = playbackOf(designer).recording()->tick();
        stepUntil(designer, "Wait");
        const QList<debug::Search> searches = designer.map().searches();
        QCOMPARE(searches.size(), 1);
        const QPointF winner = winnerOf(searches[0]);
        QVERIFY(distance(winner, playbackOf(designer).simulation()->world().units[0].position) < 0.5);
        QVERIFY(linesAt(designer, winner).contains(") won with -"));
        const auto rejected =
            std::ranges::find(searches[0].candidates, std::optional<double>(), &debug::Candidate::score);
        QVERIFY(rejected != searches[0].candidates.end());
        const QPointF spot = sim::positionIn(rejected->member);
        QVERIFY2(linesAt(designer, spot).contains("was rejected: "), qPrintable(linesAt(designer, spot)));
        QCOMPARE(linesAt(designer, {1, 1}), QString());

        const QImage plain = designer.map().grab().toImage();
        QTest::mouseMove(&designer.map(), designer.map().view().map(spot).toPoint());
        designer.settle();
        QVERIFY(designer.map().grab().toImage() != plain);

        stepUntil(designer, "Shoot");
        QVERIFY(designer.map().searches().isEmpty());
        playbackOf(designer).seek(asked + 5);
        designer.settle();
        QCOMPARE(winnerOf(designer.map().searches().value(0)), winner);
    }

    void aBusyRuleShowsTheSpotsThatItChoseFrom() {
        Designer designer("Village");
        stepUntil(designer, "Reap");
        QCOMPARE(linesAt(designer, {21.5, 13.5}), "Farm (21.5, 13.5) won with 40\nClaimed by Ada");
        QCOMPARE(linesAt(designer, {21.5, 3.5}), "Farm (21.5, 3.5) was rejected: 1 of 1 held by Ben\nClaimed by Ben");
    }

    void watchListsTasksAndClaimsAndEndsATask() {
        Designer designer("Squad");
        designer.showPanel("Watch");
        stepUntil(designer, "Shoot");
        QCOMPARE(watched(designer, "attack"), "Shoot: running");
        QCOMPARE(watched(designer, "Fire"), "holds \"attack\" with Bo");
        QCOMPARE(watched(designer, "Flank"), "\"flank\" is held by Cy");
        QVERIFY(!designer.control("Make moveTo fail").isEnabled());
        designer.clickOn(designer.control("Make attack fail"));
        QCOMPARE(watched(designer, "attack"), "Shoot: failed: you made it fail");
        QCOMPARE(playbackOf(designer).recording()->recipe().orders.value(0).name, "Shoot");
        designer.clickButton("Send “contact”");
        designer.clickButton("Send “contact”");
        QCOMPARE(watched(designer, "Waiting"), "contact × 2");
    }

    void theMenuEndsTheRunningTask() {
        Designer designer("Squad");
        designer.menu("Debug", "Make the task succeed");
        QCOMPARE(designer.message(), "The followed agent has no task that is running.");
        stepUntil(designer, "Load");
        designer.menu("Debug", "Make the task succeed");
        for (int tick = 0; tick < 4; ++tick)
            playbackOf(designer).step();
        designer.settle();
        QCOMPARE(designer.active(), "Wait");
    }
};

SANDTABLE_TEST(ShownPlacesTest)
#include "shown_places_test.moc"
