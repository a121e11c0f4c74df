#pragma once

#include <QDataStream>

/// A record goes through the pipe as one block, so that it is read in one step, and not before it has all come.
namespace sandtable::layout {

template <class T>
QByteArray packed(const T& record) {
    QByteArray block;
    QDataStream stream(&block, QIODeviceBase::WriteOnly);
    stream << record;
    return block;
}

template <class T>
T unpacked(const QByteArray& block) {
    T record;
    QDataStream stream(block);
    stream >> record;
    return record;
}

} // namespace sandtable::layout
