#pragma once

#include "document/job.h"
#include "playback/playback.h"

namespace sandtable::ui {

/// Expressions and rule scores of the followed agent at every tick. They are worked out by playing the run again in
/// the background, so one that is added late has its past too.
class Plots : public QObject {
    Q_OBJECT

public:
    struct Series {
        QString title;
        StateId rule = noId;       ///< Or else the title is an expression.
        std::vector<float> values; ///< By tick, from the first; not a number where there is none.
    };

    explicit Plots(Playback& playback);

    const std::vector<Series>& series() const { return m_series; }
    bool isBusy() const { return m_job.isRunning(); }

    /// Gives why it cannot be plotted, or nothing.
    QString add(const QString& expression);
    void remove(const QString& expression);
    void setShowsScores(bool shows);
    /// Works out what is missing, unless that is under way.
    void catchUp();

signals:
    void changed();
    void failed(const QString& message);

private:
    std::vector<Series> wanted() const;
    void forgetAfter(Tick tick);

    Playback& m_playback;
    QStringList m_expressions;
    bool m_showsScores = false;
    bool m_hasFailed = false; ///< Nothing is tried again until the run or the series change.
    int m_agent = engine::none;
    std::vector<Series> m_series;
    Job<std::vector<Series>> m_job;
};

} // namespace sandtable::ui
