#pragma once

#include <QHash>
#include <QSet>
#include <QString>

namespace sandtable::codegen {

/// The file at `path` under resources/runtimes, as it was at build time. Throws Error if there is none.
QString runtimeFile(const QString& path);

/// The words of such a file, after its first paragraph.
QStringList wordsIn(const QString& path);

/// Replaces the marks that resources/runtimes/README.md describes. Throws Error for a placeholder without a value,
/// unless it is in a part that is dropped, and for marks that do not pair.
QString fillTemplate(const QString& text, const QHash<QString, QString>& values, const QSet<QString>& features = {});

inline QHash<QString, QString> operator|(QHash<QString, QString> values, const QHash<QString, QString>& more) {
    values.insert(more);
    return values;
}

} // namespace sandtable::codegen
