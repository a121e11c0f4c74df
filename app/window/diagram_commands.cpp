// MainWindow's Diagram menu, and what a right-click on the diagram offers.

#include "window/main_window.h"

#include "diagram/diagram_view.h"
#include "diagram/state_commands.h"
#include "document/titles.h"
#include "model/keywords.h"
#include "widgets/look.h"
#include "window/run_controls.h"

#include <QMenu>

namespace sandtable::ui {

void MainWindow::makeDiagramMenu(QMenu& menu) {
    const auto direction = [this] { return m_document.machine().diagram.direction; };
    addWithText(*m_toolbar,
                command(menu, tr("&Lay out"), "magic", Qt::CTRL | Qt::Key_L, tr("Arrange the diagram afresh"),
                        [=, this] { m_backgroundLayout.layOut(direction()); }));
    command(menu, tr("Lay out left to &right"), "arrow-right", {}, tr("Arrange the diagram in rows"),
            [this] { m_backgroundLayout.layOut(Direction::LeftToRight); });
    command(menu, tr("Lay out top to &bottom"), "arrow-down", {}, tr("Arrange the diagram in columns"),
            [this] { m_backgroundLayout.layOut(Direction::TopToBottom); });
    command(menu, tr("Lay out the &selection"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_L,
            tr("Arrange only the selected states"), [=, this] {
                if (const auto states = m_document.selection().idsOf(Part::State);
                    !states.isEmpty() && states != QList{rootState})
                    m_backgroundLayout.layOut(direction(), states);
            });
    menu.addSeparator();
    using enum DiagramMenu::For;
    m_diagramMenu.addGroup(
        {{States, command(menu, tr("&Group"), "bounding-box", Qt::CTRL | Qt::Key_G,
                          tr("Put the selected states inside a new one"),
                          [this] {
                              if (groupStates(m_document))
                                  m_diagram->renameSelected();
                          })},
         {Parents, command(menu, tr("&Ungroup"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_G,
                           tr("Replace a state by those inside it"), [this] { ungroupStates(m_document); })},
         {Parents, command(menu, tr("&Fold or unfold"), "arrows-collapse", Qt::CTRL | Qt::Key_Period,
                           tr("Hide or show what is inside"), [this] { foldStates(m_document); })},
         {States, command(menu, tr("Make &initial"), "play-circle", Qt::CTRL | Qt::Key_I,
                          tr("Start in the selected state"), [this] { makeInitial(m_document); })},
         {Transitions,
          command(menu, tr("Straighten &arrow"), "slash-lg", {}, tr("Let the selected arrows find their own way"),
                  [this] { straightenArrows(m_document); })}});
    menu.addSeparator();
    QAction* snap = command(menu, tr("S&nap"), {}, {}, tr("Line states up while dragging; Shift suspends it"), [] {});
    snap->setCheckable(true);
    connect(snap, &QAction::toggled, m_diagram, &DiagramView::setSnapping);
    snap->setChecked(true);
}

void MainWindow::showDiagramMenu(QPoint pixel) {
    QMenu menu;
    QMenu* add = menu.addMenu(icon("plus-lg"), tr("Add here"));
    for (const StateKind kind : enumeratorsOf<StateKind>())
        add->addAction(icon(iconOf(kind)), titleOf(kind),
                       [=, this] { m_diagram->addState(kind, m_diagram->toScene(pixel)); });
    m_diagramMenu.fill(menu, m_document.machine(), m_document.selection());
    menu.exec(m_diagram->mapToGlobal(pixel));
}

} // namespace sandtable::ui
