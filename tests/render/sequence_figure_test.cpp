#include "formats/open_file.h"
#include "render/figure_painter.h"
#include "render/pictures.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;
using render::Outcome;

class SequenceFigureTest : public QObject {
    Q_OBJECT

    static Machine farmer() { return openFile(test::sourcePath("tests/data/farmer.sandtable")).document.machines[0]; }

    /// The one agent's view after each of these seconds.
    static QList<render::Live> viewsOf(const Machine& machine, const QList<double>& seconds) {
        const Document document = withScenario({.machines = {machine}});
        sim::Simulation simulation(sim::makeSetup(document, document.scenarios[0]).setup, 1);
        int agent = 0;
        while (!simulation.programOf(agent))
            ++agent;
        QList<render::Live> views;
        for (const double time : seconds) {
            while (toSeconds(simulation.now()) < time)
                simulation.step();
            views << render::liveView(simulation, agent);
        }
        return views;
    }

    /// "A+ B-": the states that show a tick or a cross.
    static QString marksOf(const Machine& machine, const render::Live& live) {
        QStringList marks;
        for (const StateId state : statesInside(machine))
            if (live.outcomes.contains(state))
                marks << machine.states[state].name + (live.outcomes[state] == Outcome::Failed ? '-' : '+');
        return marks.join(' ');
    }

private slots:
    void stepsAreLowRowsWithTheirBodiesInOneColumn() {
        const Machine machine = farmer();
        const render::Figure figure = render::makeFigure(machine);
        const auto shape = [&](const char* name) { return figure.states[findState(machine, name)]; };
        QCOMPARE(shape("Walk").box.height(), render::rowHeight);
        QCOMPARE(shape("Walk").bodyRect().left(), shape("Carry").bodyRect().left());
        QCOMPARE(shape("Walk").timing + ", " + shape("Work").timing, "timeout 20 s, 5 s");
        QVERIFY(shape("Work").bodyRect().right() < shape("Work").timingRect().left());
        QVERIFY(!shape("Walk").isInitial);
        QCOMPARE(shape("Hope").box.width(), shape("Shout").box.width());
        QVERIFY(shape("Farm").addStepRect().top() >= shape("Carry").box.bottom());
        QVERIFY(render::makeFigure(machine, render::Purpose::Picture).bounds.height() < figure.bounds.height());
    }

    void aPictureSaysEveryKey() {
        const QString svg = render::diagramPicture(farmer(), render::PictureFormat::Svg).bytes;
        for (const char* text :
             {">moveTo(field)<", ">timeout 20 s<", ">fails if<", ">energy &gt; 0.9<", ">6 s<",
              ">field · up to 2 · in the world<", ">sequence, resumes<", "every 2 s", "stroke-dasharray"})
            QVERIFY2(svg.contains(text), text);
        QVERIFY(!svg.contains("Add step"));
    }

    void anArrowShowsTheOutcomeThatItNeeds() {
        Machine machine = farmer();
        const auto awaited = [&](const char* when) {
            return render::outcomeAwaitedBy(machine, {.source = 1, .when = when});
        };
        QCOMPARE(awaited("failed"), Outcome::Failed);
        QCOMPARE(awaited("daytime and succeeded and true"), Outcome::Succeeded);
        for (const char* other : {"not failed", "failed or raining", "failedTwice", "failed and"})
            QCOMPARE(awaited(other), Outcome::None);
        machine.inputs << Declaration{"failed", expr::Base::Bool};
        QCOMPARE(awaited("failed"), Outcome::None);
    }

    void anArrowLeavesAStepWithoutCrossingTheOthers() {
        Machine machine = farmer();
        for (const QPointF place : {QPointF(0, 600), QPointF(0, -400), QPointF(-600, 300), QPointF(700, -200)}) {
            machine.diagram.placements.edit(findState(machine, "Live")).position = QPointF(3000, 0);
            machine.diagram.placements.edit(findState(machine, "Flee")).position = QPointF();
            machine.diagram.placements.edit(findState(machine, "Shelter")).position = place + QPointF(120, 0);
            const render::Figure figure = render::makeFigure(machine);
            const QPolygonF path = figure.arrowOf(machine.states[findState(machine, "Hide")].transitions[0])->path;
            for (const char* step : {"Shout", "Wait", "Tidy up"})
                for (const QPointF point : path)
                    QVERIFY2(!figure.states[findState(machine, step)].box.contains(point), step);
        }
    }

    void anArrowFromAStepToItsSequenceEndsBesideTheName() {
        Machine machine = farmer();
        const StateId flee = findState(machine, "Flee");
        const TransitionId retry = addTransition(machine, {.source = findState(machine, "Hide"), .target = flee});
        const render::Figure figure = render::makeFigure(machine);
        QVERIFY(figure.states[flee].titleRect().adjusted(-1, 0, 1, 0).contains(figure.arrowOf(retry)->path.last()));
    }

    void marksOfAnEarlierRoundAreNotShown() {
        const Machine machine = test::machineFrom(R"("controls": "unit", "states": [
            {"name": "Job", "kind": "sequence", "transitions": [{"when": "succeeded or failed", "to": "Pause"}], "states": [
                {"name": "A", "lasts": 1}, {"name": "B", "lasts": 1, "timeout": 4, "failsIf": "time > 5.5"}, {"name": "C", "lasts": 1}]},
            {"name": "Pause", "transitions": [{"after": 1, "to": "Job"}]}])");
        const QList<render::Live> views = viewsOf(machine, {1.5, 3.5, 4.5, 5.3, 6.1});
        QCOMPARE(marksOf(machine, views[0]), "A+");
        const render::Live::Progress progress = views[0].progress.value(findState(machine, "B"));
        QVERIFY(std::abs(progress.lasts.value() - 0.5) < 0.11 && std::abs(progress.timeout.value() - 0.125) < 0.03);
        QCOMPARE(marksOf(machine, views[1]), "Job+ A+ B+ C+");
        QCOMPARE(marksOf(machine, views[2]), "");
        QCOMPARE(marksOf(machine, views[3]), "A+");
        QCOMPARE(marksOf(machine, views[4]), "Job- A+ B-");
    }

    void aSequenceThatWillResumeKeepsOnlyTheTicksOfThisRound() {
        const Machine machine = test::machineFrom(R"("controls": "unit", "states": [
            {"name": "Job", "kind": "sequence", "resume": true, "transitions": [
                {"when": "succeeded", "to": "Job"}, {"when": "time > 4.5 and time < 5", "to": "Pause"}], "states": [
                {"name": "A", "lasts": 1}, {"name": "B", "lasts": 1}, {"name": "C", "lasts": 1}]},
            {"name": "Pause", "transitions": [{"after": 1, "to": "Job"}]}])");
        const QList<render::Live> views = viewsOf(machine, {5.2, 6});
        QVERIFY(views[0].active.contains(findState(machine, "Pause")));
        QCOMPARE(marksOf(machine, views[0]), "A+");
        QVERIFY(views[1].active.contains(findState(machine, "B")));
        QCOMPARE(marksOf(machine, views[1]), "A+");
    }
};

SANDTABLE_TEST(SequenceFigureTest)
#include "sequence_figure_test.moc"
