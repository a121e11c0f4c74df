#include "diff/conflicts.h"
#include "diff/editing.h"
#include "diff/merge.h"
#include "diff/random_editor.h"
#include "formats/sandtable/document_file.h"
#include "support/files.h"
#include "support/random_machine.h"
#include "support/test.h"

#include <QDir>

using namespace sandtable;
using namespace sandtable::test;

/// SANDTABLE_MERGES=5000 searches further.
class RandomMergesTest : public QObject {
    Q_OBJECT

    struct Branch {
        Document document;
        QList<MadeEdit> edits;
    };

    struct Fork {
        int seed = 0;
        Document base;
        Branch ours;
        Branch theirs;
    };

    static Branch branchOf(const Document& base, int seed, int side) {
        RandomEditor editor(base, seed, side);
        for (int count = 1 + (seed / 2 + side) % 4; count > 0; --count)
            editor.edit();
        return {reopened(editor.document()), editor.edits()};
    }

    /// Those that the side has not edited away again.
    static QString lostFrom(const Branch& branch, const Document& base, const Document& merged) {
        QStringList lost;
        for (const MadeEdit& edit : branch.edits)
            if (edit.isIn(branch.document) && !edit.isIn(base) && !edit.isIn(merged))
                lost << edit.subject;
        return lost.join(", ");
    }

    static QByteArray story(const Fork& fork, const Document& result) {
        return QString("Seed %1\nOurs: %2\nTheirs: %3\nResult: %4\nConflicts: %5")
            .arg(fork.seed)
            .arg(changeLines(fork.base, fork.ours.document).join("; "),
                 changeLines(fork.base, fork.theirs.document).join("; "), changeLines(fork.base, result).join("; "),
                 conflictLines(result).join("; "))
            .toUtf8();
    }

    static bool areApart(const Fork& fork) {
        QSet<QString> subjects{"*"};
        for (const MadeEdit& edit : fork.ours.edits)
            subjects << edit.subject;
        return std::ranges::count(fork.ours.edits, "*", &MadeEdit::subject) == 0 &&
               std::ranges::none_of(fork.theirs.edits,
                                    [&](const MadeEdit& edit) { return subjects.contains(edit.subject); });
    }

    QList<Fork> m_forks;

private slots:
    void initTestCase() {
        QList<Document> examples;
        for (const QFileInfo& file : QDir(sourcePath("resources/examples")).entryInfoList({"*.sandtable"}))
            examples << example(file.baseName());
        for (int seed = 1; seed <= std::max(160, qEnvironmentVariableIntValue("SANDTABLE_MERGES")); ++seed) {
            const Document base = reopened(withTags(seed % 2 == 0 ? examples[seed / 2 % examples.size()]
                                                                  : Document{.machines = {randomTaskMachine(seed)}}));
            m_forks << Fork{seed, base, branchOf(base, seed, 0), branchOf(base, seed, 1)};
        }
    }

    void anUnchangedSideGivesTheOthersBytes() {
        for (const Fork& fork : std::as_const(m_forks)) {
            const Document& changed = fork.ours.document;
            const Document merged = fork.seed % 4 < 2 ? diff::merge(fork.base, fork.base, changed)
                                                      : diff::merge(fork.base, changed, fork.base);
            QVERIFY2(writeDocument(merged) == writeDocument(changed), story(fork, merged));
        }
    }

    void noEditIsDroppedWithoutAConflict() {
        int clean = 0;
        int apart = 0;
        for (const Fork& fork : std::as_const(m_forks)) {
            const Document merged = reopened(diff::merge(fork.base, fork.ours.document, fork.theirs.document));
            const std::optional<diff::Difference> open = diff::openConflicts(merged);
            const Document taken = open ? reopened(diff::settled(merged, allOf(*open), diff::Side::Theirs)) : merged;
            const QString ours = lostFrom(fork.ours, fork.base, merged);
            const QString theirs = lostFrom(fork.theirs, fork.base, taken);
            QVERIFY2(ours.isEmpty(), "Ours lost " + ours.toUtf8() + ". " + story(fork, merged));
            QVERIFY2(theirs.isEmpty(), "Theirs lost " + theirs.toUtf8() + ". " + story(fork, taken));
            QVERIFY2(!open || !areApart(fork), "Needless conflict. " + story(fork, merged));
            clean += open ? 0 : 1;
            apart += areApart(fork) ? 1 : 0;
        }
        qInfo("%d of %d merges were clean; %d had to be.", clean, int(m_forks.size()), apart);
        QVERIFY(apart >= 20 && m_forks.size() - clean >= 10);
    }

    void conflictsCanBeSettledInAnyWay() {
        for (const Fork& fork : std::as_const(m_forks)) {
            Document merged = diff::merge(fork.base, fork.ours.document, fork.theirs.document);
            QRandomGenerator random(fork.seed);
            for (qsizetype left = conflictLines(merged).size(); left > 0;) {
                const diff::Side side = random.bounded(2) == 0 ? diff::Side::Ours : diff::Side::Theirs;
                merged = reopened(diff::settled(merged, {random.bounded(int(left))}, side));
                QVERIFY2(conflictLines(merged).size() < left, story(fork, merged));
                left = conflictLines(merged).size();
            }
            QVERIFY(merged.conflicts.empty());
        }
    }

    void allChangesLeadFromOneVersionToTheOther() {
        for (const Fork& fork : std::as_const(m_forks)) {
            const diff::Difference difference(fork.theirs.document, fork.ours.document);
            const Document back = difference.takenBack(allOf(difference));
            const Document forth = difference.carriedOut(allOf(difference));
            QVERIFY2(logicOf(back) == logicOf(fork.theirs.document), story(fork, back));
            QVERIFY2(logicOf(forth) == logicOf(fork.ours.document), story(fork, forth));
        }
    }
};

SANDTABLE_TEST(RandomMergesTest)
#include "random_merges_test.moc"
