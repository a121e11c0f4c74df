#include "app/designer.h"
#include "base/lists.h"
#include "formats/document_file.h"
#include "preview/map_pane.h"
#include "support/test.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialog>
#include <QMenuBar>
#include <QRandomGenerator>

using namespace sandtable;
using test::Designer;

namespace {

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
        triggerOneOf(actions);
    }

    Designer& m_designer;
    QRandomGenerator m_random;
};

/// As the event loop would. Qt takes very long to delete hundreds of them at once.
void dropOldForms() {
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private slots:
    void everyEditIsSavedUndoneAndRedoneExactly_data() {
        QTest::addColumn<int>("seed");
        // SANDTABLE_MONKEYS=100 searches further.
        for (int seed = 1; seed <= std::max(4, qEnvironmentVariableIntValue("SANDTABLE_MONKEYS")); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void everyEditIsSavedUndoneAndRedoneExactly() {
        QFETCH(int, seed);
        Designer designer(seed % 2 == 0 ? "Army" : "Monster");
        QTimer closer;
        connect(&closer, &QTimer::timeout, [] {
            if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget()))
                dialog->reject();
            else if (QWidget* popup = QApplication::activePopupWidget(); qobject_cast<QMenu*>(popup))
                popup->close();
        });
        closer.start(20);
        QUndoStack& history = designer.window.document().history();
        QMap<int, QByteArray> savedAt{{0, designer.saved()}};
        const auto record =
            connect(&history, &QUndoStack::indexChanged, [&](int index) { savedAt[index] = designer.saved(); });
        Monkey monkey(designer, seed);
        for (int step = 0; step < 500; ++step) {
            designer.settle();
            monkey.act();
        }
        designer.press(Qt::CTRL | Qt::Key_1);
        disconnect(record);
        QVERIFY(history.count() > 30);
        while (history.canUndo()) {
            history.undo();
            dropOldForms();
            QCOMPARE(designer.saved(), savedAt[history.index()]);
        }
        while (history.canRedo()) {
            history.redo();
            dropOldForms();
            QCOMPARE(designer.saved(), savedAt[history.index()]);
            QCOMPARE(writeDocument(readDocument(designer.saved())), designer.saved());
        }
    }
};

SANDTABLE_TEST(MonkeyTest)
#include "monkey_test.moc"
