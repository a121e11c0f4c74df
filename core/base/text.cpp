#include "base/text.h"

#include "base/tr.h"

#include <QLocale>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace sandtable {
namespace {

/// Counts insertions, deletions, replacements and swaps of neighbours.
qsizetype editDistance(const QString& a, const QString& b) {
    std::vector<qsizetype> older(b.size() + 1);
    std::vector<qsizetype> old(b.size() + 1);
    std::vector<qsizetype> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (qsizetype i = 1; i <= a.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (qsizetype j = 1; j <= b.size(); ++j) {
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

QString numberText(double number) {
    const double size = std::abs(number);
    if (size == 0)
        return "0";
    return QString::number(number, size >= 1e-6 && size < 1e15 ? 'f' : 'g', QLocale::FloatingPointShortest);
}

QString capitalised(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

QString closestName(const QString& typed, const QStringList& candidates) {
    constexpr qsizetype longestCompared = 100;
    if (typed.size() > longestCompared)
        return {};
    const QString folded = typed.toCaseFolded();
    qsizetype bestDistance = std::min<qsizetype>((typed.size() + 1) / 3, 3) + 1;
    QString best;
    for (const QString& candidate : candidates) {
        if (candidate == typed || std::abs(candidate.size() - typed.size()) >= bestDistance)
            continue;
        const qsizetype distance = editDistance(folded, candidate.toCaseFolded());
        if (distance < bestDistance) {
            bestDistance = distance;
            best = candidate;
        }
    }
    return best;
}

QString didYouMean(const QString& typed, const QStringList& candidates) {
    const QString closest = closestName(typed, candidates);
    return closest.isEmpty() ? QString() : ' ' + Tr::tr("Did you mean “%1”?").arg(closest);
}

QString unusedName(const QString& wanted, const std::function<bool(const QString&)>& isTaken,
                   const QString& separator) {
    QString name = wanted;
    for (int number = 2; isTaken(name); ++number)
        name = wanted + separator + QString::number(number);
    return name;
}

QString withEachReplaced(const QString& text, const QRegularExpression& pattern,
                         const std::function<QString(const QRegularExpressionMatch&)>& replace) {
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        result += text.mid(copied, match.capturedStart() - copied) + replace(match);
        copied = match.capturedEnd();
    }
    return result + text.mid(copied);
}

} // namespace sandtable
