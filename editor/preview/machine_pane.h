#pragma once

#include "debug/trail.h"
#include "preview/bound_keys.h"

class QBoxLayout;
class QLabel;
class QScrollArea;
class QToolButton;

namespace sandtable::ui {

class LiveControls;
class StateChips;
class TranscriptList;

/// The preview of a scenario without a map: the followed agent's states, what it has done, and its controls.
class MachinePane : public QWidget {
    Q_OBJECT

public:
    MachinePane(OpenDocument& document, Playback& playback);

    BoundKeys& keys() const { return *m_keys; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    const engine::Program* program() const;
    void followRun();
    void refresh();
    void renewControls();
    void fitControls();
    void showStates();
    void showStatus();
    QString nextStep() const;

    OpenDocument& m_document;
    Playback& m_playback;
    BoundKeys* m_keys;
    debug::Trail m_trail;
    StateChips* m_states;
    QToolButton* m_play;
    QWidget* m_plot;
    TranscriptList* m_transcript;
    QScrollArea* m_area;
    LiveControls* m_controls = nullptr;
    QBoxLayout* m_below; ///< The transcript and the controls, side by side if there is room.
    QLabel* m_status;
};

} // namespace sandtable::ui
