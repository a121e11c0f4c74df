#include "debug/dry_run/group_cells.h"

#include "base/error.h"
#include "base/tr.h"
#include "model/bounds.h"
#include "model/literal.h"

#include <QProcess>
#include <QRegularExpression>

namespace sandtable::debug {
namespace {

/// Of a group that is given only by its size. Each think may look at all of them.
constexpr int mostUnnamedMembers = 1000;

std::optional<QStringList> unnamedMembers(double count, const QString& heading) {
    if (count < 0 || count > mostUnnamedMembers || count != std::floor(count))
        return std::nullopt;
    QStringList members;
    while (static_cast<double>(members.size()) < count)
        members << heading + ' ' + QString::number(members.size() + 1);
    return members;
}

std::optional<QStringList> listedMembers(QString cell) {
    static const QRegularExpression separator(R"([,;](?=(?:[^"]*+"[^"]*+")*+[^"]*+$))");
    static const QRegularExpression stray(R"([\[\]{}])");
    if (cell.startsWith('[') && cell.endsWith(']'))
        cell = cell.mid(1).chopped(1).trimmed();
    if (cell.count('"') % 2 != 0 || cell.contains(stray))
        return std::nullopt;
    QStringList names = cell.split(separator);
    if (names.size() == 1)
        return QProcess::splitCommand(cell);
    if (names.last().trimmed().isEmpty())
        names.removeLast();
    for (QString& name : names)
        name = name.remove('"').trimmed();
    return names.contains(QString()) ? std::nullopt : std::optional(names);
}

} // namespace

QStringList readGroupCell(const QString& cell, const QString& heading, int line) {
    const std::optional<double> count = cell.contains(',') ? std::nullopt : parseNumber(cell);
    const std::optional<QStringList> members = count ? unnamedMembers(*count, heading) : listedMembers(cell);
    if (!members)
        throw Error(Tr::tr("“%1” in the column “%2” is not a group. List its members, as in “Orc Troll” or “Big orc, "
                           "Troll”, or write how many there are, up to %3, or “none”.")
                        .arg(cell, heading, QString::number(mostUnnamedMembers)),
                    line);
    QSet<QString> seen;
    for (const QString& member : *members) {
        if (seen.contains(member))
            throw Error(Tr::tr("The group in the column “%1” has “%2” twice.").arg(heading, member), line);
        seen << member;
    }
    return *members;
}

QStringList readSpotsCell(const QString& cell, const QString& heading, int line) {
    static const QRegularExpression hasName(R"([^-−+\d.,;\s()\[\]"])");
    static const QRegularExpression betweenSpots(R"([;()\[\]"])");
    static const QRegularExpression betweenNumbers(R"([,\s]+)");
    if (cell.contains(hasName) || (!cell.contains(',') && parseNumber(cell)))
        return readGroupCell(cell, heading, line);
    QStringList spots;
    for (const QString& part : cell.split(betweenSpots)) {
        const QStringList numbers = part.split(betweenNumbers, Qt::SkipEmptyParts);
        for (int index = 0; index < numbers.size(); index += 2) {
            const std::optional<double> x = parseNumber(numbers[index]);
            const std::optional<double> y = parseNumber(numbers.value(index + 1));
            if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > largestCoordinate)
                throw Error(Tr::tr("“%1” in the column “%2” is not a list of spots, such as “(1, 2) (3.5, 4)”.")
                                .arg(cell, heading),
                            line);
            spots << literalText(QPointF(*x, *y));
        }
    }
    return spots;
}

QString groupText(const QStringList& members) {
    QStringList names;
    for (QString name : members) {
        const bool hasSpace = std::ranges::any_of(name, [](QChar character) { return character.isSpace(); });
        name.replace('"', R"(""")");
        names << (hasSpace ? '"' + name + '"' : name);
    }
    return names.join(' ');
}

QStringList membersIn(const QString& group) {
    return QProcess::splitCommand(group);
}

} // namespace sandtable::debug
