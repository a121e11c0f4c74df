#include "panels/trials/test_page.h"

#include "base/error.h"
#include "document/titles.h"
#include "panels/form_area.h"
#include "panels/trials/test_form.h"
#include "panels/trials/trial_cells.h"
#include "widgets/look.h"
#include "widgets/progress.h"
#include "widgets/typing.h"

#include "base/files.h"
#include "compiler/log_format.h"
#include "trials/log_testing.h"
#include <QDir>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>

namespace sandtable::ui {
namespace {

QString tallyText(const trials::Tally& tally) {
    return tally.total == 0 ? QString() : TestPage::tr("%1 of %2").arg(tally.covered()).arg(tally.total);
}

} // namespace

TestPage::TestPage(OpenDocument& document, Playback& playback)
    : m_document(document), m_playback(playback), m_area(new FormArea), m_progress(new Progress),
      m_summary(hintLabel()) {
    auto* run = new QPushButton(icon("play-fill", &render::Theme::accent), tr("Run the tests"));
    auto* moment = new QPushButton(icon("camera"), tr("Make this a test"));
    moment->setToolTip(tr("Expect the followed agent to be in its present state at this moment of the run"));
    m_summary->setAccessibleName(tr("Test results"));
    m_summary->setWordWrap(false);
    stack({rowOf({run, moment, m_progress, nullptr, m_summary}), m_area}, m_area);
    connect(run, &QPushButton::clicked, this, &TestPage::runAll);
    connect(moment, &QPushButton::clicked, this, &TestPage::addMoment);
    connect(m_progress, &Progress::cancelled, this, [this] {
        m_job.cancel();
        m_progress->hide();
    });
    document.onChange(behaviour | Section::Tests, this, [this] { invalidate(); });
}

void TestPage::runAll() {
    commitTyping();
    m_job.start(
        [document = m_document.value(), control = m_progress->begin(),
         folder = QFileInfo(m_documentPath).path()](const auto& cancelled) {
            return trials::runTests(document, document.tests, {0, &cancelled, control.progress}, folder);
        },
        [this, tested = m_document.value()](const trials::TestReport& report) {
            m_tested = tested;
            m_report = report;
            m_progress->hide();
            const auto failed = std::ranges::find(report.results, false, &trials::TestResult::passed);
            // What is being typed belongs to the test that is chosen now.
            if (failed != report.results.end() && !isTypingIn(*m_area))
                m_chosen = static_cast<int>(failed - report.results.begin());
            invalidate();
        },
        [this](const QString& cause) {
            m_report.reset();
            m_progress->hide();
            invalidate();
            emit m_document.messageWanted(tr("The tests could not run. %1").arg(cause));
        });
}

void TestPage::choose(int test) {
    m_chosen = test;
    invalidate();
}

/// The agent's lines are copied, since the game writes over its log when it next runs.
ScenarioTest TestPage::testOfLog() {
    static const QRegularExpression unsafe(R"([^\w-]+)", QRegularExpression::UseUnicodePropertiesOption);
    const OpenLog& log = *m_playback.log();
    if (!log.file())
        throw Error(tr("A dry run cannot be made a test."));
    if (m_documentPath.isEmpty())
        throw Error(tr("Save the document first. The test keeps its log beside it."));
    trials::LogTest made = trials::testOfMoment(*log.file(), log.run(), m_playback.followed());
    const QFileInfo document(m_documentPath);
    const QString stem = document.completeBaseName() + "_logs/" +
                         m_playback.debuggee()->nameOf(m_playback.followed()).replace(unsafe, "_").left(60);
    for (int number = 1; made.test.log.isEmpty() || document.dir().exists(made.test.log); ++number)
        made.test.log = QString("%1_%2.%3").arg(stem, QString::number(number), logs::suffix);
    document.dir().mkpath(QFileInfo(stem).path());
    writeFile(document.dir().filePath(made.test.log), made.lines);
    return made.test;
}

bool TestPage::addMoment() {
    try {
        if (!m_playback.isUnderWay() || m_playback.followed() == engine::none)
            throw Error(tr("Play the run to the moment first, and click the agent that the test is about."));
        m_playback.pause();
        ScenarioTest test = m_playback.log()
                                ? testOfLog()
                                : trials::testOfMoment(m_document.value(), *m_playback.simulation(),
                                                       m_playback.recording()->recipe().seed, m_playback.followed());
        test.name = unusedNameIn(m_document.value().tests, test.name);
        m_chosen = countOf(m_document.value().tests);
        m_document.edit(tr("Add a test"), [&](Document& document, Selection&) { document.tests << test; });
        return true;
    } catch (const Error& error) {
        emit m_document.messageWanted(error.message());
        return false;
    }
}

const trials::TestResult* TestPage::resultOf(int test) const {
    return m_report && test >= 0 && test < m_report->results.size() ? &m_report->results[test] : nullptr;
}

void TestPage::refresh() {
    const Document& document = m_document.value();
    if (!behavesAlike(m_tested, document) || m_tested.tests != document.tests)
        m_report.reset();
    m_chosen = std::min(std::max(m_chosen, 0), countOf(document.tests) - 1);
    m_summary->setText(m_report ? tr("%1 passed, %2 failed").arg(m_report->passed()).arg(m_report->failed())
                                : QString());
    const bool fails = resultOf(m_chosen) && !resultOf(m_chosen)->failures.isEmpty();
    m_area->showForm(QString("%1 %2 %3 %4")
                         .arg(m_chosen >= 0)
                         .arg(fails)
                         .arg(m_report.has_value())
                         .arg(document.tests.value(m_chosen).log.isEmpty()),
                     [=, this](Form& form) {
                         addList(form);
                         if (fails)
                             addFailures(form);
                         if (m_chosen >= 0)
                             buildTestForm(form, m_document, chosenOf(m_document, &Document::tests, m_chosen));
                         if (m_report)
                             addCoverage(form);
                     });
}

void TestPage::addList(Form& form) {
    const Lens<QList<ScenarioTest>> tests = lensOf(m_document) / &Document::tests;
    Rows rows = rowsOf(
        tests,
        [this](const QList<ScenarioTest>& all) {
            m_chosen = countOf(all);
            return ScenarioTest{
                .name = unusedNameIn(all, tr("Test")), .scenario = m_document.scenario().name, .expectations = {{}}};
        },
        tr("No tests yet. Add one, or play a run to a moment that matters and choose “Make this a test”."));
    rows.isLit = [this](int row) { return row == m_chosen; };
    rows.chosen = [this](int row) { choose(row); };
    const auto problem = [this](int row) {
        const trials::TestResult* result = resultOf(row);
        return !result || result->passed() ? QString()
               : result->error.isEmpty()   ? result->failures[0].message
                                           : result->error;
    };
    const auto verdict = [=, this](int row) {
        return !resultOf(row) ? QString() : resultOf(row)->passed() ? tr("✓ passed") : problem(row);
    };
    addSheet(form, tr("Tests"),
             {nameColumn(
                  m_document, [=] { return namesOf(tests.get()); },
                  [](Document& document, int row, const QString& name) { document.tests[row].name = name; }),
              {.heading = tr("Result"), .get = verdict, .problem = problem}},
             rows);
}

void TestPage::addFailures(Form& form) {
    const auto failures = [this] {
        return resultOf(m_chosen) ? resultOf(m_chosen)->failures : QList<trials::Failure>();
    };
    const auto failureAt = [=](int row) { return failures().value(row); };
    addSheet(
        form, tr("Failures; a click opens one in the debugger"),
        {{.heading = tr("Seed"), .get = [=](int row) { return QString::number(failureAt(row).seed); }, .width = 60},
         {.heading = tr("What went wrong"), .get = [=](int row) { return failureAt(row).message; }}},
        {.count = [=] { return countOf(failures()); }, .clicked = [=, this](int row) { open(failureAt(row)); }});
}

void TestPage::open(const trials::Failure& failure) {
    if (const QString log = m_tested.tests[m_chosen].log; !log.isEmpty())
        m_playback.openLog(QFileInfo(m_documentPath).dir().filePath(log), failure.tick, failure.agent);
    else
        m_playback.open({resultOf(m_chosen)->scenario, failure.seed, m_tested.tests[m_chosen].interventions,
                         failure.tick, failure.agent});
    emit m_document.messageWanted(failure.message);
    emit opened();
}

void TestPage::addCoverage(Form& form) {
    const auto at = [this](int row) { return m_report ? m_report->coverage.value(row) : trials::Coverage(); };
    const auto tally = [=](const QString& heading, trials::Tally trials::Coverage::* member) {
        return Column{.heading = heading, .get = [=](int row) { return tallyText(at(row).*member); }, .width = 90};
    };
    const auto missed = [=](int row) {
        return (at(row).states.missedNames + at(row).rules.missedNames + at(row).transitions.missedNames +
                at(row).outcomes.missedNames)
            .join(", ");
    };
    addSheet(form, tr("Coverage"),
             {{.heading = tr("Machine"), .get = [=](int row) { return at(row).machine; }, .width = 130},
              tally(tr("States"), &trials::Coverage::states),
              tally(tr("Transitions"), &trials::Coverage::transitions),
              tally(tr("Rules"), &trials::Coverage::rules),
              tally(tr("Outcomes"), &trials::Coverage::outcomes),
              {.heading = tr("No test reaches"), .get = missed}},
             {.count = [this] { return m_report ? countOf(m_report->coverage) : 0; }});
}

} // namespace sandtable::ui
