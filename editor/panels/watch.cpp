#include "panels/watch.h"

#include "base/lists.h"
#include "base/text.h"
#include "panels/form_area.h"
#include "sim/watcher.h"

#include <QSlider>

namespace sandtable::ui {
namespace {

using engine::none;
using engine::Op;
using engine::Value;

QSlider* sliderFor(const Binding<double>& number, double low, double high) {
    constexpr int steps = 100;
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setRange(0, steps);
    QObject::connect(slider, &QSlider::actionTriggered, slider,
                     [=] { number.set(low + (high - low) * slider->sliderPosition() / steps); });
    return slider;
}

} // namespace

Watch::Watch(Playback& playback) : m_playback(playback), m_area(new FormArea) {
    setAccessibleName(tr("Watch"));
    stack({m_area}, m_area);
    connect(&playback, &Playback::restarted, this, [this] {
        ++m_runs;
        invalidate();
    });
    connect(&playback, &Playback::advanced, this, [this] { invalidate(m_playback.isPlaying()); });
}

void Watch::refresh() {
    m_area->showForm(QString("%1 %2").arg(m_runs).arg(m_playback.followed()), [this](Form& form) { build(form); });
}

std::function<QString()> Watch::reading(Op op, int index, expr::Type type) const {
    return [=, this] {
        sim::Watcher watcher(run(), m_playback.followed());
        return watcher.text(op == Op::Variable ? watcher.variable(index) : watcher.value(op, index), type);
    };
}

void Watch::addAgentChoice(Form& form) {
    constexpr int mostListed = 200;
    QStringList names;
    for (int agent = 0; agent < std::min(countOf(run().world().agents), mostListed); ++agent)
        names << run().nameOf(agent);
    const int followed = m_playback.followed();
    const QString current = followed == none ? QString() : run().nameOf(followed);
    form.choice({tr("Agent"), tr("Or click one on the map")}, [=] { return names; },
                {[=] { return current; },
                 [=, this](const QString& name) {
                     if (names.contains(name))
                         m_playback.follow(static_cast<int>(names.indexOf(name)));
                 }});
}

void Watch::build(Form& form) {
    if (!m_playback.simulation()) {
        form.hint(tr("Live values appear here once the machine can run. Problems lists what is missing."));
        return;
    }
    addAgentChoice(form);
    if (m_playback.followed() == none || !run().programOf(m_playback.followed())) {
        form.hint(tr("Give a unit a machine in the inspector, then click it to see its values."));
        return;
    }
    form.readout({tr("State")}, [this] {
        QStringList names;
        for (const int state : engine::activeLeaves(program(), run().memoryOf(m_playback.followed())))
            names << program().nameOf(state);
        return names.isEmpty() ? tr("not started") : names.join(", ");
    });
    for (int index = 0; index < countOf(program().inputs); ++index)
        addInput(form, index);
    for (int index = 0; index < countOf(program().variables); ++index)
        form.readout({program().variables[index].name}, reading(Op::Variable, index, program().variables[index].type));
    for (int index = 0; index < countOf(program().parameters); ++index)
        form.readout({program().parameters[index].name},
                     reading(Op::Parameter, index, program().parameters[index].type));
    addEvents(form);
}

void Watch::addInput(Form& form, int index) {
    const engine::Datum input = program().inputs[index];
    const Declaration declared = program().machine.inputs[index];
    const Caption caption{input.name, declared.preview.isEmpty() ? declared.note : declared.preview};
    const auto get = [=, this] {
        return sim::Watcher(run(), m_playback.followed()).value(Op::Input, index).value_or(Value());
    };
    const auto set = [=, this](Value value) {
        m_playback.command(
            {.kind = sim::Command::Kind::SetInput, .agent = m_playback.followed(), .value = value, .index = index});
    };
    const auto setText = [=, this](const QString& text) {
        const std::optional<Literal> literal = parseLiteral(text, typeNameOf(declared));
        if (literal)
            set(sim::resolve(run().stage(), run().world(), *literal, input.type));
        return literal ? QString() : tr("That is not a value of type %1.").arg(typeNameOf(declared));
    };
    if (input.preview != none) {
        form.readout(caption, reading(Op::Input, index, input.type));
    } else if (input.type == expr::Base::Bool) {
        form.flag(caption, {[=] { return get().truth(); }, [=](bool truth) { set(Value::ofTruth(truth)); }});
    } else if (input.type.base == expr::Base::Enum) {
        form.choice(caption, [values = program().enums[input.type.enumIndex].values] { return values; },
                    {reading(Op::Input, index, input.type), setText});
    } else {
        QWidget* field = form.checkedText(caption, {reading(Op::Input, index, input.type), setText});
        if (input.type != expr::Base::Number)
            return;
        const double low = declared.range.value(0, 0);
        const double high = declared.range.value(1, 100);
        QSlider* slider = sliderFor({{}, [=](double number) { set(Value::ofNumber(number)); }}, low, high);
        slider->setAccessibleName(tr("%1 slider").arg(input.name));
        field->parentWidget()->setFixedWidth(64);
        form.attach(slider, [=] {
            slider->setValue(qRound(std::clamp((get().number() - low) / std::max(high - low, 1e-9), 0.0, 1.0) * 100));
        });
    }
}

void Watch::addEvents(Form& form) {
    for (int event = 0; event < countOf(program().events); ++event)
        if (const QString name = program().events[event].name; !name.startsWith(donePrefix))
            form.button(tr("Send “%1”").arg(name).replace('&', "&&"), "bell", [=, this] {
                m_playback.command({.kind = sim::Command::Kind::Send, .agent = m_playback.followed(), .index = event});
            });
}

} // namespace sandtable::ui
