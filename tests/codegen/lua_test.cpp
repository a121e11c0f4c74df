#include "base/random.h"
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

    static QString randomArithmetic(Random& random, int depth) {
        static const QStringList leaves{"a", "b", "0", "2", "0.5", "1e308", "1e-308", "time"};
        static const QStringList forms{"($ + $)",
                                       "($ - $)",
                                       "($ * $)",
                                       "($ / $)",
                                       "($ % $)",
                                       "(-$)",
                                       "min($, $)",
                                       "max($, $)",
                                       "abs($)",
                                       "floor($)",
                                       "random($, $)",
                                       "clamp($, $, $)",
                                       "choose(a < b, $, $)"};
        const QStringList& choices = depth == 0 || random.next() < 0.15 ? leaves : forms;
        const QStringList parts = choices[static_cast<int>(random.next() * choices.size())].split('$');
        QString text = parts.first();
        for (const QString& part : parts.mid(1))
            text += randomArithmetic(random, depth - 1) + part;
        return text;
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

    void savesSurviveJson_data() {
        QTest::addColumn<QString>("library");
        QTest::newRow("dkjson") << "dkjson";
        QTest::newRow("cjson") << "cjson";
    }
    void savesSurviveJson() {
        QFETCH(QString, library);
        QCOMPARE(run(QString(R"(
            local json = require("%1")
            for index = 0, %2 do
                require("m" .. index .. "_test")(require("m" .. index), function(saved) return json.decode(json.encode(saved)) end)
            end
            print("done"))")
                         .arg(library)
                         .arg(m_specimens.size() - 1),
                     "lua5.3"),
                 "done");
    }

    void theInterface_data() { addInterpreters(); }
    void theInterface() {
        QFETCH(QString, interpreter);
        m_workshop.writeInterfaceTest("lua", ".lua");
        QCOMPARE(m_workshop.run(interpreter, {"interface.lua"}), "done");
    }

    void randomArithmeticMatchesTheEngine() {
        Random random{1};
        QStringList expressions;
        while (expressions.size() < 600)
            expressions << randomArithmetic(random, 3);
        const test::Workshop workshop;
        workshop.writeAll(codegen::lua, ".lua", {test::arithmeticSpecimen(expressions)});
        QCOMPARE(workshop.run("lua5.4", {"-e", "print(require('m0_test')(require('m0')))"}), "25");
    }

    void onlyWhatMayHaveNoAnswerIsChecked() {
        const auto isChecked = [](const QString& expression) {
            return codegen::lua
                .machine(codegen::moduleOf(test::arithmeticSpecimen({expression}).program, "M", codegen::lua.style))
                .contains("show(orZero(");
        };
        for (const char* plain : {"a + 1", "a * 2", "time - a", "a / 2", "2 / a", "time % 3", "random(1, 5)",
                                  "abs(a) + abs(b)", "clamp(a, 1, 2) * b"})
            QVERIFY2(!isChecked(plain), plain);
        for (const char* risky : {"a + b", "time * a", "a / b", "a % 3", "random(0, a)", "abs(a) - abs(b)"})
            QVERIFY2(isChecked(risky), risky);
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

    void onlyWhatWaitsInAQueueIsSavedAndItsCountIsChecked() {
        exportAs("queue", R"("events": [{"name": "hit", "keep": 9, "parameters": [{"name": "by", "type": "number"}]}],
            "states": [{"name": "A"}])");
        QCOMPARE(run(R"(local m = require("queue").new({})
                        m:send("hit", 4) m:think(1) m:send("hit", 5)
                        local saved = m:save()
                        print(saved["queued.hit.by.0"], saved["queued.hit.by.1"], saved["queued.hit.by.2"])
                        for _, count in ipairs({ -1, 0.5, 17, "NaN" }) do
                            saved["waiting.hit"] = count
                            assert(select(2, pcall(m.load, {}, saved)):find("waiting.hit is absent or damaged"))
                        end)"),
                 "4\t5\tnil");
    }

    void notesBecomeComments() {
        const Machine machine = test::machineFrom(R"("states": [{"name": "Guard", "note": "Stays put.\nAlways."}])");
        QVERIFY(codegen::generate("lua", {{machine}}, 0).code.contains("-- Guard: Stays put.\n-- Always.\n"));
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
