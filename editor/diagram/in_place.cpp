#include "diagram/in_place.h"

#include "widgets/look.h"
#include "widgets/typing.h"

#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMetaMethod>
#include <QPlainTextEdit>
#include <QVBoxLayout>

namespace sandtable::ui {

InPlace::InPlace(QWidget* canvas, QWidget* field, int width) : QFrame(canvas) {
    setProperty("role", "card");
    setFixedWidth(width);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->setSpacing(2);
    layout->addWidget(field);
    setFocusProxy(field);
    show();
    setFocus();
}

InPlace* InPlace::forName(QWidget* canvas, const QString& name, const std::function<QString(const QString&)>& apply) {
    auto* edit = new QLineEdit(name);
    edit->setAccessibleName(tr("Name"));
    edit->setPlaceholderText(tr("Name"));
    edit->setAlignment(Qt::AlignCenter);
    edit->selectAll();
    auto* frame = new InPlace(canvas, edit, 170);
    QLabel* refusal = hintLabel();
    refusal->setProperty("role", "error");
    frame->layout()->addWidget(refusal);
    refusal->hide();
    frame->m_apply = [=] {
        refusal->setText(apply(edit->text().trimmed()));
        refusal->setVisible(!refusal->text().isEmpty());
        return refusal->text().isEmpty();
    };
    trackTyping(*edit, [=] { return edit->isModified(); }, [=] { apply(edit->text().trimmed()); });
    edit->installEventFilter(frame);
    connect(edit, &QLineEdit::returnPressed, frame, [=] { frame->end(true); });
    return frame;
}

InPlace* InPlace::forExpression(QWidget* canvas, const ExpressionContext& context, const QString& source,
                                const QString& placeholder, const std::function<void(const QString&)>& apply) {
    auto* field = new ExpressionField(context, false);
    ExpressionEdit* edit = &field->edit();
    auto* frame = new InPlace(canvas, field, 360);
    frame->setFocusProxy(edit);
    edit->setAccessibleName(tr("Condition"));
    edit->setPlaceholderText(placeholder);
    edit->setText(source);
    edit->selectAll();
    frame->m_apply = [=] {
        apply(edit->text());
        return true;
    };
    trackTyping(*edit, [=] { return edit->isEdited(); }, frame->m_apply);
    connect(edit, &ExpressionEdit::accepted, frame, [=] { frame->end(true); });
    connect(edit, &ExpressionEdit::leftField, frame, [=] {
        // Another window has the focus only for a while.
        if (canvas->window()->focusWidget() != edit)
            frame->end(false);
    });
    connect(edit, &ExpressionEdit::cancelled, frame, &InPlace::dismiss);
    return frame;
}

InPlace* InPlace::forText(QWidget* canvas, const QString& text, const std::function<void(const QString&)>& apply) {
    auto* edit = new QPlainTextEdit(text);
    edit->setAccessibleName(tr("Comment"));
    edit->setFixedHeight(72);
    edit->setTabChangesFocus(true);
    edit->selectAll();
    auto* frame = new InPlace(canvas, edit, 270);
    frame->explain(tr("Shift+Enter: new line"));
    frame->m_apply = [=] {
        apply(edit->toPlainText().trimmed());
        return true;
    };
    trackTyping(*edit, [=] { return edit->document()->isModified(); }, frame->m_apply);
    edit->installEventFilter(frame);
    return frame;
}

void InPlace::explain(const QString& hint) {
    QLabel* label = hintLabel(hint);
    label->setWordWrap(false);
    label->setAlignment(Qt::AlignCenter);
    layout()->addWidget(label);
    label->show();
    setFixedWidth(std::max(width(), label->sizeHint().width() + 16));
}

void InPlace::centreOn(QPointF pixel) {
    adjustSize();
    const QSize room = (parentWidget()->size() - size()).expandedTo({0, 0});
    move(std::clamp(qRound(pixel.x()) - width() / 2, 0, room.width()),
         std::clamp(qRound(pixel.y()) - 17, 0, room.height()));
}

void InPlace::end(bool isConfirmed, void (InPlace::*signal)()) {
    if (std::exchange(m_hasEnded, true))
        return;
    const bool isApplied = m_apply();
    m_hasEnded = false;
    if (!isApplied && isConfirmed)
        return;
    dismiss();
    if (isConfirmed)
        (this->*signal)();
}

void InPlace::dismiss() {
    if (std::exchange(m_hasEnded, true))
        return;
    if (hasFocus())
        parentWidget()->setFocus();
    hide();
    deleteLater();
}

bool InPlace::event(QEvent* event) {
    if (event->type() == QEvent::LayoutRequest)
        resize(width(), hasHeightForWidth() ? heightForWidth(width()) : sizeHint().height());
    // What the field leaves unused is not for the canvas behind it.
    if (event->isInputEvent() && event->type() != QEvent::ShortcutOverride) {
        event->accept();
        return true;
    }
    return QFrame::event(event);
}

bool InPlace::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress && qobject_cast<QPlainTextEdit*>(watched)) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if ((key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter) &&
            !key->modifiers().testFlag(Qt::ShiftModifier)) {
            end(true);
            return true;
        }
    }
    // A menu or another window has the focus only for a while.
    if (event->type() == QEvent::FocusOut)
        if (const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
            reason != Qt::PopupFocusReason && reason != Qt::ActiveWindowFocusReason)
            end(false);
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape)
        dismiss();
    const bool isTab = event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Tab;
    if (!isTab || !isSignalConnected(QMetaMethod::fromSignal(&InPlace::tabbed)))
        return false;
    end(true, &InPlace::tabbed);
    return true;
}

} // namespace sandtable::ui
