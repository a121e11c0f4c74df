#pragma once

#include "playback/playback.h"

class QComboBox;
class QLabel;
class QMenu;
class QSpinBox;
class QToolBar;

namespace sandtable::ui {

/// The Run menu, and its part of the toolbar.
class RunControls : public QObject {
    Q_OBJECT

public:
    RunControls(OpenDocument& document, Playback& playback, QMenu& menu, QToolBar& toolbar);

    void playOnSpace(const QList<QWidget*>& views);

private:
    void addCommands(QMenu& menu, QToolBar& toolbar);
    void addSettings(QMenu& menu, QToolBar& toolbar);
    void showScenario();
    void showClock();

    OpenDocument& m_document;
    Playback& m_playback;
    QAction* m_play = nullptr;
    QComboBox* m_scenarios;
    QSpinBox* m_seed;
    QLabel* m_clock;
    QLabel* m_status;
};

/// Adds a button that shows its title beside its icon.
void addWithText(QToolBar& toolbar, QAction* action);

} // namespace sandtable::ui
