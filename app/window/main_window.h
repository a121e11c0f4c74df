#pragma once

#include "document/background_layout.h"
#include "document/checker.h"
#include "document/library_watcher.h"
#include "panels/game_fields.h"
#include "playback/playback.h"
#include "window/diagram_menu.h"
#include "window/files.h"
#include "window/kept_breakpoints.h"
#include "window/panel_layout.h"

#include <QMainWindow>

class QStackedWidget;
class QTabWidget;

namespace sandtable::diff {
struct Place;
}

namespace sandtable::edits {
struct Location;
}

namespace sandtable::ui {

class Banner;
class ComparePanel;
class ConflictPage;
class DiagramView;
class Editable;
class Inspector;
class LogPane;
class MachinePane;
class MapPane;
class Outline;
class SweepPage;
class TestPage;
class UseList;
class VersionComparison;
class WorldTables;
struct OtherVersion;

/// Joins the views of one document.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    OpenDocument& document() { return m_document; }
    Playback& playback() { return m_playback; }
    Files& files() { return m_files; }
    VersionComparison& comparison() { return *m_comparison; }
    const Checker& checker() const { return m_checker; }
    void showWelcome();
    /// Whether anything that has been asked for is still under way in the background.
    bool isBusy() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void changeEvent(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// Those of the Edit menu that context menus offer too.
    struct EditCommands {
        QAction* cut = nullptr;
        QAction* copy = nullptr;
        QAction* paste = nullptr;
        QAction* duplicate = nullptr;
        QAction* remove = nullptr;
        QAction* rename = nullptr;
        QAction* findUses = nullptr;
    };

    void makePages();
    void makeDocks();
    QDockWidget* addDock(const QString& name, const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    void connectViews();
    void showExportDialog();
    void showTitle();
    void showProblemCount();
    void raiseDock(const QString& name);
    void nameSelected();

    // The menus and the toolbar, in window_menus.cpp.
    void makeMenus();
    void makeFileMenu(QMenu& menu);
    void makeEditMenu(QMenu& menu);
    void makeAddMenu(QMenu& menu);
    void makeViewMenu(QMenu& menu);
    void addRoomCommands(QMenu& menu);
    void makeHelpMenu(QMenu& menu);
    QAction* command(QMenu& menu, const QString& title, const QString& iconName, const QKeySequence& shortcut,
                     const QString& help, const std::function<void()>& run);
    Editable& focusedView() const;
    void cut();

    // In diagram_commands.cpp.
    void makeDiagramMenu(QMenu& menu);
    void addDiagramViewCommands(QMenu& menu);
    void showDiagramMenu(QPoint pixel);

    // In context_menus.cpp.
    void connectContextMenus();
    void showMapMenu(QPoint at, QPointF point);
    void offerSteering(QMenu& menu, QPointF point);
    void offerAdditions(QMenu& menu);
    void offerEdits(QMenu& menu);

    // In library_menus.cpp.
    QWidget* withLibraryBar(QWidget* pages);
    void addLibraryCommands(QMenu& menu);
    void addLibrariesMenu(QMenu& menu);
    void offerForLibrary(QMenu& menu, const QString& library);
    void offerOwnCopy(QMenu& menu);
    void chooseLibrary(const QString& replaced);
    void openLibrary(const QString& library);
    void addBehaviour(const QString& name);

    // In background_work.cpp.
    void connectWork();

    // In previews.cpp.
    QWidget* makePreviews();
    void showPreview();
    void makeMapMenu(QMenu& menu);

    // In finding_uses.cpp.
    void findUses();
    void goTo(const edits::Location& location);

    // In comparing.cpp.
    void makeComparePanel();
    void addCompareCommands(QMenu& file);
    bool hasFileToCompare();
    void compareWith(const std::function<OtherVersion()>& read);
    void compareWithSaved();
    void compareWithFile();
    void compareWithRevision();
    void offerTakingBack(QMenu& menu, QPointF point);
    void goToPlace(const diff::Place& place);
    void setUpGit();
    void connectConflicts();
    /// By its position, or -1 for the one that was chosen last.
    void showConflict(int conflict);

    // In debug_menu.cpp.
    void makeDebugMenu(QMenu& menu);
    void saveReplay();
    void saveAnimation();
    // In log_commands.cpp.
    void addLogCommands(QMenu& menu);
    void chooseLog(bool follows);
    void chooseTable();

    OpenDocument m_document;
    Checker m_checker{m_document};
    BackgroundLayout m_backgroundLayout{m_document};
    LibraryWatcher m_libraries{m_document};
    Playback m_playback{m_document};
    Files m_files{m_document, *this};
    KeptBreakpoints m_keptBreakpoints{m_document, m_playback, m_files};
    GameFields m_games{m_document};
    Job<QString> m_saving;
    Job<QString> m_settingUpGit;

    QTabWidget* m_pages = nullptr;
    DiagramView* m_diagram = nullptr;
    WorldTables* m_tables = nullptr;
    TestPage* m_tests = nullptr;
    SweepPage* m_sweeps = nullptr;
    UseList* m_uses = nullptr;
    VersionComparison* m_comparison = nullptr;
    ComparePanel* m_comparePanel = nullptr;
    ConflictPage* m_conflicts = nullptr;
    MapPane* m_map = nullptr;
    MachinePane* m_machinePane = nullptr;
    LogPane* m_logPane = nullptr;
    QStackedWidget* m_previews = nullptr;
    int m_mapHeight = 0; ///< Of the dock, when it last changed between the two.
    Outline* m_outline = nullptr;
    Inspector* m_inspector = nullptr;
    Banner* m_banner = nullptr;
    QToolBar* m_toolbar = nullptr;
    QMenu* m_addMenu = nullptr;
    DiagramMenu m_diagramMenu;
    EditCommands m_edits;
    QMap<QString, QDockWidget*> m_docks;
    PanelLayout m_layout{*this, m_docks};
};

/// A window that deletes itself when it is closed.
MainWindow* openWindow();
void applySavedTheme();

} // namespace sandtable::ui
