#include "codegen/generate.h"
#include "harness.h"
#include "support/test.h"

using namespace sandtable;

class GdScriptTest : public QObject {
    Q_OBJECT

    test::Workshop m_workshop;

    /// What it prints after Godot's own greeting.
    QString run(const QStringList& lines) const {
        m_workshop.write("project.godot", "config_version=4\n");
        m_workshop.write("main.gd", "extends SceneTree\nfunc _init():\n    quit()\n    print('>>>')\n    " +
                                        lines.join("\n    ") + '\n');
        return m_workshop.run("godot3-server", {"-s", "main.gd"}).section(">>>", 1).trimmed();
    }

private slots:
    void givesTheEnginesTrace() {
        const std::vector<test::Specimen> all = test::specimens(30);
        m_workshop.writeAll(codegen::gdscript, ".gd", all);
        const QString said =
            run({QString("for index in range(%1):").arg(all.size()), "    var script = load('res://m%d.gd' % index)",
                 "    var failure = load('res://m%d_test.gd' % index).new().run(script)",
                 "    if failure != '':", "        print(index, failure)",
                 "    script.new(load('res://m%d_host.gd' % index).new()).update(1)", "print('done')"});
        QVERIFY2(said == "done", qPrintable(said));
    }

    void selfTestNoticesAnotherMachine() {
        m_workshop.writeWrongOne(codegen::gdscript, ".gd");
        QVERIFY(run({"print(load('res://m0_test.gd').new().run(load('res://m0.gd')))"}).startsWith("After "));
    }

    void theInterface() {
        const Document document{{test::partsMachine()}};
        m_workshop.write("parts.gd", codegen::generate("gdscript", document, 0).code);
        m_workshop.write("host.gd", codegen::generate("gdscript", document, 0, 0, {codegen::Output::Host}).code);
        QCOMPARE(
            run({"var host = load('res://host.gd').new()", "var m = load('res://parts.gd').new(host, {'step': 10})",
                 "m.set_value('n', 1)", "m.set_value('pool', 100)", "m.send('add', [2])", "m.think(0)", "m.send('add')",
                 "m = load('res://parts.gd').new(host, {}, parse_json(to_json(m.save())))", "m.update(0.1)",
                 "print(m.get_value('n'), ' ', m.get_value('step') / 4, ' ', m.active()[0])"}),
            "241 2.5 A");
    }
};

SANDTABLE_TEST(GdScriptTest)
#include "gdscript_test.moc"
