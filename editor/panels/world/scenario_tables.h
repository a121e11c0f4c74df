#pragma once

#include "document/open_document.h"
#include "edits/references.h"
#include "panels/live_panel.h"

class QTabWidget;

namespace sandtable::ui {

class GameFields;
class LibraryBar;
class Sheet;

/// The tables that describe the world: the document's own, and those of the current scenario.
class WorldTables : public LivePanel {
    Q_OBJECT

public:
    WorldTables(OpenDocument& document, const GameFields& games);
    ~WorldTables() override;

    static QStringList titles();
    static QString titleOf(edits::Area area);
    void showTable(const QString& title);
    /// For a location in one of the tables.
    void goTo(const edits::Location& location);

protected:
    void refresh() override;

private:
    void showOriginOfRow();

    OpenDocument& m_document;
    QTabWidget* m_tabs;
    LibraryBar* m_libraryBar;
    QList<Sheet*> m_sheets;
};

} // namespace sandtable::ui
