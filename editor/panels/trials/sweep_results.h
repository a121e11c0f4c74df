#pragma once

#include "panels/trials/sweep_charts.h"
#include "playback/playback.h"

class QComboBox;
class QLabel;

namespace sandtable::ui {

class Sheet;

/// What a sweep has found: for one measure its chart and its table, and for one point of those the runs.
class SweepResults : public QWidget {
    Q_OBJECT

public:
    SweepResults(OpenDocument& document, Playback& playback);

    void display(const SweepOutcome& outcome);

signals:
    void opened();

private:
    Sheet* makeSummary();
    Sheet* makeRuns();
    int measure() const;
    void showPoint(int point);
    void open(const trials::SweepRun& run);
    void save();

    OpenDocument& m_document;
    Playback& m_playback;
    SweepOutcome m_outcome;
    int m_point = 0;
    QList<trials::SweepRun> m_runs; ///< Those of that point, the lowest first.
    QComboBox* m_measures;
    QLabel* m_remark;
    SweepChart* m_chart;
    SpreadChart* m_spread;
    Sheet* m_summary;
    Sheet* m_runList;
    QWidget* m_body;
};

} // namespace sandtable::ui
