#include "debug/log/log_file.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/tr.h"

#include <QFile>
#include <QFileInfo>

namespace sandtable::logs {
namespace {

constexpr std::int64_t chunkBytes = 1 << 20;

void checkSize(std::int64_t bytes, const QString& path) {
    if (bytes > limits::logMegabytes * chunkBytes)
        throw Error(Tr::tr("The log is larger than %1 MB. Cut it: it may begin anywhere, and end anywhere.")
                        .arg(limits::logMegabytes),
                    0, path);
}

void openLog(QFile& file) {
    if (!file.open(QIODevice::ReadOnly))
        throw Error(Tr::tr("The log cannot be read: %1.").arg(file.errorString()), 0, file.fileName());
}

} // namespace

void LogFile::readAll(const std::atomic<bool>* cancelled) {
    QFile file(m_path);
    openLog(file);
    checkSize(file.size() - m_from, m_path);
    file.skip(m_from);
    inFile(m_path, [&] {
        for (QByteArray bytes; !(cancelled && *cancelled) && !(bytes = file.read(chunkBytes)).isEmpty();) {
            checkSize((m_read += bytes.size()) - m_from, m_path);
            m_reader.read(bytes);
        }
        m_reader.finish();
    });
}

std::int64_t LogFile::readMore(std::int64_t most) {
    if (QFileInfo(m_path).size() <= m_read)
        return 0;
    QFile file(m_path);
    openLog(file);
    checkSize(file.size() - m_from, m_path);
    file.seek(m_read);
    const QByteArray bytes = file.read(std::min<std::int64_t>(most, file.size() - m_read));
    constexpr int tailBytes = 4096;
    m_tail = (m_tail + bytes.right(tailBytes)).right(tailBytes);
    m_read += bytes.size();
    inFile(m_path, [&] { m_reader.read(bytes); });
    return bytes.size();
}

std::optional<std::int64_t> LogFile::newRun() const {
    QFile file(m_path);
    if (file.open(QIODevice::ReadOnly) &&
        (file.size() < m_read || !file.seek(m_read - m_tail.size()) || file.read(m_tail.size()) != m_tail))
        return 0;
    return m_reader.restartsAt() > 0 ? std::optional(m_from + m_reader.restartsAt()) : std::nullopt;
}

QByteArray LogFile::linesOf(const QString& agent) const {
    LogFile again(m_path, m_from);
    QByteArray lines;
    again.m_reader.onLine = [&](int index, QByteArrayView line) {
        if (again.log()->tracks[index]->name == agent)
            lines.append(line).append('\n');
    };
    for (std::int64_t read = 1; read > 0 && again.m_read < m_read;)
        read = again.readMore(std::min(chunkBytes, m_read - again.m_read));
    inFile(m_path, [&] { again.m_reader.finish(); });
    const int track = log()->trackNamed(agent);
    if (track < 0 || lines.count('\n') < log()->tracks[track]->steps.size())
        throw Error(Tr::tr("The log has been written over since it was read."), 0, m_path);
    return lines;
}

} // namespace sandtable::logs
