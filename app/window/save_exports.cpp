#include "window/save_exports.h"

#include "base/failure.h"
#include "exporting/targets.h"

namespace sandtable::ui {

void SaveExports::write(const Document& document, const QList<ExportTarget>& targets, const QString& folder) {
    if (targets.isEmpty())
        return;
    ++m_waiting;
    auto work = [=, this, earlier = m_last]() mutable {
        if (earlier.valid())
            std::exchange(earlier, {}).wait();
        QStringList failures;
        for (const ExportTarget& target : targets)
            if (const std::optional<Error> error = attempt([&] { writeTarget(document, target, folder); }))
                failures << error->message();
        QMetaObject::invokeMethod(this, [this, failures] { finish(failures); }, Qt::QueuedConnection);
    };
    if (const std::optional<Error> error = attempt([&] { m_last = std::async(std::launch::async, std::move(work)); }))
        finish({error->message()});
}

void SaveExports::finish(const QStringList& failures) {
    --m_waiting;
    const bool hadFailed = std::exchange(m_hasFailed, !failures.isEmpty());
    if (m_hasFailed)
        emit failed(failures);
    else if (hadFailed)
        emit recovered();
}

} // namespace sandtable::ui
