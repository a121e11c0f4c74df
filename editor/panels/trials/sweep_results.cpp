#include "panels/trials/sweep_results.h"

#include "base/error.h"
#include "base/files.h"
#include "base/lists.h"
#include "formats/tables/csv.h"
#include "panels/live_panel.h"
#include "trials/sweep_tables.h"
#include "widgets/look.h"
#include "widgets/scale.h"
#include "widgets/sheet.h"

#include <QComboBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace sandtable::ui {
namespace {

QString odditiesOf(const trials::SweepRun& run) {
    QStringList parts;
    if (!run.stuck.isEmpty())
        parts << SweepResults::tr("stuck: %1").arg(run.stuck.join(", "));
    if (!run.flickered.isEmpty())
        parts << SweepResults::tr("flickered: %1").arg(run.flickered.join(", "));
    return parts.join("; ");
}

} // namespace

SweepResults::SweepResults(OpenDocument& document, Playback& playback)
    : m_document(document), m_playback(playback), m_measures(new QComboBox), m_remark(hintLabel()),
      m_chart(new SweepChart), m_spread(new SpreadChart), m_summary(makeSummary()), m_runList(makeRuns()),
      m_body(new QWidget) {
    m_measures->setAccessibleName(tr("Measure"));
    m_measures->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_remark->setAccessibleName(tr("Sweep results"));
    m_remark->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    auto* grid = new QGridLayout(m_body);
    grid->setContentsMargins(8, 0, 8, 0);
    grid->addWidget(m_chart, 0, 0);
    grid->addWidget(m_spread, 0, 1);
    grid->addWidget(m_summary, 1, 0);
    grid->addWidget(m_runList, 1, 1);
    grid->setColumnStretch(0, 3);
    grid->setColumnStretch(1, 2);
    grid->setRowStretch(0, 3);
    grid->setRowStretch(1, 2);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(
        rowOf({m_measures, m_remark, iconButton("download", tr("Save every run as CSV"), [this] { save(); })}));
    layout->addWidget(m_body, 1);
    connect(m_measures, &QComboBox::activated, this, [this] { showPoint(m_point); });
    connect(m_chart, &SweepChart::pointClicked, this, &SweepResults::showPoint);
    display({});
}

int SweepResults::measure() const {
    return std::max(0, m_measures->currentIndex());
}

Sheet* SweepResults::makeSummary() {
    const auto estimate = [this](int row) { return m_outcome.points[row].estimates.value(measure()); };
    const auto interval = [=](int row) {
        return std::isnan(estimate(row).low)
                   ? QString()
                   : tr("%1 to %2").arg(shortNumber(estimate(row).low), shortNumber(estimate(row).high));
    };
    return new Sheet(
        tr("Summary"),
        {{.heading = tr("Values"), .get = [this](int row) { return valuesText(m_outcome.points[row]); }},
         {.heading = tr("Mean"), .get = [=](int row) { return shortNumber(estimate(row).mean); }, .width = 70},
         {.heading = tr("95% interval"), .help = tr("Where the true mean lies"), .get = interval, .width = 120},
         {.heading = tr("Runs"),
          .help = tr("That have a value"),
          .get = [=](int row) { return QString::number(estimate(row).count); },
          .width = 50}},
        {.count = [this] { return countOf(m_outcome.points); },
         .chosen = [this](int row) { showPoint(row); },
         .isLit = [this](int row) { return row == m_point; }});
}

Sheet* SweepResults::makeRuns() {
    return new Sheet(tr("Runs"),
                     {{.heading = tr("Seed"),
                       .get = [this](int row) { return QString::number(m_outcome.plan->seedOf(m_runs[row].number)); },
                       .width = 56},
                      {.heading = tr("Value"),
                       .get = [this](int row) { return shortNumber(m_runs[row].measures.value(measure())); },
                       .width = 70},
                      {.heading = tr("Click to debug"), .get = [this](int row) { return odditiesOf(m_runs[row]); }}},
                     {.count = [this] { return countOf(m_runs); }, .clicked = [this](int row) { open(m_runs[row]); }});
}

void SweepResults::display(const SweepOutcome& outcome) {
    m_outcome = outcome;
    m_runs.clear();
    const QString before = m_measures->currentText();
    m_measures->clear();
    m_measures->setVisible(outcome.plan != nullptr);
    m_body->setVisible(outcome.plan != nullptr);
    if (!outcome.plan) {
        m_remark->setText(tr("Run a sweep to see its curve, and to open any of its runs."));
        return;
    }
    m_measures->addItems(namesOf(outcome.plan->sweep().measures));
    m_measures->setCurrentText(before);
    const auto count = [&](QStringList trials::SweepRun::* odd) {
        return std::ranges::count_if(outcome.runs, [&](const trials::SweepRun& run) { return !(run.*odd).isEmpty(); });
    };
    m_remark->setText(tr("%1 runs. Units got stuck in %2 and flickered in %3.")
                          .arg(outcome.runs.size())
                          .arg(count(&trials::SweepRun::stuck))
                          .arg(count(&trials::SweepRun::flickered)));
    showPoint(0);
}

void SweepResults::showPoint(int point) {
    m_point = point;
    m_runs.clear();
    QList<double> values;
    for (const int run : std::as_const(m_outcome.points[point].runs)) {
        m_runs << m_outcome.runs[run];
        values << m_runs.last().measures.value(measure());
    }
    std::ranges::stable_sort(m_runs, {}, [this](const trials::SweepRun& run) {
        const double value = run.measures.value(measure());
        return std::isnan(value) ? std::numeric_limits<double>::infinity() : value;
    });
    m_chart->display(m_outcome, measure(), point);
    m_spread->display(tr("Runs with %1").arg(valuesText(m_outcome.points[point])), trials::histogramOf(values));
    m_summary->refresh();
    m_summary->showRow(point);
    m_runList->refresh();
}

void SweepResults::open(const trials::SweepRun& run) {
    const Document variant = m_outcome.plan->documentOf(run.number);
    const Scenario& scenario = variant.scenarios[m_outcome.plan->scenario()];
    const int position = indexWithId(m_document.value().scenarios, scenario.id);
    if (position < 0 || m_document.value().scenarios[position].map != scenario.map ||
        m_document.value().scenarios[position].pieces.size() != scenario.pieces.size()) {
        emit m_document.messageWanted(tr("The scenario has changed since. Run the sweep again."));
        return;
    }
    m_playback.open({position,
                     m_outcome.plan->seedOf(run.number),
                     {},
                     std::lround(run.seconds * scenario.ticksPerSecond),
                     engine::none,
                     variant});
    emit opened();
}

void SweepResults::save() {
    const QString path =
        m_outcome.plan ? QFileDialog::getSaveFileName(this, tr("Save every run"), "sweep.csv", "*.csv") : QString();
    try {
        if (!path.isEmpty())
            writeFile(path, writeRows(trials::tableOfRuns(*m_outcome.plan, m_outcome.runs)).toUtf8());
    } catch (const Error& error) {
        emit m_document.messageWanted(error.message());
    }
}

} // namespace sandtable::ui
