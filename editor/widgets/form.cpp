#include "widgets/form.h"

#include "base/text.h"
#include "model/literal.h"
#include "widgets/look.h"
#include "widgets/typing.h"
#include "widgets/undo_keys.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace sandtable::ui {
namespace {

/// An empty field is one line high, so a placeholder that wrapped would show the tops of its second line.
QString unbroken(QString text) {
    return text.replace(' ', QChar::Nbsp);
}

class LineField : public QLineEdit {
protected:
    bool event(QEvent* event) override {
        if (offersUndoKeys(*event) && !isModified())
            return false;
        return QLineEdit::event(event);
    }
};

class ParagraphField : public QPlainTextEdit {
public:
    explicit ParagraphField(Binding<QString> binding) : m_binding(std::move(binding)) {
        setProperty("field", true);
        setTabChangesFocus(true);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        growWithText(*this);
        trackTyping(*this, [this] { return document()->isModified(); }, [this] { m_binding.set(toPlainText()); });
    }

    QSize sizeHint() const override {
        return {120, std::clamp(qRound(document()->size().height()), 2, 8) * fontMetrics().lineSpacing() + 12};
    }
    QSize minimumSizeHint() const override { return {40, sizeHint().height()}; }

    void refresh() {
        if (!document()->isModified() && toPlainText() != m_binding.get())
            setPlainText(m_binding.get());
    }

protected:
    void focusOutEvent(QFocusEvent* event) override {
        QPlainTextEdit::focusOutEvent(event);
        if (!document()->isModified())
            return;
        document()->setModified(false);
        m_binding.set(toPlainText());
    }

private:
    Binding<QString> m_binding;
};

/// Scrolling a form must not change whatever passes under the pointer.
/// A long list of options is made only when it is looked at, and not after each edit.
class ChoiceField : public QComboBox {
public:
    ChoiceField(std::function<QStringList()> options, QString nothing)
        : m_options(std::move(options)), m_nothing(std::move(nothing)) {}

    QString optionAt(int row) const { return m_listed.value(row); }

    void setChoice(const QString& choice) {
        constexpr int mostKeptCurrent = 300;
        m_choice = choice;
        const QStringList options = m_isLong ? QStringList() : m_options();
        m_isLong = m_isLong || options.size() > mostKeptCurrent;
        if (!m_isLong)
            fill(options);
        else if (!view()->isVisible())
            fill({});
    }

    void showPopup() override {
        listAll();
        QComboBox::showPopup();
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

    void keyPressEvent(QKeyEvent* event) override {
        listAll();
        QComboBox::keyPressEvent(event);
    }

private:
    void listAll() {
        if (m_isLong)
            fill(m_options());
    }

    void fill(QStringList options) {
        if (!options.contains(m_choice))
            options << m_choice;
        if (options != std::exchange(m_listed, options)) {
            std::ranges::replace(options, QString(), m_nothing);
            clear();
            addItems(options);
        }
        setCurrentIndex(static_cast<int>(m_listed.indexOf(m_choice)));
    }

    std::function<QStringList()> m_options;
    QString m_nothing;
    QString m_choice;
    QStringList m_listed;
    bool m_isLong = false;
};

/// A form's layout gives a field with wrapped text in it less than it needs, unless that is the field's minimum.
class HeightKeeper : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        auto* field = static_cast<QWidget*>(watched);
        if ((event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) && field->layout())
            field->setMinimumHeight(std::max(0, field->layout()->heightForWidth(field->width())));
        return false;
    }
};

QLabel* labelWithRole(const QString& text, const char* role) {
    QLabel* label = hintLabel(text);
    label->setProperty("role", role);
    return label;
}

CheckedText boundedNumber(const Binding<double>& binding, double low, double high, bool isWhole) {
    return {[=] { return numberText(binding.get()); },
            [=](const QString& text) {
                const std::optional<double> number = parseNumber(text);
                if (!number || *number < low || *number > high || (isWhole && std::floor(*number) != *number))
                    return (isWhole ? Form::tr("Type a whole number from %1 to %2.")
                                    : Form::tr("Type a number from %1 to %2."))
                        .arg(numberText(low), numberText(high));
                binding.set(*number);
                return QString();
            }};
}

} // namespace

Form::Form(QWidget* parent) : QWidget(parent), m_layout(new QFormLayout(this)) {
    m_layout->setContentsMargins(10, 4, 10, 10);
    m_layout->setSpacing(6);
    m_layout->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
}

void Form::refresh() {
    for (const auto& show : m_refreshers)
        show();
}

void Form::add(const Caption& caption, QWidget* widget, const std::function<void()>& refresh) {
    if (caption.label.isEmpty()) {
        m_layout->addRow(widget);
    } else {
        QLabel* label = hintLabel(caption.label);
        label->setWordWrap(false);
        label->setMinimumHeight(24);
        label->setMaximumWidth(170);
        label->setToolTip(plainTip(caption.help));
        m_layout->addRow(label, widget);
        (widget->focusProxy() ? widget->focusProxy() : widget)->setAccessibleName(caption.label);
    }
    if (widget->layout())
        widget->installEventFilter(new HeightKeeper(widget));
    widget->setToolTip(plainTip(caption.help));
    m_last = widget;
    if (refresh)
        m_refreshers.emplace_back(refresh)();
}

void Form::attach(QWidget* widget, const std::function<void()>& refresh) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    delete m_layout->replaceWidget(m_last, row);
    layout->addWidget(m_last);
    layout->addWidget(widget);
    m_last = row;
    if (refresh)
        m_refreshers.emplace_back(refresh)();
}

void Form::title(const QString& text) {
    m_layout->addRow(labelWithRole(text, "title"));
}

void Form::heading(const QString& text) {
    m_layout->addRow(labelWithRole(text, "heading"));
}

void Form::hint(const QString& text) {
    m_layout->addRow(hintLabel(text));
}

void Form::section(const Caption& caption, const std::function<bool()>& isUsed, const std::function<void()>& fill) {
    QToolButton* header = iconButton({}, caption.label, {});
    header->setProperty("role", "section");
    header->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    header->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    header->setIconSize({10, 10});
    header->setCheckable(true);
    add({{}, caption.help}, header);
    const int first = m_layout->rowCount();
    fill();
    const auto show = [=, this, end = m_layout->rowCount()](bool isOpen) {
        header->setIcon(icon(isOpen ? "chevron-down" : "chevron-right", &render::Theme::muted));
        for (int row = first; row < end; ++row)
            m_layout->setRowVisible(row, isOpen);
    };
    connect(header, &QToolButton::toggled, this, show);
    show(false);
    m_refreshers.emplace_back([=, wasUsed = false]() mutable {
        if (!std::exchange(wasUsed, isUsed()) && wasUsed)
            header->setChecked(true);
    })();
}

void Form::readout(const Caption& caption, const std::function<QString()>& get) {
    QLabel* label = labelWithRole({}, "value");
    label->setMinimumHeight(24);
    add(caption, label, [=] { label->setText(get()); });
}

QWidget* Form::checkedText(const Caption& caption, const CheckedText& binding, const QString& placeholder) {
    auto* field = new QWidget;
    auto* layout = new QVBoxLayout(field);
    auto* edit = new LineField;
    QLabel* refusal = labelWithRole({}, "error");
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(edit);
    layout->addWidget(refusal);
    field->setFocusProxy(edit);
    refusal->hide();
    edit->setPlaceholderText(placeholder);
    const auto show = [=] {
        if (!edit->isModified() && edit->text() != binding.get())
            edit->setText(binding.get());
    };
    const auto write = [=] { return binding.set(edit->text().trimmed()); };
    trackTyping(*edit, [=] { return edit->isModified(); }, write);
    connect(edit, &QLineEdit::editingFinished, this, [=] {
        if (!edit->isModified())
            return;
        edit->setModified(false);
        refusal->setText(write());
        refusal->setVisible(!refusal->text().isEmpty());
        show();
    });
    add(caption, field, show);
    return edit;
}

void Form::text(const Caption& caption, const Binding<QString>& binding, const QString& placeholder) {
    const auto set = [=](const QString& text) {
        binding.set(text);
        return QString();
    };
    checkedText(caption, {binding.get, set}, placeholder);
}

void Form::paragraph(const Caption& caption, const Binding<QString>& binding, const QString& placeholder) {
    auto* field = new ParagraphField(binding);
    field->setPlaceholderText(placeholder);
    add(caption, field, [=] { field->refresh(); });
}

void Form::number(const Caption& caption, const Binding<double>& binding, double low, double high) {
    checkedText(caption, boundedNumber(binding, low, high, false));
}

void Form::integer(const Caption& caption, const Binding<int>& binding, int low, int high) {
    const Binding<double> whole{binding.get, [=](double number) { binding.set(static_cast<int>(number)); }};
    checkedText(caption, boundedNumber(whole, low, high, true));
}

void Form::point(const Caption& caption, const Binding<QPointF>& binding) {
    const auto set = [=](const QString& text) {
        const Literal literal = parseLiteral(text, expr::Base::Position).value_or(Literal());
        if (!std::holds_alternative<QPointF>(literal))
            return tr("Type two numbers, such as 4.5, 12.");
        binding.set(std::get<QPointF>(literal));
        return QString();
    };
    checkedText(caption, {[=] { return literalText(binding.get()); }, set});
}

void Form::flag(const Caption& caption, const Binding<bool>& binding) {
    auto* box = new QCheckBox;
    box->setMinimumHeight(24);
    connect(box, &QCheckBox::clicked, this, binding.set);
    add(caption, box, [=] { box->setChecked(binding.get()); });
}

void Form::color(const Caption& caption, const Binding<QString>& binding) {
    const auto set = [=](const QString& text) {
        if (!text.isEmpty() && !QColor(text).isValid())
            return tr("Type a colour such as #3f8fbf, or pick one.");
        binding.set(text.isEmpty() ? text : QColor(text).name());
        return QString();
    };
    checkedText(caption, {binding.get, set}, tr("automatic"));
    attach(iconButton("palette", tr("Pick a colour"), [=, this] {
        if (const QColor color = QColorDialog::getColor(binding.get(), this); color.isValid())
            binding.set(color.name());
    }));
}

void Form::choice(const Caption& caption, const std::function<QStringList()>& options, const Binding<QString>& binding,
                  const QString& nothing) {
    auto* box = new ChoiceField(options, nothing);
    box->setFocusPolicy(Qt::StrongFocus);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(box, &QComboBox::activated, this, [=](int row) { binding.set(box->optionAt(row)); });
    add(caption, box, [=] { box->setChoice(binding.get()); });
}

void Form::addExpression(const Caption& caption, ExpressionField* field, const std::function<QString()>& get,
                         const std::function<void()>& write) {
    ExpressionEdit* edit = &field->edit();
    const auto commit = [=] {
        if (!edit->isEdited())
            return;
        edit->settle();
        write();
    };
    trackTyping(*edit, [=] { return edit->isEdited(); }, write);
    connect(edit, &ExpressionEdit::accepted, this, commit);
    connect(edit, &ExpressionEdit::leftField, this, commit);
    connect(edit, &ExpressionEdit::cancelled, this, [=] { edit->setText(get()); });
    add(caption, field, [=] {
        if (!edit->isEdited())
            edit->setText(edit->hasFocus() && edit->lines().join('\n') == get() ? edit->toPlainText() : get());
    });
}

void Form::expression(const Caption& caption, const ExpressionContext& context, const Binding<QString>& binding,
                      const QString& placeholder) {
    auto* field = new ExpressionField(context, false);
    field->edit().setPlaceholderText(unbroken(placeholder));
    addExpression(caption, field, binding.get, [=] { binding.set(field->edit().text()); });
}

void Form::expressions(const Caption& caption, const ExpressionContext& context, const Binding<QStringList>& binding,
                       const QString& placeholder) {
    auto* field = new ExpressionField(context, true);
    field->edit().setPlaceholderText(unbroken(placeholder));
    addExpression(
        caption, field, [=] { return binding.get().join('\n'); }, [=] { binding.set(field->edit().lines()); });
}

void Form::button(const QString& title, const QString& iconName, const std::function<void()>& clicked) {
    auto* button = new QPushButton(icon(iconName), title);
    button->setAccessibleName(title);
    connect(button, &QPushButton::clicked, this, clicked);
    add({}, button);
}

} // namespace sandtable::ui
