#pragma once

#include "document/open_document.h"
#include "panels/live_panel.h"

namespace sandtable::ui {

class FormArea;
class GameFields;
class LibraryBar;
class Playback;

/// The settings of whatever is selected.
class Inspector : public LivePanel {
    Q_OBJECT

public:
    Inspector(OpenDocument& document, const Playback& playback, const GameFields& games);

    void editName();

protected:
    void refresh() override;

private:
    OpenDocument& m_document;
    const Playback& m_playback;
    const GameFields& m_games;
    LibraryBar* m_libraryBar;
    FormArea* m_area;
};

} // namespace sandtable::ui
