#include "cli/shell.h"
#include "support/test.h"
#include "support/versions.h"

#include <QJsonArray>

using namespace sandtable;
using test::monsterWith;

class WorkingTogetherTest : public QObject {
    Q_OBJECT

    static inline const QString name = "мой monster.sandtable";
    std::optional<test::Folder> m_folder;

    static QByteArray fleeingBelow(const QByteArray& health) {
        return monsterWith({"OwnHealth < 25", "OwnHealth < " + health});
    }
    static QByteArray renamed(QByteArray bytes) {
        return bytes.replace(R"("Flee")", R"("Run")").replace(R"(\"Flee\")", R"(\"Run\")");
    }
    static QByteArray withNewArrow() {
        const QByteArray arrow = R"({"when": "PlayerIsNear", "to": "Attack"})";
        return monsterWith({arrow, arrow + ",\n            " + R"({"when": "OwnHealth < 5", "to": "Flee"})"});
    }

    test::Outcome diff(const QByteArray& before, const QByteArray& after, const QStringList& options = {}) const {
        return test::sandtable(
            QStringList{"diff", m_folder->write("old.sandtable", before), m_folder->write("new.sandtable", after)} +
            options);
    }
    /// Git's copies have no ending.
    test::Outcome merge(const QByteArray& base, const QByteArray& ours, const QByteArray& theirs,
                        const QStringList& options = {}) const {
        return test::sandtable(QStringList{"merge", m_folder->write("base", base), m_folder->write("ours", ours),
                                           m_folder->write("theirs", theirs), "-o", m_folder->path("ours")} +
                               options);
    }
    QByteArray merged() const { return readFile(m_folder->path("ours")); }

    /// The real program, from a folder whose name a shell and git would each misread.
    test::ToolOutput setUpGit(const QString& folder) const {
        const QString program = m_folder->path("it's 100%A");
        QFile::copy(QCoreApplication::applicationDirPath() + "/sandtable", program);
        return test::runTool("env", {"--chdir", folder, program, "setup-git"});
    }
    /// Leaves "main" checked out, with ours. Theirs is on "other".
    static void fork(const test::GitRepository& repository, const QByteArray& ours, const QByteArray& theirs) {
        repository.commit(name, monsterWith(), "Base");
        repository.git({"switch", "--create", "other"});
        repository.commit(name, theirs, "Theirs");
        repository.git({"switch", "main"});
        repository.commit(name, ours, "Ours");
    }
    static QStringList codesIn(const QString& path) {
        QStringList codes;
        for (const QJsonValue problem : test::sandtable({"check", path, "--json"}).json()["problems"].toArray())
            codes << problem["code"].toString();
        return codes;
    }

private slots:
    void init() { m_folder.emplace(); }

    void diffSpeaksAsADesignerWould() {
        const test::Outcome text = diff(monsterWith(), renamed(fleeingBelow("40")));
        QCOMPARE(text.status, 1);
        QCOMPARE(QString::fromUtf8(text.out),
                 "Monster\n  Attack → Run: OwnHealth < 25 became < 40\n  Flee was renamed to Run\n");
        const QJsonObject change{{"kind", "renamed"}, {"machine", "Monster"}, {"text", "Flee was renamed to Run"}};
        QCOMPARE(diff(monsterWith(), renamed(monsterWith()), {"--json"}).json(),
                 (QJsonObject{{"changes", QJsonArray{change}}}));
    }

    void geometryAndSpellingAreNoChange() {
        const QByteArray after = "\xEF\xBB\xBF" + monsterWith({"[166, -28.5]", "[9, 9]"}).replace("\n", "\r\n");
        const test::Outcome outcome = diff(monsterWith(), after, {"--json"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.json(), (QJsonObject{{"changes", QJsonArray()}}));
    }

    void importedFilesAreCompared() {
        const test::Outcome outcome =
            test::sandtable({"diff", m_folder->write("m.csv", test::monsterTable),
                             m_folder->write("m.txt.csv", QByteArray(test::monsterTable).replace("25", "40"))});
        QVERIFY2(outcome.out.contains("Attack → Flee: OwnHealth < 25 became < 40"), outcome.out);
    }

    void anUnchangedSideGivesTheOthersBytes() {
        const QByteArray typed = fleeingBelow("40").replace("  ", "\t").replace("\n", "\r\n");
        QCOMPARE(merge(monsterWith(), monsterWith(), typed).status, 0);
        QCOMPARE(merged(), typed);
        QCOMPARE(merge(monsterWith(), typed, monsterWith()).status, 0);
        QCOMPARE(merged(), typed);
    }

    void ourLineEndingsStay() {
        const auto forWindows = [](QByteArray bytes) { return bytes.replace("\n", "\r\n"); };
        merge(forWindows(monsterWith()), forWindows(fleeingBelow("40")), forWindows(renamed(monsterWith())));
        QCOMPARE(merged(), forWindows(renamed(fleeingBelow("40"))));
    }

    void aConflictIsNamed() {
        const test::Outcome outcome = merge(monsterWith(), fleeingBelow("40"), fleeingBelow("30"), {"--json"});
        QCOMPARE(outcome.status, 1);
        const QJsonObject conflict{{"machine", "Monster"},
                                   {"text", "Attack → Flee: ours has OwnHealth < 40, and theirs has OwnHealth < 30"}};
        QCOMPARE(outcome.json()["conflicts"], QJsonValue(QJsonArray{conflict}));
        QCOMPARE(diff(fleeingBelow("40"), merged()).status, 0);
    }

    void editsThatAreOnlyWrongTogetherAreNoted() {
        const QByteArray base =
            R"({"sandtable": 1, "machines": [{"name": "M", "actions": [{"name": "Shout"}], "states": [{"name": "A"}]}]})";
        const test::Outcome outcome = merge(
            base,
            QByteArray(base).replace(R"("Shout")", R"("Shout", "parameters": [{"name": "loud", "type": "bool"}])"),
            QByteArray(base).replace(R"("A")", R"x("A", "enter": ["Shout()"])x"));
        QCOMPARE(outcome.status, 0);
        QVERIFY2(outcome.err.contains("Neither side has this error. M, A"), qPrintable(outcome.err));
    }

    void aDamagedSideLeavesOursAlone() {
        const test::Outcome outcome = merge(monsterWith(), fleeingBelow("40"), monsterWith().chopped(40));
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.err.contains("theirs"), qPrintable(outcome.err));
        QCOMPARE(merged(), fleeingBelow("40"));
        QVERIFY(test::sandtable({"merge", "a", "b", "-o", "c"}).err.contains("THEIRS is missing"));
    }

    void gitMergesARenameWithANewUseOfTheOldName_data() {
        QTest::addColumn<QStringList>("command");
        QTest::newRow("merge") << QStringList{"merge", "--no-edit", "other"};
        QTest::newRow("rebase") << QStringList{"rebase", "other"};
        QTest::newRow("cherry-pick") << QStringList{"cherry-pick", "other"};
    }
    void gitMergesARenameWithANewUseOfTheOldName() {
        QFETCH(QStringList, command);
        const test::GitRepository repository;
        QVERIFY(setUpGit(repository.path(".")).succeeded);
        fork(repository, renamed(monsterWith()), withNewArrow());
        repository.git(command);
        QCOMPARE(readFile(repository.path(name)), renamed(withNewArrow()));
        QCOMPARE(repository.git({"status", "--porcelain"}), "");
    }

    void gitStopsAtAConflictAndTheFileStillOpens() {
        const test::GitRepository repository;
        setUpGit(repository.path("."));
        fork(repository, fleeingBelow("40"), fleeingBelow("30"));
        const test::ToolOutput output = repository.tryGit({"merge", "other"});
        QVERIFY(!output.succeeded);
        QVERIFY2(output.out.contains("Conflict in Monster. Attack → Flee: ours has OwnHealth < 40"), output.out);
        QVERIFY(repository.git({"status", "--porcelain"}).startsWith("UU"));
        QCOMPARE(codesIn(repository.path(name)).count("conflict"), 1);
        QCOMPARE(test::sandtable({"run", repository.path(name)}).status, 0);
    }

    void markersFromBeforeTheSetUpAreMergedAgainAsTheMessageSays() {
        const test::GitRepository repository;
        fork(repository, renamed(monsterWith()), fleeingBelow("40"));
        QVERIFY(!repository.tryGit({"merge", "other"}).succeeded);
        QVERIFY(test::sandtable({"check", repository.path(name)}).err.contains("git checkout --merge"));
        setUpGit(repository.path("."));
        repository.git({"checkout", "--merge", name});
        QCOMPARE(readFile(repository.path(name)), renamed(fleeingBelow("40")));
    }

    void aCrissCrossDropsNoDecision() {
        const test::GitRepository repository;
        setUpGit(repository.path("."));
        fork(repository, fleeingBelow("40"), fleeingBelow("30"));
        repository.git({"tag", "early"});
        QVERIFY(!repository.tryGit({"merge", "other"}).succeeded);
        repository.commit(name, fleeingBelow("40"), "Settled for ours");
        repository.git({"switch", "other"});
        QVERIFY(!repository.tryGit({"merge", "early"}).succeeded);
        repository.commit(name, fleeingBelow("30"), "Settled for theirs");
        QVERIFY(!repository.tryGit({"merge", "main"}).succeeded);
        QCOMPARE(codesIn(repository.path(name)).count("conflict"), 1);
        QCOMPARE(diff(fleeingBelow("30"), readFile(repository.path(name))).status, 0);
    }

    void gitTellsWhereTheLibrariesAre() {
        const test::GitRepository repository;
        setUpGit(repository.path("."));
        const QString game = "it's here/game.sandtable";
        const QByteArray base =
            R"({"sandtable": 1, "libraries": ["lib.sandtable"], "machines": [{"name": "M", "states": [{"name": "A"}]}]})";
        repository.commit("it's here/lib.sandtable",
                          R"({"sandtable": 1, "machines": [{"name": "Inner", "states": [{"name": "X"}]}]})", "Library");
        repository.commit(game, base, "Base");
        repository.git({"switch", "--create", "other"});
        repository.commit(game, QByteArray(base).replace(R"("A")", R"("A", "machine": "Inner")"), "Use it");
        repository.git({"switch", "main"});
        repository.commit(game, QByteArray(base).replace(R"("lib.sandtable")", ""), "Drop it");
        const test::ToolOutput output = repository.tryGit({"merge", "--no-edit", "other"});
        QVERIFY2(output.err.contains("Neither side has this error. M, A"), output.err);
    }

    void aFileThatBothHaveAddedIsMerged() {
        const test::GitRepository repository;
        setUpGit(repository.path("."));
        repository.commit("README", "", "Base");
        for (const QByteArray machine : {"Wolf", "Bear"}) {
            repository.git({"switch", "--create", machine, "main"});
            repository.commit(name, R"({"sandtable": 1, "machines": [{"name": ")" + machine + R"("}]})", machine);
        }
        repository.git({"merge", "--no-edit", "Wolf"});
        const QByteArray bytes = readFile(repository.path(name));
        QVERIFY2(bytes.contains("Wolf") && bytes.contains("Bear"), bytes);
    }

    void gitShowsChangesByMeaning() {
        const test::GitRepository repository;
        setUpGit(repository.path("."));
        fork(repository, fleeingBelow("40"), renamed(monsterWith()));
        QCOMPARE(repository.git({"difftool", "--tool=sandtable", "--no-prompt", "HEAD~"}),
                 "Monster\n  Attack → Flee: OwnHealth < 25 became < 40");
    }

    void theSetUpKeepsOtherAttributesAndCanBeRepeated() {
        const test::GitRepository repository;
        repository.commit("art/.keep", "", "Base");
        writeFile(repository.path(".gitattributes"), "*.png binary");
        QVERIFY(setUpGit(repository.path("art")).out.contains("Commit"));
        QVERIFY(!setUpGit(repository.path(".")).out.contains("Commit"));
        QCOMPARE(readFile(repository.path(".gitattributes")), "*.png binary\n*.sandtable merge=sandtable\n");
        const test::ToolOutput outside = setUpGit(m_folder->path("."));
        QVERIFY(!outside.succeeded && outside.err.contains("Git says"));
    }
};

SANDTABLE_TEST(WorkingTogetherTest)
#include "working_together_test.moc"
