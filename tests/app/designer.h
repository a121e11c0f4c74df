#pragma once

#include "diagram/diagram_view.h"
#include "preview/map_view.h"
#include "window/main_window.h"

#include <QAbstractButton>
#include <QTemporaryDir>

class QTableView;

namespace sandtable::test {

/// Works a real window with mouse and key events, finding controls by what they say. What cannot be found ends the
/// test.
class Designer {
public:
    Designer();
    explicit Designer(const QString& example);

    ui::MainWindow window;
    QTemporaryDir folder;

    const Document& document() { return window.document().value(); }
    const Machine& machine() { return window.document().machine(); }
    const Scenario& scenario() { return window.document().scenario(); }
    const State& state(const QString& name) { return machine().states[findState(machine(), name)]; }
    Piece piece(const QString& name);
    /// "Patrol → Attack: Seen", in document order.
    QStringList transitions();
    /// The followed agent's innermost states.
    QString active();
    QByteArray saved();
    QString message();
    /// What a crash would leave, once the copy has caught up. Empty if there is none.
    Document recoveryCopy();

    ui::DiagramView& diagram() { return *window.findChild<ui::DiagramView*>(); }
    ui::MapView& map() { return *window.findChild<ui::MapView*>(); }
    /// The visible control with this accessible name.
    QWidget& control(const QString& name);
    template <class Widget>
    Widget& the(const QString& name) {
        return dynamic_cast<Widget&>(control(name));
    }

    // Points are in the diagram's scene, or the map's.
    QRectF box(const QString& state);
    QPointF middle(const QString& state);
    QPointF edge(const QString& state) { return {box(state).right(), box(state).center().y()}; }
    const render::ArrowShape& arrow(int index) { return diagram().figure().arrows.at(index); }

    void click(ui::ZoomView& view, QPointF at, Qt::KeyboardModifiers modifiers = {},
               Qt::MouseButton button = Qt::LeftButton);
    void doubleClick(ui::ZoomView& view, QPointF at);
    void drag(ui::ZoomView& view, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers = {});
    void clickOn(QWidget& widget, QPoint at = {});
    void dragOn(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
    /// Into whatever has the focus. A line break is Enter, and a tab is Tab.
    void type(const QString& text);
    /// As keys arrive when the window is behind: all before anything that the first has put off.
    void typeAtOnce(const QString& text);
    void press(QKeyCombination keys);

    /// Replaces the text of a field, and leaves it.
    void fill(const QString& field, const QString& text);
    void choose(const QString& field, const QString& option);
    /// Clicks through the menus: "Add", "Input".
    void menu(const QString& title, const QString& entry);
    /// Right-clicks the diagram, and goes through the menu with the keys: {"Add here", "Sequence"}.
    void contextMenu(QPointF at, const QStringList& entries);
    /// Once it is enabled and in view.
    QAbstractButton& button(const QString& text);
    void clickButton(const QString& text);
    /// Finds it with Ctrl+F.
    void select(const QString& name);
    void fillCell(const QString& table, int row, int column, const QString& text);
    void addRow(const QString& table);
    /// Clicks the tab that begins with this text.
    void showPanel(const QString& title);
    void addState(const QString& name, QPointF at);
    /// `answer` runs once the dialog that `open` brings up is there.
    void inDialog(const std::function<void()>& open, const std::function<void()>& answer);
    /// For dialogs that come up one after another.
    void inDialogs(const std::function<void()>& open, QList<std::function<void()>> answers);
    /// Clicks a button of the question that `open` brings up, and gives its text.
    QString answer(const std::function<void()>& open, const QString& button);

    // Steps through the inspector's forms, in designer_forms.cpp.
    /// Labels and what to give them, in order. A check box takes "yes" or "no".
    using Fields = QList<std::pair<QString, QString>>;
    /// Sets fields of any sort in the inspector, opening the folded section that one lies in.
    void set(const Fields& fields);
    /// Selects exactly this state, declaration or piece in the outline.
    void pick(const QString& name);
    /// With an entry of the Add menu, such as "Input", "Function" or "Query". `takes` are names and types.
    void declare(const QString& entry, const QString& name, const Fields& fields = {}, const Fields& takes = {});
    void addCurve(const QString& name, const QList<QPointF>& points);
    /// Appends a rule, region or step, and selects it. A new sequence's blank step is used first.
    void addChild(const QString& parent, const QString& name, const Fields& fields = {});
    /// Marks a part of an expression with the keys.
    void mark(const QString& field, const QString& part);
    void extractFunction(const QString& field, const QString& part, const QString& name);

    /// As when the program is started with it. An import is taken as its preview proposes.
    void open(const QString& path);
    void settle();
    void waitUntil(const std::function<bool()>& condition);

private:
    void takeFocus();
};

QDir recoveryFolder();

} // namespace sandtable::test
