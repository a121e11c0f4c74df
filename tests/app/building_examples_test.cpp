#include "app/builder.h"
#include "formats/sandtable/document_file.h"
#include "support/files.h"
#include "support/test.h"

#include <QLabel>

using namespace sandtable;
using test::Designer;

class BuildingExamplesTest : public QObject {
    Q_OBJECT

    static QStringList linesWithoutGeometry(Document document) {
        for (Machine& machine : document.machines)
            machine.diagram = {};
        return QString::fromUtf8(writeDocument(document)).split('\n');
    }

private slots:
    void anExampleIsBuiltFromABlankDocument_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"squad", "village", "platformer"})
            QTest::newRow(name) << QString(name);
    }

    void anExampleIsBuiltFromABlankDocument() {
        QFETCH(QString, name);
        const Document example = test::example(name);
        Designer designer;
        test::buildDocument(designer, example);
        const QStringList built = linesWithoutGeometry(readDocument(designer.saved()));
        const QStringList shipped = linesWithoutGeometry(example);
        // Line by line, so that a failure shows the first difference.
        for (int line = 0; line < std::max(built.size(), shipped.size()); ++line)
            QCOMPARE(built.value(line), shipped.value(line));

        designer.clickButton("Run the tests");
        const auto& results = designer.the<QLabel>("Test results");
        designer.waitUntil([&] { return !results.text().isEmpty(); });
        QVERIFY(!example.tests.isEmpty());
        QCOMPARE(results.text(), QString("%1 passed, 0 failed").arg(example.tests.size()));
    }
};

SANDTABLE_TEST(BuildingExamplesTest)
#include "building_examples_test.moc"
