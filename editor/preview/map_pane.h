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
    const QList<QAction*>& tools() const { return m_tools; }

private:
    void addTool(const QString& title, const QString& iconName, const QString& help, MapTool::Kind kind,
                 PieceType piece = PieceType::Unit);
    QWidget* makeBrushBar();
    void showTerrain();
    void showTool();
    void showHint();

    OpenDocument& m_document;
    Playback& m_playback;
    MapView* m_view;
    QToolBar* m_bar;
    QList<QAction*> m_tools;
    QComboBox* m_terrain;
    QWidget* m_brushBar;
    QLabel* m_hint;
    QList<Terrain> m_shownTerrain;
};

} // namespace sandtable::ui
