// {{banner}}
// That is empty if the machine did the same.

#pragma once

#include "__File__.h"

#include <algorithm>
#include <optional>

// {{hideMacros}}
namespace __Class__SelfTest {

// A number, a text, or the end of a row.
struct Cell {
    constexpr Cell() : isEnd(true) {}
    constexpr Cell(int value) : number(value) {}
    constexpr Cell(double value) : number(value) {}
    constexpr Cell(const char* value) : text(value) {}

    double number = 0;
    const char* text = "";
    bool isEnd = false;
};

inline constexpr Cell tape[] = {
    // {{tape}}
};

struct Token {
    double number;
    std::string text;

    bool operator==(const Token& other) const {
        return text == other.text && (number == other.number || (std::isnan(number) && std::isnan(other.number)));
    }
};
using Row = std::vector<Token>;

struct Reader {
    Row row;
    std::size_t at = 0;

    Token token() { return at < row.size() ? row[at++] : Token{}; }
    template <class Value>
    Value next();
};

inline void add(Row& row, double value) { row.push_back({value, ""}); }
inline void add(Row& row, const std::string& value) { row.push_back({0, value}); }
inline void read(Reader& reader, double& value) { value = reader.token().number; }
inline void read(Reader& reader, bool& value) { value = reader.token().number != 0; }
inline void read(Reader& reader, std::string& value) { value = reader.token().text; }
// {{if unit}}
inline void add(Row& row, __Class__::Unit value) { add(row, static_cast<double>(value.id)); }
inline void read(Reader& reader, __Class__::Unit& value) { value.id = static_cast<std::int64_t>(reader.token().number); }
// {{end}}
// {{if army}}
inline void add(Row& row, __Class__::Army value) { add(row, static_cast<double>(value.id)); }
inline void read(Reader& reader, __Class__::Army& value) { value.id = static_cast<std::int64_t>(reader.token().number); }
// {{end}}
// {{if position}}

inline void add(Row& row, __Class__::Position value) {
    for (const double number : {1.0, value.x, value.y}) {
        add(row, value.exists() ? number : 0);
    }
}

inline void read(Reader& reader, __Class__::Position& value) {
    const bool exists = reader.token().number != 0;
    const double x = reader.token().number;
    const double y = reader.token().number;
    value = exists ? __Class__::Position(x, y) : __Class__::Position();
}
// {{end}}

template <class Enum, class = std::enable_if_t<std::is_enum_v<Enum>>>
void add(Row& row, Enum value) {
    add(row, __Class__::nameOf(value));
}

template <class Enum, class = std::enable_if_t<std::is_enum_v<Enum>>>
void read(Reader& reader, Enum& value) {
    for (const std::string name = reader.token().text; !name.empty() && __Class__::nameOf(value) != name;) {
        value = static_cast<Enum>(static_cast<int>(value) + 1);
    }
}

template <class Member>
void add(Row& row, const std::vector<Member>& group) {
    add(row, static_cast<double>(group.size()));
    for (const Member& member : group) {
        add(row, member);
    }
}

template <class Member>
void read(Reader& reader, std::vector<Member>& group) {
    group.resize(static_cast<std::size_t>(reader.token().number));
    for (Member& member : group) {
        read(reader, member);
    }
}

template <class Value>
Value Reader::next() {
    Value value{};
    read(*this, value);
    return value;
}

template <class... Values>
Row rowOf(const Values&... values) {
    Row row;
    (add(row, values), ...);
    return row;
}

struct Expectations {
    std::vector<Row> calls;
    std::map<std::string, Row> shared;
    std::string failure;
    // {{if claims}}
    __Class__::Claims claims;
    std::vector<__Class__> rivals;
    // {{end}}

    // Questions may come in any order. Actions and random numbers may not.
    template <class... Values>
    Reader answer(const char* name, const Values&... values) {
        const Row call = rowOf(name, values..., "=");
        bool isNext = true;
        for (auto row = calls.begin(); row != calls.end(); ++row) {
            const std::string kind = row->front().text;
            const bool isFree = kind == "ask" || kind == "know";
            if ((isFree || isNext) && row->size() > call.size() && std::equal(call.begin(), call.end(), row->begin() + 1)) {
                const Reader reader{*row, call.size() + 1};
                if (kind != "know") {
                    calls.erase(row);
                }
                return reader;
            }
            isNext = isNext && isFree;
        }
        fail(std::string("did not expect this call of ") + name);
        return {};
    }

    template <class Value>
    Reader sharedValue(const std::string& name, const Value& initial) {
        return {shared.count(name) > 0 ? shared[name] : rowOf(initial)};
    }

    void fail(const std::string& what) { failure = failure.empty() ? what : failure; }
};

struct Replay : __Class__::Host {
    Expectations test_;

    // {{methods}}
};

inline void play(const Row& row, Replay& host, std::optional<__Class__>& machine) {
    Reader reader{row};
    const std::string kind = reader.token().text;
    const Row values(row.begin() + 1, row.end());
    Row actual;
    if (kind == "start") {
        machine.emplace(host);
    // {{if claims}}
    } else if (kind == "retire") {
        for (; !host.test_.rivals.empty(); host.test_.rivals.pop_back()) {
            host.test_.rivals.back().retire();
        }
    // {{end}}
    } else if (kind == "reload") {
        // {{if claims}}
        host.test_.rivals.push_back(*machine);
        // {{end}}
        machine = __Class__::load(host, machine->save());
    } else if (kind == "think") {
        machine->think(reader.next<double>());
    } else if (kind == "send") {
        const std::string name = reader.token().text;
        // {{sends}}
        machine->send(name);
    } else if (kind == "active") {
        if (!host.test_.calls.empty() && host.test_.calls.back()[0].text != "know") {
            host.test_.fail("missed a call of " + host.test_.calls.back()[1].text);
        }
        for (const __Class__::State state : machine->active()) {
            add(actual, state);
        }
        if (actual != values) {
            host.test_.fail("is not in " + values.front().text);
        }
    } else if (kind == "variable") {
        const std::string name = reader.token().text;
        // {{variables}}
        if (actual != values) {
            host.test_.fail(name + " differs");
        }
    } else {
        host.test_.calls.push_back(row);
    }
}

inline std::string run() {
    Replay host;
    std::optional<__Class__> machine;
    int thinks = 0;
    Row row;
    for (const Cell& cell : tape) {
        if (!cell.isEnd) {
            row.push_back({cell.number, cell.text});
            continue;
        }
        play(row, host, machine);
        if (!host.test_.failure.empty()) {
            return "After " + std::to_string(thinks) + " thinks: " + host.test_.failure;
        }
        thinks += row.front().text == "think" ? 1 : 0;
        row.clear();
    }
    return {};
}

} // namespace __Class__SelfTest
// {{showMacros}}
