#include "panels/form_area.h"

#include "widgets/sheet.h"
#include "widgets/typing.h"

#include <QApplication>
#include <QTableView>

namespace sandtable::ui {
namespace {

template <class Widget>
Widget* namesakeIn(const QWidget& form, const Widget& old) {
    for (Widget* widget : form.findChildren<Widget*>())
        if (!old.accessibleName().isEmpty() && widget->accessibleName() == old.accessibleName() &&
            widget->metaObject() == old.metaObject())
            return widget;
    return nullptr;
}

void handFocusOver(QWidget& focused, const QWidget& form) {
    for (QWidget* outer = &focused; outer; outer = outer->parentWidget()) {
        if (auto* sheet = qobject_cast<Sheet*>(outer)) {
            if (const QTableView* table = namesakeIn(form, sheet->table()))
                sheet->handOver(*qobject_cast<Sheet*>(table->parentWidget()));
            return;
        }
    }
    QWidget* field = namesakeIn(form, focused);
    if (auto* text = qobject_cast<QPlainTextEdit*>(field))
        text->moveCursor(QTextCursor::End);
    if (field)
        field->setFocus(Qt::TabFocusReason);
}

} // namespace

FormArea::FormArea() {
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    // Typing that is cancelled or refused changes nothing, so no call of showForm() follows it.
    m_retry.setInterval(50);
    connect(&m_retry, &QTimer::timeout, this, &FormArea::showNext);
}

void FormArea::showForm(const QString& shape, const std::function<void(Form&)>& build) {
    if (m_shape == shape) {
        (m_next ? m_next.get() : m_form)->refresh();
    } else {
        auto form = std::make_unique<Form>();
        build(*form);
        m_next = std::move(form);
        m_shape = shape;
    }
    if (m_next)
        showNext();
}

void FormArea::showNext() {
    QWidget* focused = QApplication::focusWidget();
    const bool hasFocus = m_form && m_form->isAncestorOf(focused);
    if (hasFocus && isTypingIn(*m_form)) {
        m_retry.start();
        return;
    }
    m_retry.stop();
    // One of the old fields may be the cause of this call.
    if (std::exchange(m_form, m_next.release()))
        takeWidget()->deleteLater();
    setWidget(m_form);
    if (hasFocus)
        handFocusOver(*focused, *m_form);
}

} // namespace sandtable::ui
