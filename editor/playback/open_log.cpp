#include "playback/open_log.h"

#include "base/random.h"

#include <QFileInfo>

namespace sandtable::ui {
namespace {

/// At one go, so that the window still answers after a game has written much.
constexpr std::int64_t mostBytesRead = 1 << 20;

} // namespace

std::shared_ptr<OpenLog> OpenLog::ofFile(const QString& path, const Document& document, const Cancelled& cancelled) {
    auto opened = std::make_shared<OpenLog>();
    opened->m_file = std::make_unique<logs::LogFile>(path);
    opened->m_file->readAll(&cancelled);
    opened->begin(document, &cancelled);
    return opened;
}

std::shared_ptr<OpenLog> OpenLog::ofGame(const QString& path, std::int64_t from, const Document& document,
                                         const Cancelled& cancelled) {
    auto opened = std::make_shared<OpenLog>();
    opened->m_isLive = true;
    for (std::optional<std::int64_t> start = from; start; start = cancelled ? std::nullopt : opened->m_file->newRun()) {
        opened->m_file = std::make_unique<logs::LogFile>(path, *start);
        for (std::int64_t read = mostBytesRead; read == mostBytesRead && !cancelled;)
            read = opened->m_file->readMore(mostBytesRead);
    }
    opened->begin(document, &cancelled);
    return opened;
}

std::shared_ptr<OpenLog> OpenLog::ofDryRun(const QString& title, const engine::Program& program,
                                           const std::vector<Row>& table, const Document& document) {
    Random random = Random::stream(1, 0);
    auto opened = std::make_shared<OpenLog>();
    opened->m_title = title;
    opened->m_log = logs::readLog(logOfDryRun(program, table, [&] { return random.next(); }));
    opened->begin(document, nullptr);
    return opened;
}

void OpenLog::begin(const Document& document, const Cancelled* cancelled) {
    if (m_file) {
        m_title = QFileInfo(m_file->path()).fileName();
        m_log = m_file->log();
    }
    m_versions = std::make_shared<logs::Versions>(m_log, document);
    makeRun();
    playUntil(m_log->latest, cancelled);
    m_run->seek(m_isLive ? m_run->end() : m_run->source().tickOf(std::min(m_log->earliest, m_log->latest)));
}

void OpenLog::makeRun() {
    // How often a running game thinks is not known yet, and it may be in each frame.
    constexpr int usualFrameRate = 60;
    logs::Source source = logs::Source::of(m_log, m_versions);
    source.ticksPerSecond = std::max(source.ticksPerSecond, m_isLive ? usualFrameRate : 0);
    m_run = std::make_unique<logs::LogRun>(source);
}

void OpenLog::playUntil(Milliseconds time, const Cancelled* cancelled) {
    if (m_log->tracks.size() == 0)
        return;
    m_run->extend(
        m_run->source().tickOf(time), [this](const sim::Debuggee& ahead) { m_visits.note(ahead); }, cancelled);
    m_log->playedUntil = m_run->source().timeAt(m_run->end() - 1);
}

bool OpenLog::readMore() {
    const debug::Tick end = m_run->end();
    const bool hasRead = m_file->readMore(mostBytesRead) > 0;
    // Where the log's time begins is known only from its first line.
    if (end == 0 && hasRead)
        makeRun();
    // A late line waits for the game's next, so that the run's clock does not get ahead of the game's.
    playUntil(hasRead ? m_log->latest : m_log->latestDue);
    return m_run->end() > end;
}

QStringList OpenLog::notes() const {
    QStringList notes = m_versions->notes();
    if (const QString note = m_file ? m_file->reader().noteOnOrphans() : QString(); !note.isEmpty())
        notes << note;
    return notes;
}

std::function<std::shared_ptr<logs::LogRun>(const OpenLog::Cancelled&)> OpenLog::whatIf(const Document& edited) {
    logs::Source source = m_run->source();
    source.versions = std::make_shared<logs::Versions>(m_log, edited, true);
    source.versions->learnNamesFrom(*m_versions);
    return [source, original = m_run->source(), end = m_run->end()](const Cancelled& cancelled) {
        return logs::LogRun::whatIf(source, original, end, cancelled);
    };
}

void OpenLog::showWhatIf(const std::shared_ptr<logs::LogRun>& run) {
    debug::Difference difference = run->difference().value_or(debug::Difference());
    run->seek(difference.tick);
    m_run->seek(difference.tick);
    const QStringList ofGame = std::exchange(difference.before, {});
    debug::explain(difference, *run, *m_run);
    difference.before += ofGame;
    m_whatIf = run;
    m_whatIfDifference = difference;
}

} // namespace sandtable::ui
