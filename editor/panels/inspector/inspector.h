#pragma once

#include "document/open_document.h"
#include "panels/live_panel.h"

namespace sandtable::ui {

class FormArea;

/// The settings of whatever is selected.
class Inspector : public LivePanel {
    Q_OBJECT

public:
    explicit Inspector(OpenDocument& document);

    void editName();

protected:
    void refresh() override;

private:
    OpenDocument& m_document;
    FormArea* m_area;
};

} // namespace sandtable::ui
