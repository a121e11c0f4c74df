#pragma once

#include <QStringList>

#include <functional>

namespace sandtable {

/// The shortest text that reads back as exactly this number, in any locale.
QString numberText(double number);

/// With its first letter in upper case.
QString capitalised(const QString& text);

/// The candidate that `typed` is most likely a slip for, or nothing.
QString closestName(const QString& typed, const QStringList& candidates);

/// " Did you mean “…”?" to append to a message, or nothing.
QString didYouMean(const QString& typed, const QStringList& candidates);

/// `wanted`, or else the first of "wanted 2", "wanted 3"… that is not taken.
QString unusedName(const QString& wanted, const std::function<bool(const QString&)>& isTaken,
                   const QString& separator = " ");

/// The text with each match of the pattern replaced by what `replace` makes of that match.
QString withEachReplaced(const QString& text, const QRegularExpression& pattern,
                         const std::function<QString(const QRegularExpressionMatch&)>& replace);

} // namespace sandtable
