#include "cli/shell.h"

#include "base/files.h"
#include "cli/cli.h"
#include "support/files.h"

#include <QBuffer>
#include <QJsonDocument>

namespace sandtable::test {

QJsonObject Outcome::json() const {
    return QJsonDocument::fromJson(out).object();
}

Outcome sandtable(const QStringList& arguments) {
    QBuffer out;
    QBuffer err;
    out.open(QIODevice::WriteOnly);
    err.open(QIODevice::WriteOnly);
    const int status = cli::run(QStringList{"sandtable"} + arguments, out, err);
    return {status, out.data(), QString::fromUtf8(err.data())};
}

QString Folder::write(const QString& name, const QByteArray& bytes) const {
    writeFile(path(name), bytes);
    return path(name);
}

QString Folder::machine(const QByteArray& keys) const {
    return write("m.sandtable", R"({"sandtable": 1, "machines": [{"name": "M", )" + keys + "}]}");
}

QString examplePath(const QString& name) {
    return sourcePath("resources/examples/" + name + ".sandtable");
}

} // namespace sandtable::test
