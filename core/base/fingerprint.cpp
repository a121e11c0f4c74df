#include "base/fingerprint.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>

namespace sandtable {
namespace {

constexpr auto fingerprintAlgorithm = QCryptographicHash::Blake2b_160;

} // namespace

QByteArray fingerprintOf(const QByteArray& bytes) {
    return QCryptographicHash::hash(bytes, fingerprintAlgorithm).toHex();
}

QByteArray fingerprintOfFile(const QString& path) {
    if (!QFileInfo(path).isFile())
        return {};
    QFile file(path);
    QCryptographicHash hash(fingerprintAlgorithm);
    return file.open(QIODevice::ReadOnly) && hash.addData(&file) ? hash.result().toHex() : "unreadable";
}

bool hasChangedSince(const QString& path, const QByteArray& fingerprint) {
    const QByteArray now = fingerprintOfFile(path);
    return !now.isEmpty() && now != fingerprint;
}

} // namespace sandtable
