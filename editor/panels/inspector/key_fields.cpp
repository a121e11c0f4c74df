#include "panels/inspector/key_fields.h"

#include "model/keys.h"
#include "panels/inspector/forms.h"
#include "widgets/look.h"

#include <QKeyEvent>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

namespace sandtable::ui {
namespace {

struct KeyText {
    Q_DECLARE_TR_FUNCTIONS(Inspector)
};

using KeyVisit = std::function<void(const QString& key)>;

/// After a click, it takes the next key that is pressed.
class KeyCatcher : public QPushButton {
public:
    explicit KeyCatcher(KeyVisit caught) : m_caught(std::move(caught)) {
        setIcon(ui::icon("keyboard"));
        setCheckable(true);
        const auto showTitle = [this] {
            setText(isChecked() ? KeyText::tr("Press a key…") : KeyText::tr("Bind a key"));
        };
        connect(this, &QPushButton::toggled, this, showTitle);
        showTitle();
    }

protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::FocusOut)
            setChecked(false);
        if (!isChecked() || (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress))
            return QPushButton::event(event);
        event->accept();
        if (event->type() == QEvent::KeyPress)
            take(static_cast<QKeyEvent*>(event)->key());
        return true;
    }

private:
    void take(int key) {
        const QString name = keyName(key);
        if (name.isEmpty() && key != Qt::Key_Escape) {
            setText(KeyText::tr("Press another key…"));
            return;
        }
        setChecked(false);
        if (!name.isEmpty())
            m_caught(name);
    }

    KeyVisit m_caught;
};

struct KeyList {
    std::function<QStringList()> get;
    KeyVisit add;
    KeyVisit remove;
    std::function<void(Form&, const QString& key)> addField;
};

void addKeyList(Form& form, const Caption& caption, const KeyList& keys) {
    auto* area = new QWidget;
    auto* layout = new QVBoxLayout(area);
    layout->setContentsMargins({});
    layout->addWidget(new KeyCatcher(keys.add));
    form.add(caption, area, [=, rows = static_cast<Form*>(nullptr), shown = QStringList()]() mutable {
        if (const QStringList now = keys.get(); std::exchange(shown, now) != now) {
            // One of its buttons may be in the middle of a click.
            if (rows) {
                rows->hide();
                rows->deleteLater();
            }
            rows = new Form;
            rows->layout()->setContentsMargins({});
            for (const QString& key : now) {
                keys.addField(*rows, key);
                rows->attach(iconButton("x", KeyText::tr("Unbind %1").arg(key), [=] { keys.remove(key); }));
            }
            layout->insertWidget(0, rows);
        }
        if (rows)
            rows->refresh();
    });
}

/// What a designer most likely wants a new key to give.
Literal firstValueFor(const QString& key, const Declaration& input, const MachineScope& scope) {
    const DeclaredType type = input.effectiveType();
    if (type == expr::Base::Bool)
        return true;
    if (type == expr::Base::Number)
        return QStringList{"Left", "Down", "A", "S"}.contains(key) ? input.range.value(0, -1) : input.range.value(1, 1);
    const Enum* named = findNamed(scope.enums(), type.name());
    return named ? Literal(named->values.value(std::min(input.keys.size() + 1, named->values.size() - 1))) : Literal();
}

} // namespace

void addKeyFields(Form& form, OpenDocument& document, const Lens<Declaration>& input) {
    const auto keys = input / &Declaration::keys;
    const auto set = [=](const QString& key, const Literal& value) { keys.edit([&](auto& all) { all[key] = value; }); };
    addKeyList(form, captionOf(&Declaration::keys),
               {[=] { return keys.get().keys(); },
                [=, &document](const QString& key) {
                    set(key, keys.get().value(key, firstValueFor(key, input.get(), *document.contextOf({}).scope())));
                },
                [=](const QString& key) { keys.edit([&](auto& all) { all.remove(key); }); },
                [=, &document](Form& rows, const QString& key) {
                    addValueField(
                        rows, document, {key, KeyText::tr("Its value while this key is held")},
                        input.get().effectiveType(),
                        {[=] { return keys.get().value(key); }, [=](const Literal& value) { set(key, value); }});
                }});
}

void addKeyFields(Form& form, const Lens<Event>& event) {
    const Lens<QStringList> keys = event / &Event::keys;
    addKeyList(form, captionOf(&Event::keys),
               {[=] { return keys.get(); },
                [=](const QString& key) {
                    if (!keys.get().contains(key))
                        keys.edit([&](QStringList& all) { all << key; });
                },
                [=](const QString& key) { keys.edit([&](QStringList& all) { all.removeAll(key); }); },
                [](Form& rows, const QString& key) { rows.readout({key}, [] { return KeyText::tr("sends it"); }); }});
}

} // namespace sandtable::ui
