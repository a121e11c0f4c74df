#include "panels/debug/watch.h"

#include "base/lists.h"
#include "base/text.h"
#include "panels/debug/watch_tasks.h"
#include "panels/form_area.h"
#include "playback/choosing_agents.h"
#include "playback/debug_commands.h"
#include "playback/shown_values.h"
#include "sim/watcher.h"
#include "widgets/typing.h"

#include <QSlider>

namespace sandtable::ui {
namespace {

QString hintWithoutRun(const Playback& playback) {
    if (playback.run())
        return {};
    if (playback.waitsToBeAsked())
        return Playback::howToPrepare();
    return playback.errors().empty()
               ? Watch::tr("Live values appear here once the run is ready.")
               : Watch::tr("Live values appear here once the machine can run. Problems lists what is missing.");
}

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

Watch::Watch(OpenDocument& document, Playback& playback)
    : m_document(document), m_playback(playback), m_area(new FormArea) {
    setAccessibleName(tr("Watch"));
    stack({m_area}, m_area);
    keepOutOfDrafts(*this);
    connect(&playback, &Playback::advanced, this, [this] { invalidate(m_playback.isPlaying() && !isOutdated()); });
    connect(&document, &OpenDocument::selectionChanged, this, [this] { invalidate(); });
}

bool Watch::isOutdated() const {
    return m_programs != (m_playback.run() ? run().programs() : nullptr) || m_program != m_playback.followedProgram() ||
           m_agent != m_playback.followed() || m_selected != selectedAgentWithoutMachine(m_document, m_playback);
}

void Watch::refresh() {
    m_forms += isOutdated() ? 1 : 0;
    m_programs = m_playback.run() ? run().programs() : nullptr;
    m_program = m_playback.followedProgram();
    m_agent = m_playback.followed();
    m_selected = selectedAgentWithoutMachine(m_document, m_playback);
    m_area->showForm(QString::number(m_forms) + hintWithoutRun(m_playback), [this](Form& form) { build(form); });
}

std::function<QString()> Watch::reading(Op op, int index, expr::Type type) const {
    return [=, this] {
        if (isOutdated())
            return QString();
        sim::Watcher watcher(run(), m_playback.followed());
        return watcher.text(op == Op::Variable ? watcher.variable(index) : watcher.value(op, index), type);
    };
}

void Watch::addAgentChoice(Form& form) {
    static constexpr int mostListed = 200;
    const auto names = [this] {
        QStringList all;
        for (int agent = 0; m_playback.run() && agent < std::min(run().agentCount(), mostListed); ++agent)
            all << run().nameOf(agent);
        return all;
    };
    const int followed = m_playback.followed();
    QString current = followed == none ? QString() : run().nameOf(followed);
    form.choice({tr("Agent"), tr("Or click one on the map")}, names,
                {[=] { return current; },
                 [=, this](const QString& name) {
                     if (const qsizetype agent = names().indexOf(name); agent >= 0)
                         chooseAgent(m_document, m_playback, static_cast<int>(agent));
                 }});
}

void Watch::build(Form& form) {
    if (!m_playback.run()) {
        form.hint(hintWithoutRun(m_playback));
        return;
    }
    if (m_selected != none)
        addSelectedAgent(form);
    addAgentChoice(form);
    if (!m_playback.followedProgram()) {
        form.hint(m_playback.log() ? tr("The log tells nothing of this agent at this moment.")
                                   : tr("Give a unit a machine in the inspector, then click it to see its values."));
        return;
    }
    form.readout({tr("State")}, [this] {
        const QStringList names = isOutdated() ? QStringList() : run().activeNames(m_playback.followed());
        return names.isEmpty() ? tr("not started") : names.join(", ");
    });
    addHealth(form, m_agent, tr("Health"));
    for (int index = 0; index < shownCountOf(program().machine.inputs); ++index)
        addInput(form, index);
    for (int index = 0; index < shownCountOf(program().variables); ++index)
        addSetting(form, {program().variables[index].name}, Op::Variable, index);
    for (int index = 0; index < shownCountOf(program().parameters); ++index)
        form.readout({program().parameters[index].name},
                     reading(Op::Parameter, index, program().parameters[index].type));
    addTaskRows(form, m_playback, [this] { return isOutdated(); });
    if (m_playback.simulation())
        addEvents(form);
    if (const QString note = noteOnValuesLeftOut(program()); !note.isEmpty())
        form.hint(note);
}

void Watch::addSelectedAgent(Form& form) {
    form.readout({tr("Selected"), tr("Give it a machine in the inspector to follow it")},
                 [text = tr("%1, which runs no machine").arg(run().nameOf(m_selected))] { return text; });
    addHealth(form, m_selected, tr("Its health"));
    if (m_playback.followedProgram())
        form.heading(tr("Followed"));
}

void Watch::addHealth(Form& form, int agent, const QString& label) {
    const sim::Simulation* simulation = m_playback.simulation();
    if (!simulation || simulation->world().agents[agent].unit == none || !simulation->setup().scenario.hasMap())
        return;
    const auto get = [=, this] {
        if (isOutdated())
            return 0.0;
        const sim::World& world = m_playback.simulation()->world();
        return std::round(world.units[world.agents[agent].unit].health * 100) / 100;
    };
    const auto set = [=, this](double health) {
        if (!isOutdated())
            m_playback.command(
                {.kind = sim::Command::Kind::SetHealth, .agent = agent, .value = Value::ofNumber(health)});
    };
    form.number({label, tr("Type a number to hurt or heal it")}, {get, set}, 0, 1e9);
}

QWidget* Watch::addSetting(Form& form, const Caption& caption, Op op, int index) {
    const bool isInput = op == Op::Input;
    const expr::Type type = (isInput ? program().inputs : program().variables)[index].type;
    const Declaration declared = (isInput ? program().machine.inputs : program().machine.variables)[index];
    const std::function<QString()> get = reading(op, index, type);
    const auto set = [=, this](const QString& text) {
        const std::optional<Value> value =
            isOutdated() ? std::nullopt : valueOfText(*m_playback.simulation(), text, type);
        if (value)
            m_playback.command({.kind = isInput ? sim::Command::Kind::SetInput : sim::Command::Kind::SetVariable,
                                .agent = m_playback.followed(),
                                .value = *value,
                                .index = index});
        return value ? QString() : tr("That is no %1 that this run knows.").arg(typeNameOf(declared));
    };
    if (!m_playback.simulation())
        form.readout(caption, get);
    else if (type == expr::Base::Bool)
        form.flag(caption, {[=] { return get() == "true"; }, [=](bool truth) { set(literalText(truth)); }});
    else if (type.base == expr::Base::Enum)
        form.choice(caption, [values = program().enums[type.enumIndex].values] { return values; }, {get, set});
    else
        return form.checkedText(caption, {get, set});
    return nullptr;
}

void Watch::addInput(Form& form, int index) {
    const engine::Datum input = program().inputs[index];
    const Declaration declared = program().declaredInput(index);
    const Caption caption{input.name, declared.preview.isEmpty() ? declared.note : declared.preview};
    const std::function<QString()> get = reading(Op::Input, index, input.type);
    if (input.preview != none || !m_playback.simulation()) {
        form.readout(caption, get);
        return;
    }
    const QWidget* field = addSetting(form, caption, Op::Input, index);
    if (input.type != expr::Base::Number)
        return;
    const auto set = [=, this](double number) {
        m_playback.command({.kind = sim::Command::Kind::SetInput,
                            .agent = m_playback.followed(),
                            .value = Value::ofNumber(number),
                            .index = index});
    };
    const double low = declared.range.value(0, 0);
    const double high = declared.range.value(1, 100);
    QSlider* slider = sliderFor({{}, set}, low, high);
    slider->setAccessibleName(tr("%1 slider").arg(input.name));
    field->parentWidget()->setFixedWidth(64);
    form.attach(slider, [=] {
        const double share = (parseNumber(get()).value_or(low) - low) / std::max(high - low, 1e-9);
        slider->setValue(qRound(std::clamp(share, 0.0, 1.0) * 100));
    });
}

void Watch::send(int event, const QStringList& texts) {
    const engine::EventCode& code = program().events[event];
    const Event declared = program().machine.events.value(indexNamed(program().machine.events, code.name));
    sim::Command command{.kind = sim::Command::Kind::Send, .agent = m_playback.followed(), .index = event};
    for (int index = 0; index < code.values.count; ++index) {
        const Declaration parameter = declared.parameters.value(index);
        const std::optional<Value> value =
            valueOfText(*m_playback.simulation(), texts[index], program().eventValues[code.values.first + index].type);
        if (!value) {
            emit m_document.messageWanted(
                tr("“%1” needs a %2 that this run knows.").arg(parameter.name, typeNameOf(parameter)));
            return;
        }
        command.values.push_back(*value);
    }
    m_playback.command(command);
}

void Watch::addEvents(Form& form) {
    for (int event = 0; event < shownCountOf(program().events); ++event) {
        const engine::EventCode& code = program().events[event];
        if (code.name.startsWith(donePrefix))
            continue;
        const auto texts = std::make_shared<QStringList>(code.values.count);
        const Event declared = program().machine.events.value(indexNamed(program().machine.events, code.name));
        for (int index = 0; index < code.values.count; ++index)
            form.text({code.name + '.' + declared.parameters.value(index).name, tr("Sent with the event")},
                      {[=] { return texts->at(index); }, [=](const QString& text) { (*texts)[index] = text; }},
                      typeNameOf(declared.parameters.value(index)));
        form.button(tr("Send “%1”").arg(code.name).replace('&', "&&"), "bell", [=, this] { send(event, *texts); });
    }
}

} // namespace sandtable::ui
