#include "app/designer.h"
#include "base/geometry.h"
#include "support/test.h"
#include "widgets/look.h"

#include <QApplication>
#include <QPaintEngine>
#include <QToolButton>

using namespace sandtable;
using test::Designer;

namespace {

/// Takes down each text that is drawn on it, with its height on screen.
class TextTaker : public QPaintDevice, public QPaintEngine {
public:
    explicit TextTaker(QWidget& widget) : QPaintEngine(AllFeatures), m_like(widget.size(), QImage::Format_RGB32) {
        QPainter painter(this);
        widget.render(&painter, {}, {}, {});
    }

    QMap<QString, double> pixels;

    QPaintEngine* paintEngine() const override { return const_cast<TextTaker*>(this); }
    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/, const QRectF& /*from*/) override {}
    void drawPath(const QPainterPath& /*path*/) override {}
    void drawPolygon(const QPointF* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}
    void drawPolygon(const QPoint* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}
    void drawTextItem(const QPointF& /*at*/, const QTextItem& item) override {
        pixels[item.text()] = item.font().pixelSize() * painter()->transform().m11();
    }
    Type type() const override { return User; }

protected:
    int metric(PaintDeviceMetric metric) const override {
        switch (metric) {
        case PdmWidth: return m_like.width();
        case PdmHeight: return m_like.height();
        case PdmDevicePixelRatio: return 1;
        case PdmDevicePixelRatioScaled: return qRound(devicePixelRatioFScale());
        default: return 96;
        }
    }

private:
    QImage m_like;
};

void drawGuard(Designer& designer) {
    designer.addState("Watch", {-200, -100});
    designer.fill("Enter", "message(\"All quiet\")");
    designer.addState("Chase", {150, -100});
    designer.addState("Rest", {-50, 120});
    designer.drag(designer.diagram(), designer.edge("Watch"), designer.middle("Chase"));
    designer.type("Spotted: time > 1 and health > 20\n");
}

void rest(Designer& designer, QPointF at) {
    ui::DiagramView& view = designer.diagram();
    QTest::mouseMove(designer.window.windowHandle(), view.mapTo(&designer.window, view.view().map(at).toPoint()));
    designer.waitUntil([&] { return view.closeUp().has_value(); });
}

void groupWatchAndChase(Designer& designer) {
    designer.click(designer.diagram(), designer.middle("Watch"));
    designer.click(designer.diagram(), designer.middle("Chase"), Qt::ControlModifier);
    designer.press(Qt::CTRL | Qt::Key_G);
    designer.type("On duty\n");
}

} // namespace

class ReadingDiagramsTest : public QObject {
    Q_OBJECT

private slots:
    void fromAfarOnlyNamesAreShownAndDetailReturns() {
        Designer designer;
        drawGuard(designer);
        ui::DiagramView& view = designer.diagram();
        const QString action = "message(\"All quiet\")";
        QVERIFY(TextTaker(view).pixels.contains(action));
        designer.click(view, {-250, 150});
        view.zoomBy(0.45 / view.zoom());
        const QMap<QString, double> far = TextTaker(view).pixels;
        QCOMPARE(far.keys(), (QStringList{"!", "Chase", "Rest", "Spotted", "Watch"}));
        QVERIFY(std::ranges::min(far) >= 11);

        rest(designer, designer.middle("Watch"));
        QCOMPARE(TextTaker(view).pixels.value(action), 12);
        rest(designer, designer.arrow(0).label.center());
        QCOMPARE(TextTaker(view).pixels.value("time > 1 and health > 20"), 12);
        QVERIFY(!TextTaker(view).pixels.contains(action));
    }

    void anActiveStateIsDrawnInTheOppositeTheme() {
        Designer designer;
        drawGuard(designer);
        designer.press(Qt::Key_F8);
        const auto lightnessOf = [&](const QString& state) {
            const QPointF inside = designer.diagram().view().map(designer.box(state).bottomLeft() + QPointF(7, -5));
            return designer.diagram().grab().toImage().pixelColor(inside.toPoint()).lightness();
        };
        QVERIFY(std::abs(lightnessOf("Watch") - lightnessOf("Chase")) > 140);
        QVERIFY(std::abs(lightnessOf("Rest") - lightnessOf("Chase")) < 20);
    }

    void theOverviewComesWhenNeededAndLeadsThere() {
        Designer designer("Monster");
        ui::DiagramView& view = designer.diagram();
        QVERIFY(std::ranges::none_of(view.findChildren<QWidget*>(), &QWidget::isVisible));
        view.zoomBy(4);
        QWidget& overview = designer.control("Overview");
        designer.clickOn(overview, {7, 7});
        QVERIFY(view.visibleArea().contains(view.figure().bounds.topLeft()));
        designer.dragOn(overview, {7, 7}, overview.rect().bottomRight() - QPoint(6, 6));
        QVERIFY(view.visibleArea().contains(view.figure().bounds.bottomRight()));
        QVERIFY(designer.window.document().selection().items.isEmpty());
        designer.press(Qt::CTRL | Qt::SHIFT | Qt::Key_O);
        QVERIFY(!overview.isVisible());
    }

    void aGroupIsEnteredAsIfItWereTheWholeDiagram() {
        Designer designer;
        drawGuard(designer);
        designer.drag(designer.diagram(), designer.edge("Chase"), designer.middle("Rest"));
        designer.type("after 6 s\n");
        groupWatchAndChase(designer);
        ui::DiagramView& view = designer.diagram();
        designer.press(Qt::CTRL | Qt::Key_Period);
        const QByteArray folded = designer.saved();
        designer.press(Qt::ALT | Qt::Key_Right);
        const QMap<QString, double> texts = TextTaker(view).pixels;
        QVERIFY(texts.contains("Chase") && texts.contains("to Rest") && !texts.contains("Rest"));
        QCOMPARE(designer.saved(), folded);

        designer.addState("Eat", designer.box("On duty").topLeft() + QPointF(60, -90));
        QCOMPARE(designer.state("Eat").parent, findState(designer.machine(), "On duty"));
        designer.clickOn(designer.control("Go to Machine"));
        QCOMPARE(view.figure().order.size(), 5);
        QVERIFY(view.visibleArea().contains(view.figure().bounds));

        designer.contextMenu(designer.middle("On duty"), {"Enter the group"});
        designer.press(Qt::Key_Escape);
        QCOMPARE(view.entered(), rootState);
        designer.press(Qt::ALT | Qt::Key_Right);
        designer.select("Rest");
        QCOMPARE(view.entered(), rootState);
    }

    void aCommentMadeInAnEnteredGroupIsShownThere() {
        Designer designer;
        drawGuard(designer);
        groupWatchAndChase(designer);
        designer.press(Qt::ALT | Qt::Key_Right);
        designer.press(Qt::CTRL | Qt::SHIFT | Qt::Key_M);
        designer.type("Too easy\n");
        const render::CommentShape comment = designer.diagram().figure().comments.at(0);
        QVERIFY(comment.isShown && !comment.box.intersects(designer.box("On duty")));
    }

    void undoingTheEnteredGroupShowsAllAgain() {
        Designer designer;
        drawGuard(designer);
        groupWatchAndChase(designer);
        designer.press(Qt::ALT | Qt::Key_Right);
        designer.press(Qt::CTRL | Qt::Key_Z);
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(designer.diagram().figure().order.size(), 3);
    }

    void theViewFollowsTheActiveState() {
        Designer designer;
        drawGuard(designer);
        ui::DiagramView& view = designer.diagram();
        view.zoomBy(3 / view.zoom());
        view.centreOn({0, 600});
        designer.press(Qt::CTRL | Qt::SHIFT | Qt::Key_A);
        designer.press(Qt::Key_F8);
        designer.waitUntil([&] { return view.visibleArea().contains(designer.box("Watch")); });
        QVERIFY(!view.visibleArea().contains(designer.box("Chase")));
        designer.press(Qt::SHIFT | Qt::Key_F8);
        designer.waitUntil([&] { return view.visibleArea().contains(designer.box("Chase")); });
    }
};

SANDTABLE_TEST(ReadingDiagramsTest)
#include "reading_diagrams_test.moc"
