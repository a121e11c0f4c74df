#include "formats/tables/kind_table.h"

#include "base/error.h"
#include "base/lists.h"
#include "formats/sandtable/world_records.h"
#include "formats/tables/csv.h"

#include <QRegularExpression>

namespace sandtable {
namespace {

TableColumn<UnitKind> costColumn(const QString& heading, Resources UnitKind::* member, const QString& help) {
    return {heading, help, [=](const UnitKind& kind) { return resourcesText(kind.*member); },
            [=](UnitKind& kind, const QString& text) {
                const std::optional<Resources> cost = parseResources(text);
                kind.*member = cost.value_or(kind.*member);
                return cost ? QString() : Tr::tr("“%1” is not a cost such as “gold 100, iron 50”.").arg(text);
            }};
}

} // namespace

template <>
const std::vector<TableColumn<UnitKind>>& columnsOf() {
    using records::largest;
    static const std::vector<TableColumn<UnitKind>> columns{
        textColumn("Name", &UnitKind::name, Tr::tr("How pieces and orders name it")),
        keywordColumn("Emblem", &UnitKind::emblem, Tr::tr("Its figure on the map")),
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
        numberColumn("Cone", &UnitKind::cone, 1, 360, Tr::tr("Degrees that it sees, around the way that it faces")),
        keywordColumn("Moving", &UnitKind::moving, Tr::tr("On foot, as a vehicle, or from cell to cell")),
        numberColumn("Thrust", &UnitKind::thrust, 0.001, largest,
                     Tr::tr("Steering: how much its speed can change in a second")),
        numberColumn("Side force", &UnitKind::sideForce, 0.001, largest,
                     Tr::tr("Steering: how sharply it can turn at speed")),
        numberColumn("Moves", &UnitKind::moves, 0, 1000, Tr::tr("Movement points in a turn")),
        keywordColumn("Hero", &UnitKind::hero, Tr::tr("Gains levels, learns its skills and carries items")),
        numberColumn("Mana", &UnitKind::mana, 0, largest, Tr::tr("What casting takes")),
        numberColumn("Regeneration", &UnitKind::regeneration, 0, largest, Tr::tr("Health a second")),
        numberColumn("Mana regeneration", &UnitKind::manaRegeneration, 0, largest, Tr::tr("Mana a second")),
        listColumn("Skills", &UnitKind::skills, ", ", Tr::tr("Up to five, with commas, in the order of learning")),
        costColumn("Bounty", &UnitKind::bounty, Tr::tr("For the team that kills one")),
        textColumn("Machine", &UnitKind::machine,
                   Tr::tr("For those that appear in a wave. With no speed, it makes a tower")),
    };
    return columns;
}

template <>
const std::vector<TableColumn<Skill>>& columnsOf() {
    using records::largest;
    static const std::vector<TableColumn<Skill>> columns{
        textColumn("Name", &Skill::name, Tr::tr("How kinds, items and orders name it")),
        keywordColumn("Target", &Skill::target, Tr::tr("What it is aimed at")),
        keywordColumn("Effect", &Skill::effect, Tr::tr("Healing reaches allies, the others hostile units")),
        numberColumn("Amount", &Skill::amount, 0, largest, Tr::tr("Health, or the seconds of a stun")),
        numberColumn("Cost", &Skill::cost, 0, largest, Tr::tr("Mana")),
        numberColumn("Cooldown", &Skill::cooldown, 0, largest, Tr::tr("Seconds until it can be cast again")),
        numberColumn("Range", &Skill::range, 0, largest, Tr::tr("How far away it can be cast")),
        numberColumn("Radius", &Skill::radius, 0, largest, Tr::tr("How far it spreads from where it lands")),
        textColumn("Code", &Skill::code, Tr::tr("The game's own name for it, such as AHhb")),
        textColumn("Order", &Skill::order, Tr::tr("The game's order that casts it, such as holybolt")),
    };
    return columns;
}

template <>
const std::vector<TableColumn<ItemKind>>& columnsOf() {
    static const std::vector<TableColumn<ItemKind>> columns{
        textColumn("Name", &ItemKind::name, Tr::tr("How pieces name it")),
        keywordColumn("Category", &ItemKind::category, Tr::tr("Weapons and armour are kept; the others are used up")),
        numberColumn("Amount", &ItemKind::amount, 0, records::largest,
                     Tr::tr("Added to hits, taken off them, or restored")),
        textColumn("Skill", &ItemKind::skill, Tr::tr("Cast by using it")),
        textColumn("Code", &ItemKind::code, Tr::tr("The game's own name for it, such as phea")),
    };
    return columns;
}

template <class Record>
void readKindTable(const QString& text, QList<Record>& records) {
    const std::vector<TableColumn<Record>>& columns = columnsOf<Record>();
    QStringList headings;
    for (const TableColumn<Record>& column : columns)
        headings << column.heading;
    QList<Record> result = records;
    for (const Row& row : readColumns(text, headings, headings.first())) {
        const QString name = row.cell(0);
        if (name.isEmpty())
            throw Error(Tr::tr("Each row needs a name."), row.line);
        auto record = std::ranges::find_if(
            result, [&](const Record& known) { return known.name.compare(name, Qt::CaseInsensitive) == 0; });
        if (record == result.end())
            record = result.insert(result.end(), {.name = name});
        for (int column = 1; column < countOf(columns); ++column)
            if (const QString why =
                    row.cell(column).isEmpty() ? QString() : columns[column].set(*record, row.cell(column));
                !why.isEmpty())
                throw Error(headings[column] + ": " + why, row.line);
    }
    records = result;
}

template <class Record>
QString writeKindTable(const QList<Record>& records) {
    QList<QStringList> rows(records.size() + 1);
    for (const TableColumn<Record>& column : columnsOf<Record>()) {
        rows[0] << column.heading;
        for (int index = 0; index < records.size(); ++index)
            rows[index + 1] << column.get(records[index]);
    }
    return writeRows(rows, '\t');
}

template void readKindTable(const QString&, QList<UnitKind>&);
template void readKindTable(const QString&, QList<Skill>&);
template void readKindTable(const QString&, QList<ItemKind>&);
template QString writeKindTable(const QList<UnitKind>&);
template QString writeKindTable(const QList<Skill>&);
template QString writeKindTable(const QList<ItemKind>&);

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
