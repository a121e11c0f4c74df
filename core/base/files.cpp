#include "base/files.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/replacing.h"
#include "base/tr.h"

#include <QBuffer>
#include <QFile>
#include <QRegularExpression>
#include <QSaveFile>
#include <QStringDecoder>
#include <QTemporaryFile>

#include <filesystem>

namespace sandtable {
namespace {

namespace fs = std::filesystem;

/// 1 for /dev/fd/1.
std::optional<int> descriptorNamed(const fs::path& path) {
    // Windows has no name of its own for it.
    if (path == "/dev/stdout")
        return fileno(stdout);
    std::error_code missing;
    bool isNumber = false;
    const int number = QString::fromStdU16String(path.filename().u16string()).toInt(&isNumber);
    return isNumber && fs::equivalent(path.parent_path(), "/dev/fd", missing) ? std::optional(number) : std::nullopt;
}

/// Follows symbolic links to a descriptor, or else to their end, which need not exist. QSaveFile would follow them
/// itself, but it takes ".." in a linked folder for the link's parent, and replaces a link that leads in a circle.
fs::path linkTarget(const QString& path) {
    constexpr int mostLinks = 40;
    fs::path target = QFile(path).filesystemFileName();
    for (int links = 0; links <= mostLinks; ++links) {
        std::error_code notALink;
        const fs::path next = fs::read_symlink(target, notALink);
        if (notALink || descriptorNamed(target))
            return target;
        target = target.parent_path() / next;
    }
    throw Error(Tr::tr("The file cannot be written: its symbolic links lead in a circle."), 0, path);
}

Error unreadable(const QIODevice& file, const QString& path) {
    return Error(Tr::tr("The file cannot be read: %1.").arg(asClause(file.errorString())), 0, path);
}

void checkFileSize(qint64 size, const QString& path) {
    if (size > limits::fileBytes)
        throw Error(Tr::tr("The file is larger than the limit of %1 MiB.").arg(limits::fileBytes >> 20), 0, path);
}

void readInPieces(QIODevice& file, const QString& path, const Visitor<QByteArray>& visit) {
    constexpr qint64 pieceBytes = 1 << 16;
    for (qint64 size = 0;;) {
        QByteArray piece(pieceBytes, Qt::Uninitialized);
        const qint64 length = file.read(piece.data(), pieceBytes);
        if (length < 0)
            throw unreadable(file, path);
        piece.truncate(length);
        checkFileSize(size += length, path);
        if (length == 0 || !visit(piece))
            return;
    }
}

/// In memory, if there is no folder for temporary files.
std::shared_ptr<QIODevice> copyOfPipe(QIODevice& pipe, const QString& path) {
    std::shared_ptr<QIODevice> copy = std::make_shared<QTemporaryFile>();
    if (!copy->open(QIODevice::ReadWrite | QIODevice::Unbuffered)) {
        copy = std::make_shared<QBuffer>();
        copy->open(QIODevice::ReadWrite);
    }
    readInPieces(pipe, path, [&](const QByteArray& piece) {
        if (copy->write(piece) != piece.size())
            throw Error(Tr::tr("It cannot be kept in a temporary file: %1.").arg(copy->errorString()), 0, path);
        return true;
    });
    return copy;
}

QString encodingOf(const QByteArray& start, const QString& named) {
    const std::optional<QStringConverter::Encoding> marked = QStringConverter::encodingForData(start);
    return marked ? QStringConverter::nameForEncoding(*marked) : named.isEmpty() ? "UTF-8" : named;
}

class TextDecoder {
public:
    TextDecoder(const QByteArray& start, const QString& encoding, QStringConverter::Flag flag)
        : m_named(encoding), m_name(encodingOf(start, encoding)), m_decoder(qPrintable(m_name), flag) {
        if (!m_decoder.isValid())
            throw Error(
                Tr::tr("There is no encoding called “%1”. Usual ones are Windows-1252, Windows-1251, Shift_JIS, "
                       "GB18030 and UTF-8.")
                    .arg(m_name));
    }

    QString decode(const QByteArray& bytes) {
        QString text = m_decoder(bytes);
        if (m_decoder.hasError() || text.contains(QChar(0)))
            refuse(text);
        m_line += static_cast<int>(text.count('\n'));
        return text;
    }

    /// A decoder does not tell that it is in the middle of a character, but then it garbles the next.
    void finish() {
        QStringEncoder encoder(qPrintable(m_name));
        if (const QString text = m_decoder(QByteArray(encoder(u"\n"))); text != "\n")
            refuse({});
    }

private:
    [[noreturn]] void refuse(const QString& text) const {
        // East Asian decoders put the control character SUB in place of what they cannot read.
        static const QRegularExpression lost(R"([\x00\x1A\x{FFFD}])");
        const int line = m_line + static_cast<int>(text.left(text.indexOf(lost)).count('\n'));
        if (m_name == m_named)
            throw Error(Tr::tr("The text cannot be decoded as %1. Name another encoding with --encoding.").arg(m_name),
                        line);
        throw Error(
            Tr::tr("The text cannot be decoded. Save the file as UTF-8. For a table or a chart, you can name its "
                   "encoding instead, as in --encoding Windows-1252."),
            line);
    }

    QString m_named;
    QString m_name;
    QStringDecoder m_decoder; ///< Once moved, one from ICU no longer reports errors in Qt 6.4.
    int m_line = 1;
};

} // namespace

QByteArray readFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw unreadable(file, path);
    // Pipes report no size, so the read itself is bounded.
    QByteArray bytes =
        file.read(file.isSequential() ? limits::fileBytes + 1 : std::min<qint64>(file.size(), limits::fileBytes + 1));
    checkFileSize(bytes.size(), path);
    return bytes;
}

Stream<QByteArray> bytesInPieces(const QString& path) {
    std::shared_ptr<QIODevice> file = std::make_shared<QFile>(path);
    if (!file->open(QIODevice::ReadOnly))
        throw unreadable(*file, path);
    if (file->isSequential())
        file = copyOfPipe(*file, path);
    checkFileSize(file->size(), path);
    return [file, path](const Visitor<QByteArray>& visit) {
        if (!file->seek(0))
            throw unreadable(*file, path);
        readInPieces(*file, path, visit);
    };
}

void writeFile(const QString& path, const QByteArray& bytes) {
    if (isNullDevice(path))
        return;
    const auto unwritable = [&](const QString& reason) {
        return Error(Tr::tr("The file cannot be written: %1.").arg(reason), 0, path);
    };
    // Qt 6.4's commit() does not notice that its own flush fails, and would put half a file in the old one's place.
    const auto fill = [&](QFileDevice& file, bool isOpen) {
        if (!isOpen || file.write(bytes) != bytes.size() || !file.flush())
            throw unwritable(asClause(file.errorString()));
    };
    const fs::path target = linkTarget(path);
    std::error_code missing;
    QFile stream(path);
    if (const std::optional<int> descriptor = descriptorNamed(target)) {
        // Opening it afresh would empty a file that the shell is appending to.
        fill(stream, stream.open(*descriptor, QIODevice::WriteOnly));
    } else if (fs::is_other(stream.filesystemFileName(), missing)) {
        fill(stream, stream.open(QIODevice::WriteOnly));
    } else {
        QSaveFile file(QFile(target).fileName());
        const auto replace = [&] {
            fill(file, file.open(QIODevice::WriteOnly));
            return file.commit();
        };
        if (!replacePatiently(replace))
            throw unwritable(whyNotReplaced(file.errorString()));
    }
}

bool isStandardOutput(const QString& path) {
    return descriptorNamed(linkTarget(path)) == fileno(stdout);
}

QString decodeText(const QByteArray& bytes, const QString& encoding) {
    return TextDecoder(bytes, encoding, QStringConverter::Flag::Stateless).decode(bytes);
}

Stream<QString> decodedInPieces(Stream<QByteArray> bytes, const QString& encoding) {
    return [bytes = std::move(bytes), encoding](const Visitor<QString>& visit) {
        std::optional<TextDecoder> decoder;
        bool goesOn = true;
        bytes([&](const QByteArray& piece) {
            if (!decoder)
                decoder.emplace(piece, encoding, QStringConverter::Flag::Default);
            return goesOn = visit(decoder->decode(piece));
        });
        if (decoder && goesOn)
            decoder->finish();
    };
}

} // namespace sandtable
