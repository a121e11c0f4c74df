#include "base/files.h"
#include "base/fingerprint.h"
#include "cli/shell.h"
#include "formats/sandtable/document_file.h"
#include "support/files.h"
#include "support/test.h"

#include <QJsonArray>

using namespace sandtable;

class LibraryCommandsTest : public QObject {
    Q_OBJECT

    std::optional<test::Folder> m_folder;

    QString write(const QString& name, const QByteArray& keys) const {
        return m_folder->write(name, QByteArray("{'sandtable': 1, " + keys + '}').replace('\'', '"'));
    }
    QString writeLibrary(const QByteArray& delay = "2") const {
        return write("lib.sandtable", "'functions': [{'name': 'Delay', 'value': '" + delay + R"('}], 'machines': [
            {'name': 'Timer', 'states': [{'name': 'Wait', 'transitions': [{'after': 'Delay', 'to': 'Rung'}]},
                                         {'name': 'Rung', 'kind': 'final'}]},
            {'name': 'Spare', 'states': [{'name': 'Only'}]}])");
    }
    QString writeGame() const {
        writeLibrary();
        return write("game.sandtable", R"('libraries': ['lib.sandtable'], 'machines': [{'name': 'Game',
            'states': [{'name': 'Round', 'machine': 'Timer', 'transitions': [{'when': 'succeeded', 'to': 'Over'}]},
                       {'name': 'Over', 'kind': 'final'}]}],
            'scenarios': [{'name': 'S', 'seconds': 5, 'pieces': [{'name': 'A', 'machine': 'Game'}]}],
            'tests': [{'name': 'T', 'expectations': [{'expect': 'order', 'states': ['Round', 'Over']}]}],
            'sweeps': [{'name': 'W', 'seeds': 2}])");
    }
    static double secondOfRinging(const QString& file) {
        return test::sandtable({"run", file, "--json"}).json()["changes"][1]["time"].toDouble();
    }

private slots:
    void init() { m_folder.emplace(); }

    void aDocumentRunsWhatItsLibraryHasNow() {
        const QString game = writeGame();
        QCOMPARE(test::sandtable({"check", game, "--strict"}).out, "No problems.\n");
        QCOMPARE(secondOfRinging(game), 2);
        const test::Outcome tested = test::sandtable({"test", game});
        QVERIFY2(tested.status == 0 && tested.out.contains("Coverage of Timer") && !tested.out.contains("Spare"),
                 tested.out);
        writeLibrary("3");
        QCOMPARE(secondOfRinging(game), 3);
    }

    void aDocumentMayHaveOnlyLibrariesAndScenarios() {
        writeLibrary();
        const QString file = write("level.sandtable", R"('libraries': ['lib.sandtable'],
            'scenarios': [{'name': 'S', 'seconds': 5, 'pieces': [{'name': 'A', 'machine': 'Timer'}]}])");
        QCOMPARE(secondOfRinging(file), 2);
        QCOMPARE(test::sandtable({"check", file, "--strict"}).status, 0);
    }

    void aMissingLibraryIsTheFirstThingSaid() {
        const QString game = writeGame();
        QVERIFY(QFile::remove(m_folder->path("lib.sandtable")));
        const test::Outcome checked = test::sandtable({"check", game, "--json"});
        QCOMPARE(checked.status, 1);
        QCOMPARE(checked.err, "");
        QCOMPARE(checked.json()["problems"][0]["code"].toString(), "library");
        QCOMPARE(test::sandtable({"check", game, "--machine", "Game", "--json"}).json()["problems"][0],
                 checked.json()["problems"][0]);
        const test::Outcome run = test::sandtable({"run", game});
        QCOMPARE(run.status, 1);
        QVERIFY2(run.err.section('\n', 0, 0).contains("Library lib.sandtable: There is no such file."),
                 qPrintable(run.err));
        QCOMPARE(test::sandtable({"layout", game}).status, 0);
        QCOMPARE(readDocument(readFile(game)).libraries, QStringList{"lib.sandtable"});
    }

    void aWholeExportHasTheLibraryOrIsRefused() {
        const QString file = write("bundle.sandtable", "'libraries': ['lib.sandtable']");
        const QStringList command{"export", file, "--to", "lua", "--all", "-o", m_folder->path("out")};
        QCOMPARE(test::sandtable(command).status, 1);
        QVERIFY(!QFile::exists(m_folder->path("out")));
        writeLibrary();
        QCOMPARE(test::sandtable(command).status, 0);
        QVERIFY(readFile(m_folder->path("out/timer.lua")).contains("Rung"));
    }

    void aLibrarysMachineIsExportedAsFromItsOwnFile() {
        const QString game = writeGame();
        for (const char* format : {"lua", "cpp", "dot", "scxml", "mermaid", "csv"}) {
            const test::Outcome through = test::sandtable({"export", game, "--to", format, "--machine", "Timer"});
            QCOMPARE(through.status, 0);
            QCOMPARE(through.out, test::sandtable({"export", m_folder->path("lib.sandtable"), "--to", format}).out);
        }
        const QString notes = test::sandtable({"export", game, "--to", "dot"}).err;
        QVERIFY2(notes.contains("libraries are left out: lib.sandtable.") && !notes.contains("Spare"),
                 qPrintable(notes));
    }

    void aCopyInAnotherFolderFindsTheSameLibrary() {
        const QString game = writeGame();
        const QByteArray library = readFile(m_folder->path("lib.sandtable"));
        QVERIFY(QDir().mkdir(m_folder->path("levels")));
        for (const QString command : {"layout", "import"}) {
            const QString copy = m_folder->path("levels/" + command + ".sandtable");
            QCOMPARE(test::sandtable({command, game, "-o", copy}).status, 0);
            QCOMPARE(readDocument(readFile(copy)).libraries, QStringList{"../lib.sandtable"});
            QCOMPARE(readDocument(readFile(copy)).machines.size(), 1);
            QCOMPARE(secondOfRinging(copy), 2);
        }
        QVERIFY(test::sandtable({"layout", game, "--machine", "Timer"}).err.contains("Lay out that file."));
        QCOMPARE(readFile(m_folder->path("lib.sandtable")), library);
    }

    void shardsFromBeforeALibraryChangedAreNotMerged() {
        const QString game = writeGame();
        const QString one = m_folder->path("1.csv");
        const QString two = m_folder->path("2.csv");
        QCOMPARE(test::sandtable({"sweep", game, "--shard", "1/2", "-o", one}).status, 0);
        QCOMPARE(test::sandtable({"sweep", game, "--shard", "2/2", "-o", two}).status, 0);
        const QStringList merge{"sweep", game, "--merge", one, two};
        QCOMPARE(test::sandtable(merge).status, 0);
        writeLibrary("3");
        QCOMPARE(test::sandtable(merge).status, 2);
    }

    void theBuiltInLibraryIsSoundAndAsItWasReleased() {
        const QString file = test::sourcePath("resources/libraries/everyday-1.sandtable");
        QCOMPARE(test::sandtable({"check", file, "--strict"}).out, "No problems.\n");
        const QJsonObject tested = test::sandtable({"test", file, "--json"}).json();
        QCOMPARE(tested["passed"].toInt(), 7);
        QCOMPARE(tested["failed"].toInt(), 0);
        // Users' documents run this file. A change belongs in a copy with the next number.
        QCOMPARE(fingerprintOfFile(file).left(16), "a12bc4f37da308a6");
    }

    void builtInBehavioursRunInsideStatesAndAreExported() {
        const QString file = write("guard.sandtable", R"('libraries': ['builtin:everyday-1'], 'machines': [
            {'name': 'Guard', 'controls': 'unit',
             'events': [{'name': 'noise', 'parameters': [{'name': 'where', 'type': 'position'}]}],
             'states': [{'name': 'Walk', 'machine': 'Patrol', 'arguments': {'route': 'Rounds'}, 'transitions': [
                            {'on': 'noise', 'do': ['send(\'noise\', noise.where)'], 'to': 'Look'}]},
                        {'name': 'Look', 'machine': 'Investigate', 'transitions': [{'when': 'succeeded', 'to': 'Walk'}]}]}],
            'tests': [{'name': 'T', 'seconds': 12,
                       'interventions': [{'tick': 5, 'do': 'send', 'agent': 'Agent', 'name': 'noise', 'values': [[3.5, 6.5]]}],
                       'expectations': [{'expect': 'order', 'states': ['Look/Go there', 'Look/Done', 'Walk/Walk']}]}])");
        QCOMPARE(test::sandtable({"check", file, "--strict"}).out, "No problems.\n");
        const test::Outcome tested = test::sandtable({"test", file});
        QVERIFY2(tested.status == 0, tested.out);
        QCOMPARE(test::sandtable({"export", file, "--to", "godot", "-o", m_folder->path("addon")}).status, 0);
    }
};

SANDTABLE_TEST(LibraryCommandsTest)
#include "library_commands_test.moc"
