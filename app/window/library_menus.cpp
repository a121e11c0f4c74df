// Adding, opening and removing libraries, and the built-in behaviours.
#include "window/main_window.h"

#include "base/lists.h"
#include "diagram/diagram_view.h"
#include "document/titles.h"
#include "formats/libraries/library_paths.h"
#include "panels/library_bar.h"
#include "panels/world/scenario_tables.h"
#include "widgets/look.h"

#include <QApplication>
#include <QFileDialog>
#include <QMenu>
#include <QTabWidget>
#include <QVBoxLayout>

namespace sandtable::ui {
namespace {

const Library& everydayBehaviours() {
    static const Library library = *readShelf({everydayLibrary.toString()}, {}).libraries.cbegin();
    return library;
}

} // namespace

QWidget* MainWindow::withLibraryBar(QWidget* pages) {
    auto* bar = new LibraryBar(m_document, LibraryBar::Room::Wide);
    const auto follow = [=, this] {
        // The pages before that one show the current machine.
        const bool showsMachine = m_pages->currentIndex() < m_pages->indexOf(m_tables);
        const edits::Symbol machine{edits::Sort::Machine, m_document.selection().machine};
        bar->showFor(showsMachine ? edits::partNamedBy(m_document.value(), machine) : std::nullopt);
    };
    m_document.onChange(Section::Logic, bar, follow);
    connect(&m_document, &OpenDocument::selectionChanged, bar, follow);
    connect(m_pages, &QTabWidget::currentChanged, bar, follow);
    connect(&m_document, &OpenDocument::libraryWanted, this, &MainWindow::openLibrary);
    auto* both = new QWidget;
    auto* layout = new QVBoxLayout(both);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(pages, 1);
    layout->addWidget(bar);
    both->setFocusProxy(pages);
    return both;
}

void MainWindow::addLibraryCommands(QMenu& menu) {
    menu.addSeparator();
    QMenu* behaviours = menu.addMenu(icon("boxes"), tr("Behaviour"));
    behaviours->setToolTipsVisible(true);
    for (const Machine& machine : everydayBehaviours().parts.machines)
        command(*behaviours, machine.name, {}, {}, machine.note.section(". ", 0, 0),
                [this, name = machine.name] { addBehaviour(name); });
    command(menu, tr("Library…"), "book", {}, tr("Use the machines, functions, curves and kinds of another document"),
            [this] { chooseLibrary({}); });
}

void MainWindow::addLibrariesMenu(QMenu& menu) {
    QMenu* libraries = menu.addMenu(icon("book"), tr("&Libraries"));
    libraries->setEnabled(false);
    connect(&menu, &QMenu::aboutToShow, this, [=, this] {
        qDeleteAll(libraries->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        libraries->clear();
        for (const QString& entry : m_document.value().libraries)
            offerForLibrary(*libraries->addMenu(libraryTitle(entry).replace('&', "&&")), entry);
        if (selectedLibraryPart(m_document)) {
            libraries->addSeparator();
            offerOwnCopy(*libraries);
        }
        libraries->setEnabled(!libraries->isEmpty());
    });
}

void MainWindow::offerForLibrary(QMenu& menu, const QString& library) {
    menu.addAction(makeAction(&menu, tr("Open library"), "box-arrow-up-right", {}, tr("Edit it in another window"),
                              [=, this] { openLibrary(library); }));
    // Otherwise it is a library's library.
    if (!m_document.value().libraries.contains(library))
        return;
    menu.addAction(makeAction(&menu, tr("Choose another file…"), "folder2-open", {},
                              tr("For a library that has moved, or another version of it"),
                              [=, this] { chooseLibrary(library); }));
    menu.addAction(makeAction(&menu, tr("Remove the library"), "trash", {}, tr("Stop using it. Its file stays."),
                              [=, this] { removeLibrary(m_document, library); }));
}

void MainWindow::offerOwnCopy(QMenu& menu) {
    menu.addAction(makeAction(&menu, tr("Make my own copy"), "files", {},
                              tr("Edit what is selected here, for this document alone"), [this] {
                                  if (const auto part = selectedLibraryPart(m_document))
                                      copyFromLibrary(m_document, part->symbol);
                              }));
}

void MainWindow::chooseLibrary(const QString& replaced) {
    const QString path = QFileDialog::getOpenFileName(this, tr("Choose a library"), m_files.folder(), documentFilter());
    if (path.isEmpty())
        return;
    const QString home = m_document.shelf().home;
    if (realPathOf(path) == home) {
        emit m_document.messageWanted(tr("A document cannot be its own library. Choose another file."));
        return;
    }
    const QString entry = libraryEntry(realPathOf(path), home);
    m_libraries.fetch(entry, [=, this] { listLibrary(m_document, entry, replaced); });
}

void MainWindow::openLibrary(const QString& library) {
    const QString path = libraryPath(library, m_document.shelf().home);
    if (!QFileInfo(path).isFile()) {
        emit m_document.messageWanted(
            tr("There is no file %1. Choose another under File › Libraries.").arg(QDir::toNativeSeparators(path)));
        return;
    }
    for (QWidget* widget : QApplication::topLevelWidgets()) {
        auto* other = qobject_cast<MainWindow*>(widget);
        if (other && other->isVisible() && other->m_document.shelf().home == realPathOf(path)) {
            other->raise();
            other->activateWindow();
            return;
        }
    }
    openWindow()->files().open(path);
}

void MainWindow::addBehaviour(const QString& name) {
    if (!m_document.mayEditMachine())
        return;
    const QString entry = everydayLibrary.toString();
    const QString home = m_document.shelf().home;
    m_document.shelve({home, {{libraryPath(entry, home), everydayBehaviours()}}});
    const auto list = [entry](Document& document) {
        if (!document.libraries.contains(entry))
            document.libraries << entry;
    };
    Document after = m_document.value();
    list(after);
    after = m_document.withShelf(after);
    const Machine* behaviour = findNamed(after.machines, name);
    if (!behaviour || behaviour->library != entry) {
        emit m_document.messageWanted(tr("The document has another machine called “%1”. Rename that first.").arg(name));
    } else if (behaviour->controls != m_document.machine().controls) {
        emit m_document.messageWanted(
            tr("“%1” needs a machine whose Controls are set to “%2”.").arg(name, titleOf(behaviour->controls)));
    } else {
        m_pages->setCurrentWidget(m_diagram);
        m_diagram->addStateRunning(name, list);
    }
}

} // namespace sandtable::ui
