#include "app/debugger_steps.h"
#include "panels/debug/lane_view.h"
#include "support/test.h"
#include "window/banner.h"

#include <QDockWidget>
#include <QScreen>
#include <QScrollBar>
#include <QSettings>
#include <QToolButton>

using namespace sandtable;
using test::Designer;

/// Who gets the window's room.
class PanelLayoutTest : public QObject {
    Q_OBJECT

    static QDockWidget& dock(Designer& designer, const QString& name) {
        return *designer.window.findChild<QDockWidget*>(name);
    }

    static QString arrangement(Designer& designer) {
        QString text;
        for (const char* name : {"outline", "inspector", "map"}) {
            const QRect box = dock(designer, name).isVisible() ? dock(designer, name).geometry() : QRect();
            QDebug(&text) << name << box;
        }
        QDebug(&text) << designer.diagram().size() << dock(designer, "watch").isVisible()
                      << dock(designer, "timeline").isVisible();
        return text;
    }

    static QRect inWindow(const QWidget& widget) { return {widget.mapTo(widget.window(), QPoint()), widget.size()}; }

    /// What a desktop of 1366 × 768 leaves beside its task bar and the window's title.
    static constexpr QSize laptop{1362, 692};

    static void shrinkToLaptop(Designer& designer) {
        designer.window.resize(laptop);
        designer.settle();
        designer.menu("View", "Reset the panels");
    }

private slots:
    void eachKeyGivesTheRoomAndThenBringsBackTheUsersSizes() {
        Designer designer("Monster");
        const QRect outline = dock(designer, "outline").geometry();
        const QPoint handle(outline.right() + 3, outline.center().y());
        designer.dragOn(designer.window, handle, handle + QPoint(70, 0));
        designer.waitUntil([&] { return dock(designer, "outline").width() > outline.width() + 50; });
        const QString own = arrangement(designer);
        const QSize diagram = designer.diagram().size();
        const QSize map = designer.map().size();
        const int timeline = dock(designer, "timeline").height();

        designer.press(Qt::CTRL | Qt::Key_B);
        QVERIFY(designer.diagram().width() > diagram.width() + 400 &&
                designer.diagram().height() > diagram.height() + 150);
        QVERIFY(dock(designer, "inspector").isVisible() && designer.diagram().hasFocus());
        designer.press(Qt::CTRL | Qt::Key_B);
        QCOMPARE(arrangement(designer), own);

        designer.press(Qt::CTRL | Qt::Key_M);
        QVERIFY(designer.map().width() > map.width() * 1.8 && designer.map().height() > map.height());
        QVERIFY(designer.map().hasFocus());
        designer.press(Qt::CTRL | Qt::Key_M);
        QCOMPARE(arrangement(designer), own);

        designer.press(Qt::CTRL | Qt::Key_M);
        designer.press(Qt::CTRL | Qt::Key_J);
        for (const char* name : {"why", "watch", "timeline", "map"})
            QVERIFY2(!dock(designer, name).visibleRegion().isEmpty(), name);
        QVERIFY(dock(designer, "timeline").height() > timeline);
        designer.press(Qt::CTRL | Qt::Key_J);
        QCOMPARE(arrangement(designer), own);
    }

    void theFirstWindowFitsItsScreen() {
        QSettings().clear();
        ui::MainWindow window;
        window.show();
        QCoreApplication::processEvents();
        const QSize screen = window.screen()->availableSize();
        QVERIFY(window.height() < screen.height());
        QVERIFY2(window.width() <= laptop.width(), qPrintable(QString::number(window.width())));
    }

    void everyExampleAndPageFitsALaptop() {
        Designer designer;
        shrinkToLaptop(designer);
        const auto overflows = [&] {
            return std::ranges::any_of(designer.window.findChildren<QToolButton*>("qt_toolbar_ext_button"),
                                       &QWidget::isVisible);
        };
        for (const QString& path : ui::Files::examples()) {
            designer.window.files().open(path);
            designer.settle();
            QVERIFY2(designer.diagram().width() >= 740 && designer.diagram().height() >= 440, qPrintable(path));
            for (const Qt::Key key : {Qt::Key_2, Qt::Key_3, Qt::Key_4, Qt::Key_5, Qt::Key_6, Qt::Key_1, Qt::Key_B,
                                      Qt::Key_M, Qt::Key_J, Qt::Key_J}) {
                designer.press(Qt::CTRL | key);
                QVERIFY2(designer.window.size() == laptop && !overflows(),
                         qPrintable(path + ' ' + QKeySequence(key).toString()));
            }
        }
    }

    void aNoticeCoversNoButton() {
        Designer designer("Hero");
        shrinkToLaptop(designer);
        const auto& banner = *designer.window.findChild<ui::Banner*>();
        designer.press(Qt::Key_F9);
        for (const Qt::Key page : {Qt::Key_2, Qt::Key_3, Qt::Key_4, Qt::Key_5, Qt::Key_6}) {
            emit designer.window.document().messageWanted("A notice\nof two lines");
            designer.press(Qt::CTRL | page);
            QVERIFY(banner.isVisible());
            for (const QAbstractButton* button : designer.window.centralWidget()->findChildren<QAbstractButton*>())
                if (button->isVisible() && !banner.isAncestorOf(button))
                    QVERIFY2(
                        !button->visibleRegion().translated(inWindow(*button).topLeft()).intersects(inWindow(banner)),
                        qPrintable(button->text()));
        }
        designer.press(Qt::CTRL | Qt::Key_4);
        const int height = designer.control("Unit kinds").height();
        designer.clickButton("Close");
        QVERIFY(designer.control("Unit kinds").height() > height);
    }

    void eachRegionHasALane() {
        Designer designer("Boss");
        designer.pick("Angry");
        designer.press(Qt::Key_F9);
        playOn(designer);
        const auto& lanes = designer.the<ui::LaneView>("Timeline");
        const auto at = [&](int agent, int lane) {
            return lanes.tipAt({qRound(lanes.xOf(3)), lanes.yOf(agent, lane)});
        };
        QCOMPARE(at(0, 0), "Boss, Phase\nProud");
        QCOMPARE(at(0, 1), "Boss, Moving\nClose in");
        QCOMPARE(at(0, 2), "Boss, Attacking\nWait");
        QCOMPARE(at(1, 0), "Player\nAttack");
    }

    void plotsHideNoLanesAndStayWithTheirDocument() {
        Designer designer("Boss");
        designer.window.resize(1366, 768);
        designer.settle();
        designer.menu("View", "Reset the panels");
        nextChange(designer);
        nextChange(designer);
        const auto& lanes = designer.the<ui::LaneView>("Timeline");
        const int hidden = lanes.verticalScrollBar()->maximum();
        const int height = lanes.height();
        designer.clickOn(designer.control("Plot"));
        designer.type("health + 0\n");
        QTRY_VERIFY(lanes.height() > height);
        const int step = lanes.height() - height;
        designer.type("might * 2\n");
        QTRY_COMPARE(lanes.height(), height + 2 * step);
        QVERIFY2(step >= 40, "a plot has room for its curve");
        const auto& plots = *designer.window.findChild<ui::Plots*>();
        QCOMPARE(plots.series().size(), 2U);
        QCOMPARE(lanes.tipAt({qRound(lanes.xOf(1)), lanes.yOf(0, 2)}), "Boss, Attacking\nWait");
        QVERIFY(lanes.verticalScrollBar()->maximum() <= hidden);

        const auto refusals = [&] {
            return std::ranges::count_if(
                dock(designer, "timeline").findChildren<QWidget*>(),
                [](const QWidget* widget) { return widget->isVisible() && widget->property("role") == "error"; });
        };
        designer.type("nonsense + 1\n");
        QCOMPARE(refusals(), 1);
        designer.menu("Examples", "Monster");
        QCOMPARE(refusals(), 0);
        QCOMPARE(designer.the<ui::ExpressionEdit>("Plot").text(), "");
        QVERIFY(plots.series().empty());
    }
};

SANDTABLE_TEST(PanelLayoutTest)
#include "panel_layout_test.moc"
