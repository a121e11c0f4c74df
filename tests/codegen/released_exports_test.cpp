#include "base/lists.h"
#include "codegen/generate.h"
#include "formats/open_file.h"
#include "runtimes.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;

/// The first release's self-tests, hosts and saves, against today's exports. See tests/data/released/566fde1/exports.
class ReleasedExportsTest : public QObject {
    Q_OBJECT

private slots:
    void lua() {
        const test::Workshop workshop;
        workshop.writeReleased("lua", ".lua");
        for (const char* interpreter : {"lua5.1", "lua5.2", "lua5.3", "lua5.4", "luajit"}) {
            QCOMPARE(workshop.run(interpreter, {"play.lua", "self-test"}), test::releasedSelfTestsPass);
            QCOMPARE(workshop.run(interpreter, {"play.lua", "read", "saves.lua"}), test::releasedRunsWentOn());
        }
        for (const char* saves : {"saves-dkjson.json", "saves-cjson.json"})
            QCOMPARE(workshop.run("lua5.3", {"play.lua", "read", saves}), test::releasedRunsWentOn());
    }

    void js() {
        const test::Workshop workshop;
        workshop.writeReleased("js", ".mjs");
        QCOMPARE(workshop.run("node", {"play.mjs", "self-test"}), test::releasedSelfTestsPass);
        QCOMPARE(workshop.run("node", {"play.mjs", "read", "saves.json"}), test::releasedRunsWentOn());
    }

    void cpp() {
        const test::Workshop workshop;
        workshop.writeReleased("cpp", ".h");
        QCOMPARE(test::compileCpp(workshop, {"play.cpp"}), "");
        QCOMPARE(workshop.run("./main", {"self-test"}), test::releasedSelfTestsPass);
        QCOMPARE(workshop.run("./main", {"read", "saves.txt"}), test::releasedRunsWentOn());
    }

    void mono() {
        const test::Workshop workshop;
        const test::CSharp mono;
        QCOMPARE(mono.compileReleased(workshop), "");
        QCOMPARE(mono.run(workshop, {"self-test"}), "guard passes\nsentry passes");
        QCOMPARE(mono.run(workshop, {"read", "saves.txt"}), test::releasedRunsWentOn());
    }

    void godot3() {
        const test::Workshop workshop;
        const test::Godot godot;
        workshop.writeReleased("gdscript", ".gd");
        QCOMPARE(godot.run(workshop, "play.gd", {"self-test"}), test::releasedSelfTestsPass);
        for (const char* saves : {"saves-godot3.cfg", "saves-godot3.json"})
            QCOMPARE(godot.run(workshop, "play.gd", {"read", saves}), test::releasedRunsWentOn());
    }

    void anOldSaveOverridesChangedDefaults() {
        const test::Workshop workshop;
        workshop.writeReleased("lua", ".lua");
        Document document = openFile(test::sourcePath("tests/data/released/566fde1/exports/sentry.sandtable")).document;
        QList<Declaration>& parameters = document.machines[0].parameters;
        parameters[indexNamed(parameters, "patience")].value = 9.0;
        workshop.write("sentry.lua", codegen::generate("lua", document, 0).code);
        QCOMPARE(workshop.run("lua5.4", {"play.lua", "read", "saves.lua"}), test::releasedRunsWentOn());
    }
};

SANDTABLE_TEST(ReleasedExportsTest)
#include "released_exports_test.moc"
