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
namespace {

QAction* addAligning(QMenu& parent, DiagramView& diagram) {
    QMenu* menu = parent.addMenu(icon("align-start"), MainWindow::tr("Align and &distribute"));
    const auto add = [&](const QString& title, const QString& iconName, Arranging how) {
        menu->addAction(
            makeAction(menu, title, iconName, {}, MainWindow::tr("Moves the selected states"), [&diagram, how] {
                commitTyping();
                diagram.arrange(how);
            }));
    };
    add(MainWindow::tr("Align left edges"), "align-start", Arranging::Left);
    add(MainWindow::tr("Align centres"), "align-center", Arranging::Centre);
    add(MainWindow::tr("Align right edges"), "align-end", Arranging::Right);
    menu->addSeparator();
    add(MainWindow::tr("Align tops"), "align-top", Arranging::Top);
    add(MainWindow::tr("Align middles"), "align-middle", Arranging::Middle);
    add(MainWindow::tr("Align bottoms"), "align-bottom", Arranging::Bottom);
    menu->addSeparator();
    add(MainWindow::tr("Distribute across"), "distribute-horizontal", Arranging::SpreadAcross);
    add(MainWindow::tr("Distribute down"), "distribute-vertical", Arranging::SpreadDown);
    return menu->menuAction();
}

} // namespace

void MainWindow::makeDiagramMenu(QMenu& menu) {
    m_backgroundLayout.setPane([this] { return m_diagram->isVisible() ? QSizeF(m_diagram->size()) : QSizeF(); });
    const auto layOut = [this](Direction direction) {
        const StateId top = m_diagram->entered();
        const State& group = m_document.machine().states[top];
        m_backgroundLayout.layOut(direction, top == rootState                      ? QList<StateId>()
                                             : traitsOf(group.kind).stacksChildren ? QList{top}
                                                                                   : group.children);
    };
    addWithText(*m_toolbar, command(menu, tr("&Lay out"), "magic", Qt::CTRL | Qt::Key_L,
                                    tr("Arrange the diagram to fill the view"), [=] { layOut(Direction::Automatic); }));
    command(menu, tr("Lay out left to &right"), "arrow-right", {}, tr("Arrange the diagram in rows"),
            [=] { layOut(Direction::LeftToRight); });
    command(menu, tr("Lay out top to &bottom"), "arrow-down", {}, tr("Arrange the diagram in columns"),
            [=] { layOut(Direction::TopToBottom); });
    command(menu, tr("Lay out the &selection"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_L,
            tr("Arrange only the selected states"), [this] {
                if (const auto states = m_document.selection().idsOf(Part::State);
                    !states.isEmpty() && states != QList{rootState})
                    m_backgroundLayout.layOut(Direction::Automatic, states);
            });
    m_diagramMenu.addGroup({{DiagramMenu::For::Several, addAligning(menu, *m_diagram)}});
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
    command(menu, tr("Add a &comment"), "sticky", Qt::CTRL | Qt::SHIFT | Qt::Key_M, tr("Write anywhere on the diagram"),
            [this] {
                m_pages->setCurrentWidget(m_diagram);
                m_diagram->addComment();
            });
    m_diagramMenu.addGroup(
        {{States,
          command(menu, tr("Add a fra&me"), "bounding-box-circles", Qt::CTRL | Qt::ALT | Qt::Key_G,
                  tr("Draw a titled box around the selection. It changes nothing about how the machine runs"), [this] {
                      m_pages->setCurrentWidget(m_diagram);
                      m_diagram->addFrame();
                  })}});
    menu.addSeparator();
    addDiagramViewCommands(menu);
}

void MainWindow::addDiagramViewCommands(QMenu& menu) {
    m_diagramMenu.addGroup({{DiagramMenu::For::Parents,
                             command(menu, tr("&Enter the group"), "box-arrow-in-down-right", Qt::ALT | Qt::Key_Right,
                                     tr("Show the selected state as if it were the whole diagram"),
                                     [this] { m_diagram->enterSelected(); })}});
    command(menu, tr("Lea&ve the group"), "box-arrow-up-left", Qt::ALT | Qt::Key_Left,
            tr("Show the state around the one that was entered"), [this] { m_diagram->leave(); });
    const auto addSwitch = [&](const QString& title, const QKeySequence& keys, const QString& help,
                               void (DiagramView::*set)(bool), bool isOn) {
        QAction* action = command(menu, title, {}, keys, help, [] {});
        action->setCheckable(true);
        connect(action, &QAction::toggled, m_diagram, set);
        action->setChecked(isOn);
    };
    addSwitch(tr("Follo&w the active state"), Qt::CTRL | Qt::SHIFT | Qt::Key_A,
              tr("Keep what is active in view, near enough to read"), &DiagramView::setFollowing, false);
    addSwitch(tr("&Overview"), Qt::CTRL | Qt::SHIFT | Qt::Key_O,
              tr("Show a small map of the diagram while part of it is out of view"), &DiagramView::setShowsOverview,
              true);
    addSwitch(tr("S&nap"), {}, tr("Line states up while dragging; Shift suspends it"), &DiagramView::setSnapping, true);
}

void MainWindow::showDiagramMenu(QPoint pixel) {
    QMenu menu;
    offerTakingBack(menu, m_diagram->toScene(pixel));
    QMenu* add = menu.addMenu(icon("plus-lg"), tr("Add here"));
    for (const StateKind kind : enumeratorsOf<StateKind>())
        add->addAction(icon(iconOf(kind)), titleOf(kind),
                       [=, this] { m_diagram->addState(kind, m_diagram->toScene(pixel)); });
    add->addSeparator();
    add->addAction(icon("sticky"), tr("Comment"), [=, this] { m_diagram->addComment(m_diagram->toScene(pixel)); });
    add->addAction(icon("bounding-box-circles"), tr("Frame"),
                   [=, this] { m_diagram->addFrame(m_diagram->toScene(pixel)); });
    if (m_diagram->hasSelectedComment()) {
        menu.addAction(icon("pencil"), tr("Edit the text"), [this] { m_diagram->renameSelected(); });
        menu.addAction(icon("trash"), tr("Delete"), [this] { m_diagram->removeSelected(); });
    }
    m_diagramMenu.fill(menu, m_document.machine(), m_document.selection());
    menu.exec(m_diagram->mapToGlobal(pixel));
}

} // namespace sandtable::ui
