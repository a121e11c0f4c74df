#include "base/files.h"
#include "debug/replays.h"
#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"
#include "released/released_files.h"
#include "support/test.h"
#include "trials/testing.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace sandtable;

/// What users saved with a release opens whole, and does what it did.
class DocumentsTest : public QObject {
    Q_OBJECT

    static void addFiles(const QStringList& patterns) {
        QTest::addColumn<QString>("path");
        const QStringList names = test::releasedFiles(patterns);
        QVERIFY(!names.isEmpty());
        for (const QString& name : names)
            QTest::newRow(qPrintable(name)) << test::releasedPath(name);
    }

private slots:
    void opensWhole_data() { addFiles({"*.sandtable", "*.sandrun"}); }

    void opensWhole() {
        QFETCH(QString, path);
        const Imported opened = openFile(path);
        QCOMPARE(opened.notices, QStringList());
        const QJsonDocument released = QJsonDocument::fromJson(readFile(path));
        QVERIFY(released.isObject());
        QVERIFY(QJsonDocument::fromJson(writeDocument(opened.document)) == released);
    }

    void passesItsOwnTests_data() { addFiles({"*.sandtable"}); }

    void passesItsOwnTests() {
        QFETCH(QString, path);
        const Document document = openFile(path).document;
        const trials::TestReport report = trials::runTests(document, document.tests);
        for (const trials::TestResult& result : report.results)
            QVERIFY2(result.passed(), qPrintable(result.name + ": " + result.error + result.failures.value(0).message));
        QCOMPARE(report.passed(), QJsonDocument::fromJson(readFile(path))["tests"].toArray().size());
    }

    void aSavedRunPlaysToItsEndWithAllItsOrders_data() { addFiles({"*.sandrun"}); }

    void aSavedRunPlaysToItsEndWithAllItsOrders() {
        QFETCH(QString, path);
        const Document document = openFile(path).document;
        debug::Recording run(debug::recipeOf(document, document.replay));
        QCOMPARE(debug::firstMismatch(run, document.replay), std::nullopt);
        QVERIFY(run.tick() > 0);
        QCOMPARE(run.tick(), document.replay.ticks);
        QCOMPARE(run.omissions(), QStringList());
        QCOMPARE(std::ssize(run.simulation().commands()), document.replay.interventions.size());
    }
};

SANDTABLE_TEST(DocumentsTest)
#include "documents_test.moc"
