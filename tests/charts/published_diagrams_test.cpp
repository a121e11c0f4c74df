#include "base/files.h"
#include "described.h"
#include "formats/mermaid/mermaid.h"
#include "formats/scxml/scxml.h"
#include "support/corpus.h"
#include "support/test.h"

using namespace sandtable;
using namespace sandtable::test;

/// Other people's charts, against the counts that other programs gave.
class PublishedDiagramsTest : public QObject {
    Q_OBJECT

private slots:
    void mermaid_data() { addCorpusRows("mermaid/"); }

    void mermaid() {
        QFETCH(QString, path);
        const Machine machine = readMermaid(decodeText(readFile(path)), "M").document.machines.first();
        QTEST(static_cast<int>(statesInside(machine).size()), "states");
        QTEST(static_cast<int>(allTransitions(machine).size()), "transitions");
        QCOMPARE(errorsOf(machine), "");
        QCOMPARE(structureOf(throughMermaid(machine)), structureOf(machine));
    }

    void scxml_data() { addCorpusRows("scxml/editors/"); }

    void scxml() {
        QFETCH(QString, path);
        const Machine machine = readScxml(readFile(path), "M").document.machines.first();
        QTEST(static_cast<int>(statesInside(machine).size()), "states");
        QTEST(static_cast<int>(allTransitions(machine).size()), "transitions");
        QCOMPARE(errorsOf(machine), "");
        QCOMPARE(nestingOf(standardPartOf(machine)), nestingOf(machine));
    }
};

SANDTABLE_TEST(PublishedDiagramsTest)
#include "published_diagrams_test.moc"
