#include "codegen/settlers5/settlers5_kinds.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "codegen/settlers5/settlers5_printer.h"

namespace sandtable::codegen {
namespace {

bool isTroopEntity(const QString& code) {
    return code.startsWith("PU_") || code.startsWith("CU_") || code.startsWith("PV_");
}

/// Empty if it has none. Not every category starts with "Leader", but only those give a hint of their entities.
QString upgradeCategoryOf(const UnitKind& kind) {
    const bool isCategory = kind.tierCodes.isEmpty() ? kind.code.startsWith("Leader") : !isTroopEntity(kind.code);
    return isCategory && isAsciiIdentifier(kind.code) ? kind.code : QString();
}

/// The entity that each tier of a kind appears as. Nothing if it is no troop.
QStringList entitiesOf(const UnitKind& kind) {
    if (!kind.tierCodes.isEmpty())
        return kind.tierCodes.mid(0, std::max(1, kind.tiers));
    const bool isEntity = isTroopEntity(kind.code);
    if (!isAsciiIdentifier(kind.code) || (!isEntity && upgradeCategoryOf(kind).isEmpty()))
        return {};
    if (kind.code.back().isDigit())
        return {kind.code};
    QStringList entities;
    for (int tier = 1; tier <= std::clamp(kind.tiers, 1, 4); ++tier)
        entities << (isEntity ? "" : "PU_") + kind.code + QString::number(tier);
    return entities;
}

QString explainBadTierCodes(const UnitKind& kind) {
    for (const QString& entity : entitiesOf(kind))
        if (!isAsciiIdentifier(entity))
            return Tr::tr("In the tier codes of “%1”, “%2” is not the name of an entity, such as PU_LeaderBow1.")
                .arg(kind.name, entity);
    if (!kind.tierCodes.isEmpty() && kind.tierCodes.size() < kind.tiers)
        return Tr::tr("The kind “%1” has %2 tiers, but codes for only %3.")
            .arg(kind.name, QString::number(kind.tiers), QString::number(kind.tierCodes.size()));
    return {};
}

} // namespace

QString SettlersKinds::use(const QString& name, Word order) {
    const UnitKind* kind = findNamed(m_kinds, name);
    const QStringList entities = kind ? entitiesOf(*kind) : QStringList();
    if (entities.isEmpty())
        return Tr::tr(
                   "The kind “%1” needs the game's code for a troop, such as LeaderSword or PV_Cannon1, or tier codes.")
            .arg(name);
    const bool hasCategory = !upgradeCategoryOf(*kind).isEmpty();
    (hasCategory && order != Word::Enlarge ? m_usedByCategory : m_usedByEntity).insert(name);
    if (order == Word::BuyTroop && !hasCategory && !entities.first().startsWith("PV_"))
        return Tr::tr("The game cannot buy “%1”, whose code is no upgrade category. It can appear through “enlarge”.")
            .arg(name);
    return explainBadTierCodes(*kind);
}

QString SettlersKinds::rows() const {
    QString code;
    for (const UnitKind& kind : m_kinds) {
        const QString category = upgradeCategoryOf(kind);
        if (const QStringList entities = entitiesOf(kind); !entities.isEmpty())
            code += "{ name = " + settlersString(kind.name) + ", soldiers = " + QString::number(kind.soldiers) +
                    (category.isEmpty() ? QString() : ", category = " + settlersString(category)) +
                    ", tierOf = {}, tiers = " + settlersList(entities) + " },\n";
    }
    return code;
}

QString SettlersKinds::checks(const QString& prefix) const {
    QString code;
    for (const UnitKind& kind : m_kinds) {
        if (m_usedByEntity.contains(kind.name))
            code += prefix + ".checkEntities(" + settlersString(kind.name) + ")\n";
        if (m_usedByCategory.contains(kind.name))
            code += prefix + ".checkCategory(" + settlersString(kind.name) + ")\n";
    }
    return code;
}

} // namespace sandtable::codegen
