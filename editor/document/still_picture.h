#pragma once

#include "document/job.h"
#include "render/map_painter.h"
#include "render/versions/change_overlay.h"
#include "widgets/zoom_view.h"

namespace sandtable::ui {

/// A diagram or a map that can only be looked at. It is measured or decoded in the background.
class StillPicture : public ZoomView {
    Q_OBJECT

public:
    /// What a picture marks, and comes near enough to read.
    struct Emphasis {
        std::shared_ptr<const render::MachineChanges> changes; ///< On a diagram, all of which are marked,
        int change = -1;                                       ///< and the one that matters.
        QList<QRectF> areas;                                   ///< On a map, in world units.
    };

    StillPicture();

    /// The machine at this position, or in a document without machines the scenario.
    void showPart(const Document& document, int index, const Emphasis& emphasis);
    /// In place of a picture.
    void showText(const QString& text);
    bool isBusy() const { return m_job.isRunning(); }
    /// Where the emphasis lies in the scene. Null if there is none.
    QRectF focusArea() const;

protected:
    QRectF sceneBounds() const override;
    double naturalZoom() const override;
    std::unique_ptr<Gesture> beginGesture(QPointF /*point*/, Qt::KeyboardModifiers /*modifiers*/) override {
        return pan();
    }
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Shown {
        Document document;
        int index = 0;
        Emphasis emphasis;
        std::shared_ptr<const render::Figure> figure; ///< Null for a map.
        render::ChangeOverlay overlay;
        QImage sketch; ///< Of a figure that is too large to draw in a frame.
        std::shared_ptr<render::MapArt> art;

        const Machine& machine() const { return document.machines[index]; }
        const Scenario& scenario() const { return document.scenarios[index]; }
    };

    static Shown prepared(Shown shown, const render::Theme& colors);
    void frame();
    void paintDiagram(QPainter& painter) const;
    void paintAreas(QPainter& painter) const;

    std::optional<Shown> m_shown;
    QString m_text;
    render::MapPainter m_mapPainter;
    Job<Shown> m_job;
};

} // namespace sandtable::ui
