#include "app/version_steps.h"
#include "diff/git.h"
#include "diff/merge.h"
#include "document/still_picture.h"
#include "edits/structure.h"
#include "formats/sandtable/document_file.h"
#include "panels/compare/stressed_words.h"
#include "support/platform.h"
#include "support/test.h"

#include <QAbstractButton>
#include <QTabBar>
#include <QTabWidget>
#include <QTextBlock>
#include <QTextEdit>

using namespace sandtable;
using test::clickRow;
using test::Designer;
using test::labelText;
using test::monsterWith;
using test::rowsOf;

/// Settling the conflicts of a merge in the window.
class SettlingTest : public QObject {
    Q_OBJECT

    static QString openMerged(Designer& designer, const QByteArray& ours, const QByteArray& theirs) {
        const QString path = designer.folder.filePath("merged.sandtable");
        writeFile(path,
                  writeDocument(diff::merge(readDocument(monsterWith()), readDocument(ours), readDocument(theirs))));
        designer.open(path);
        return path;
    }

    /// Over a parameter, a condition and a unit kind.
    static QString openThreeConflicts(Designer& designer) {
        const auto side = [](const QByteArray& number) {
            return monsterWith({"\"value\": 6", "\"value\": " + number, "< 25", "< " + number, "\"damage\": 12",
                                "\"damage\": " + number});
        };
        return openMerged(designer, side("40"), side("30"));
    }

    /// With brackets round what is stressed.
    static QString wordsOf(Designer& designer, const QString& side) {
        QString words;
        const QTextBlock block = designer.the<QTextEdit>(side).document()->firstBlock();
        for (auto part = block.begin(); !part.atEnd(); ++part)
            words += part.fragment().charFormat().fontWeight() == QFont::Bold ? '[' + part.fragment().text() + ']'
                                                                              : part.fragment().text();
        return words;
    }

    static QTabWidget& pagesOf(Designer& designer) {
        return *designer.window.centralWidget()->findChild<QTabWidget*>({}, Qt::FindDirectChildrenOnly);
    }

    static QString lastTab(Designer& designer) { return pagesOf(designer).tabText(pagesOf(designer).count() - 1); }

    static bool lastTabWarns(Designer& designer) {
        const QImage sign = pagesOf(designer).tabIcon(pagesOf(designer).count() - 1).pixmap(32).toImage();
        return sign.pixelColor(8, 16) == render::Theme::light().warning;
    }

private slots:
    void twoBranchesAreMergedByGitAndSettledInTheWindow() {
        const test::GitRepository repository;
        diff::setUpMergeDriver(repository.path({}), QCoreApplication::applicationDirPath() + "/sandtable");
        repository.commit("monster.sandtable", monsterWith(), "Add the monster");
        repository.git({"switch", "--create", "brave"});
        repository.commit("monster.sandtable", monsterWith({"< 25", "< 10", "Grrr!", "Roar!"}), "Flee later");
        repository.git({"switch", "main"});
        repository.commit("monster.sandtable", monsterWith({"< 25", "< 40", "\"value\": 6", "\"value\": 8"}),
                          "Flee sooner");
        QVERIFY(!repository.tryGit({"merge", "brave"}).succeeded);

        Designer designer;
        designer.open(repository.path("monster.sandtable"));
        QVERIFY(designer.message().contains("A merge has left conflicts"));
        QVERIFY(designer.transitions().contains("Attack → Flee: OwnHealth < 40"));
        designer.clickButton("Settle them");
        QCOMPARE(wordsOf(designer, "Ours"), "OwnHealth < [40]");
        QCOMPARE(wordsOf(designer, "Theirs"), "OwnHealth < [10]");
        for (const char* side : {"Ours, drawn", "Theirs, drawn"}) {
            const auto& picture = designer.the<ui::StillPicture>(side);
            QVERIFY(picture.zoom() >= render::leastZoomForDetail &&
                    picture.visibleArea().contains(picture.focusArea()));
        }
        designer.clickButton("Take theirs");
        QVERIFY(labelText(designer, "What to do next").startsWith("Save the document"));
        QCOMPARE(labelText(designer, "Command"), "git add monster.sandtable");
        designer.clickOn(*designer.control("Command").parentWidget()->findChild<QAbstractButton*>());
        QVERIFY(labelText(designer, "What to do next").startsWith("The document is saved"));

        repository.git({"add", "monster.sandtable"});
        repository.git({"commit", "--no-edit"});
        QCOMPARE(readFile(repository.path("monster.sandtable")),
                 monsterWith({"< 25", "< 10", "Grrr!", "Roar!", "\"value\": 6", "\"value\": 8"}));
    }

    void gitIsSetUpFromTheMenu() {
        Designer designer;
        const auto setUp = [&] {
            inMenuBar(designer, Qt::Key_F, {"Conflicts", "Let git merge by meaning"});
            return designer.message();
        };
        QCOMPARE(setUp(), "Save the document in a git repository first.");
        test::needTool("git");
        openThreeConflicts(designer);
        QVERIFY(setUp().contains("not a git repository"));

        const test::GitRepository repository;
        repository.commit("ai/monster.sandtable", monsterWith(), "Add the monster");
        designer.open(repository.path("ai/monster.sandtable"));
        QCOMPARE(designer.message(), "");
        QVERIFY(setUp().contains(".gitattributes"));
        QCOMPARE(repository.git({"check-attr", "merge", "ai/monster.sandtable"}),
                 "ai/monster.sandtable: merge: sandtable");
        QVERIFY(repository.git({"config", "merge.sandtable.driver"}).contains(QCoreApplication::applicationFilePath()));
        QCOMPARE(setUp(), "Git now merges this clone's documents by meaning.");
    }

    void eachChoiceIsOneStepAndSavingHalfWayKeepsTheRest() {
        Designer designer;
        const QString path = openThreeConflicts(designer);
        QCOMPARE(lastTab(designer), "Conflicts (3)");
        inMenuBar(designer, Qt::Key_F, {"Conflicts", "Settle the conflicts"});
        const QStringList all = rowsOf(designer, "Conflicts");
        clickRow(designer, "Conflicts", "Attack → Flee");
        designer.press(Qt::ALT | Qt::Key_2);
        QVERIFY(designer.transitions().contains("Attack → Flee: OwnHealth < 30"));
        QCOMPARE(designer.the<QTreeWidget>("Conflicts").currentItem()->text(0), all[2]);
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(rowsOf(designer, "Conflicts"), all);
        QCOMPARE(wordsOf(designer, "Ours"), "OwnHealth < [40]");

        designer.clickButton("Keep ours");
        designer.press(Qt::CTRL | Qt::Key_S);
        designer.menu("Examples", "Guard");
        QCOMPARE(lastTab(designer), "Sweeps");
        designer.open(path);
        designer.clickButton("Settle them");
        QCOMPARE(rowsOf(designer, "Conflicts"), (QStringList{all[0], all[2]}));
        designer.clickButton("Take all of theirs");
        QCOMPARE(designer.saved(),
                 monsterWith({"\"value\": 6", "\"value\": 30", "< 25", "< 40", "\"damage\": 12", "\"damage\": 30"}));
        designer.press(Qt::CTRL | Qt::Key_Z);
        designer.clickButton("Keep all of ours");
        QCOMPARE(designer.saved(),
                 monsterWith({"\"value\": 6", "\"value\": 40", "< 25", "< 40", "\"damage\": 12", "\"damage\": 40"}));
    }

    void aChoiceThatSettlesAnEarlierRowTooSkipsNone() {
        Document ours = readDocument(monsterWith({"\"damage\": 12", "\"damage\": 40", "(reach)) > 0", "(reach)) > 4"}));
        Machine& monster = ours.machines[0];
        for (const TransitionId id : allTransitions(monster))
            if (monster.transitions[id].target == findState(monster, "Flee"))
                monster.transitions.edit(id).target = findState(monster, "Patrol");
        edits::remove(monster, {{Part::State, findState(monster, "Flee")}});
        Document theirs =
            readDocument(monsterWith({"\"damage\": 12", "\"damage\": 30", "(reach)) > 0", "(reach)) > 3"}));
        theirs.machines[0].states.edit(findState(theirs.machines[0], "Flee")).note = "Runs for its life.";
        Designer designer;
        openMerged(designer, writeDocument(ours), writeDocument(theirs));
        designer.clickButton("Settle them");
        const QStringList all = rowsOf(designer, "Conflicts");
        const qsizetype row = all.indexOf("Flee");
        QVERIFY2(row > 0 && row + 2 < all.size(), qPrintable(all.join('|')));
        clickRow(designer, "Conflicts", "Flee");
        designer.press(Qt::ALT | Qt::Key_2);
        QVERIFY2(rowsOf(designer, "Conflicts").indexOf(all[row + 1]) < row, qPrintable(all.join('|')));
        QCOMPARE(designer.the<QTreeWidget>("Conflicts").currentItem()->text(0), all[row + 1]);
    }

    void theTabWarnsOnlyWhileSomethingIsLeft() {
        Designer designer;
        openThreeConflicts(designer);
        QVERIFY(lastTabWarns(designer));
        designer.clickButton("Settle them");
        designer.clickButton("Keep all of ours");
        QVERIFY(!lastTabWarns(designer));
        designer.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(lastTabWarns(designer));
    }

    void aLaptopHasRoomForEveryTabAndThePictures() {
        Designer designer;
        designer.window.resize(1280, 690);
        designer.menu("View", "Reset the panels");
        openThreeConflicts(designer);
        const QTabWidget& pages = pagesOf(designer);
        QVERIFY(pages.tabBar()->sizeHint().width() <= pages.tabBar()->width());
        const int height = pages.height();
        designer.clickButton("Settle them");
        clickRow(designer, "Conflicts", "Attack → Flee");
        QVERIFY2(designer.control("Ours, drawn").height() >= 220,
                 qPrintable(QString::number(designer.control("Ours, drawn").height())));
        designer.showPanel("Diagram");
        QCOMPARE(pages.height(), height);
        QVERIFY(pages.tabIcon(0).isNull());
        designer.window.resize(1600, 950);
        designer.settle();
        QVERIFY(!pages.tabIcon(0).isNull());
    }

    void aMergeWhileTheDocumentIsOpenLeadsToItsConflicts() {
        Designer designer;
        const QString path = openThreeConflicts(designer);
        const QByteArray merged = readFile(path);
        writeFile(path, monsterWith());
        designer.open(path);
        QCOMPARE(lastTab(designer), "Sweeps");
        writeFile(path, merged);
        designer.answer([&] { designer.window.files().checkDisk(); }, "Load it");
        designer.settle();
        designer.clickButton("Settle them");
        QCOMPARE(rowsOf(designer, "Conflicts").size(), 3);
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(lastTab(designer), "Sweeps");
        QVERIFY(designer.diagram().isVisible());
    }

    void aThirdAnswerIsShownAndKept() {
        Designer designer;
        openThreeConflicts(designer);
        designer.showPanel("Problems");
        clickRow(designer, "Problems", "A merge has left this to settle. Attack", {}, 1);
        QCOMPARE(wordsOf(designer, "Theirs"), "OwnHealth < [30]");
        designer.clickButton("Edit it");
        designer.fill("When", "OwnHealth < 35 and PlayerIsNear");
        designer.clickButton("Back to the conflict");
        QCOMPARE(wordsOf(designer, "Ours"), "OwnHealth < [35 and PlayerIsNear]");
        designer.clickButton("Keep my edit");
        QVERIFY(designer.transitions().contains("Attack → Flee: OwnHealth < 35 and PlayerIsNear"));
        QCOMPARE(lastTab(designer), "Conflicts (2)");
    }

    void aConflictOnAMapIsShownOnTheMap() {
        Designer designer;
        openMerged(designer, monsterWith({"\"TTTTT...^", "\"TTTTT#..^", "[2.5, 13.5]", "[3.5, 13.5]"}),
                   monsterWith({"\"TTTTT...^", "\"TTTTT~..^", "[2.5, 13.5]", "[2.5, 11.5]"}));
        designer.clickButton("Settle them");
        const auto& theirs = designer.the<ui::StillPicture>("Theirs, drawn");
        QCOMPARE(theirs.focusArea(), QRectF(5, 1, 1, 1));
        designer.clickButton("Take theirs");
        QVERIFY(designer.document().scenarios[0].map.rows[1].startsWith("TTTTT~"));
        QCOMPARE(theirs.focusArea().center(), QPointF(2.5, 11.5));
        QVERIFY(theirs.visibleArea().contains(theirs.focusArea()) && theirs.visibleArea().width() > 20);
    }

    void onlyTheWordsThatDifferAreStressed() {
        const auto stressed = [](const QString& text, const QString& other) {
            QString shown;
            for (const ui::Stretch& stretch : ui::stressedAgainst(text, other))
                shown += stretch.differs ? '[' + stretch.text + ']' : stretch.text;
            return shown;
        };
        QCOMPARE(stressed("hp <= 2.5 and 敵が近い", "hp < 2.7 and 敵が近い"), "hp [<= 2.5] and 敵が近い");
        QCOMPARE(stressed("a(x) or b(y) or c ", "a(z) or b(y) and c"), "a([x]) or b(y) [or] c ");
        QCOMPARE(stressed("a+b", "a + b + c"), "a+b");
        QCOMPARE(stressed("", "a"), "");
    }
};

SANDTABLE_TEST(SettlingTest)
#include "settling_test.moc"
