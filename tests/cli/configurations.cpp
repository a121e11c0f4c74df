#include "cli/configurations.h"

#include "cli/shell.h"

#include <QJsonDocument>

namespace sandtable::test {

QStringList sortedNames(const QJsonValue& list) {
    QStringList names = list.toVariant().toStringList();
    names.sort();
    return names;
}

QList<QStringList> configurations(const QString& chart, const QString& table) {
    const Outcome outcome = sandtable({"trace", chart, "--inputs", table, "--json"});
    QList<QStringList> found;
    for (const QByteArray& line : outcome.out.trimmed().split('\n'))
        found << sortedNames(QJsonDocument::fromJson(line)["active"]);
    return outcome.status == 0 ? found : QList<QStringList>{{outcome.err}};
}

} // namespace sandtable::test
