#pragma once

#include "debug/log/log.h"

#include <simdjson.h>

#include <unordered_map>

namespace sandtable::logs {

/// Turns the flat list in a line into entries that the log keeps. Everything throws Error.
class EntryReader {
public:
    using Terms = std::vector<const Term*>;

    explicit EntryReader(Log& log) : m_log(log) {}

    /// From "sensor un distanceTo".
    const Term* termOf(std::string_view text);
    /// An entry begins with the number of one of `terms`, or in a snapshot with a term's text.
    void read(simdjson::dom::array list, const Terms& terms, Step& step);

private:
    using Place = simdjson::dom::array::iterator;

    simdjson::dom::element next();
    const Term* nextTerm(const Terms& terms, const Step& step);
    Value nextValue(char letter);
    Value list(char letter);
    Value unit(simdjson::dom::element token);
    Value position(simdjson::dom::element first);
    Value text(std::string_view utf8);
    void notePlace(QPointF place);
    const Value* kept(std::span<const Value> values);

    Log& m_log;
    Place m_at;
    Place m_end;
    std::vector<Value> m_values;
    std::vector<Value> m_members;
    std::unordered_map<std::string, const Term*> m_terms;
    std::unordered_map<std::string, Value> m_texts;
    std::unordered_map<std::string, Value> m_units;
};

/// Also of the texts that stand for infinity, or for a number's bits.
double numberIn(simdjson::dom::element token);

} // namespace sandtable::logs
