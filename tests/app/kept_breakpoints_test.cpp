#include "app/debugger_steps.h"
#include "base/files.h"
#include "edits/structure.h"
#include "formats/sandtable/document_file.h"
#include "support/files.h"
#include "support/test.h"

#include <QTableView>

using namespace sandtable;
using test::Designer;

class KeptBreakpointsTest : public QObject {
    Q_OBJECT

    static QString listed(Designer& designer) {
        designer.settle();
        QStringList lines;
        for (const debug::Breakpoint& breakpoint : designer.window.playback().breakpoints())
            lines << describe(breakpoint, designer.document().machines.first());
        lines.sort();
        return lines.join("; ");
    }

    static void open(Designer& designer, const QString& path) {
        designer.inDialog([&] { designer.press(Qt::CTRL | Qt::Key_O); }, [&] { designer.type(path + '\n'); });
        designer.settle();
    }

    static void rename(Designer& designer, const QString& from, const QString& to) {
        designer.pick(from);
        designer.set({{"Name", to}});
    }

    void setThree(Designer& designer) {
        m_path = m_folder.filePath(QString(QTest::currentTestFunction()) + ".sandtable");
        writeFile(m_path, writeDocument(test::example("monster")));
        open(designer, m_path);
        designer.pick("Flee");
        designer.press(Qt::Key_F9);
        clickArrow(designer, "PlayerIsDead");
        designer.press(Qt::Key_F9);
        designer.showPanel("Breakpoints");
        designer.addRow("Breakpoints");
        designer.fillCell("Breakpoints", 2, 3, "OwnHealth < 1");
    }

    const QString m_three = "enters Flee; fires Attack → Patrol; meets OwnHealth < 1";
    QTemporaryDir m_folder;
    QString m_path;

private slots:
    void theyComeBackWithTheirFileAndWithNoOther() {
        {
            Designer designer;
            setThree(designer);
            QCOMPARE(listed(designer), m_three);
            QVERIFY(!designer.window.isWindowModified());
            designer.menu("Examples", "Monster");
            QCOMPARE(listed(designer), "");
        }
        {
            Designer designer;
            open(designer, m_path);
            QCOMPARE(listed(designer), m_three);
            QVERIFY(!designer.window.isWindowModified());
            playOn(designer);
            QCOMPARE(designer.message(), "Breakpoint: Monster enters Flee");
            designer.pick("Flee");
            designer.press(Qt::Key_F9);
        }
        Designer designer;
        open(designer, m_path);
        QCOMPARE(listed(designer), "fires Attack → Patrol; meets OwnHealth < 1");
    }

    void theyFollowRenamesWhetherThoseAreSavedOrDiscarded() {
        const QString renamed = "enters Run; fires Attack → Patrol; meets Life < 1";
        for (const bool saves : {false, true}) {
            {
                Designer designer;
                saves ? open(designer, m_path) : setThree(designer);
                rename(designer, "Flee", "Run");
                rename(designer, "OwnHealth", "Life");
                QCOMPARE(listed(designer), renamed);
                if (saves)
                    designer.press(Qt::CTRL | Qt::Key_S);
            }
            Designer designer;
            open(designer, m_path);
            QCOMPARE(listed(designer), saves ? renamed : m_three);
        }
    }

    void theyGoWithTheirStateAndUndoBringsThemBack() {
        Designer designer;
        setThree(designer);
        rename(designer, "OwnHealth", "Life");
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(listed(designer), m_three);
        designer.window.document().editMachine(
            "Delete", [](Machine& machine) { edits::remove(machine, {{Part::State, findState(machine, "Flee")}}); });
        QCOMPARE(listed(designer), "fires Attack → Patrol; meets OwnHealth < 1");
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(listed(designer), m_three);
        clickArrow(designer, "PlayerIsDead");
        designer.press(Qt::Key_Delete);
        QCOMPARE(listed(designer), "enters Flee; meets OwnHealth < 1");
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(listed(designer), m_three);
    }

    void theyOutlastAReloadThatChangesTheIds() {
        Designer designer;
        setThree(designer);
        Document theirs = test::example("monster");
        Machine& machine = theirs.machines.first();
        const StateId sleep = addState(machine, rootState, "Sleep");
        addTransition(machine, {.source = sleep, .target = findState(machine, "Patrol"), .after = "1"});
        machine.states.edit(rootState).children.move(3, 0);
        writeFile(m_path, writeDocument(theirs));
        designer.answer([&] { designer.window.files().checkDisk(); }, "Load it");
        designer.settle();
        QCOMPARE(stateNames(designer.machine()).first(), "Sleep");
        QCOMPARE(listed(designer), m_three);
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(stateNames(designer.machine()).first(), "Patrol");
        QCOMPARE(listed(designer), m_three);
    }

    void savingAnUntitledDocumentKeepsThem() {
        const QString path = m_folder.filePath("new.sandtable");
        {
            Designer designer("Monster");
            designer.pick("Attack");
            designer.press(Qt::SHIFT | Qt::Key_F9);
            designer.inDialog([&] { designer.press(Qt::CTRL | Qt::Key_S); }, [&] { designer.type(path + '\n'); });
            QCOMPARE(listed(designer), "leaves Attack");
        }
        Designer designer;
        open(designer, path);
        QCOMPARE(listed(designer), "leaves Attack");
    }
};

SANDTABLE_TEST(KeptBreakpointsTest)
#include "kept_breakpoints_test.moc"
