#include "debug/log/log_reader.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "debug/log/entry_reader.h"

namespace sandtable::logs {
namespace {

using simdjson::dom::element;

Error damaged(const char* part) {
    return Error(Tr::tr("This line is damaged: its “%1” is missing or wrong.").arg(part));
}

template <class Wanted>
Wanted required(simdjson::simdjson_result<element> found, const char* part) {
    Wanted value{};
    if (found.get(value) != simdjson::SUCCESS)
        throw damaged(part);
    return value;
}

double millisecondsIn(simdjson::simdjson_result<element> found, const char* part) {
    constexpr double latest = 1e14;
    const double time = numberIn(required<element>(found, part));
    if (!(time >= 0 && time <= latest))
        throw damaged(part);
    return time;
}

} // namespace

/// Knows what each kind of line means.
class LogReader::Lines {
public:
    struct Taken {
        int agent = -1; ///< Of a line that is passed over.
        bool restarts = false;
    };

    explicit Lines(Log& log) : m_log(log), m_entries(log) {}

    /// Nothing if it is not JSON.
    std::optional<Taken> read(QByteArrayView line) {
        m_padded.resize(std::max<std::size_t>(m_padded.size(), line.size() + simdjson::SIMDJSON_PADDING));
        std::ranges::copy(line, m_padded.begin());
        element json;
        if (m_parser.parse(m_padded.data(), line.size(), false).get(json) != simdjson::SUCCESS)
            return std::nullopt;
        if (simdjson::dom::array parts; json.get(parts) == simdjson::SUCCESS)
            return readThinks(parts);
        return readSnapshot(json);
    }

private:
    struct Agent {
        int index = 0;
        Track* track = nullptr;
        std::optional<Step> think; ///< The latest since its snapshot.
    };

    Agent& addAgent(std::string_view name) {
        if (m_log.tracks.size() == limits::units)
            throw Error(Tr::tr("The log has more than %1 agents.").arg(limits::units));
        auto track = std::make_unique<Track>();
        track->name = QString::fromUtf8(name);
        Agent& agent = m_agents[std::string(name)] = {m_log.tracks.size(), track.get()};
        m_log.tracks.append(std::move(track));
        return agent;
    }

    static Step::Is kindOfSnapshot(element json) {
        double version = 0;
        if (json["sandlog"].get(version) != simdjson::SUCCESS)
            throw Error(Tr::tr("This is no line of a game's log."));
        if (version != formatVersion)
            throw Error(Tr::tr("The log has version %1 of the format, and this Sandtable reads version %2.")
                            .arg(numberText(version), QString::number(formatVersion)));
        const auto kind = required<std::string_view>(json["snapshot"], "snapshot");
        if (kind != "start" && kind != "join" && kind != "check")
            throw damaged("snapshot");
        return kind == "start" ? Step::Is::Start : kind == "join" ? Step::Is::Join : Step::Is::Check;
    }

    Taken readSnapshot(element json) {
        Step step{.is = kindOfSnapshot(json)};
        const auto name = required<std::string_view>(json["agent"], "agent");
        Heading heading{QString::fromUtf8(required<std::string_view>(json["machine"], "machine")),
                        QString::fromUtf8(required<std::string_view>(json["hash"], "hash")),
                        json["crew"].error() == simdjson::SUCCESS, json["floats"].error() == simdjson::SUCCESS};
        step.clock = millisecondsIn(json["time"], "time");
        EntryReader::Terms& terms = heading.terms;
        for (const element word : required<simdjson::dom::array>(json["words"], "words"))
            terms.push_back(m_entries.termOf(required<std::string_view>(element(word), "words")));
        m_entries.read(required<simdjson::dom::array>(json["memory"], "memory"), terms, step);

        const bool hasSince = json["since"].error() == simdjson::SUCCESS;
        const std::optional<double> since =
            hasSince ? std::optional(millisecondsIn(json["since"], "since")) : std::nullopt;
        const auto known = m_agents.find(std::string(name));
        const bool restarts = known != m_agents.end() && step.is == Step::Is::Start && isRestart(known->second, since);
        if (restarts)
            m_runBegins = m_log.latest + 1;
        heading.offset = offsetOf(known == m_agents.end() ? nullptr : &known->second, step, since);
        step.heading = &m_log.headings.emplace_back(heading);
        checkSpan(step);
        Agent& agent = known == m_agents.end() ? addAgent(name) : known->second;
        add(agent, step);
        agent.think.reset();
        return {agent.index, restarts};
    }

    static Milliseconds lastTimeOf(const Agent& agent) {
        const Step& last = agent.track->steps.back();
        return last.timeAt(last.count - 1);
    }

    /// Without the game's time, only the first agent tells a new run from a unit that comes back.
    bool isRestart(const Agent& agent, std::optional<double> since) const {
        return since ? m_runBegins + static_cast<Milliseconds>(*since) < lastTimeOf(agent) : agent.index == 0;
    }

    /// An agent that does not say when it starts does so where the log has got to.
    Milliseconds offsetOf(const Agent* agent, const Step& step, std::optional<double> since) const {
        const Milliseconds clock = step.clockAt(0);
        if (agent && step.is == Step::Is::Check)
            return agent->track->steps.back().heading->offset;
        const Milliseconds wanted = since                        ? m_runBegins + static_cast<Milliseconds>(*since)
                                    : step.is == Step::Is::Start ? std::max(m_log.latest, m_runBegins) - clock
                                    : agent                      ? agent->track->steps.back().heading->offset
                                                                 : m_runBegins;
        // A saved game that is loaded sets the clock back.
        return agent ? std::max(wanted, lastTimeOf(*agent) - clock) : wanted;
    }

    Taken readThinks(simdjson::dom::array parts) {
        const auto known = m_agents.find(std::string(required<std::string_view>(parts.at(0), "agent")));
        Step step{.clock = millisecondsIn(parts.at(1), "time")};
        if (known == m_agents.end())
            return {};
        Agent& agent = known->second;
        step.heading = agent.track->steps.back().heading;
        if (parts.size() == 2) {
            step.is = Step::Is::End;
        } else if (parts.size() == 3) {
            m_entries.read(required<simdjson::dom::array>(parts.at(2), "entries"), step.heading->terms, step);
        } else {
            const double count = millisecondsIn(parts.at(2), "count");
            if (!agent.think || count < 1)
                throw damaged("count");
            step = {step.heading,
                    agent.think->entries,
                    step.clock,
                    millisecondsIn(parts.at(3), "step"),
                    0,
                    agent.think->size,
                    static_cast<int>(std::min<double>(count, limits::logThinks + 1)),
                    Step::Is::Repeat};
        }
        checkSpan(step);
        add(agent, step);
        if (step.is == Step::Is::Think)
            agent.think = step;
        return {agent.index};
    }

    void checkSpan(const Step& step) {
        const double first = static_cast<double>(step.heading->offset) + step.clock;
        const double span = std::max(static_cast<double>(m_log.latest), first + step.count * step.every) -
                            std::min(static_cast<double>(m_log.earliest), first);
        if (span > limits::logHours * 3600e3)
            throw Error(Tr::tr("The log lasts longer than %1 hours.").arg(limits::logHours));
        m_thinks += step.count;
        if (m_thinks > limits::logThinks)
            throw Error(Tr::tr("The log has more than %1 million thinks.").arg(limits::logThinks / 1'000'000));
    }

    void add(Agent& agent, Step step) {
        if (agent.track->steps.size() > 0) {
            const Milliseconds gap = step.timeAt(0) - lastTimeOf(agent);
            if (gap < 0)
                throw Error(Tr::tr("The clock of “%1” goes backwards here. Do two agents have that name?")
                                .arg(agent.track->name));
            if (gap > 0 && agent.think)
                m_log.shortestGap = std::min(m_log.shortestGap, gap);
        }
        step.notBefore = m_log.playedUntil + 1;
        m_log.earliest = std::min(m_log.earliest, step.timeAt(0));
        m_log.latest = std::max(m_log.latest, step.timeAt(step.count - 1));
        m_log.latestDue = std::max(m_log.latest, step.notBefore);
        agent.track->steps.append(step);
    }

    Log& m_log;
    EntryReader m_entries;
    simdjson::dom::parser m_parser;
    std::vector<char> m_padded;
    std::unordered_map<std::string, Agent> m_agents;
    Milliseconds m_runBegins = 0;
    std::int64_t m_thinks = 0;
};

LogReader::LogReader() : m_lines(std::make_unique<Lines>(*m_log)) {}

LogReader::~LogReader() = default;

QString LogReader::noteOnOrphans() const {
    return m_orphans == 0 ? QString()
                          : Tr::tr("Lines before their agent's first snapshot are passed over: %1.").arg(m_orphans);
}

void LogReader::readLine(QByteArrayView line) {
    const std::int64_t begins = std::exchange(m_bytes, m_bytes + line.size() + 1);
    // Windows' tools put a byte-order mark at the start.
    line = line.sliced(line.startsWith("\xEF\xBB\xBF") ? 3 : 0).trimmed();
    if (line.isEmpty())
        return;
    const std::optional<Lines::Taken> taken = m_lines->read(line);
    // A log that has been cut to size may begin in the middle of a line.
    if (!taken && (m_line > 1 || line.startsWith("\xFF\xFE") || line.startsWith("\xFE\xFF")))
        throw Error(m_log->tracks.size() == 0
                        ? Tr::tr("This is not a game's log, which has a JSON value in UTF-8 on each line.")
                        : Tr::tr("This line is damaged: it is not JSON in UTF-8."));
    if (!taken || taken->agent < 0) {
        ++m_orphans;
        return;
    }
    if (taken->restarts)
        m_restartsAt = begins;
    if (onLine)
        onLine(taken->agent, line);
}

void LogReader::read(QByteArrayView bytes) {
    try {
        for (qsizetype end = 0; !bytes.isEmpty(); bytes = bytes.sliced(end + 1)) {
            end = bytes.indexOf('\n');
            if (m_rest.size() + (end < 0 ? bytes.size() : end) > limits::logLineBytes) {
                ++m_line;
                throw Error(Tr::tr("This line is longer than %1 MB.").arg(limits::logLineBytes >> 20));
            }
            if (end < 0) {
                m_rest.append(bytes);
                return;
            }
            ++m_line;
            if (m_rest.isEmpty())
                readLine(bytes.first(end));
            else
                readLine(std::exchange(m_rest, {}).append(bytes.first(end)));
        }
    } catch (Error& error) {
        error.line = m_line;
        throw;
    }
}

void LogReader::finish() {
    simdjson::dom::parser parser;
    if (parser.parse(m_rest.constData(), m_rest.size()).error() == simdjson::SUCCESS)
        read("\n");
    if (m_line == 0 && m_rest.contains('\r'))
        throw Error(Tr::tr("The log's lines end with a carriage return alone. JSON Lines need a line feed."));
    if (m_log->tracks.size() == 0)
        throw Error(m_bytes + m_rest.size() == 0
                        ? Tr::tr("The log is empty.")
                        : Tr::tr("The log has no snapshot to begin at. It is cut too short, or is not a game's log."));
}

std::shared_ptr<Log> readLog(QByteArrayView bytes) {
    LogReader reader;
    reader.read(bytes);
    reader.finish();
    return reader.log();
}

} // namespace sandtable::logs
