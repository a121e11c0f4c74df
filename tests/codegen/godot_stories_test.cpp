// The examples' scenes in a real Godot 4, held to the documents' own tests and to the preview.

#include "base/lists.h"
#include "base/random.h"
#include "debug/interventions.h"
#include "godot_project.h"
#include "sim/simulation.h"
#include "support/files.h"
#include "support/test.h"
#include "trials/testing.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace sandtable;

namespace {

struct StateChange {
    double time = 0;
    QString from;
    QString to;
};

struct Reading {
    double time = 0;
    bool holds = false;
};

/// By agent.
struct Story {
    QMap<QString, QList<StateChange>> changes;
    QMap<std::pair<QString, int>, QList<Reading>> readings; ///< And by probe.
};

Story storyIn(const QByteArray& printed) {
    Story story;
    for (const QByteArray& line : printed.trimmed().split('\n')) {
        const QJsonObject entry = QJsonDocument::fromJson(line).object();
        const QString agent = entry["agent"].toString();
        if (entry.contains("probe"))
            story.readings[{agent, entry["probe"].toInt()}]
                << Reading{entry["time"].toDouble(), entry["holds"].toBool()};
        else
            story.changes[agent] << StateChange{entry["time"].toDouble(), entry["from"].toString(),
                                                entry["to"].toString()};
    }
    return story;
}

Story storyOfPreview(const Document& document, const Scenario& scenario, int seed, double seconds,
                     const QList<Intervention>& interventions = {}) {
    sim::Simulation simulation(sim::makeSetup(document, scenario).setup, seed);
    Story story;
    while (simulation.now() < toMilliseconds(seconds)) {
        debug::intervene(simulation, interventions);
        simulation.step();
        for (const sim::Happening& change : simulation.happenings()) {
            const auto nameOf = [&](int state) {
                return state == engine::none ? QString() : simulation.programOf(change.agent)->nameOf(state);
            };
            if (change.kind == sim::Happening::Kind::Change)
                story.changes[simulation.nameOf(change.agent)]
                    << StateChange{toSeconds(change.time), nameOf(change.first), nameOf(change.second)};
        }
    }
    return story;
}

struct Likeness {
    int changes = 0;           ///< The preview's.
    double partsAt = HUGE_VAL; ///< When the first differs.
    double furthest = 0;       ///< Seconds between two that are alike.
};

Likeness likenessOf(const Story& preview, const Story& godot) {
    Likeness likeness;
    for (const QString& agent : QSet<QString>(preview.changes.keyBegin(), preview.changes.keyEnd()) +
                                    QSet<QString>(godot.changes.keyBegin(), godot.changes.keyEnd())) {
        const QList<StateChange> wanted = preview.changes[agent];
        const QList<StateChange> actual = godot.changes[agent];
        int index = 0;
        for (; index < std::min(wanted.size(), actual.size()) && wanted[index].from == actual[index].from &&
               wanted[index].to == actual[index].to;
             ++index)
            likeness.furthest = std::max(likeness.furthest, std::abs(wanted[index].time - actual[index].time));
        for (const QList<StateChange>& changes : {wanted, actual})
            likeness.partsAt = std::min(likeness.partsAt, changes.value(index, {HUGE_VAL}).time);
        likeness.changes += countOf(wanted);
    }
    return likeness;
}

const Scenario& scenarioOf(const Document& document, const ScenarioTest& test) {
    return document.scenarios[trials::scenarioNamed(document, test.scenario)];
}

const Piece& agentOf(const Document& document, const ScenarioTest& test, const Expectation& expectation) {
    const int scenario = trials::scenarioNamed(document, test.scenario);
    return document.scenarios[scenario].pieces[trials::Fixture(document, scenario).agentNamed(expectation.agent)];
}

/// Each machine reports its expectations' conditions as each think begins. They are numbered through all tests.
Document withProbes(Document document) {
    int number = 0;
    for (const ScenarioTest& test : QList(document.tests))
        for (const Expectation& expectation : test.expectations) {
            const int index = indexNamed(document.machines, agentOf(document, test, expectation).machine);
            Machine& machine = document.machines[index];
            if (!findNamed(machine.actions, "Probe"))
                machine.actions << Action{"Probe",
                                          {{.name = "number", .value = 0.0}, {.name = "holds", .value = false}}};
            if (expectation.kind != Expect::Order)
                addTransition(machine,
                              {.source = rootState,
                               .when = "true",
                               .actions = {"Probe(" + QString::number(number) + ", " + expectation.condition + ')'}});
            ++number;
        }
    return document;
}

bool isMet(const Expectation& expectation, double end, const QList<StateChange>& changes, QList<Reading> readings) {
    const double deadline = expectation.seconds > 0 ? expectation.seconds : end;
    // The first reading after the deadline tells how the thinks until then have left it.
    while (readings.size() > 1 && readings[readings.size() - 2].time > deadline)
        readings.removeLast();
    const auto holding = std::ranges::count_if(readings, &Reading::holds);
    switch (expectation.kind) {
    case Expect::Eventually: return holding > 0;
    case Expect::Always: return !readings.isEmpty() && holding == readings.size();
    case Expect::Never: return !readings.isEmpty() && holding == 0;
    case Expect::At: return !readings.isEmpty() && readings.last().holds;
    case Expect::Order: break;
    }
    QStringList awaited = expectation.states;
    for (const StateChange& change : changes)
        if (change.time <= deadline && change.to == awaited.value(0))
            awaited.removeFirst();
    return awaited.isEmpty();
}

QString woundsIn(const ScenarioTest& test) {
    QJsonArray wounds;
    for (const Intervention& wound : test.interventions) {
        if (wound.kind != CommandKind::SetHealth)
            throw std::logic_error("story.gd can only set health");
        wounds << QJsonObject{
            {"tick", wound.tick}, {"agent", wound.agent}, {"health", std::get<double>(wound.values[0])}};
    }
    return QJsonDocument(wounds).toJson();
}

/// Walkers set out for spots anywhere in a cell, among narrow passages and ground of three costs.
Document walkersOnRandomMaps(int count) {
    Document document{.machines = {test::machineFrom(R"j("controls": "unit",
        "parameters": [{"name": "goal", "type": "position"}],
        "states": [{"name": "Go", "task": "moveTo(goal)",
                    "transitions": [{"when": "succeeded", "to": "There"}, {"when": "failed", "to": "No way"}]},
                   {"name": "There"}, {"name": "No way"}])j")},
                      .kinds = {{.name = "Walker"}}};
    Random random;
    const auto below = [&](int limit) { return static_cast<int>(random.next() * limit); };
    for (int index = 0; index < count; ++index) {
        Scenario scenario{
            .id = index, .name = QString("Map %1").arg(index), .seconds = 45, .map = {.rows = QStringList(16)}};
        for (QString& row : scenario.map.rows)
            while (row.size() < 24)
                row += QString(2, QString(".......##~T,")[below(12)]);
        const auto freeSpot = [&] {
            QPoint cell;
            do
                cell = {below(24), below(16)};
            while (QString("#~").contains(scenario.map.rows[cell.y()][cell.x()]));
            return QPointF(cell) + QPointF{0.02 + 0.96 * random.next(), 0.02 + 0.96 * random.next()};
        };
        for (int walker = 0; walker < 10; ++walker)
            scenario.pieces << Piece{
                .id = walker, .kind = "Walker", .at = freeSpot(), .machine = "M", .parameters = {{"goal", freeSpot()}}};
        document.scenarios << scenario;
    }
    return document;
}

} // namespace

class GodotStoriesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (!test::GodotProject::hasGodot())
            QSKIP("There is no Godot 4. Name one in GODOT4, or let ./dev test fetch it.");
    }

    void theExamplesPassTheirOwnTests_data() {
        QTest::addColumn<double>("furthest");
        // Godot's paths bend a little elsewhere, so an arrival can fall into the next think, or after two the next but
        // one.
        QTest::newRow("monster") << 0.2;
        QTest::newRow("guard") << 0.2;
        QTest::newRow("boss") << 0.2;
        QTest::newRow("squad") << 0.4;
        // A stroll draws other numbers, and so ends up to 8 cells from where it does in the preview.
        QTest::newRow("village") << 8.0 / 3;
    }
    void theExamplesPassTheirOwnTests() {
        QFETCH(double, furthest);
        const Document document = test::example(QTest::currentDataTag());
        const test::GodotProject project;
        project.add(withProbes(document));
        project.copy("story.gd");
        QHash<QStringList, Story> stories;
        int firstProbe = 0;
        QVERIFY(!document.tests.isEmpty());
        for (const ScenarioTest& test : document.tests) {
            const Scenario& scenario = scenarioOf(document, test);
            const double seconds = test.seconds > 0 ? test.seconds : scenario.seconds;
            for (const int seed : test.seeds.isEmpty() ? QList{scenario.seed} : test.seeds) {
                // A second more, for what is expected at the very end.
                const QStringList options{"--scenario",          scenario.name, "--seed",
                                          QString::number(seed), "--seconds",   QString::number(seconds + 1)};
                const QStringList key = options + QStringList{woundsIn(test)};
                if (!stories.contains(key)) {
                    project.write("story.json", woundsIn(test));
                    const test::ToolOutput output = project.run(QStringList{"-s", "story.gd", "--"} + options);
                    QCOMPARE(output.err, "");
                    stories[key] = storyIn(output.out);
                    const Likeness likeness = likenessOf(
                        storyOfPreview(document, scenario, seed, options.last().toDouble(), test.interventions),
                        stories[key]);
                    qInfo("%s, seed %d: %d changes, at most %.2f s apart", qPrintable(test.name), seed,
                          likeness.changes, likeness.furthest);
                    QCOMPARE(likeness.partsAt, HUGE_VAL);
                    QVERIFY(likeness.furthest <= furthest + 1e-6);
                }
                for (int index = 0; index < test.expectations.size(); ++index) {
                    const Expectation& expectation = test.expectations[index];
                    const QString agent = agentOf(document, test, expectation).name;
                    QVERIFY2(isMet(expectation, seconds, stories[key].changes[agent],
                                   stories[key].readings[{agent, firstProbe + index}]),
                             qPrintable(QString("seed %1: ").arg(seed) + trials::describe(expectation)));
                }
            }
            firstProbe += countOf(test.expectations);
        }
    }

    void theProjectPlaysAsExported_data() {
        QTest::addColumn<double>("seconds");
        QTest::newRow("monster") << 12.0;
        QTest::newRow("platformer") << 3.0;
        QTest::newRow("waves") << 3.0;
    }
    void theProjectPlaysAsExported() {
        QFETCH(double, seconds);
        const Document document = test::example(QTest::currentDataTag());
        const test::GodotProject project;
        project.add(document);
        const test::ToolOutput output = project.run({"--", "--seconds", QString::number(seconds)});
        QCOMPARE(output.err, "");
        QVERIFY(output.succeeded);
        QVERIFY2(output.out.startsWith("{\"time\":0.0,\"agent\":"), output.out);
        const Scenario& scenario = document.scenarios[0];
        const Likeness likeness =
            likenessOf(storyOfPreview(document, scenario, scenario.seed, seconds), storyIn(output.out));
        QCOMPARE(likeness.partsAt, HUGE_VAL);
        QVERIFY(likeness.furthest <= 0.2 + 1e-6);
    }

    void bodiesFindTheirWaysOnRandomMaps() {
        const Document document = walkersOnRandomMaps(6);
        const test::GodotProject project;
        project.add(document);
        QSet<QString> outcomes;
        for (const Scenario& scenario : document.scenarios) {
            const test::ToolOutput output = project.run({"--", "--scenario", scenario.name});
            QCOMPARE(output.err, "");
            const Story godot = storyIn(output.out);
            QCOMPARE(likenessOf(storyOfPreview(document, scenario, 1, scenario.seconds), godot).partsAt, HUGE_VAL);
            for (const QList<StateChange>& changes : godot.changes)
                outcomes << changes.last().to;
        }
        QCOMPARE(outcomes, QSet<QString>({"There", "No way"}));
    }

    void aWrongOptionIsNamed() {
        const test::GodotProject project;
        project.add(test::example("monster"));
        const test::ToolOutput output = project.run({"--", "--scenario", "Lost"});
        QVERIFY(!output.succeeded);
        QCOMPARE(QString(output.err), "There is no scenario “Lost”, only: The monster flees, The player falls.\n");
    }
};

SANDTABLE_TEST(GodotStoriesTest)
#include "godot_stories_test.moc"
