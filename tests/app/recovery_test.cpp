#include "app/designer.h"
#include "base/files.h"
#include "formats/sandtable/document_file.h"
#include "support/test.h"

#include <QApplication>
#include <QLockFile>
#include <QMessageBox>
#include <QSettings>

using namespace sandtable;
using test::Designer;

/// Work that a crash has interrupted.
class RecoveryTest : public QObject {
    Q_OBJECT

    static QString deadCopy() { return test::recoveryFolder().filePath("dead.sandtable"); }

    static void crashWhileEditing(const QString& path) {
        Designer designer;
        writeFile(path, designer.saved());
        designer.open(path);
        designer.addState("Precious", {0, 0});
        designer.waitUntil([] { return !test::recoveryFolder().entryList({"*.sandtable"}).isEmpty(); });
        QVERIFY(ui::Recovery::leftovers().isEmpty());
        // What a crash leaves is the copy without a living owner.
        const QString copy = test::recoveryFolder().entryInfoList({"*.sandtable"}).first().filePath();
        QVERIFY(QFile::copy(copy, deadCopy()) && QFile::copy(copy + ".ini", deadCopy() + ".ini"));
    }

    /// As the first release kept it, which noted only the original's name.
    static void leaveOldCopy(const QString& original) {
        test::recoveryFolder().mkpath(".");
        writeFile(deadCopy(), R"({"sandtable": 1, "machines": [{"name": "M", "states": [{"name": "Precious"}]}]})");
        QSettings(deadCopy() + ".ini", QSettings::IniFormat).setValue("original", original);
    }

    static void recover(Designer& designer) {
        designer.inDialog([&] { designer.window.files().offerRecovery(); }, [&] { designer.press(Qt::Key_Return); });
        designer.settle();
        QCOMPARE(stateNames(designer.machine()), QStringList{"Precious"});
        QVERIFY(designer.window.isWindowModified());
        QVERIFY(ui::Recovery::leftovers().isEmpty());
    }

    static void savingAsksFirst(Designer& designer, const QString& path) {
        const QByteArray theirs = readFile(path);
        const auto save = [&] { designer.press(Qt::CTRL | Qt::Key_S); };
        designer.inDialog(save, [&] { designer.press(Qt::Key_Return); });
        QCOMPARE(readFile(path), theirs);
        designer.inDialog(save, [&] { designer.clickButton("Replace it"); });
        QVERIFY(readFile(path).contains("Precious"));
    }

    QTemporaryDir m_folder;
    QString m_path = m_folder.filePath("work.sandtable");

private slots:
    void cleanup() { test::recoveryFolder().removeRecursively(); }

    void workIsRecoveredAndSavedToItsFile() {
        crashWhileEditing(m_path);
        Designer designer;
        recover(designer);
        designer.press(Qt::CTRL | Qt::Key_S);
        QVERIFY(readFile(m_path).contains("Precious"));
        QVERIFY(test::recoveryFolder().isEmpty());
    }

    void aFileThatChangedMeanwhileIsNotOverwrittenUnasked() {
        crashWhileEditing(m_path);
        writeFile(m_path, readFile(m_path).replace("Creature", "Critters"));
        Designer designer;
        // Once the first question is answered, the window is active again and notices by itself.
        QString second;
        QTimer poll;
        connect(&poll, &QTimer::timeout, [&] {
            auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
            if (question && !question->text().contains("Recover")) {
                second = question->text();
                QTest::keyClick(question, Qt::Key_Return);
            }
        });
        poll.start(5);
        recover(designer);
        poll.stop();
        QVERIFY2(second.contains("Another program has changed"), qPrintable(second));
        savingAsksFirst(designer, m_path);
    }

    void anOldCopyCannotVouchForItsFile() {
        writeFile(m_path, writeDocument(blankDocument()));
        leaveOldCopy(m_path);
        Designer designer;
        recover(designer);
        savingAsksFirst(designer, m_path);
    }

    void aLockWithoutALivingOwnerHidesNothing_data() {
        QTest::addColumn<QByteArray>("lock");
        QTest::addColumn<QString>("host");
        QTest::newRow("empty") << QByteArray() << "";
        QTest::newRow("garbled") << QByteArray(40, '\0') << "";
        QTest::newRow("another host") << QByteArray("4242\nsandtable\nattic\nab12\ncd34\n") << "attic";
        QLockFile own(m_folder.filePath("own.lock"));
        QString thisHost;
        QVERIFY(own.tryLock() && own.getLockInfo(nullptr, &thisHost, nullptr));
        QTest::newRow("this host, installed afresh") << "4242\nsandtable\n" + thisHost.toUtf8() + "\nab12\ncd34\n"
                                                     << "";
    }

    void aLockWithoutALivingOwnerHidesNothing() {
        QFETCH(QByteArray, lock);
        QFETCH(QString, host);
        leaveOldCopy({});
        writeFile(deadCopy() + ".lock", lock);
        QCOMPARE(ui::Recovery::leftovers().size(), 1);
        QCOMPARE(ui::Recovery::leftovers().first().host, host);
        Designer designer;
        recover(designer);
        QVERIFY(test::recoveryFolder().entryList({"dead*"}).isEmpty());
    }

    void escapeKeepsTheCopyForNextTime() {
        leaveOldCopy({});
        Designer designer;
        designer.inDialog([&] { designer.window.files().offerRecovery(); }, [&] { designer.press(Qt::Key_Escape); });
        QCOMPARE(ui::Recovery::leftovers().size(), 1);
    }

    void aDocumentThatCannotBeWrittenKeepsItsFileAndItsLastCopy() {
        Designer designer;
        const QByteArray old = designer.saved();
        writeFile(m_path, old);
        designer.open(m_path);
        designer.addState("Precious", {0, 0});
        const Document copied = designer.recoveryCopy();
        designer.window.document().edit("Spoil",
                                        [](Document& document, ui::Selection&) { document.kinds[0].cone = 0; });
        QVERIFY(designer.recoveryCopy() == copied);
        QVERIFY2(designer.message().startsWith("No recovery copy"), qPrintable(designer.message()));
        const QString said = designer.answer([&] { designer.press(Qt::CTRL | Qt::Key_S); }, "OK");
        QVERIFY2(said.contains("not saved") && said.contains("Creature: “cone”"), qPrintable(said));
        QCOMPARE(readFile(m_path), old);
        QVERIFY(designer.window.isWindowModified());
        designer.press(Qt::CTRL | Qt::Key_Z);
        designer.press(Qt::CTRL | Qt::Key_S);
        QVERIFY(readFile(m_path).contains("Precious"));
    }
};

SANDTABLE_TEST(RecoveryTest)
#include "recovery_test.moc"
