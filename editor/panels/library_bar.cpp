#include "panels/library_bar.h"

#include "formats/libraries/library_paths.h"
#include "widgets/curve_edit.h"
#include "widgets/look.h"
#include "widgets/sheet.h"

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace sandtable::ui {

LibraryBar::LibraryBar(OpenDocument& document, Room room) : m_room(room), m_text(new QLabel) {
    setAccessibleName(tr("From a library"));
    setProperty("role", "locked");
    auto* lock = new QLabel;
    const auto recolor = [lock] { lock->setPixmap(icon("lock-fill").pixmap({14, 14}, lock->devicePixelRatioF())); };
    onThemeChange(*lock, recolor);
    recolor();
    m_text->setTextFormat(Qt::PlainText);
    m_text->setWordWrap(true);
    // A long path must not widen the panel.
    m_text->setMinimumWidth(40);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 3, 4, 3);
    layout->setSpacing(6);
    layout->addWidget(lock);
    layout->addWidget(m_text, 1);
    const auto add = [&](const QString& iconName, const QString& title, const QString& help, const auto& run) {
        QToolButton* button = iconButton(iconName, title, run);
        button->setText(title);
        button->setToolTip(title + ": " + help);
        button->setToolButtonStyle(room == Room::Wide ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
        layout->addWidget(button);
    };
    add("box-arrow-up-right", tr("Open library"), tr("edit it in another window, for all that use it"),
        [this, &document] { emit document.libraryWanted(QString(m_part.library)); });
    add("files", tr("Make my own copy"), tr("edit it here, for this document alone"),
        [this, &document] { copyFromLibrary(document, edits::Symbol(m_part.symbol)); });
    hide();
}

void LibraryBar::showFor(const std::optional<edits::PartOrigin>& part) {
    m_part = part.value_or(edits::PartOrigin());
    const QString library = libraryTitle(m_part.library);
    m_text->setText(m_room == Room::Wide ? tr("“%1” is from %2.").arg(m_part.name, library)
                                         : tr("From %1").arg(library));
    m_text->setToolTip(plainTip(edits::readOnlyNotice(m_part.name, m_part.library)));
    setVisible(!m_part.library.isEmpty());
}

void lockFields(QWidget& form) {
    for (QWidget* widget : form.findChildren<QWidget*>()) {
        const bool isButton = qobject_cast<QAbstractButton*>(widget) && widget->property("role") != "section";
        if (auto* line = qobject_cast<QLineEdit*>(widget))
            line->setReadOnly(true);
        else if (auto* text = qobject_cast<QPlainTextEdit*>(widget))
            text->setReadOnly(true);
        else if (auto* number = qobject_cast<QAbstractSpinBox*>(widget))
            number->setReadOnly(true);
        else if (auto* sheet = qobject_cast<Sheet*>(widget))
            sheet->setLocked(true);
        else if (isButton || qobject_cast<QComboBox*>(widget) || dynamic_cast<CurveEdit*>(widget))
            widget->setEnabled(false);
    }
}

} // namespace sandtable::ui
