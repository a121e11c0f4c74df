#pragma once

#include "document/open_document.h"
#include "panels/live_panel.h"

namespace sandtable::ui {

class FormArea;
class Playback;

/// The settings of whatever is selected.
class Inspector : public LivePanel {
    Q_OBJECT

public:
    Inspector(OpenDocument& document, const Playback& playback);

    void editName();

protected:
    void refresh() override;

private:
    OpenDocument& m_document;
    const Playback& m_playback;
    FormArea* m_area;
};

} // namespace sandtable::ui
