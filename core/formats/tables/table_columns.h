#pragma once

#include "base/rows.h"
#include "base/text.h"
#include "base/tr.h"
#include "model/keywords.h"

#include <functional>

namespace sandtable {

/// One column of a table of records, as a spreadsheet shows it.
template <class Record>
struct TableColumn {
    QString heading;
    QString help;
    std::function<QString(const Record&)> get;
    /// Gives what is wrong with the text, or nothing once it is set.
    std::function<QString(Record&, const QString&)> set;
    QStringList choices; ///< All that it can hold, if that is a short list.
};

template <class Record>
TableColumn<Record> textColumn(const QString& heading, QString Record::* member, const QString& help) {
    return {heading, help, [=](const Record& record) { return record.*member; },
            [=](Record& record, const QString& text) {
                record.*member = text;
                return QString();
            }};
}

/// Why the text is not such a number, or nothing.
QString whyNotNumber(const QString& text, double low, double high, bool isWhole);

template <class Record, class T>
TableColumn<Record> numberColumn(const QString& heading, T Record::* member, double low, double high,
                                 const QString& help) {
    return {heading, help, [=](const Record& record) { return numberText(record.*member); },
            [=](Record& record, const QString& text) {
                QString why = whyNotNumber(text, low, high, std::is_integral_v<T>);
                if (why.isEmpty())
                    record.*member = static_cast<T>(parseNumber(text).value_or(0));
                return why;
            }};
}

/// The position of a word among others, whatever its letter case and spaces; -1 if it is not there.
int positionAmong(const QStringList& words, const QString& word);

/// For an enum, or a flag.
template <class Record, class T>
TableColumn<Record> keywordColumn(const QString& heading, T Record::* member, const QString& help) {
    QStringList words{"false", "true"};
    if constexpr (std::is_enum_v<T>)
        words = keywordsOf<T>();
    return {heading, help, [=](const Record& record) { return words.value(static_cast<int>(record.*member)); },
            [=](Record& record, const QString& text) {
                const int index =
                    positionAmong(std::is_enum_v<T> ? words : words + QStringList{"no", "yes", "0", "1"}, text);
                if (index < 0)
                    return Tr::tr("“%1” is not one of: %2.").arg(text, words.join(", "));
                record.*member = static_cast<T>(index % words.size());
                return QString();
            },
            words};
}

/// Names with `separator` between them.
template <class Record>
TableColumn<Record> listColumn(const QString& heading, QStringList Record::* member, const QString& separator,
                               const QString& help) {
    return {heading, help, [=](const Record& record) { return (record.*member).join(separator); },
            [=](Record& record, const QString& text) {
                (record.*member).clear();
                for (const QString& name : text.split(separator.trimmed()))
                    if (!name.trimmed().isEmpty())
                        record.*member << name.trimmed();
                return QString();
            }};
}

/// The rows of a spreadsheet, with their cells in the order of `headings`. The table's own headings are the first row
/// that has `key`, or "Kind", among them; they may be in any order or missing, below a title. A table without
/// headings is in order already. Throws Error.
std::vector<Row> readColumns(const QString& text, const QStringList& headings, const QString& key);

} // namespace sandtable
