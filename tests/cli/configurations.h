#pragma once

#include <QJsonValue>
#include <QStringList>

namespace sandtable::test {

QStringList sortedNames(const QJsonValue& list);
/// The active states on each line of a trace, sorted; or else what it printed on standard error.
QList<QStringList> configurations(const QString& chart, const QString& table);

} // namespace sandtable::test
