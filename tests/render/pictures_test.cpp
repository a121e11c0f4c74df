#include "render/pictures.h"
#include "support/test.h"
#include "support/tool.h"

#include <QRegularExpression>

using namespace sandtable;

class PicturesTest : public QObject {
    Q_OBJECT

    /// A chain of states, each `step` from the one before.
    static Machine chain(int count, QPointF step) {
        Machine machine;
        for (int index = 0; index < count; ++index) {
            const StateId state = addState(machine, rootState, QString("Stop%1").arg(index));
            machine.diagram.placements.edit(state).position = step * index;
            if (index > 0)
                addTransition(machine, {.source = state - 1, .target = state});
        }
        return machine;
    }

private slots:
    void aPdfPageIsWithinTheLimitAndKeepsItsText_data() {
        QTest::addColumn<int>("count");
        QTest::addColumn<QPointF>("step");
        QTest::newRow("small") << 3 << QPointF(250, 0);
        QTest::newRow("wide") << 100 << QPointF(250, 0);
        QTest::newRow("so tall that a view would show no text") << 200 << QPointF(0, 500);
    }

    void aPdfPageIsWithinTheLimitAndKeepsItsText() {
        QFETCH(int, count);
        QFETCH(QPointF, step);
        const Exported pdf = render::diagramPicture(chain(count, step), render::PictureFormat::Pdf);
        static const QRegularExpression sides(R"(Page size:\s*([\d.]+) x ([\d.]+) pts)");
        const QRegularExpressionMatch page = sides.match(test::runTool("pdfinfo", {"-"}, pdf.bytes).out);
        QVERIFY(page.hasMatch());
        QVERIFY2(std::max(page.captured(1).toDouble(), page.captured(2).toDouble()) <= 14'400,
                 qPrintable(page.captured()));
        // It gives only the text that lies on the page.
        QCOMPARE(test::runTool("pdftotext", {"-", "-"}, pdf.bytes).out.count("Stop"), count);
        QCOMPARE(pdf.notices.size(), count > 3 ? 1 : 0);
    }

    void qtReadsEveryPng_data() {
        QTest::addColumn<QPointF>("step");
        QTest::newRow("wide") << QPointF(40'000, 0);
        QTest::newRow("wide and tall") << QPointF(9000, 9000);
    }

    void qtReadsEveryPng() {
        QFETCH(QPointF, step);
        const Exported png = render::diagramPicture(chain(2, step), render::PictureFormat::Png);
        const QImage image = QImage::fromData(png.bytes);
        QVERIFY(!image.isNull() && image.width() <= 16'000);
        QImage blank(40, 30, image.format());
        blank.fill(Qt::white);
        QVERIFY2(image.copy(image.width() - 40, image.height() - 30, 40, 30) != blank, "The last state is missing.");
        QCOMPARE(png.notices.size(), 1);
    }

    void theFarthestPositionsStillGiveFiles() {
        const Machine machine = chain(4, {1e9, 0});
        QCOMPARE(QImage::fromData(render::diagramPicture(machine, render::PictureFormat::Png).bytes).width(), 16'000);
        QVERIFY(test::runTool("pdfinfo", {"-"}, render::diagramPicture(machine, render::PictureFormat::Pdf).bytes)
                    .succeeded);
        QCOMPARE(render::diagramPicture(machine, render::PictureFormat::Svg).bytes.count(">Stop"), 4);
    }
};

SANDTABLE_TEST(PicturesTest)
#include "pictures_test.moc"
