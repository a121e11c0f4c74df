#include "app/designer.h"
#include "base/files.h"
#include "base/lists.h"
#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"
#include "panels/compare/version_comparison.h"
#include "preview/map_pane.h"
#include "support/test.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QRandomGenerator>

using namespace sandtable;
using test::Designer;

/// Clicks, drags and types all over a real window.
class Monkey {
public:
    Monkey(Designer& designer, int seed) : m_designer(designer), m_random(seed) {}

    void act() {
        const int dice = m_random.bounded(100);
        if (dice < 42)
            onDiagram();
        else if (dice < 54)
            onMap();
        else if (dice < 66)
            onControl();
        else if (dice < 80)
            m_designer.type(
                pick<QString>({"Hunt\n", "health < 3\n", "(\n", "x = 1\n", "7\n", "Ünï \"çode\"\n", "\n", "stop()\t"}));
        else if (dice < 92)
            m_designer.press(pick(keys()));
        else
            fromMenu();
        while (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
    }

private:
    static QList<QKeyCombination> keys() {
        return {Qt::CTRL | Qt::Key_Z,
                Qt::CTRL | Qt::Key_Y,
                Qt::CTRL | Qt::Key_C,
                Qt::CTRL | Qt::Key_V,
                Qt::CTRL | Qt::Key_G,
                Qt::CTRL | Qt::Key_T,
                Qt::CTRL | Qt::Key_0,
                Qt::CTRL | Qt::Key_1,
                Qt::CTRL | Qt::Key_2,
                Qt::CTRL | Qt::Key_4,
                Qt::CTRL | Qt::Key_5,
                Qt::CTRL | Qt::Key_6,
                Qt::Key_F5,
                Qt::SHIFT | Qt::Key_F8,
                Qt::Key_Delete,
                Qt::Key_F2,
                Qt::Key_F7,
                Qt::Key_F8,
                Qt::Key_Escape,
                Qt::Key_Right,
                Qt::CTRL | Qt::Key_Up,
                Qt::ALT | Qt::Key_Return};
    }

    template <class T>
    T pick(const QList<T>& options) {
        return options[m_random.bounded(countOf(options))];
    }

    QPoint anywhereIn(const QWidget& widget) {
        return {1 + m_random.bounded(std::max(1, widget.width() - 2)),
                1 + m_random.bounded(std::max(1, widget.height() - 2))};
    }

    QPoint somewhereOfInterest() {
        const ui::DiagramView& view = m_designer.diagram();
        QList<QPointF> points{view.toScene(anywhereIn(view)), view.toScene(anywhereIn(view))};
        for (const StateId state : view.figure().order)
            points << view.figure().states[state].titleRect().center() << view.figure().states[state].box.bottomLeft();
        for (const render::ArrowShape& arrow : view.figure().arrows)
            points << pick<QPointF>({arrow.label.center(), arrow.path.last(), arrow.path[arrow.path.size() / 2]});
        const QPoint pixel = view.view().map(pick(points)).toPoint();
        return view.rect().adjusted(1, 1, -1, -1).contains(pixel) ? pixel : anywhereIn(view);
    }

    void onDiagram() {
        ui::DiagramView& view = m_designer.diagram();
        if (!view.isVisible())
            m_designer.press(Qt::CTRL | Qt::Key_1);
        const QPoint from = somewhereOfInterest();
        const QPoint to = somewhereOfInterest();
        if (m_random.bounded(4) == 0)
            m_designer.doubleClick(view, view.toScene(from));
        else
            m_designer.dragOn(view, from, m_random.bounded(4) == 0 ? from : to,
                              m_random.bounded(6) == 0 ? Qt::ControlModifier : Qt::NoModifier);
    }

    void onMap() {
        triggerOneOf(m_designer.window.findChild<ui::MapPane*>()->tools());
        const QPoint from = anywhereIn(m_designer.map());
        m_designer.dragOn(m_designer.map(), from, anywhereIn(m_designer.map()));
    }

    void onControl() {
        QList<QWidget*> controls = m_designer.window.findChildren<QWidget*>();
        controls.removeIf([](const QWidget* widget) {
            return widget->accessibleName().isEmpty() || widget->visibleRegion().isEmpty() ||
                   widget->accessibleName() == "Speed";
        });
        QWidget* control = pick(controls);
        m_designer.clickOn(*control, control->visibleRegion().boundingRect().center());
    }

    void triggerOneOf(QList<QAction*> actions) {
        actions.removeIf([](const QAction* action) { return !action->isEnabled(); });
        pick(actions)->trigger();
        m_designer.settle();
    }

    void fromMenu() {
        QList<QAction*> actions;
        for (const QAction* menu : m_designer.window.menuBar()->actions())
            if (menu->iconText() == "Add" || menu->iconText() == "Diagram" || menu->iconText() == "Edit" ||
                menu->iconText() == "Run" || menu->iconText() == "Debug")
                actions += menu->menu()->actions();
        for (const QAction* action : QList(actions))
            if (action->menu())
                actions += action->menu()->actions();
        triggerOneOf(actions);
    }

    Designer& m_designer;
    QRandomGenerator m_random;
};

/// One monkey at one window, and what was saved at each step of the undo history.
class Session : public QObject {
public:
    explicit Session(int seed) : seed(seed), designer(seed % 2 == 0 ? "Army" : "Monster"), m_monkey(designer, seed) {
        connect(&m_closer, &QTimer::timeout, this, &Session::closeDialog);
        m_closer.start(20);
        savedAt[0] = designer.saved();
        // So the marks of a comparison have to keep up with every edit.
        if (seed % 4 >= 2)
            designer.window.comparison().begin(
                [first = designer.document()] { return ui::OtherVersion{"the start", first}; });
        m_recording = connect(&history(), &QUndoStack::indexChanged, this,
                              [this](int index) { savedAt[index] = designer.saved(); });
    }
    ~Session() override { disconnect(m_recording); }

    QUndoStack& history() { return designer.window.document().history(); }

    void playUntil(int steps) {
        for (; m_steps < steps; ++m_steps) {
            designer.settle();
            m_monkey.act();
        }
    }

    void stop() {
        designer.press(Qt::CTRL | Qt::Key_1);
        disconnect(m_recording);
    }

    void moveTo(int index) {
        history().setIndex(index);
        // As the event loop would. Qt takes very long to delete hundreds of old forms at once.
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    const int seed;
    Designer designer;
    QMap<int, QByteArray> savedAt;

private:
    /// Questions get each of their answers in turn.
    void closeDialog() {
        QWidget* modal = QApplication::activeModalWidget();
        if (const auto* question = qobject_cast<QMessageBox*>(modal))
            question->buttons()[m_answers++ % question->buttons().size()]->click();
        else if (auto* dialog = qobject_cast<QDialog*>(modal))
            dialog->reject();
        else if (QWidget* popup = QApplication::activePopupWidget(); qobject_cast<QMenu*>(popup))
            popup->close();
    }

    Monkey m_monkey;
    QTimer m_closer;
    QMetaObject::Connection m_recording;
    int m_steps = 0;
    int m_answers = 0;
};

/// Qt Test's watchdog allows so long for each row. So a session takes many, each going on from the one before.
class MonkeyTest : public QObject {
    Q_OBJECT

    static constexpr int stepsInSession = 500;
    static constexpr int stepsInRow = 50;

    enum class Stage { Play, Undo, Redo };

    void play(int steps) {
        m_session->playUntil(steps);
        // With what is half typed.
        const Document copy = m_session->designer.recoveryCopy();
        QVERIFY2(!m_session->designer.message().startsWith("No recovery copy"),
                 qPrintable(m_session->designer.message()));
        QVERIFY(m_session->history().isClean() || !copy.machines.isEmpty());
    }

    void undoAll() {
        QUndoStack& history = m_session->history();
        QVERIFY(history.count() > 30);
        while (history.canUndo()) {
            m_session->moveTo(history.index() - 1);
            QCOMPARE(m_session->designer.saved(), m_session->savedAt[history.index()]);
        }
    }

    void redoAll() {
        QUndoStack& history = m_session->history();
        m_session->moveTo(0);
        const QString path = m_session->designer.folder.filePath("saved.sandtable");
        while (history.canRedo()) {
            m_session->moveTo(history.index() + 1);
            const QByteArray saved = m_session->designer.saved();
            QCOMPARE(saved, m_session->savedAt[history.index()]);
            writeFile(path, saved);
            QCOMPARE(writeDocument(openFile(path).document), saved);
        }
    }

    std::unique_ptr<Session> m_session;

private slots:
    void everyEditIsSavedUndoneAndRedoneExactly_data() {
        QTest::addColumn<int>("seed");
        QTest::addColumn<int>("steps");
        QTest::addColumn<Stage>("stage");
        // SANDTABLE_MONKEYS=100 searches further.
        for (int seed = 1; seed <= std::max(4, qEnvironmentVariableIntValue("SANDTABLE_MONKEYS")); ++seed) {
            for (int steps = stepsInRow; steps <= stepsInSession; steps += stepsInRow)
                QTest::addRow("%d-%d", seed, steps) << seed << steps << Stage::Play;
            QTest::addRow("%d-undo", seed) << seed << stepsInSession << Stage::Undo;
            QTest::addRow("%d-redo", seed) << seed << stepsInSession << Stage::Redo;
        }
    }

    void everyEditIsSavedUndoneAndRedoneExactly() {
        QFETCH(int, seed);
        QFETCH(int, steps);
        QFETCH(Stage, stage);
        if (!m_session || m_session->seed != seed) {
            m_session.reset();
            m_session = std::make_unique<Session>(seed);
        }
        play(steps);
        if (stage == Stage::Play)
            return;
        m_session->stop();
        stage == Stage::Undo ? undoAll() : redoAll();
    }

    void cleanupTestCase() { m_session.reset(); }
};

SANDTABLE_TEST(MonkeyTest)
#include "monkey_test.moc"
