#include "base/lists.h"
#include "cli/shell.h"
#include "design_document/chapters/phrases.h"
#include "design_document/design_document.h"
#include "design_document/runs/track.h"
#include "formats/sandtable/document_file.h"
#include "support/files.h"
#include "support/test.h"
#include "vocabulary/vocabulary.h"

#include <QRegularExpression>
#include <QTextDocumentFragment>

using namespace sandtable;

/// What a design document says. design_browser_test.cpp has what it does.
class DesignDocumentTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    QString write(const QString& name, const QByteArray& keys) const {
        return m_folder.write(name, QByteArray("{'sandtable': 1, " + keys + '}').replace('\'', '"'));
    }

    static test::Outcome exported(const QString& file, const QStringList& options = {}) {
        return test::sandtable(QStringList{"export", file, "--to", "html"} + options);
    }

    /// Of the chapter with this id, or else of all.
    static QString textOf(const test::Outcome& page, const QString& chapter = {}) {
        static const QRegularExpression unread("<(script|svg)\\b.*?</\\1>",
                                               QRegularExpression::DotMatchesEverythingOption);
        static const QRegularExpression blocks("</?(td|th|h4|h3|h2|li|p|div)\\b[^>]*>");
        static const QRegularExpression tags("<[^>]*>");
        QString html = QString::fromUtf8(page.out).section("<main>", 1).remove(unread);
        if (!chapter.isEmpty())
            html = html.section("<section id=\"" + chapter + "\">", 1).section("</section>", 0, 0);
        return QTextDocumentFragment::fromHtml(html.replace(blocks, " ").remove(tags)).toPlainText().simplified();
    }

    static void expect(const QString& text, const QStringList& parts) {
        for (const QString& part : parts)
            QVERIFY2(text.contains(part), qPrintable(part + "\nis not in\n" + text.left(3000)));
    }

    static void addColumns() {
        QTest::addColumn<QByteArray>("keys");
        QTest::addColumn<QString>("sentence");
    }

    /// `keys` are those of the state A.
    static void row(const QByteArray& keys, const char* sentence) { QTest::newRow(keys) << keys << QString(sentence); }

    void expectTheSentence() const {
        QFETCH(QByteArray, keys);
        QFETCH(QString, sentence);
        // Its own `mana` hides the built-in word.
        const QString file = write("m.sandtable", "'machines': [{'name': 'M', 'controls': 'unit', 'variables': ["
                                                  "{'name': 'n', 'value': 0}, {'name': 'mana', 'value': 0}], "
                                                  "'states': [{'name': 'A', " +
                                                      keys + "}]}]");
        expect(textOf(exported(file), "machine-1"), {sentence});
    }

private slots:
    void itHasEveryChapter() {
        const test::Outcome page = exported(test::examplePath("monster"));
        QCOMPARE(page.status, 0);
        QCOMPARE(page.err, "");
        expect(textOf(page, "machine-1"),
               {"It controls a unit, and thinks every 0.2 s.", "It starts in Patrol.",
                "On entering, it does Growl. In every think after entering, it does Strike.",
                "It goes to Flee when OwnHealth is below 25.", "sight number 6 How close the player has to be."});
        expect(textOf(page, "supply"), {"PlayerIsNear true or false whether there are enemies within sight",
                                        "OwnHealth number, from 0 to 100", "Roam patrols “Rounds”"});
        expect(textOf(page, "scenarios"), {"2.4 s Attack Attack fired: PlayerIsNear is true"});
        expect(textOf(page, "tests"), {"Passes", "Monster: It enters Patrol, Attack and Flee, in this order."});
        expect(textOf(page, "problems"), {"The checker finds no problems."});
    }

    void theSameDocumentGivesTheSameBytesAnywhere() {
        const test::Outcome page = exported(test::examplePath("boss"));
        expect(textOf(page, "sweeps"), {"95% confidence interval"});
        const QString copy = m_folder.write("copy.sandtable", writeDocument(test::example("boss")));
        QVERIFY(exported(copy).out == page.out);
        QVERIFY(exported(copy, {"--all"}).out == page.out);
    }

    void conditionsAndStatementsBecomeSentences_data() {
        addColumns();
        row("'until': 'isMoving != (isBlocked or n > 1)'", "once isMoving is not (isBlocked or n > 1).");
        row("'until': '(not isMoving) == (n < 1)'", "once (not isMoving) is (n < 1).");
        row("'until': 'n + 1 < -n'", "once n + 1 is below -n.");
        row("'transitions': [{'when': 'n > 0 and (succeeded or failed)', 'to': 'A'}]",
            "when n is above 0 and (it has succeeded or failed).");
        row("'until': 'count(below(within(allies, nearest(enemies), 3), 50)) > 0'",
            "there are (allies nearby within 3 of the nearest of the enemies nearby) with less than 50% health.");
        row("'until': 'not (n < 2 or isMoving)'", "It succeeds once n is at least 2 and it stands still.");
        row("'until': 'isMoving and (n > 1 or n == 0)'", "once it is moving and (n is above 1 or n is 0).");
        row("'until': 'not (count(enemies(3)) > 0)'", "once there are no enemies within 3.");
        row("'until': 'count(allies) > 1'", "once the number of allies nearby is above 1.");
        row("'failsIf': 'not isAlive(me)'", "It fails if it is dead or missing.");
        row("'until': 'mana > 1'", "once mana is above 1.");
        row("'until': 'n +'", "once n +.");
        row("'lasts': 'random(1, 2)'", "It succeeds after a random 1 to 2 s.");
        row("'enter': ['n = n + 2', 'attack(nearest(enemies))']",
            "it adds 2 to n and attacks the nearest of the enemies nearby.");
        row(R"('exit': ['tell(allies, \'alarm\', n)'])",
            "On leaving, it sends allies nearby the event “alarm” with n.");
        row("'transitions': [{'every': '2', 'do': ['stop()']}]", "Meanwhile, every 2 s, it stands still.");
        row("'kind': 'priority', 'states': [{'name': 'R', 'when': 'n > 0', 'score': '5', 'cooldown': '3'}]",
            "It applies while n is above 0. It scores 5. It cannot be chosen again within 3 s");
    }

    void conditionsAndStatementsBecomeSentences() { expectTheSentence(); }

    void waysAreToldAsTheyRun_data() {
        addColumns();
        row("'transitions': [{'after': 1, 'do': ['stop']}]",
            "Meanwhile, in every think once it has been here for 1 s, it stands still.");
        row("'transitions': [{'when': 'n > 0', 'do': ['stop']}]", "Meanwhile, in every think while n is above 0, it");
        row("'transitions': [{'after': 1, 'when': 'n > 0', 'cooldown': 2}]",
            "again and again once it has been here for 1 s and while n is above 0, it does nothing. This happens at most once in 2 s.");
        row("'transitions': [{'every': 2, 'when': 'n > 0'}]", "Meanwhile, every 2 s, if n is above 0, it");
        row("'transitions': [{'on': 'hit', 'when': 'n > 0'}]",
            "Meanwhile, when the event hit comes, if n is above 0, it");
        row("'transitions': [{'when': 'n > 0', 'for': 2, 'to': 'A'}]",
            "It leaves A and enters it again when it has been true for 2 s without a break that n is above 0.");
        row("'states': [{'name': 'B', 'transitions': [{'to': 'C'}]}, {'name': 'C'}]",
            "It goes to C in the next think.");
        row("'states': [{'name': 'B'}, {'name': 'C'}], 'transitions': [{'when': 'n > 0', 'to': 'C'}, {'to': 'B'}]",
            "If it is in C already, nothing happens, and the rest of this list is not tried.");
        row("'states': [{'name': 'B'}, {'name': 'C'}, {'name': 'H', 'kind': 'history'}]",
            "It is in one of B and C at a time.");
        row("'states': [{'name': 'B', 'kind': 'sequence', 'states': [{'name': 'S'}]}, {'name': 'H', 'kind': 'deepHistory'}]",
            "and enters them afresh. It does not remember which step or rule it was in.");
        row("'kind': 'sequence', 'states': [{'name': 'S', 'transitions': [{'when': 'n > 0'}]}, {'name': 'T'}]",
            "Once this step has succeeded, the next begins, and this list is not tried.");
    }

    void waysAreToldAsTheyRun() { expectTheSentence(); }

    void outcomesAreToldAsTheyRun_data() {
        addColumns();
        row("'do': ['stop'], 'lasts': 0.5",
            "In every think after entering, until it succeeds or fails, it stands still. It succeeds after 0.5 s.");
        row("'do': ['stop'], 'lasts': 1, 'states': [{'name': 'B'}]", "In every think after entering, it stands still.");
        row("'lasts': 1", "Succeeding or failing does not by itself make it leave a state");
        row("'until': 'false', 'timeout': 3", "A It never succeeds. It gives up and fails after 3 s.");
        row("'until': 'false', 'lasts': 3", "A It succeeds after 3 s.");
        row("'until': 'n > 0', 'lasts': 3, 'failsIf': 'n < 0', 'timeout': 2",
            "It also succeeds after 3 s. Unless it has succeeded before, it fails if n is below 0. If it has not succeeded after 2 s, it gives up and fails.");
        row("'kind': 'sequence', 'states': [{'name': 'S', 'timeout': 3, 'exit': ['stop']}]",
            "step 1 of A With nothing to wait for, it succeeds in the next think. On leaving,");
        row("'kind': 'sequence', 'resume': true, 'states': [{'name': 'S'}]",
            "it begins the step that it was in again, or the next if that one had succeeded.");
        row("'states': [{'name': 'B'}, {'name': 'F', 'kind': 'final', 'failure': true}]",
            "Reaching this makes A fail.");
    }

    void outcomesAreToldAsTheyRun() { expectTheSentence(); }

    void rulesAreToldAsTheyRun_data() {
        addColumns();
        const auto rule = [](const QByteArray& ofState, const QByteArray& ofRule, const char* sentence) {
            row("'kind': 'priority', " + ofState + "'states': [{'name': 'R', " + ofRule + "}, {'name': 'Z'}]",
                sentence);
        };
        rule("", "'when': 'n > 0'", "In every think it follows the first of its rules that applies.");
        rule("'margin': 1, ", "'when': 'n > 0'", "It keeps to the current rule for as long as that applies. Otherwise");
        rule("'margin': 'n', ", "'when': 'n > 0'", "A rule without a score has 0. The current rule scores n more.");
        rule("", "'busy': 'isMoving'", "A busy rule goes on even if it no longer applies");
        rule("", "'cooldown': 1", "It passes over a rule that must wait for a cooldown or a claim.");
        rule("", "'lasts': 1", "A rule that has succeeded or failed is no longer current");
        rule("", "'do': ['stop']", "In every think here, it stands still.");
        const QByteArray units = "'cooldown': 10, 'each': {'name': 'u', 'in': 'enemies'}";
        rule("", units, "It applies to each of them. It cannot be chosen again within 10 s of its last start.");
        rule("", units + ", 'claim': 'u'", "It cannot be chosen again for the same u within 10 s");
        rule("", "'cooldown': 10, 'each': {'name': 's', 'in': 'cover(3)'}", "cooldown 10 s for each s");
    }

    void rulesAreToldAsTheyRun() { expectTheSentence(); }

    void scxmlRulesHaveTheirOwnSentences() {
        const test::Outcome page = exported(write("s.sandtable", R"('machines': [{'name': 'M', 'rules': 'scxml',
            'transitions': [{'on': 'reset', 'to': 'A'}],
            'states': [{'name': 'A', 'enter': ['send(\'e\') after 2'], 'states': [{'name': 'F', 'kind': 'final'}],
                        'transitions': [{'on': 'hit miss', 'to': 'B'}, {'on': '*', 'to': 'B'}]},
                       {'name': 'B', 'transitions': [{'to': 'A'}]}]}])"));
        expect(textOf(page, "machine-1"),
               {"when the event hit or hit.* or miss or miss.* comes.", "It goes to B when any event comes.",
                "with a delay of 2 s.", "Reaching this brings A to its end.", "It goes to A straight away.",
                "Reached from Any state and B."});
    }

    void everySensorAndActionHasAPhrase() {
        for (const Descriptor& word : vocabulary()) {
            if (word.audience == Audience::Language || word.word == Word::Point)
                continue;
            for (int count = countOf(word.parameters); count >= 0; --count) {
                const design::Phrase phrase = design::phraseFor(word.name, count);
                QVERIFY2(!phrase.text.isEmpty() && phrase.denial.isEmpty() == (word.type != expr::Base::Bool),
                         qPrintable(word.name));
                if (count > 0 && !word.parameters[count - 1].optional)
                    break;
            }
        }
    }

    void aPageAboutOneMachineHasOnlyWhatConcernsIt() {
        const QString file = write("two.sandtable", R"(
            'functions': [{'name': 'Used', 'value': '1'}, {'name': 'Spare', 'value': '2'}],
            'machines': [{'name': 'Other', 'states': [{'name': 'Secret'}]}, {'name': 'Inner', 'states': [{'name': 'Deep'}]},
                {'name': 'Outer', 'states': [{'name': 'Top', 'machine': 'Inner', 'lasts': 'Used'}]}],
            'scenarios': [{'name': 'Theirs', 'seconds': 1, 'pieces': [{'name': 'A', 'machine': 'Other'}]},
                {'name': 'Ours', 'seconds': 1, 'pieces': [{'name': 'B', 'machine': 'Outer'}]}],
            'tests': [{'name': 'Their test', 'expectations': [{'expect': 'order', 'states': ['Secret']}]},
                {'name': 'Our test', 'scenario': 'Ours', 'expectations': [{'expect': 'order', 'states': ['Top']}]}])");
        const QString all = textOf(exported(file));
        const test::Outcome one = exported(file, {"--machine", "Outer"});
        expect(textOf(one), {"It runs the machine Inner.", "Deep", "Used", "Passes Our test"});
        for (const char* foreign : {"Secret", "Spare", "Theirs", "Their test"})
            QVERIFY2(all.contains(foreign) && !one.out.contains(foreign), foreign);
        QCOMPARE(exported(file, {"--machine", "Nobody"}).status, 2);
    }

    void whatComesFromALibrarySaysSo() {
        write("lib.sandtable", R"('functions': [{'name': 'Delay', 'value': '2'}], 'kinds': [{'name': 'Orc'}],
            'curves': [{'name': 'Slope', 'points': [[0, 0], [1, 1]]}],
            'machines': [{'name': 'Timer', 'states': [{'name': 'Wait', 'lasts': 'Delay'}]},
                         {'name': 'Spare', 'states': [{'name': 'Only'}]}])");
        const test::Outcome page = exported(write("game.sandtable", R"('libraries': ['lib.sandtable'],
            'machines': [{'name': 'Game', 'states': [{'name': 'Round', 'machine': 'Timer'}]}])"));
        for (const QString& part : QStringList{"Timer", "Delay", "Slope", "Orc"})
            expect(textOf(page), {part + " from the library lib.sandtable"});
        expect(textOf(page, "libraries"), {"lib.sandtable Timer, Delay, Slope, Orc Spare"});
        QVERIFY(QFile::remove(m_folder.path("lib.sandtable")));
        const test::Outcome without = exported(m_folder.path("game.sandtable"));
        expect(textOf(without, "problems"), {"Error", "lib.sandtable"});
        QVERIFY(!without.out.contains(m_folder.path("").toUtf8()));
    }

    void aDocumentWithErrorsIsStillTold() {
        const test::Outcome page = exported(write("broken.sandtable", R"(
            'machines': [{'name': 'M', 'states': [{'name': 'A', 'transitions': [{'when': 'ghost', 'to': 'Gone'}]}]}],
            'scenarios': [{'name': 'S', 'pieces': [{'name': 'P', 'machine': 'M'}]}],
            'tests': [{'name': 'T', 'expectations': [{'expect': 'order', 'states': ['A']}]}], 'sweeps': [{'name': 'W'}])"));
        QCOMPARE(page.status, 0);
        expect(textOf(page, "machine-1"), {"It goes to “Gone” (there is no such state) when ghost is true."});
        expect(textOf(page, "problems"), {"Error", "ghost"});
        expect(textOf(page, "tests"), {"Fails T"});
        for (const QString& said : {textOf(page, "left-out"), page.err})
            expect(said, {"The run “S” is left out.", "The sweep “W” was not run."});
    }

    void withoutAScenarioOneIsMade() {
        const test::Outcome page = exported(m_folder.machine(
            R"("states": [{"name": "A", "transitions": [{"after": "1", "to": "B"}]}, {"name": "B", "kind": "final"}])"));
        expect(textOf(page, "scenarios"), {"The document has no scenario for M", "1 s B B fired"});
    }

    void aDocumentOfFunctionsAloneHasAPage() {
        expect(textOf(exported(write("f.sandtable", "'functions': [{'name': 'Two', 'value': '1 + 1'}]"))),
               {"Two 1 + 1"});
    }

    void whatIsTooMuchIsLeftOutAndSaid() {
        Document document = test::example("monster");
        Machine& huge = document.machines.emplace_back();
        huge.id = 99;
        huge.name = "Huge";
        for (int index = 0; index < 5001; ++index)
            addState(huge, rootState, "S" + QString::number(index));
        document.tests[0].seconds = 36'000;
        document.sweeps << Sweep{.name = "Long", .seconds = 36'000};
        document.scenarios[0].pieces[0].count = 20;
        const test::Outcome page = exported(m_folder.write("huge.sandtable", writeDocument(document)));
        QCOMPARE(page.status, 0);
        QVERIFY(page.out.size() < 3'000'000);
        expect(page.err,
               {"The diagram of “Huge” is left out", "Only 1995 of the 5001 states of “Huge”", "Only the first 200 of",
                "The test “" + document.tests[0].name + "” was not run", "The sweep “Long” was not run"});
    }

    void onlySoManyTransitionsAreDescribed() {
        Machine machine = blankDocumentWithoutMap().machines.first();
        const StateId state = addState(machine, rootState, "A");
        for (int index = 1; index <= 20'001; ++index)
            addTransition(machine, {.source = state, .after = QString::number(index)});
        const Exported page = design::designDocument({.machines = {machine}}, {.timeLimitMs = 0});
        expect(page.notices.join('\n'), {"Only the first 20000 transitions are described"});
        QVERIFY(page.bytes.contains("here for 20000") && !page.bytes.contains("here for 20001"));
    }

    void withoutAnyTimeItStillTellsOfTheMachines() {
        Document document = test::example("boss");
        document.machines[0].diagram = {};
        const Exported page = design::designDocument(document, {.timeLimitMs = 0});
        expect(page.notices.join('\n'),
               {"The test “" + document.tests[0].name + "” was not run", "is left out. It takes too long.",
                "was not run. It takes too long.", "Laying it out takes too long.", "The checker could not decide"});
        expect(textOf({.out = page.bytes}), {"It goes to Angry when its health in percent is below 66.", "Not run"});
        QVERIFY(!textOf({.out = page.bytes}, "tests").contains("Fails"));
    }

    void aTrackPassesEverySampleWithFewKeys() {
        constexpr double tolerance = 3;
        const auto valueAt = [](Milliseconds time) {
            return std::round(time < 5000 ? 500 * std::sin(time / 900.0) : 0);
        };
        design::Track track(tolerance);
        for (Milliseconds time = 0; time <= 10'000; time += 20)
            track.add(time, valueAt(time));
        const QList<design::Track::Key>& keys = track.keys();
        QVERIFY(keys.size() < 50 && keys.first().time == 0 && keys.last().time == 10'000);
        for (int key = 1; key < keys.size(); ++key) {
            const auto [start, first] = keys[key - 1];
            const double slope =
                static_cast<double>(keys[key].value - first) / static_cast<double>(keys[key].time - start);
            for (Milliseconds time = start; time <= keys[key].time; time += 20)
                QVERIFY(std::abs(first + slope * (time - start) - valueAt(time)) <= tolerance + 1e-9);
        }
    }
};

SANDTABLE_TEST(DesignDocumentTest)
#include "design_document_test.moc"
