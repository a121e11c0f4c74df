#pragma once

#include "widgets/expression_edit.h"

class QFormLayout;

namespace sandtable::ui {

/// A value that lives elsewhere.
template <class Value>
struct Binding {
    std::function<Value()> get;
    std::function<void(const Value&)> set;
};

/// Text that may be refused: `set` gives the reason, or nothing.
struct CheckedText {
    std::function<QString()> get;
    std::function<QString(const QString&)> set;
};

struct Caption {
    QString label;
    QString help;
};

/// Labelled fields over bindings. What is typed is written on Enter or on leaving the field.
class Form : public QWidget {
    Q_OBJECT

public:
    explicit Form(QWidget* parent = nullptr);

    /// Shows the values as they are now, except in a field that is being typed in.
    void refresh();

    void title(const QString& text);
    void heading(const QString& text);
    void hint(const QString& text);
    /// The fields that `fill` adds, under a heading that folds them away. It opens when `isUsed` comes to hold.
    void section(const Caption& caption, const std::function<bool()>& isUsed, const std::function<void()>& fill);
    void readout(const Caption& caption, const std::function<QString()>& get);
    QWidget* checkedText(const Caption& caption, const CheckedText& binding, const QString& placeholder = {});
    void text(const Caption& caption, const Binding<QString>& binding, const QString& placeholder = {});
    void paragraph(const Caption& caption, const Binding<QString>& binding, const QString& placeholder = {});
    void number(const Caption& caption, const Binding<double>& binding, double low, double high);
    void integer(const Caption& caption, const Binding<int>& binding, int low, int high);
    void point(const Caption& caption, const Binding<QPointF>& binding);
    void flag(const Caption& caption, const Binding<bool>& binding);
    void color(const Caption& caption, const Binding<QString>& binding);
    /// An empty option is shown as `nothing`. A value that is not among the options is shown too.
    void choice(const Caption& caption, const std::function<QStringList()>& options, const Binding<QString>& binding,
                const QString& nothing = {});
    void expression(const Caption& caption, const ExpressionContext& context, const Binding<QString>& binding,
                    const QString& placeholder = {});
    void expressions(const Caption& caption, const ExpressionContext& context, const Binding<QStringList>& binding,
                     const QString& placeholder = {});
    void button(const QString& title, const QString& iconName, const std::function<void()>& clicked);
    /// Without a label, the widget takes the whole width.
    void add(const Caption& caption, QWidget* widget, const std::function<void()>& refresh = {});
    /// Puts a widget to the right of the field that was added last.
    void attach(QWidget* widget, const std::function<void()>& refresh = {});

private:
    void addExpression(const Caption& caption, ExpressionField* field, const std::function<QString()>& get,
                       const std::function<void()>& write);

    QFormLayout* m_layout;
    std::vector<std::function<void()>> m_refreshers;
    QWidget* m_last = nullptr;
};

} // namespace sandtable::ui
