#pragma once

#include "deciding/recorded.h"

#include <array>
#include <charconv>

namespace by_hand {

/// A monster by hand that has its logging written into each branch. It writes the lines that the recorder does.
class LoggedMonster {
public:
    LoggedMonster(::Recorded::Host& host, std::function<void(std::string)> write)
        : m_host(&host), m_write(std::move(write)) {
        snapshot("start", "");
        m_entries = R"(8,"","Patrol")";
        log(0);
    }

    void think(double dt) {
        if (m_state == State::Attack) {
            attack();
        } else if (const bool isNear = m_host->PlayerIsNear(); m_state == State::Patrol) {
            m_entries = isNear ? R"(1,true,2,8,"Patrol","Attack")" : "1,false,3";
            m_state = isNear ? State::Attack : State::Patrol;
            isNear ? m_host->Growl() : m_host->Roam();
        } else if (isNear) {
            m_entries = "1,true,7";
            m_host->RunAway();
        } else {
            m_entries = R"(1,false,8,"Flee","Patrol")";
            m_state = State::Patrol;
        }
        log(std::lround(dt * 1000));
    }

private:
    enum class State { Patrol, Attack, Flee };

    static std::string& append(std::string& text, auto number) {
        std::array<char, 32> digits{};
        return text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
    }

    void attack() {
        const double health = m_host->OwnHealth();
        append(m_entries = "4,", health);
        if (health < 25) {
            m_state = State::Flee;
            m_entries += R"(,8,"Attack","Flee")";
        } else if (m_host->PlayerIsDead()) {
            m_state = State::Patrol;
            m_entries += R"(,5,true,8,"Attack","Patrol")";
        } else {
            m_entries += ",5,false,6";
            m_host->Strike();
        }
    }

    void snapshot(const std::string& kind, const std::string& memory) {
        std::string line = R"({"sandlog":1,"snapshot":")" + kind + R"(","agent":"Goblin","time":)";
        append(line, m_now) +=
            R"(,"hash":"000000000000","machine":"Recorded","words":["set n parameters.sight",)"
            R"("input b PlayerIsNear","action  Growl","action  Roam","input n OwnHealth","input b PlayerIsDead",)"
            R"("action  Strike","action  RunAway","change tt "],"memory":[)" +
            memory + "]}";
        m_due = m_now + 25 * std::ssize(line);
        m_last.clear();
        m_write(std::move(line));
    }

    static std::string opening(std::int64_t time) {
        std::string line;
        line.reserve(64);
        append(line += R"(["Goblin",)", time) += ',';
        return line;
    }

    void flush() {
        if (m_held == 0)
            return;
        std::string line = opening(m_from);
        append(append(line, std::exchange(m_held, 0)) += ',', m_step) += ']';
        m_write(std::move(line));
    }

    void log(std::int64_t step) {
        if (m_entries != m_last) {
            flush();
            m_write(std::move(((opening(m_now + step) += '[') += m_entries) += "]]"));
            m_last = m_entries;
        } else {
            if (step != m_step)
                flush();
            if (m_held++ == 0) {
                m_from = m_now;
                m_step = step;
            }
        }
        m_now += step;
        if (m_now >= m_due) {
            flush();
            constexpr std::array names{"Patrol", "Attack", "Flee"};
            snapshot("check", std::string(R"("state t ",")") + names[static_cast<int>(m_state)] + '"');
        }
    }

    ::Recorded::Host* m_host;
    std::function<void(std::string)> m_write;
    State m_state = State::Patrol;
    std::string m_entries;
    std::string m_last;
    std::int64_t m_now = 0;
    std::int64_t m_due = 0;
    std::int64_t m_held = 0;
    std::int64_t m_from = 0;
    std::int64_t m_step = 0;
};

} // namespace by_hand
