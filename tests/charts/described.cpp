#include "described.h"

#include "base/files.h"
#include "engine/compile.h"
#include "formats/document_file.h"
#include "support/files.h"

#include <QTest>

namespace sandtable::test {

QString nestingOf(const Machine& machine, StateId top) {
    QStringList parts;
    for (const StateId child : machine.states[top].children)
        parts << machine.states[child].name +
                     (machine.states[child].children.isEmpty() ? "" : '(' + nestingOf(machine, child) + ')');
    return parts.join(' ');
}

QStringList transitionsOf(const Machine& machine) {
    QStringList lines;
    for (const TransitionId id : allTransitions(machine)) {
        const Transition& transition = machine.transitions[id];
        const QString actions = transition.actions.isEmpty() ? "" : " / " + transition.actions.join("; ");
        lines << QString("%1 -> %2: %3")
                     .arg(displayName(machine, transition.source), targetName(machine, transition),
                          triggerText(transition) + actions)
                     .simplified();
    }
    return lines;
}

QString errorsOf(const Machine& machine) {
    QStringList messages;
    for (const Problem& problem : engine::compile(machine).problems)
        if (problem.severity == Severity::Error)
            messages << problem.message;
    return messages.join('\n');
}

QByteArray savedFormOf(const Machine& machine) {
    return writeDocument({.machines = {machine}});
}

void addCorpusRows(const QString& folder) {
    QTest::addColumn<QString>("path");
    QTest::addColumn<int>("states");
    QTest::addColumn<int>("transitions");
    if (corpusPath("EXPECTED.tsv").isEmpty())
        QSKIP("SANDTABLE_CORPUS is not set.");
    for (const QString& line : decodeText(readFile(corpusPath("EXPECTED.tsv"))).split('\n'))
        if (const QStringList cells = line.split('\t'); line.startsWith(folder))
            QTest::newRow(qPrintable(cells[0])) << corpusPath(cells[0]) << cells[1].toInt() << cells[2].toInt();
}

} // namespace sandtable::test
