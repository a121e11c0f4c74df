#include "preview/live_controls.h"

#include "debug/satisfying.h"
#include "playback/debug_commands.h"
#include "playback/shown_values.h"
#include "preview/live_widgets.h"
#include "sim/watcher.h"
#include "widgets/look.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>

namespace sandtable::ui {
namespace {

using engine::Value;

constexpr int readingWidth = 64;

QLabel* nameCell(const QString& name, const QString& note) {
    constexpr int width = 104;
    QLabel* label = hintLabel();
    label->setWordWrap(false);
    label->setText(label->fontMetrics().elidedText(name, Qt::ElideRight, width));
    label->setFixedWidth(width);
    label->setToolTip(plainTip((name + '\n' + note).trimmed()));
    return label;
}

QLabel* readingCell(const QString& name) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setAccessibleName(name);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

} // namespace

LiveControls::LiveControls(OpenDocument& document, Playback& playback, const BoundKeys& keys, const debug::Trail& trail)
    : m_document(document), m_playback(playback), m_keys(keys), m_trail(trail), m_setup(run().world().setup),
      m_agent(playback.followed()), m_program(*run().programOf(m_agent)),
      m_eventValues(countOf(m_program.eventValues)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 0, 10, 6);
    column->setSpacing(3);
    addEvents();
    const auto isShown = [](const engine::Datum& input) { return input.statusOf == engine::none; };
    if (std::ranges::any_of(m_program.inputs, isShown))
        addHeading(tr("Inputs"));
    for (int input = 0; input < shownCountOf(m_program.inputs); ++input)
        if (isShown(m_program.inputs[input]))
            addInput(input);
    if (!m_program.variables.empty())
        addHeading(tr("Variables"));
    for (int variable = 0; variable < shownCountOf(m_program.variables); ++variable)
        addVariable(variable);
    if (const QString note = noteOnValuesLeftOut(m_program); !note.isEmpty())
        column->addWidget(hintLabel(note));
    column->addStretch();
    refresh();
}

bool LiveControls::isOutdated() const {
    return !m_playback.simulation() || run().world().setup != m_setup || m_playback.followed() != m_agent;
}

void LiveControls::refresh() {
    for (const auto& show : m_refreshers)
        show();
}

QWidget* LiveControls::addHeading(const QString& title) {
    QLabel* heading = hintLabel(title);
    heading->setWordWrap(false);
    heading->setIndent(0);
    heading->setProperty("role", "heading");
    layout()->addWidget(heading);
    return heading;
}

QWidget* LiveControls::addRow(const QList<QWidget*>& cells, const QStringList& keys, int stretching) {
    auto* row = new QWidget;
    auto* line = new QHBoxLayout(row);
    line->setContentsMargins({});
    line->setSpacing(4);
    for (QWidget* cell : cells)
        line->addWidget(cell, line->count() == stretching ? 1 : 0);
    if (stretching >= cells.size())
        line->addStretch();
    for (const QString& key : keys) {
        auto* cap = new KeyCap(key);
        line->addWidget(cap);
        m_refreshers.emplace_back([=, this] { cap->setLit(m_keys.isHeld(key)); });
    }
    layout()->addWidget(row);
    return row;
}

/// One with a key stays when nothing waits for it, so that a controller's rows do not jump about.
void LiveControls::addEvents() {
    QWidget* heading = addHeading(tr("Events"));
    QMap<int, QWidget*> rows;
    for (const engine::TransitionCode& transition : m_program.transitions)
        for (const int event : debug::eventsOf(m_program, transition))
            if (!rows.contains(event) && rows.size() < mostValuesShown)
                rows[event] = addEvent(event);
    m_refreshers.emplace_back([=, this] {
        const QList<int> awaited = debug::awaitedEvents(m_program, run().memoryOf(m_agent));
        bool showsAny = false;
        for (auto row = rows.begin(); row != rows.end(); ++row) {
            const bool isAwaited = awaited.contains(row.key());
            const bool isShown = isAwaited || (*row)->findChild<KeyCap*>();
            (*row)->findChild<EventButton*>()->setAwaited(isAwaited);
            (*row)->setVisible(isShown);
            showsAny |= isShown;
        }
        heading->setVisible(showsAny);
    });
}

QWidget* LiveControls::addEvent(int event) {
    const engine::EventCode& code = m_program.events[event];
    auto* button = new EventButton(code.name);
    button->setToolTip(plainTip(tr("Send “%1”").arg(code.name)));
    connect(button, &QAbstractButton::clicked, this, [this, name = code.name] {
        send(name);
        if (!isOutdated() && !m_playback.isPlaying())
            m_playback.runTo(run().world().tick + debug::ticksToNextThink(run(), m_agent));
    });
    QList<QWidget*> cells{button};
    for (int value = 0; value < code.values.count; ++value)
        cells << makeValueField(event, value);
    return addRow(cells, m_program.machine.events.value(indexNamed(m_program.machine.events, code.name)).keys, 0);
}

QStringList LiveControls::choicesFor(expr::Type type) const {
    return type == expr::Base::Bool        ? QStringList{"false", "true"}
           : type.base == expr::Base::Enum ? m_program.enums[type.enumIndex].values
                                           : QStringList();
}

QWidget* LiveControls::makeValueField(int event, int value) {
    const engine::EventCode& code = m_program.events[event];
    const Declaration declared =
        m_program.machine.events.value(indexNamed(m_program.machine.events, code.name)).parameters.value(value);
    const int index = code.values.first + value;
    const auto keep = [=, this](const QString& text) { m_eventValues[index] = text; };
    QWidget* field = nullptr;
    if (const QStringList choices = choicesFor(m_program.eventValues[index].type); !choices.isEmpty()) {
        auto* box = new QComboBox;
        connect(box, &QComboBox::currentTextChanged, this, keep);
        box->addItems(choices);
        box->setFocusPolicy(Qt::TabFocus);
        field = box;
    } else {
        auto* edit = new QLineEdit;
        edit->setPlaceholderText(declared.name);
        edit->setMaximumWidth(96);
        connect(edit, &QLineEdit::textChanged, this, keep);
        connect(edit, &QLineEdit::returnPressed, this,
                [=] { edit->parentWidget()->findChild<EventButton*>()->click(); });
        field = edit;
    }
    field->setAccessibleName(tr("%1 of %2").arg(declared.name, code.name));
    field->setToolTip(plainTip(declared.name + ": " + typeNameOf(declared)));
    return field;
}

void LiveControls::send(const QString& event) {
    const int index = indexNamed(m_program.events, event);
    if (isOutdated() || index < 0)
        return;
    sim::Command command{.kind = CommandKind::Send, .agent = m_agent, .index = index};
    for (int each = m_program.events[index].values.first; each < m_program.events[index].values.end(); ++each) {
        const std::optional<Value> value =
            valueOfText(run(), m_eventValues[each].trimmed(), m_program.eventValues[each].type);
        if (!value) {
            emit m_document.messageWanted(tr("“%1” is not sent: “%2” is not a value of its type that this run knows.")
                                              .arg(event, m_eventValues[each]));
            return;
        }
        command.values.push_back(*value);
    }
    m_playback.command(command);
}

Value LiveControls::inputValue(int input) const {
    return sim::Watcher(run(), m_agent).value(engine::Op::Input, input).value_or(Value());
}

void LiveControls::setInput(int input, Value value) {
    if (!isOutdated() && inputValue(input) != value)
        m_playback.command({.kind = CommandKind::SetInput, .agent = m_agent, .value = value, .index = input});
}

void LiveControls::setInput(int input, const QString& text) {
    if (isOutdated())
        return;
    if (const std::optional<Value> value = valueOfText(run(), text, m_program.inputs[input].type))
        setInput(input, *value);
    else
        emit m_document.messageWanted(
            tr("“%1” is no %2 that this run knows.").arg(text, typeNameOf(m_program.declaredInput(input))));
}

void LiveControls::addInput(int input) {
    const Declaration declared = m_program.declaredInput(input);
    const expr::Type type = m_program.inputs[input].type;
    const QString name = tr("Input %1").arg(declared.name);
    const auto text = [=, this] {
        return type == expr::Base::Text ? (*m_setup->texts)[inputValue(input).index()]
                                        : sim::valueText(run(), inputValue(input), type);
    };
    QList<QWidget*> cells{nameCell(declared.name, declared.note)};
    if (!debug::isSetByHand(m_program.inputs[input])) {
        QLabel* reading = readingCell(name);
        m_refreshers.emplace_back([=, this] {
            sim::Watcher watcher(run(), m_agent);
            reading->setText(watcher.text(watcher.value(engine::Op::Input, input), type));
        });
        addRow(cells << reading, {}, 1);
        return;
    }
    if (type == expr::Base::Bool) {
        auto* toggle = new Switch;
        connect(toggle, &QAbstractButton::clicked, this, [=, this](bool on) { setInput(input, Value::ofTruth(on)); });
        m_refreshers.emplace_back([=, this] { toggle->setChecked(inputValue(input).truth()); });
        cells << toggle;
    } else if (type.base == expr::Base::Enum) {
        auto* box = new QComboBox;
        box->addItems(choicesFor(type));
        box->setFocusPolicy(Qt::TabFocus);
        connect(box, &QComboBox::textActivated, this, [=, this](const QString& value) { setInput(input, value); });
        m_refreshers.emplace_back([=, shown = QString()]() mutable {
            // Only on a change, which would move the highlight of an open list.
            if (const QString now = text(); std::exchange(shown, now) != now)
                box->setCurrentText(now);
        });
        cells << box;
    } else {
        auto* edit = new QLineEdit;
        edit->setFixedWidth(type == expr::Base::Number ? readingWidth : 2 * readingWidth);
        connect(edit, &QLineEdit::editingFinished, this, [=, this] {
            if (!edit->isModified())
                return;
            edit->setModified(false);
            setInput(input, edit->text().trimmed());
        });
        m_refreshers.emplace_back([=] {
            if (!edit->isModified() && edit->text() != text())
                edit->setText(text());
        });
        cells << edit;
    }
    cells.last()->setAccessibleName(name);
    if (type == expr::Base::Number)
        cells << makeSlider(input);
    addRow(cells, declared.keys.keys(), 2);
}

QWidget* LiveControls::makeSlider(int input) {
    constexpr int steps = 100;
    const Declaration declared = m_program.declaredInput(input);
    const double low = declared.range.value(0, 0);
    const double span = std::max(declared.range.value(1, steps) - low, 1e-9);
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setRange(0, steps);
    slider->setFocusPolicy(Qt::TabFocus);
    slider->setAccessibleName(tr("Slider of %1").arg(declared.name));
    connect(slider, &QSlider::actionTriggered, this,
            [=, this] { setInput(input, Value::ofNumber(low + span * slider->sliderPosition() / steps)); });
    m_refreshers.emplace_back([=, this] {
        slider->setValue(qRound(std::clamp((inputValue(input).number() - low) / span, 0.0, 1.0) * steps));
    });
    return slider;
}

void LiveControls::addVariable(int variable) {
    const engine::Datum& datum = m_program.variables[variable];
    QLabel* reading = readingCell(tr("Variable %1").arg(datum.name));
    m_refreshers.emplace_back([=, this, type = datum.type] {
        if (!m_trail.samples().empty())
            reading->setText(sim::valueText(run(), m_trail.samples().back().variables[variable], type));
    });
    QList<QWidget*> cells{nameCell(datum.name, m_program.machine.variables[variable].note), reading};
    if (datum.type == expr::Base::Number) {
        reading->setFixedWidth(readingWidth);
        reading->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
        auto* graph = new Sparkline(debug::Trail::seconds * m_setup->scenario.ticksPerSecond);
        m_refreshers.emplace_back([=, this] {
            std::vector<double> values;
            for (const debug::Sample& sample : m_trail.samples())
                values.push_back(sample.variables[variable].number());
            graph->setValues(std::move(values));
        });
        cells << graph;
    }
    addRow(cells, {}, countOf(cells) - 1);
}

} // namespace sandtable::ui
