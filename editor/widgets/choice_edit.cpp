#include "widgets/choice_edit.h"

#include <QKeyEvent>
#include <QLineEdit>

namespace sandtable::ui {

ChoiceEdit::ChoiceEdit(const QStringList& choices, QWidget* parent) : QComboBox(parent) {
    setEditable(true);
    // Qt's own completes "Attack" to an "Attack 2" that is listed earlier.
    setCompleter(nullptr);
    addItems(choices);
}

void ChoiceEdit::keyPressEvent(QKeyEvent* event) {
    QComboBox::keyPressEvent(event);
    const QString typed = currentText();
    if (event->text().isEmpty() || !event->text().front().isPrint() || lineEdit()->cursorPosition() < typed.size() ||
        findText(typed, Qt::MatchFixedString) >= 0)
        return;
    if (const int choice = findText(typed, Qt::MatchStartsWith); choice >= 0) {
        setEditText(typed + itemText(choice).mid(typed.size()));
        lineEdit()->setSelection(typed.size(), currentText().size());
    }
}

QString spelledAsIn(const QStringList& choices, const QString& text) {
    const auto alike = std::ranges::find_if(
        choices, [&](const QString& choice) { return choice.compare(text, Qt::CaseInsensitive) == 0; });
    return alike == choices.end() || choices.contains(text) ? text : *alike;
}

} // namespace sandtable::ui
