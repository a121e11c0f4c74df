#include "app/debugger_steps.h"
#include "base/files.h"
#include "support/game_logs.h"
#include "support/gif.h"
#include "support/platform.h"
#include "support/test.h"

#include <QApplication>
#include <QDialog>
#include <QLabel>
#include <QPushButton>

using namespace sandtable;
using test::Designer;
using test::Gif;

/// Saving a stretch of a run as an animated picture.
class AnimatingTest : public QObject {
    Q_OBJECT

    static QString output(const Designer& designer) { return designer.folder.filePath("run.gif"); }
    static QString summary(Designer& designer) { return designer.the<QLabel>("Summary").text(); }

    /// The dialog is cancelled if `work` leaves it open.
    static void inAnimation(Designer& designer, const std::function<void()>& work) {
        designer.inDialog([&] { designer.menu("Debug", "Save an animated picture"); },
                          [&] {
                              work();
                              if (QApplication::activeModalWidget())
                                  designer.press(Qt::Key_Escape);
                          });
    }

    static void beginSaving(Designer& designer, const QString& path) {
        designer.inDialog([&] { designer.clickButton("Save…"); },
                          [&] {
                              designer.press(Qt::CTRL | Qt::Key_A);
                              designer.type(path + '\n');
                          });
    }

    static void save(Designer& designer) {
        beginSaving(designer, output(designer));
        designer.waitUntil([] { return !QApplication::activeModalWidget(); });
    }

    static void playTo(Designer& designer, debug::Tick tick) {
        designer.choose("Speed", "64×");
        designer.press(Qt::Key_F5);
        designer.waitUntil([&] { return tickOf(designer) >= tick; });
    }

private slots:
    void theChosenStretchIsSavedAndTheRunStays() {
        Designer designer("Monster");
        designer.menu("Debug", "Save an animated picture");
        QCOMPARE(designer.message(), "Play a run first.");
        playTo(designer, 80);
        debug::Tick paused = 0;
        inAnimation(designer, [&] {
            paused = tickOf(designer);
            designer.fill("From", "3");
            designer.fill("To", "2");
            QCOMPARE(summary(designer), "The picture must end later than it begins.");
            designer.fill("From", "1");
            designer.fill("Width", "480");
            designer.choose("Speed of the picture", "0.5×");
            QTRY_VERIFY(summary(designer).startsWith("21 frames of 480 × "));
            QVERIFY(summary(designer).contains("It plays for 2.0 s"));
            QTRY_VERIFY(!designer.the<QLabel>("To: frame").pixmap().isNull());
            save(designer);
        });
        QVERIFY2(designer.message().startsWith("The picture is saved as " + QDir::toNativeSeparators(output(designer))),
                 qPrintable(designer.message()));
        const Gif gif(output(designer));
        QCOMPARE(gif.delays, QList<int>(20, 100) << 1000);
        QCOMPARE(gif.frames[0].width(), 480);
        QVERIFY(test::pixelsThatDiffer(gif.frames.first(), gif.frames.last()) > 100);
        QCOMPARE(tickOf(designer), paused);
        QVERIFY(!designer.window.isWindowModified());
    }

    void aFailureIsSaidAndCancellingLeavesNoFile() {
        Designer designer("Monster");
        QVERIFY(test::makeLink(designer.folder.filePath("gone/run.gif"), designer.folder.filePath("link.gif")));
        playTo(designer, 200);
        inAnimation(designer, [&] {
            designer.fill("From", "1");
            designer.fill("To", "1.2");
            beginSaving(designer, designer.folder.filePath("link.gif"));
            QTRY_VERIFY_WITH_TIMEOUT(designer.control("From").isEnabled(), 60'000);
            QVERIFY2(summary(designer).startsWith("The picture is not saved."), qPrintable(summary(designer)));

            designer.fill("To", "10");
            designer.fill("Width", "1920");
            beginSaving(designer, output(designer));
            designer.clickOn(designer.control("Cancel"));
            QVERIFY(summary(designer).startsWith("181 frames"));
        });
        QVERIFY(!QFile::exists(output(designer)));
    }

    void aGamesLogIsDrawnToItsEnd() {
        Designer designer("Monster");
        writeFile(designer.folder.filePath("game.sandlog"), test::goblinsLog());
        designer.window.files().open(designer.folder.filePath("game.sandlog"));
        designer.settle();
        int frames = 0;
        inAnimation(designer, [&] {
            designer.clickOn(designer.control("To: slider"));
            designer.press(Qt::Key_End);
            designer.choose("Speed of the picture", "16×");
            frames = summary(designer).section(' ', 0, 0).toInt();
            save(designer);
        });
        const Gif gif(output(designer));
        QVERIFY(frames > 5);
        QCOMPARE(gif.frames.size(), frames);
        QVERIFY(test::pixelsThatDiffer(gif.frames.first(), gif.frames.last()) > 100);
    }
};

SANDTABLE_TEST(AnimatingTest)
#include "animating_test.moc"
