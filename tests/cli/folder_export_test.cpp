#include "base/failure.h"
#include "base/files.h"
#include "cli/shell.h"
#include "exporting/folder_writer.h"
#include "formats/sandtable/document_file.h"
#include "support/files.h"
#include "support/platform.h"
#include "support/test.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

using namespace sandtable;

/// Whole documents in folders: what is written, what is removed, and what is never touched.
class FolderExportTest : public QObject {
    Q_OBJECT

    using Contents = QMap<QString, QByteArray>;
    using Files = std::vector<codegen::File>;

    /// With what is hidden. A folder's contents are "/".
    static Contents contentsOf(const QString& folder) {
        Contents contents;
        QDirIterator all(folder, QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot, QDirIterator::Subdirectories);
        while (all.hasNext()) {
            const QFileInfo entry = all.nextFileInfo();
            contents[QDir(folder).relativeFilePath(entry.filePath())] =
                entry.isDir() ? "/" : readFile(entry.filePath());
        }
        return contents;
    }

    static QStringList namesIn(const test::Folder& folder) {
        QStringList names = contentsOf(folder.path({})).keys();
        names.removeOne(folderListName);
        return names;
    }

    static FolderPlan write(const test::Folder& folder, const Files& files, const ExportKey& key = {"engine"}) {
        return writeFolder(files, key, folder.path({}));
    }

    /// The message, if the export fails and leaves all as it was.
    static QString refusal(const test::Folder& folder, const Files& files, const ExportKey& key = {"engine"}) {
        const Contents before = contentsOf(folder.path({}));
        const std::optional<Error> error = attempt([&] { write(folder, files, key); });
        return !error ? "no error" : contentsOf(folder.path({})) == before ? error->message() : "the folder changed";
    }

    static QStringList listed(const test::Outcome& outcome, const char* key) {
        return outcome.json()[key].toVariant().toStringList();
    }

private slots:
    void everyFormatWritesWhatItGeneratesAndThenNothing() {
        for (const codegen::FolderTarget& format : codegen::folderTargets()) {
            const test::Folder folder;
            QStringList arguments{"export", test::examplePath("monster"), "--json", "--to", format.name,
                                  "-o",     folder.path("deep/ai")};
            if (!format.isEngine)
                arguments << "--all";
            const test::Outcome first = test::sandtable(arguments);
            QVERIFY2(first.status == 0, qPrintable(first.err));
            const codegen::Folder made = codegen::generateFolder(format.name, test::example("monster"));
            for (const codegen::File& file : made.files)
                QCOMPARE(readFile(folder.path("deep/ai/" + file.path)), file.text.toUtf8());
            QCOMPARE(listed(first, "added").size(), std::ssize(made.files));
            QCOMPARE(listed(first, "notices"), made.notices);
            QCOMPARE(first.json()["output"].toString(), folder.path("deep/ai"));
            const test::Outcome second = test::sandtable(arguments);
            QVERIFY(std::ranges::is_permutation(listed(second, "unchanged") + listed(second, "kept"),
                                                listed(first, "added")));
            QVERIFY(test::sandtable({"export", "--help"}).out.contains(format.name.toUtf8()));
        }
    }

    void aRenamedMachineLeavesNoOldSource() {
        const test::Folder folder;
        const auto exportAs = [&](const QByteArray& name, const QString& nameSpace) {
            const QString file =
                folder.write("m.sandtable", readFile(test::examplePath("monster")).replace("Monster", name));
            return test::sandtable(
                {"export", file, "--to", "cpp", "--all", "--namespace", nameSpace, "-o", folder.path({})});
        };
        QCOMPARE(exportAs("Ogre", "Cave").status, 0);
        folder.write("game.cpp", "mine");
        const QByteArray said = exportAs("Troll", "Hill").out;
        QVERIFY2(said.contains("Removed ogre.cpp") && said.contains("2 new") && said.contains("note: Your host"), said);
        QCOMPARE(namesIn(folder).filter(QRegularExpression("ogre|troll|game")),
                 QStringList({"game.cpp", "troll.cpp", "troll.h"}));
    }

    void aDocumentWithErrorsWritesNothing() {
        const test::Folder folder;
        const QString file = folder.machine(R"("states": [{"name": "A", "enter": ["Nonsense"]}])");
        const test::Outcome outcome =
            test::sandtable({"export", file, "--to", "lua", "--all", "--json", "-o", folder.path("ai")});
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.json()["problems"][0]["machine"].toString(), "M");
        QVERIFY(!QFileInfo::exists(folder.path("ai")));
    }

    void whatIsUnchangedIsNotTouched() {
        const test::Folder folder;
        write(folder, {{"same", "1"}, {"other", "1"}});
        const QDateTime past(QDate(2020, 1, 1), QTime(0, 0));
        for (const char* name : {"same", "other", folderListName}) {
            QFile file(folder.path(name));
            QVERIFY(file.open(QIODevice::ReadWrite) && file.setFileTime(past, QFile::FileModificationTime));
        }
        QCOMPARE(write(folder, {{"same", "1"}, {"other", "2"}}).summary(), "1 changed, 1 unchanged");
        QCOMPARE(QFileInfo(folder.path("same")).lastModified(), past);
        QCOMPARE(QFileInfo(folder.path(folderListName)).lastModified(), past);
        QCOMPARE(readFile(folder.path("other")), "2");
    }

    void theUsersFileIsWrittenOnceAndNeverRemoved() {
        const test::Folder folder;
        write(folder, {{"project", "first", true}});
        QCOMPARE(write(folder, {{"project", "second", true}}).summary(), "1 left to you");
        write(folder, {{"other", "1"}});
        QCOMPARE(readFile(folder.path("project")), "first");
    }

    void onlyWhatWasExportedIsReplacedAndRemoved() {
        const test::Folder folder;
        write(folder, {{"a.tscn", "1"}, {"old/deep/b.tscn", "1"}, {"used/c.gd", "1"}, {"gone", "1"}});
        for (const char* name : {"a.tscn", "old/deep/b.tscn", "used/c.gd.uid"})
            folder.write(name, "the engine's");
        QFile::remove(folder.path("gone"));
        QCOMPARE(write(folder, {{"a.tscn", "2"}}).summary(), "1 changed, 2 removed");
        QCOMPARE(namesIn(folder), QStringList({"a.tscn", "used", "used/c.gd.uid"}));
        QCOMPARE(readFile(folder.path("a.tscn")), "2");
    }

    void aSceneThatWasSavedInTheEngineIsTheUsers() {
        const test::Folder folder;
        const auto scene = [](const char* path, char version) {
            return codegen::File{
                .path = path, .text = codegen::generatedFileNote + QString(version), .isEditable = true};
        };
        write(folder, {scene("a", '1'), scene("b", '1'), scene("c", '1'), scene("d", '1')});
        folder.write("a", "mine");
        folder.write("c", "mine");
        QCOMPARE(write(folder, {scene("a", '2'), scene("b", '2')}).summary(), "1 changed, 1 removed, 1 edited by you");
        QCOMPARE(namesIn(folder), QStringList({"a", "b", "c"}));
        QCOMPARE(readFile(folder.path("a")), "mine");
    }

    void whatIsInTheWayIsNamedAndNothingIsWritten() {
        const test::Folder folder;
        const test::Folder elsewhere;
        write(folder, {{"ours", "1"}, {"stale", "1"}, {"linked", "1"}});
        folder.write("mine", "precious");
        QDir(folder.path({})).mkdir("place");
        QFile::remove(folder.path("linked"));
        test::makeLink(elsewhere.write("file", "precious"), folder.path("linked"));
        test::makeLink(elsewhere.path({}), folder.path("out"));
        const QString message =
            refusal(folder, {{"ours", "2"}, {"mine", "2"}, {"place", "2"}, {"linked", "2"}, {"out/new", "2"}});
        for (const char* line : {"mine is in the way", "place is in the way", "linked would be", "out/new would be"})
            QVERIFY2(message.contains(line), qPrintable(message));
        QCOMPARE(namesIn(elsewhere), QStringList{"file"});
        QVERIFY(attempt([&] { writeFolder({{"mine", "2"}}, {}, folder.path("missing/..")); }));
        QCOMPARE(readFile(folder.path("mine")), "precious");
    }

    void withoutTheListOurFilesAreKnownByTheirNote() {
        const test::Folder folder;
        const QString note = QString("# ") + codegen::generatedFileNote;
        write(folder, {{"code", note + '1'}, {"data.json", "{}"}});
        QFile::remove(folder.path(folderListName));
        QCOMPARE(write(folder, {{"code", note + '2'}, {"data.json", "{}"}}).summary(), "1 changed, 1 unchanged");
        QCOMPARE(write(folder, {{"code", note + '2'}}).summary(), "1 removed, 1 unchanged");
    }

    void twoExportsShareAFolder() {
        const test::Folder folder;
        const ExportKey cave{"engine", "Cave"};
        const ExportKey town{"engine", "Town"};
        write(folder, {{"cave/crew", "1"}, {"cave/ogre", codegen::generatedFileNote}, {"icon", "1"}}, cave);
        write(folder, {{"town/crew", "1"}, {"town/guard", "1"}, {"icon", "1"}}, town);
        QVERIFY(refusal(folder, {{"town/crew", "1"}, {"cave/ogre", "2"}}, town)
                    .contains("cave/ogre belongs to the engine export of Cave"));
        write(folder, {{"cave/crew", "2"}}, cave);
        QCOMPARE(namesIn(folder), QStringList({"cave", "cave/crew", "icon", "town", "town/crew", "town/guard"}));
        write(folder, {{"town/crew", "2"}}, town);
        QCOMPARE(namesIn(folder), QStringList({"cave", "cave/crew", "town", "town/crew"}));
    }

    void aFailureHalfWayIsUndone() {
        const test::Folder folder;
        write(folder, {{"a", "1"}, {"old/b", "1"}});
        // Only the last step finds that "z" has become a folder.
        const QString message = refusal(folder, {{"a", "2"}, {"new/c", "2"}, {"z", "2"}, {"z/d", "2"}});
        QVERIFY2(message.contains("z: The file cannot be written"), qPrintable(message));
    }

    void aDamagedListIsAnError_data() {
        QTest::addColumn<QByteArray>("list");
        QTest::newRow("a merge conflict") << QByteArray("<<<<<<< HEAD\n{}");
        QTest::newRow("no files") << QByteArray(R"({"exports": [{"to": "engine"}]})");
        QTest::newRow("a file above") << QByteArray(R"({"exports": [{"to": "engine", "files": ["a/../../b"]}]})");
        QTest::newRow("an absolute path") << QByteArray(R"({"exports": [{"to": "engine", "files": ["/missing"]}]})");
    }

    void aDamagedListIsAnError() {
        QFETCH(QByteArray, list);
        const test::Folder folder;
        folder.write(folderListName, list);
        QVERIFY(
            refusal(folder, {{"a", "1"}}).contains(".sandtable-exports.json: The list of exported files is damaged"));
    }

    void theKeysForFoldersAreWrittenOnlyWhereUsed() {
        Document document = test::example("monster");
        document.exports = {{.format = "lua", .file = "m.lua"}};
        const auto keys = [&] {
            return QJsonDocument::fromJson(writeDocument(document))["exports"][0].toObject().keys();
        };
        QCOMPARE(keys(), QStringList({"file", "to"}));
        document.exports = {{.format = "cpp", .file = "ai", .all = true, .nameSpace = "Cave"}};
        QCOMPARE(keys(), QStringList({"all", "file", "namespace", "to"}));
    }
};

SANDTABLE_TEST(FolderExportTest)
#include "folder_export_test.moc"
