#pragma once

#include "preview/map_view.h"

#include <QToolBar>

namespace sandtable::ui {

/// What the designer does as a player: stepping through turns and taking a side, or building towers and calling
/// waves. It is there only for scenarios that have turns or waves.
class PlayBar : public QToolBar {
    Q_OBJECT

public:
    PlayBar(Playback& playback, MapView& view);

    /// For the menu.
    QList<QAction*> commands() const { return {m_nextMove, m_nextTurn, m_takeSide, m_endTurn, m_nextWave}; }

private:
    void refresh();
    void showTowers(const QList<UnitKind>& kinds);
    void stepUntil(const std::function<bool(const sim::World&)>& isDone);
    void stepMove();
    void stepTurn();
    void takeSide(bool takes);

    Playback& m_playback;
    MapView& m_view;
    QAction* m_nextMove;
    QAction* m_nextTurn;
    QAction* m_takeSide;
    QAction* m_endTurn;
    QAction* m_nextWave;
    QList<QAction*> m_towers;
    QList<UnitKind> m_shownKinds;
};

} // namespace sandtable::ui
