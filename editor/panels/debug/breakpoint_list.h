#pragma once

#include "panels/live_panel.h"
#include "playback/playback.h"

namespace sandtable::ui {

class Sheet;
struct Column;

/// Where a run is to pause. They last until another document is opened.
class BreakpointList : public LivePanel {
    Q_OBJECT

public:
    BreakpointList(OpenDocument& document, Playback& playback);

protected:
    void refresh() override;

private:
    static QString verbOf(debug::Breakpoint::On on);
    debug::Breakpoint at(int row) const { return m_playback.breakpoints().value(row); }
    void change(int row, const std::function<void(debug::Breakpoint&)>& edit);
    QStringList agentNames() const;
    Column whatColumn();
    Column agentColumn();

    OpenDocument& m_document;
    Playback& m_playback;
    Sheet* m_sheet = nullptr;
};

} // namespace sandtable::ui
