#include "analysis/analysis.h"
#include "analysis/proofs.h"
#include "base/files.h"
#include "base/lists.h"
#include "edits/library_parts.h"
#include "edits/rename.h"
#include "formats/libraries/shelf.h"
#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"
#include "support/files.h"
#include "support/platform.h"
#include "support/test.h"

using namespace sandtable;

class LibrariesTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    /// `keys` have single quotes for double ones, and ` for those inside a text.
    QString write(const QString& name, const QString& keys) const {
        QString path = m_folder->filePath(name);
        QDir().mkpath(QFileInfo(path).path());
        writeFile(path, QString("{'sandtable': 1, " + keys + '}').replace('\'', '"').replace('`', "\\\"").toUtf8());
        return path;
    }
    Document open(const QString& keys) const { return openFile(write("game", keys)).document; }

    static QString machine(const QString& name, const QString& when = "true", const QString& more = {}) {
        return QString("{'name': '%1', %3 'states': [{'name': 'A', 'transitions': [{'when': '%2', 'to': 'B'}]},"
                       "{'name': 'B', 'kind': 'final'}]}")
            .arg(name, when, more);
    }
    static QString machines(const QString& name, const QString& when = "true", const QString& more = {}) {
        return "'machines': [" + machine(name, when, more) + ']';
    }

    /// "Patrol from lib", for each part.
    static QStringList partsOf(const Document& document) {
        QStringList parts;
        edits::forEachPartList([&](auto list) {
            for (const auto& part : document.*list)
                parts << part.name + (part.library.isEmpty() ? "" : " from " + part.library);
        });
        return parts;
    }
    static QString problemsOf(const Document& document) {
        QStringList lines;
        for (const Problem& problem : checkDocument(document))
            lines << locationOf(document, problem) + ": " + problem.message;
        return lines.join('\n');
    }

private slots:
    void init() { m_folder.emplace(); }

    void partsComeAfterTheOwnAndAreNotSaved() {
        write("shared/lib", machines("Patrol", "Near") + R"(, 'functions': [{'name': 'Near', 'value': 'true'}],
            'curves': [{'name': 'Fall', 'points': [[0, 1], [1, 0]]}], 'kinds': [{'name': 'Orc', 'skills': ['Zap']}],
            'skills': [{'name': 'Zap'}], 'items': [{'name': 'Sword'}], 'tests': [{'name': 'T'}])");
        const QString own = R"('libraries': ['shared\\lib'], )" + machines("Own", "Near");
        const Document document = open(own);
        QCOMPARE(partsOf(document).join(", "), QString("Own, Patrol from X, Near from X, Fall from X, Orc from X, "
                                                       "Zap from X")
                                                   .replace("X", "shared\\lib"));
        QVERIFY(document.items.isEmpty() && document.tests.isEmpty());
        QCOMPARE(document.machines[1].id, 1);
        QCOMPARE(problemsOf(document), "");
        QCOMPARE(writeDocument(document), writeDocument(readDocument(readFile(write("game", own)))));
    }

    void aFileThatSeveralWaysLeadToCountsOnce() {
        write("deep/base", machines("Base") + ", 'libraries': ['below']");
        write("deep/below", machines("Below"));
        write("left/lib", machines("Left") + ", 'libraries': ['../deep/base']");
        write("right", machines("Right") + ", 'libraries': ['link']");
        QVERIFY(test::makeLink("deep/base", m_folder->filePath("link")));
        const Document alone = readDocument(readFile(write("game", "'libraries': ['left/lib', 'right', './right']")));
        QStringList read;
        const Document document = withLibraries(alone, m_folder->filePath("game"), [&](const QString& path) {
            read << QFileInfo(path).fileName();
            return readFile(path);
        });
        QCOMPARE(partsOf(document).join(", "),
                 "Left from left/lib, Right from right, Base from deep/base, Below from deep/below");
        QCOMPARE(read.join(' '), "lib base below right");
        QCOMPARE(problemsOf(document), "");
    }

    void anUnusableLibraryIsNamedWithTheWayToIt_data() {
        QTest::addColumn<QString>("inner");
        QTest::addColumn<QString>("cause");
        QTest::newRow("missing") << "gone" << "gone: There is no such file.";
        QTest::newRow("folder") << "." << ".: This is not a file.";
        QTest::newRow("damaged") << "damaged" << "damaged: Line 1: ";
        QTest::newRow("newer") << "newer" << "version";
        QTest::newRow("itself") << "lib" << "lib → lib: The libraries lead in a circle.";
        QTest::newRow("the document") << "game" << "lib → game: The libraries lead in a circle.";
        QTest::newRow("built in") << "builtin:everyday-99" << "This release has no such built-in library.";
    }

    void anUnusableLibraryIsNamedWithTheWayToIt() {
        QFETCH(QString, inner);
        QFETCH(QString, cause);
        write("damaged", "'machines': [");
        writeFile(m_folder->filePath("newer"), R"({"sandtable": 2})");
        write("lib", machines("Patrol") + ", 'libraries': ['" + inner + "']");
        const Document document = open("'libraries': ['lib'], " + machines("Own"));
        QCOMPARE(partsOf(document).join(", "), "Own, Patrol from lib");
        const QString problems = problemsOf(document);
        QVERIFY2(problems.startsWith("Libraries: lib → " + inner + ": ") && problems.contains(cause) &&
                     !problems.contains('\n'),
                 qPrintable(problems));
    }

    void unknownNamesPointToTheMissingLibraryOnce() {
        const Document document = open(R"('libraries': ['gone'], 'machines': [{'name': 'M', 'inputs': [{'name': 'I'}],
            'states': [{'name': 'A', 'transitions': [{'when': 'Lurking', 'to': 'B'}]},
                       {'name': 'B', 'transitions': [{'when': 'Lurking', 'to': 'A'}]}]}])");
        QCOMPARE(problemsOf(document), "Libraries: gone: There is no such file. Put it back, or correct the path.\n"
                                       "M, A → B: Unknown name “Lurking”. It may be from gone: put that right first.");
    }

    void anUnknownNameIsListedOnceWhereItIsWritten() {
        write("lib", machines("Inner", "Lurking") + ", 'libraries': ['gone']");
        const QString outer = "{'name': 'Outer', 'states': [{'name': 'S', 'machine': 'Inner'}]}";
        QCOMPARE(problemsOf(open("'libraries': ['lib'], 'machines': [" + outer + ']')).section('\n', 1),
                 "Inner, A → B (in lib): Unknown name “Lurking”. It may be from lib: put that right first.");

        const QString problems =
            problemsOf(open("'libraries': ['gone'], 'functions': [{'name': 'F', 'value': 'Lurking'}], 'machines': [" +
                            machine("M", "F") + ',' + machine("N", "Lurking or Hidden") +
                            R"(, {'name': 'O', 'states': [{'name': 'S', 'machine': 'Ghost'}]}],
            'scenarios': [{'name': 'S', 'pieces': [{'name': 'P', 'machine': 'Ghost'}]},
                          {'name': 'T', 'pieces': [{'name': 'P', 'machine': 'Ghost'}]}])"));
        for (const char* name : {"“Lurking”", "“Hidden”", "“Ghost”"})
            QVERIFY2(problems.count(name) == 1, qPrintable(problems));
    }

    void aLatticeOfLibrariesEndsAtTheLimit() {
        int reads = 0;
        const Document document =
            withLibraries({.libraries = {"0"}}, m_folder->filePath("game"), [&](const QString& path) {
                ++reads;
                const int number = QFileInfo(path).fileName().toInt();
                return writeDocument({.libraries = {QString::number(number + 1), QString::number(number + 2)}});
            });
        QCOMPARE(reads, mostLibraries);
        QCOMPARE(document.libraryProblems.size(), 2);
        QVERIFY(document.libraryProblems[0].message.endsWith("There are more libraries than the limit of 100."));
    }

    void aNamesakeNeverStandsInForALibrarysOwn_data() {
        QTest::addColumn<QString>("own");
        QTest::addColumn<QString>("lost");
        QTest::newRow("function") << "'functions': [{'name': 'Far', 'value': '2'}]" << "Far, Inner, Near, Orc, Outer";
        QTest::newRow("curve for a function") << "'curves': [{'name': 'Far', 'points': [[0, 0], [1, 1]]}]"
                                              << "Far, Inner, Near, Orc, Outer";
        QTest::newRow("behind a function that is the same")
            << "'functions': [{'name': 'Near', 'value': 'Far > 0'}, {'name': 'Far', 'value': '2'}]"
            << "Far, Inner, Near, Orc, Outer";
        QTest::newRow("machine") << machines("Inner") << "Inner, Orc, Outer";
        QTest::newRow("kind") << "'kinds': [{'name': 'Elf', 'speed': 9}]" << "Elf, Picky";
        QTest::newRow("skill") << "'skills': [{'name': 'Zap', 'amount': 9}]" << "Elf, Picky, Zap";
        QTest::newRow("built-in word") << "'functions': [{'name': 'time', 'value': '5'}]" << "Clock";
    }

    void aNamesakeNeverStandsInForALibrarysOwn() {
        QFETCH(QString, own);
        QFETCH(QString, lost);
        write("lib", "'machines': [" + machine("Inner", "Near") + ',' + machine("Clock", "time > 1") + ',' +
                         machine("Picky", "true", "'parameters': [{'name': 'p', 'type': 'Kind'}],") +
                         R"(, {'name': 'Outer', 'states': [{'name': 'S', 'machine': 'Inner'}]}],
            'functions': [{'name': 'Near', 'value': 'Far > 0'}, {'name': 'Far', 'value': '1'}],
            'kinds': [{'name': 'Elf', 'skills': ['Zap']}, {'name': 'Orc', 'machine': 'Outer'}],
            'skills': [{'name': 'Zap'}])");
        QStringList missing = partsOf(open("'libraries': ['lib']"));
        const Document document = open("'libraries': ['lib'], " + own);
        missing.removeIf([&](const QString& part) { return partsOf(document).contains(part); });
        missing.sort();
        QCOMPARE(missing.join(", ").remove(" from lib"), lost);
        QCOMPARE(document.libraryProblems.size(), 1);
        QCOMPARE(partsOf(ownPartOf(document)), partsOf(open(own)));
    }

    void ofTwoLibrariesThatDisagreeNeitherWins() {
        const QString same = ", 'kinds': [{'name': 'Orc'}]";
        write("a", "'functions': [{'name': 'F', 'value': '1'}]" + same);
        write("b", "'functions': [{'name': 'F', 'value': '2'}, {'name': 'min', 'value': '0'}]" + same);
        const Document document = open("'libraries': ['a', 'b']");
        QCOMPARE(partsOf(document), QStringList{"Orc from a"});
        QCOMPARE(problemsOf(document), "Libraries: b: “F” means something else in a. Rename or delete one of the two.\n"
                                       "Libraries: b: “min” would hide a built-in word. Rename it there.");
    }

    void theSameDefinitionIsNoClash() {
        write("lib", machines("M", "F", "'note': 'Theirs',") + ", 'functions': [{'name': 'F', 'value': 'true'}]");
        const Document document =
            open("'libraries': ['lib'], " + machines("M", "F") + ", 'functions': [{'name': 'F', 'value': 'true'}]");
        QCOMPARE(partsOf(document).join(", "), "M, F");
        QCOMPARE(problemsOf(document), "");
    }

    void aKindWithoutAValueStaysTheLibrarysFirst() {
        write("lib",
              machines("M", "true", "'variables': [{'name': 'v', 'type': 'Kind'}],") + ", 'kinds': [{'name': 'Elf'}]");
        const Document document = open("'libraries': ['lib'], 'kinds': [{'name': 'Orc'}]");
        QCOMPARE(literalText(document.machines[0].variables[0].value), "Elf");
    }

    void aLibrarysErrorsAreItsOwnAndItsWarningsStayThere() {
        const QString path = write("lib", "'machines': [" + machine("Broken", "Nonsense") + ',' +
                                              machine("Sloppy", "false", "'inputs': [{'name': 'Spare'}],") +
                                              "], 'functions': [{'name': 'Idle', 'value': '1'}],"
                                              "'skills': [{'name': 'Zap', 'duration': 1}]");
        QVERIFY(problemsOf(openFile(path).document).contains("Nothing uses “Idle”"));
        const Document document = withScenario(open("'libraries': ['lib'], " + machines("Own")));
        QCOMPARE(problemsOf(document), "Broken, A → B (in lib): Unknown name “Nonsense”.");
        QCOMPARE(checkThoroughly(document).problems.size(), 1U);
    }

    void whatALibraryNamesIsNotRenamed() {
        write("lib", machines("M", "exists(`Well`)"));
        Document document = open(R"('libraries': ['lib'], 'scenarios': [{'name': 'S', 'map': {'rows': ['..']},
            'pieces': [{'name': 'Well', 'at': [0, 0]}, {'name': 'Ann', 'at': [1, 0], 'machine': 'M'}]}])");
        const Document before = document;
        QVERIFY(edits::rename(document, {edits::Sort::Piece, 0, 0}, "Pond").startsWith("The library lib uses this"));
        QCOMPARE(edits::rename(document, {edits::Sort::Machine, 0}, "N"), edits::readOnlyNotice("M", "lib"));
        QVERIFY(document == before);
        QCOMPARE(edits::rename(document, {edits::Sort::Piece, 0, 1}, "Bo"), "");
    }

    void anOwnCopyTakesOverOnlyTheDocumentsUses() {
        write("lib", machines("Theirs", "Near") + ", 'functions': [{'name': 'Near', 'value': 'true'}]");
        Document document = open("'libraries': ['lib'], " + machines("Own", "not Near"));
        QCOMPARE(edits::makeOwnCopy(document, {edits::Sort::Function, commonId, 0}).index, 1);
        QCOMPARE(partsOf(document).join(", "), "Own, Theirs from lib, Near from lib, Near2");
        QCOMPARE(document.machines[0].transitions[0].when, "not Near2");
        QCOMPARE(document.machines[1].transitions[0].when, "Near");
    }

    void aMachineThatIsReadAgainKeepsItsIds() {
        const Machine earlier = test::example("guard").machines[0];
        Machine edited = earlier;
        const StateId first = addState(edited, rootState, "Wake");
        edited.states.edit(rootState).children.move(edited.states[rootState].children.size() - 1, 0);
        addTransition(edited, {.source = first, .target = findState(edited, "Chase")});
        const Machine read = readDocument(writeDocument({.machines = {edited}})).machines[0];
        QVERIFY(findState(read, "Chase") != findState(earlier, "Chase"));
        const Machine kept = edits::withIdsOf(earlier, read);
        QVERIFY(kept.states == edited.states && kept.transitions == edited.transitions);
        QVERIFY(kept.diagram.routes == edited.diagram.routes);
        QVERIFY(edits::withIdsOf(earlier, earlier) == earlier);
    }

    void inAnotherFolderThePathsLeadToTheSameFiles() {
        const Document document{.libraries = {"shared\\lib", "/fixed/lib", "builtin:everyday-1"}};
        const QString from = m_folder->filePath("game");
        QCOMPARE(relocated(document, from, m_folder->filePath("copy")).libraries, document.libraries);
        QCOMPARE(relocated(document, from, m_folder->filePath("a/b/game")).libraries,
                 (QStringList{"../../shared/lib", "/fixed/lib", "builtin:everyday-1"}));
        const QString absolute = QDir(QDir(m_folder->path()).canonicalPath()).filePath("shared/lib");
        QCOMPARE(relocated({.libraries = {absolute}}, {}, from).libraries, QStringList{"shared/lib"});
    }

    void aBuiltInLibraryGivesOnlyMachinesAndYieldsToOwnOnes() {
        const Document document = open("'libraries': ['builtin:everyday-1'], " + machines("Patrol"));
        QCOMPARE(partsOf(document).join(", ").remove(" from builtin:everyday-1"),
                 "Patrol, Investigate, Keep distance, Take cover");
        QCOMPARE(document.machines[0].library, "");
        QCOMPARE(problemsOf(document), "");
    }
};

SANDTABLE_TEST(LibrariesTest)
#include "libraries_test.moc"
