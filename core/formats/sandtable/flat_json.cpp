#include "formats/sandtable/flat_json.h"

#include <algorithm>

namespace sandtable {

int JsonValue::count() const {
    int count = 0;
    for ([[maybe_unused]] const JsonValue& value : *this)
        ++count;
    return count;
}

const JsonValue* JsonValue::find(std::string_view key) const {
    if (is(Kind::Object))
        for (const JsonValue& value : *this)
            if (value.key() == key)
                return &value;
    return nullptr;
}

FlatJson::FlatJson(const QByteArray& utf8) {
    const auto comesBeforeOne = [](char sign) { return sign == ',' || sign == ':' || sign == '[' || sign == '{'; };
    m_values.reserve(1 + std::ranges::count_if(utf8, comesBeforeOne));
    m_texts.reserve(utf8.size());
}

void FlatJson::addText(std::string_view text) {
    JsonValue& value = add(JsonValue::Kind::Text);
    value.m_text = m_texts.data() + m_texts.size();
    value.m_length = static_cast<int>(text.size());
    m_texts.insert(m_texts.end(), text.begin(), text.end());
}

void FlatJson::close() {
    m_open.back()->m_length = static_cast<int>(&m_values.back() - m_open.back());
    m_open.pop_back();
}

JsonValue& FlatJson::add(JsonValue::Kind kind) {
    JsonValue& value = m_values.emplace_back();
    value.m_kind = kind;
    return value;
}

} // namespace sandtable
