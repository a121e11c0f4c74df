#pragma once

#include "sim/world_memory.h"

#include <QCryptographicHash>

namespace sandtable::test {

/// Unlike sim::hashOf(), it changes with every byte of the world, so it shows whatever rewinding fails to restore.
inline QString memoryHashOf(const sim::World& world) {
    QCryptographicHash hash(QCryptographicHash::Sha256);
    sim::visitMemory(world, [&](std::span<const std::byte> part) { hash.addData(QByteArrayView(part)); });
    return hash.result().toHex();
}

} // namespace sandtable::test
