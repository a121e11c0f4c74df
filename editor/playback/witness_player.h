#pragma once

#include "playback/playback.h"

namespace sandtable::ui {

/// Opens the inputs that prove a problem in the debugger, and goes through them a think at a time.
class WitnessPlayer : public QObject {
    Q_OBJECT

public:
    WitnessPlayer(OpenDocument& document, Playback& playback);

    /// The problem must be one of the document as it is now.
    void start(const Problem& problem);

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
