#include "diff/listing/sentences.h"

#include "base/lists.h"
#include "diff/listing/phrases.h"
#include "edits/wording.h"
#include "model/tile_rows.h"

#include <QRect>
#include <QRegularExpression>

namespace sandtable::diff {
namespace {

/// The text of a whole layer of tiles can be far too long to make.
std::pair<QString, QString> firstChangedRow(const QList<Literal>& before, const QList<Literal>& after) {
    const qsizetype y = std::ranges::mismatch(before, after).in1 - before.begin();
    const auto textIn = [y](const QList<Literal>& rows) { return Literal(textOfTileRow(literalText(rows.value(y)))); };
    return shownDifference(textIn(before), textIn(after));
}

std::optional<edits::Location> rowOf(const Version& version, int node) {
    using edits::Area;
    static const QMap<Thing, Area> areas{
        {Thing::Kind, Area::Kind},          {Thing::Skill, Area::Skill},     {Thing::Item, Area::Item},
        {Thing::Test, Area::Test},          {Thing::Sweep, Area::Sweep},     {Thing::Team, Area::Team},
        {Thing::Relation, Area::Diplomacy}, {Thing::Terrain, Area::Terrain}, {Thing::Wave, Area::Wave}};
    const Node& own = version[node];
    if (!areas.contains(own.thing))
        return std::nullopt;
    return own.parent == 0 ? edits::Location{areas[own.thing], own.position}
                           : edits::Location{areas[own.thing], version[own.parent].position, own.position};
}

Place placeOf(const Version& version, int node) {
    Place place;
    for (; node > 0; node = version[node].parent) {
        const Node& own = version[node];
        const std::optional<Part> part = traitsOf(own.thing).part;
        if (own.thing == Thing::Machine)
            place.machine = own.position;
        else if (own.thing == Thing::Scenario)
            place.scenario = own.position;
        else if (own.thing == Thing::Piece)
            place.piece = own.id;
        else if (part && !place.item)
            place.item = Item{*part, isDeclaration(*part) ? own.position : own.id};
        else if (!place.row)
            place.row = rowOf(version, node);
    }
    if (place.item && place.machine == noId)
        place.machine = commonId;
    return place;
}

/// "< 40", if a comparison with a number has kept its left side.
QString withoutSameLeftSide(const QString& before, const QString& after) {
    static const QRegularExpression comparison(R"(^([\w.]+(?:\([\w.]*\))?)\s*((?:[<>]=?|[=!]=)\s*-?[\d.]+)$)");
    const QRegularExpressionMatch was = comparison.match(before);
    const QRegularExpressionMatch now = comparison.match(after);
    return was.hasMatch() && now.hasMatch() && was.captured(1) == now.captured(1) ? now.captured(2) : after;
}

struct Repainting {
    QString cells; ///< "3 cells between (4, 2) and (6, 2)"
    QSet<QString> symbolsBefore;
    QSet<QString> symbolsAfter;
};

/// Nothing if the two are not of one size.
std::optional<Repainting> repaintingOf(const QList<Literal>& before, const QList<Literal>& after) {
    if (before.size() != after.size() || literalText(before.value(0)).size() != literalText(after.value(0)).size())
        return std::nullopt;
    Repainting found;
    int count = 0;
    QRect area;
    for (int y = 0; y < before.size(); ++y) {
        const auto& was = std::get<QString>(before[y]);
        const auto& now = std::get<QString>(after[y]);
        for (int x = 0; x < std::min(was.size(), now.size()); ++x) {
            if (was[x] == now[x])
                continue;
            ++count;
            area |= QRect(x, y, 1, 1);
            found.symbolsBefore << was[x];
            found.symbolsAfter << now[x];
        }
    }
    const auto cell = [](QPoint at) { return '(' + literalText(QPointF(at)) + ')'; };
    found.cells =
        count == 1
            ? Tr::tr("the cell %1").arg(cell(area.topLeft()))
            : Tr::tr("%1 cells between %2 and %3").arg(count).arg(cell(area.topLeft()), cell(area.bottomRight()));
    return found;
}

/// "Grass/Water"
QString terrainsOf(const Version& version, int scenario, const QSet<QString>& symbols) {
    QStringList names;
    for (const Terrain& terrain : version.document().scenarios[version[scenario].position].map.terrain)
        if (symbols.contains(terrain.symbol))
            names << terrain.name;
    return names.join('/');
}

class Sentence {
public:
    Sentence(const Pairing& pairing, const Found& found)
        : m_pairing(pairing), m_before(pairing.before), m_after(pairing.after), m_found(found) {}

    Change change() {
        const bool isRemoved = m_found.after == noId;
        const Version& holder = isRemoved ? m_before : m_after;
        const int node = isRemoved ? m_found.before : m_found.after;
        const int machine = holder.tree().around(node, Thing::Machine);
        m_change = {m_found.kind, machine == noId ? QString() : holder[machine].name(), {}, subjectOf(holder, node)};
        switch (m_found.kind) {
        case ChangeKind::Added:
        case ChangeKind::Removed: addedOrRemoved(holder, node); break;
        case ChangeKind::Renamed: renamed(); break;
        case ChangeKind::Moved: moved(); break;
        case ChangeKind::Reordered: reordered(); break;
        case ChangeKind::Changed: changed(); break;
        }
        m_change.text = m_change.text.simplified();
        const Matching& matching = m_pairing.matching;
        m_change.placeBefore =
            placeOf(m_before, m_found.before != noId ? m_found.before : matching.backward[holder[node].parent]);
        m_change.placeAfter = placeOf(m_after, isRemoved ? matching.forward[holder[node].parent] : node);
        return m_change;
    }

private:
    void addedOrRemoved(const Version& holder, int node) {
        const bool isAdded = m_found.kind == ChangeKind::Added;
        const Node& own = holder[node];
        (isAdded ? m_change.after : m_change.before) = contentsOf(holder, node);
        QString what = m_change.subject;
        if (isDetail(own.thing)) {
            m_change.kind = ChangeKind::Changed;
            m_change.subject = subjectOf(holder, own.parent) + ", " + listLabelOf(holder, node);
            what = m_change.subject + ": " + shortNameOf(holder, node);
        } else if (const QString summary = summaryOf(holder, node); own.key().isEmpty() && !summary.isEmpty()) {
            what += " (" + summary + ')';
        }
        m_change.text = (isAdded ? Tr::tr("%1 was added") : Tr::tr("%1 was removed")).arg(what);
        if (own.thing != Thing::State)
            return;
        if (holder[own.parent].thing == Thing::State)
            m_change.text = (isAdded ? Tr::tr("%1 was added to %2") : Tr::tr("%1 was removed from %2"))
                                .arg(what, holder[own.parent].name());
        QStringList inside;
        for (const int inner : holder.tree().subtree(node).mid(1))
            if (holder[inner].thing == Thing::State &&
                (isAdded ? m_pairing.matching.backward : m_pairing.matching.forward)[inner] == noId)
                inside << holder[inner].name();
        if (!inside.isEmpty())
            m_change.text = Tr::tr("%1, with %2 inside").arg(m_change.text, edits::listed(inside));
    }

    void renamed() {
        m_change.before = m_before.formerName(m_found.before);
        m_change.after = m_after[m_found.after].name();
        m_change.subject = subjectOf(m_before, m_found.before, m_change.before);
        m_change.text = m_change.after.isEmpty() ? Tr::tr("%1 has lost its name").arg(m_change.subject)
                                                 : Tr::tr("%1 was renamed to %2").arg(m_change.subject, m_change.after);
    }

    static QString parentName(const Version& version, int node) {
        const Node& parent = version[version[node].parent];
        if (parent.thing == Thing::Document)
            return commonOf({}).name;
        if (parent.thing == Thing::Machine && version[node].thing == Thing::Transition)
            return displayName({}, rootState);
        return parent.thing == Thing::Machine && version[node].thing == Thing::State ? Tr::tr("the top level")
                                                                                     : parent.name();
    }

    void moved() {
        const QString from = parentName(m_before, m_found.before);
        const QString to = parentName(m_after, m_found.after);
        const bool isTransition = m_after[m_found.after].thing == Thing::Transition;
        m_change.subject = subjectOf(m_before, m_found.before);
        m_change.before = (isTransition ? Tr::tr("it leaving %1") : Tr::tr("it in %1")).arg(from);
        m_change.after = (isTransition ? Tr::tr("it leaving %1") : Tr::tr("it in %1")).arg(to);
        m_change.text = Tr::tr("%1 was moved from %2 to %3").arg(m_change.subject, from, to);
    }

    void reordered() {
        auto [was, now] = ordersOf(m_pairing, m_found.after, m_found.list);
        m_change.subject += ", " + listLabelOf(m_after, now.first());
        const auto names = [this](const QList<int>& nodes) {
            QStringList all;
            for (const int node : nodes)
                all << shortNameOf(m_after, node);
            return all;
        };
        m_change.before = names(was).join(";\n");
        m_change.after = names(now).join(";\n");
        for (; was.first() == now.first(); now.removeFirst())
            was.removeFirst();
        for (; was.last() == now.last(); now.removeLast())
            was.removeLast();
        const QStringList part = names(now);
        if (now.mid(1) + now.first(1) == was)
            m_change.text = Tr::tr("%1: “%2” now comes before “%3”").arg(m_change.subject, part[0], part[1]);
        else if (was.mid(1) + was.first(1) == now)
            m_change.text =
                Tr::tr("%1: “%2” now comes after “%3”").arg(m_change.subject, part.last(), part[part.size() - 2]);
        else
            m_change.text = Tr::tr("%1: the order is now %2").arg(m_change.subject, edits::listed(part));
    }

    void changed() {
        const Node& now = m_after[m_found.after];
        const FieldInfo& info = now.layout->fields[m_found.field].info;
        const Key key(info.key);
        const Value& value = now.values[m_found.field];
        const Value& earlier = m_before[m_found.before].values[m_found.field];
        std::tie(m_change.before, m_change.after) =
            key == u"initial" ? std::pair(startOf(m_before, m_found.before), startOf(m_after, m_found.after))
            : info.storage == Storage::TileRows
                ? firstChangedRow(std::get<QList<Literal>>(earlier), std::get<QList<Literal>>(value))
                : shownDifference(earlier, value);
        if (info.storage == Storage::SymbolRows)
            return repainted(std::get<QList<Literal>>(earlier), std::get<QList<Literal>>(value));
        if (key == u"to" && now.thing == Thing::Transition && !missedARename())
            return redirected();
        const QString owner = m_change.subject;
        const bool isCondition = key == u"when" && now.thing == Thing::Transition && !m_change.before.isEmpty();
        if (now.thing == Thing::Entry)
            m_change.subject += ", " + now.name();
        else if (now.thing != Thing::Line && now.thing != Thing::Comment && !isCondition)
            m_change.subject += ", " + labelOf(info);
        if (info.storage == Storage::TileRows || key == u"image" || key == u"hashes")
            m_change.text = Tr::tr("%1 changed").arg(m_change.subject);
        else if (m_change.before.simplified() == m_change.after.simplified())
            m_change.text = Tr::tr("%1: only the spacing changed").arg(m_change.subject);
        else if (missedARename())
            m_change.text = Tr::tr("%1: %2 still has the old name").arg(m_change.subject, m_change.after);
        else if (key == u"initial" && !m_change.before.isEmpty() && !m_change.after.isEmpty())
            m_change.text = Tr::tr("%1 now starts in %2 instead of %3").arg(owner, m_change.after, m_change.before);
        else if (m_change.before.isEmpty())
            m_change.text = Tr::tr("%1: %2 was added").arg(m_change.subject, m_change.after);
        else if (m_change.after.isEmpty())
            m_change.text = Tr::tr("%1: %2 was removed").arg(m_change.subject, m_change.before);
        else
            m_change.text =
                Tr::tr("%1: %2 became %3")
                    .arg(m_change.subject, m_change.before, withoutSameLeftSide(m_change.before, m_change.after));
    }

    /// As happens in a text editor. The text is the same, but no longer means what it did.
    bool missedARename() const {
        const QString now = textOf(m_after[m_found.after].values[m_found.field]);
        return now != textOf(m_before[m_found.before].values[m_found.field]) &&
               now == m_before.formerText(m_found.before, m_found.field, [](int /*used*/) { return true; });
    }

    void redirected() {
        m_change.subject = subjectOf(m_before, m_found.before);
        m_change.text = m_change.after.isEmpty()
                            ? Tr::tr("%1 now leads nowhere, and only runs its actions").arg(m_change.subject)
                            : Tr::tr("%1 now leads to %2").arg(m_change.subject, m_change.after);
        m_change.subject += ", " + Tr::tr("target");
    }

    void repainted(const QList<Literal>& before, const QList<Literal>& after) {
        const auto size = [](const QList<Literal>& rows) {
            return rows.isEmpty() ? Tr::tr("no map")
                                  : Tr::tr("%1 × %2 cells").arg(literalText(rows.first()).size()).arg(rows.size());
        };
        const std::optional<Repainting> found = repaintingOf(before, after);
        const QString was = found ? terrainsOf(m_before, m_found.before, found->symbolsBefore) : size(before);
        m_change.subject += ", " + Tr::tr("map");
        m_change.before = found ? Tr::tr("%1 in %2").arg(was, found->cells) : was;
        m_change.after =
            found ? Tr::tr("%1 in %2").arg(terrainsOf(m_after, m_found.after, found->symbolsAfter), found->cells)
                  : size(after);
        m_change.text = Tr::tr("%1: %2 became %3").arg(m_change.subject, was, m_change.after);
    }

    const Pairing& m_pairing;
    const Version& m_before;
    const Version& m_after;
    const Found& m_found;
    Change m_change;
};

} // namespace

Change changeFor(const Pairing& pairing, const Found& found) {
    return Sentence(pairing, found).change();
}

} // namespace sandtable::diff
