#include "window/main_window.h"

#include "diagram/diagram_view.h"
#include "panels/compare/conflict_page.h"
#include "panels/compare/version_comparison.h"
#include "panels/debug/breakpoint_list.h"
#include "panels/debug/log_list.h"
#include "panels/debug/timeline.h"
#include "panels/debug/watch.h"
#include "panels/debug/why_list.h"
#include "panels/inspector/inspector.h"
#include "panels/library_bar.h"
#include "panels/overview/code_view.h"
#include "panels/overview/outline.h"
#include "panels/overview/problem_list.h"
#include "panels/overview/transition_table.h"
#include "panels/overview/use_list.h"
#include "panels/trials/sweep_page.h"
#include "panels/trials/test_page.h"
#include "panels/world/scenario_tables.h"
#include "widgets/look.h"
#include "widgets/typing.h"
#include "window/banner.h"
#include "window/dock_title.h"
#include "window/page_tabs.h"
#include "window/welcome.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenu>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QTabWidget>

namespace sandtable::ui {

MainWindow::MainWindow() : m_addMenu(new QMenu(tr("&Add"), this)) {
    setWindowIcon(QIcon(":/sandtable.svg"));
    setAcceptDrops(true);
    makePages();
    makeDocks();
    makeMenus();
    connectViews();
    // The desktop adds a title bar and a border, whose size is not known before the window is shown.
    constexpr QSize frame(4, 36);
    resize(QSize(1600, 950).boundedTo(screen()->availableSize() - frame));
    m_layout.reset(true);
    restoreGeometry(QSettings().value("geometry").toByteArray());
    restoreState(QSettings().value("docks").toByteArray());
    showTitle();
    m_diagram->setFocus();
}

MainWindow::~MainWindow() {
    // The views refer to members, which would be gone before QWidget's destructor reached its children.
    disconnect(&m_document.history(), nullptr, this, nullptr);
    if (QWidget* focused = focusWidget())
        focused->clearFocus();
    delete findChild<Welcome*>();
    m_pages->disconnect(m_banner);
    m_pages->disconnect(m_conflicts);
    qDeleteAll(centralWidget()->findChildren<LibraryBar*>(Qt::FindDirectChildrenOnly));
    delete m_pages;
    qDeleteAll(m_docks);
    delete m_comparison;
}

void MainWindow::showWelcome() {
    if (!findChild<Welcome*>())
        new Welcome(*this, m_document, m_files);
}

void MainWindow::makePages() {
    auto* pages = new PageTabs;
    m_pages = pages;
    m_diagram = new DiagramView(m_document, m_playback, m_checker);
    m_tables = new WorldTables(m_document, m_games);
    pages->addPage(m_diagram, icon("diagram-3"), tr("Diagram"));
    pages->addPage(new TransitionTable(m_document, m_playback, m_checker), icon("list-columns"), tr("Table"));
    pages->addPage(new CodeView(m_document), icon("code-slash"), tr("Code"));
    pages->addPage(m_tables, icon("table"), tr("World"));
    m_tests = new TestPage(m_document, m_playback);
    m_sweeps = new SweepPage(m_document, m_playback);
    pages->addPage(m_tests, icon("clipboard-check"), tr("Tests"));
    pages->addPage(m_sweeps, icon("graph-up"), tr("Sweeps"));
    m_conflicts = new ConflictPage(m_document);
    m_conflicts->setParent(m_pages);
    m_conflicts->hide();
    const auto debug = [this] {
        m_pages->setCurrentWidget(m_diagram);
        raiseDock("timeline");
        raiseDock("why");
    };
    connect(m_tests, &TestPage::opened, this, debug);
    connect(m_sweeps, &SweepPage::opened, this, debug);
    m_banner = new Banner(m_pages);
    connect(m_pages, &QTabWidget::currentChanged, m_banner, [this] {
        m_banner->keepClearOf(m_pages->currentWidget() == m_diagram ? nullptr : m_pages->currentWidget());
    });
    // Otherwise the widest page, though hidden, would push the window past a small screen.
    m_pages->setMinimumWidth(420);
    setCentralWidget(withLibraryBar(m_pages));
}

QDockWidget* MainWindow::addDock(const QString& name, const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    dock->setWidget(panel);
    dock->setTitleBarWidget(new DockTitle(*dock));
    addDockWidget(area, dock);
    return m_docks[name] = dock;
}

void MainWindow::makeDocks() {
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setDockOptions(dockOptions() | GroupedDragging);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    m_outline = new Outline(m_document, m_addMenu);
    m_inspector = new Inspector(m_document, m_playback, m_games);
    addDock("outline", tr("Outline"), m_outline, Qt::LeftDockWidgetArea);
    addDock("inspector", tr("Inspector"), m_inspector, Qt::LeftDockWidgetArea);
    addDock("map", tr("Map"), makePreviews(), Qt::RightDockWidgetArea);
    addDock("watch", tr("Watch"), new Watch(m_document, m_playback), Qt::RightDockWidgetArea);
    addDock("why", tr("Why"), new WhyList(m_document, m_playback), Qt::RightDockWidgetArea);
    auto* timeline = new Timeline(m_document, m_playback);
    connect(timeline, &Timeline::roomWanted, &m_layout, &PanelLayout::growTimeline);
    addDock("timeline", tr("Timeline"), timeline, Qt::BottomDockWidgetArea);
    addDock("breakpoints", tr("Breakpoints"), new BreakpointList(m_document, m_playback), Qt::BottomDockWidgetArea);
    addDock("problems", tr("Problems"), new ProblemList(m_document, m_playback, m_checker), Qt::BottomDockWidgetArea);
    m_uses = new UseList(m_document);
    addDock("uses", tr("Uses"), m_uses, Qt::BottomDockWidgetArea);
    addDock("log", tr("Log"), new LogList(m_playback), Qt::BottomDockWidgetArea);
    makeComparePanel();
}

void MainWindow::connectViews() {
    connect(&m_document, &OpenDocument::messageWanted, m_banner, &Banner::say);
    connect(&m_document, &OpenDocument::wasReset, this, [this] {
        m_pages->setCurrentWidget(m_diagram);
        if (!m_backgroundLayout.isBusy())
            m_banner->say({});
    });
    connect(&m_document, &OpenDocument::tableWanted, this, [this](const QString& title) {
        m_pages->setCurrentWidget(m_tables);
        m_tables->showTable(title);
    });
    connect(&m_document, &OpenDocument::pickWanted, this, [this] { raiseDock("map"); });
    connectWork();
    connect(&m_backgroundLayout, &BackgroundLayout::arranged, m_diagram, &DiagramView::fitWhenDrawn);
    connect(m_uses, &UseList::chosen, this, &MainWindow::goTo);
    connect(&m_checker, &Checker::changed, this, &MainWindow::showProblemCount);
    connect(&m_playback, &Playback::halted, this, [this] { raiseDock("why"); });
    connect(&m_files, &Files::replayOpened, &m_playback, qOverload<const Replay&>(&Playback::open));
    connect(&m_files, &Files::changed, this, &MainWindow::showTitle);
    connect(&m_files, &Files::changed, m_tests, [this] { m_tests->setDocumentPath(m_files.path()); });
    connect(&m_document.history(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
    m_diagram->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_diagram, &QWidget::customContextMenuRequested, this, &MainWindow::showDiagramMenu);
    connectContextMenus();
    connectConflicts();
}

void MainWindow::showTitle() {
    setWindowTitle(m_files.title().replace("[*]", "[*][*]") + "[*] – Sandtable");
    setWindowModified(!m_document.history().isClean());
}

void MainWindow::showProblemCount() {
    const std::size_t count = m_checker.problemCount();
    m_docks["problems"]->setWindowTitle(count == 0 ? tr("Problems") : tr("Problems (%1)").arg(count));
}

void MainWindow::raiseDock(const QString& name) {
    m_docks[name]->show();
    m_docks[name]->raise();
}

void MainWindow::nameSelected() {
    raiseDock("inspector");
    m_inspector->editName();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    commitTyping();
    // Behind another window, a field on the diagram is still open and has no focus to lose.
    writeTyping(*m_diagram);
    event->setAccepted(m_files.mayClose());
    QSettings().setValue("geometry", saveGeometry());
    QSettings().setValue("docks", m_layout.ownState());
}

void MainWindow::changeEvent(QEvent* event) {
    if (event->type() == QEvent::ActivationChange && isActiveWindow()) {
        QMetaObject::invokeMethod(&m_files, &Files::checkDisk, Qt::QueuedConnection);
        m_libraries.check();
    }
    QMainWindow::changeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->urls().value(0).isLocalFile())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // The program that the file comes from waits for this to return, so no dialog may open here.
    const QString path = event->mimeData()->urls().value(0).toLocalFile();
    QMetaObject::invokeMethod(&m_files, [=, this] { m_files.open(path); }, Qt::QueuedConnection);
}

MainWindow* openWindow() {
    auto* window = new MainWindow;
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->show();
    return window;
}

void applySavedTheme() {
    const bool desktopIsDark = QApplication::palette().window().color().lightness() < 128;
    applyTheme(QSettings().value("dark", desktopIsDark).toBool());
}

} // namespace sandtable::ui
