#include "app/debugger_steps.h"
#include "app/version_steps.h"
#include "formats/sandtable/document_file.h"
#include "support/test.h"

using namespace sandtable;
using test::Designer;

/// An edit of a scenario may give its agents other numbers.
class FollowedAgentTest : public QObject {
    Q_OBJECT

    static QString nameOf(Designer& designer, int agent) {
        return designer.window.playback().debuggee()->nameOf(agent);
    }
    static QString followed(Designer& designer) { return nameOf(designer, designer.window.playback().followed()); }
    static debug::Breakpoint breakpoint(Designer& designer) { return designer.window.playback().breakpoints().first(); }

    static void breakFor(Designer& designer, const QString& agent) {
        designer.showPanel("Breakpoints");
        designer.addRow("Breakpoints");
        designer.fillCell("Breakpoints", 0, 1, agent);
        QCOMPARE(nameOf(designer, breakpoint(designer).agent), agent);
    }

private slots:
    void itStaysWhenTheOrderOfPiecesIsTakenBack() {
        Designer designer("Monster");
        Document other = designer.document();
        other.scenarios.first().pieces.swapItemsAt(0, 1);
        const QString path = designer.folder.filePath("other.sandtable");
        writeFile(path, writeDocument(other));
        breakFor(designer, "Player");
        QCOMPARE(followed(designer), "Monster");

        designer.showPanel("Compare");
        designer.inDialog([&] { designer.clickButton("Another file…"); }, [&] { designer.type(path + '\n'); });
        designer.settle();
        designer.clickButton("Take back all");
        QCOMPARE(nameOf(designer, 0), "Player");
        QCOMPARE(followed(designer), "Monster");
        QCOMPARE(nameOf(designer, breakpoint(designer).agent), "Player");
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(nameOf(designer, 0), "Monster");
        QCOMPARE(followed(designer), "Monster");
        QCOMPARE(nameOf(designer, breakpoint(designer).agent), "Player");
    }

    void itStaysWhenAnEarlierPieceIsDeletedAndComesBack() {
        Designer designer("Monster");
        breakFor(designer, "Monster");
        designer.choose("Agent", "Player");
        designer.click(designer.map(), designer.piece("Monster").at);
        designer.choose("Agent", "Player");
        designer.map().setFocus();
        designer.answer([&] { designer.press(Qt::Key_Delete); }, "Delete");
        QCOMPARE(nameOf(designer, 0), "Player");
        QCOMPARE(followed(designer), "Player");
        QVERIFY(!breakpoint(designer).isEnabled);
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(nameOf(designer, 0), "Monster");
        QCOMPARE(followed(designer), "Player");
    }
};

SANDTABLE_TEST(FollowedAgentTest)
#include "followed_agent_test.moc"
