#include "app/designer.h"
#include "base/files.h"
#include "formats/document_file.h"
#include "support/test.h"

#include <QApplication>
#include <QMessageBox>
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

QString questionAsked() {
    return qobject_cast<QMessageBox*>(QApplication::activeModalWidget())->text();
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

    void aBadFileIsNamedAndReplacesNothing() {
        Designer designer("Monster");
        const QString path = designer.folder.filePath("bad.sandtable");
        writeFile(path, "{\"sandtable\": 1,\n\"machines\": [}");
        QString said;
        designer.inDialog([&] { designer.window.files().open(path); },
                          [&] {
                              said = questionAsked();
                              designer.clickButton("OK");
                          });
        QVERIFY2(said.contains("bad.sandtable:2"), qPrintable(said));
        QCOMPARE(designer.machine().name, "Monster");
    }

    void aFileChangedByAnotherProgramIsNotOverwrittenUnasked() {
        Designer designer;
        const QString path = openHandWritten(designer);
        designer.addState("Mine", {0, 150});
        const QByteArray theirs = QByteArray(handWritten).replace("Only", "Theirs");
        writeFile(path, theirs);
        designer.inDialog([&] { designer.window.files().checkDisk(); }, [&] { designer.clickButton("Keep mine"); });
        designer.inDialog([&] { designer.press(Qt::CTRL | Qt::Key_S); }, [&] { designer.clickButton("Cancel"); });
        QCOMPARE(readFile(path), theirs);
        writeFile(path, theirs + '\n');
        designer.inDialog([&] { designer.window.files().checkDisk(); }, [&] { designer.clickButton("Load it"); });
        QCOMPARE(stateNames(designer.machine()), QStringList{"Theirs"});
    }

    void workIsRecoveredAfterACrash() {
        const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery");
        QByteArray work;
        {
            Designer designer;
            designer.addState("Precious", {0, 0});
            work = designer.saved();
            designer.waitUntil([&] { return !folder.entryList({"*.sandtable"}).isEmpty(); });
            QVERIFY(ui::Recovery::leftovers().isEmpty());
            // What a crash leaves is the copy without a living owner.
            QVERIFY(QFile::copy(folder.entryInfoList({"*.sandtable"}).first().filePath(),
                                folder.filePath("dead.sandtable")));
        }
        Designer designer;
        designer.inDialog([&] { designer.window.files().offerRecovery(); }, [&] { designer.clickButton("Recover"); });
        QCOMPARE(designer.saved(), work);
        QVERIFY(designer.window.isWindowModified());
        QVERIFY(ui::Recovery::leftovers().isEmpty());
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
        writeFile(program, "#!/bin/sh\n" + script + '\n');
        QFile::setPermissions(program, QFile::ReadOwner | QFile::ExeOwner);
        const QByteArray before = designer.saved();
        ui::Arranger arranger(designer.window.document(), {.program = program, .timeLimitMs = 300});
        arranger.layOut(Direction::TopToBottom);
        designer.waitUntil([&] { return !arranger.isBusy(); });
        QVERIFY2(designer.message().contains("left as it was"), qPrintable(designer.message()));
        QCOMPARE(designer.saved(), before);
    }
};

SANDTABLE_TEST(FilesTest)
#include "files_test.moc"
