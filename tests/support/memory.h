#pragma once

#include <QByteArray>

namespace sandtable::test {

/// Only on Linux, and not under a sanitizer, which takes terabytes of addresses as it starts.
bool canLimitMemory();

/// A small file whose second scenario, Crowd, takes gigabytes to run. Its test and its sweep run that one.
QByteArray hungryDocument();

/// While it lives, this process can take only so much more memory, as under `ulimit -v`.
class MemoryLimit {
public:
    explicit MemoryLimit(int spareMebibytes);
    MemoryLimit(const MemoryLimit&) = delete;
    MemoryLimit& operator=(const MemoryLimit&) = delete;
    ~MemoryLimit();

private:
    quint64 m_before;
};

} // namespace sandtable::test
