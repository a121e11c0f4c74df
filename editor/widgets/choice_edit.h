#pragma once

#include <QComboBox>

namespace sandtable::ui {

/// A list that also takes other text. As in a spreadsheet, the rest of the first choice that begins with what is typed
/// appears selected: Enter takes it, and Delete or typing on drops it.
class ChoiceEdit : public QComboBox {
public:
    ChoiceEdit(const QStringList& choices, QWidget* parent);

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

/// The choice that differs from the text at most in letter case, or else the text.
QString spelledAsIn(const QStringList& choices, const QString& text);

} // namespace sandtable::ui
