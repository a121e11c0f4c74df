#pragma once

#include "widgets/form.h"

#include <QScrollArea>
#include <QTimer>

namespace sandtable::ui {

/// Holds a form, and builds it anew only when its shape changes. The new one waits until what is being typed has been
/// written, and then takes over the focus.
class FormArea : public QScrollArea {
public:
    FormArea();

    /// `shape` is any text that differs whenever `build` would add other fields.
    void showForm(const QString& shape, const std::function<void(Form&)>& build);

private:
    void showNext();

    std::optional<QString> m_shape;
    Form* m_form = nullptr;
    std::unique_ptr<Form> m_next;
    QTimer m_retry;
};

} // namespace sandtable::ui
