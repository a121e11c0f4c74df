#pragma once

#include "playback/playback.h"

class QKeyEvent;

namespace sandtable::ui {

/// Turns the keys that the followed agent's inputs and events are bound to into commands.
class BoundKeys : public QObject {
    Q_OBJECT

public:
    BoundKeys(OpenDocument& document, Playback& playback, QObject* parent);

    /// While the view has the focus, bound keys go to the machine, and neither to the view nor to a shortcut.
    void listenTo(QWidget& view) { view.installEventFilter(this); }
    /// Of the followed agent's machine.
    QStringList all() const;
    bool isHeld(const QString& key) const;

signals:
    void heldChanged();
    /// Whoever has the values that go with the event is to send it.
    void eventWanted(const QString& name);

protected:
    bool eventFilter(QObject* view, QEvent* event) override;

private:
    struct Held {
        quint32 code = 0; ///< Stays the same if Shift changes the key's sign before it is let go.
        QString name;
    };

    const engine::Program* program() const;
    void press(const QKeyEvent& key);
    void release(const std::function<bool(const Held&)>& isLetGo);
    void setInputs();
    void setInput(int index);

    OpenDocument& m_document;
    Playback& m_playback;
    QList<Held> m_held; ///< The latest last.
    /// The inputs that keys have set and not yet put back, with the agent's count of thinks at the latest press.
    QMap<QString, std::int64_t> m_pressedAt;
    int m_agent = engine::none; ///< Whose inputs those are.
    bool m_hasJumped = false;   ///< To a moment at which other keys may have been held.
    bool m_isSetting = false;
};

} // namespace sandtable::ui
