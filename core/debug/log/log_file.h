#pragma once

#include "debug/log/log_reader.h"

namespace sandtable::logs {

/// A log on disk, which a game may still be writing. It is open only while it is read. Everything throws Error, with
/// the file's name.
class LogFile {
public:
    /// The bytes before `from` are left out.
    explicit LogFile(QString path, std::int64_t from = 0) : m_path(std::move(path)), m_from(from), m_read(from) {}

    const QString& path() const { return m_path; }
    LogReader& reader() { return m_reader; }
    const std::shared_ptr<Log>& log() const { return m_reader.log(); }

    /// For a log that is complete.
    void readAll(const std::atomic<bool>* cancelled = nullptr);
    /// What has been added, up to so many bytes. Gives how many there were.
    std::int64_t readMore(std::int64_t most);
    /// Once the game has started again, over the old log or after it: the byte at which the new run begins.
    std::optional<std::int64_t> newRun() const;
    /// The lines of one agent, as far as they have been read.
    QByteArray linesOf(const QString& agent) const;

private:
    QString m_path;
    LogReader m_reader;
    std::int64_t m_from;
    std::int64_t m_read;
    QByteArray m_tail; ///< The last few bytes that were read. Another run has others there.
};

} // namespace sandtable::logs
