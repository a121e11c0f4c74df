#include "runtimes.h"
#include "support/test.h"

using namespace sandtable;

class GdScriptTest : public QObject {
    Q_OBJECT

    test::Godot m_godot3;

private slots:
    void givesTheEnginesTrace() { QCOMPARE(m_godot3.replay(test::specimens(30)), "done"); }
    void theInterface() { QCOMPARE(m_godot3.checkInterface(), "done"); }

    void selfTestNoticesAnotherMachine() {
        const test::Workshop workshop;
        workshop.writeWrongOne(codegen::gdscript, ".gd");
        QVERIFY(m_godot3.runLines(workshop, {"print(load('res://m0_test.gd').new().run(load('res://m0.gd')))"})
                    .startsWith("After "));
    }
};

SANDTABLE_TEST(GdScriptTest)
#include "gdscript_test.moc"
