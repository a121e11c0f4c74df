#include "base/files.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/tr.h"

#include <QFile>
#include <QSaveFile>
#include <QStringDecoder>

namespace sandtable {

QByteArray readFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(Tr::tr("The file cannot be read: %1.").arg(file.errorString()), 0, path);
    // Pipes report no size, so the read itself is bounded.
    QByteArray bytes =
        file.read(file.isSequential() ? limits::fileBytes + 1 : std::min<qint64>(file.size(), limits::fileBytes + 1));
    if (bytes.size() > limits::fileBytes)
        throw Error(Tr::tr("The file is larger than the limit of %1 MiB.").arg(limits::fileBytes >> 20), 0, path);
    return bytes;
}

void writeFile(const QString& path, const QByteArray& bytes) {
    QSaveFile file(path);
    // Qt 6.4's commit() does not notice that its own flush fails, and would put half a file in the old one's place.
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush() || !file.commit())
        throw Error(Tr::tr("The file cannot be written: %1.").arg(file.errorString()), 0, path);
}

QString decodeText(const QByteArray& bytes) {
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    QString text = decoder(bytes);
    if (decoder.hasError() || text.contains(QChar(0))) {
        const qsizetype bad = text.indexOf(decoder.hasError() ? QChar(QChar::ReplacementCharacter) : QChar(0));
        throw Error(Tr::tr("The text cannot be decoded. Save the file as UTF-8."),
                    static_cast<int>(text.left(bad).count('\n')) + 1);
    }
    return text;
}

} // namespace sandtable
