#include "analysis/solver_process.h"

#include "base/error.h"
#include "base/tr.h"

namespace sandtable::proof {

SolverProcess::SolverProcess(const std::vector<Message>& terms, const Allowance& allowance)
    : m_terms(terms), m_allowance(allowance) {
    m_process.setStandardErrorFile(QProcess::nullDevice());
}

void SolverProcess::pop() {
    m_required.resize(m_scopes.back());
    m_scopes.pop_back();
    m_told.required = std::min(m_told.required, m_required.size());
    if (m_told.scopes > m_scopes.size()) {
        --m_told.scopes;
        ++m_told.closedScopes;
    }
}

std::vector<double> SolverProcess::ask(std::span<const Message> questions) {
    // Z3 keeps much of what it has learnt, so the memory may have gone to earlier questions. An example goes with it.
    const bool mayStartAfresh = m_process.state() != QProcess::NotRunning && questions.front().code != Code::Evaluate;
    try {
        return askOnce(questions);
    } catch (const GaveUp& gaveUp) {
        if (!gaveUp.isForMemory || !mayStartAfresh)
            throw;
    }
    return askOnce(questions);
}

std::vector<double> SolverProcess::askOnce(std::span<const Message> questions) {
    m_allowance.requireTime();
    if (m_process.state() == QProcess::NotRunning)
        start();
    tellChanges();
    send(questions);

    constexpr int glanceMs = 10;
    std::vector<double> answers(questions.size());
    const auto bytes = static_cast<qint64>(answers.size() * sizeof(double));
    for (const QDeadlineTimer patience(m_allowance.patienceMs()); m_process.bytesAvailable() < bytes;) {
        const bool hasEnded = m_process.state() == QProcess::NotRunning;
        if (hasEnded || m_allowance.isOutOfTime() || patience.hasExpired()) {
            const bool isForMemory =
                hasEnded && m_process.exitStatus() == QProcess::NormalExit && m_process.exitCode() == outOfMemoryStatus;
            stop();
            throw GaveUp(isForMemory);
        }
        m_process.waitForReadyRead(glanceMs);
    }
    m_process.read(reinterpret_cast<char*>(answers.data()), bytes);
    return answers;
}

void SolverProcess::tellChanges() {
    std::vector<Message> changes(std::exchange(m_told.closedScopes, 0), {Code::Pop});
    changes.push_back({Code::Forget, static_cast<int>(m_told.terms)});
    changes.push_back({.code = Code::Limit, .number = static_cast<double>(m_allowance.bytesForSolver())});
    send(std::exchange(changes, {}));
    send(std::span(m_terms).subspan(std::exchange(m_told.terms, m_terms.size())));
    const auto requireUpTo = [&](std::size_t end) {
        for (; m_told.required < end; ++m_told.required)
            changes.push_back({Code::Require, m_required[m_told.required]});
    };
    for (; m_told.scopes < m_scopes.size(); ++m_told.scopes) {
        requireUpTo(m_scopes[m_told.scopes]);
        changes.push_back({Code::Push});
    }
    requireUpTo(m_required.size());
    send(changes);
}

void SolverProcess::start() {
    const QString program = QCoreApplication::applicationDirPath() + "/sandtable-solver";
    m_process.start(program, {});
    if (!m_process.waitForStarted())
        throw Error(Tr::tr("The solver program “%1” could not be started.").arg(program));
    m_told = {};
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
