#pragma once

#include "render/theme.h"

#include <QIcon>

class QAction;
class QLabel;
class QPlainTextEdit;
class QToolButton;
class QTreeWidget;

namespace sandtable::ui {

/// Sets the palette, font and style of the whole application.
void applyTheme(bool dark);
const render::Theme& theme();
/// For a widget that keeps colours of the theme. `recolor` runs after a switch, once the widget is visible.
void onThemeChange(QWidget& widget, const std::function<void()>& recolor);

/// One of Bootstrap's icons, by name. It follows the theme, unless it is given one of the theme's colours.
QIcon icon(const QString& name, QColor render::Theme::* color = &render::Theme::text);

/// Dim, wrapped text that says what to do next. It never reads markup.
QLabel* hintLabel(const QString& text = {});
QToolButton* iconButton(const QString& iconName, const QString& title, const std::function<void()>& clicked);
/// Rows that fill a panel, without a heading or a frame. The name is for screen readers.
QTreeWidget* panelList(const QString& name, int columns);

/// A command, owned by `owner`, whose tooltip shows its help and shortcut.
QAction* makeAction(QObject* owner, const QString& title, const QString& iconName, const QKeySequence& shortcut,
                    const QString& help, const std::function<void()>& run);

/// Has the focused field write what has been typed into it, as leaving it would.
void commitTyping();

/// For a field whose size hint follows its number of lines.
void growWithText(QPlainTextEdit& field);

/// Text for a tooltip, which would otherwise take users' text for markup.
QString plainTip(const QString& text);

} // namespace sandtable::ui
