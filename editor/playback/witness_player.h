#pragma once

#include "playback/playback.h"

namespace sandtable::ui {

/// Opens inputs that the checker has found in the debugger, and goes through them a think at a time.
class WitnessPlayer : public QObject {
    Q_OBJECT

public:
    WitnessPlayer(OpenDocument& document, Playback& playback);

    /// They must be for the current machine, as it is now.
    void start(const Witness& witness);

private:
    void showNext();
    QString inputsOf(int think) const;

    OpenDocument& m_document;
    Playback& m_playback;
    Witness m_witness;
    int m_next = 0;
    QTimer m_timer;
};

} // namespace sandtable::ui
