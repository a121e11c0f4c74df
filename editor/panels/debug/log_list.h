#pragma once

#include "panels/live_panel.h"
#include "playback/playback.h"

class QCheckBox;
class QTreeWidget;

namespace sandtable::ui {

/// What has happened in the run, latest last.
class LogList : public LivePanel {
    Q_OBJECT

public:
    explicit LogList(Playback& playback);

protected:
    void refresh() override;

private:
    Playback& m_playback;
    QTreeWidget* m_list;
    QCheckBox* m_everyone;
    QCheckBox* m_actions;
};

} // namespace sandtable::ui
