#include "formats/kind_table.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "formats/csv.h"
#include "formats/records.h"

#include <QRegularExpression>

namespace sandtable {
namespace {

KindColumn textColumn(const QString& heading, QString UnitKind::* member, const QString& help) {
    return {heading, help, [=](const UnitKind& kind) { return kind.*member; },
            [=](UnitKind& kind, const QString& text) {
                kind.*member = text;
                return QString();
            }};
}

template <class T>
KindColumn numberColumn(const QString& heading, T UnitKind::* member, double low, double high, const QString& help) {
    return {heading, help, [=](const UnitKind& kind) { return numberText(kind.*member); },
            [=](UnitKind& kind, const QString& text) {
                const std::optional<double> number = parseNumber(text);
                if (!number || *number < low || *number > high ||
                    (std::is_integral_v<T> && *number != std::floor(*number)))
                    return (std::is_integral_v<T> ? Tr::tr("“%1” is not a whole number from %2 to %3.")
                                                  : Tr::tr("“%1” is not a plain number from %2 to %3."))
                        .arg(text, numberText(low), numberText(high));
                kind.*member = static_cast<T>(*number);
                return QString();
            }};
}

KindColumn costColumn(const QString& heading, Resources UnitKind::* member, const QString& help) {
    return {heading, help, [=](const UnitKind& kind) { return resourcesText(kind.*member); },
            [=](UnitKind& kind, const QString& text) {
                const std::optional<Resources> cost = parseResources(text);
                kind.*member = cost.value_or(kind.*member);
                return cost ? QString() : Tr::tr("“%1” is not a cost such as “gold 100, iron 50”.").arg(text);
            }};
}

KindColumn emblemColumn() {
    return {"Emblem", Tr::tr("Its figure on the map"), [](const UnitKind& kind) { return keywordFor(kind.emblem); },
            [](UnitKind& kind, const QString& text) {
                const QStringList words = keywordsOf<Emblem>();
                if (!words.contains(text.toLower()))
                    return Tr::tr("“%1” is not one of: %2.").arg(text, words.join(", "));
                kind.emblem = static_cast<Emblem>(words.indexOf(text.toLower()));
                return QString();
            }};
}

int kindColumnHeaded(const QString& heading) {
    const auto key = [](const QString& text) { return text.toCaseFolded().remove(' ').remove('_'); };
    for (int column = 0; column < countOf(kindColumns()); ++column)
        if (key(kindColumns()[column].heading) == key(heading))
            return column;
    return key(heading) == "kind" ? 0 : -1;
}

/// For each cell of a row, its column. Takes the headings, and any title above them, off `rows`.
QList<int> takeHeadings(std::vector<Row>& rows) {
    const auto namesTheKinds = [](const Row& row) {
        return std::ranges::any_of(row.cells, [](const QString& cell) { return kindColumnHeaded(cell) == 0; });
    };
    const auto headings =
        std::ranges::find_if(rows, [&](const Row& row) { return row.filledCells() > 1 || namesTheKinds(row); });
    QList<int> columns;
    if (headings == rows.end() || !namesTheKinds(*headings)) {
        for (int column = 0; column < countOf(kindColumns()); ++column)
            columns << column;
        return columns;
    }
    QStringList known;
    for (const KindColumn& column : kindColumns())
        known << column.heading;
    for (const QString& heading : headings->cells) {
        columns << kindColumnHeaded(heading);
        if (columns.last() < 0 && !heading.isEmpty())
            throw Error(Tr::tr("A kind has no “%1”.").arg(heading) + didYouMean(heading, known), headings->line);
    }
    rows.erase(rows.begin(), headings + 1);
    return columns;
}

} // namespace

const std::vector<KindColumn>& kindColumns() {
    using records::largest;
    static const std::vector<KindColumn> columns{
        textColumn("Name", &UnitKind::name, Tr::tr("How pieces and orders name it")),
        emblemColumn(),
        numberColumn("Health", &UnitKind::health, 0.001, largest, Tr::tr("Of one unit, leader or soldier")),
        numberColumn("Speed", &UnitKind::speed, 0, largest, Tr::tr("World units a second")),
        numberColumn("Sight", &UnitKind::sight, 0, largest, Tr::tr("How far it sees")),
        numberColumn("Range", &UnitKind::range, 0, largest, Tr::tr("How far it hits")),
        numberColumn("Damage", &UnitKind::damage, 0, largest, Tr::tr("Of one hit, by one unit, leader or soldier")),
        numberColumn("Reload", &UnitKind::reload, 0, largest, Tr::tr("Seconds between hits")),
        numberColumn("Soldiers", &UnitKind::soldiers, 0, 1000, Tr::tr("How many follow a leader")),
        costColumn("Cost", &UnitKind::cost, Tr::tr("Of a leader, such as “gold 100, iron 50”")),
        costColumn("Soldier cost", &UnitKind::soldierCost, Tr::tr("Of each soldier")),
        numberColumn("Training", &UnitKind::training, 0, largest, Tr::tr("Seconds until a bought troop joins")),
        textColumn("Trained at", &UnitKind::trainedAt, Tr::tr("The kind of building that trains it")),
        numberColumn("Tiers", &UnitKind::tiers, 1, 100, Tr::tr("Each tier adds a quarter to health and damage")),
        textColumn("Code", &UnitKind::code, Tr::tr("The game's own name for it, such as PU_LeaderSword")),
    };
    return columns;
}

void readKindTable(const QString& text, QList<UnitKind>& kinds) {
    std::vector<Row> rows = readRows(text);
    std::erase_if(rows, [](const Row& row) { return row.filledCells() == 0; });
    const QList<int> columns = takeHeadings(rows);
    QList<UnitKind> result = kinds;
    for (const Row& row : rows) {
        const QString name = row.cell(columns.indexOf(0));
        if (name.isEmpty())
            throw Error(Tr::tr("A kind needs a name."), row.line);
        auto kind = std::ranges::find_if(
            result, [&](const UnitKind& known) { return known.name.compare(name, Qt::CaseInsensitive) == 0; });
        if (kind == result.end())
            kind = result.insert(result.end(), {.name = name});
        for (int index = 0; index < row.cells.size(); ++index) {
            const int column = columns.value(index, -1);
            if (row.cells[index].isEmpty() || column == 0)
                continue;
            if (column < 0)
                throw Error(Tr::tr("The cell “%1” is in a column without a heading.").arg(row.cells[index]), row.line);
            if (const QString why = kindColumns()[column].set(*kind, row.cells[index]); !why.isEmpty())
                throw Error(kindColumns()[column].heading + ": " + why, row.line);
        }
    }
    kinds = result;
}

QString writeKindTable(const QList<UnitKind>& kinds) {
    QList<QStringList> rows(kinds.size() + 1);
    for (const KindColumn& column : kindColumns()) {
        rows[0] << column.heading;
        for (int index = 0; index < kinds.size(); ++index)
            rows[index + 1] << column.get(kinds[index]);
    }
    return writeRows(rows, '\t');
}

QString resourcesText(const Resources& resources) {
    QStringList parts;
    for (auto resource = resources.begin(); resource != resources.end(); ++resource)
        parts << resource.key() + ' ' + numberText(resource.value());
    return parts.join(", ");
}

std::optional<Resources> parseResources(const QString& text) {
    static const QRegularExpression separator(";|,(?!\\d)");
    static const QRegularExpression amount(R"(^(?<name>\D.*?)[\s:=]+(?<number>[\d.,]+)$)");
    static const QRegularExpression amountFirst(R"(^(?<number>[\d.,]+)\s+(?<name>\D.*)$)");
    Resources resources;
    for (const QString& part : text.trimmed().split(separator, Qt::SkipEmptyParts)) {
        QRegularExpressionMatch match = amount.match(part.trimmed());
        if (!match.hasMatch())
            match = amountFirst.match(part.trimmed());
        const std::optional<double> number = parseNumber(match.captured("number"));
        if (!number)
            return std::nullopt;
        resources[match.captured("name")] += *number;
    }
    return resources;
}

} // namespace sandtable
