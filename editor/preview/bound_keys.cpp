#include "preview/bound_keys.h"

#include "debug/satisfying.h"
#include "model/keys.h"
#include "playback/debug_commands.h"
#include "sim/watcher.h"

#include <QKeyEvent>
#include <QScopedValueRollback>

namespace sandtable::ui {
namespace {

quint32 physicalCodeOf(const QKeyEvent& key) {
    return key.nativeScanCode() != 0 ? key.nativeScanCode() : static_cast<quint32>(key.key());
}

QMap<QString, Literal> keysOfInput(const engine::Program& program, int input) {
    return debug::isSetByHand(program.inputs[input]) ? program.declaredInput(input).keys : QMap<QString, Literal>();
}

} // namespace

BoundKeys::BoundKeys(OpenDocument& document, Playback& playback, QObject* parent)
    : QObject(parent), m_document(document), m_playback(playback) {
    connect(&playback, &Playback::jumped, this, [this] {
        m_hasJumped = true;
        for (std::int64_t& thinks : m_pressedAt)
            thinks = -1;
    });
    // A command in the recorded past would replace its future, which only a press is to do.
    connect(&playback, &Playback::advanced, this, [this] {
        if (const debug::Recording* run = m_playback.recording(); run && run->tick() == run->end())
            setInputs();
    });
    connect(&document, &OpenDocument::wasReset, this, [this] { m_pressedAt.clear(); });
}

const engine::Program* BoundKeys::program() const {
    return m_playback.simulation() ? m_playback.simulation()->programOf(m_playback.followed()) : nullptr;
}

QStringList BoundKeys::all() const {
    QStringList keys;
    if (!program())
        return keys;
    for (int input = 0; input < countOf(program()->inputs); ++input)
        keys += keysOfInput(*program(), input).keys();
    for (const Event& event : program()->machine.events)
        keys += event.keys;
    keys.removeDuplicates();
    return keys;
}

bool BoundKeys::isHeld(const QString& key) const {
    return indexNamed(m_held, key) >= 0;
}

bool BoundKeys::eventFilter(QObject* view, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::FocusOut)
        release([](const Held&) { return true; });
    // Keys that a field inside the view has no use for come here too.
    if ((type != QEvent::ShortcutOverride && type != QEvent::KeyPress && type != QEvent::KeyRelease) ||
        !static_cast<QWidget*>(view)->hasFocus())
        return false;
    const auto& key = *static_cast<QKeyEvent*>(event);
    if (type == QEvent::KeyRelease) {
        const bool wasHeld = indexWhere(m_held, &Held::code, physicalCodeOf(key)) >= 0;
        if (wasHeld && !key.isAutoRepeat())
            release([&](const Held& held) { return held.code == physicalCodeOf(key); });
        return wasHeld;
    }
    if (key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier) ||
        !all().contains(keyName(key.key())))
        return false;
    if (type == QEvent::KeyPress && !key.isAutoRepeat())
        press(key);
    event->accept();
    return true;
}

void BoundKeys::press(const QKeyEvent& key) {
    const QString name = keyName(key.key());
    // Commands can replace the run's setup, and with it the program.
    const std::shared_ptr<const sim::Setup> setup = m_playback.simulation()->world().setup;
    const engine::Program& machine = *program();
    if (std::exchange(m_agent, m_playback.followed()) != m_playback.followed())
        m_pressedAt.clear();
    m_held << Held{physicalCodeOf(key), name};
    for (int input = 0; input < countOf(machine.inputs); ++input) {
        const QMap<QString, Literal> keys = keysOfInput(machine, input);
        if (keys.contains(name))
            m_pressedAt[machine.inputs[input].name] = m_playback.simulation()->world().agents[m_agent].thinks;
        else if (m_hasJumped && m_playback.hasBegun() && !keys.isEmpty())
            m_pressedAt[machine.inputs[input].name] = -1;
    }
    m_hasJumped = false;
    setInputs();
    for (const Event& event : machine.machine.events)
        if (event.keys.contains(name))
            emit eventWanted(event.name);
    // Shift is also the beginning of shortcuts that go back in a paused run.
    if (!m_playback.isPlaying() && key.key() != Qt::Key_Shift)
        m_playback.play();
    emit heldChanged();
}

void BoundKeys::release(const std::function<bool(const Held&)>& isLetGo) {
    if (m_held.removeIf(isLetGo) == 0)
        return;
    if (const debug::Recording* run = m_playback.recording(); run && run->tick() == run->end())
        setInputs();
    emit heldChanged();
}

void BoundKeys::setInputs() {
    if (m_isSetting)
        return;
    const QScopedValueRollback setting(m_isSetting, true);
    for (const QString& name : m_pressedAt.keys()) {
        const engine::Program* machine =
            m_playback.simulation() ? m_playback.simulation()->programOf(m_agent) : nullptr;
        if (const int input = machine ? indexNamed(machine->inputs, name) : -1; input >= 0)
            setInput(input);
        else
            m_pressedAt.remove(name);
    }
}

/// To the value of the latest of its keys that is held, or else to its own.
void BoundKeys::setInput(int index) {
    const sim::Simulation& run = *m_playback.simulation();
    const engine::Datum input = run.programOf(m_agent)->inputs[index];
    const QMap<QString, Literal> keys = keysOfInput(*run.programOf(m_agent), index);
    const auto held =
        std::find_if(m_held.crbegin(), m_held.crend(), [&](const Held& key) { return keys.contains(key.name); });
    // A tap lasts until the machine has seen it.
    if (held == m_held.crend() && run.world().agents[m_agent].thinks == m_pressedAt.value(input.name))
        return;
    const std::optional<engine::Value> value = held == m_held.crend()
                                                   ? sim::resolve(run.setup(), run.world(), input.initial, input.type)
                                                   : valueOfText(run, literalText(keys[held->name]), input.type);
    if (held == m_held.crend() || !value)
        m_pressedAt.remove(input.name);
    if (!value)
        emit m_document.messageWanted(tr("The key %1 gives “%2” a value of another type.").arg(held->name, input.name));
    else if (sim::Watcher(run, m_agent).value(engine::Op::Input, index) != value)
        m_playback.command({.kind = CommandKind::SetInput, .agent = m_agent, .value = *value, .index = index});
}

} // namespace sandtable::ui
