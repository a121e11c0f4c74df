// A whole document's export does what the preview does, in every language.

#include "arena.h"
#include "base/lists.h"
#include "codegen/whole/parts.h"
#include "harness.h"
#include "random_worlds.h"
#include "runtimes.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;

namespace {

/// Those of `more` are numbered on from the document's.
void join(Document& document, const Document& more) {
    for (Scenario scenario : more.scenarios) {
        scenario.id = countOf(document.scenarios) + 1;
        scenario.name = QString("Scenario %1").arg(scenario.id);
        document.scenarios << scenario;
    }
}

Document randomWorlds() {
    const int more = qEnvironmentVariableIntValue("SANDTABLE_MORE_MACHINES");
    Document document = test::sensingWorlds(12 + more);
    join(document, test::busyWorlds(6 + more));
    join(document, test::waveWorlds(6 + more));
    return document;
}

/// Where a unit wanders is a matter of dice that the preview and the crew do not share.
Document onOpenGround(Document document) {
    static const QRegularExpression wandering(R"(wander\(.*\))");
    for (Machine& machine : document.machines)
        rewriteSources(machine,
                       [](const Site& /*site*/, QString source) { return source.replace(wandering, "stop()"); });
    for (Machine& machine : document.machines) {
        machine.actions << Action{"isAt", {{.name = "where", .type = expr::Base::Position}}};
        for (const StateId state : QList(machine.states[rootState].children))
            machine.states.edit(state).act << "isAt(position)";
    }
    // Near an edge, the preview's paths bend.
    constexpr int margin = 48;
    for (Scenario& scenario : document.scenarios) {
        scenario.map = test::arenaMap(scenario.map.width() + 2 * margin, scenario.map.height() + 2 * margin);
        for (Piece& piece : scenario.pieces) {
            piece.at += QPointF(margin, margin);
            for (QPointF& point : piece.points)
                point += QPointF(margin, margin);
        }
    }
    return document;
}

Document awkwardDocument() {
    Document document{.machines = {test::awkwardMachine()}, .kinds = {{"null"}, {"Kind"}, {"größe"}}};
    document.machines[0].inputs[0].value = true;
    for (const char* name : {"Host", "Timer", "State", "runtime", "monster", "Monster", "self", "Position", "sandtable",
                             "Halt", "Think"}) {
        Machine machine = test::machineFrom(R"j("controls": "unit",
            "enums": [{"name": "Side", "values": ["left", "Left"]}, {"name": "Value", "values": ["think"]}],
            "parameters": [{"name": "name", "value": "x"}, {"name": "init", "type": "Side"}],
            "variables": [{"name": "host", "value": 1}, {"name": "reference", "type": "Value"}, {"name": "class", "value": 2, "scope": "team"}],
            "inputs": [{"name": "agent", "type": "number", "preview": "health + host"}, {"name": "Crew", "type": "bool"}],
            "actions": [{"name": "Attack", "parameters": [{"name": "position", "type": "number"}]}, {"name": "hit"}, {"name": "run"}],
            "functions": [{"name": "later", "parameters": [{"name": "time2", "type": "number"}], "value": "time2 * agent"}],
            "states": [{"name": "Nothing", "do": ["Attack(later(class))", "class = class + 1", "hit()", "run()"],
                        "transitions": [{"when": "class > 9 and not Crew", "to": "think"}]}, {"name": "think", "kind": "final"}])j");
        machine.name = name;
        machine.id = countOf(document.machines) + 1;
        document.machines << machine;
    }
    Scenario scenario{.name = "Host",
                      .note = document.machines[0].note,
                      .seconds = 2.5,
                      .map = test::arenaMap(40, 4),
                      .teams = {{"end"}}};
    for (const Machine& machine : std::as_const(document.machines)) {
        const int id = countOf(scenario.pieces) + 1;
        scenario.pieces << Piece{.id = id,
                                 .name = machine.name == "Host" ? "__proto__" : QString("Unit \"%1\"").arg(id),
                                 .kind = document.kinds[id % 3].name,
                                 .team = "end",
                                 .at = {2.5 * id, 1.5},
                                 .machine = machine.name};
    }
    document.scenarios << scenario;
    return document;
}

void compareIn(const QString& runtime, const Document& document, int fewestLines) {
    if (!test::hasArenaRuntime(runtime))
        QSKIP("It is not installed. Let ./dev test fetch it.");
    const QStringList preview = test::playInPreview(document);
    QCOMPARE_GE(preview.size(), fewestLines);
    const QString difference = test::firstDifference(preview, test::playInExport(document, runtime));
    if (!difference.isEmpty())
        std::puts(qPrintable(difference));
    QVERIFY(difference.isEmpty());
}

} // namespace

class CrewTest : public QObject {
    Q_OBJECT

private slots:
    void wordsOrdersAndWavesOnRandomWorlds_data() {
        QTest::addColumn<QString>("runtime");
        for (const QString& runtime : test::arenaRuntimes())
            QTest::newRow(qPrintable(runtime)) << runtime;
    }
    void wordsOrdersAndWavesOnRandomWorlds() {
        QFETCH(QString, runtime);
        compareIn(runtime, randomWorlds(), 30'000);
    }

    void theRandomWorldsReachAllThatTheirMachinesDo() {
        const Document document = randomWorlds();
        const QString log = test::playInPreview(document).join('\n') + '\n';
        for (const Machine& machine : document.machines)
            for (const StateId state : statesInside(machine))
                if (machine.states[state].children.empty())
                    QVERIFY2(log.contains('>' + machine.states[state].name + '\n'),
                             qPrintable(machine.states[state].name));
        for (const char* seen :
             {R"(exists("Gem")|false)", "heard|#", "order.how == angry|true", "kills|#1000", "leaks|#1000"})
            QVERIFY2(log.contains(seen), seen);
    }

    void randomMachines_data() { wordsOrdersAndWavesOnRandomWorlds_data(); }
    void randomMachines() {
        QFETCH(QString, runtime);
        const int seeds = runtime == "g++" ? 6 : 18;
        compareIn(runtime, test::randomMachineWorlds(seeds + qEnvironmentVariableIntValue("SANDTABLE_MORE_MACHINES")),
                  1000);
    }

    void awkwardNames_data() { wordsOrdersAndWavesOnRandomWorlds_data(); }
    void awkwardNames() {
        QFETCH(QString, runtime);
        compareIn(runtime, awkwardDocument(), 200);
    }

    void theExamplesOnOpenGround_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"monster", "guard", "boss", "squad", "village"})
            QTest::newRow(name) << name;
    }
    void theExamplesOnOpenGround() {
        QFETCH(QString, name);
        compareIn("luajit", onOpenGround(test::example(name)), 8);
    }

    void theInterface() {
        const test::Workshop workshop;
        workshop.exportInto("game", "lua", test::busyWorlds(1));
        workshop.copy("tests/data/exports/crew.lua");
        for (const char* interpreter : {"lua5.1", "lua5.4"})
            QCOMPARE(workshop.run(interpreter, {"crew.lua"}), "done");
    }

    void cppFreesAllAndMayFollowWindowsH() {
        const test::Workshop workshop;
        QString all = "#include \"crew.cpp\"\n";
        for (const QString& source : workshop.exportInto("game", "cpp", test::example("monster")).filter(".cpp"))
            all += "#include \"" + source + "\"\n";
        workshop.write("all.cpp", all);
        workshop.copy("tests/data/exports/crew.cpp");
        QCOMPARE(test::compileCpp(workshop, {"all.cpp"}), "");
        QCOMPARE(workshop.run("./main", {}), "done");
        QCOMPARE(workshop.run("x86_64-w64-mingw32-g++-posix",
                              {"-std=c++17", "-Wall", "-Werror", "-fsyntax-only", "-include", "windows.h", "all.cpp"}),
                 "");
    }

    void aMachineMakesWayForAWordOfItsName() {
        Document document = test::example("monster");
        document.machines[1].name = "Halt";
        document.scenarios.clear();
        const codegen::Folder folder = codegen::generateFolder("csharp", document);
        QCOMPARE(folder.notices, QStringList{"Your host has to answer: Position, Health, WalkTo, Halt, Hit."});
    }

    void aDifferenceIsNoticed() {
        Document document = test::busyWorlds(1);
        const QStringList preview = test::playInPreview(document);
        for (UnitKind& kind : document.kinds)
            kind.reload += 0.1;
        QVERIFY(test::firstDifference(preview, test::playInExport(document, "luajit")).contains("health"));
    }

    void everyWordHasAMethodForEachWayToCallIt() {
        codegen::Whole whole = codegen::wholeOf(blankDocument());
        for (const Descriptor& word : vocabulary()) {
            std::vector<std::vector<expr::Type>> calls{{}};
            for (int index = 0; index < countOf(word.parameters); ++index) {
                const expr::Parameter& parameter = word.parameters[index];
                std::vector<expr::Type> types{parameter.type};
                // A unit that stands for a position has been located by then.
                if (parameter.type != expr::Base::Position)
                    types.insert(types.end(), parameter.alsoAccepts.begin(), parameter.alsoAccepts.end());
                for (const auto& shorter : std::exchange(calls, {})) {
                    if (parameter.optional)
                        calls.push_back(shorter);
                    for (const expr::Type type : types)
                        calls.emplace_back(shorter).push_back(
                            codegen::classTypeOf(whole, *whole.machines[0].program, type));
                }
            }
            for (std::vector<expr::Type>& arguments : calls) {
                if (word.word == Word::Tell)
                    arguments.push_back(whole.package.listOf(whole.package.typeNamed("Value")));
                QVERIFY2(word.audience == Audience::Language ||
                             codegen::methodOfWord(whole.package, word.word, arguments) != codegen::none,
                         qPrintable(word.name));
            }
        }
    }
};

SANDTABLE_TEST(CrewTest)
#include "crew_test.moc"
