#include "app/designer.h"
#include "base/error.h"
#include "base/files.h"
#include "formats/sandtable/document_file.h"
#include "formats/sandtable/packed_rows.h"
#include "support/memory.h"
#include "support/test.h"
#include "window/application.h"

#include <QProgressBar>
#include <QSignalSpy>

using namespace sandtable;
using test::Designer;

/// Work that throws, above all for want of memory, is refused with a message, and the document stays.
class FailuresTest : public QObject {
    Q_OBJECT

    static constexpr int spareMebibytes = 200;
    static constexpr const char* noMemory = "not enough memory";

    static void openHungry(Designer& designer) {
        const QString path = designer.folder.filePath("hungry.sandtable");
        writeFile(path, test::hungryDocument());
        designer.open(path);
        designer.fill("Note", "Unsaved");
    }

    static void verifyNothingIsLost(Designer& designer) {
        QCOMPARE(designer.machine().note, "Unsaved");
        designer.press(Qt::CTRL | Qt::Key_S);
        QVERIFY(readFile(designer.folder.filePath("hungry.sandtable")).contains("Unsaved"));
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(designer.machine().note, "");
    }

    /// What a job reports: its result, or the cause of its failure.
    static QString outcomeOf(const std::function<QString()>& work, const std::function<void()>& done = [] {}) {
        ui::Job<QString> job;
        QString outcome;
        job.start([=](const auto&) { return work(); },
                  [&](const QString& result) {
                      done();
                      outcome = result;
                  },
                  [&](const QString& cause) { outcome = cause; });
        return QTest::qWaitFor([&] { return !job.isRunning(); }, 120'000) ? outcome : "It never ended.";
    }

private slots:
    void initTestCase() {
        if (!test::canLimitMemory())
            QSKIP("Memory can be limited only on Linux, and without a sanitizer.");
    }

    /// First, since the stacks of earlier threads would be used again.
    void aJobThatGetsNoThreadFails() {
        {
            const test::MemoryLimit limit(1);
            QVERIFY(outcomeOf([] { return "done"; }).contains(noMemory));
        }
        QCOMPARE(outcomeOf([] { return "done"; }), "done");
    }

    void whateverAJobThrowsIsReported() {
        QCOMPARE(outcomeOf([]() -> QString { throw Error("Bad.", 3); }), "line 3: Bad.");
        QVERIFY(outcomeOf([]() -> QString { throw std::out_of_range("odd"); }).contains("went wrong: odd"));
        QCOMPARE(outcomeOf([] { return "done"; }, [] { throw Error("Late."); }), "Late.");
    }

    void aJobWithoutMemoryLeavesItsPanelReady_data() {
        QTest::addColumn<QString>("page");
        QTest::addColumn<QString>("button");
        QTest::newRow("tests") << "Tests" << "Run the tests";
        QTest::newRow("sweep") << "Sweeps" << "Run the sweep";
    }

    void aJobWithoutMemoryLeavesItsPanelReady() {
        QFETCH(QString, page);
        QFETCH(QString, button);
        Designer designer;
        openHungry(designer);
        designer.showPanel(page);
        // Other jobs may run out of memory too, and say so before or after this one.
        const QSignalSpy messages(&designer.window.document(), &ui::OpenDocument::messageWanted);
        const test::MemoryLimit limit(spareMebibytes);
        designer.clickButton(button);
        const QList<QProgressBar*> bars = designer.window.findChildren<QProgressBar*>();
        designer.waitUntil([&] { return std::ranges::none_of(bars, &QWidget::isVisible); });
        QVERIFY(std::ranges::any_of(messages, [](const QVariantList& arguments) {
            return arguments[0].toString().contains("could not run") && arguments[0].toString().contains(noMemory);
        }));
        verifyNothingIsLost(designer);
    }

    void aFileWithoutRoomIsNotOpened() {
        QString distinct;
        for (int tile = 1; tile <= 4096; ++tile)
            distinct += QString::number(tile) + ' ';
        const records::Band band = records::packRows(QStringList(64, distinct), records::Cells::Tiles)[0];
        const QByteArray bands = QString(R"({"width": 4096, "cells": "%1"},)").arg(band.cells).toLatin1().repeated(64);
        const QByteArray layers = ("{\"packedRows\": [" + bands.chopped(1) + "]},").repeated(16);
        Designer designer;
        const QString path = designer.folder.filePath("wide.sandtable");
        writeFile(path, R"({"sandtable": 1, "scenarios": [{"name": "S", "map": {"rows": ["."], "art": {"layers": [)" +
                            layers.chopped(1) + "]}}}]}");
        openHungry(designer);
        designer.press(Qt::CTRL | Qt::Key_S);
        const test::MemoryLimit limit(spareMebibytes);
        const QString said = designer.answer([&] { designer.window.files().open(path); }, "OK");
        QVERIFY2(said.contains(noMemory), qPrintable(said));
        verifyNothingIsLost(designer);
    }

    void aRunWithoutRoomIsRefused() {
        Designer designer;
        openHungry(designer);
        const test::MemoryLimit limit(spareMebibytes);
        ui::reportingFailure([&] { designer.window.document().selectScenario(1); });
        designer.press(Qt::Key_F5);
        QVERIFY2(designer.message().contains(noMemory), qPrintable(designer.message()));
        QVERIFY(!designer.window.playback().isPlaying());
        verifyNothingIsLost(designer);
    }

    void anEditThatAViewHasNoRoomForIsTakenBack() {
        Designer designer;
        openHungry(designer);
        std::vector<char> hoard;
        connect(&designer.window.document(), &ui::OpenDocument::changed, &designer.window, [&] {
            if (designer.machine().note == "Greedy")
                hoard.resize(1 << 30);
        });
        const test::MemoryLimit limit(spareMebibytes);
        ui::reportingFailure(
            [&] { designer.window.document().editMachine("Edit", [](Machine& machine) { machine.note = "Greedy"; }); });
        designer.settle();
        QVERIFY2(designer.message().contains(noMemory), qPrintable(designer.message()));
        QCOMPARE(designer.the<QPlainTextEdit>("Note").toPlainText(), "Unsaved");
        verifyNothingIsLost(designer);
    }
};

SANDTABLE_TEST(FailuresTest)
#include "failures_test.moc"
