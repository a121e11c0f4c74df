#pragma once

#include "panels/live_panel.h"
#include "playback/playback.h"

class QCheckBox;
class QLabel;
class QPushButton;

namespace sandtable::ui {

class LogMap;

/// Takes the place of the map while a log is open: what it is, where its agents are, and what they have reached.
class LogPane : public LivePanel {
    Q_OBJECT

public:
    LogPane(OpenDocument& document, Playback& playback);

    LogMap& map() { return *m_map; }

protected:
    void refresh() override;

private:
    QString status() const;
    QString coverage() const;

    OpenDocument& m_document;
    Playback& m_playback;
    QLabel* m_status;
    QLabel* m_notes;
    QLabel* m_coverage;
    QPushButton* m_backToLive;
    QPushButton* m_toDifference;
    QPushButton* m_backToLog;
    QCheckBox* m_terrain;
    LogMap* m_map;
    std::optional<std::pair<int, std::size_t>>
        m_counted; ///< The machine and the number of visits that m_coverage is for.
};

} // namespace sandtable::ui
