#pragma once

#include "debug/transcript.h"
#include "playback/playback.h"

#include <QTreeWidget>

namespace sandtable::ui {

/// What has happened, the latest at the bottom. What rewinding has left ahead is dim, and a click on a line goes there.
class TranscriptList : public QTreeWidget {
    Q_OBJECT

public:
    explicit TranscriptList(Playback& playback);

    /// `whenEmpty` says what to do next.
    void refresh(const QString& whenEmpty);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void addLine(const debug::TranscriptLine& line);
    void colourLines();
    void showPresent();

    Playback& m_playback;
    QList<debug::TranscriptLine> m_lines;
    int m_past = 0; ///< How many of them have happened.
    QString m_whenEmpty;
};

} // namespace sandtable::ui
