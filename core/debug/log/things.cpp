#include "debug/log/things.h"

#include "base/lists.h"

namespace sandtable::logs {

using engine::Value;

Value Things::text(const QString& text) {
    const std::scoped_lock lock(m_mutex);
    return Value::ofIndex(m_texts.intern(text));
}

QString Things::textAt(int number) const {
    const std::scoped_lock lock(m_mutex);
    return m_texts[number];
}

engine::Texts Things::texts() const {
    const std::scoped_lock lock(m_mutex);
    return m_texts;
}

void Things::withTexts(const std::function<void(const std::shared_ptr<engine::Texts>&)>& use) {
    const std::scoped_lock lock(m_mutex);
    const auto texts = std::make_shared<engine::Texts>(m_texts);
    use(texts);
    m_texts = *texts;
}

Value Things::add(Value& known, const Literal& thing) {
    if (known == Value()) {
        known = Value::ofIndex(countOf(m_things));
        m_things.push_back(thing);
    }
    return known;
}

Value Things::named(const Literal& name) {
    const std::scoped_lock lock(m_mutex);
    const auto* number = std::get_if<double>(&name);
    return add(number ? m_byNumber[*number] : m_byName[literalText(name)], name);
}

Value Things::at(QPointF coordinates) {
    // Adding 0 makes 0 of -0.
    coordinates += QPointF(0, 0);
    const std::scoped_lock lock(m_mutex);
    return add(m_byCoordinates[{coordinates.x(), coordinates.y()}], coordinates);
}

Literal Things::literalOf(Value thing) const {
    const std::scoped_lock lock(m_mutex);
    return m_things[thing.index()];
}

} // namespace sandtable::logs
