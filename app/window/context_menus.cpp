// What a right-click offers in the outline and on the map.
#include "window/main_window.h"

#include "base/lists.h"
#include "diagram/diagram_view.h"
#include "document/duplicating.h"
#include "document/library_edits.h"
#include "document/titles.h"
#include "model/keywords.h"
#include "panels/overview/contents.h"
#include "panels/overview/outline.h"
#include "preview/map_pane.h"
#include "widgets/look.h"

#include <QMenu>
#include <QTabWidget>

namespace sandtable::ui {

void MainWindow::connectContextMenus() {
    connect(m_outline, &Outline::menuWanted, this, [this](QPoint at, const Outline::Entry& row) {
        QMenu menu;
        if (!row.library.isEmpty()) {
            offerForLibrary(menu, row.library);
        } else if (const auto part = row.selects ? selectedLibraryPart(m_document) : std::nullopt) {
            offerOwnCopy(menu);
            menu.addActions({m_edits.copy, m_edits.findUses});
            menu.addSeparator();
            offerForLibrary(menu, part->library);
        } else if (row.selects) {
            offerAdditions(menu);
            offerEdits(menu);
        } else if (isDeclaration(row.lists)) {
            menu.addAction(icon("plus-lg"), tr("Add: %1").arg(titleOf(row.lists)), [=, this] {
                m_document.selectMachine(row.machine);
                addDeclaration(m_document, row.lists);
                nameSelected();
            });
        } else {
            menu.addActions(m_addMenu->actions());
        }
        menu.exec(at);
    });
    connect(&m_map->view(), &MapView::menuWanted, this, &MainWindow::showMapMenu);
}

void MainWindow::showMapMenu(QPoint at, QPointF point) {
    MapView& map = m_map->view();
    QMenu menu;
    if (m_playback.hasBegun()) {
        offerSteering(menu, point);
    } else {
        QMenu* add = menu.addMenu(icon("plus-lg"), tr("Add here"));
        for (const PieceType type : enumeratorsOf<PieceType>())
            add->addAction(icon(iconOf(type)), titleOf(type), [=, &map] { map.place(type, point); });
        menu.addAction(m_edits.paste->icon(), tr("Paste here"), [=, this] { pastePieces(m_document, point); });
    }
    menu.addSeparator();
    const QList<int> selected = m_document.selection().pieces;
    const QList<Piece>& pieces = m_document.scenario().pieces;
    // These would start the run afresh.
    if (!selected.isEmpty() && !m_playback.hasBegun())
        menu.addActions({m_edits.cut, m_edits.copy, m_edits.duplicate, m_edits.remove});
    if (selected.size() == 1) {
        menu.addActions({m_edits.rename, m_edits.findUses});
        const int machine = indexNamed(m_document.value().machines, pieces[indexWithId(pieces, selected[0])].machine);
        if (machine >= 0)
            menu.addAction(icon(iconOf(Part::Machine)), tr("Show its machine"), [=, this] {
                m_pages->setCurrentWidget(m_diagram);
                m_document.selectMachine(machine);
            });
    }
    menu.addSeparator();
    menu.addAction(icon("arrows-fullscreen"), tr("Fit the map"), [&map] { map.fit(); });
    menu.exec(at);
}

void MainWindow::offerSteering(QMenu& menu, QPointF point) {
    if (const int agent = m_map->view().steerable(); agent != engine::none) {
        const QString name = m_playback.simulation()->nameOf(agent).replace('&', "&&");
        menu.addAction(icon("cursor"), tr("Send %1 here").arg(name), [=, this] { m_map->view().order(point); });
        if (m_playback.simulation()->world().agents[agent].steered)
            menu.addAction(tr("Hand %1 back").arg(name),
                           [=, this] { m_playback.command({.kind = sim::Command::Kind::Release, .agent = agent}); });
    }
    menu.addAction(icon("arrow-counterclockwise"), tr("Restart, to arrange the pieces"), [this] {
        m_playback.pause();
        m_playback.restart();
    });
}

/// What can go into the selection, or beside it.
void MainWindow::offerAdditions(QMenu& menu) {
    const auto offer = [this](QMenu& in, const QString& title, const QString& iconName, const auto& add) {
        in.addAction(icon(iconName), title, [=, this] {
            add();
            nameSelected();
        });
    };
    const Selection& selected = m_document.selection();
    if (selected.subject == Selection::Subject::Scenario) {
        if (!m_document.scenario().hasMap())
            offer(menu, tr("Add an agent"), "plus-lg", [this] { addAgentWithoutMap(m_document); });
        if (selected.pieces.isEmpty())
            offer(menu, tr("Add a scenario"), "plus-lg", [this] { addScenario(m_document); });
        return;
    }
    const Item item = selected.items.value(0);
    if (isDeclaration(item.part)) {
        offer(menu, tr("Add: %1").arg(titleOf(item.part)), "plus-lg",
              [=, this] { addDeclaration(m_document, item.part); });
        return;
    }
    // A sequence has its own command, Step.
    const StateKind around = m_document.machine().states[item.part == Part::State ? item.id : rootState].kind;
    if (item.part == Part::Transition || !isContainer(around) || around == StateKind::Sequence)
        return;
    QMenu& inside = *menu.addMenu(icon("plus-lg"), item.part == Part::State ? tr("Add inside") : tr("Add"));
    for (const StateKind kind : enumeratorsOf<StateKind>())
        if (around == StateKind::Plain || isContainer(kind))
            offer(inside, titleOf(kind), iconOf(kind), [=, this] { addInnerState(m_document, kind); });
    if (item.part == Part::State)
        return;
    inside.addSeparator();
    for (const Part part : declarationParts)
        offer(inside, titleOf(part), iconOf(part), [=, this] { addDeclaration(m_document, part); });
}

void MainWindow::offerEdits(QMenu& menu) {
    const Selection& selected = m_document.selection();
    const Part part = selected.items.value(0).part;
    if (part == Part::State || part == Part::Transition) {
        m_diagramMenu.fill(menu, m_document.machine(), selected);
        return;
    }
    menu.addSeparator();
    if (!selected.pieces.isEmpty())
        menu.addActions({m_edits.cut, m_edits.copy});
    if (!isDeclaration(part))
        menu.addAction(m_edits.paste);
    menu.addActions({m_edits.duplicate, m_edits.remove, m_edits.rename, m_edits.findUses});
}

} // namespace sandtable::ui
