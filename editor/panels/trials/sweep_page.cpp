#include "panels/trials/sweep_page.h"

#include "base/error.h"
#include "document/titles.h"
#include "panels/form_area.h"
#include "panels/trials/trial_cells.h"
#include "widgets/look.h"
#include "widgets/progress.h"

#include <QPushButton>
#include <QTabWidget>

namespace sandtable::ui {
namespace {

using SP = SweepPage;

CellFormat<QList<double>> valuesCell() {
    const auto print = [](const QList<double>& values) {
        QStringList texts;
        std::ranges::transform(values, std::back_inserter(texts), numberText);
        return texts.join(", ");
    };
    const auto parse = [](const QString& text) -> std::optional<QList<double>> {
        try {
            return trials::parseValues(text);
        } catch (const Error&) {
            return {};
        }
    };
    return {print, parse, captionOf(&Axis::values).help};
}

void addAxes(Form& form, const OpenDocument& document, const Lens<Sweep>& sweep) {
    const Lens<QList<Axis>> axes = sweep / &Sweep::axes;
    const auto possible = [=, &document] {
        return trials::axesOf(document.value(),
                              std::max(0, indexNamed(document.value().scenarios, sweep.get().scenario)));
    };
    Column what{.heading = SP::tr("Parameter"), .get = [=](int row) { return axes[row].get().title(); }, .width = 220};
    what.choices = [=] {
        QStringList titles;
        std::ranges::transform(possible(), std::back_inserter(titles), &Axis::title);
        return titles;
    };
    what.set = [=](int row, const QString& title) {
        for (const Axis& axis : possible())
            if (axis.title() == title) {
                axes[row].edit([&](Axis& old) { old = axis; });
                return QString();
            }
        return SP::tr("Nothing in the scenario has a number “%1”.").arg(title) + didYouMean(title, what.choices());
    };
    addSheet(form, SP::tr("Vary"), {what, columnOf(axes, &Axis::values, valuesCell())},
             rowsOf(
                 axes, [=](const auto& all) { return possible().value(all.size()); },
                 SP::tr("Only the seed. One parameter gives a curve, two a heat map.")));
}

void addMeasures(Form& form, const OpenDocument& document, const Lens<Sweep>& sweep) {
    const Lens<QList<Measure>> measures = sweep / &Sweep::measures;
    Column expression = columnOf(measures, &Measure::expression);
    expression.expression = [=, &document](int row) {
        const QString agent = measures[row].get().agent;
        return agentContext(document, sweep.get().scenario, agent.isEmpty() ? sweep.get().agent : agent, Field::None);
    };
    addSheet(form, SP::tr("Measures"),
             {columnOf(measures, &Measure::name, 110), columnOf(measures, &Measure::take, 100), expression,
              columnOf(measures, &Measure::agent,
                       agentCell(document, sweep / &Sweep::scenario, SP::tr("(the sweep's)")), 110)},
             rowsOf(
                 measures, [](const auto& all) { return Measure{unusedNameIn(all, SP::tr("Measure"))}; },
                 SP::tr("The time in each of the agent's states.")));
}

void buildSweepForm(Form& form, OpenDocument& document, const Lens<Sweep>& sweep) {
    addAxes(form, document, sweep);
    addMeasures(form, document, sweep);
    addCellField(form, sweep, &Sweep::scenario, scenarioCell(document));
    addCellField(form, sweep, &Sweep::agent, agentCell(document, sweep / &Sweep::scenario, SP::tr("(the first)")));
    addField(form, sweep, &Sweep::seeds);
    addField(form, sweep, &Sweep::firstSeed);
    addCellField(form, sweep, &Sweep::seconds, secondsCell(infoOf(&Sweep::seconds).range, SP::tr("(as the scenario)")));
    addExpression(form, sweep, &Sweep::until,
                  agentContext(document, sweep.get().scenario, sweep.get().agent, Field::Never),
                  SP::tr("the time is up"));
    addNote(form, sweep);
}

} // namespace

SweepPage::SweepPage(OpenDocument& document, Playback& playback)
    : m_document(document), m_area(new FormArea), m_results(new SweepResults(document, playback)),
      m_tabs(new QTabWidget), m_progress(new Progress) {
    auto* start = new QPushButton(icon("play-fill", &render::Theme::accent), tr("Run the sweep"));
    m_tabs->addTab(m_area, tr("Set-up"));
    m_tabs->addTab(m_results, tr("Results"));
    m_tabs->setCornerWidget(rowOf({m_progress, start}));
    stack({m_tabs}, m_tabs);
    connect(start, &QPushButton::clicked, this, &SweepPage::run);
    connect(m_results, &SweepResults::opened, this, &SweepPage::opened);
    const auto cancel = [this] {
        m_job.cancel();
        m_progress->hide();
    };
    connect(m_progress, &Progress::cancelled, this, cancel);
    connect(&document, &OpenDocument::wasReset, this, [=, this] {
        cancel();
        m_results->display({});
        m_tabs->setCurrentWidget(m_area);
    });
    document.onChange(behaviour | Section::Sweeps, this, [this] { invalidate(); });
}

void SweepPage::choose(int sweep) {
    m_chosen = sweep;
    m_tabs->setCurrentWidget(m_area);
    invalidate();
}

void SweepPage::refresh() {
    m_chosen = std::min(std::max(m_chosen, 0), countOf(m_document.value().sweeps) - 1);
    const Sweep& sweep = orDefault(entryAt(m_document.value().sweeps, m_chosen));
    m_area->showForm(QString("%1\n%2\n%3").arg(m_chosen >= 0).arg(sweep.scenario, sweep.agent), [this](Form& form) {
        addList(form);
        if (m_chosen >= 0)
            buildSweepForm(form, m_document, chosenOf(m_document, &Document::sweeps, m_chosen));
    });
}

void SweepPage::addList(Form& form) {
    const Lens<QList<Sweep>> sweeps = lensOf(m_document) / &Document::sweeps;
    Rows rows = rowsOf(
        sweeps,
        [this](const QList<Sweep>& all) {
            m_chosen = countOf(all);
            return Sweep{.name = unusedNameIn(all, tr("Sweep")), .scenario = m_document.scenario().name};
        },
        tr("No sweeps yet. Add one to run a scenario over many seeds and values."));
    rows.isLit = [this](int row) { return row == m_chosen; };
    rows.chosen = [this](int row) { choose(row); };
    addSheet(form, tr("Sweeps"),
             {nameColumn(
                 m_document, [=] { return namesOf(sweeps.get()); },
                 [](Document& document, int row, const QString& name) { document.sweeps[row].name = name; })},
             rows);
}

void SweepPage::run() {
    commitTyping();
    const Sweep sweep = m_document.value().sweeps.value(m_chosen, {.scenario = m_document.scenario().name});
    m_job.start(
        [document = m_document.value(), sweep, control = m_progress->begin()](const auto& cancelled) {
            const auto plan = std::make_shared<const trials::SweepPlan>(document, sweep);
            const QList<trials::SweepRun> runs = plan->run({0, &cancelled, control.progress});
            return SweepOutcome{plan, runs, plan->summary(runs)};
        },
        [this](const SweepOutcome& outcome) {
            m_progress->hide();
            m_results->display(outcome);
            m_tabs->setCurrentWidget(m_results);
        },
        [this](const QString& cause) {
            m_progress->hide();
            emit m_document.messageWanted(tr("The sweep could not run. %1").arg(cause));
        });
}

} // namespace sandtable::ui
