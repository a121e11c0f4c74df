#include "support/memory.h"

#include <fstream>

#include <unistd.h>

namespace sandtable::test {
namespace {

rlim_t addressesTaken() {
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    return pages * sysconf(_SC_PAGESIZE);
}

} // namespace

bool canLimitMemory() {
    return addressesTaken() < rlim_t(1) << 40;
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

MemoryLimit::MemoryLimit(int spareMebibytes) {
    getrlimit(RLIMIT_AS, &m_before);
    const rlimit lowered{addressesTaken() + (static_cast<rlim_t>(spareMebibytes) << 20), m_before.rlim_max};
    if (setrlimit(RLIMIT_AS, &lowered) != 0)
        qFatal("The memory cannot be limited");
}

MemoryLimit::~MemoryLimit() {
    setrlimit(RLIMIT_AS, &m_before);
}

} // namespace sandtable::test
