#include "app/menu_steps.h"
#include "base/files.h"
#include "base/lists.h"
#include "document/titles.h"
#include "formats/sandtable/document_file.h"
#include "render/auto_layout.h"
#include "support/test.h"

#include <QLineEdit>
#include <QTableView>

using namespace sandtable;
using test::Designer;

class UsingLibrariesTest : public QObject {
    Q_OBJECT

    static QByteArray sharedText() {
        return QByteArray(R"json({'sandtable': 1, 'machines': [{'name': 'Sentry', 'controls': 'unit', 'states': [
                {'name': 'Stand', 'transitions': [{'after': 'Delay', 'to': 'Walk'}]},
                {'name': 'Walk', 'do': ['patrol(\'Rounds\')'], 'transitions': [{'after': 60, 'to': 'Stand'}]}]}],
            'functions': [{'name': 'Delay', 'value': '0.1'}], 'kinds': [{'name': 'Orc', 'speed': 2}]})json")
            .replace('\'', '"');
    }
    static QString sharedPath(const Designer& designer) { return designer.folder.filePath("team/shared.sandtable"); }
    static QString gamePath(const Designer& designer) { return designer.folder.filePath("game.sandtable"); }

    /// In one step, as editors and git do.
    static void share(const Designer& designer, const QByteArray& text = sharedText()) {
        QDir().mkpath(QFileInfo(sharedPath(designer)).path());
        writeFile(sharedPath(designer), text);
    }

    /// Its agent runs a state with the library's machine inside.
    static void openGame(Designer& designer) {
        Document game = blankDocument();
        game.libraries = {"team/shared.sandtable"};
        game.machines[0].states.edit(addState(game.machines[0], rootState, "Duty")).machine = "Sentry";
        writeFile(gamePath(designer), writeDocument(game));
        designer.open(gamePath(designer));
    }

    static QString delayIn(Designer& designer) { return designer.document().functions.value(0).value; }
    static void awaitDelay(Designer& designer, const QString& delay) {
        QTRY_COMPARE_WITH_TIMEOUT(delayIn(designer), delay, 20'000);
        designer.settle();
    }
    static void saveAs(Designer& designer, const QString& path) {
        designer.inDialog([&] { designer.menu("File", "Save as"); }, [&] { designer.type(path + '\n'); });
        designer.settle();
    }

private slots:
    void aBehaviourIsOneStepInAnUnsavedDocument() {
        Designer designer;
        const QByteArray blank = designer.saved();
        inMenuBar(designer, Qt::Key_A, {"Behaviour", "Keep distance"});
        QCOMPARE(designer.state("Keep distance").machine, "Keep distance");
        QCOMPARE(designer.document().libraries, QStringList{"builtin:everyday-1"});
        QVERIFY(!hasErrors(designer.window.checker().problems()));
        designer.press(Qt::Key_F8);
        QCOMPARE(designer.active(), "Keep distance/Watch");
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(designer.saved(), blank);
        QCOMPARE(designer.document().machines.size(), 1);

        designer.choose("Controls", ui::titleOf(Controls::Army));
        inMenuBar(designer, Qt::Key_A, {"Behaviour", "Patrol"});
        QVERIFY2(designer.message().startsWith("“Patrol” needs a machine whose"), qPrintable(designer.message()));
        QVERIFY(designer.document().libraries.isEmpty());
    }

    void pathsFollowTheDocumentThroughSavesAndUndo() {
        Designer designer;
        share(designer);
        const auto add = [&] {
            designer.inDialog([&] { designer.menu("Add", "Library"); },
                              [&] { designer.type(sharedPath(designer) + '\n'); });
            designer.settle();
        };
        add();
        QCOMPARE(namesOf(designer.document().machines), (QStringList{"Machine", "Sentry"}));
        add();
        QVERIFY(designer.message().endsWith("already."));
        designer.addState("Later", {0, 0});
        saveAs(designer, gamePath(designer));
        QCOMPARE(readDocument(readFile(gamePath(designer))).libraries, QStringList{"team/shared.sandtable"});
        const QString moved = designer.folder.filePath("team/game.sandtable");
        saveAs(designer, moved);
        QCOMPARE(readDocument(readFile(moved)).libraries, QStringList{"shared.sandtable"});
        QVERIFY(!designer.window.isWindowModified());
        designer.menu("Edit", "Undo: Add a state");
        QCOMPARE(designer.document().libraries, QStringList{"shared.sandtable"});
        QCOMPARE(designer.document().machines[1].library, "shared.sandtable");
    }

    void aLibrarysMachineIsShownButNotChanged() {
        Designer designer;
        share(designer);
        openGame(designer);
        designer.doubleClick(designer.diagram(), designer.middle("Duty"));
        QCOMPARE(designer.machine().name, "Sentry");
        QVERIFY(!render::needsLayout(designer.machine()) && !render::needsLayout(designer.document().machines[0]));
        const Document before = designer.document();
        designer.drag(designer.diagram(), designer.middle("Walk"), designer.middle("Walk") + QPointF(40, 40));
        QCOMPARE(designer.window.document().selection().items.size(), 1);
        QVERIFY(designer.the<QLineEdit>("Name").isReadOnly());
        designer.press(Qt::Key_Delete);
        QVERIFY2(designer.message().startsWith("“Sentry” is from the library team/shared.sandtable"),
                 qPrintable(designer.message()));
        designer.press(Qt::Key_F2);
        designer.type("Run\n");
        designer.menu("Add", "Input");
        designer.press(Qt::CTRL | Qt::Key_2);
        QVERIFY(!designer.the<QTableView>("Transitions").model()->index(0, 1).flags().testFlag(Qt::ItemIsEditable));
        clickRow(designer, "Sentry");
        designer.press(Qt::Key_Delete);
        designer.pick("Rounds");
        designer.fill("Name", "Beat");
        QVERIFY(designer.document() == before);
        QVERIFY(!designer.window.document().history().canUndo());
    }

    void noCommandChangesALibrarysPart() {
        Designer designer;
        share(designer);
        openGame(designer);
        clickRow(designer, "Walk");
        designer.press(Qt::CTRL | Qt::Key_C);
        const Document before = designer.document();
        QTimer closer;
        connect(&closer, &QTimer::timeout, [] {
            if (QWidget* dialog = QApplication::activeModalWidget())
                dialog->close();
        });
        closer.start(5);
        QList<QAction*> commands;
        for (const QAction* menu : designer.window.menuBar()->actions())
            if (QStringList{"Edit", "Add", "Diagram"}.contains(menu->iconText()))
                commands += menu->menu()->actions();
        for (const QAction* command : QList(commands))
            if (command->menu())
                commands += command->menu()->actions();
        QSet<QString> edits;
        for (const Item item : {Item{Part::State, 2}, {Part::Transition, 0}, {Part::Function, 0}}) {
            for (QAction* command : std::as_const(commands)) {
                designer.window.document().selectMachine(1, {item});
                designer.diagram().setFocus();
                command->trigger();
                designer.settle();
                QVERIFY2(designer.document().machines.contains(before.machines[1]) &&
                             designer.document().functions.contains(before.functions[0]),
                         qPrintable(command->text()));
                if (designer.document() != before)
                    edits << command->iconText();
                designer.window.document().history().setIndex(0);
                designer.window.document().history().clear();
            }
        }
        QStringList sorted = edits.values();
        sorted.sort();
        QCOMPARE(sorted.join(", "), "Duplicate of the machine or scenario, Machine, Machine for this scenario, "
                                    "Machine without a map, Scenario");
    }

    void copiesAreTheDocumentsOwn() {
        Designer designer;
        share(designer);
        openGame(designer);
        clickRow(designer, "Sentry");
        designer.click(designer.diagram(), designer.middle("Stand"));
        designer.press(Qt::CTRL | Qt::Key_C);
        designer.clickButton("Make my own copy");
        QCOMPARE(namesOf(ownPartOf(designer.document()).machines), (QStringList{"Machine", "Sentry 2"}));
        QCOMPARE(designer.machine().name, "Sentry 2");
        QCOMPARE(designer.document().machines[0].states[1].machine, "Sentry 2");
        designer.fill("Note", "Mine");
        QCOMPARE(designer.machine().note, "Mine");

        clickRow(designer, "Machine");
        designer.click(designer.diagram(), designer.middle("Duty"));
        designer.press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(stateNames(designer.machine()), (QStringList{"Duty", "Stand"}));

        clickRow(designer, "Unit kinds (1)");
        auto& kinds = designer.the<QTableView>("Unit kinds");
        const QModelIndex orc = kinds.model()->index(2, 0);
        QVERIFY(!orc.flags().testFlag(Qt::ItemIsEditable));
        designer.clickOn(*kinds.viewport(), kinds.visualRect(orc).center());
        designer.clickButton("Make my own copy");
        QCOMPARE(namesOf(designer.document().kinds), (QStringList{"Creature", "Hero", "Orc2", "Orc"}));
    }

    void whatIsAddedComesBeforeTheLibrarys() {
        Designer designer;
        share(designer);
        openGame(designer);
        designer.menu("Add", "Machine for this scenario");
        designer.type("Second\n");
        QCOMPARE(namesOf(designer.document().machines), (QStringList{"Machine", "Second", "Sentry"}));
        clickRow(designer, "Sentry");
        designer.press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(designer.machine().name, "Sentry 2");
        QCOMPARE(designer.machine().library, "");
    }

    void aChangeOnDiskIsFollowedAndIsNoEdit() {
        Designer designer;
        share(designer);
        openGame(designer);
        designer.fill("Note", "Edited");
        designer.press(Qt::CTRL | Qt::Key_S);
        for (int tick = 0; tick < 10; ++tick)
            designer.press(Qt::Key_F8);
        QCOMPARE(designer.active(), "Duty/Walk");
        designer.pick("Walk");

        share(designer, sharedText().replace("0.1", "5").replace("\"states\": [", "\"states\": [{\"name\": \"New\"},"));
        awaitDelay(designer, "5");
        QVERIFY(!designer.window.isWindowModified());
        QCOMPARE(designer.machine().states[designer.window.document().selection().items.value(0).id].name, "Walk");
        designer.press(Qt::Key_F8);
        QCOMPARE(designer.window.playback().recording()->tick(), 11);
        QCOMPARE(designer.active(), "Duty/Walk");

        // In place this time, and to the file that took the first one's place.
        QFile file(sharedPath(designer));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(sharedText().replace("0.1", "7")) > 0);
        file.close();
        awaitDelay(designer, "7");
        designer.window.document().history().undo();
        QCOMPARE(designer.document().machines[0].note, "");
        QCOMPARE(delayIn(designer), "7");
    }

    void aMissingLibraryIsAProblemUntilItAppears() {
        Designer designer;
        openGame(designer);
        const QByteArray bytes = readFile(gamePath(designer));
        QCOMPARE(designer.window.checker().problems().front().code, ProblemCode::Library);
        QCOMPARE(writeDocument(designer.window.document().valueToSave()), bytes);
        const QPoint row = pointOfRow(designer, "shared");
        const QImage shown = designer.window.grab({0, row.y() - 4, row.x(), 8}).toImage();
        QSet<QRgb> colors;
        for (int x = 0; x < shown.width(); ++x)
            colors << shown.pixel(x, shown.height() - 1);
        QVERIFY(colors.contains(render::Theme::light().error.rgb()));
        share(designer);
        awaitDelay(designer, "0.1");
        QVERIFY(!hasErrors(designer.window.checker().problems()));

        const QString moved = designer.folder.filePath("moved.sandtable");
        QVERIFY(QFile::rename(sharedPath(designer), moved));
        awaitDelay(designer, "");
        QVERIFY(!designer.window.isWindowModified());
        designer.inDialog([&] { menuOfRow(designer, "shared", {"Choose another file…"}); },
                          [&] { designer.type(moved + '\n'); });
        awaitDelay(designer, "0.1");
        QCOMPARE(designer.document().libraries, QStringList{"moved.sandtable"});
    }

    void aLibrarysFolderIsFollowedWhenItIsRenamedOrReplaced() {
        Designer designer;
        share(designer);
        openGame(designer);
        QDir folder(designer.folder.path());
        QVERIFY(folder.rename("team", "old"));
        awaitDelay(designer, "");
        QVERIFY(folder.rename("old", "team"));
        awaitDelay(designer, "0.1");

        QVERIFY(folder.mkdir("new"));
        writeFile(folder.filePath("new/shared.sandtable"), sharedText().replace("0.1", "4"));
        QVERIFY(folder.rename("team", "old") && folder.rename("new", "team"));
        awaitDelay(designer, "4");
    }

    void aLibraryThatGivesNothingIsFollowedToo() {
        Designer designer;
        Document game = blankDocument();
        game.libraries = {"team/shared.sandtable"};
        addState(game.machines[0], rootState, "Idle");
        writeFile(gamePath(designer), writeDocument(game));
        designer.open(gamePath(designer));
        const auto trouble = [&] {
            const std::vector<Problem>& problems = designer.window.checker().problems();
            const auto found = std::ranges::find(problems, ProblemCode::Library, &Problem::code);
            return found == problems.end() ? QString() : found->message;
        };
        QVERIFY(trouble().contains("no such file"));
        share(designer, "{");
        QTRY_VERIFY_WITH_TIMEOUT(trouble().contains("not valid JSON"), 20'000);
        menuOfRow(designer, "shared", {"Remove the library"});
        QCOMPARE(trouble(), "");
        const QAbstractItemModel& rows = *designer.the<QTreeView>("Outline").model();
        QVERIFY(rows.match(rows.index(0, 0), Qt::DisplayRole, "shared").isEmpty());
    }

    void removingSaysWhatIsLostAndUndoBringsThePresentVersion() {
        Designer designer;
        share(designer);
        openGame(designer);
        clickRow(designer, "shared");
        const QString question = designer.answer([&] { designer.press(Qt::Key_Delete); }, "Remove the library");
        QVERIFY2(question.contains("“Sentry” is still used by"), qPrintable(question));
        QCOMPARE(namesOf(designer.document().machines), QStringList{"Machine"});
        share(designer, sharedText().replace("0.1", "3"));
        QTRY_COMPARE(designer.window.document().shelf().libraries.cbegin()->parts.functions.value(0).value, "3");
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(delayIn(designer), "3");
    }

    void aDocumentWithoutMachinesOutlastsItsLibrary() {
        Designer designer;
        share(designer);
        Document level = blankDocument();
        level.machines.clear();
        level.libraries = {"team/shared.sandtable"};
        level.scenarios[0].pieces[0].machine = "Sentry";
        writeFile(gamePath(designer), writeDocument(level));
        designer.open(gamePath(designer));
        designer.press(Qt::Key_F8);
        QCOMPARE(designer.active(), "Stand");
        QVERIFY(QFile::remove(sharedPath(designer)));
        awaitDelay(designer, "");
        QCOMPARE(designer.saved(), writeDocument(level));
        share(designer);
        awaitDelay(designer, "0.1");
        QCOMPARE(namesOf(designer.document().machines), QStringList{"Sentry"});
    }

    void aSavedRunNeedsNoLibrary() {
        Designer designer;
        share(designer);
        openGame(designer);
        for (int tick = 0; tick < 10; ++tick)
            designer.press(Qt::Key_F8);
        const QString path = designer.folder.filePath("bug.sandrun");
        designer.inDialog([&] { designer.menu("Debug", "Save the run"); }, [&] { designer.type(path + '\n'); });
        designer.waitUntil([&] { return designer.message().startsWith("The run is saved"); });
        QVERIFY(QFile::remove(sharedPath(designer)));
        designer.open(path);
        designer.waitUntil([&] { return !designer.window.playback().isPlaying(); });
        QVERIFY(designer.document().libraries.isEmpty());
        QCOMPARE(designer.window.playback().recording()->tick(), 10);
        QCOMPARE(designer.active(), "Duty/Walk");
    }

    void aRecoveredCopyFindsItsLibraries() {
        const QString dead = test::recoveryFolder().filePath("dead.sandtable");
        Designer designer;
        share(designer);
        openGame(designer);
        designer.fill("Note", "Precious");
        QCOMPARE(designer.recoveryCopy().machines.size(), 1);
        const QString copy = test::recoveryFolder().entryInfoList({"*.sandtable"}).first().filePath();
        QVERIFY(QFile::copy(copy, dead) && QFile::copy(copy + ".ini", dead + ".ini"));
        Designer next;
        next.inDialog([&] { next.window.files().offerRecovery(); }, [&] { next.press(Qt::Key_Return); });
        next.settle();
        QCOMPARE(next.machine().note, "Precious");
        QCOMPARE(delayIn(next), "0.1");
    }

    void whatIsSavedInTheLibrarysWindowArrives() {
        Designer designer;
        share(designer);
        openGame(designer);
        clickRow(designer, "Sentry");
        designer.clickButton("Open library");
        QList<ui::MainWindow*> others;
        for (QWidget* widget : QApplication::topLevelWidgets())
            if (auto* window = qobject_cast<ui::MainWindow*>(widget); window && window != &designer.window)
                others << window;
        QCOMPARE(others.size(), 1);
        const std::unique_ptr<ui::MainWindow> other(others.first());
        designer.waitUntil([&] { return !other->isBusy(); });
        QVERIFY(!other->document().isReadOnly());
        other->document().edit("Edit", [](Document& value, ui::Selection&) { value.functions[0].value = "9"; });
        QVERIFY(other->files().save());
        awaitDelay(designer, "9");
    }
};

SANDTABLE_TEST(UsingLibrariesTest)
#include "using_libraries_test.moc"
