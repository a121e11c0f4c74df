#include "codegen/generate.h"
#include "harness.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;

class LuaTest : public QObject {
    Q_OBJECT

    test::Workshop m_workshop;
    std::vector<test::Specimen> m_specimens;

    void exportAs(const QString& file, const QString& keys) const {
        m_workshop.write(file + ".lua", codegen::generate("lua", {{test::machineFrom(keys)}}, 0).code);
    }

    QString run(const QString& script, const QString& interpreter = "lua5.4") const {
        return m_workshop.run(interpreter, {"-e", script});
    }

    static void addInterpreters() {
        QTest::addColumn<QString>("interpreter");
        for (const char* interpreter : {"lua5.1", "lua5.2", "lua5.3", "lua5.4", "luajit"})
            QTest::newRow(interpreter) << interpreter;
    }

private slots:
    void initTestCase() {
        m_specimens = test::specimens(70);
        m_workshop.writeAll(codegen::lua, ".lua", m_specimens);
    }

    void givesTheEnginesTrace_data() { addInterpreters(); }
    void givesTheEnginesTrace() {
        QFETCH(QString, interpreter);
        QCOMPARE(run(QString(R"(
            setmetatable(_G, {__index = function(_, name) error("reads the global " .. name) end,
                              __newindex = function(_, name) error("sets the global " .. name) end})
            for index = 0, %1 do
                local Machine = require("m" .. index)
                local ok, thinks = pcall(require("m" .. index .. "_test"), Machine)
                if not ok or thinks < 3 then print("m" .. index, thinks) end
                Machine.new(require("m" .. index .. "_host").new()):update(1)
            end
            print("done"))")
                         .arg(m_specimens.size() - 1),
                     interpreter),
                 "done");
    }

    void selfTestNoticesAnotherMachine() {
        Document document = test::example("monster");
        m_workshop.write("proof.lua", codegen::generate("lua", document, 0, 0, {codegen::Output::SelfTest}).code);
        const QString code = codegen::generate("lua", document, 0).code;
        m_workshop.write("right.lua", code);
        m_workshop.write("wrong.lua", QString(code).replace("< 25", "<= 25"));
        QCOMPARE(run("print(require('proof')(require('right')))"), "100");
        QVERIFY(run("print(require('proof')(require('wrong')))").contains("thinks: "));
    }

    void updateDoesNotDrift_data() { addInterpreters(); }
    void updateDoesNotDrift() {
        QFETCH(QString, interpreter);
        exportAs("ticker", R"("variables": [{"name": "n", "value": 0}, {"name": "at", "value": 0}],
                              "states": [{"name": "A", "do": ["n = n + 1", "at = time"]}])");
        QCOMPARE(run(R"(
            for _, rate in ipairs({60, 144, 7, 1}) do
                local m = require("ticker").new({})
                for _ = 1, 600 * rate do m:update(1 / rate) end
                io.write(string.format("%g@%g ", m:get("n"), m:get("at")))
            end
            local m = require("ticker").new({})
            m:update(1e9)
            print(m:get("n") < 1010))",
                     interpreter),
                 "6000@600 6000@600 6000@600 6000@600 true");
    }

    void parametersVariablesAndEvents() {
        m_workshop.write("parts.lua", codegen::generate("lua", {{test::partsMachine()}}, 0).code);
        QCOMPARE(run(R"(
            local kept = {}
            local host = {getShared = function(_, name) return kept[name] end,
                          setShared = function(_, name, value, scope) kept[name] = value; kept.scope = scope end}
            local m = require("parts").new(host, {step = 10})
            local before = m:get("pool")
            m:set("n", 1); m:set("pool", 100); m:send("add", 2); m:send("unheard of"); m:think(0)
            m:send("add"); m:think(0.1)
            print(before, m:get("n"), m:get("step"), m:get("pool"), kept.scope))"),
                 "7\t241.0\t10\t100\tteam");
    }

    void savedGameOutlivesAnEditedMachine() {
        exportAs("before", R"("variables": [{"name": "kept", "value": 0}, {"name": "retyped", "value": 0}],
            "states": [{"name": "P", "kind": "parallel", "enter": ["kept = 5"], "states": [
                {"name": "Legs", "states": [{"name": "Walk"}]}, {"name": "Arms", "states": [{"name": "Gone"}]}]}])");
        exportAs("after", R"("variables": [{"name": "retyped", "value": "new"}, {"name": "kept", "value": 0}],
            "states": [{"name": "First"}, {"name": "P", "kind": "parallel", "enter": ["kept = 9"], "states": [
                {"name": "Head"}, {"name": "Arms", "states": [{"name": "Rest"}]},
                {"name": "Legs", "states": [{"name": "Stand"}, {"name": "Moving", "states": [{"name": "Run"}, {"name": "Walk"}]}]}]}])");
        QCOMPARE(run(R"(local m = require("after").load({}, require("before").new({}):save())
                        m:think(0.1)
                        print(table.concat(m:active(), " "), m:get("kept"), m:get("retyped")))"),
                 "Head Rest Walk\t5\tnew");
    }

    void notesBecomeComments() {
        const Machine machine = test::machineFrom(R"("states": [{"name": "Guard", "note": "Stays put.\nAlways."}])");
        QVERIFY(codegen::generate("lua", {{machine}}, 0).code.contains("Guard ====\n-- Stays put.\n-- Always.\n"));
    }

    void refusesAMachineWithErrors() {
        const Machine machine = test::machineFrom(R"j("states": [{"name": "A", "do": ["nothing()"]}])j");
        const codegen::Generated generated = codegen::generate("lua", {{machine}}, 0);
        QVERIFY(generated.code.isEmpty());
        QCOMPARE(generated.errors.size(), 1U);
        QCOMPARE(generated.errors[0].code, ProblemCode::UnknownName);
    }
};

SANDTABLE_TEST(LuaTest)
#include "lua_test.moc"
