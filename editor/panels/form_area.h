#pragma once

#include "widgets/form.h"

#include <QScrollArea>

namespace sandtable::ui {

/// Holds a form, and builds it anew only when its shape changes, so that typing is not interrupted.
class FormArea : public QScrollArea {
public:
    FormArea();

    /// `shape` is any text that differs whenever `build` would add other fields.
    void showForm(const QString& shape, const std::function<void(Form&)>& build);

private:
    std::optional<QString> m_shape;
    Form* m_form = nullptr;
};

} // namespace sandtable::ui
