#include "panels/compare/stressed_words.h"

#include <QRegularExpression>

namespace sandtable::ui {
namespace {

/// Each with the space before it.
QStringList spacedWordsOf(const QString& text) {
    static const QRegularExpression word(R"(\s*(?:\d+(?:\.\d+)?(?!\w)|\w+|[<>=!]=|\S|$))",
                                         QRegularExpression::UseUnicodePropertiesOption);
    QStringList words;
    for (const QRegularExpressionMatch& match : word.globalMatch(text))
        if (match.capturedLength() > 0)
            words << match.captured();
    return words;
}

/// Which of `own` are in a longest common subsequence. Of very long texts, only a common start and end are found.
std::vector<bool> sharedWords(const QStringList& own, const QStringList& other) {
    constexpr qsizetype mostCells = 250'000;
    const auto same = [&](qsizetype a, qsizetype b) {
        return QStringView(own[a]).trimmed() == QStringView(other[b]).trimmed();
    };
    std::vector<bool> shared(own.size());
    qsizetype start = 0;
    for (; start < std::min(own.size(), other.size()) && same(start, start); ++start)
        shared[start] = true;
    qsizetype rows = own.size() - start;
    qsizetype columns = other.size() - start;
    for (; rows > 0 && columns > 0 && same(start + rows - 1, start + columns - 1); --rows, --columns)
        shared[start + rows - 1] = true;
    if (rows * columns > mostCells)
        return shared;
    std::vector<std::vector<int>> longest(rows + 1, std::vector<int>(columns + 1));
    for (qsizetype a = rows - 1; a >= 0; --a)
        for (qsizetype b = columns - 1; b >= 0; --b)
            longest[a][b] =
                same(start + a, start + b) ? longest[a + 1][b + 1] + 1 : std::max(longest[a + 1][b], longest[a][b + 1]);
    for (qsizetype a = 0, b = 0; a < rows && b < columns;) {
        if (same(start + a, start + b)) {
            shared[start + a++] = true;
            ++b;
        } else {
            ++(longest[a + 1][b] >= longest[a][b + 1] ? a : b);
        }
    }
    return shared;
}

} // namespace

QList<Stretch> stressedAgainst(const QString& text, const QString& other) {
    const QStringList words = spacedWordsOf(text);
    const std::vector<bool> shared = sharedWords(words, spacedWordsOf(other));
    QList<Stretch> stretches;
    const auto append = [&](const QString& part, bool differs) {
        if (!stretches.isEmpty() && stretches.last().differs == differs)
            stretches.last().text += part;
        else if (!part.isEmpty())
            stretches << Stretch{part, differs};
    };
    for (qsizetype at = 0; at < words.size(); ++at) {
        const QString word = words[at].trimmed();
        append(words[at].chopped(word.size()), at > 0 && !shared[at - 1] && !shared[at]);
        append(word, !shared[at]);
    }
    return stretches;
}

} // namespace sandtable::ui
