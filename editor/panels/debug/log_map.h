#pragma once

#include "playback/playback.h"
#include "render/map_painter.h"
#include "widgets/zoom_view.h"

namespace sandtable::ui {

/// The agents of a log as dots, where the game had them. A click follows one.
class LogMap : public ZoomView {
    Q_OBJECT

public:
    LogMap(const OpenDocument& document, Playback& playback);

    /// Whether the scenario's terrain could be that of the game.
    bool fitsTerrain() const;
    void setShowsTerrain(bool shows);
    /// In pixels. Nothing if the log does not tell where the agent is now.
    std::optional<QPointF> dotOf(int agent) const;

protected:
    QRectF sceneBounds() const override;
    double naturalZoom() const override { return 64; }
    std::unique_ptr<Gesture> beginGesture(QPointF point, Qt::KeyboardModifiers modifiers) override;
    void paintEvent(QPaintEvent* event) override;

private:
    bool showsTerrain() const { return m_showsTerrain && fitsTerrain(); }
    void paintGrid(QPainter& painter) const;
    void paintDots(QPainter& painter) const;

    const OpenDocument& m_document;
    Playback& m_playback;
    render::MapPainter m_painter;
    QRectF m_fitted;
    bool m_showsTerrain = true;
};

} // namespace sandtable::ui
