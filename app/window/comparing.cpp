// How MainWindow compares the document with another version, and has a merge's conflicts settled.
#include "window/main_window.h"

#include "diagram/diagram_view.h"
#include "diff/git.h"
#include "formats/open_file.h"
#include "panels/compare/compare_panel.h"
#include "panels/compare/conflict_page.h"
#include "panels/compare/places.h"
#include "panels/compare/revision_dialog.h"
#include "panels/overview/problem_list.h"
#include "panels/overview/transition_table.h"
#include "widgets/look.h"
#include "window/banner.h"

#include <QCoreApplication>
#include <QDockWidget>
#include <QFileDialog>
#include <QMenu>
#include <QTabWidget>

namespace sandtable::ui {
namespace {

QString savedFileTitle() {
    return MainWindow::tr("the saved file");
}

std::function<OtherVersion()> readingSaved(const QString& path) {
    return [path] { return versionInFile(path, savedFileTitle(), {}); };
}

} // namespace

void MainWindow::makeComparePanel() {
    m_comparison = new VersionComparison(m_document);
    m_comparePanel = new ComparePanel(m_document, m_playback, *m_comparison);
    QDockWidget* dock = addDock("compare", tr("Compare"), m_comparePanel, Qt::BottomDockWidgetArea);
    connect(m_comparison, &VersionComparison::changed, dock, [=, this] {
        const QList<diff::Change> changes = m_comparison->changes();
        m_diagram->setChanges(m_comparison->marks(), changes);
        dock->setWindowTitle(m_comparison->difference() ? tr("Compare (%1)").arg(changes.size()) : tr("Compare"));
    });
    connect(m_diagram, &DiagramView::changesClicked, m_comparePanel, &ComparePanel::pointAt);
    connect(m_comparePanel, &ComparePanel::chosen, this, [this](int change) {
        goToPlace(m_comparison->changes()[change].placeAfter);
        m_diagram->showChange(change);
    });
    const auto readSavedAgain = [this] {
        if (m_comparison->title() == savedFileTitle())
            m_comparison->begin(readingSaved(m_files.path()));
    };
    connect(&m_files, &Files::changed, this, readSavedAgain);
    connect(&m_libraries, &LibraryWatcher::followed, this, readSavedAgain);
}

void MainWindow::addCompareCommands(QMenu& file) {
    QMenu& menu = *file.addMenu(icon("file-diff"), tr("Com&pare with"));
    m_comparePanel->offer(
        {command(menu, tr("The &saved file"), "save", Qt::CTRL | Qt::SHIFT | Qt::Key_D,
                 tr("Show what has changed since the document was saved"), [this] { compareWithSaved(); }),
         command(menu, tr("&Another file…"), "folder2-open", {}, tr("Show how the document differs from another"),
                 [this] { compareWithFile(); }),
         command(menu, tr("A &git revision…"), "git", {}, tr("Show what has changed since a commit, branch or tag"),
                 [this] { compareWithRevision(); })});
    menu.addSeparator();
    menu.addActions(m_comparePanel->commands());

    QMenu& conflicts = *file.addMenu(icon("exclamation-diamond"), tr("Con&flicts"));
    QAction* show = command(conflicts, tr("&Settle the conflicts"), "exclamation-diamond", {},
                            tr("Show the two sides of what a merge could not decide"), [this] { showConflict(-1); });
    show->setEnabled(false);
    m_document.onChange(Section::Conflicts, show,
                        [=, this] { show->setEnabled(!m_document.value().conflicts.empty()); });
    conflicts.addSeparator();
    conflicts.addActions(m_conflicts->commands());
    conflicts.addSeparator();
    command(conflicts, tr("Let &git merge by meaning"), "git", {},
            tr("Make Sandtable the merge driver in this document's clone"), [this] { setUpGit(); });
}

void MainWindow::setUpGit() {
    if (m_files.path().isEmpty()) {
        m_banner->say(tr("Save the document in a git repository first."));
        return;
    }
    m_settingUpGit.start(
        [folder = m_files.folder(), program = QCoreApplication::applicationFilePath()](const auto&) {
            return diff::setUpMergeDriver(folder, program);
        },
        [this](const QString& attributes) {
            const QString done = tr("Git now merges this clone's documents by meaning.");
            m_banner->say(attributes.isEmpty()
                              ? done
                              : tr("%1\nCommit %2. Everyone else then does the same once in their own clone.")
                                    .arg(done, QDir::toNativeSeparators(attributes)));
        },
        [this](const QString& cause) { m_banner->say(tr("Git is not set up.\n%1").arg(cause)); });
}

void MainWindow::compareWith(const std::function<OtherVersion()>& read) {
    m_comparison->begin(read);
    if (!m_comparison->isActive())
        return;
    raiseDock("compare");
    m_layout.growTo("compare", 220);
}

bool MainWindow::hasFileToCompare() {
    if (m_files.path().isEmpty())
        m_banner->say(tr("This document has not been saved yet. Save it first, or compare it with another file."));
    return !m_files.path().isEmpty();
}

void MainWindow::compareWithSaved() {
    if (hasFileToCompare())
        compareWith(readingSaved(m_files.path()));
}

void MainWindow::compareWithFile() {
    const QString path = QFileDialog::getOpenFileName(
        this, tr("Compare with"), m_files.folder(),
        tr("Sandtable documents (*.%1 *.%2);;All files (*)").arg(documentSuffix, replaySuffix));
    if (path.isEmpty())
        return;
    const QDir folder = QFileInfo(m_files.path().isEmpty() ? path : m_files.path()).dir();
    const QString title = QDir::toNativeSeparators(folder.relativeFilePath(path));
    compareWith([=, home = m_document.shelf().home] { return versionInFile(path, title, home); });
}

void MainWindow::compareWithRevision() {
    if (!hasFileToCompare())
        return;
    if (RevisionDialog dialog(this, m_files.path()); dialog.exec() == QDialog::Accepted)
        compareWith([version = dialog.version()] { return version; });
}

void MainWindow::offerTakingBack(QMenu& menu, QPointF point) {
    constexpr int mostOffered = 6;
    constexpr int widestOffer = 460;
    const QList<int> changes = m_diagram->changesAt(point);
    // While the menu is open, a comparison that is under way would give the positions another meaning.
    if (m_comparison->isBusy())
        return;
    for (const int change : changes.mid(0, mostOffered)) {
        const QString text = tr("Take back: %1").arg(m_comparison->changes()[change].text.simplified());
        menu.addAction(icon("arrow-counterclockwise"),
                       menu.fontMetrics().elidedText(text, Qt::ElideRight, widestOffer).replace('&', "&&"),
                       [=, this] { m_comparison->takeBack({change}); });
    }
    if (changes.size() > 1)
        menu.addAction(tr("Take back all %1 changes here").arg(changes.size()),
                       [=, this] { m_comparison->takeBack(changes); });
    menu.addSeparator();
}

void MainWindow::goToPlace(const diff::Place& place) {
    if (place.row)
        return goTo(*place.row);
    if (!selectPlace(m_document, place))
        return;
    if (place.scenario >= 0)
        raiseDock("map");
    else if (!qobject_cast<TransitionTable*>(m_pages->currentWidget()))
        m_pages->setCurrentWidget(m_diagram);
    if (place.scenario >= 0 || isDeclaration(place.item.value_or(Item()).part))
        raiseDock("inspector");
}

/// It has a tab only in a document that has had conflicts since it was opened.
void MainWindow::connectConflicts() {
    const auto showTab = [this](bool shows) {
        if (!shows) {
            m_pages->removeTab(m_pages->indexOf(m_conflicts));
            return;
        }
        if (m_pages->indexOf(m_conflicts) < 0)
            m_pages->addTab(m_conflicts, QString());
        const qsizetype count = m_conflicts->conflicts().list().size();
        const int tab = m_pages->indexOf(m_conflicts);
        m_pages->setTabText(tab, count > 0 ? tr("Conflicts (%1)").arg(count) : tr("Conflicts"));
        m_pages->setTabIcon(tab, count > 0 || m_conflicts->conflicts().isBusy()
                                     ? icon("exclamation-diamond-fill", &render::Theme::warning)
                                     : icon("check-circle", &render::Theme::good));
    };
    connect(&m_conflicts->conflicts(), &OpenConflicts::changed, this, [=] { showTab(true); });
    connect(&m_document, &OpenDocument::wasReset, this, [=, this] {
        showTab(!m_document.value().conflicts.empty());
        if (!m_document.value().conflicts.empty())
            m_banner->offer(tr("A merge has left conflicts in this document. Ours is in force until they are settled."),
                            tr("Settle them"), [this] { showConflict(-1); });
    });
    connect(m_pages, &QTabWidget::currentChanged, m_conflicts, [this] {
        constexpr int heightForPictures = 640;
        m_pages->currentWidget() == m_conflicts ? m_layout.lendToPage(heightForPictures) : m_layout.takeBackFromPage();
    });
    connect(&m_files, &Files::changed, this,
            [this] { m_conflicts->setFileName(QFileInfo(m_files.path()).fileName()); });
    connect(m_conflicts, &ConflictPage::saveWanted, &m_files, &Files::save);
    connect(m_conflicts, &ConflictPage::editWanted, this, [this](const diff::Place& place) {
        m_pages->setCurrentWidget(m_diagram);
        goToPlace(place);
        raiseDock("inspector");
        m_banner->offer(tr("Edit the document as it should be. Then go back, and keep that."),
                        tr("Back to the conflict"), [this] { showConflict(-1); });
    });
    connect(findChild<ProblemList*>(), &ProblemList::conflictChosen, this, &MainWindow::showConflict);
}

void MainWindow::showConflict(int conflict) {
    m_banner->say({});
    m_pages->setCurrentWidget(m_conflicts);
    m_conflicts->choose(conflict);
}

} // namespace sandtable::ui
