// MainWindow's menus and toolbar.
#include "window/main_window.h"

#include "diagram/diagram_view.h"
#include "document/extracting.h"
#include "document/titles.h"
#include "model/keywords.h"
#include "panels/named_sheet.h"
#include "panels/overview/contents.h"
#include "panels/overview/outline.h"
#include "preview/machine_pane.h"
#include "preview/map_pane.h"
#include "widgets/look.h"
#include "window/banner.h"
#include "window/command_palette.h"
#include "window/export_dialog.h"
#include "window/manual.h"
#include "window/run_controls.h"

#include "panels/debug/log_map.h"
#include "panels/debug/log_pane.h"
#include <QApplication>
#include <QDesktopServices>
#include <QDockWidget>
#include <QMenuBar>
#include <QSettings>
#include <QStackedWidget>
#include <QTabWidget>
#include <QToolBar>
#include <QToolButton>

namespace sandtable::ui {

QAction* MainWindow::command(QMenu& menu, const QString& title, const QString& iconName, const QKeySequence& shortcut,
                             const QString& help, const std::function<void()>& run) {
    QAction* action = makeAction(this, title, iconName, shortcut, help, [=] {
        commitTyping();
        run();
    });
    menu.addAction(action);
    return action;
}

void MainWindow::makeMenus() {
    m_toolbar = addToolBar(tr("Toolbar"));
    m_toolbar->setObjectName("toolbar");
    m_toolbar->setMovable(false);
    m_toolbar->setIconSize({18, 18});
    makeFileMenu(*menuBar()->addMenu(tr("&File")));
    m_toolbar->addSeparator();
    makeEditMenu(*menuBar()->addMenu(tr("&Edit")));
    m_toolbar->addSeparator();
    menuBar()->addMenu(m_addMenu);
    makeAddMenu(*m_addMenu);
    makeDiagramMenu(*menuBar()->addMenu(tr("&Diagram")));
    makeMapMenu(*menuBar()->addMenu(tr("&Map")));
    m_toolbar->addSeparator();
    auto* controls = new RunControls(m_document, m_playback, *menuBar()->addMenu(tr("&Run")), *m_toolbar);
    controls->playOnSpace({m_diagram, &m_map->view(), m_machinePane, &m_logPane->map()});
    makeDebugMenu(*menuBar()->addMenu(tr("De&bug")));
    makeViewMenu(*menuBar()->addMenu(tr("&View")));
    QMenu* examples = menuBar()->addMenu(tr("E&xamples"));
    for (const QString& path : Files::examples())
        command(*examples, Files::exampleTitle(path), {}, {}, tr("Open this example"),
                [=, this] { m_files.open(path); });
    makeHelpMenu(*menuBar()->addMenu(tr("&Help")));

    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_toolbar->addWidget(gap);
    addWithText(*m_toolbar, findChild<QAction*>("export"));
}

void MainWindow::makeFileMenu(QMenu& menu) {
    m_toolbar->addAction(command(menu, tr("&New"), "file-earmark-plus", QKeySequence::New, tr("Start a blank document"),
                                 [this] { m_files.makeNew(); }));
    command(menu, tr("New without a &map"), "keyboard", {}, tr("Start a controller, quest, dialogue or menu"),
            [this] { m_files.makeNew(blankDocumentWithoutMap()); });
    command(menu, tr("New &window"), "window-plus", Qt::CTRL | Qt::SHIFT | Qt::Key_N, tr("Open another window"),
            openWindow);
    m_toolbar->addAction(command(menu, tr("&Open or import…"), "folder2-open", QKeySequence::Open,
                                 tr("Open a document, or import a table, graph or map"),
                                 [this] { m_files.chooseAndOpen(); }));
    QMenu* recent = menu.addMenu(icon("clock-history"), tr("Open &recent"));
    connect(&menu, &QMenu::aboutToShow, this, [=, this] {
        recent->clear();
        for (const QString& path : Files::recent())
            recent->addAction(QString(path).replace('&', "&&"), this, [=, this] { m_files.open(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    addLibrariesMenu(menu);
    menu.addSeparator();
    m_toolbar->addAction(
        command(menu, tr("&Save"), "save", QKeySequence::Save, tr("Save the document"), [this] { m_files.save(); }));
    command(menu, tr("Save &as…"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_S, tr("Save under another name"),
            [this] { m_files.saveAs(); });
    command(menu, tr("&Export…"), "box-arrow-up-right", Qt::CTRL | Qt::Key_E,
            tr("Export the document for a game, or a machine as code, a table or a picture"),
            [this] { showExportDialog(); })
        ->setObjectName("export");
    menu.addSeparator();
    addCompareCommands(menu);
    menu.addSeparator();
    command(menu, tr("&Close window"), {}, Qt::CTRL | Qt::Key_W, tr("Close this window"), [this] { close(); });
    command(menu, tr("&Quit"), {}, Qt::CTRL | Qt::Key_Q, tr("Close all windows"), QApplication::closeAllWindows);
}

Editable& MainWindow::focusedView() const {
    for (QWidget* widget = QApplication::focusWidget(); widget; widget = widget->parentWidget())
        if (auto* view = dynamic_cast<Editable*>(widget))
            return *view;
    if (m_document.selection().subject == Selection::Subject::Scenario)
        return m_map->view();
    return *m_diagram;
}

void MainWindow::cut() {
    Editable& view = focusedView();
    if (&view == m_diagram) {
        m_diagram->cut();
    } else if (&view == m_outline) {
        m_outline->cut();
    } else {
        view.copy();
        view.removeSelected();
    }
}

void MainWindow::makeEditMenu(QMenu& menu) {
    QUndoStack& history = m_document.history();
    QAction* undo =
        command(menu, tr("&Undo"), "arrow-90deg-left", QKeySequence::Undo, tr("Undo"), [&] { history.undo(); });
    QAction* redo = command(menu, tr("&Redo"), "arrow-90deg-right", Qt::CTRL | Qt::SHIFT | Qt::Key_Z, tr("Redo"),
                            [&] { history.redo(); });
    redo->setShortcuts({redo->shortcut(), Qt::CTRL | Qt::Key_Y});
    const auto follow = [=, &history] {
        undo->setEnabled(history.canUndo());
        redo->setEnabled(history.canRedo());
        undo->setText(history.canUndo() ? tr("&Undo: %1").arg(history.undoText()) : tr("&Undo"));
        redo->setText(history.canRedo() ? tr("&Redo: %1").arg(history.redoText()) : tr("&Redo"));
    };
    connect(&history, &QUndoStack::indexChanged, this, follow);
    follow();
    m_toolbar->addActions({undo, redo});
    menu.addSeparator();
    QAction* cutting = command(menu, tr("Cu&t"), "scissors", QKeySequence::Cut, tr("Copy the selection and delete it"),
                               [this] { cut(); });
    QAction* copy = command(menu, tr("&Copy"), "files", QKeySequence::Copy, tr("Copy the selection"),
                            [this] { focusedView().copy(); });
    QAction* paste = command(menu, tr("&Paste"), "clipboard", QKeySequence::Paste,
                             tr("Paste states, pieces, a table or a graph"), [this] { focusedView().paste(); });
    QAction* duplicate = command(menu, tr("Dup&licate"), "subtract", Qt::CTRL | Qt::Key_D,
                                 tr("Put a copy beside the selection"), [this] { focusedView().duplicate(); });
    QAction* remove = command(menu, tr("&Delete"), "trash", QKeySequence::Delete, tr("Delete the selection"),
                              [this] { focusedView().removeSelected(); });
    QAction* rename =
        command(menu, tr("Re&name"), "pencil", Qt::Key_F2, tr("Rename the selection; every use follows"), [this] {
            if (!focusedView().renameSelected())
                nameSelected();
        });
    // It reads the selection before the field is left, which command() would do first.
    QAction* extract = makeAction(
        this, tr("E&xtract as function…"), iconOf(Part::Function), Qt::CTRL | Qt::SHIFT | Qt::Key_E,
        tr("Give the selected part of an expression a name"), [this] { extractSelection(m_document, *this); });
    extract->setObjectName(extractCommand);
    menu.addAction(extract);
    menu.addSeparator();
    command(menu, tr("Select &all"), {}, QKeySequence::SelectAll, tr("Select everything"),
            [this] { focusedView().selectEverything(); });
    command(menu, tr("&Find"), "search", QKeySequence::Find, tr("Find a name, or text in a condition"), [this] {
        raiseDock("outline");
        m_outline->find();
    });
    QAction* uses = command(menu, tr("Find u&ses"), "link-45deg", Qt::CTRL | Qt::SHIFT | Qt::Key_F,
                            tr("List every place that names the selection"), [this] { findUses(); });
    uses->setObjectName(findUsesCommand);
    using enum DiagramMenu::For;
    m_diagramMenu.addGroup({{States, cutting},
                            {States, copy},
                            {Canvas, paste},
                            {States, duplicate},
                            {Items, remove},
                            {Items, rename},
                            {Named, uses}});
    m_edits = {cutting, copy, paste, duplicate, remove, rename, uses};
}

void MainWindow::makeAddMenu(QMenu& menu) {
    const auto onDiagram = [this](const std::function<void()>& run) {
        return [=, this] {
            m_pages->setCurrentWidget(m_diagram);
            run();
        };
    };
    // The rarer ones are in menus of their own, so that this one fits on a laptop's screen.
    auto* states = new QMenu(tr("Special state"), &menu);
    states->setIcon(icon(iconOf(StateKind::Choice)));
    for (const StateKind kind : enumeratorsOf<StateKind>())
        command(traitsOf(kind).isContainer ? menu : *states, titleOf(kind), iconOf(kind),
                kind == StateKind::Plain ? QKeySequence(Qt::CTRL | Qt::Key_Return) : QKeySequence(),
                tr("Add it to the diagram"), onDiagram([=, this] { m_diagram->addState(kind); }));
    menu.addMenu(states);
    command(menu, tr("Transition"), "arrow-right", Qt::CTRL | Qt::Key_T,
            tr("From the first selected state to the second, or to a new one"),
            onDiagram([this] { m_diagram->addTransition(); }));
    QMenu& transitions = *menu.addMenu(icon("asterisk"), tr("Special transition"));
    QAction* onSuccess =
        command(transitions, tr("Transition on success"), "check-circle", Qt::CTRL | Qt::ALT | Qt::Key_S,
                tr("Where the first selected state leads when it succeeds: to the second, or to a new one"),
                onDiagram([this] { m_diagram->addTransition(render::Outcome::Succeeded); }));
    QAction* onFailure =
        command(transitions, tr("Transition on failure"), "x-circle", Qt::CTRL | Qt::ALT | Qt::Key_X,
                tr("Where the first selected state leads when it fails: to the second, or to a new one"),
                onDiagram([this] { m_diagram->addTransition(render::Outcome::Failed); }));
    command(transitions, tr("Transition from any state"), "asterisk", {},
            tr("Leads to the selected state from wherever the machine is"),
            onDiagram([this] { m_diagram->addTransitionFromAnyState(); }));
    QAction* reaction =
        command(menu, tr("Reaction"), "lightning", {},
                tr("Runs actions without leaving the selected state, or in any state if none is selected"),
                onDiagram([this] { m_diagram->addReaction(); }));
    QAction* step = command(menu, tr("Step"), "node-plus", Qt::CTRL | Qt::SHIFT | Qt::Key_Return,
                            tr("After the selected step, or at the end of the selected sequence"),
                            onDiagram([this] { m_diagram->addStep(); }));
    QAction* task = command(menu, tr("Task"), "play-btn", Qt::SHIFT | Qt::Key_F2,
                            tr("Type the action or order that the selected state starts and waits for"),
                            onDiagram([this] { m_diagram->editTask(); }));
    using enum DiagramMenu::For;
    m_diagramMenu.addGroup({{Sequences, step},
                            {Containers, task},
                            {Containers, onSuccess},
                            {Containers, onFailure},
                            {Containers, reaction}});
    const auto named = [this](const std::function<void()>& add) {
        return [=, this] {
            add();
            nameSelected();
        };
    };
    menu.addSeparator();
    for (const Part part : declarationParts)
        command(menu, titleOf(part), iconOf(part), {}, tr("Add it to the machine"),
                named([=, this] { addDeclaration(m_document, part); }));
    command(menu, tr("Query"), "bullseye", {},
            tr("Add a function that picks the best member of a group, or the best spot"),
            named([this] { addQuery(m_document); }));
    menu.addSeparator();
    command(menu, tr("Machine"), iconOf(Part::Machine), {}, tr("Add a machine, with a scenario to try it in"),
            named([this] { addMachine(m_document); }));
    command(menu, tr("Machine for this scenario"), iconOf(Part::Machine), {},
            tr("Add a machine alone, for pieces of the current scenario to run"),
            named([this] { addMachineForScenario(m_document); }));
    command(menu, tr("Machine without a map"), "keyboard", {}, tr("Add a controller, quest, dialogue or menu"),
            named([this] { addMachineWithoutMap(m_document); }));
    command(menu, tr("Scenario"), "map", {}, tr("Add an empty map"), named([this] { addScenario(m_document); }));
    command(menu, tr("Duplicate of the machine or scenario"), "files", {}, tr("Copy whichever was selected last"),
            named([this] { duplicateSubject(m_document); }));
    addLibraryCommands(menu);
}

void MainWindow::makeViewMenu(QMenu& menu) {
    for (int page = 0; page < m_pages->count(); ++page)
        command(menu, m_pages->tabText(page), {}, Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + page),
                tr("Show this page"),
                [=, this] {
                    m_pages->setCurrentIndex(page);
                    m_pages->currentWidget()->setFocus();
                })
            ->setIcon(m_pages->tabIcon(page));
    menu.addSeparator();
    const auto zoomed = [this]() -> ZoomView& {
        if (m_logPane->map().hasFocus())
            return m_logPane->map();
        return m_map->view().hasFocus() ? static_cast<ZoomView&>(m_map->view()) : *m_diagram;
    };
    command(menu, tr("Zoom &in"), "zoom-in", QKeySequence::ZoomIn, tr("Zoom in"), [=] { zoomed().zoomBy(1.25); });
    command(menu, tr("Zoom &out"), "zoom-out", QKeySequence::ZoomOut, tr("Zoom out"), [=] { zoomed().zoomBy(0.8); });
    command(menu, tr("&Fit"), "arrows-fullscreen", Qt::CTRL | Qt::Key_0, tr("Show everything"),
            [=] { zoomed().fit(); });
    m_pages->setCornerWidget(iconButton("arrows-fullscreen", tr("Fit the diagram"), [this] { m_diagram->fit(); }));
    menu.addSeparator();
    for (const QDockWidget* dock : std::as_const(m_docks))
        menu.addAction(dock->toggleViewAction());
    menu.addSeparator();
    addRoomCommands(menu);
    command(menu, tr("&Reset the panels"), "layout-three-columns", {}, tr("Put every panel back"),
            [this] { m_layout.reset(m_document.scenario().hasMap()); });
    menu.addSeparator();
    menu.addMenu(m_games.menu());
    command(menu, tr("Light or &dark theme"), "circle-half", {}, tr("Switch the colours"), [] {
        applyTheme(!theme().isDark);
        QSettings().setValue("dark", theme().isDark);
    });
}

void MainWindow::addRoomCommands(QMenu& menu) {
    const auto add = [&](Activity activity, const QString& title, const QString& iconName, Qt::Key key,
                         const QString& help) {
        QAction* action = command(menu, title, iconName, Qt::CTRL | key, help, [=, this] {
            m_layout.toggle(activity);
            if (!m_layout.activity())
                return;
            m_pages->setCurrentWidget(m_diagram);
            (activity == Activity::Playing ? static_cast<QWidget*>(m_previews) : m_diagram)->setFocus();
        });
        action->setCheckable(true);
        connect(&m_layout, &PanelLayout::changed, action,
                [=, this] { action->setChecked(m_layout.activity() == activity); });
        return action;
    };
    const QList actions{add(Activity::Drawing, tr("Room for dra&wing"), "pencil-square", Qt::Key_B,
                            tr("Give the room to the diagram, or take it back")),
                        add(Activity::Playing, tr("Room for &playing"), "map", Qt::Key_M,
                            tr("Give the room to the map, or take it back")),
                        add(Activity::Debugging, tr("Room for de&bugging"), "bug", Qt::Key_J,
                            tr("Give the room to Why, Watch and the timeline, or take it back"))};
    m_toolbar->addSeparator();
    m_toolbar->addActions(actions);
}

void MainWindow::makeHelpMenu(QMenu& menu) {
    command(menu, tr("&Manual"), "book", QKeySequence::HelpContents, tr("Open the manual"),
            [this] { showManual(this); });
    command(menu, tr("&Welcome page"), "house", {}, tr("The examples and the recent files"), [this] { showWelcome(); });
    command(menu, tr("&Commands…"), "command", Qt::CTRL | Qt::SHIFT | Qt::Key_P,
            tr("Find a command by typing its name"), [this] { showCommandPalette(*menuBar()); });
    command(menu, tr("&About"), "info-circle", {}, tr("The version, and what it is built with"), [this] {
        ask(this, "Sandtable " + QCoreApplication::applicationVersion(),
            tr("An editor for game behaviour.\nBuilt with Qt, Graphviz, Boost, Z3, simdjson, LibYAML and Bootstrap Icons."),
            {tr("OK")});
    });
}

void MainWindow::showExportDialog() {
    ExportDialog dialog(m_document, m_files, this);
    connect(&dialog, &ExportDialog::folderWritten, this, [this](const QString& folder, const QString& message) {
        m_banner->offer(message, tr("Open the folder"), [this, folder] {
            if (!QDesktopServices::openUrl(QUrl::fromLocalFile(folder)))
                m_banner->say(tr("No program was found to open %1.").arg(QDir::toNativeSeparators(folder)));
        });
    });
    dialog.exec();
}

} // namespace sandtable::ui
