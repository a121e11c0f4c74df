// Agents of two machines, exported to two files, share their claims.

#include "base/files.h"
#include "base/random.h"
#include "codegen/generate.h"
#include "formats/open_file.h"
#include "runtimes.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;

namespace {

/// What the machines of tests/data/exports/rivals.sandtable have to do. The even agents are soldiers, which pick a
/// rule, and the odd ones medics, which go through Idle. The first four are one team.
class Rivals {
public:
    /// The moves are: `t`hink, `r`etire, retire and start a `n`ew one, save and retire and `l`oad, and load the `w`hole
    /// game. Gives the first letter of the agent's state.
    QChar play(int id, char move, int wish, int value) {
        Agent& agent = m_agents[id];
        if (move == 'r')
            agent.isRetired = true;
        if (move == 'n')
            agent = {};
        if ((move == 't' && !agent.isRetired) || (move == 'n' && id % 2 == 0))
            think(id, wish, wish == Fire ? 1 : value);
        return QChar("FHDI"[agent.state]);
    }

    /// By state: how often it was wanted, and others held it.
    std::array<int, 3> refusals{};

private:
    enum : int { Fire, Hide, Duel, Idle };

    struct Agent {
        int state = Idle;
        int value = 0;
        bool isRetired = false;
    };

    void think(int id, int wish, int value) {
        Agent& agent = m_agents[id];
        if (agent.state == wish)
            return;
        const bool wants = wish != Idle && value > 0 && (id % 2 == 0 || agent.state == Idle);
        int holders = 0;
        for (int other = 0; other < 6; ++other)
            if (const Agent& rival = m_agents[other]; !rival.isRetired && rival.state == wish && rival.value == value)
                holders += wish != Fire || (other < 4) == (id < 4) ? 1 : 0;
        const bool hasRoom = holders < (wish == Fire ? 2 : 1);
        if (wants && !hasRoom)
            ++refusals[wish];
        agent = {wants && hasRoom ? wish : Idle, value};
    }

    std::array<Agent, 6> m_agents;
};

} // namespace

class SharedClaimsTest : public QObject {
    Q_OBJECT

    QString m_script;
    QString m_expected;

    void write(const test::Workshop& workshop, const QString& target, const QString& suffix,
               const QString& style = {}) const {
        const Document document = openFile(test::sourcePath("tests/data/exports/rivals.sandtable")).document;
        for (const int machine : {0, 1})
            workshop.write(document.machines[machine].name + suffix,
                           codegen::generate(target, document, machine, 0, {.style = machine == 1 ? style : ""}).code);
        const QString program = "rivals" + (target == "cpp" ? ".cpp" : suffix);
        workshop.write(
            program,
            QString::fromUtf8(readFile(test::sourcePath("tests/data/exports/" + program))).replace("SCRIPT", m_script));
    }

    static QString runInLua(const Machine& machine, const QString& script) {
        const test::Workshop workshop;
        workshop.write("m.lua", codegen::generate("lua", {{machine}}, 0).code);
        return workshop.run(
            "lua5.4",
            {"-e",
             "M, claims = require('m'), {} host = { claims = function() return claims end, team = function() end } " +
                 script});
    }

private slots:
    void initTestCase() {
        Random random{1};
        const auto below = [&](int limit) { return static_cast<int>(random.next() * limit); };
        Rivals rivals;
        for (int step = 0; step < 3000; ++step) {
            const int id = below(6);
            const char move = "ttttttttttttttrnnnllw"[below(21)];
            const int wish = std::max(0, below(5) - 1);
            const int value = below(3);
            m_script += QString("%1%2%3%4").arg(id).arg(move).arg(wish).arg(value);
            m_expected += rivals.play(id, move, wish, value);
        }
        QVERIFY(std::ranges::min(rivals.refusals) >= 10);
    }

    void inLua() {
        const test::Workshop workshop;
        write(workshop, "lua", ".lua");
        for (const char* interpreter : {"lua5.1", "lua5.3"})
            QCOMPARE(workshop.run(interpreter, {"rivals.lua"}), m_expected);
    }

    void inJavaScript() {
        const test::Workshop workshop;
        write(workshop, "js", ".mjs");
        QCOMPARE(workshop.run("node", {"rivals.mjs"}), m_expected);
    }

    void inCppOfBothStyles() {
        const test::Workshop workshop;
        write(workshop, "cpp", ".h", "classes");
        QCOMPARE(test::compileCpp(workshop, {"rivals.cpp"}), "");
        QCOMPARE(workshop.run("./main", {}), m_expected);
    }

    void inCSharp() {
        const test::Workshop workshop;
        const test::CSharp mono;
        write(workshop, "csharp", ".cs");
        QCOMPARE(mono.compile(workshop, {"*.cs"}), "");
        QCOMPARE(mono.run(workshop), m_expected);
    }

    void inGdScript_data() {
        QTest::addColumn<QString>("program");
        QTest::newRow("Godot 3") << test::Godot().program;
        QTest::newRow("Godot 4") << test::findRuntime("godot4");
    }
    void inGdScript() {
        QFETCH(QString, program);
        if (program.isEmpty())
            QSKIP("There is no Godot 4.");
        const test::Workshop workshop;
        write(workshop, "gdscript", ".gd");
        test::writeGodotJson(workshop);
        QCOMPARE(test::Godot{program}.run(workshop, "rivals.gd"), m_expected);
    }

    void anInputIsAskedThoughAnInnerClaimWasNotConsidered() {
        const Machine machine = test::machineFrom(R"j("inputs": [{"name": "n", "type": "number"}],
            "variables": [{"name": "seen", "value": 0}, {"name": "token", "type": "text"}], "states": [
            {"name": "A", "do": ["seen = n"], "transitions": [{"to": "Inner"}]},
            {"name": "Outer", "claim": "token", "limit": 0, "states": [{"name": "B"}, {"name": "Inner", "claim": "token", "limit": "n"}]}])j");
        QCOMPARE(runInLua(machine, "host.n = function() return 7 end m = M.new(host) m:think(0) print(m:get('seen'))"),
                 "7");
    }

    void aLimitThatHasFallenSinceDoesNotCountOnLoading() {
        const Machine machine = test::machineFrom(R"j(
            "variables": [{"name": "room", "value": 1}, {"name": "token", "type": "text"}], "states": [
            {"name": "A", "transitions": [{"to": "B"}]}, {"name": "B", "claim": "token", "limit": "room", "enter": ["room = 0"]}])j");
        QCOMPARE(runInLua(machine, "m = M.new(host) m:think(0) claims = {} print(M.load(host, m:save()):active()[1])"),
                 "B");
    }

    void anActionMayRetireItsAgent() {
        const Machine machine = test::machineFrom(R"j("actions": [{"name": "Die"}], "states": [
            {"name": "A", "transitions": [{"do": ["Die()"], "to": "B"}]}, {"name": "B", "claim": "\u0022token\u0022"}])j");
        QCOMPARE(
            runInLua(
                machine,
                "host.Die = function() m:retire() end m = M.new(host) m:think(0) print(m:active()[1], next(claims))"),
            "B\tnil");
    }
};

SANDTABLE_TEST(SharedClaimsTest)
#include "shared_claims_test.moc"
