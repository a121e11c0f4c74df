#include "base/files.h"
#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"
#include "support/files.h"
#include "support/platform.h"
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
        test::skipOnWindows("It needs Python's jsonschema.");
        QCOMPARE(QProcess::execute("/usr/bin/python3",
                                   {"-W", "ignore", "-m", "jsonschema", "-i", folder.filePath("saved.json"),
                                    test::sourcePath("resources/sandtable.schema.json")}),
                 0);
    }
};

SANDTABLE_TEST(TaskKeysTest)
#include "task_keys_test.moc"
