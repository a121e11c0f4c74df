#include "app/menu_steps.h"
#include "base/lists.h"
#include "support/test.h"
#include "widgets/look.h"

#include <QScrollBar>
#include <QTableView>
#include <QTextBlock>
#include <QToolButton>
#include <QTreeWidget>

using namespace sandtable;
using test::Designer;

/// Which fields and cells are shown, and whether they can be read.
class ShownFieldsTest : public QObject {
    Q_OBJECT

    static bool hasField(Designer& designer, const QString& label) {
        return std::ranges::any_of(designer.control("Inspector").findChildren<QWidget*>(), [&](const QWidget* widget) {
            return widget->accessibleName() == label && widget->isVisible();
        });
    }

    /// Those of the World page that are for one game.
    static QString gameColumns(Designer& designer) {
        designer.press(Qt::CTRL | Qt::Key_4);
        QStringList shown;
        for (const QString table : {"Unit kinds", "Skills", "Items", "Teams"}) {
            designer.showPanel(table);
            const auto& view = designer.the<QTableView>(table);
            for (int column = 0; column < view.model()->columnCount(); ++column)
                if (const QString heading = view.model()->headerData(column, Qt::Horizontal).toString();
                    !view.isColumnHidden(column) &&
                    QStringList{"Code", "Tier codes", "Order", "Buff code", "Player"}.contains(heading))
                    shown << heading;
        }
        return shown.join(", ");
    }

    static void chooseGame(Designer& designer, const QString& game) {
        test::inMenu(designer, [&] { designer.clickButton("Fields for a game"); }, {game});
    }

    static int hiddenLinesOf(Designer& designer, const QString& field) {
        const auto& edit = designer.the<QPlainTextEdit>(field);
        QTest::qWait(100);
        QTextCursor end(edit.document());
        end.movePosition(QTextCursor::End);
        return edit.verticalScrollBar()->value() + (edit.cursorRect(end).bottom() > edit.viewport()->height() ? 1 : 0);
    }

private slots:
    void aGamesFieldsShowOnlyInItsDocuments() {
        Designer designer("Monster");
        QCOMPARE(gameColumns(designer), "");
        designer.menu("Examples", "Hero");
        QCOMPARE(gameColumns(designer), "Code, Code, Order, Buff code, Code");
        designer.menu("Examples", "Army");
        QCOMPARE(gameColumns(designer), "Code, Tier codes, Player");
        designer.pick("NorthGuard");
        QVERIFY(hasField(designer, "Army id"));

        Document document = blankDocument();
        document.exports << ExportTarget{.format = "warcraft3", .file = "ai.lua"};
        designer.window.document().reset(document);
        QCOMPARE(gameColumns(designer), "Code, Code, Order, Buff code, Code");
    }

    void aGamesFieldsAreAskedFor() {
        Designer designer("Monster");
        designer.pick("Growl");
        QVERIFY(!hasField(designer, "Settlers 5"));
        chooseGame(designer, "The Settlers 5");
        QVERIFY(!designer.window.isWindowModified());
        designer.fill("Settlers 5", "Message('Grr')");
        QCOMPARE(findNamed(designer.machine().actions, "Growl")->code.of("settlers5"), "Message('Grr')");
        designer.fill("Settlers 5", "");
        QCOMPARE(gameColumns(designer), "Code, Tier codes, Player");
        chooseGame(designer, "The Settlers 5");
        QCOMPARE(gameColumns(designer), "");
    }

    void whatKeepsColoursFollowsTheTheme() {
        Designer designer("Monster");
        designer.press(Qt::Key_F8);
        designer.showPanel("Log");
        for (int change = 0; change < 2; ++change) {
            designer.menu("View", "Light or dark theme");
            designer.settle();
            const auto& edit = designer.the<ui::ExpressionEdit>("Assume");
            const auto formats = edit.document()->firstBlock().layout()->formats();
            QCOMPARE(formats.first().format.foreground().color(), ui::theme().accent);
            QCOMPARE(formats.last().format.foreground().color(), ui::theme().text);
            QCOMPARE(designer.the<QTreeWidget>("Log").topLevelItem(0)->foreground(2).color(), ui::theme().text);
        }
    }

    void wrappedExpressionsAreShownWhole() {
        Designer designer;
        designer.addState("Idle", {0, 0});
        designer.addState("Other", {200, 0});
        // Those of an odd length have a mistake, which is spelt out underneath.
        for (const int terms : {3, 4, 8, 9, 40}) {
            const QString call =
                (terms % 2 == 1 ? "message(" : "heal(") + QStringList(terms, "distanceTo(home)").join(" + ") + ')';
            designer.window.document().editMachine(
                "Type", [&](Machine& machine) { machine.states.edit(findState(machine, "Idle")).act = {call}; });
            designer.pick("Other");
            designer.pick("Idle");
            QCOMPARE(hiddenLinesOf(designer, "Do"), 0);
            for (const int width : {1366, 1600}) {
                designer.window.resize(width, 950);
                designer.menu("View", "Reset the panels");
                QCOMPARE(hiddenLinesOf(designer, "Do"), 0);
            }
        }
    }

    void aChoiceCellCompletesWhatIsTyped() {
        Designer designer("Monster");
        designer.press(Qt::CTRL | Qt::Key_4);
        designer.showPanel("Diplomacy");
        designer.addRow("Diplomacy");
        const auto typed = [&](const QString& text) {
            designer.fillCell("Diplomacy", 0, 1, text);
            return designer.scenario().diplomacy.first().stance;
        };
        QCOMPARE(typed("en"), Stance::Enemy);
        QCOMPARE(typed("NEU"), Stance::Neutral);
        designer.type("a\n");
        QCOMPARE(designer.scenario().diplomacy.first().stance, Stance::Ally);

        designer.pick("Patrol");
        const QString list = "Transitions; the first wins";
        designer.fillCell(list, 0, 1, "fl");
        QCOMPARE(designer.transitions().first(), "Patrol → Flee: PlayerIsNear");
        designer.type("Att");
        designer.press(Qt::Key_Backspace);
        designer.type("\n");
        QCOMPARE(designer.transitions().first(), "Patrol → Att: PlayerIsNear");
    }
};

SANDTABLE_TEST(ShownFieldsTest)
#include "shown_fields_test.moc"
