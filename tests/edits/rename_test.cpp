#include "analysis/analysis.h"
#include "edits/named.h"
#include "edits/rename.h"
#include "formats/sandtable/document_file.h"
#include "support/files.h"
#include "support/test.h"

#include <QRegularExpression>

using namespace sandtable;
using edits::Sort;

class RenameTest : public QObject {
    Q_OBJECT

    /// Each name in it is a word of its own, so a complete rename equals a search and replace in the file.
    const Document m_document = test::documentAt("edits/names.sandtable");

    /// Gives the refusal, having checked that it leaves the document alone.
    static QString rename(Document& document, Sort sort, const QString& from, const QString& to) {
        const Document before = document;
        const QString why = edits::rename(document, test::symbolNamed(document, sort, from), to);
        return why.isEmpty() == (document == before) ? "It neither renamed nor refused." : why;
    }

    static QString refusal(Document document, Sort sort, const QString& from, const QString& to) {
        return rename(document, sort, from, to);
    }

private slots:
    void theDocumentIsSound() {
        for (const Problem& problem : checkDocument(m_document))
            QVERIFY2(problem.severity != Severity::Error, qPrintable(problem.message));
    }

    void everyUseFollows() {
        const edits::References references(m_document);
        const QString text = QString::fromUtf8(writeDocument(m_document));
        QSet<Sort> sorts;
        for (const edits::Reference& named : references.all()) {
            const bool isEvent = named.symbol == edits::Symbol{.sort = Sort::Event, .name = "blink"};
            const QString old = isEvent ? named.symbol.name : named.text;
            if ((named.role != edits::Role::Declaration && !isEvent) || old.isEmpty())
                continue;
            Document renamed = m_document;
            QCOMPARE(edits::rename(renamed, named.symbol, old + "Ж2"), "");
            const QString expected = QString(text).replace(QRegularExpression("\\b" + old + "\\b"), old + "Ж2");
            QVERIFY2(renamed == readDocument(expected.toUtf8()), qPrintable(old + '\n' + writeDocument(renamed)));
            sorts << named.symbol.sort;
        }
        QCOMPARE(sorts.size(), static_cast<int>(Sort::Terrain) + 1);
    }

    void textsAndLongerNamesStay() {
        Document document = m_document;
        document.machines[0].states.edit(1).act = {"message(\"tally Watch\")", "tally = tally2 + tally",
                                                   "message('Gate')"};
        QCOMPARE(rename(document, Sort::Variable, "tally", "n"), "");
        QCOMPARE(rename(document, Sort::State, "Watch", "Say \"hi\""), "");
        QCOMPARE(rename(document, Sort::Piece, "Gate", "Door"), "");
        QCOMPARE(document.machines[0].states[1].act,
                 QStringList({"message(\"tally Watch\")", "n = tally2 + n", "message('Gate')"}));
        QCOMPARE(document.machines[0].never, QStringList{"inState(\"Say \\\"hi\\\"\") and n > 9"});
    }

    void anyNameCanBeWrittenWhereItIsUsed() {
        const QString odd = "it's \"a\" `b` “c” \\n/d";
        const QList<std::pair<Sort, QString>> things{{Sort::State, "Third"}, {Sort::Skill, "Bolt"},
                                                     {Sort::Kind, "Ogre"},   {Sort::Piece, "Gate"},
                                                     {Sort::Event, "blink"}, {Sort::Terrain, "Bog"}};
        for (const auto& [sort, name] : things) {
            Document document = m_document;
            QCOMPARE(rename(document, sort, name, odd), "");
            QCOMPARE(checkDocument(document).size(), checkDocument(m_document).size());
            QVERIFY2(!writeDocument(document).contains(name.toUtf8()), qPrintable(name));
        }
    }

    void aHiddenNameStays() {
        Document document{.machines = {test::machineFrom(R"json("controls": "unit",
            "variables": [{"name": "x", "value": 0}], "inputs": [{"name": "health", "type": "number", "preview": "health"}],
            "actions": [{"name": "Go", "parameters": [{"name": "x", "type": "number"}], "preview": ["wander(x)"]}],
            "states": [{"name": "P", "kind": "priority", "states": [
                {"name": "A", "each": {"name": "x", "in": "enemies(x)"}, "do": ["attack(x)"]},
                {"name": "B", "do": ["Go(x + health)"]}]}])json")}};
        QCOMPARE(rename(document, Sort::Variable, "x", "y"), "");
        QCOMPARE(rename(document, Sort::Input, "health", "life"), "");
        const Machine& machine = document.machines[0];
        QCOMPARE(machine.inputs[0].preview, "health");
        QCOMPARE(machine.actions[0].preview, QStringList{"wander(x)"});
        QCOMPARE(machine.states[2].rule.each, (Each{"x", "enemies(y)"}));
        QCOMPARE(machine.states[2].act + machine.states[3].act, (QStringList{"attack(x)", "Go(y + life)"}));
    }

    void textWithMistakesFollows_data() {
        QTest::addColumn<QString>("source");
        for (const char* source :
             {"Seen and inState(\"Watch\") and tally <", "and ) Seen ? tally tally # inState('Watch'",
              "min(tally, Seen, tally)", "tell(allies, 'blink'",
              "inState(Seen) or unknown(tally) or shout.missing or shout.", "Seen = tally",
              "Walk(tally) send('blink') \"tally", "advance(tally) or army('Gate') == `tally`"})
            QTest::newRow(source) << source;
    }

    void textWithMistakesFollows() {
        QFETCH(QString, source);
        Document document = m_document;
        document.machines[0].transitions.edit(0).when = source;
        document.machines[0].transitions.edit(0).actions = {source};
        const QList<std::pair<Sort, QString>> things{{Sort::Input, "Seen"},  {Sort::Variable, "tally"},
                                                     {Sort::State, "Watch"}, {Sort::Event, "blink"},
                                                     {Sort::Event, "shout"}, {Sort::Piece, "Gate"}};
        for (const auto& [sort, name] : things) {
            QCOMPARE(rename(document, sort, name, name + '2'), "");
            source.replace(name, name + '2');
        }
        source.replace("\"tally2", "\"tally");
        QCOMPARE(document.machines[0].transitions[0].when, source);
        QCOMPARE(document.machines[0].transitions[0].actions, QStringList{source});
    }

    void aSharedVariableIsRenamedInEveryMachine() {
        Document document = test::documentAt("faults/rename-shared.sandtable");
        QCOMPARE(rename(document, Sort::Variable, "alarm", "alert"), "");
        QCOMPARE(document.machines[1].variables[0].name, "alert");
        QCOMPARE(document.machines[1].transitions[0].when, "alert");
    }

    void twoThingsAreNeverMadeOne() {
        Document document = test::documentAt("faults/rename-shared.sandtable");
        QCOMPARE(refusal(document, Sort::Event, "hit", "dead"),
                 "The name “dead” is taken where this event is known too: Guard, event dead.");
        document.machines[1].events.clear();
        QCOMPARE(refusal(document, Sort::Event, "hit", "dead"),
                 "That would make it one with the event “dead” in Guard, Sleep → Gone.");
        document.machines[1].variables[0].name = "calm";
        QCOMPARE(refusal(document, Sort::Variable, "alarm", "calm"),
                 "That would make it one with the variable “calm” in Guard, variable calm.");
        QVERIFY(refusal(m_document, Sort::Input, "Deep", "Seen").contains("make it one with the input"));
        QVERIFY(refusal(m_document, Sort::Variable, "morale", "tally").contains("taken"));
    }

    void aNewDeclarationMayJoinWhatExists() {
        Document document = m_document;
        document.machines[5].events << Event{"event"};
        document.machines[5].variables << Declaration{"variable", DeclaredType::named("Kind"), {}, Scope::World};
        document.machines[3].variables << Declaration{"leader", DeclaredType::named("Kind"), {}, Scope::World};
        document.machines[1].inputs << Declaration{"Input", expr::Base::Bool};
        document.machines[1].transitions.edit(0).when = "Thirsty";
        document.scenarios[1].pieces << Piece{.id = 2, .name = "Place", .type = PieceType::Place};
        QCOMPARE(rename(document, Sort::Event, "event", "blink"), "");
        QCOMPARE(rename(document, Sort::Variable, "variable", "leader"), "");
        QCOMPARE(rename(document, Sort::Input, "Input", "Thirsty"), "");
        QCOMPARE(rename(document, Sort::Piece, "Place", "Well"), "");
        QVERIFY(!hasErrors(checkDocument(document)));
    }

    void namesThatWouldBreakSomethingAreRefused_data() {
        QTest::addColumn<Sort>("sort");
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("reason");
        const auto row = [](Sort sort, const char* from, const char* to, const char* reason) {
            QTest::addRow("%s to %s", from, to) << sort << from << to << reason;
        };
        row(Sort::Variable, "tally", "", "empty");
        row(Sort::Variable, "tally", "Walk", "taken");
        row(Sort::Variable, "tally", "two words", "cannot be written");
        row(Sort::Variable, "tally", "and", "cannot be written");
        row(Sort::Variable, "tally", "enemies", "hide the built-in word “enemies”, which is used in Sentry");
        row(Sort::Variable, "tally", "skillLevel", "word “skillLevel”, which is used in Sweep “S”");
        row(Sort::Variable, "tally", "Angry", "hide the enum value");
        row(Sort::Variable, "tally", "Ogre", "hide the kind");
        row(Sort::Variable, "tally", "steps", "would mean the action's value");
        row(Sort::Variable, "tally", "Deep", "hide the input");
        row(Sort::Input, "Deep", "patrol", "hide the built-in word “patrol”");
        row(Sort::Parameter, "beat", "Lane", "hide the piece");
        row(Sort::ActionParameter, "steps", "tally", "hide the variable");
        row(Sort::Member, "foe", "attack", "hide the built-in word");
        row(Sort::Member, "foe", "", "needs a name");
        row(Sort::EnumValue, "Angry", "allies", "hide the built-in word");
        row(Sort::Enum, "Mood", "Kind", "hide the built-in word");
        row(Sort::Enum, "Mood", "number", "taken");
        row(Sort::Event, "shout", "two words", "cannot be written");
        row(Sort::Event, "blink", "done.state.Watch", "would mean the state");
        row(Sort::State, "Watch", "Think", "taken");
        row(Sort::State, "Watch", "Errand/Second", "Two states");
        row(Sort::Machine, "Sentry", "Bob", "would mean the piece");
        row(Sort::Piece, "Gate", "Well", "taken");
        row(Sort::Piece, "Gate", "", "needs a name");
    }

    void namesThatWouldBreakSomethingAreRefused() {
        QFETCH(Sort, sort);
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, reason);
        const QString why = refusal(m_document, sort, from, to);
        QVERIFY2(why.contains(reason), qPrintable(why));
    }

    void aKindMayBeCalledLikeAWordOnlyWhereAKindIsExpected() {
        Document document = m_document;
        QCOMPARE(rename(document, Sort::Kind, "Ogre", "health"), "");
        QCOMPARE(checkDocument(document).size(), checkDocument(m_document).size());
        document = m_document;
        document.machines[0].transitions.edit(0).when = "Ogre == Ogre";
        QVERIFY(refusal(document, Sort::Kind, "Ogre", "health").contains("would mean the built-in word"));
    }

    void aBuiltInWordThatIsNotUsedMayBeHidden() { QCOMPARE(refusal(m_document, Sort::Variable, "tally", "mana"), ""); }

    void oneOfTwoWithTheSameNameIsRenamedAlone() {
        Document document = m_document;
        document.machines[0].variables << Declaration{"tally", expr::Base::Number};
        QCOMPARE(edits::rename(document, {Sort::Variable, 0, 3}, "other"), "");
        document.machines[0].variables.removeLast();
        QVERIFY(document == m_document);
    }

    void scxmlEventsAreMatchedByHowTheyBegin() {
        Document document{.machines = {test::machineFrom(R"json("rules": "scxml", "states": [{"name": "A",
            "enter": ["send('go') after 1", "cancel send('go')", "send('hit.head')"],
            "transitions": [{"on": "stop  go.* done.state.A", "to": "A"}, {"on": "hit", "to": "A"}]}])json")}};
        QCOMPARE(rename(document, Sort::Event, "go", "run"), "");
        QCOMPARE(rename(document, Sort::State, "A", "B"), "");
        QCOMPARE(document.machines[0].transitions[0].on, "stop  run.* done.state.B");
        QCOMPARE(document.machines[0].states[1].enter.mid(0, 2),
                 (QStringList{"send('run') after 1", "cancel send('run')"}));
        QVERIFY(refusal(document, Sort::Event, "hit", "hurt").contains("how they begin"));
        QVERIFY(refusal(document, Sort::Event, "run", "hit.run").contains("how they begin"));
        QVERIFY(refusal(document, Sort::Event, "run", "two words").contains("Where it is used"));
    }
};

SANDTABLE_TEST(RenameTest)
#include "rename_test.moc"
