#include "support/memory.h"

#include <fstream>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace sandtable::test {
namespace {

#ifdef Q_OS_LINUX
quint64 addressesTaken() {
    quint64 pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    return pages * sysconf(_SC_PAGESIZE);
}

/// Gives the limit that it replaces.
quint64 limitAddresses(quint64 bytes) {
    rlimit limit{};
    getrlimit(RLIMIT_AS, &limit);
    const quint64 before = std::exchange(limit.rlim_cur, bytes);
    if (setrlimit(RLIMIT_AS, &limit) != 0)
        qFatal("The memory cannot be limited");
    return before;
}
#else
quint64 addressesTaken() {
    return std::numeric_limits<quint64>::max();
}

quint64 limitAddresses(quint64 /*bytes*/) {
    qFatal("The memory cannot be limited");
}
#endif

} // namespace

bool canLimitMemory() {
    return addressesTaken() < quint64{1} << 40;
}

QByteArray hungryDocument() {
    QByteArrayList variables;
    for (int index = 0; index < 2000; ++index)
        variables << R"({"type": "number", "name": "v)" + QByteArray::number(index) + "\"}";
    return R"({"sandtable": 1, "kinds": [{"name": "K"}],
        "machines": [{"name": "M", "states": [{"name": "A"}]},
                     {"name": "Wide", "controls": "unit", "states": [{"name": "A"}], "variables": [)" +
           variables.join(',') + R"(]}],
        "scenarios": [{"name": "Calm", "map": {"rows": ["."]}},
                      {"name": "Crowd", "seconds": 1, "map": {"rows": ["."]},
                       "pieces": [{"name": "P", "kind": "K", "at": [0.5, 0.5], "count": 100000, "machine": "Wide"}]}],
        "tests": [{"name": "T", "scenario": "Crowd", "expectations": [{"expect": "always", "that": "true"}]}],
        "sweeps": [{"name": "S", "scenario": "Crowd"}]})";
}

MemoryLimit::MemoryLimit(int spareMebibytes)
    : m_before(limitAddresses(addressesTaken() + (static_cast<quint64>(spareMebibytes) << 20))) {}

MemoryLimit::~MemoryLimit() {
    limitAddresses(m_before);
}

} // namespace sandtable::test
