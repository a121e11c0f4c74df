#include "base/cancelling.h"

#include "base/error.h"
#include "base/tr.h"

namespace sandtable {
namespace {

thread_local const std::atomic<bool>* cancelsThisThread = nullptr;

} // namespace

Cancellable::Cancellable(const std::atomic<bool>& cancelled) : m_outer(std::exchange(cancelsThisThread, &cancelled)) {}

Cancellable::~Cancellable() {
    cancelsThisThread = m_outer;
}

const std::atomic<bool>* Cancellable::flag() {
    return cancelsThisThread;
}

void stopIfCancelled() {
    if (cancelsThisThread && cancelsThisThread->load(std::memory_order_relaxed))
        throw Error(Tr::tr("It was cancelled."));
}

} // namespace sandtable
