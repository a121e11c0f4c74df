#pragma once

#include "debug/trail.h"
#include "preview/bound_keys.h"

namespace sandtable::ui {

/// The followed agent's events as buttons, its inputs as switches and sliders, and its variables with their graphs.
/// It is made for one agent of one setup, and is replaced when either changes.
class LiveControls : public QWidget {
    Q_OBJECT

public:
    LiveControls(OpenDocument& document, Playback& playback, const BoundKeys& keys, const debug::Trail& trail);

    bool isOutdated() const;
    void refresh();
    /// With the values that its fields hold.
    void send(const QString& event);

private:
    const sim::Simulation& run() const { return *m_playback.simulation(); }
    QWidget* addHeading(const QString& title);
    QWidget* addRow(const QList<QWidget*>& cells, const QStringList& keys, int stretching);
    void addEvents();
    QWidget* addEvent(int event);
    QWidget* makeValueField(int event, int value);
    void addInput(int input);
    QWidget* makeSlider(int input);
    void addVariable(int variable);
    engine::Value inputValue(int input) const;
    void setInput(int input, engine::Value value);
    void setInput(int input, const QString& text);
    QStringList choicesFor(expr::Type type) const;

    OpenDocument& m_document;
    Playback& m_playback;
    const BoundKeys& m_keys;
    const debug::Trail& m_trail;
    std::shared_ptr<const sim::Setup> m_setup;
    int m_agent;
    const engine::Program& m_program; ///< The setup's.
    QStringList m_eventValues;        ///< As in the program, and as they are typed.
    std::vector<std::function<void()>> m_refreshers;
};

} // namespace sandtable::ui
