#pragma once

#include "document/open_document.h"
#include "panels/live_panel.h"

class QTabWidget;

namespace sandtable::ui {

class Sheet;

/// The tables that describe the world: the document's own, and those of the current scenario.
class WorldTables : public LivePanel {
    Q_OBJECT

public:
    explicit WorldTables(OpenDocument& document);

    static QStringList titles();
    void showTable(const QString& title);

protected:
    void refresh() override;

private:
    QTabWidget* m_tabs;
    QList<Sheet*> m_sheets;
};

} // namespace sandtable::ui
