#include "base/files.h"
#include "base/lists.h"
#include "cli/browser.h"
#include "cli/shell.h"
#include "debug/replays.h"
#include "support/files.h"
#include "support/test.h"
#include "support/tool.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace sandtable;

/// The design document, as a reader meets it in Chromium.
class DesignBrowserTest : public QObject {
    Q_OBJECT

    std::optional<test::Browser> m_browser;
    test::Folder m_folder;

    void openPageOf(const QString& file, QSize window = {1400, 1000}, const QString& scheme = "light") {
        const QString page = m_folder.path(QFileInfo(file).baseName() + ".html");
        if (!QFileInfo::exists(page))
            QCOMPARE(test::sandtable({"export", file, "--to", "html", "-o", page}).status, 0);
        m_browser->open(page, window, scheme);
    }

    QString textOf(const QString& selector) { return m_browser->texts(selector).join('\n'); }
    double shownSeconds() { return m_browser->ask("Number(timeline.getAttribute('aria-valuenow'))").toDouble(); }

    QStringList litStates() {
        return m_browser->ask("[...document.querySelectorAll('#lit-diagram .active')].map(one => one.ariaLabel).sort()")
            .toVariant()
            .toStringList();
    }

    /// After the thinks of the tick that begins at that time.
    static QStringList statesInEngine(debug::Recording& recording, double seconds, const QString& agent) {
        const sim::Simulation& simulation = recording.simulation();
        recording.seek(qRound(seconds * simulation.ticksPerSecond()) + 1);
        QStringList names;
        for (int index = 0; index < simulation.agentCount(); ++index) {
            if (simulation.nameOf(index) != agent || !simulation.world().isAlive(index))
                continue;
            const engine::Program& program = *simulation.programOf(index);
            for (const int leaf : engine::activeLeaves(program, simulation.memoryOf(index)))
                for (StateId id = program.states[leaf].id; id != rootState; id = program.machine.states[id].parent)
                    names << program.machine.states[id].name;
        }
        names.removeDuplicates();
        names.sort();
        return names;
    }

    /// Each name and text is `text` and a suffix that tells which it is.
    QString writeDocumentNamed(const QString& text) {
        QByteArray json = R"json({"sandtable": 1, "kinds": [{"name": "Orc"}], "machines": [{
            "name": "@ machine", "note": "@ note", "controls": "unit",
            "parameters": [{"name": "word", "value": "@ value", "note": "@ parameter"}],
            "curves": [{"name": "Slope", "note": "@ curve", "points": [[0, 0], [1, 1]]}],
            "states": [
              {"name": "@ first", "transitions": [{"name": "@ way", "after": "0.2", "to": "@ second"}]},
              {"name": "@ second", "note": "@ remark", "enter": ["message(word)"]},
              {"name": "@ unreached"}]}],
            "scenarios": [{"name": "@ scenario", "seconds": 1, "map": {"rows": ["....", "....", "...."]},
              "teams": [{"name": "@ team"}], "pieces": [{"name": "@ place", "is": "place", "at": [3, 2]},
              {"name": "@ agent", "kind": "Orc", "team": "@ team", "at": [1.5, 1.5], "machine": "@ machine"}]}],
            "tests": [{"name": "@ test", "expectations": [{"expect": "order", "states": ["@ unreached"]}]}],
            "sweeps": [{"name": "@ sweep", "seeds": 2, "measures": [{"name": "@ measure", "value": "health"}]}]})json";
        const QByteArray quoted = QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact);
        return m_folder.write("names.sandtable", json.replace('@', quoted.sliced(2, quoted.size() - 4)));
    }

private slots:
    void initTestCase() { m_browser.emplace(); }
    void cleanupTestCase() { m_browser.reset(); }

    /// Whatever a test did, the page has asked for nothing but itself, and nothing went wrong in it.
    void cleanup() {
        m_browser->ask("0");
        QCOMPARE(m_browser->complaints, QStringList());
        QCOMPARE(m_browser->requests.size(), 1);
    }

    void draggingLightsTheStatesThatTheEngineHad_data() {
        QTest::addColumn<QString>("example");
        QTest::addColumn<QString>("agent");
        QTest::newRow("flat") << "monster" << "Monster";
        QTest::newRow("rules and sequences") << "squad" << "Bo";
        QTest::newRow("regions") << "boss" << "";
    }

    void draggingLightsTheStatesThatTheEngineHad() {
        QFETCH(QString, example);
        QFETCH(QString, agent);
        openPageOf(test::examplePath(example));
        const QStringList lanes = m_browser->texts("#lane-names button");
        const qsizetype lane = agent.isEmpty() ? 0 : lanes.indexOf(agent);
        m_browser->click(QString("#lane-names :nth-child(%1)").arg(lane + 1));
        const Document document = test::example(example);
        const Scenario& scenario = document.scenarios[0];
        debug::Recording recording(debug::recipeOf(document, {.scenario = scenario.name, .seed = scenario.seed}));
        QSet<QStringList> seen;
        m_browser->mouse("mousePressed", m_browser->pointIn("#timeline"));
        for (int step = 1; step < 16; ++step) {
            const double share = step * 7 % 16 / 16.0;
            m_browser->mouse("mouseMoved", m_browser->pointIn("#timeline", share));
            QVERIFY(std::abs(shownSeconds() - share * scenario.seconds) < 0.1 + scenario.seconds / 500);
            QCOMPARE(litStates(), statesInEngine(recording, shownSeconds(), lanes[lane]));
            seen << litStates();
        }
        m_browser->mouse("mouseReleased", m_browser->pointIn("#timeline"));
        QVERIFY(seen.size() >= 3);
        // A change is at its very tick.
        m_browser->press("Home");
        for (int change = 0; change < 2; ++change) {
            m_browser->press("PageDown");
            const QStringList after = litStates();
            QCOMPARE(after, statesInEngine(recording, shownSeconds(), lanes[lane]));
            m_browser->press("ArrowLeft");
            QCOMPARE(litStates(), statesInEngine(recording, shownSeconds(), lanes[lane]));
            QVERIFY(litStates() != after);
            m_browser->press("ArrowRight");
        }
    }

    void eachChangeHasItsReasons() {
        openPageOf(test::examplePath("monster"));
        QCOMPARE(textOf("#why-title"), "At 0.00 s, Monster starts in Patrol");
        m_browser->click("#next");
        QCOMPARE(textOf("#why-title"), "At 2.40 s, Monster goes from Patrol to Attack");
        QCOMPARE(textOf("#causes li"), "Attack fired: PlayerIsNear is true");
        QVERIFY(m_browser->texts("#deeds li").contains("Growl()"));
        QCOMPARE(m_browser->texts("#lit-diagram .fired").size(), 1);
        m_browser->click("#next");
        QVERIFY2(textOf("#causes li").startsWith("Flee fired: OwnHealth is "), qPrintable(textOf("#causes li")));
        m_browser->click("#previous");
        QCOMPARE(shownSeconds(), 2.4);
        m_browser->press("ArrowRight", true);
        QCOMPARE(shownSeconds(), 3.4);
        QCOMPARE(m_browser->texts("#lit-diagram .fired").size(), 0);
    }

    void itPlaysToTheEndAndTheMapMoves() {
        openPageOf(test::examplePath("monster"));
        const auto picture = [&] { return m_browser->ask("stage.querySelector('canvas').toDataURL()").toString(); };
        const QString atFirst = picture();
        m_browser->click("#timeline");
        QVERIFY(picture() != atFirst);
        m_browser->press("Home");
        QCOMPARE(picture(), atFirst);
        m_browser->press("End");
        const double end = shownSeconds();
        m_browser->press("ArrowLeft");
        QVERIFY(shownSeconds() < end);
        m_browser->press(" ");
        QTRY_COMPARE_WITH_TIMEOUT(shownSeconds(), end, 60'000);
        QCOMPARE(m_browser->texts(".playing").size(), 0);
        m_browser->click("#scenarios a[data-run='1']");
        QCOMPARE(textOf("#runs :checked"), "The player falls");
        QTRY_VERIFY_WITH_TIMEOUT(shownSeconds() > 0, 60'000);
    }

    void aClickOnAUnitFollowsIt() {
        openPageOf(test::examplePath("monster"));
        const Scenario scenario = test::example("monster").scenarios[0];
        const QPointF at = findNamed(scenario.pieces, "Player")->at / scenario.map.scale;
        const QJsonValue map = m_browser->ask("stage.querySelector('.in-light').getBoundingClientRect().toJSON()");
        const QPointF pixel =
            QPointF(map["x"].toDouble(), map["y"].toDouble()) + at * map["width"].toDouble() / scenario.map.width();
        m_browser->mouse("mousePressed", pixel);
        m_browser->mouse("mouseReleased", pixel);
        QCOMPARE(textOf("#agents :checked"), "Player");
        QCOMPARE(litStates(), {"Explore"});
    }

    void withoutAMapItShowsValuesAndOpensOnARunInWhichSomethingHappens() {
        openPageOf(test::examplePath("platformer"));
        QVERIFY(textOf("#runs :checked").startsWith("Test: "));
        QVERIFY(m_browser->texts("#values dt").contains("feet"));
        const QString atFirst = textOf("#values dd");
        m_browser->click("#timeline");
        QVERIFY(textOf("#values dd") != atFirst);
        QVERIFY(!m_browser->texts("#orders li").isEmpty());
    }

    void aDiagramZoomsAndLeadsToItsStates() {
        openPageOf(test::examplePath("monster"));
        const QString attack = "#machine-1-diagram [aria-label='Attack']";
        const auto width = [&] { return m_browser->pointIn(attack, 1).x() - m_browser->pointIn(attack, 0).x(); };
        const double fitted = width();
        m_browser->click("#machine-1 [data-zoom='in']");
        QVERIFY(width() > fitted * 1.4);
        m_browser->click("#machine-1 [data-zoom='fit']");
        QCOMPARE(qRound(width()), qRound(fitted));
        m_browser->click(attack);
        QTRY_COMPARE(textOf(":target h4"), "Attack");
    }

    void theDesignersTextStaysText() {
        const QString text =
            QString("</script><!--<img src=x onerror=console.log(1)>\"'&amp;]]></style></title>%1$&\\") +
            QChar(0x2028) + "😀";
        openPageOf(writeDocumentNamed(text));
        QCOMPARE(m_browser->texts("img, [onerror]").size(), 0);
        QCOMPARE(m_browser->texts("script").size(), 2);
        QCOMPARE(textOf("h1"), text + " machine");
        QCOMPARE(textOf("head title"), text + " machine: design document");
        const QString page = textOf("main section:not(#watch)");
        for (const char* part : {"note", "value", "parameter", "curve", "first", "way", "second", "remark", "scenario",
                                 "team", "agent", "test", "sweep", "measure"})
            QVERIFY2(page.contains(text + ' ' + part), part);
        QVERIFY(textOf("#problems").contains(text + " unreached"));
        QVERIFY(textOf("#machine-1-diagram text").contains("</script>"));
        QCOMPARE(litStates(), {text + " first"});
        m_browser->click("#next");
        QCOMPARE(textOf("#why-title"),
                 "At 0.20 s, " + text + " agent goes from " + text + " first to " + text + " second");
        QVERIFY(textOf("#causes").contains(text + " way"));
    }

    void itsPolicyLetsNothingElseRunOrLoad() {
        openPageOf(test::examplePath("monster"));
        const QString other = QFileInfo(m_folder.write("other.js", "window.hasRun = true;")).fileName();
        const QJsonValue refused = m_browser->ask(QString(R"(new Promise(done => {
            const all = [];
            addEventListener("securitypolicyviolation", event => all.push(event.effectiveDirective) === 3 && done(all.sort()));
            document.body.append(Object.assign(document.createElement("script"), {textContent: "window.hasRun = true"}),
                                 Object.assign(document.createElement("img"), {src: "%1"}));
            fetch("%1").catch(() => {});
        }))")
                                                      .arg(other));
        QCOMPARE(refused.toVariant().toStringList(), (QStringList{"connect-src", "img-src", "script-src-elem"}));
        QCOMPARE(m_browser->ask("'hasRun' in window"), false);
        // So the other tests would have noticed.
        QVERIFY(!m_browser->complaints.isEmpty());
        openPageOf(test::examplePath("monster"));
    }

    void itFitsAPhoneAndFollowsTheThemeAndEveryLinkLeadsSomewhere() {
        const auto background = [&] { return m_browser->ask("getComputedStyle(document.body).backgroundColor"); };
        openPageOf(test::examplePath("boss"));
        const QJsonValue light = background();
        openPageOf(test::examplePath("boss"), {360, 740}, "dark");
        QVERIFY(background() != light);
        QVERIFY(
            m_browser->ask("document.documentElement.scrollWidth <= document.documentElement.clientWidth").toBool());
        QCOMPARE(m_browser->ask("[...document.querySelectorAll('a[href]')].map(link => link.getAttribute('href'))"
                                ".filter(href => !document.querySelector(href)).join()"),
                 "");
    }

    void inPrintTheRunsAreTold() {
        openPageOf(test::examplePath("monster"), {1400, 1000}, "dark");
        const QByteArray pdf =
            QByteArray::fromBase64(m_browser->call("Page.printToPDF").value("data").toString().toLatin1());
        const QByteArray text = test::runTool("pdftotext", {"-", "-"}, pdf).out;
        QVERIFY2(text.contains("Attack fired: PlayerIsNear is true") && !text.contains("Watch it run"), text);
    }
};

SANDTABLE_TEST(DesignBrowserTest)
#include "design_browser_test.moc"
