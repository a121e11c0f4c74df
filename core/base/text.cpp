#include "base/text.h"

#include "base/name_index.h"

#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace sandtable {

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
    return NameIndex(candidates).closestTo(typed);
}

QString didYouMean(const QString& typed, const QStringList& candidates) {
    return didYouMeanOneOf(typed, NameIndex(candidates));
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
        result.append(QStringView(text).mid(copied, match.capturedStart() - copied)).append(replace(match));
        copied = match.capturedEnd();
    }
    result += QStringView(text).mid(copied);
    return result;
}

} // namespace sandtable
