#pragma once

class QMenuBar;

namespace sandtable::ui {

/// Lets the user run any command of the menus by typing part of its name.
void showCommandPalette(QMenuBar& menus);

} // namespace sandtable::ui
