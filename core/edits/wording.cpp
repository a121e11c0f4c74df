#include "edits/wording.h"

#include "base/lists.h"
#include "base/tr.h"

namespace sandtable::edits {

QString placeOf(const Document& document, const Location& location) {
    const int index = location.index;
    const auto inScenario = [&](const QString& place) { return document.scenarios[index].name + ", " + place; };
    switch (location.area) {
    case Area::Machine: {
        const Machine& machine = document.machines[index];
        return location.item == Item() ? machine.name : machine.name + ", " + describe(machine, location.item);
    }
    case Area::Common: {
        const Machine common = commonOf(document);
        return common.name + ", " + describe(common, location.item);
    }
    case Area::Scenario: return document.scenarios[index].name;
    case Area::Piece: {
        const Piece& piece = document.scenarios[index].pieces[location.row];
        return inScenario(!piece.name.isEmpty() ? piece.name : Tr::tr("piece %1").arg(location.row + 1));
    }
    case Area::Team: return inScenario(Tr::tr("teams"));
    case Area::Diplomacy: return inScenario(Tr::tr("diplomacy"));
    case Area::Terrain: return inScenario(Tr::tr("terrain"));
    case Area::Wave:
        return inScenario(location.row == noId ? Tr::tr("waves") : Tr::tr("wave %1").arg(location.row + 1));
    case Area::Kind: return Tr::tr("Kind %1").arg(document.kinds[index].name);
    case Area::Skill: return Tr::tr("Skill %1").arg(document.skills[index].name);
    case Area::Item: return Tr::tr("Item %1").arg(document.items[index].name);
    case Area::Test: return Tr::tr("Test “%1”").arg(document.tests[index].name);
    case Area::Sweep: return Tr::tr("Sweep “%1”").arg(document.sweeps[index].name);
    case Area::Accepted: return Tr::tr("Accepted warning “%1”").arg(document.accepted[index].code);
    case Area::Export: return Tr::tr("Export to %1").arg(document.exports[index].file);
    case Area::Replay: return Tr::tr("The saved run");
    }
    return {};
}

QString textOf(const Reference& reference) {
    return QString(reference.key) + ": " + (reference.text.isEmpty() ? Tr::tr("(the first)") : reference.text);
}

QString titleOf(Sort sort) {
    return Tr::tr(traitsOf(sort).title);
}

QString listed(QStringList names) {
    constexpr int mostListed = 4;
    const int more = countOf(names) - mostListed + 1;
    if (more > 1)
        names.resize(mostListed - 1);
    for (QString& name : names)
        name = "“" + name + "”";
    if (more > 1)
        names << Tr::tr("%1 more").arg(more);
    const QString last = names.isEmpty() ? QString() : names.takeLast();
    return names.isEmpty() ? last : Tr::tr("%1 and %2").arg(names.join(", "), last);
}

} // namespace sandtable::edits
