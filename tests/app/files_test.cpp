#include "app/designer.h"
#include "base/files.h"
#include "formats/sandtable/document_file.h"
#include "support/platform.h"
#include "support/test.h"

#include <QApplication>
#include <QScopeGuard>
#include <QSettings>
#include <QStandardPaths>

using namespace sandtable;
using test::Designer;

namespace {

const char* const handWritten = R"({"sandtable": 1, "machines": [{"name": "M", "states": [{"name": "Only"}]}]})";

QString openHandWritten(Designer& designer) {
    QString path = designer.folder.filePath("Мой файл.sandtable");
    writeFile(path, handWritten);
    designer.inDialog([&] { designer.press(Qt::CTRL | Qt::Key_O); }, [&] { designer.type(path + '\n'); });
    designer.settle();
    return path;
}

/// Gives what the other program wrote.
QByteArray changeBehindItsBack(const QString& path) {
    const QByteArray theirs = QByteArray(handWritten).replace("Only", "Theirs");
    writeFile(path, theirs);
    return theirs;
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void openingAndSavingChangesNothing() {
        Designer designer;
        const QString path = openHandWritten(designer);
        QVERIFY(designer.machine().diagram.placements[1].position);
        QVERIFY(!designer.window.isWindowModified());
        designer.press(Qt::Key_F8);
        QCOMPARE(designer.active(), "Only");
        designer.press(Qt::CTRL | Qt::Key_S);
        QCOMPARE(readFile(path), handWritten);
        QCOMPARE(ui::Files::recent().first(), path);
    }

    void fieldsShowTheOpenedDocumentAndLeavingThemChangesNothing() {
        Designer designer("Monster");
        QCOMPARE(designer.the<ui::ExpressionEdit>("Assume").text(), "not (PlayerIsNear and PlayerIsDead)");
        designer.clickOn(designer.control("Assume"));
        for (int field = 0; field < 30; ++field)
            designer.press(Qt::Key_Tab);
        QVERIFY(!designer.window.document().history().canUndo());
    }

    void savingTakesWhatIsStillBeingTyped() {
        Designer designer;
        const QString path = openHandWritten(designer);
        designer.clickOn(designer.control("Note"));
        designer.type("Half a thought");
        designer.press(Qt::CTRL | Qt::Key_S);
        QCOMPARE(readDocument(readFile(path)).machines[0].note, "Half a thought");
        QVERIFY(!designer.window.isWindowModified());
    }

    void theFirstDialogDoesNotStartInTheProgramsFolder() {
        Designer designer;
        QSettings().remove("recentFiles");
        const QScopeGuard restore([before = QDir::currentPath()] { QDir::setCurrent(before); });
        QDir::setCurrent(designer.folder.path());
        QCOMPARE(QDir(designer.window.files().folder()), QDir(designer.folder.path()));
        QDir::setCurrent(QCoreApplication::applicationDirPath());
        QCOMPARE(designer.window.files().folder(), QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    }

    void unsavedWorkIsAskedAbout() {
        Designer designer;
        designer.addState("Precious", {0, 0});
        const auto startNew = [&] { designer.press(Qt::CTRL | Qt::Key_N); };
        designer.inDialog(startNew, [&] { designer.clickButton("Cancel"); });
        QCOMPARE(stateNames(designer.machine()), QStringList{"Precious"});

        designer.inDialog([&] { designer.press(Qt::CTRL | Qt::Key_S); },
                          [&] { designer.type(designer.folder.filePath("kept") + '\n'); });
        designer.addState("More", {0, 150});
        designer.inDialog(startNew, [&] { designer.clickButton("Save"); });
        QVERIFY(stateNames(designer.machine()).isEmpty());
        QCOMPARE(stateNames(readDocument(readFile(designer.folder.filePath("kept.sandtable"))).machines[0]),
                 (QStringList{"Precious", "More"}));
    }

    void aMachineThatFillsAWordWithActiveStatesOpensAndRuns_data() {
        QTest::addColumn<int>("states");
        QTest::addColumn<bool>("isNested");
        QTest::newRow("62 regions") << 62 << false;
        QTest::newRow("63 levels") << 63 << true;
    }

    void aMachineThatFillsAWordWithActiveStatesOpensAndRuns() {
        QFETCH(int, states);
        QFETCH(bool, isNested);
        Machine machine;
        machine.name = "Full";
        StateId parent = isNested ? rootState : addState(machine, rootState, "P", StateKind::Parallel);
        for (int count = 1; count <= states; ++count)
            if (const StateId added = addState(machine, parent, QString("S%1").arg(count)); isNested)
                parent = added;
        Designer designer;
        const QString path = designer.folder.filePath("full.sandtable");
        writeFile(path, writeDocument({.machines = {machine}}));
        designer.open(path);
        designer.press(Qt::Key_F8);
        designer.press(Qt::Key_F8);
        QVERIFY2(designer.active().contains(QString("S%1").arg(states)), qPrintable(designer.active()));
    }

    void aBadFileIsNamedAndReplacesNothing() {
        Designer designer("Monster");
        const QString path = designer.folder.filePath("bad.sandtable");
        writeFile(path, "{\"sandtable\": 1,\n\"machines\": [}");
        const QString said = designer.answer([&] { designer.window.files().open(path); }, "OK");
        QVERIFY2(said.contains("bad.sandtable:2"), qPrintable(said));
        QCOMPARE(designer.machine().name, "Monster");
    }

    void aFileChangedByAnotherProgramIsNotOverwrittenUnasked() {
        Designer designer;
        const QString path = openHandWritten(designer);
        designer.addState("Mine", {0, 150});
        const QByteArray theirs = changeBehindItsBack(path);
        designer.inDialog([&] { designer.window.files().checkDisk(); }, [&] { designer.clickButton("Keep mine"); });
        designer.inDialog([&] { designer.press(Qt::CTRL | Qt::Key_S); }, [&] { designer.clickButton("Cancel"); });
        QCOMPARE(readFile(path), theirs);
        writeFile(path, theirs + '\n');
        designer.inDialog([&] { designer.window.files().checkDisk(); }, [&] { designer.clickButton("Load it"); });
        QCOMPARE(stateNames(designer.machine()), QStringList{"Theirs"});
    }

    void noDefaultAnswerDestroysWork_data() {
        QTest::addColumn<Qt::Key>("key");
        QTest::newRow("Enter") << Qt::Key_Return;
        QTest::newRow("Space") << Qt::Key_Space;
        QTest::newRow("Escape") << Qt::Key_Escape;
        QTest::newRow("closing") << Qt::Key_unknown;
    }

    void noDefaultAnswerDestroysWork() {
        QFETCH(Qt::Key, key);
        Designer designer;
        const auto shrug = [&] {
            key == Qt::Key_unknown ? void(QApplication::activeModalWidget()->close()) : designer.press(key);
        };
        const QString path = openHandWritten(designer);
        designer.addState("Mine", {0, 150});
        const QByteArray theirs = changeBehindItsBack(path);
        designer.inDialog([&] { designer.window.files().checkDisk(); }, shrug);
        designer.inDialog([&] { designer.press(Qt::CTRL | Qt::Key_S); }, shrug);
        designer.inDialog([&] { designer.press(Qt::CTRL | Qt::Key_E); },
                          [&] {
                              designer.fill("File", path);
                              designer.inDialog([&] { designer.clickButton("Export"); }, shrug);
                              designer.clickButton("Cancel");
                          });
        QCOMPARE(readFile(path), theirs);
        QCOMPARE(stateNames(designer.recoveryCopy().machines.value(0)), QStringList({"Only", "Mine"}));
        QCOMPARE(designer.window.document().history().count(), 1);

        const QString notes = designer.folder.filePath("notes.txt");
        writeFile(notes, "precious");
        designer.window.document().edit("Export", [](Document& document, ui::Selection&) {
            document.exports = {{.format = "lua", .file = "notes.txt", .onSave = true}};
        });
        QFile::remove(path);
        designer.inDialog([&] { designer.press(Qt::CTRL | Qt::Key_S); }, shrug);
        QCOMPARE(readFile(notes), "precious");
    }

    void loadingCanBeUndone() {
        Designer designer;
        const QString path = openHandWritten(designer);
        designer.addState("Mine", {0, 150});
        const QByteArray mine = designer.saved();
        const QByteArray theirs = changeBehindItsBack(path);
        designer.answer([&] { designer.window.files().checkDisk(); }, "Load it");
        designer.settle();
        designer.press(Qt::Key_F8);
        QCOMPARE(designer.active(), "Theirs");
        QVERIFY(!designer.window.isWindowModified());
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(writeDocument(designer.recoveryCopy()), mine);
        designer.press(Qt::Key_F8);
        QCOMPARE(designer.active(), "Only");
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(stateNames(designer.machine()), QStringList{"Only"});
        for (int step = 0; step < 2; ++step)
            designer.press(Qt::CTRL | Qt::Key_Y);
        designer.press(Qt::CTRL | Qt::Key_S);
        QCOMPARE(readFile(path), theirs);
        designer.press(Qt::CTRL | Qt::Key_Z);
        designer.press(Qt::CTRL | Qt::Key_S);
        QCOMPARE(readFile(path), mine);
    }

    void aDocumentWhoseFileIsGoneOrBrokenCountsAsUnsaved() {
        Designer designer;
        const QString path = openHandWritten(designer);
        QFile::remove(path);
        designer.window.files().checkDisk();
        designer.settle();
        QVERIFY(designer.window.isWindowModified());
        designer.press(Qt::CTRL | Qt::Key_S);
        writeFile(path, "{\n<<<<<<< HEAD");
        QVERIFY(!designer.window.isWindowModified());
        designer.answer([&] { designer.window.files().checkDisk(); }, "Keep mine");
        QVERIFY(designer.window.isWindowModified());
    }

    void aFailedLayoutLeavesTheDiagramAndSaysSo_data() {
        QTest::addColumn<QByteArray>("script");
        QTest::newRow("crashes") << QByteArray("kill -ABRT $$");
        QTest::newRow("hangs") << QByteArray("exec sleep 60");
    }

    void aFailedLayoutLeavesTheDiagramAndSaysSo() {
        QFETCH(QByteArray, script);
        Designer designer("Monster");
        const QString program = designer.folder.filePath("graphviz");
        test::skipOnWindows("It needs a POSIX shell.");
        writeFile(program, "#!/bin/sh\n" + script + '\n');
        QFile::setPermissions(program, QFile::ReadOwner | QFile::ExeOwner);
        const QByteArray before = designer.saved();
        ui::BackgroundLayout backgroundLayout(designer.window.document(), {.program = program, .timeLimitMs = 300});
        backgroundLayout.layOut(Direction::TopToBottom);
        designer.waitUntil([&] { return !backgroundLayout.isBusy(); });
        QVERIFY2(designer.message().contains("left as it was"), qPrintable(designer.message()));
        QCOMPARE(designer.saved(), before);
    }
};

SANDTABLE_TEST(FilesTest)
#include "files_test.moc"
