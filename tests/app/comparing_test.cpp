#include "app/debugger_steps.h"
#include "app/version_steps.h"
#include "edits/structure.h"
#include "formats/libraries/libraries.h"
#include "formats/sandtable/document_file.h"
#include "panels/compare/revision_dialog.h"
#include "support/platform.h"
#include "support/test.h"

#include <QDockWidget>
#include <QScopeGuard>
#include <QTabWidget>
#include <QTableView>
#include <QTextDocumentFragment>

using namespace sandtable;
using render::ChangeSign;
using test::clickRow;
using test::Designer;
using test::labelText;
using test::monsterWith;
using test::rowsOf;

/// Comparing the document with the saved file, another file and a git revision.
class ComparingTest : public QObject {
    Q_OBJECT

    static void openAndCompare(Designer& designer, const QByteArray& bytes = monsterWith()) {
        writeFile(designer.folder.filePath("saved.sandtable"), bytes);
        designer.open(designer.folder.filePath("saved.sandtable"));
        designer.press(Qt::CTRL | Qt::SHIFT | Qt::Key_D);
    }

    static QByteArray userOf(const QString& library) {
        Document document = blankDocumentWithoutMap();
        document.libraries = {library};
        return writeDocument(document);
    }

    static void compareWithFile(Designer& designer, const QByteArray& bytes) {
        writeFile(designer.folder.filePath("other.sandtable"), bytes);
        compareWithPath(designer, designer.folder.filePath("other.sandtable"));
    }

    static void compareWithPath(Designer& designer, const QString& path) {
        designer.showPanel("Compare");
        designer.inDialog([&] { designer.clickButton("Another file…"); }, [&] { designer.type(path + '\n'); });
        designer.settle();
    }

    static void removeState(Designer& designer, const QString& name) {
        designer.window.document().editMachine(
            "Delete", [&](Machine& machine) { edits::remove(machine, {{Part::State, findState(machine, name)}}); });
        designer.settle();
    }

    static render::ChangeShape shapeWhere(Designer& designer,
                                          const std::function<bool(const render::ChangeShape&)>& fits) {
        const auto& shapes = designer.diagram().overlay().shapes;
        const auto found = std::ranges::find_if(shapes, fits);
        if (found == shapes.end())
            qFatal("Nothing is marked so");
        return *found;
    }

    static render::ChangeShape ghostOf(Designer& designer, const QString& title) {
        return shapeWhere(designer, [&](const auto& shape) { return shape.title == title; });
    }

    static render::ChangeShape markOn(Designer& designer, const QString& state) {
        const Item item{Part::State, findState(designer.machine(), state)};
        return shapeWhere(designer, [&](const auto& shape) { return shape.item == item; });
    }

    static QString tipAt(Designer& designer, QPointF point) {
        ui::DiagramView& view = designer.diagram();
        QTest::mouseMove(designer.window.windowHandle(),
                         view.mapTo(&designer.window, view.view().map(point).toPoint()));
        return QTextDocumentFragment::fromHtml(view.toolTip()).toPlainText();
    }

    /// `work` runs once the commits are listed. The dialog is cancelled if it is still open then.
    static void inRevisions(Designer& designer, const std::function<void(const std::function<void()>& wait)>& work) {
        designer.showPanel("Compare");
        designer.inDialog([&] { designer.clickButton("A git revision…"); },
                          [&] {
                              auto& dialog = dynamic_cast<ui::RevisionDialog&>(*QApplication::activeModalWidget());
                              const auto wait = [&] { designer.waitUntil([&] { return !dialog.isBusy(); }); };
                              wait();
                              work(wait);
                              wait();
                              if (dialog.isVisible())
                                  designer.clickButton("Cancel");
                          });
        designer.settle();
    }

    /// Gives what the dialog has against it.
    static QString typeRevision(Designer& designer, const QString& revision) {
        QString trouble;
        inRevisions(designer, [&](const auto& wait) {
            designer.clickOn(designer.control("Revision"));
            designer.type(revision + '\n');
            wait();
            if (QApplication::activeModalWidget())
                trouble = labelText(designer, "Trouble");
        });
        return trouble;
    }

private slots:
    void aChangeThatIsTooLongForItsRowWraps() {
        Designer designer("Monster");
        compareWithFile(designer, monsterWith({"OwnHealth < 25", "PlayerIsNear and OwnHealth > 2"}));
        const auto& list = designer.the<QTreeWidget>("Changes");
        const auto height = [&] { return list.visualItemRect(list.topLevelItem(0)->child(0)).height(); };
        designer.window.resize(2400, 950);
        designer.settle();
        const int oneLine = height();
        QVERIFY(oneLine < 2 * list.fontMetrics().height());
        designer.window.resize(1280, 690);
        designer.settle();
        QVERIFY(height() >= oneLine + list.fontMetrics().height() - 1);
    }

    void editsAreListedAndMarkedAsTheyAreMade() {
        Designer designer;
        openAndCompare(designer);
        QCOMPARE(labelText(designer, "What is compared"), "No change from the saved file");
        designer.drag(designer.diagram(), designer.middle("Flee"), designer.middle("Flee") + QPointF(30, 0));
        QCOMPARE(labelText(designer, "What is compared"), "No change from the saved file");

        designer.doubleClick(designer.diagram(), designer.arrow(1).label.center());
        designer.press(Qt::CTRL | Qt::Key_A);
        designer.type("OwnHealth < 40\n");
        designer.addState("Rest", designer.middle("Flee") + QPointF(-170, 30));
        QCOMPARE(rowsOf(designer, "Changes"),
                 (QStringList{"Attack → Flee: OwnHealth < 25 became < 40", "Rest was added"}));
        QCOMPARE(markOn(designer, "Rest").sign, ChangeSign::Added);
        QCOMPARE(designer.diagram().overlay().shapes.size(), 2U);
        QCOMPARE(tipAt(designer, designer.arrow(1).label.center()), "Attack → Flee: OwnHealth < 25 became < 40");
        QCOMPARE(tipAt(designer, designer.middle("Patrol")), "");

        designer.press(Qt::CTRL | Qt::Key_S);
        QCOMPARE(labelText(designer, "What is compared"), "No change from the saved file");
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(rowsOf(designer, "Changes"), QStringList{"Rest was removed"});
        designer.clickButton("End");
        QVERIFY(designer.diagram().overlay().shapes.empty());
    }

    void aRemovedStateIsAGhostWhereItWasAndComesBackFromItsMenu() {
        Designer designer;
        openAndCompare(designer);
        const QRectF before = designer.box("Flee");
        const QStringList transitions = designer.transitions();
        removeState(designer, "Flee");
        const QRectF ghost = ghostOf(designer, "Flee").outline.box;
        QCOMPARE(ghost.center(), before.center());
        QVERIFY(!designer.diagram().figure().noteRect.intersects(ghost));
        QCOMPARE(std::ranges::count_if(designer.diagram().overlay().shapes, &render::ChangeShape::isArrow), 2);
        QVERIFY(tipAt(designer, ghost.center()).contains("Flee was removed"));
        designer.contextMenu(ghost.center(), {"Take back: Flee was removed"});
        QCOMPARE(designer.box("Flee"), before);
        QCOMPARE(designer.transitions(), transitions);
        QVERIFY(designer.diagram().overlay().shapes.empty());
    }

    void aRemovedRuleIsTiedToItsListAndAFoldedStateTellsOfItsInside() {
        Designer designer;
        openAndCompare(designer, writeDocument(test::example("hero")));
        removeState(designer, "Rescue");
        const render::ChangeShape ghost = ghostOf(designer, "3. Rescue");
        QVERIFY(!ghost.outline.box.intersects(designer.box("Decide")));
        QCOMPARE(ghost.tie.x1(), designer.box("Decide").right());
        designer.pick("Duel");
        designer.fill("Note", "To the end");
        designer.pick("Decide");
        designer.press(Qt::CTRL | Qt::Key_Period);
        QCOMPARE(designer.diagram().overlay().shapes.size(), 1U);
        QCOMPARE(markOn(designer, "Decide").hidden, 2);
    }

    void choosingAChangeGoesThere() {
        Designer designer("Monster");
        compareWithFile(designer, monsterWith({"\"stop()\"", "\"say(1)\"", "\"value\": 6", "\"value\": 7",
                                               "[2.5, 13.5]", "[3.5, 13.5]", "OwnHealth < 25", "OwnHealth < 9"}));
        const ui::Selection& selected = designer.window.document().selection();
        clickRow(designer, "Changes", "Fight");
        QCOMPARE(describe(designer.machine(), selected.items.value(0)), "Fight");
        clickRow(designer, "Changes", "Parameter sight");
        QCOMPARE(nameOf(designer.machine(), selected.items.value(0)), "sight");
        designer.press(Qt::Key_Down);
        QCOMPARE(describe(designer.machine(), selected.items.value(0)), "Attack → Flee");
        clickRow(designer, "Changes", "Scenario The player falls");
        QCOMPARE(designer.scenario().name, "The player falls");
        QCOMPARE(selected.pieces, QList{designer.piece("Player").id});

        designer.click(designer.diagram(), designer.arrow(1).label.center());
        QVERIFY(designer.the<QTreeWidget>("Changes").selectedItems().value(0)->text(0).startsWith("Attack → Flee"));
    }

    void choosingAChangeOutsideTheMachinesOpensItsPage() {
        Designer designer("Monster");
        Document other = designer.window.document().value();
        other.kinds[1].health += 1;
        other.tests[1].expectations.removeLast();
        compareWithFile(designer, writeDocument(other));
        auto* pages = designer.window.centralWidget()->findChild<QTabWidget*>(QString(), Qt::FindDirectChildrenOnly);
        clickRow(designer, "Changes", "Kind " + other.kinds[1].name);
        QCOMPARE(pages->tabText(pages->currentIndex()), "World");
        QCOMPARE(designer.the<QTableView>("Unit kinds").currentIndex().row(), 1);
        clickRow(designer, "Changes", "Test " + other.tests[1].name);
        QCOMPARE(pages->tabText(pages->currentIndex()), "Tests");
    }

    void takingBackIsOneStepThatKeepsViewSelectionAndRun() {
        Designer designer("Monster");
        compareWithFile(designer,
                        monsterWith({"OwnHealth < 25", "OwnHealth < 9", "\"Patrol\",\n          \"do\": [\"Roam()\"]",
                                     "\"Patrol\",\n          \"do\": [\"Growl()\"]", "\"inputs\": [",
                                     "\"inputs\": [{\"name\": \"Old\"},", "\"stop()\"", "\"say(1)\""}));
        nextChange(designer);
        designer.showPanel("Compare");
        clickRow(designer, "Changes", "Attack → Flee");
        clickRow(designer, "Changes", "Input Old", Qt::ControlModifier);
        designer.pick("OwnHealth");
        designer.diagram().zoomBy(1.3);
        const QTransform view = designer.diagram().view();
        const auto tick = designer.window.playback().run()->tick();
        const QByteArray before = designer.saved();
        const QStringList listed = rowsOf(designer, "Changes");
        QVERIFY(tick > 0);

        designer.clickButton("Take back");
        QCOMPARE(rowsOf(designer, "Changes").size(), listed.size() - 2);
        QVERIFY(designer.transitions().contains("Attack → Flee: OwnHealth < 9"));
        QCOMPARE(designer.machine().inputs.first().name, "Old");
        QCOMPARE(nameOf(designer.machine(), designer.window.document().selection().items.value(0)), "OwnHealth");
        QCOMPARE(designer.diagram().view(), view);
        QCOMPARE(designer.window.playback().run()->tick(), tick);
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(designer.saved(), before);
        QCOMPARE(rowsOf(designer, "Changes"), listed);
        designer.clickButton("Take back all");
        QCOMPARE(labelText(designer, "What is compared"), "No change from other.sandtable");
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(designer.saved(), before);

        designer.menu("Examples", "Guard");
        QCOMPARE(designer.window.findChild<QDockWidget*>("compare")->windowTitle(), "Compare");
        QVERIFY(designer.diagram().overlay().shapes.empty());
    }

    void aLargeDocumentIsFollowedInTheBackground() {
        Document large = blankDocumentWithoutMap();
        for (int index = 0; index < 1600; ++index)
            large.machines[0]
                .diagram.placements.edit(addState(large.machines[0], rootState, QString("S%1").arg(index)))
                .position = QPointF(QPoint(index % 40, index / 40) * 160);
        Designer designer;
        openAndCompare(designer, writeDocument(large));
        removeState(designer, "S700");
        clickRow(designer, "Changes", "S700 was removed");
        QVERIFY(designer.diagram().showsDetail());
        QVERIFY(designer.diagram().visibleArea().contains(ghostOf(designer, "S700").outline.box));
        designer.clickButton("Take back");
        QCOMPARE(stateNames(designer.machine()), stateNames(large.machines[0]));
    }

    void whatCannotBeComparedIsSaid() {
        Designer designer("Monster");
        inMenuBar(designer, Qt::Key_F, {"Compare with", "The saved file"});
        QVERIFY(designer.message().contains("has not been saved yet"));
        compareWithFile(designer, "{\"sandtable\": 1,\n\"machines\": [");
        QVERIFY2(designer.message().contains("other.sandtable:2"), qPrintable(designer.message()));

        writeFile(designer.folder.filePath("loose.sandtable"), monsterWith());
        designer.open(designer.folder.filePath("loose.sandtable"));
        {
            const QScopeGuard restore([path = qgetenv("PATH")] { qputenv("PATH", path); });
            qputenv("PATH", designer.folder.path().toLocal8Bit());
            QVERIFY(typeRevision(designer, "HEAD").contains("Install it"));
        }
        test::needTool("git");
        QVERIFY(typeRevision(designer, "HEAD").contains("is not in a git repository"));
    }

    void revisionsAreListedAcrossARenameAndCanBeTyped() {
        const test::GitRepository repository;
        repository.commit("notes.txt", "Soon", "Begin");
        repository.git({"tag", "empty"});
        repository.commit("ogre.sandtable", monsterWith({"< 25", "< 10"}), "Add the <b>ogre</b>");
        repository.git({"tag", "v1"});
        repository.commit("notes.txt", "Done", "Take notes");
        QFile::remove(repository.path("ogre.sandtable"));
        repository.commit("ai/größer [2].sandtable", monsterWith({"< 25", "< 20"}), "Move it");
        repository.commit("ai/größer [2].sandtable", monsterWith(), "Flee sooner");
        Designer designer;
        designer.open(repository.path("ai/größer [2].sandtable"));

        QStringList subjects;
        QString author;
        inRevisions(designer, [&](const auto&) {
            subjects = rowsOf(designer, "Commits");
            author = designer.the<QTreeWidget>("Commits").topLevelItem(0)->text(1);
            clickRow(designer, "Commits", "Add the");
            designer.clickButton("Compare");
        });
        QCOMPARE(subjects, (QStringList{"Flee sooner", "Move it", "Add the <b>ogre</b>"}));
        QCOMPARE(author, "Ada");
        QCOMPARE(labelText(designer, "What is compared"),
                 "One change from " + repository.git({"rev-parse", "--short=7", "v1"}) + ", “Add the <b>ogre</b>”");
        QCOMPARE(rowsOf(designer, "Changes"), QStringList{"Attack → Flee: OwnHealth < 10 became < 25"});

        for (const auto& [revision, was] : {std::pair("v1", "10"), {"HEAD~1", "20"}, {"main~2", "10"}}) {
            designer.clickButton("End");
            QCOMPARE(typeRevision(designer, revision), "");
            QCOMPARE(rowsOf(designer, "Changes"),
                     QStringList{QString("Attack → Flee: OwnHealth < %1 became < 25").arg(was)});
        }
        designer.clickButton("End");
        QVERIFY(typeRevision(designer, "empty").contains("does not have the file ai/größer [2].sandtable"));
        for (const QString& text :
             QStringList{"nowhere", "--all", "--output=" + repository.path("written"), "^v1", "v1..main"})
            QVERIFY2(typeRevision(designer, text).contains("knows no branch, tag or commit"), qPrintable(text));
        QCOMPARE(repository.git({"status", "--porcelain"}), "");
    }

    void aRevisionHasItsOwnLibraries_data() {
        QTest::addColumn<bool>("isSubmodule");
        QTest::newRow("folder") << false;
        QTest::newRow("submodule") << true;
    }

    void aRevisionHasItsOwnLibraries() {
        QFETCH(const bool, isSubmodule);
        const test::GitRepository repository;
        const auto share = [&](const QByteArray& bytes) {
            QDir().mkpath(repository.path("shared"));
            writeFile(repository.path("shared/base.sandtable"), bytes);
            for (const QStringList& step : {QStringList{"init"}, {"add", "."}, {"commit", "--message=Share"}})
                if (isSubmodule)
                    repository.git(QStringList{"-C", "shared", "-c", "user.name=A", "-c", "user.email=a@example.org"} +
                                   step);
        };
        share(monsterWith({"< 25", "< 10"}));
        repository.commit("ai/user.sandtable", userOf("../shared/base.sandtable"), "Use the library");
        share(monsterWith());
        repository.commit("notes.txt", "Sooner", "Change the library");
        const ui::GitHistory history(repository.path("ai/user.sandtable"));
        const Document earlier = history.documentIn(history.find("HEAD~1"));
        QCOMPARE(libraryNotices(earlier), QStringList());
        QCOMPARE(earlier.machines.at(1).transitions[allTransitions(earlier.machines[1]).at(1)].when, "OwnHealth < 10");
    }

    void aLibraryThatIsTakenBackIsRead() {
        Designer designer;
        QDir().mkpath(designer.folder.filePath("old"));
        writeFile(designer.folder.filePath("old/base.sandtable"), monsterWith());
        writeFile(designer.folder.filePath("old/user.sandtable"), userOf("base.sandtable"));
        writeFile(designer.folder.filePath("user.sandtable"), writeDocument(blankDocumentWithoutMap()));
        designer.open(designer.folder.filePath("user.sandtable"));
        compareWithPath(designer, designer.folder.filePath("old/user.sandtable"));
        designer.clickButton("Take back all");
        QCOMPARE(designer.document().libraries, QStringList{"old/base.sandtable"});
        QCOMPARE(designer.document().machines.value(1).name, "Monster");
        QCOMPARE(labelText(designer, "What is compared"),
                 QDir::toNativeSeparators("No change from old/user.sandtable"));
    }

    void aLibraryThatBothHaveIsNoChange() {
        Designer designer;
        const auto write = [&](const QString& name, const QByteArray& bytes) {
            QDir().mkpath(QFileInfo(designer.folder.filePath(name)).path());
            writeFile(designer.folder.filePath(name), bytes);
            return designer.folder.filePath(name);
        };
        write("base.sandtable", monsterWith());
        write("clone/base.sandtable", monsterWith({"< 25", "< 10"}));
        designer.open(write("user.sandtable", userOf("base.sandtable")));
        const auto conditionBefore = [&] {
            const Machine machine = designer.window.comparison().difference()->before().machines.at(1);
            return machine.transitions[allTransitions(machine).at(1)].when;
        };
        for (const auto& [folder, entry, condition] : {std::tuple("old", "../base.sandtable", "OwnHealth < 25"),
                                                       {"clone", "base.sandtable", "OwnHealth < 10"},
                                                       {"mail", "base.sandtable", "OwnHealth < 25"}}) {
            compareWithPath(designer, write(QString(folder) + "/user.sandtable", userOf(entry)));
            QCOMPARE(labelText(designer, "What is compared"),
                     QDir::toNativeSeparators(QString("No change from %1/user.sandtable").arg(folder)));
            QCOMPARE(conditionBefore(), condition);
            designer.clickButton("End");
        }
        designer.press(Qt::CTRL | Qt::SHIFT | Qt::Key_D);
        write("base.sandtable", monsterWith({"< 25", "< 5"}));
        QTRY_COMPARE_WITH_TIMEOUT(conditionBefore(), "OwnHealth < 5", 20'000);
    }
};

SANDTABLE_TEST(ComparingTest)
#include "comparing_test.moc"
