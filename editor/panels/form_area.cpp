#include "panels/form_area.h"

#include <QApplication>
#include <QTableView>

namespace sandtable::ui {

FormArea::FormArea() {
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
}

void FormArea::showForm(const QString& shape, const std::function<void(Form&)>& build) {
    if (std::exchange(m_shape, shape) == shape) {
        if (m_form)
            m_form->refresh();
        return;
    }
    const QWidget* focus = QApplication::focusWidget();
    const QString focused =
        qobject_cast<const QTableView*>(focus) && isAncestorOf(focus) ? focus->accessibleName() : "";
    // One of the old fields may be the cause of this call.
    if (std::exchange(m_form, nullptr))
        takeWidget()->deleteLater();
    if (m_form)
        return; // A field wrote its text as it lost the focus, and that has built the next form already.
    auto* form = new Form;
    build(*form);
    setWidget(form);
    m_form = form;
    // A table's first row can change the form's shape, and its name is about to be typed.
    for (QTableView* table : form->findChildren<QTableView*>()) {
        if (table->accessibleName() == focused) {
            table->setFocus();
            table->setCurrentIndex(table->currentIndex()); // The focus alone selects nothing.
        }
    }
}

} // namespace sandtable::ui
