#pragma once

#include "debug/dry_run/dry_run.h"
#include "debug/log/log_file.h"
#include "debug/log/log_run.h"
#include "trials/coverage.h"

namespace sandtable::ui {

/// A log that the window shows in place of a simulation: a file, a running game's, or that of a dry run. It may be made
/// on any thread, which throws Error if it cannot be read.
class OpenLog {
public:
    using Cancelled = std::atomic<bool>;

    static std::shared_ptr<OpenLog> ofFile(const QString& path, const Document& document, const Cancelled& cancelled);
    /// The game's latest run in the file, from this byte on. The file need not be there yet.
    static std::shared_ptr<OpenLog> ofGame(const QString& path, std::int64_t from, const Document& document,
                                           const Cancelled& cancelled);
    static std::shared_ptr<OpenLog> ofDryRun(const QString& title, const engine::Program& program,
                                             const std::vector<Row>& table, const Document& document);

    const QString& title() const { return m_title; }
    /// Null for a dry run.
    const logs::LogFile* file() const { return m_file.get(); }
    const logs::Log& log() const { return *m_log; }
    logs::Versions& versions() { return *m_versions; }
    /// Why some of it cannot be played as the game did.
    QStringList notes() const;
    const trials::Visits& visits() const { return m_visits; }

    /// The what-if, while there is one.
    logs::LogRun& run() { return m_whatIf ? *m_whatIf : *m_run; }
    const logs::LogRun& run() const { return m_whatIf ? *m_whatIf : *m_run; }
    const std::optional<debug::Difference>& difference() const {
        return m_whatIf ? m_whatIfDifference : m_run->difference();
    }

    /// Whether more may come.
    bool isLive() const { return m_isLive; }
    void stopFollowing() { m_isLive = false; }
    /// Takes in what the game has added, and gives whether the run has grown. Throws Error.
    bool readMore();

    /// Work for another thread: it plays all that has been read on the machines of this document.
    std::function<std::shared_ptr<logs::LogRun>(const Cancelled&)> whatIf(const Document& edited);
    /// Shows a run that differs, at the think in which it does.
    void showWhatIf(const std::shared_ptr<logs::LogRun>& run);
    bool hasWhatIf() const { return m_whatIf != nullptr; }
    void dropWhatIf() { m_whatIf.reset(); }

private:
    void begin(const Document& document, const Cancelled* cancelled);
    void makeRun();
    void playUntil(Milliseconds time, const Cancelled* cancelled = nullptr);

    QString m_title;
    std::unique_ptr<logs::LogFile> m_file;
    std::shared_ptr<logs::Log> m_log;
    std::shared_ptr<logs::Versions> m_versions;
    std::unique_ptr<logs::LogRun> m_run;
    std::shared_ptr<logs::LogRun> m_whatIf;
    std::optional<debug::Difference> m_whatIfDifference;
    trials::Visits m_visits;
    bool m_isLive = false;
};

} // namespace sandtable::ui
