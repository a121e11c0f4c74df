#include "support/corpus.h"

#include "base/files.h"
#include "support/files.h"

#include <QDirIterator>
#include <QTest>

namespace sandtable::test {

void addCorpusRows(const QString& folder) {
    QTest::addColumn<QString>("path");
    QTest::addColumn<int>("states");
    QTest::addColumn<int>("transitions");
    QTest::addColumn<QString>("facts");
    const QString list = corpusPath("EXPECTED.tsv");
    if (list.isEmpty())
        QSKIP("SANDTABLE_CORPUS is not set.");
    QVERIFY2(QFileInfo::exists(list), qPrintable(list));
    QStringList lines = decodeText(readFile(list)).split('\n');
    lines.removeIf([&](const QString& line) { return !line.startsWith(folder); });
    QVERIFY2(!lines.isEmpty(), qPrintable("The corpus has no " + folder));
    QStringList listed;
    QStringList patterns;
    for (const QString& line : std::as_const(lines)) {
        const QStringList cells = line.split('\t');
        listed << corpusPath(cells[0]);
        patterns << "*." + QFileInfo(cells[0]).suffix();
        QTest::newRow(qPrintable(cells[0]))
            << corpusPath(cells[0]) << cells.value(1).toInt() << cells.value(2).toInt() << cells.value(3);
    }
    for (QDirIterator files(corpusPath(folder), patterns, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
        QVERIFY2(listed.contains(files.next()), qPrintable(files.filePath() + " is not in " + list));
}

} // namespace sandtable::test
