#pragma once

#include <QString>

class QWidget;

namespace sandtable::ui {

void showManual(QWidget* parent, const QString& page = "README.md");

} // namespace sandtable::ui
