#pragma once

#include "debug/log/log.h"

#include <QByteArrayView>

namespace sandtable::logs {

/// Adds lines to a log as their bytes come. After it has thrown, the log keeps all lines before the bad one.
class LogReader {
public:
    LogReader();
    ~LogReader();

    const std::shared_ptr<Log>& log() const { return m_log; }
    /// A line may end in the next call. Throws Error, with the line.
    void read(QByteArrayView bytes);
    /// A last line without a line break counts if it is whole. Throws Error if the log has no snapshot.
    void finish();
    /// Tells of the lines that came before any snapshot of their agent. Empty if there were none.
    QString noteOnOrphans() const;
    /// Where the game last started again: the bytes before that line. 0 if it has not.
    std::int64_t restartsAt() const { return m_restartsAt; }
    /// Is given each line that has been taken, with its agent.
    std::function<void(int agent, QByteArrayView line)> onLine;

private:
    class Lines;

    void readLine(QByteArrayView line);

    std::shared_ptr<Log> m_log = std::make_shared<Log>();
    std::unique_ptr<Lines> m_lines;
    QByteArray m_rest;
    std::int64_t m_bytes = 0; ///< Before the line that is being read.
    std::int64_t m_restartsAt = 0;
    int m_line = 0;
    int m_orphans = 0;
};

/// Throws Error.
std::shared_ptr<Log> readLog(QByteArrayView bytes);

} // namespace sandtable::logs
