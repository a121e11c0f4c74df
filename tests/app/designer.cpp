#include "app/designer.h"

#include "base/files.h"
#include "base/lists.h"
#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"
#include "importing/import_dialog.h"
#include "widgets/look.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QScrollArea>
#include <QStandardPaths>
#include <QTabBar>
#include <QTableView>
#include <QTest>
#include <QToolButton>

namespace sandtable::test {
namespace {

[[noreturn]] void giveUp(const QString& why) {
    qFatal("%s", qPrintable(why));
}

QWidget& frontWindow(QWidget& main) {
    return QApplication::activeModalWidget() ? *QApplication::activeModalWidget() : main;
}

/// A dock behind another tab counts as visible, and is only moved out of the window.
bool isShown(const QWidget& widget) {
    for (const QWidget* parent = &widget; parent; parent = parent->parentWidget())
        if (parent->inherits("QDockWidget") && parent->geometry().right() < 0)
            return false;
    return widget.isVisible();
}

void scrollTo(QWidget& widget) {
    for (QWidget* parent = widget.parentWidget(); parent; parent = parent->parentWidget())
        if (auto* area = qobject_cast<QScrollArea*>(parent))
            area->ensureWidgetVisible(&widget);
}

/// Events go through the window, so that focus, shortcuts and double-clicks work as they do for a user.
void mouse(QTest::MouseAction action, QWidget& widget, QPoint at, Qt::KeyboardModifiers modifiers = {},
           Qt::MouseButton button = Qt::LeftButton) {
    // Newer Qt opens the menu of the widget under the screen's own pointer, which these events do not move.
    if (button == Qt::RightButton)
        QCursor::setPos(widget.mapToGlobal(at));
    QTest::mouseEvent(action, widget.window()->windowHandle(), action == QTest::MouseMove ? Qt::NoButton : button,
                      modifiers, widget.mapTo(widget.window(), at));
}

QWindow* keyWindow() {
    QWidget* popup = QApplication::activePopupWidget();
    return popup ? popup->windowHandle() : QGuiApplication::focusWindow();
}

Qt::Key keyOf(QChar character) {
    return character == '\n'   ? Qt::Key_Return
           : character == '\t' ? Qt::Key_Tab
                               : static_cast<Qt::Key>(character.toUpper().unicode());
}

QString keyTextOf(QChar character) {
    return character == '\n' ? QString("\r") : character;
}

QPoint pixelOf(const ui::ZoomView& view, QPointF at) {
    const QPoint pixel = view.view().map(at).toPoint();
    if (!view.rect().contains(pixel))
        giveUp(QString("%1, %2 is out of view").arg(at.x()).arg(at.y()));
    return pixel;
}

} // namespace

Designer::Designer() {
    static const bool isThemed = (ui::applyTheme(false), true);
    Q_UNUSED(isThemed)
    window.resize(1600, 950);
    window.show();
    settle();
    menu("View", "Reset the panels");
}

Designer::Designer(const QString& example) : Designer() {
    menu("Examples", example);
}

Piece Designer::piece(const QString& name) {
    return scenario().pieces.value(indexNamed(scenario().pieces, name));
}

QStringList Designer::transitions() {
    QStringList lines;
    for (const TransitionId id : allTransitions(machine()))
        lines << displayName(machine(), machine().transitions[id].source) + " → " +
                     targetName(machine(), machine().transitions[id]) + ": " + machine().transitions[id].when;
    return lines;
}

QString Designer::active() {
    const ui::Playback& playback = window.playback();
    return playback.debuggee()->activeNames(playback.followed()).join(", ");
}

QByteArray Designer::saved() {
    return writeDocument(document());
}

QString Designer::message() {
    for (const QLabel* label : window.findChildren<QLabel*>())
        if (label->accessibleName() == "Message" && label->isVisible())
            return label->text();
    return {};
}

Document Designer::recoveryCopy() {
    ui::Recovery& recovery = window.files().recovery();
    const auto isIdle = [&] { return !recovery.isBusy(); };
    waitUntil(isIdle);
    recovery.catchUp();
    waitUntil(isIdle);
    const QFileInfoList copies = recoveryFolder().entryInfoList({"*.sandtable"});
    return copies.isEmpty() ? Document() : readDocument(readFile(copies.first().filePath()));
}

QWidget& Designer::control(const QString& name) {
    QCoreApplication::processEvents();
    QWidget* found = nullptr;
    for (QWidget* widget : frontWindow(window).findChildren<QWidget*>())
        if (widget->accessibleName() == name && isShown(*widget) && (!found || qobject_cast<QAbstractButton*>(found)))
            found = widget;
    if (!found)
        giveUp("No control is called " + name);
    scrollTo(*found);
    return *found;
}

QRectF Designer::box(const QString& state) {
    const StateId id = state == "Any state" ? rootState : findState(machine(), state);
    if (id == noId)
        giveUp("No state is called " + state);
    return diagram().figure().states[id].box;
}

QPointF Designer::middle(const QString& state) {
    return {box(state).left() + 30, box(state).top() + 18};
}

void Designer::click(ui::ZoomView& view, QPointF at, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
    mouse(QTest::MouseMove, view, pixelOf(view, at));
    mouse(QTest::MouseClick, view, pixelOf(view, at), modifiers, button);
    settle();
}

void Designer::doubleClick(ui::ZoomView& view, QPointF at) {
    mouse(QTest::MouseMove, view, pixelOf(view, at));
    mouse(QTest::MouseDClick, view, pixelOf(view, at));
    settle();
}

void Designer::drag(ui::ZoomView& view, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers) {
    dragOn(view, pixelOf(view, from), pixelOf(view, to), modifiers);
}

void Designer::clickOn(QWidget& widget, QPoint at) {
    mouse(QTest::MouseClick, widget, at.isNull() ? QPoint(8, widget.height() / 2) : at);
    settle();
}

void Designer::dragOn(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) {
    mouse(QTest::MouseMove, widget, from);
    mouse(QTest::MousePress, widget, from, modifiers);
    for (const double share : {0.3, 0.6, 1.0})
        mouse(QTest::MouseMove, widget, from + (to - from) * share, modifiers);
    mouse(QTest::MouseRelease, widget, to, modifiers);
    settle();
}

void Designer::type(const QString& text) {
    for (const QChar character : text) {
        QTest::sendKeyEvent(QTest::Click, keyWindow(), keyOf(character), keyTextOf(character), {});
        takeFocus();
    }
    settle();
}

void Designer::typeAtOnce(const QString& text) {
    for (const QChar character : text) {
        for (const QEvent::Type type : {QEvent::KeyPress, QEvent::KeyRelease}) {
            QKeyEvent event(type, keyOf(character), {}, keyTextOf(character));
            QCoreApplication::sendEvent(keyWindow(), &event);
        }
    }
    settle();
}

void Designer::press(QKeyCombination keys) {
    QTest::sendKeyEvent(QTest::Click, keyWindow(), keys.key(), QString(), keys.keyboardModifiers());
    settle();
}

void Designer::fill(const QString& field, const QString& text) {
    clickOn(control(field));
    press(Qt::CTRL | Qt::Key_A);
    text.isEmpty() ? press(Qt::Key_Backspace) : type(text);
    if (QApplication::activePopupWidget())
        press(Qt::Key_Escape);
    press(Qt::Key_Tab);
}

void Designer::choose(const QString& field, const QString& option) {
    auto& box = the<QComboBox>(field);
    const int row = box.findText(option);
    if (row < 0)
        giveUp(field + " does not offer " + option);
    clickOn(box);
    press(Qt::Key_Home);
    for (int step = 0; step < row; ++step)
        press(Qt::Key_Down);
    press(Qt::Key_Return);
}

void Designer::menu(const QString& title, const QString& entry) {
    const auto called = [](const QList<QAction*>& actions, const QString& text) {
        for (QAction* action : actions)
            if (action->text().remove('&').remove("…") == text)
                return action;
        giveUp("No menu entry is called " + text);
    };
    QAction* top = called(window.menuBar()->actions(), title);
    // A menu of Qt 6.8 takes a click only if it knows that the pointer has come from elsewhere.
    mouse(QTest::MouseMove, *window.menuBar(), window.menuBar()->actionGeometry(top).center());
    QTest::mouseClick(window.menuBar(), Qt::LeftButton, {}, window.menuBar()->actionGeometry(top).center());
    QTest::mouseClick(top->menu(), Qt::LeftButton, {},
                      top->menu()->actionGeometry(called(top->menu()->actions(), entry)).center());
    settle();
}

void Designer::contextMenu(QPointF at, const QStringList& entries) {
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        if (!QApplication::activePopupWidget())
            return;
        poll.stop();
        for (const QString& entry : entries) {
            auto& shown = dynamic_cast<QMenu&>(*QApplication::activePopupWidget());
            for (int step = 0; !shown.activeAction() || shown.activeAction()->text().remove('&') != entry; ++step) {
                if (step > shown.actions().size())
                    giveUp("No menu entry is called " + entry);
                QTest::keyClick(&shown, Qt::Key_Down);
            }
            QTest::keyClick(&shown, Qt::Key_Return);
        }
    });
    poll.start(1);
    click(diagram(), at, {}, Qt::RightButton);
    if (poll.isActive())
        giveUp("No menu came up");
}

QAbstractButton& Designer::button(const QString& text) {
    QCoreApplication::processEvents();
    for (QAbstractButton* button : frontWindow(window).findChildren<QAbstractButton*>()) {
        if (button->text().remove('&') == text && isShown(*button)) {
            scrollTo(*button);
            waitUntil([=] { return button->isEnabled(); });
            return *button;
        }
    }
    giveUp("No button says " + text);
}

void Designer::clickButton(const QString& text) {
    clickOn(button(text));
}

void Designer::select(const QString& name) {
    press(Qt::CTRL | Qt::Key_F);
    type(name + '\n');
    press(Qt::CTRL | Qt::Key_A);
    press(Qt::Key_Backspace);
}

void Designer::fillCell(const QString& table, int row, int column, const QString& text) {
    auto& view = the<QTableView>(table);
    const QModelIndex cell = view.model()->index(row, column);
    view.scrollTo(cell);
    // Once the names have scrolled out, the rows' headings show them and take more room.
    QCoreApplication::processEvents();
    view.scrollTo(cell);
    clickOn(*view.viewport(), view.visualRect(cell).center());
    press(Qt::Key_F2);
    type(text + '\n');
}

void Designer::addRow(const QString& table) {
    for (const QTableView* view : window.findChildren<QTableView*>())
        if (view->accessibleName() == table && view->parentWidget()->isVisible())
            if (auto* add = view->parentWidget()->findChild<QToolButton*>()) {
                scrollTo(*add);
                clickOn(*add);
                return;
            }
    giveUp("No table is called " + table);
}

void Designer::showPanel(const QString& title) {
    for (QTabBar* bar : window.findChildren<QTabBar*>())
        for (int tab = 0; tab < bar->count(); ++tab)
            if (bar->isVisible() && bar->tabText(tab).startsWith(title))
                clickOn(*bar, bar->tabRect(tab).center());
}

void Designer::addState(const QString& name, QPointF at) {
    doubleClick(diagram(), at);
    type(name + '\n');
}

void Designer::inDialog(const std::function<void()>& open, const std::function<void()>& answer) {
    QWidget* before = QApplication::activeModalWidget();
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        if (QWidget* dialog = QApplication::activeModalWidget();
            dialog && dialog != before && dialog->isActiveWindow()) {
            poll.stop();
            answer();
        }
    });
    poll.start(5);
    open();
    waitUntil([&] { return !poll.isActive() || !window.isBusy(); });
    if (poll.isActive())
        giveUp("No dialog came up");
    takeFocus();
}

void Designer::inDialogs(const std::function<void()>& open, QList<std::function<void()>> answers) {
    QPointer<QWidget> answered;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        if (QWidget* dialog = QApplication::activeModalWidget();
            dialog && dialog != answered && dialog->isActiveWindow() && !answers.isEmpty()) {
            answered = dialog;
            answers.takeFirst()();
        }
    });
    poll.start(5);
    open();
    waitUntil([&] { return answers.isEmpty(); });
    settle();
}

QString Designer::answer(const std::function<void()>& open, const QString& button) {
    QString question;
    inDialog(open, [&] {
        question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())->text();
        clickButton(button);
    });
    return question;
}

void Designer::open(const QString& path) {
    const auto import = [this] {
        settle();
        clickButton("Import");
    };
    if (isDocumentPath(path))
        window.files().open(path);
    else
        inDialog([&] { window.files().open(path); }, import);
    settle();
}

void Designer::settle() {
    QCoreApplication::processEvents();
    takeFocus();
    waitUntil([this] {
        const auto* preview = qobject_cast<ui::ImportDialog*>(QApplication::activeModalWidget());
        return !window.isBusy() && !(preview && preview->isBusy());
    });
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

/// Without a window manager, the focus goes to each popup and does not come back by itself.
void Designer::takeFocus() {
    QWidget& front = frontWindow(window);
    if (QGuiApplication::focusWindow() == front.windowHandle() && QApplication::activeWindow() == &front)
        return;
    front.windowHandle()->requestActivate();
    QCoreApplication::processEvents();
    QT_IGNORE_DEPRECATIONS(QApplication::setActiveWindow(&front);)
}

void Designer::waitUntil(const std::function<bool()>& condition) {
    if (!QTest::qWaitFor(condition, 120'000))
        giveUp("What was waited for never happened");
}

QDir recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

} // namespace sandtable::test
