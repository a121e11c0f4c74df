#include "analysis/analysis.h"
#include "base/files.h"
#include "edits/rename.h"
#include "formats/document_file.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;

/// Each name in the document is a word of its own, so a complete rename equals a search and replace in the file.
class RenameTest : public QObject {
    Q_OBJECT

    const Document m_document = readDocument(readFile(test::sourcePath("tests/data/edits/names.sandtable")));

    using Edit = std::function<void(Document&, const QString&)>;

    static Edit item(Part part, int id) {
        return [=](Document& document, const QString& name) { edits::rename(document, 0, {part, id}, name); };
    }

private slots:
    void theDocumentIsSound() { QVERIFY(!hasErrors(checkDocument(m_document))); }

    void everyUseFollows() {
        const QMap<QString, Edit> renames{
            {"Sentry", item(Part::Machine, 0)},
            {"Watch", item(Part::State, 1)},
            {"limit", item(Part::Parameter, 0)},
            {"tally", item(Part::Variable, 0)},
            {"Seen", item(Part::Input, 0)},
            {"Walk", item(Part::Action, 0)},
            {"noise", item(Part::Event, 0)},
            {"Mood", item(Part::Enum, 0)},
            {"steps", [](Document& in, const QString& to) { edits::renameParameter(in, 0, {Part::Action, 0}, 0, to); }},
            {"volume", [](Document& in, const QString& to) { edits::renameParameter(in, 0, {Part::Event, 0}, 0, to); }},
            {"Angry", [](Document& in, const QString& to) { edits::renameEnumValue(in, 0, 0, 1, to); }},
            {"Gate", [](Document& in, const QString& to) { edits::renamePiece(in, 0, 0, to); }},
            {"Red", [](Document& in, const QString& to) { edits::renameTeam(in, 0, 0, to); }},
            {"Day", [](Document& in, const QString& to) { edits::renameScenario(in, 0, to); }},
            {"Bob", [](Document& in, const QString& to) { edits::renamePiece(in, 0, 1, to); }},
            {"Ogre", [](Document& in, const QString& to) { edits::renameKind(in, 0, to); }},
        };
        for (const QString& old : renames.keys()) {
            Document renamed = m_document;
            renames[old](renamed, old + "Ж2");
            const QByteArray expected = writeDocument(m_document).replace(old.toUtf8(), (old + "Ж2").toUtf8());
            QVERIFY2(writeDocument(renamed) == expected, qPrintable(old + '\n' + writeDocument(renamed)));
        }
    }

    void textsAndLongerNamesStay() {
        Document document = m_document;
        document.machines[0].states.edit(1).act = {"message(\"tally Watch\")", "tally = tally2 + tally"};
        edits::rename(document, 0, {Part::Variable, 0}, "n");
        edits::rename(document, 0, {Part::State, 1}, "Say \"hi\"");
        QCOMPARE(document.machines[0].states[1].act, QStringList({"message(\"tally Watch\")", "n = tally2 + n"}));
        QCOMPARE(document.machines[0].never, QStringList{"inState(\"Say \\\"hi\\\"\") and n > 9"});
    }

    void aHalfTypedConditionFollows() {
        Document document = m_document;
        document.machines[0].transitions.edit(0).when = "Seen and inState(\"Watch\") and tally <";
        edits::rename(document, 0, {Part::Input, 0}, "Heard");
        edits::rename(document, 0, {Part::State, 1}, "Wait");
        QCOMPARE(document.machines[0].transitions[0].when, "Heard and inState(\"Wait\") and tally <");
    }

    void namesThatWouldBreakSomethingAreRefused() {
        const auto why = [&](Part part, const QString& name) {
            return edits::whyNotNamed(m_document, m_document.machines[0], {part, part == Part::State ? 1 : 0}, name);
        };
        for (const char* name : {"", "limit", "Walk", "two words", "and", "enemies", "Angry", "Ogre", "steps"})
            QVERIFY2(!why(Part::Variable, name).isEmpty(), name);
        QVERIFY(!why(Part::State, "Think").isEmpty());
        QCOMPARE(why(Part::State, "two words"), "");
        QCOMPARE(why(Part::Variable, "health"), "");
    }
};

SANDTABLE_TEST(RenameTest)
#include "rename_test.moc"
