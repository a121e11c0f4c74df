#include "app/designer.h"
#include "base/files.h"
#include "debug/replays.h"
#include "formats/sandtable/document_file.h"
#include "preview/live_widgets.h"
#include "sim/watcher.h"
#include "support/test.h"
#include "trials/testing.h"

#include <QLabel>
#include <QTreeWidget>

using namespace sandtable;
using test::Designer;

class WithoutMapWindowTest : public QObject {
    Q_OBJECT

    static void open(Designer& designer, const QString& name, QByteArray text) {
        writeFile(designer.folder.filePath(name), text.replace('\'', '"'));
        designer.open(designer.folder.filePath(name));
    }

    static void openDialogue(Designer& designer) {
        open(designer, "smith.sandtable", R"({'sandtable': 1, 'machines': [{'name': 'Smith', 'interval': 0.5,
            'variables': [{'name': 'price', 'value': 30}],
            'inputs': [{'name': 'HasOre', 'type': 'bool'}, {'name': 'Trust', 'range': [0, 10]}],
            'actions': [{'name': 'Say', 'parameters': [{'name': 'line', 'type': 'text'}]}],
            'events': [{'name': 'offer', 'parameters': [{'name': 'gold', 'type': 'number'}]}],
            'functions': [{'name': 'Friendly', 'value': 'HasOre and Trust > 6'}],
            'states': [
              {'name': 'Greeting', 'enter': ['Say(\'Well met. The forge is hot, and I have no time for idle talk, so what do you want?\')'],
               'transitions': [{'on': 'trade', 'to': 'Haggling'}, {'on': 'again', 'to': 'Greeting'},
                               {'when': 'Friendly', 'to': 'Sold'}]},
              {'name': 'Haggling', 'enter': ['Say(\'Name your price.\')'],
               'transitions': [{'on': 'offer', 'when': 'offer.gold >= price', 'to': 'Sold'}]},
              {'name': 'Sold', 'enter': ['Say(\'It is yours.\')']}]}]})");
    }

    static void key(QTest::KeyAction action, Qt::Key key) {
        QTest::sendKeyEvent(action, QGuiApplication::focusWindow(), key, QString(), {});
    }

    /// Pauses first, so that only these ticks pass.
    static void step(Designer& designer, int ticks) {
        designer.window.playback().pause();
        for (int tick = 0; tick < ticks; ++tick)
            designer.press(Qt::Key_F8);
    }

    static void click(Designer& designer, const QString& button) {
        designer.clickButton(button);
        designer.waitUntil([&] { return !designer.window.playback().isPlaying(); });
    }

    static QString input(Designer& designer, int index) {
        sim::Watcher watcher(*designer.window.playback().simulation(), designer.window.playback().followed());
        return watcher.text(watcher.value(engine::Op::Input, index), watcher.program().inputs[index].type);
    }

    static QStringList transcript(Designer& designer) {
        QStringList lines;
        for (QTreeWidgetItemIterator item(&designer.the<QTreeWidget>("Transcript")); *item; ++item)
            lines << ((*item)->foreground(1).color().alpha() < 255 ? "ahead: " : "") + (*item)->text(1).left(19);
        return lines;
    }

    static QStringList eventButtons(Designer& designer) {
        QStringList names;
        for (const ui::EventButton* button : designer.window.findChildren<ui::EventButton*>())
            if (button->isVisible())
                names << button->text();
        return names;
    }

    static qsizetype sends(Designer& designer) {
        return std::ranges::count(designer.window.playback().recording()->recipe().orders, CommandKind::Send,
                                  &Intervention::kind);
    }

private slots:
    void aDialogueIsClickedThroughRewoundAndMadeATest() {
        Designer designer;
        openDialogue(designer);
        QVERIFY(!designer.scenario().hasMap() && !designer.map().isVisible());
        step(designer, 1);
        QCOMPARE(eventButtons(designer), (QStringList{"trade", "again"}));
        click(designer, "again");
        click(designer, "trade");
        QCOMPARE(eventButtons(designer), QStringList{"offer"});
        QCOMPARE(designer.control("Active states").accessibleDescription(), "Haggling");
        designer.fill("gold of offer", "lots");
        click(designer, "offer");
        QVERIFY(designer.message().contains("“lots” is not a value"));
        designer.fill("gold of offer", "40");
        click(designer, "offer");
        QCOMPARE(transcript(designer),
                 (QStringList{"starts in Greeting", "Say(\"Well met. The ", "again", "Greeting → Greeting",
                              "Say(\"Well met. The ", "trade", "Greeting → Haggling", "Say(\"Name your pric",
                              "offer(40)", "Haggling → Sold", "Say(\"It is yours.\")"}));
        QVERIFY(designer.window.playback().thought());

        designer.menu("Debug", "Make this a test");
        QCOMPARE(designer.document().tests.value(0).interventions.size(), 3);
        const Document saved = readDocument(designer.saved());
        QVERIFY(!saved.scenarios[0].hasMap() && saved.kinds.isEmpty());
        QCOMPARE(trials::runTests(saved, saved.tests, {}).passed(), 1);

        auto& list = designer.the<QTreeWidget>("Transcript");
        designer.clickOn(*list.viewport(), list.visualItemRect(list.topLevelItem(7)).center());
        QCOMPARE(designer.active(), "Haggling");
        QCOMPARE(transcript(designer).mid(8),
                 (QStringList{"ahead: offer(40)", "ahead: Haggling → Sold", "ahead: Say(\"It is yours.\")"}));
    }

    void switchesAndSlidersSetInputs() {
        Designer designer;
        openDialogue(designer);
        designer.clickButton("Start");
        QVERIFY(designer.window.playback().isPlaying());
        designer.clickOn(designer.control("Input HasOre"));
        QWidget& slider = designer.control("Slider of Trust");
        designer.dragOn(slider, {6, slider.height() / 2}, {slider.width() - 1, slider.height() / 2});
        designer.waitUntil([&] { return designer.active() == "Sold"; });
        QCOMPARE(input(designer, 1), "10");
    }

    void anArrowsButtonMakesItsConditionTrue() {
        Designer designer;
        openDialogue(designer);
        step(designer, 1);
        designer.click(designer.diagram(), designer.arrow(2).label.center());
        QCOMPARE(designer.window.document().selection().idsOf(Part::Transition), QList{designer.arrow(2).id});
        QCOMPARE(designer.active(), "Greeting");
        designer.clickOn(designer.control("Take Greeting → Sold"));
        designer.waitUntil([&] { return designer.active() == "Sold"; });
        QCOMPARE(input(designer, 0) + ' ' + input(designer, 1), "true 7");
        designer.menu("Debug", "Make the condition true");
        QCOMPARE(designer.message(), "It leaves “Greeting”, which is not active.");
    }

    void keysPlayThePlatformer() {
        Designer designer("Platformer");
        designer.press(Qt::Key_F5);
        designer.press(Qt::CTRL | Qt::Key_M);
        QVERIFY(designer.control("Preview").hasFocus());
        key(QTest::Press, Qt::Key_Right);
        key(QTest::Press, Qt::Key_Left);
        QTRY_COMPARE(input(designer, 0), "-1");
        key(QTest::Release, Qt::Key_Left);
        QTRY_COMPARE(input(designer, 0), "1");
        QVERIFY(designer.the<ui::KeyCap>("Key Right").isLit() && !designer.the<ui::KeyCap>("Key Left").isLit());
        key(QTest::Release, Qt::Key_Right);

        key(QTest::Press, Qt::Key_Space);
        for (const QEvent::Type type : {QEvent::KeyRelease, QEvent::KeyPress}) {
            QKeyEvent repeated(type, Qt::Key_Space, {}, {}, true);
            QCoreApplication::sendEvent(QGuiApplication::focusWindow(), &repeated);
        }
        QVERIFY(designer.window.playback().isPlaying() && designer.the<ui::KeyCap>("Key Space").isLit());
        QTRY_COMPARE(sends(designer), 1);
        key(QTest::Release, Qt::Key_Space);
        step(designer, 2);
        QVERIFY(transcript(designer).contains("Play(\"jump\")"));

        const debug::Recording& run = *designer.window.playback().recording();
        const Replay replay = debug::replayOf(designer.document(), run.recipe(), run.segment(0, run.end()));
        debug::Recording again(debug::recipeOf(designer.document(), replay));
        QVERIFY(!debug::firstMismatch(again, replay));
        QCOMPARE(again.simulation().activeNames(0).join(", "), designer.active());
    }

    void eachTickHasOneThinkAtSixtyASecond() {
        Designer designer("Platformer");
        for (int tick = 1; tick <= 7; ++tick) {
            step(designer, 1);
            QCOMPARE(designer.window.playback().simulation()->world().agents[0].thinks, tick);
        }
    }

    void losingTheFocusLetsGoAndRewindingKeepsTheFuture() {
        Designer designer("Platformer");
        designer.clickOn(designer.control("Positions"));
        key(QTest::Press, Qt::Key_Right);
        step(designer, 5);
        designer.clickOn(designer.diagram());
        QCOMPARE(input(designer, 0), "0");
        QCOMPARE(designer.the<QLabel>("Preview status").text(), "Click here to play with the keys.");
        key(QTest::Release, Qt::Key_Right);
        step(designer, 1);

        const debug::Tick end = designer.window.playback().recording()->end();
        for (int back = 0; back < 3; ++back)
            designer.press(Qt::Key_F7);
        QCOMPARE(input(designer, 0), "1");
        QCOMPARE(designer.window.playback().recording()->end(), end);
        designer.clickOn(designer.control("Positions"));
        designer.press(Qt::Key_Up);
        QCOMPARE(input(designer, 0), "0");
    }

    void aKeyIsBoundByPressingItAndATapIsNotLost() {
        Designer designer;
        openDialogue(designer);
        designer.select("HasOre");
        designer.clickButton("Bind a key");
        designer.press(Qt::Key_F5);
        QVERIFY(!designer.window.playback().isPlaying());
        designer.press(Qt::Key_Space);
        QCOMPARE(readDocument(designer.saved()).machines[0].inputs[0].keys, (QMap<QString, Literal>{{"Space", true}}));
        step(designer, 1);
        designer.fill("Input Trust", "9");
        designer.clickOn(designer.control("Active states"));
        designer.press(Qt::Key_Space);
        designer.waitUntil([&] { return input(designer, 0) == "false"; });
        QCOMPARE(designer.active(), "Sold");

        designer.clickOn(designer.control("Unbind Space"));
        QVERIFY(designer.machine().inputs[0].keys.isEmpty());
        designer.clickOn(designer.control("Active states"));
        designer.press(Qt::Key_Space);
        QVERIFY(!designer.window.playback().isPlaying());
    }

    void aMapIsAddedAndRemovedAndKeysWorkOnIt() {
        Designer designer("Platformer");
        const Scenario before = designer.scenario();
        designer.menu("Map", "Add a map");
        QVERIFY(designer.map().isVisible() && designer.window.playback().errors().empty());
        designer.clickOn(designer.map());
        designer.press(Qt::Key_Space);
        QCOMPARE(sends(designer), 1);
        designer.menu("Map", "Remove the map");
        QVERIFY(!designer.map().isVisible());
        QCOMPARE(designer.scenario().pieces, before.pieces);
        designer.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(designer.map().isVisible());
    }

    void newDocumentsAndChartsGetNoArena() {
        Designer designer;
        designer.menu("Help", "Welcome page");
        designer.clickButton("Machine without a map");
        QVERIFY(!designer.scenario().hasMap() && designer.machine().controls == Controls::Nothing);
        open(designer, "door.mmd", "stateDiagram-v2\n[*] --> Shut\nShut --> Open : Pushed\n");
        QVERIFY(!designer.scenario().hasMap());
        open(designer, "watch.sandtable", R"({'sandtable': 1, 'machines': [{'name': 'M',
            'states': [{'name': 'A', 'until': 'exists(\'Player\')'}]}]})");
        QVERIFY(designer.scenario().hasMap());
        designer.menu("File", "New without a map");
        designer.addState("Idle", {0, 0});
        step(designer, 1);
        QCOMPARE(transcript(designer), QStringList{"starts in Idle"});
    }
};

SANDTABLE_TEST(WithoutMapWindowTest)
#include "without_map_window_test.moc"
