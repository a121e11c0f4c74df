#pragma once

#include "compiler/value.h"

#include <QPointF>

#include <deque>
#include <mutex>

namespace sandtable::logs {

/// Numbers the texts, units and positions of a log, so that equal ones are the same value. Any thread may use it.
class Things {
public:
    engine::Value text(const QString& text);
    QString textAt(int number) const;
    engine::Texts texts() const;
    /// Lets `use` add to the texts, as compiling does.
    void withTexts(const std::function<void(const std::shared_ptr<engine::Texts>&)>& use);

    /// A unit or army, or a position of which the game gives no coordinates.
    engine::Value named(const Literal& name);
    engine::Value at(QPointF coordinates);
    /// Its coordinates, name or number; nothing for the missing one.
    Literal literalOf(engine::Value thing) const;

private:
    engine::Value add(engine::Value& known, const Literal& thing);

    mutable std::mutex m_mutex;
    engine::Texts m_texts;
    std::deque<Literal> m_things{Literal()};
    QHash<QString, engine::Value> m_byName;
    QHash<double, engine::Value> m_byNumber;
    QHash<std::pair<double, double>, engine::Value> m_byCoordinates;
};

} // namespace sandtable::logs
