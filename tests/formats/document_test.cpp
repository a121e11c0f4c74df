#include "base/files.h"
#include "base/limits.h"
#include "formats/failure.h"
#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"
#include "support/files.h"
#include "support/platform.h"
#include "support/test.h"
#include "vocabulary/vocabulary.h"

#include <QDirIterator>
#include <QProcess>
#include <QStringEncoder>
#include <QTemporaryDir>

using namespace sandtable;

class DocumentTest : public QObject {
    Q_OBJECT

    static QStringList shippedDocuments() {
        QStringList paths;
        for (const char* folder : {"resources/examples", "tests/data/semantics"})
            for (QDirIterator files(test::sourcePath(folder), {"*.sandtable"}, QDir::Files,
                                    QDirIterator::Subdirectories);
                 files.hasNext();)
                paths << files.next();
        return paths;
    }

    static QByteArray withMachine(const QByteArray& keys) {
        return "{\"sandtable\": 1, \"machines\": [\n{\"name\": \"M\",\n" + keys + "}]}";
    }

    static QByteArray nested(int levels) {
        return withMachine(QByteArray(R"("states": [{"name": "S", )").repeated(levels) + R"("note": "x")" +
                           QByteArray("}]").repeated(levels));
    }

    static QByteArray flat(int states) {
        return withMachine(R"("states": [)" + QByteArray(R"({"name": "S"},)").repeated(states).chopped(1) + ']');
    }

    static QList<QByteArray> changedLines(const Document& before, const Document& after) {
        const QList<QByteArray> old = writeDocument(before).split('\n');
        QList<QByteArray> lines = writeDocument(after).split('\n');
        if (old.size() == lines.size())
            for (qsizetype line = old.size() - 1; line >= 0; --line)
                if (old[line] == lines[line])
                    lines.removeAt(line);
        return lines;
    }

    static int validate(const QStringList& documents) {
        QStringList arguments{"-m", "jsonschema", test::sourcePath("resources/sandtable.schema.json")};
        for (const QString& document : documents)
            arguments << "-i" << document;
        test::skipOnWindows("It needs Python's jsonschema.");
        // Debian's own interpreter, since another on the path would not see Debian's modules.
        return QProcess::execute("/usr/bin/python3", QStringList{"-W", "ignore"} + arguments);
    }

private slots:
    void savingTwiceGivesTheSameBytes() {
        QVERIFY(shippedDocuments().size() >= 10);
        for (const QString& path : shippedDocuments()) {
            const Document document = openFile(path).document;
            const QByteArray saved = writeDocument(document);
            QCOMPARE(writeDocument(readDocument(saved)), saved);
            QVERIFY2(readDocument(saved) == document, qPrintable(path));
        }
    }

    void keysAreOrderedAndDefaultsLeftOut() {
        const QByteArray typed =
            withMachine(R"("states": [{"transitions": [{"to": "A", "after": "2", "restart": false}],
            "kind": "plain", "name": "A"}], "interval": 0.1, "rules": "game")");
        QCOMPARE(writeDocument(readDocument(typed)), R"({
  "sandtable": 1,
  "machines": [
    {
      "name": "M",
      "states": [
        {
          "name": "A",
          "transitions": [
            {"after": 2, "to": "A"}
          ]
        }
      ]
    }
  ]
}
)");
    }

    void aChangedConditionChangesOneLine() {
        const Document before = test::example("monster");
        for (const TransitionId id : allTransitions(before.machines[0])) {
            Document after = before;
            after.machines[0].transitions.edit(id).when += QString(" and true").repeated(40);
            QCOMPARE(changedLines(before, after).size(), 1);
        }
    }

    void aMovedStateChangesOneLineOfGeometry() {
        Document before = test::example("monster");
        for (const StateId state : statesInside(before.machines[0]))
            before.machines[0].diagram.placements.edit(state).position = QPointF(state, 0);
        Document after = before;
        after.machines[0].diagram.placements.edit(2).position = QPointF(-7.5, 1200);
        const QList<QByteArray> lines = changedLines(before, after);
        QCOMPARE(lines.size(), 1);
        const QByteArray saved = writeDocument(after);
        QVERIFY(saved.indexOf(lines[0]) > saved.indexOf("\"geometry\""));
    }

    void arrowsKeepTheirShapeByOrdinal() {
        Machine machine = test::machineFrom(R"("transitions": [{"to": "A"}],
            "states": [{"name": "A", "transitions": [{"on": "x", "to": "B"}, {"on": "y", "to": "B"}]}, {"name": "B"}])");
        machine.diagram.routes.edit(0).label = QPointF(1, 2);
        machine.diagram.routes.edit(2).bends = {{50, -20}};
        QVERIFY(readDocument(writeDocument({.machines = {machine}})).machines[0] == machine);
    }

    void mistakesAreKeptWhole() {
        const Document document = readDocument(withMachine(
            "\"initial\": \"Nowhere\", \"interval\": -1, "
            "\"inputs\": [{\"name\": \"1 2\", \"type\": \"nmber\", \"value\": \"x\", \"range\": [3]}, {\"name\": \"b\", \"type\": \"bool\", \"value\": false}], "
            "\"states\": [{\"name\": \"A\", \"score\": \"1 +\", \"enter\": [\"\", \"f(\\\"\\\\\"], "
            "\"transitions\": [{\"when\": \" a <  \", \"to\": \"Gone\"}, {\"for\": \"007\"}, {\"after\": \"-0\"}, {}]}, "
            "{\"name\": \"A\", \"kind\": \"final\", \"states\": [{\"name\": \"\"}]}]"));
        const Machine machine = readDocument(writeDocument(document)).machines[0];
        QCOMPARE(machine.transitions[0].when, " a <  ");
        QCOMPARE(targetName(machine, machine.transitions[0]), "Gone");
        QCOMPARE(stateNames(machine), QStringList({"A", "A", ""}));
        QVERIFY(machine.states == document.machines[0].states);
        QVERIFY(machine.transitions == document.machines[0].transitions);
        QVERIFY(machine.inputs[0] == document.machines[0].inputs[0]);
    }

    void refusals_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        const auto row = [](const QByteArray& bytes, const char* message) {
            QTest::newRow(message) << bytes << message;
        };
        row("{\n\"sandtable\": 2, \"future\": 1}", "line 2: The file has format version 2, from a newer Sandtable.");
        row("", "line 1: This is not valid JSON");
        row("[1]", "line 1: This is not a Sandtable document");
        row(withMachine("\"states\": [\n{\"name\": \"A\"},\n]"), "line 5: This is not valid JSON");
        row(withMachine(R"("staets": [])"), "line 3: The key “staets” has no meaning here. Did you mean “states”?");
        row(withMachine(R"("name": "N")"), "line 3: The key “name” is given twice.");
        row(withMachine("\"states\": [\n{}]"), "line 4: The key “name” is missing.");
        row(withMachine(R"("interval": "fast")"), "line 3: “interval” must be a number.");
        row(withMachine(R"("interval": 1e999)"), "line 3: This is not valid JSON");
        row(withMachine(R"("controls": "units")"), "line 3: “units” is not one of");
        row(withMachine("\"note\": \"Gr\xFC\xDF\""), "line 3: The text cannot be decoded.");
        row("{\"sandtable\": 1,\n<<<<<<< HEAD\n", "line 2: The file holds a merge conflict");
        row(R"({"sandtable": 1, "scenarios": [{"name": "S", "teams": [{"name": "T", "resources": {"": "x"}}]}]})",
            "line 1: “” must be a number.");
        row(nested(limits::stateLevels + 1), "line 3: States are nested deeper than the limit of 64");
        row(QByteArray(100'000, '['), "line 1: States are nested deeper");
        row(flat(limits::states + 1), "line 3: The machine has more states than the limit of 20000");
        row("{\"sandtable\": 1, \"scenarios\": [{\"name\": \"S\", \"map\": {\"rows\": [\"" + QByteArray(4097, '.') +
                "\"]}}]}",
            "line 1: The map is larger than the limit of 4096");
    }

    void refusals() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        QCOMPARE(test::failureOf([&] { readDocument(bytes); }).left(message.size()), message);
    }

    void theLimitsThemselvesAreAllowed() {
        QCOMPARE(stateNames(readDocument(nested(limits::stateLevels)).machines[0]).size(), limits::stateLevels);
        QCOMPARE(stateNames(readDocument(flat(limits::states)).machines[0]).size(), limits::states);
    }

    void aHugeFileIsRefused() {
        const QTemporaryDir folder;
        QFile file(folder.filePath("huge.sandtable"));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.resize(limits::fileBytes + 1));
        QVERIFY(test::failureOf([&] { openFile(file.fileName()); }).contains("limit of 64 MiB"));
    }

    void windowsEditorsChangeNothing() {
        const QByteArray clean = writeDocument(test::example("monster"));
        QCOMPARE(writeDocument(readDocument("\xEF\xBB\xBF" + QByteArray(clean).replace("\n", "\r\n"))), clean);
        QStringEncoder utf16(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        QCOMPARE(writeDocument(readDocument(utf16(QString::fromUtf8(clean)))), clean);
    }

    void theSchemaTellsDocumentsFromOthers() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("blank.json"), writeDocument(blankDocument()));
        QCOMPARE(validate(shippedDocuments() << folder.filePath("blank.json")), 0);
        writeFile(folder.filePath("bad.json"), withMachine(R"("states": [{"name": "A", "states": [{"name": 1}]}])"));
        QCOMPARE(validate({folder.filePath("bad.json")}), 1);
    }

    void generatedFilesAreCurrent() {
        QVERIFY2(readFile(test::sourcePath("resources/sandtable.schema.json")) == documentSchema(),
                 "Run: sandtable schema > resources/sandtable.schema.json");
        QVERIFY2(readFile(test::sourcePath("docs/vocabulary.md")) == vocabularyPage().toUtf8(),
                 "Run: sandtable vocabulary > docs/vocabulary.md");
    }
};

SANDTABLE_TEST(DocumentTest)
#include "document_test.moc"
