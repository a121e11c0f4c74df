#include "layout/layout.h"

#include "base/error.h"
#include "base/tr.h"
#include "layout/pipe.h"

namespace sandtable::layout {

QList<int> withoutGaps(const QList<int>& ranks) {
    QList<int> used = ranks;
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    QList<int> renumbered;
    for (const int rank : ranks)
        renumbered << static_cast<int>(std::ranges::lower_bound(used, rank) - used.begin());
    return renumbered;
}

Graphviz::Graphviz(Options options) : m_options(std::move(options)), m_deadline(m_options.timeLimitMs) {
    if (m_options.program.isEmpty())
        m_options.program = QCoreApplication::applicationDirPath() + "/sandtable-layout";
    m_process.setStandardErrorFile(QProcess::nullDevice());
}

Graphviz::~Graphviz() {
    m_process.kill();
    m_process.waitForFinished();
}

Arrangement Graphviz::arrange(const Level& level) {
    if (const std::optional<Arrangement> arrangement = tryToArrange(level))
        return *arrangement;
    Level hurried = level;
    hurried.isHurried = true;
    const std::optional<Arrangement> arrangement = ask(hurried, QDeadlineTimer::Forever);
    if (!arrangement)
        throw Error(Tr::tr("Graphviz stopped without a result."));
    if (!arrangement->failure.isEmpty())
        throw Error(Tr::tr("Graphviz could not lay this out: %1").arg(arrangement->failure));
    return *arrangement;
}

std::optional<Arrangement> Graphviz::tryToArrange(const Level& level) {
    std::optional<Arrangement> arrangement = ask(level, QDeadlineTimer(m_options.patienceMs));
    if (arrangement && arrangement->failure.isEmpty())
        return arrangement;
    m_process.kill();
    m_process.waitForFinished();
    return {};
}

std::optional<Arrangement> Graphviz::ask(const Level& level, QDeadlineTimer patience) {
    if (m_process.state() == QProcess::NotRunning) {
        m_process.start(m_options.program, {});
        if (!m_process.waitForStarted())
            throw Error(Tr::tr("The layout program “%1” could not be started.").arg(m_options.program));
    }
    QDataStream pipe(&m_process);
    pipe << packed(level);
    QByteArray answer;
    for (bool complete = false; !complete; complete = pipe.commitTransaction()) {
        if (!waitForMore(patience))
            return {};
        pipe.startTransaction();
        pipe >> answer;
    }
    return unpacked<Arrangement>(answer);
}

bool Graphviz::waitForMore(QDeadlineTimer patience) {
    constexpr int glanceMs = 50;
    for (bool hasMore = false; !hasMore; hasMore = m_process.waitForReadyRead(glanceMs)) {
        if (m_options.cancelled && *m_options.cancelled)
            throw Error(Tr::tr("The layout was cancelled."));
        if (m_deadline.hasExpired())
            throw Error(Tr::tr("The layout took longer than its limit of %1 s.").arg(m_options.timeLimitMs / 1000.0));
        if (m_process.state() == QProcess::NotRunning || patience.hasExpired())
            return false;
    }
    return true;
}

} // namespace sandtable::layout
