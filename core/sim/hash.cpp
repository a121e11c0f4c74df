#include "sim/hash.h"

#include "base/lists.h"
#include "sim/buffs.h"
#include "sim/claims.h"
#include "sim/events.h"
#include "sim/tasks.h"

#include <QCryptographicHash>
#include <QtEndian>

#include <cfloat>

namespace sandtable::sim {
namespace {

static_assert(FLT_EVAL_METHOD == 0, "Runs would differ from other systems'. On 32-bit x86, compile for SSE2.");

/// Values in a row, in a form that is the same on every system. Whole numbers and truths count as numbers.
class Encoding {
public:
    const QByteArray& bytes() const { return m_bytes; }

    Encoding& operator<<(double number) {
        constexpr quint64 anyNaN = 0x7ff8000000000000;
        const quint64 bits = number == 0 ? 0 : std::isnan(number) ? anyNaN : std::bit_cast<quint64>(number);
        const auto ordered = std::bit_cast<std::array<char, sizeof bits>>(qToBigEndian(bits));
        m_bytes.append(ordered.data(), ordered.size());
        return *this;
    }
    Encoding& operator<<(QPointF point) { return *this << point.x() << point.y(); }
    Encoding& operator<<(const QString& text) { return *this << text.toUtf8(); }
    Encoding& operator<<(const QByteArray& bytes) {
        *this << countOf(bytes);
        m_bytes += bytes;
        return *this;
    }
    /// In no order of their own.
    Encoding& operator<<(std::vector<Encoding> parts) {
        std::ranges::sort(parts, {}, &Encoding::m_bytes);
        *this << countOf(parts);
        for (const Encoding& part : parts)
            *this << part.m_bytes;
        return *this;
    }

private:
    QByteArray m_bytes;
};

/// Changing what this writes, or in which order, calls for a new `hashVersion`.
class Observation {
public:
    explicit Observation(const World& world) : m_world(world), m_setup(*world.setup) {}

    Encoding whole() const {
        Encoding out;
        out << toSeconds(m_setup.timeAt(m_world.tick)) << units() << armies() << takenItems() << teams();
        out << m_world.waves.begun << m_world.waves.appeared << m_world.waves.kills << m_world.waves.leaks;
        out << m_world.turn.round << m_world.turn.points;
        identify(out, m_world.turn.agent == none ? nullptr : &m_world.units[m_world.agents[m_world.turn.agent].unit]);
        return out;
    }

private:
    /// The fallen who are not pieces only wait for their slot to be used again.
    static bool isThere(const Unit& unit) { return unit.isAlive() || unit.piece != none; }

    QString pieceName(int piece) const { return piece == none ? QString() : m_setup.piece(piece).name; }
    QString teamName(int team) const {
        return team < m_setup.scenario.teams.size() ? m_setup.scenario.teams[team].name : QString();
    }

    void identify(Encoding& out, const Unit* unit) const {
        const bool exists = unit && isThere(*unit);
        out << exists;
        if (exists)
            out << pieceName(unit->piece) << m_setup.kinds[unit->kind].name << teamName(unit->team) << unit->position;
    }

    void identify(Encoding& out, const Army* army) const {
        out << (army != nullptr);
        if (army)
            out << pieceName(army->piece) << teamName(army->team) << army->anchor;
    }

    Encoding named(const QString& name, expr::Type type, Value value) const {
        Encoding out;
        out << name;
        switch (type.base) {
        case expr::Base::Bool: out << value.truth(); break;
        case expr::Base::Number: out << value.number(); break;
        case expr::Base::Position: out << positionIn(value); break;
        case expr::Base::Unit: identify(out, m_world.find(value)); break;
        case expr::Base::Army: identify(out, slotIn(value) < 0 ? nullptr : &m_world.armies[slotIn(value)]); break;
        case expr::Base::Text:
        case expr::Base::Enum: out << (*m_setup.texts)[value.index()]; break;
        case expr::Base::Group: // No variable keeps these.
        case expr::Base::Spots:
        case expr::Base::Unknown:
        case expr::Base::Nothing: break;
        }
        return out;
    }

    /// Outcomes, tasks, claims and kept events.
    std::vector<Encoding> progressOf(int agent) const {
        const engine::Program& program = *m_world.programOf(agent);
        const engine::ConstMemory memory = m_world.memoryOf(agent);
        std::vector<Encoding> all;
        const auto add = [&](const char* what, const QString& name, int number) {
            all.emplace_back() << QString(what) << name << number;
        };
        engine::forEachActive(program, memory, [&](int state) {
            if (const engine::Outcome outcome = engine::outcomeOf(program, memory, state);
                outcome != engine::Outcome::None)
                add("succeeded", program.nameOf(state), outcome == engine::Outcome::Succeeded);
            if (awaitsTask(program, memory, state))
                add("task", program.nameOf(state),
                    static_cast<int>(statusOf(m_world, agent, program.states[state].outcome.task)));
        });
        forEachClaim(m_world, agent, [&](int state, Value claimed) {
            all.push_back(named("claim", claimTypeOf(program, state), claimed));
        });
        for (int event = 0; event < countOf(program.events); ++event)
            if (const int waiting = arrivalsWaiting(program, memory, event);
                waiting > 0 && program.events[event].isKept())
                add("waiting", program.events[event].name, waiting);
        return all;
    }

    /// With the shared variables as this agent sees them.
    void addMachine(Encoding& out, int index) const {
        std::vector<Encoding> states;
        std::vector<Encoding> variables;
        if (const engine::Program* program = m_world.programOf(index)) {
            const engine::ConstMemory memory = m_world.memoryOf(index);
            for (const int state : engine::activeLeaves(*program, memory))
                states.emplace_back() << program->nameOf(state);
            for (int number = 0; number < countOf(program->variables); ++number) {
                const engine::Datum& datum = program->variables[number];
                const Value value = datum.scope == Scope::Agent
                                        ? memory[datum.slot]
                                        : m_world.shared[sharedIndex(m_setup, m_world.agents[index], number)];
                variables.push_back(named(datum.name, datum.type, value));
            }
            // As one more variable, so that a machine without any of these hashes as it always has.
            if (std::vector<Encoding> progress = progressOf(index); !progress.empty())
                variables.emplace_back() << QString() << std::move(progress);
        }
        out << std::move(states) << std::move(variables);
    }

    void addSkillsAndItems(Encoding& out, const Unit& unit) const {
        const Hero hero = unit.hero == none ? Hero() : m_world.heroes[unit.hero];
        std::vector<Encoding> skills;
        for (const QString& skill : m_setup.kinds[unit.ownKind].skills) {
            const int rank = hero.ranks[skills.size()];
            skills.emplace_back() << skill << rank;
        }
        // Among the skills, so that a unit without a buff hashes as it always has.
        for (const Buff& buff : buffsOn(m_world, unit))
            skills.emplace_back() << m_setup.skills[buff.skill].name << buff.amount << toSeconds(buff.endsAt);
        std::vector<Encoding> items;
        for (const int item : hero.pockets)
            if (item != none)
                items.emplace_back() << m_setup.items[item].name;
        out << hero.experience << std::move(skills) << std::move(items);
    }

    std::vector<Encoding> units() const {
        std::vector<Encoding> all;
        for (const Unit& unit : m_world.units) {
            if (!isThere(unit))
                continue;
            Encoding& out = all.emplace_back();
            identify(out, &unit);
            identify(out, unit.army == none ? nullptr : &m_world.armies[unit.army]);
            out << unit.facing << unit.health << unit.maxHealth << unit.mana << unit.level
                << (clockOf(m_setup, m_world) < unit.stunnedUntil);
            addSkillsAndItems(out, unit);
            addMachine(out, unit.agent);
        }
        return all;
    }

    std::vector<Encoding> armies() const {
        std::vector<Encoding> all;
        for (const Army& army : m_world.armies) {
            Encoding& out = all.emplace_back();
            identify(out, &army);
            out << army.home << army.range << army.radius << army.strength;
            addMachine(out, army.agent);
        }
        return all;
    }

    std::vector<Encoding> takenItems() const {
        std::vector<Encoding> all;
        for (const int item : m_setup.itemPieces)
            if (m_world.pieceStates[item].taken != 0)
                all.emplace_back() << pieceName(item) << m_setup.piece(item).at;
        return all;
    }

    std::vector<Encoding> teams() const {
        std::vector<Encoding> all;
        for (int team = 0; team < m_setup.teamCount(); ++team) {
            std::vector<Encoding> resources;
            for (int index = 0; index < m_setup.resources.size(); ++index)
                resources.emplace_back() << m_setup.resources[index]
                                         << m_world.resources[team * m_setup.resources.size() + index];
            std::vector<Encoding> upgrades;
            for (int kind = 0; kind < m_setup.kinds.size(); ++kind)
                if (const int levels = m_world.upgrades[team * m_setup.kinds.size() + kind]; levels > 0)
                    upgrades.emplace_back() << m_setup.kinds[kind].name << levels;
            all.emplace_back() << teamName(team) << std::move(resources) << std::move(upgrades);
        }
        return all;
    }

    const World& m_world;
    const Setup& m_setup;
};

} // namespace

QString hashOf(const World& world) {
    return QCryptographicHash::hash(Observation(world).whole().bytes(), QCryptographicHash::Sha256).left(8).toHex();
}

} // namespace sandtable::sim
