#pragma once

#include "render/figure.h"

namespace sandtable::render {

/// Keeps comments with their states across a layout, for which each frame becomes a group.
class CommentKeeper {
public:
    explicit CommentKeeper(const Machine& machine);

    /// What is to be laid out.
    const Machine& grouped() const { return m_grouped; }
    /// The machine's own diagram, from one of grouped().
    Diagram ungrouped(const Diagram& diagram) const;

private:
    void group(int frame);
    void follow(Machine& machine, int comment) const;

    const Machine& m_machine;
    Figure m_before;
    Machine m_grouped;
    QMap<int, StateId> m_groups; ///< By comment.
};

/// The outermost states that lie within a frame.
QList<StateId> statesFramedBy(const Machine& machine, const Figure& figure, int comment);

} // namespace sandtable::render
