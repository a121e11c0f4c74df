#pragma once

#include "animation/subject.h"
#include "debug/trail.h"
#include "render/figure.h"
#include "render/map_painter.h"

namespace sandtable::animation {

/// Draws moments of a run, with what lingers of the ticks before them: blows, words, flashes and trails.
class FramePainter {
public:
    /// A diagram without positions is laid out. Throws Error.
    FramePainter(Subject subject, double speed);

    QSize size() const { return {m_subject.width, m_caption.bottom() + 1}; }
    void noteTick(const sim::Debuggee& debuggee);
    /// For the commands that follow a tick, too.
    void noteFirings(const sim::Debuggee& debuggee);
    QImage paint(const sim::Debuggee& debuggee);

private:
    void arrange();
    /// Null while the agent is not there, or runs another machine than the one that is drawn.
    const engine::Program* programIn(const sim::Debuggee& debuggee) const;
    void paintGround(QPainter& painter, const sim::Simulation& simulation);
    void paintDiagram(QPainter& painter, const sim::Debuggee& debuggee) const;
    void paintCaption(QPainter& painter, const sim::Debuggee& debuggee) const;

    Subject m_subject;
    double m_speed;
    render::Figure m_figure;
    QRect m_ground; ///< Empty if it is not shown, as is the next.
    QRect m_diagram;
    QRect m_caption;
    render::MapPainter m_map;
    std::vector<render::Effect> m_effects;
    QHash<TransitionId, debug::Tick> m_firings;
    debug::Trail m_trail;
};

} // namespace sandtable::animation
