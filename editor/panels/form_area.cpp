#include "panels/form_area.h"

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
    // One of the old fields may be the cause of this call.
    if (std::exchange(m_form, nullptr))
        takeWidget()->deleteLater();
    if (m_form)
        return; // A field wrote its text as it lost the focus, and that has built the next form already.
    auto* form = new Form;
    build(*form);
    setWidget(form);
    m_form = form;
}

} // namespace sandtable::ui
