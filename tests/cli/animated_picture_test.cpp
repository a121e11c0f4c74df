#include "animation/animation.h"
#include "animation/gif_writer.h"
#include "base/files.h"
#include "cli/shell.h"
#include "debug/recording.h"
#include "debug/replays.h"
#include "formats/sandtable/document_file.h"
#include "support/files.h"
#include "support/gif.h"
#include "support/test.h"

#include <QRandomGenerator>

using namespace sandtable;
using test::Gif;
using test::pixelsThatDiffer;

/// `run --picture OUT.gif`
class AnimatedPictureTest : public QObject {
    Q_OBJECT

    std::optional<test::Folder> m_folder;

    QString output() const { return m_folder->path("run.gif"); }
    test::Outcome run(const QString& file, const QStringList& options) const {
        return test::sandtable(QStringList{"run", file, "--picture", output()} + options);
    }

    static debug::Recipe recipeOf(const Document& document) {
        return {sim::makeSetup(document, document.scenarios[0]).setup, document.scenarios[0].seed};
    }

    static QImage frameOf(const QString& example, int width) {
        const Document document = test::example(example);
        const debug::Recording recording(recipeOf(document));
        animation::Subject subject = animation::subjectOf(document, recording.present(), 0);
        subject.width = width;
        return animation::Animation(recording, subject, {2, 2}).firstFrame();
    }

    /// Where the line between the map and the diagram is.
    static int dividerOf(const QImage& frame) {
        int x = frame.width() - 2;
        while (x > 0 && frame.pixelColor(x, 1) != render::Theme::light().border)
            --x;
        return x;
    }

    /// In a column, above the caption.
    static int darkPixelsAt(const QImage& frame, int x) {
        int count = 0;
        for (int y = 1; y < frame.height() - 37; ++y)
            count += qGray(frame.pixel(x, y)) < 110;
        return count;
    }

private slots:
    void init() { m_folder.emplace(); }

    void eachFrameShowsItsTickAndTheRunIsTheSame() {
        const QString monster = test::examplePath("monster");
        const test::Outcome outcome = run(monster, {"--from", "2", "--seconds", "5", "--width", "640"});
        QCOMPARE(outcome.err, "");
        QCOMPARE(outcome.out, test::sandtable({"run", monster, "--seconds", "5"}).out);
        const Gif gif(output());
        QVERIFY(gif.loopsForEver);
        QCOMPARE(gif.delays, QList<int>(60, 50) << 1000);

        const Document document = test::example("monster");
        const debug::Recording recording(recipeOf(document));
        animation::Subject subject = animation::subjectOf(document, recording.present(), 0);
        subject.width = 640;
        for (const int frame : {0, 31, 60}) {
            const QImage painted = animation::Animation(recording, subject, {40 + frame, 40 + frame}).firstFrame();
            const int faults = pixelsThatDiffer(gif.frames[frame], painted);
            QVERIFY2(faults < 40, qPrintable(QString("%1 pixels in frame %2").arg(faults).arg(frame)));
            QVERIFY(pixelsThatDiffer(gif.frames[frame == 0 ? 10 : frame - 10], painted) > 100);
        }
    }

    void theOptionsChooseWhatIsDrawn() {
        const auto lastFrame = [&](const QString& example, const QStringList& options) {
            QFile::remove(output());
            run(test::examplePath(example), QStringList{"--from", "0.9", "--seconds", "1"} + options);
            return Gif(output()).frames.value(2);
        };
        const QImage both = lastFrame("monster", {});
        QCOMPARE(both.width(), 960);
        QCOMPARE(both.pixelColor(3, 3), render::Theme::light().canvas);
        QCOMPARE(lastFrame("monster", {"--dark"}).pixelColor(3, 3), render::Theme::dark().canvas);
        QCOMPARE(lastFrame("monster", {"--show", "both", "--agent", "Monster"}), both);
        const QImage map = lastFrame("monster", {"--show", "map"});
        const QImage diagram = lastFrame("monster", {"--show", "diagram"});
        QVERIFY(!map.isNull() && !diagram.isNull() && map != both && diagram != both && map != diagram);
        QVERIFY(!lastFrame("platformer", {}).isNull());
    }

    void noLabelRunsOverTheEdgeOfTheDiagram() {
        for (const QString& example : QStringList{"monster", "guard", "boss", "tactics", "platformer", "waves"}) {
            for (const int width : {320, 400, 640}) {
                const QImage frame = frameOf(example, width);
                for (const int x : {dividerOf(frame) + 1, dividerOf(frame) + 2, width - 3, width - 2})
                    QVERIFY2(darkPixelsAt(frame, x) == 0, qPrintable(QString("%1, %2 wide").arg(example).arg(width)));
            }
        }
    }

    void theBannerFitsANarrowMap() {
        for (const int width : {320, 640}) {
            const QImage frame = frameOf("waves", width);
            const int divider = dividerOf(frame);
            QVERIFY(divider > width / 3);
            QCOMPARE(darkPixelsAt(frame, 1) + darkPixelsAt(frame, divider - 1), 0);
            QVERIFY(qGray(frame.pixel(divider / 2, 4)) < 110);
        }
    }

    void aFasterPictureSkipsTicksAndKeepsTime() {
        QCOMPARE(run(test::examplePath("monster"), {"--from", "1", "--seconds", "7", "--speed", "3", "--width", "320"})
                     .status,
                 0);
        QCOMPARE(Gif(output()).delays, QList<int>(40, 50) << 1000);
        const animation::Clip clip{.from = 1, .to = 601, .ticksPerSecond = 60, .speed = 0.75};
        int length = 0;
        for (int frame = 0; frame + 1 < clip.frameCount(); ++frame)
            length += clip.delayOf(frame);
        QCOMPARE(length, 1333);
    }

    void aSavedRunIsDrawnAsItWasRecorded() {
        Document document = test::example("monster");
        debug::Recording recording(recipeOf(document));
        recording.seek(20);
        document.replay = debug::replayOf(document, recording.recipe(), recording.segment(0, 20));
        QCOMPARE(run(m_folder->write("bug.sandrun", writeDocument(document)), {"--width", "320"}).status, 0);
        const QByteArray replayed = readFile(output());
        QCOMPARE(Gif(output()).frames.size(), 20);
        QCOMPARE(run(test::examplePath("monster"), {"--seconds", "1", "--width", "320"}).status, 0);
        QCOMPARE(readFile(output()), replayed);
    }

    void whatCannotBeDrawnIsRefused_data() {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("cause");
        QTest::newRow("too long") << QStringList{"--seconds", "9000", "--speed", "1"} << "the limit is 1500";
        QTest::newRow("no time") << QStringList{"--seconds", "2", "--from", "2"} << "must end later than it begins";
        QTest::newRow("after the end") << QStringList{"--seconds", "2", "--from", "3"} << "--from";
        QTest::newRow("too wide") << QStringList{"--width", "5000"} << "1920";
        QTest::newRow("agent") << QStringList{"--agent", "Monstr"} << "“Monster”";
        QTest::newRow("show") << QStringList{"--show", "all"} << "map, diagram or both";
    }

    void whatCannotBeDrawnIsRefused() {
        QFETCH(const QStringList, options);
        QFETCH(const QString, cause);
        const test::Outcome outcome = run(test::examplePath("monster"), options);
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.err.contains(cause), qPrintable(outcome.err));
        QVERIFY(!QFile::exists(output()));
    }

    void aStillPictureTakesNoneOfTheOptions() {
        const QStringList command{"run", test::examplePath("monster"), "--picture", m_folder->path("end.png"),
                                  "--dark"};
        QVERIFY(test::sandtable(command).err.contains("--dark goes only with --picture OUT.gif."));
    }

    void upTo255ColoursInAFrameAreKeptExactly() {
        QRandomGenerator random(1);
        QImage frame(61, 47, QImage::Format_RGB32);
        frame.fill(Qt::white);
        animation::GifWriter writer(frame.size());
        QList<QImage> frames;
        for (const int changes : {200, 0, 1, 255, 2, 128}) {
            for (int change = 0; change < changes; ++change)
                frame.setPixel(random.bounded(61), random.bounded(47), random.generate() | 0xff000000);
            writer.add(frame, 5);
            frames << frame;
        }
        writeFile(output(), writer.finish());
        QCOMPARE(Gif(output()).frames, frames);
    }
};

SANDTABLE_TEST(AnimatedPictureTest)
#include "animated_picture_test.moc"
