#pragma once

#include "document/open_document.h"
#include "edits/references.h"
#include "panels/live_panel.h"

class QTabWidget;

namespace sandtable::ui {

class GameFields;
class Sheet;

/// The tables that describe the world: the document's own, and those of the current scenario.
class WorldTables : public LivePanel {
    Q_OBJECT

public:
    WorldTables(OpenDocument& document, const GameFields& games);

    static QStringList titles();
    void showTable(const QString& title);
    /// For a location in one of the tables.
    void goTo(const edits::Location& location);

protected:
    void refresh() override;

private:
    OpenDocument& m_document;
    QTabWidget* m_tabs;
    QList<Sheet*> m_sheets;
};

} // namespace sandtable::ui
