#pragma once

#include "layout/layout.h"
#include "render/figure.h"
#include <QHash>

namespace sandtable::render {

/// How Graphviz is asked to arrange the children of one state.
struct LevelPlan {
    bool isDownwards = false;
    bool isTight = false;
    bool isMirrored = false;
    int stretches = 0; ///< Into which the flow is cut; 0 for as many as suit the pane.
    QList<int> ranks;  ///< Of the states that boxesOf() lists. Without them Graphviz chooses.
    QList<int> order;  ///< Of the same, across the flow.
    bool isBackwards = false;

    bool operator==(const LevelPlan&) const = default;
};

/// All the choices that a layout follows from.
struct Plan {
    Diagram diagram; ///< With columns and widths of text, but no position, bend or place of a label.
    QMap<StateId, LevelPlan> levels;

    bool operator==(const Plan&) const = default;
};

/// The states whose children are placed freely, the deepest first.
QList<StateId> levelsOf(const Machine& machine);
/// Its children, and at the top "Any state" if an arrow starts there.
QList<StateId> boxesOf(const Machine& machine, StateId level);

/// Carries out plans for one machine, level by level and children first. It remembers Graphviz's answers.
class Arranger {
public:
    Arranger(const Machine& machine, layout::Graphviz& graphviz, QSizeF pane)
        : m_machine(machine), m_graphviz(graphviz), m_pane(pane), m_levels(levelsOf(machine)) {}

    struct Result {
        Diagram diagram;
        QMap<StateId, QList<int>> ranks; ///< That each level was given.
    };

    /// Throws Error.
    Result arrange(const Plan& plan);
    /// The same, but nothing if Graphviz fails on a level.
    std::optional<Result> tryToArrange(const Plan& plan) { return run(plan, false); }

private:
    std::optional<Result> run(const Plan& plan, bool insists);
    std::optional<layout::Arrangement> ask(const layout::Level& level, bool insists);

    const Machine& m_machine;
    layout::Graphviz& m_graphviz;
    QSizeF m_pane;
    QList<StateId> m_levels;
    QHash<QByteArray, std::optional<layout::Arrangement>> m_answers;
};

} // namespace sandtable::render
