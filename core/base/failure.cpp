#include "base/failure.h"

#include "base/tr.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace sandtable {
namespace {

/// Never touched, so it takes addresses but no pages.
constexpr std::size_t reserveBytes = 16 << 20;
std::atomic<void*> memoryReserve = nullptr;

/// A destructor that allocates, as those of the JSON library do, must succeed while an exception passes through it.
void releaseReserve() {
    void* block = memoryReserve.exchange(nullptr);
    const bool isWorthRetrying = block && std::uncaught_exceptions() > 0;
    std::free(block);
    if (!isWorthRetrying)
        throw std::bad_alloc();
}

void renewReserve() {
    if (!memoryReserve && std::get_new_handler() == releaseReserve)
        std::free(memoryReserve.exchange(std::malloc(reserveBytes)));
}

Error unexpected(const std::exception& exception) {
    return Error(Tr::tr("Something unexpected went wrong: %1.").arg(QString::fromLocal8Bit(exception.what())));
}

Error errorOf(const std::exception_ptr& thrown) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return outOfMemory();
    } catch (const std::length_error&) {
        return outOfMemory();
    } catch (const std::system_error& error) {
        // A thread finds no room for its stack.
        return error.code() == std::errc::resource_unavailable_try_again ? outOfMemory() : unexpected(error);
    } catch (const std::exception& exception) {
        return unexpected(exception);
    }
}

} // namespace

std::optional<Error> attempt(const std::function<void()>& work) {
    renewReserve();
    try {
        work();
        return std::nullopt;
    } catch (const std::exception&) {
        return errorOf(std::current_exception());
    }
}

Error outOfMemory() {
    // Made ahead, since there may be no room for it when it is needed.
    static const Error error(Tr::tr("There is not enough memory for this."));
    return error;
}

void prepareForFailures(int exitStatus) {
    static const int status = exitStatus;
    static const QByteArray noMemory = outOfMemory().cause.toLocal8Bit();
    std::set_new_handler(releaseReserve);
    renewReserve();
    std::set_terminate([] {
        if (!std::current_exception())
            std::abort();
        const Error error = errorOf(std::current_exception());
        std::fprintf(stderr, "sandtable: %s\n",
                     error.cause == outOfMemory().cause ? noMemory.constData() : qPrintable(error.message()));
        std::_Exit(status);
    });
}

} // namespace sandtable
