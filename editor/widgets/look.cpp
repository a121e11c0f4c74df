#include "widgets/look.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QLabel>
#include <QPainter>
#include <QPixmapCache>
#include <QPlainTextEdit>
#include <QSvgRenderer>
#include <QTimer>
#include <QToolButton>
#include <QToolTip>
#include <QTreeWidget>

namespace sandtable::ui {
namespace {

using render::mixed;

QString iconFile(const QString& name) {
    return ":/icons/" + name + ".svg";
}

class ThemedIcon : public QIconEngine {
public:
    ThemedIcon(QString name, QColor render::Theme::* color) : m_name(std::move(name)), m_color(color) {}

    QIconEngine* clone() const override { return new ThemedIcon(m_name, m_color); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        // A row that is expanded and a tab that is chosen are on too, and a colour that means something must stay.
        const bool isPlain = m_color == &render::Theme::text || m_color == &render::Theme::muted;
        const QColor color = mode == QIcon::Disabled         ? mixed(theme().text, theme().window, 0.65)
                             : state == QIcon::On && isPlain ? theme().accent
                                                             : theme().*m_color;
        const QString key = QString("%1 %2 %3").arg(m_name, color.name()).arg(size.width());
        QPixmap pixmap;
        QFile file(iconFile(m_name));
        if (QPixmapCache::find(key, &pixmap) || !file.open(QIODevice::ReadOnly))
            return pixmap;
        pixmap = QPixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        QSvgRenderer(file.readAll().replace("currentColor", color.name().toLatin1())).render(&painter);
        painter.end();
        QPixmapCache::insert(key, pixmap);
        return pixmap;
    }

private:
    QString m_name;
    QColor render::Theme::* m_color;
};

QPalette paletteOf(const render::Theme& theme) {
    QPalette palette(theme.card, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, mixed(theme.text, theme.window, 0.6));
    }
    palette.setColor(QPalette::Base, theme.canvas);
    palette.setColor(QPalette::AlternateBase, mixed(theme.canvas, theme.window, 0.5));
    palette.setColor(QPalette::ToolTipBase, theme.card);
    palette.setColor(QPalette::PlaceholderText, mixed(theme.muted, theme.canvas, 0.2));
    palette.setColor(QPalette::Highlight, mixed(theme.canvas, theme.accent, 0.3));
    palette.setColor(QPalette::Link, theme.accent);
    palette.setColor(QPalette::Mid, theme.border);
    return palette;
}

QString styleSheetOf(const render::Theme& theme) {
    return QString(R"(
        QMainWindow::separator { background: %1; width: 1px; height: 1px; margin: 2px; }
        QToolBar { border: none; spacing: 2px; padding: 3px; }
        QMainWindow > QToolBar { border-bottom: 1px solid %1; padding: 4px 6px; }
        QToolBar::separator { background: %1; width: 1px; margin: 5px 6px; }
        QToolBar[role="compact"] { spacing: 0; }
        QToolBar[role="compact"]::separator { margin: 5px 2px; }
        QToolButton { border: none; border-radius: 5px; padding: 4px; }
        QToolButton:hover, QToolButton:focus { background: %4; }
        QToolButton:pressed, QToolButton:checked { background: %5; }
        QToolButton[role="section"] { color: %2; font-weight: 600; padding: 2px 0; }
        QToolButton[role="section"]:checked:!hover:!focus { background: none; }
        QToolButton[role="quiet"] { color: %2; }
        QToolButton#qt_toolbar_ext_button { padding: 0; }
        QCheckBox::indicator:unchecked, QAbstractItemView::indicator:unchecked {
            background: %8; border: 1px solid %2; border-radius: 2px; }
        QToolButton::menu-indicator { image: none; }
        QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
        QLabel[role="dock"] { font-weight: 600; }
        QTabWidget::pane { border: none; }
        QTabBar { qproperty-drawBase: 0; }
        QTabBar::tab { padding: 6px 12px; border: none; border-bottom: 2px solid transparent; color: %2; }
        QTabBar::tab:hover { background: %4; }
        QTabBar::tab:selected { border-bottom-color: %3; color: %6; }
        QHeaderView::section { background: %7; color: %2; border: none; border-bottom: 1px solid %1; padding: 3px 6px; }
        QTableCornerButton::section { background: %7; border: none; border-bottom: 1px solid %1; }
        QTableView { gridline-color: %4; }
        QTreeView::item { padding: 2px 0; }
        QLineEdit, QPlainTextEdit[field="true"] { background: %8; border: 1px solid %1; border-radius: 4px; }
        QLineEdit { padding: 2px 3px; }
        QLineEdit:focus, QPlainTextEdit[field="true"]:focus { border-color: %3; }
        QAbstractSpinBox QLineEdit, QComboBox QLineEdit { border: none; padding: 0; background: transparent; }
        QScrollBar { background: transparent; width: 10px; height: 10px; }
        QScrollBar::handle { background: %1; border-radius: 3px; margin: 2px; min-width: 24px; min-height: 24px; }
        QScrollBar::handle:vertical { min-width: 0; }
        QScrollBar::handle:horizontal { min-height: 0; }
        QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
        QScrollBar::add-page, QScrollBar::sub-page { background: none; }
        QStatusBar { border-top: 1px solid %1; color: %2; }
        QLabel[role="hint"] { color: %2; }
        QLabel[role="heading"] { color: %2; font-weight: 600; padding-top: 8px; }
        QLabel[role="title"] { font-size: 14px; font-weight: 600; }
        QLabel[role="banner"] { font-size: 26px; font-weight: 600; }
        QLabel[role="error"] { color: %9; }
        QFrame[role="locked"] { background: %5; }
        QLineEdit[readOnly="true"], QPlainTextEdit[field="true"][readOnly="true"] { background: transparent; }
        QFrame[role="card"] { background: %7; border: 1px solid %1; border-radius: 6px; }
    )")
        .arg(theme.border.name(), theme.muted.name(), theme.accent.name(), mixed(theme.window, theme.text, 0.08).name(),
             mixed(theme.window, theme.accent, 0.2).name(), theme.text.name(), theme.window.name(), theme.canvas.name(),
             theme.error.name());
}

bool isDark = false;

/// Qt wraps text for a new width as late as when painting it, and does not signal that the number of lines has changed.
class WrapWatcher : public QObject {
public:
    explicit WrapWatcher(QPlainTextEdit& field) : QObject(&field), m_field(field) {}

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Paint)
            QTimer::singleShot(0, this, [this] {
                if (const int lines = m_field.document()->lineCount(); std::exchange(m_lines, lines) != lines)
                    m_field.updateGeometry();
            });
        return false;
    }

private:
    QPlainTextEdit& m_field;
    int m_lines = 0;
};

class ThemeWatcher : public QObject {
public:
    ThemeWatcher(QWidget& widget, std::function<void()> recolor) : QObject(&widget), m_recolor(std::move(recolor)) {}

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if ((event->type() == QEvent::StyleChange || event->type() == QEvent::Show) && m_wasDark != isDark)
            QTimer::singleShot(0, this, [this, widget = static_cast<QWidget*>(watched)] {
                if (widget->isVisible() && std::exchange(m_wasDark, isDark) != isDark)
                    m_recolor();
            });
        return false;
    }

private:
    std::function<void()> m_recolor;
    bool m_wasDark = isDark;
};

} // namespace

void applyTheme(bool dark) {
    isDark = dark;
    QFont font(render::fontFor(render::TextStyle::Body).families());
    font.setPixelSize(13);
    qApp->setStyleSheet({});
    QApplication::setStyle("Fusion");
    QApplication::setPalette(paletteOf(theme()));
    QToolTip::setPalette(paletteOf(theme()));
    qApp->setStyleSheet(styleSheetOf(theme()));
    // Each change of style brings back the fonts that Windows has for menus and lists. Qt then takes ours for
    // unchanged.
    QApplication::setFont(font);
    QEvent change(QEvent::ApplicationFontChange);
    for (QWidget* widget : QApplication::allWidgets())
        QCoreApplication::sendEvent(widget, &change);
}

const render::Theme& theme() {
    return isDark ? render::Theme::dark() : render::Theme::light();
}

void onThemeChange(QWidget& widget, const std::function<void()>& recolor) {
    widget.installEventFilter(new ThemeWatcher(widget, recolor));
}

QIcon icon(const QString& name, QColor render::Theme::* color) {
    if (name.isEmpty())
        return {};
    // Only the icons in use are in the project, and a test fails on this warning.
    if (!QFile::exists(iconFile(name)))
        qWarning("There is no icon “%s” in resources/icons.", qUtf8Printable(name));
    return QIcon(new ThemedIcon(name, color));
}

QLabel* hintLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    label->setProperty("role", "hint");
    return label;
}

QToolButton* iconButton(const QString& iconName, const QString& title, const std::function<void()>& clicked) {
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setText(title);
    button->setToolTip(title);
    button->setAccessibleName(title);
    button->setFocusPolicy(Qt::TabFocus);
    if (clicked)
        QObject::connect(button, &QToolButton::clicked, button, clicked);
    return button;
}

QTreeWidget* panelList(const QString& name, int columns) {
    auto* list = new QTreeWidget;
    list->setAccessibleName(name);
    list->setColumnCount(columns);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->setFrameShape(QFrame::NoFrame);
    list->setMinimumHeight(40);
    return list;
}

QAction* makeAction(QObject* owner, const QString& title, const QString& iconName, const QKeySequence& shortcut,
                    const QString& help, const std::function<void()>& run) {
    auto* action = new QAction(icon(iconName), title, owner);
    action->setShortcut(shortcut);
    action->setStatusTip(help);
    action->setToolTip(shortcut.isEmpty() ? help : help + "  (" + shortcut.toString(QKeySequence::NativeText) + ')');
    QObject::connect(action, &QAction::triggered, owner, run);
    return action;
}

void commitTyping() {
    const QPointer<QWidget> focused = QApplication::focusWidget();
    if (!focused || !focused->testAttribute(Qt::WA_InputMethodEnabled))
        return;
    // A list of completions keeps the focus from leaving.
    if (QWidget* popup = QApplication::activePopupWidget(); popup && popup->focusProxy() == focused)
        popup->hide();
    focused->clearFocus();
    if (focused && focused->isVisible())
        focused->setFocus();
}

void growWithText(QPlainTextEdit& field) {
    QObject::connect(field.document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, &field,
                     &QWidget::updateGeometry);
    field.viewport()->installEventFilter(new WrapWatcher(field));
}

QString plainTip(const QString& text) {
    return text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

} // namespace sandtable::ui
