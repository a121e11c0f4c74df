#pragma once

#include "panels/live_panel.h"
#include "playback/plots.h"

class QLabel;

namespace sandtable::ui {

class LaneView;

/// The run from its start: a lane for each agent, and plots for the followed one.
class Timeline : public LivePanel {
    Q_OBJECT

public:
    Timeline(OpenDocument& document, Playback& playback);

signals:
    /// So that new plots hide no lanes.
    void roomWanted(int pixels);

protected:
    void refresh() override;

private:
    Plots m_plots;
    LaneView* m_lanes;
    QLabel* m_refusal;
};

} // namespace sandtable::ui
