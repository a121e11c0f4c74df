#include "analysis/solver_process.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/tr.h"

namespace sandtable::proof {

SolverProcess::SolverProcess(int timeLimitMs, const std::atomic<bool>* cancelled)
    : m_deadline(timeLimitMs), m_patienceMs(std::max(5000, timeLimitMs / 4)), m_cancelled(cancelled) {
    m_process.setStandardErrorFile(QProcess::nullDevice());
}

int SolverProcess::add(const Message& term) {
    constexpr std::size_t termsBetweenLooks = 4096;
    if (m_terms.size() % termsBetweenLooks == termsBetweenLooks - 1 && isOutOfTime())
        throw GaveUp();
    m_terms.push_back(term);
    return countOf(m_terms) - 1;
}

void SolverProcess::tell(const Message& command) {
    m_unsent.push_back(command);
    if (command.code != Code::Pop) {
        m_inForce.push_back(command);
        return;
    }
    while (m_inForce.back().code != Code::Push)
        m_inForce.pop_back();
    m_inForce.pop_back();
}

std::vector<double> SolverProcess::ask(std::span<const Message> questions) {
    if (isOutOfTime())
        throw GaveUp();
    if (m_process.state() == QProcess::NotRunning)
        start();
    send(std::span(m_terms).subspan(std::exchange(m_termsSent, m_terms.size())));
    send(std::exchange(m_unsent, {}));
    send(questions);

    constexpr int glanceMs = 10;
    std::vector<double> answers(questions.size());
    const auto bytes = static_cast<qint64>(answers.size() * sizeof(double));
    for (const QDeadlineTimer patience(m_patienceMs); m_process.bytesAvailable() < bytes;) {
        if (isOutOfTime() || patience.hasExpired() || m_process.state() == QProcess::NotRunning) {
            stop();
            throw GaveUp();
        }
        m_process.waitForReadyRead(glanceMs);
    }
    m_process.read(reinterpret_cast<char*>(answers.data()), bytes);
    return answers;
}

void SolverProcess::start() {
    const QString program = QCoreApplication::applicationDirPath() + "/sandtable-solver";
    m_process.start(program, {});
    if (!m_process.waitForStarted())
        throw Error(Tr::tr("The solver program “%1” could not be started.").arg(program));
    m_termsSent = 0;
    m_unsent = m_inForce;
}

void SolverProcess::stop() {
    m_process.kill();
    m_process.waitForFinished();
    m_process.close();
}

void SolverProcess::send(std::span<const Message> messages) {
    m_process.write(reinterpret_cast<const char*>(messages.data()), static_cast<qint64>(messages.size_bytes()));
}

} // namespace sandtable::proof
