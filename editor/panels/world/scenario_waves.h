#pragma once

#include "document/open_document.h"
#include "panels/live_panel.h"

class QCheckBox;
class QComboBox;

namespace sandtable::ui {

class Sheet;

/// The current scenario's waves: a row for each wave with its groups below it, and a strip of when each unit appears.
class WavePanel : public LivePanel {
    Q_OBJECT

public:
    WavePanel(OpenDocument& document, const QString& title);

protected:
    void refresh() override;

private:
    void importWaves();
    void exportWaves();

    OpenDocument& m_document;
    Sheet* m_sheet;
    QWidget* m_strip;
    QComboBox* m_team;
    QCheckBox* m_loop;
};

} // namespace sandtable::ui
