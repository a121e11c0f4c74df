#pragma once

#include "animation/animation.h"
#include "document/job.h"

#include <QDialog>
#include <QTimer>

class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QSpinBox;

namespace sandtable::ui {

class Playback;
class Progress;

/// Saves a stretch of the run that is shown as a GIF. It is accepted once the file is there.
class AnimationDialog : public QDialog {
    Q_OBJECT

public:
    /// `playback` has a run that has got past its start. `path` is the file to propose.
    AnimationDialog(const Playback& playback, animation::Subject subject, QString path, QWidget* parent);

    /// Says what was saved.
    const QString& outcome() const { return m_outcome; }
    void done(int result) override;

private:
    /// The first frame, or the last.
    struct End {
        QLabel* picture = nullptr;
        QDoubleSpinBox* seconds = nullptr;
        Job<QImage> painting;
    };

    QWidget* makeEnd(End& end, const QString& title, const QString& help, debug::Tick tick);
    QWidget* makeChoices();
    double secondsAt(debug::Tick tick) const;
    debug::Tick tickAt(double seconds) const;
    animation::Subject subject() const;
    animation::Clip clip() const;
    void followChoices();
    void preview(End& end);
    void describe(const QString& failure = {});
    void save();
    void setSaving(bool isSaving);

    const Playback& m_playback;
    animation::Subject m_subject;
    QString m_path;
    int m_ticksPerSecond;
    double m_origin; ///< The seconds at tick 0, since a game's log can begin at any time.
    End m_from;
    End m_to;
    QSize m_size; ///< Of a frame. Invalid until one has been drawn.
    QWidget* m_fields;
    QComboBox* m_showing;
    QSpinBox* m_width;
    QComboBox* m_speed;
    QLabel* m_summary;
    Progress* m_progress;
    QPushButton* m_save = nullptr;
    QTimer m_resting;
    Job<QString> m_saving;
    QString m_outcome;
};

} // namespace sandtable::ui
