#pragma once

#include "debug/dry_run/dry_run.h"
#include "playback/playback.h"

namespace sandtable::ui {

/// Plays the inputs that prove a problem on the diagram, a think at a time.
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
    std::vector<TraceLine> m_lines;
    int m_next = 0;
    QTimer m_timer;
};

} // namespace sandtable::ui
