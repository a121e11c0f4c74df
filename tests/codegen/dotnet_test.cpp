#include "runtimes.h"
#include "support/test.h"

using namespace sandtable;

class DotnetTest : public QObject {
    Q_OBJECT

    test::CSharp m_dotnet;

private slots:
    void initTestCase() {
        m_dotnet.dotnet = test::findRuntime("dotnet");
        if (m_dotnet.dotnet.isEmpty())
            QSKIP("There is no SDK of .NET 8 or later. Put one on the PATH, or let ./dev test fetch it.");
    }

    void givesTheEnginesTrace() { QCOMPARE(m_dotnet.replay(test::specimens(4)), "done"); }
    void theInterface() { QCOMPARE(m_dotnet.checkInterface(), "done"); }

    void theReleasesFilesStillWork() {
        const test::Workshop workshop;
        QCOMPARE(m_dotnet.compileReleased(workshop), "");
        QCOMPARE(m_dotnet.run(workshop, {"self-test"}), test::releasedSelfTestsPass);
        for (const char* saves : {"saves.txt", "saves.json"})
            QCOMPARE(m_dotnet.run(workshop, {"read", saves}), test::releasedRunsWentOn());
    }
};

SANDTABLE_TEST(DotnetTest)
#include "dotnet_test.moc"
