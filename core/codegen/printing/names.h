#pragma once

#include "base/text.h"

#include <QHash>
#include <QSet>
#include <QStringList>

namespace sandtable::codegen {

enum class Letters { Ascii, AnyScript };

/// "größe" gives "groesse" and "страх" "strakh". What has no Latin spelling is written by number, as "u6575".
QString romanised(const QString& text);
bool isAsciiIdentifier(const QString& name);
/// From camel case.
QString snakeCase(QString name);

/// Gives names valid, distinct identifiers, as close to their spelling as a language allows.
class Identifiers {
public:
    /// `reserved` holds words separated by spaces.
    explicit Identifiers(const QString& reserved = {}, Letters letters = Letters::Ascii);

    /// The same identifier whenever it is asked for the same key.
    QString of(const QString& key, const QString& wanted);
    QString of(const QString& name) { return of(name, name); }
    /// What of() has given for the key, or null.
    QString known(const QString& key) const { return m_given.value(key); }
    /// All that of() has given.
    QStringList given() const { return m_given.values(); }
    bool isFree(const QString& wanted) const;
    /// One that has not been given out before.
    QString fresh(const QString& wanted);
    QStringList freshAll(QStringList wanted);

private:
    bool isTaken(const QString& identifier) const;

    Letters m_letters;
    QSet<QString> m_reserved; ///< Apart, so that copies go on sharing it.
    QSet<QString> m_taken;
    QHash<QString, QString> m_given;
    QHash<QString, int> m_lastNumber;
};

} // namespace sandtable::codegen
