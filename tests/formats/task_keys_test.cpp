#include "base/files.h"
#include "formats/label_grammar.h"
#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;

class TaskKeysTest : public QObject {
    Q_OBJECT

private slots:
    void everyKeyIsWrittenReadAndInTheSchema() {
        Document document = openFile(test::sourcePath("tests/data/farmer.sandtable")).document;
        document.machines[0].actions[0].previewSeconds = 2.5;
        document.curves = {{"Steep", {{0, 0}, {1, 1e-3}}, "For all"}};
        document.functions = {{.name = "Near",
                               .parameters = {{"reach", expr::Base::Number}},
                               .each = {"spot", "cover(reach)"},
                               .when = "true",
                               .score = "1"}};
        const QByteArray saved = writeDocument(document);
        QVERIFY(readDocument(saved) == document);
        for (const char* part :
             {R"("points": [[0, 0], [0.5, 0.2], [1, 1]])", R"("points": [[0, 0], [1, 0.001]])", R"("lasts": 5,)",
              R"("timeout": 20)", R"("limit": 2,)", R"("every": 2,)", R"("keep": 0.5)", R"x("task": "moveTo(field)")x",
              R"("failsIf": "raining")", R"("until": "hidden")", R"("resume": true)", R"("failure": true)",
              R"("claim": "field")", R"("claimScope": "world")", R"("kind": "sequence")", R"("previewSeconds": 2.5)",
              R"("value": "energy < 0.2")"})
            QVERIFY2(saved.contains(part), part);

        const QTemporaryDir folder;
        writeFile(folder.filePath("saved.json"), saved);
        QCOMPARE(QProcess::execute("/usr/bin/python3",
                                   {"-W", "ignore", "-m", "jsonschema", "-i", folder.filePath("saved.json"),
                                    test::sourcePath("resources/sandtable.schema.json")}),
                 0);
    }

    void whatIsTypedOnAnArrow_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QStringList>("parts"); // on, after, every, when, for, cooldown
        const auto row = [](const char* text, const QStringList& parts) { QTest::newRow(text) << text << parts; };
        row("every 2 s", {"", "", "2", "", "", ""});
        row("every 0.5s when a / b > 1", {"", "", "0.5", "a / b > 1", "", ""});
        row("on hit after 1 s every 2 s when failed for 3 s (cooldown 4 s)", {"hit", "1", "2", "failed", "3", "4"});
        row("word == \"wait for 2 s\" for 1 s", {"", "", "", "word == \"wait for 2 s\"", "1", ""});
        for (const char* condition : {"every", "every > 2", "on and after", "succeeded", "every 2", "health <", ""})
            row(condition, {"", "", "", condition, "", ""});
    }

    void whatIsTypedOnAnArrow() {
        QFETCH(QString, text);
        QFETCH(QStringList, parts);
        const Transition read = withTypedTrigger({.target = 1, .on = "old", .every = "9", .actions = {"stop"}}, text);
        QCOMPARE((QStringList{read.on, read.after, read.every, read.when, read.heldFor, read.cooldown}), parts);
        QCOMPARE(read.actions, QStringList{"stop"});
        QVERIFY(withTypedTrigger(read, typedTrigger(read).value()) == read);
        QCOMPARE(conditionInTrigger(text).trimmed(), read.when);
        QCOMPARE(conditionInTrigger(text).size(), text.size());
    }

    void aTriggerThatWouldBeMisreadIsNotOffered() { QVERIFY(!typedTrigger({.on = "wait for it"})); }
};

SANDTABLE_TEST(TaskKeysTest)
#include "task_keys_test.moc"
