#include "render/dense_machines.h"
#include "render/pictures.h"
#include "support/test.h"
#include "support/tool.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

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

    void aLargeSvgIsOneDocumentWithEveryState() {
        QXmlStreamReader svg(render::diagramPicture(chain(4500, {250, 0}), render::PictureFormat::Svg).bytes);
        QHash<QString, int> counts;
        while (!svg.atEnd())
            if (svg.readNext() == QXmlStreamReader::StartElement)
                ++counts[svg.name().toString()];
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
        QCOMPARE(counts["svg"], 1);
        QCOMPARE(counts["text"], 4500);
        QCOMPARE(counts["polyline"], 4499 + 1);
    }

    void aDenseMachinesPictureSaysWhatItLeavesOut() {
        Machine machine = chain(2, {250, 0});
        for (int more = 0; more < render::mostDrawnTransitions; ++more)
            addTransition(machine, {.source = 2, .target = 1, .when = "secret"});
        const Exported svg = render::diagramPicture(machine, render::PictureFormat::Svg);
        QVERIFY(svg.notices.value(0).contains("50,001 transitions"));
        QVERIFY(svg.bytes.contains("too many") && svg.bytes.contains(">50,000 transitions<"));
        QCOMPARE(svg.bytes.count(">Stop"), 2);
        QVERIFY(!svg.bytes.contains("secret"));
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
