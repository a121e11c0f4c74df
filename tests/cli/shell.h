#pragma once

#include <QDir>
#include <QJsonObject>
#include <QTemporaryDir>

namespace sandtable::test {

struct Outcome {
    int status = 0;
    QByteArray out;
    QString err;

    QJsonObject json() const;
};

/// Runs `sandtable` with these arguments, in this process.
Outcome sandtable(const QStringList& arguments);

/// A folder whose name has a space and non-Latin letters, as users' do.
class Folder {
public:
    QString path(const QString& name) const { return m_folder.filePath(name); }
    /// Gives the file's path.
    QString write(const QString& name, const QByteArray& bytes) const;
    /// A document of one machine, called M, with these keys.
    QString machine(const QByteArray& keys) const;

private:
    QTemporaryDir m_folder{QDir::temp().filePath("мои 文件-XXXXXX")};
};

QString examplePath(const QString& name);

inline constexpr const char* monsterTable = "State,Condition,Next\n"
                                            "Patrol,PlayerIsNear,Attack\n"
                                            "Attack,OwnHealth < 25,Flee\n"
                                            "Attack,PlayerIsDead,Patrol\n"
                                            "Flee,NOT PlayerIsNear,Patrol\n";

} // namespace sandtable::test
