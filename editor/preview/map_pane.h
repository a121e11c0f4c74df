#pragma once

#include "preview/map_view.h"

class QComboBox;
class QLabel;
class QToolBar;

namespace sandtable::ui {

/// The map with its tools above it and a line of help below.
class MapPane : public QWidget {
    Q_OBJECT

public:
    MapPane(OpenDocument& document, Playback& playback);

    MapView& view() const { return *m_view; }
    /// For the Scenario menu.
    QList<QAction*> tools() const { return m_tools + m_commands; }

private:
    void addTool(const QString& title, const QString& iconName, const QString& help, MapTool::Kind kind,
                 PieceType piece = PieceType::Unit);
    QWidget* makeBrushBar();
    void showTerrain();
    void showTool();
    void showRun();
    QAction* addCommands();

    OpenDocument& m_document;
    Playback& m_playback;
    MapView* m_view;
    QToolBar* m_bar;
    QList<QAction*> m_tools;
    QList<QAction*> m_commands;
    QWidget* m_waves;
    QComboBox* m_terrain;
    QWidget* m_brushBar;
    QLabel* m_hint;
    QList<Terrain> m_shownTerrain;
};

} // namespace sandtable::ui
