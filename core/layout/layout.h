#pragma once

#include <QDataStream>
#include <QDeadlineTimer>
#include <QList>
#include <QPointF>
#include <QProcess>
#include <QSizeF>

#include <atomic>
#include <tuple>

/// Measured boxes in, geometry out. Graphviz aborts on most charts with nested clusters, so it is only ever given
/// one flat level, with whatever is nested inside as a box of fixed size.
namespace sandtable::layout {

struct Link {
    int from = 0;
    int to = 0;
    QSizeF label{0, 0};

    static auto fieldsOf(auto& link) { return std::tie(link.from, link.to, link.label); }
};

struct Level {
    QList<QSizeF> boxes;
    QList<Link> links;
    int first = -1; ///< The box to start the flow with.
    bool topToBottom = false;
    bool isHurried = false; ///< Whether to take the cheapest engine.
    double boxGap = 29;     ///< Within a rank.
    double rankGap = 43;
    QList<int> ranks; ///< Of each box, from 0 and with none left out. Without them they follow from the links.
    QList<int> order; ///< With `ranks`: all boxes, in the order that those of a rank are to keep.

    static auto fieldsOf(auto& level) {
        return std::tie(level.boxes, level.links, level.first, level.topToBottom, level.isHurried, level.boxGap,
                        level.rankGap, level.ranks, level.order);
    }
};

struct Curve {
    QList<QPointF> points; ///< On the curve, without its ends. Empty where any direct line will do.
    QPointF label;         ///< Its centre.
    bool hasLabel = false;

    static auto fieldsOf(auto& curve) { return std::tie(curve.points, curve.label, curve.hasLabel); }
};

/// In the order of the level's boxes and links; y grows downwards.
struct Arrangement {
    QList<QPointF> centres;
    QList<Curve> curves;
    QList<int> ranks; ///< Empty where the engine has none.
    QString failure;

    static auto fieldsOf(auto& result) { return std::tie(result.centres, result.curves, result.ranks, result.failure); }
};

/// What goes through the pipe, field by field.
template <class T>
concept Piped = requires(T record) { T::fieldsOf(record); };

template <Piped T>
QDataStream& operator<<(QDataStream& out, const T& record) {
    return std::apply([&](const auto&... fields) -> QDataStream& { return (out << ... << fields); },
                      T::fieldsOf(record));
}

template <Piped T>
QDataStream& operator>>(QDataStream& in, T& record) {
    return std::apply([&](auto&... fields) -> QDataStream& { return (in >> ... >> fields); }, T::fieldsOf(record));
}

struct Options {
    /// By default sandtable-layout, beside the running program.
    QString program;
    int timeLimitMs = 30'000;
    int patienceMs = 2500; ///< After this, a level is begun again in a hurry.
    const std::atomic<bool>* cancelled = nullptr;
};

/// The numbers from 0 that are in the same order as these.
QList<int> withoutGaps(const QList<int>& ranks);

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
    /// The same for a level that can be done without: nothing if Graphviz fails on it.
    std::optional<Arrangement> tryToArrange(const Level& level);

private:
    /// Nothing if `patience` ends first, or if Graphviz crashes, as `dot` can on a large level.
    std::optional<Arrangement> ask(const Level& level, QDeadlineTimer patience);
    bool waitForMore(QDeadlineTimer patience);

    Options m_options;
    QDeadlineTimer m_deadline;
    QProcess m_process;
};

} // namespace sandtable::layout
