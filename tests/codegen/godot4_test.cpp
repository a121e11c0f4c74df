#include "runtimes.h"
#include "support/test.h"

using namespace sandtable;

class Godot4Test : public QObject {
    Q_OBJECT

    test::Godot m_godot4;

private slots:
    void initTestCase() {
        m_godot4.program = test::findRuntime("godot4");
        if (m_godot4.program.isEmpty())
            QSKIP("There is no Godot 4. Name one in GODOT4, or let ./dev test fetch it.");
    }

    void givesTheEnginesTrace() { QCOMPARE(m_godot4.replay(test::specimens(8)), "done"); }
    void theInterface() { QCOMPARE(m_godot4.checkInterface(), "done"); }

    void theReleasesFilesStillWork() {
        const test::Workshop workshop;
        workshop.writeReleased("gdscript", ".gd");
        QCOMPARE(m_godot4.run(workshop, "play.gd", {"self-test"}), test::releasedSelfTestsPass);
        for (const char* saves : {"saves-godot4.cfg", "saves-godot4.json", "saves-godot3.json"})
            QCOMPARE(m_godot4.run(workshop, "play.gd", {"read", saves}), test::releasedRunsWentOn());
    }
};

SANDTABLE_TEST(Godot4Test)
#include "godot4_test.moc"
