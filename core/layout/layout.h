#pragma once

#include <QDataStream>
#include <QDeadlineTimer>
#include <QList>
#include <QPointF>
#include <QProcess>
#include <QSizeF>

#include <atomic>

/// Measured boxes in, geometry out. Graphviz aborts on most charts with nested clusters, so it is only ever given
/// one flat level, with whatever is nested inside as a box of fixed size.
namespace sandtable::layout {

struct Link {
    int from = 0;
    int to = 0;
    QSizeF label{0, 0};
};

struct Level {
    QList<QSizeF> boxes;
    QList<Link> links;
    int first = -1; ///< The box to start the flow with.
    bool topToBottom = false;
    bool isHurried = false; ///< Whether to take the cheapest engine.
};

struct Curve {
    QList<QPointF> points; ///< On the curve, without its ends. Empty where any direct line will do.
    QPointF label;         ///< Its centre.
    bool hasLabel = false;
};

/// In the order of the level's boxes and links; y grows downwards.
struct Arrangement {
    QList<QPointF> centres;
    QList<Curve> curves;
    QString failure;
};

QDataStream& operator<<(QDataStream& out, const Link& link);
QDataStream& operator>>(QDataStream& in, Link& link);
QDataStream& operator<<(QDataStream& out, const Level& level);
QDataStream& operator>>(QDataStream& in, Level& level);
QDataStream& operator<<(QDataStream& out, const Curve& curve);
QDataStream& operator>>(QDataStream& in, Curve& curve);
QDataStream& operator<<(QDataStream& out, const Arrangement& arrangement);
QDataStream& operator>>(QDataStream& in, Arrangement& arrangement);

struct Options {
    /// By default sandtable-layout, beside the running program.
    QString program;
    int timeLimitMs = 30'000;
    int patienceMs = 2500; ///< After this, a level is begun again in a hurry.
    const std::atomic<bool>* cancelled = nullptr;
};

/// A Graphviz in a child process, which is killed when it overruns, is cancelled or is no longer needed.
class Graphviz {
public:
    /// The time limit runs from here, over all levels.
    explicit Graphviz(Options options = {});
    ~Graphviz();
    Graphviz(const Graphviz&) = delete;
    Graphviz& operator=(const Graphviz&) = delete;

    /// Blocks. Throws Error.
    Arrangement arrange(const Level& level);

private:
    /// Nothing if `patience` ends first, or if Graphviz crashes, as `dot` can on a large level.
    std::optional<Arrangement> ask(const Level& level, QDeadlineTimer patience);
    bool waitForMore(QDeadlineTimer patience);

    Options m_options;
    QDeadlineTimer m_deadline;
    QProcess m_process;
};

} // namespace sandtable::layout
