#include "app/designer.h"
#include "base/files.h"
#include "base/lists.h"
#include "support/platform.h"
#include "support/test.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProcess>
#include <QTreeWidget>

using namespace sandtable;
using test::Designer;

namespace {

QStringList monsterRows() {
    return {"Patrol → Attack: PlayerIsNear", "Attack → Flee: OwnHealth < 25", "Attack → Patrol: PlayerIsDead",
            "Flee → Patrol: NOT PlayerIsNear"};
}

void typeAndDeclare(Designer& designer, const QString& condition) {
    designer.type(condition);
    designer.press(Qt::ALT | Qt::Key_Return);
    designer.type("\n");
}

void drawMonster(Designer& designer) {
    ui::DiagramView& diagram = designer.diagram();
    designer.addState("Patrol", {-200, -80});
    designer.drag(diagram, designer.edge("Patrol"), {160, -80});
    designer.type("Attack\n");
    typeAndDeclare(designer, "PlayerIsNear");
    designer.addState("Flee", {0, 130});
    designer.drag(diagram, designer.edge("Attack"), designer.middle("Flee"));
    typeAndDeclare(designer, "OwnHealth < 25");
    designer.drag(diagram, designer.edge("Attack"), designer.middle("Patrol"));
    typeAndDeclare(designer, "PlayerIsDead");
    designer.drag(diagram, designer.edge("Flee"), designer.middle("Patrol"));
    designer.type("NOT PlayerIsN\t\n");
}

void bindToTheWorld(Designer& designer) {
    const QList<std::pair<QString, QString>> previews{
        {"PlayerIsNear", "count(enemies(9)) > 0"}, {"OwnHealth", "health"}, {"PlayerIsDead", "not exists(\"Player\")"}};
    for (const auto& [input, preview] : previews) {
        designer.select(input);
        designer.fill("Preview", preview);
    }
    const QList<std::pair<QString, QString>> orders{{"Patrol", "patrol(\"Rounds\")"},
                                                    {"Attack", "attack(nearest(enemies(9)))"},
                                                    {"Flee", "fleeFrom(nearest(enemies(9)))"}};
    for (const auto& [state, order] : orders) {
        designer.click(designer.diagram(), designer.middle(state));
        designer.fill("Do", order);
    }
}

} // namespace

class MonsterTest : public QObject {
    Q_OBJECT

private slots:
    void isBuiltRunSteppedAndExportedByMouseAndKeys() {
        Designer designer;
        drawMonster(designer);
        QCOMPARE(designer.transitions(), monsterRows());
        QCOMPARE(findNamed(designer.machine().inputs, "OwnHealth")->type, expr::Base::Number);
        bindToTheWorld(designer);
        designer.press(Qt::CTRL | Qt::Key_L);
        QVERIFY(designer.box("Patrol").right() < designer.box("Attack").left());

        designer.clickButton("Step");
        QCOMPARE(designer.active(), "Patrol");
        QCOMPARE(designer.window.playback().simulation()->now(), 50);
        designer.clickButton("Next change");
        designer.waitUntil([&] { return !designer.window.playback().isPlaying(); });
        QCOMPARE(designer.active(), "Attack");
        QCOMPARE(designer.the<QLabel>("PlayerIsNear").text(), "true");
        designer.choose("Speed", "64×");
        designer.clickButton("Play");
        designer.waitUntil([&] { return designer.active() != "Attack"; });
        designer.clickButton("Pause");
        QVERIFY(!designer.window.playback().isPlaying());

        designer.inDialog([&] { designer.press(Qt::CTRL | Qt::Key_E); },
                          [&] {
                              designer.fill("File", designer.folder.filePath("monster.lua"));
                              designer.clickButton("Export");
                          });
        test::needTool("lua5.4");
        QProcess lua;
        lua.setWorkingDirectory(designer.folder.path());
        lua.start("lua5.4", {"-e", R"(
            local answers = {PlayerIsNear = true, OwnHealth = 10, PlayerIsDead = false}
            local host = setmetatable({}, {__index = function(_, name) return function() return answers[name] end end})
            local m = require("monster").new(host)
            m:think(0) io.write(m:active()[1], " ") m:think(0.1) io.write(m:active()[1]))"});
        QVERIFY(lua.waitForFinished());
        QCOMPARE(lua.readAllStandardOutput() + lua.readAllStandardError(), "Attack Flee");
    }

    void isPastedFromASpreadsheetAndDrivenFromTheWatch() {
        Designer designer;
        QApplication::clipboard()->setText(
            "State\tCondition\tNext\r\nPatrol\tPlayerIsNear\tAttack\r\nAttack\tOwnHealth < 25\tFlee\r\n"
            "\tPlayerIsDead\tPatrol\r\nFlee\tNOT PlayerIsNear\tPatrol\r\n");
        designer.click(designer.diagram(), {0, 0});
        designer.press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(designer.transitions(), monsterRows());
        QCOMPARE(designer.window.document().history().undoText(), "Lay out");

        designer.press(Qt::Key_F8);
        designer.fill("OwnHealth", "80");
        designer.clickOn(designer.control("PlayerIsNear"));
        designer.press(Qt::SHIFT | Qt::Key_F8);
        QCOMPARE(designer.active(), "Attack");
        designer.fill("OwnHealth", "24");
        designer.press(Qt::SHIFT | Qt::Key_F8);
        QCOMPARE(designer.active(), "Flee");
    }

    void isTypedIntoTheTable() {
        Designer designer;
        designer.press(Qt::CTRL | Qt::Key_2);
        const QStringList rows = monsterRows();
        for (int row = 0; row < rows.size(); ++row) {
            designer.fillCell("Transitions", row, 0, rows[row].section(' ', 0, 0));
            designer.fillCell("Transitions", row, 1, rows[row].section(": ", 1));
            designer.fillCell("Transitions", row, 2, rows[row].section(' ', 2, 2).chopped(1));
        }
        QCOMPARE(designer.transitions(), rows);
        QVERIFY(!designer.window.playback().simulation());
        designer.press(Qt::Key_F5);
        QVERIFY(designer.message().contains("PlayerIsNear"));

        designer.showPanel("Problems");
        auto& problems = designer.the<QTreeWidget>("Problems");
        designer.clickOn(*problems.viewport(), problems.visualItemRect(problems.topLevelItem(1)).center());
        QCOMPARE(designer.window.document().selection().items, (QList<Item>{{Part::Transition, 1}}));
        designer.clickButton("Declare all unknown names");
        designer.press(Qt::Key_F8);
        QCOMPARE(designer.active(), "Patrol");
    }

    void theCodeViewFollowsEdits() {
        Designer designer("Monster");
        designer.press(Qt::CTRL | Qt::Key_3);
        auto& code = designer.the<QPlainTextEdit>("Code");
        QTRY_VERIFY(code.toPlainText().contains("OwnHealth"));
        designer.select("OwnHealth");
        designer.fill("Name", "Vigour");
        QTRY_VERIFY(code.toPlainText().contains("Vigour"));
        QVERIFY(!code.toPlainText().contains("OwnHealth"));
    }
};

SANDTABLE_TEST(MonsterTest)
#include "monster_test.moc"
