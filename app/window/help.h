#pragma once

#include <QString>

class QMenuBar;
class QWidget;

namespace sandtable::ui {

void showManual(QWidget* parent, const QString& page = "README.md");
/// Lets the user run any command of the menus by typing part of its name.
void showCommandPalette(QMenuBar& menus);
/// "Offensive army" for ":/examples/offensive-army.sandtable".
QString exampleTitle(const QString& path);

} // namespace sandtable::ui
