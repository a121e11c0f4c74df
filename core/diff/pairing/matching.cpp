#include "diff/pairing/matching.h"

#include "base/cancelling.h"
#include "base/lists.h"
#include "diff/pairing/likeness.h"

#include <numeric>

namespace sandtable::diff {
namespace {

/// A likeness above which two things with different names are one.
constexpr double enoughToRename = 0.5;
/// The same for things that have none, of which less is known.
constexpr double enoughWithoutName = 0.4;
/// Namesakes are one, unless one of them is this much like another, and they are not.
constexpr double enoughAgainstName = 0.75;
/// Namesakes that are this alike are parted only by an exchange of names. Else a copy would take an edited thing's
/// place.
constexpr double enoughToKeepName = 0.4;
/// Added if one name holds the other.
constexpr double forSimilarNames = 0.15;
/// Added if one stands where the other stood, and that is not all that they have in common.
constexpr double forSamePlace = 0.15;

/// The nodes of each version that can be paired with each other.
struct Group {
    QList<int> before;
    QList<int> after;
};

/// How alike the namesakes are that could not be paired at once, by their name.
using Doubts = QHash<QString, double>;

/// The likeness that two things with these names must exceed.
double enoughFor(const QString& was, const QString& now, const Doubts& doubts) {
    if (!doubts.contains(was) && !doubts.contains(now))
        return was.isEmpty() && now.isEmpty() ? enoughWithoutName : enoughToRename;
    const bool isExchange = doubts.contains(was) && doubts.contains(now);
    const bool mayPart = isExchange || std::max(doubts.value(was), doubts.value(now)) < enoughToKeepName;
    return mayPart ? enoughAgainstName : std::numeric_limits<double>::infinity();
}

bool areSimilarNames(const QString& a, const QString& b) {
    constexpr int shortest = 3;
    return std::min(a.size(), b.size()) >= shortest &&
           (a.contains(b, Qt::CaseInsensitive) || b.contains(a, Qt::CaseInsensitive));
}

class Matcher {
public:
    Matcher(const Version& before, const Version& after, Renaming renaming)
        : m_before(before), m_after(after), m_renaming(renaming),
          m_found{QList<int>(before.size(), noId), QList<int>(after.size(), noId)} {}

    Matching run() {
        pair(0, 0);
        matchInside(0);
        matchMoved(Thing::Function, 0, [](const Version& version, int node) { return version[node].name(); });
        matchMoved(Thing::Curve, 0, [](const Version& version, int node) { return version[node].name(); });
        if (m_renaming == Renaming::Sought)
            matchUndeclaredEvents();
        return m_found;
    }

private:
    using KeyOf = std::function<QString(const Version&, int node)>;
    using Pairs = QList<std::pair<int, int>>;

    void pair(int before, int after) {
        m_found.forward[before] = after;
        m_found.backward[after] = before;
    }

    Group unpaired(Group group) const {
        group.before.removeIf([this](int node) { return m_found.forward[node] != noId; });
        group.after.removeIf([this](int node) { return m_found.backward[node] != noId; });
        return group;
    }

    /// The first with a key goes with the first, and so on. An empty key is none.
    Pairs withEqualKeys(const Group& all, const KeyOf& keyOf) const {
        const Group group = unpaired(all);
        QHash<QString, QList<int>> waiting;
        for (const int node : group.after)
            waiting[keyOf(m_after, node)] << node;
        waiting.remove(QString());
        Pairs pairs;
        for (const int node : group.before)
            if (const auto others = waiting.find(keyOf(m_before, node)); others != waiting.end() && !others->isEmpty())
                pairs.emplace_back(node, others->takeFirst());
        return pairs;
    }

    void pairByKey(const Group& group, const KeyOf& keyOf) {
        for (const auto& [before, after] : withEqualKeys(group, keyOf))
            pair(before, after);
    }

    /// From both ends first, so that of several that are equal those in the same place go together.
    void pairEqual(const Group& group) {
        const auto pairAlong = [this](auto before, const auto& beforeEnd, auto after, const auto& afterEnd) {
            for (; before != beforeEnd && after != afterEnd && m_found.forward[*before] == noId &&
                   m_found.backward[*after] == noId && m_before.signature(*before) == m_after.signature(*after);
                 ++before, ++after)
                pair(*before, *after);
        };
        pairAlong(group.before.begin(), group.before.end(), group.after.begin(), group.after.end());
        pairAlong(group.before.rbegin(), group.before.rend(), group.after.rbegin(), group.after.rend());
        pairByKey(group, [](const Version& version, int node) { return QString::number(version.signature(node)); });
    }

    bool mayBeOne(int before, int after) const {
        const Node& own = m_before[before];
        return m_renaming == Renaming::Sought || !traitsOf(own.thing).sort || own.name().isEmpty() ||
               m_after[after].name().isEmpty();
    }

    Doubts pairNamesakes(const Group& group) {
        Doubts doubts;
        for (const auto& [before, after] :
             withEqualKeys(group, [](const Version& version, int node) { return version[node].key(); })) {
            const bool canBeRenamed = m_renaming == Renaming::Sought && traitsOf(m_before[before].thing).sort;
            const double score = canBeRenamed ? likeness(featuresOf(m_before, before), featuresOf(m_after, after)) : 1;
            if (score < enoughAgainstName)
                doubts[m_before[before].name()] = score;
            else
                pair(before, after);
        }
        return doubts;
    }

    /// The most alike first.
    void pairAlike(const Group& all, const Doubts& doubts = {}) {
        const Group group = unpaired(all);
        if (group.before.isEmpty() || group.after.isEmpty())
            return;
        QList<Features> earlier;
        QList<Features> later;
        for (const int node : group.before)
            earlier << featuresOf(m_before, node);
        for (const int node : group.after)
            later << featuresOf(m_after, node);
        std::vector<std::tuple<double, int, int, int>> ranked;
        for (const auto& [one, other] : promisingPairs(earlier, later)) {
            stopIfCancelled();
            const int before = group.before[one];
            const int after = group.after[other];
            const bool isLine = m_before[before].thing == Thing::Line;
            const QString was = isLine ? QString() : m_before[before].name();
            const QString now = isLine ? QString() : m_after[after].name();
            const double score =
                likeness(earlier[one], later[other]) + (areSimilarNames(was, now) ? forSimilarNames : 0) +
                (sharePlaceAndMore(earlier[one], later[other], surroundingsOf(m_before, before)) ? forSamePlace : 0);
            if (score > enoughFor(was, now, doubts) && mayBeOne(before, after))
                ranked.emplace_back(-score, std::abs(one - other), before, after);
        }
        std::ranges::sort(ranked);
        for (const auto& [score, distance, before, after] : ranked)
            if (m_found.forward[before] == noId && m_found.backward[after] == noId)
                pair(before, after);
    }

    /// Those that follow the same sibling.
    void pairByPlace(const Group& group) {
        QHash<int, QList<int>> waiting;
        int last = noId;
        for (const int node : group.after) {
            if (m_found.backward[node] == noId)
                waiting[last] << node;
            else
                last = node;
        }
        last = noId;
        for (const int node : group.before) {
            if (m_found.forward[node] != noId)
                last = m_found.forward[node];
            else if (QList<int>& others = waiting[last]; !others.isEmpty() && mayBeOne(node, others.first()))
                pair(node, others.takeFirst());
        }
    }

    void matchGroup(const Group& group) {
        if (group.before.isEmpty() || group.after.isEmpty())
            return;
        const Thing thing = m_before[group.before.first()].thing;
        const Finding finding = traitsOf(thing).finding;
        pairEqual(group);
        const Doubts doubts = pairNamesakes(group);
        if (finding != Finding::Never)
            pairAlike(group, doubts);
        pairByKey(group, [](const Version& version, int node) { return version[node].key(); });
        // A file knows a transition by its source and its target.
        if (thing == Thing::Transition)
            pairByKey(group, [](const Version& version, int node) { return "→" + version[node].text(Key("to")); });
        if (finding == Finding::ByPlace)
            pairByPlace(group);
    }

    Group allInside(Thing thing, int top) const {
        Group group{m_before.tree().subtree(top), m_after.tree().subtree(m_found.forward[top])};
        group.before.removeIf([&](int node) { return m_before[node].thing != thing; });
        group.after.removeIf([&](int node) { return m_after[node].thing != thing; });
        return group;
    }

    void matchInside(int node) {
        const Node& own = m_before[node];
        for (const FieldInfo& list : own.layout->lists) {
            const Key key(list.key);
            Group group{m_before.tree().childrenIn(node, key), m_after.tree().childrenIn(m_found.forward[node], key)};
            // A machine's states are paired wherever they are in it.
            if (key == u"states" && own.thing == Thing::State)
                continue;
            if (key == u"states" && own.thing == Thing::Machine)
                group = allInside(Thing::State, node);
            matchGroup(group);
            for (const int child : std::as_const(group.before))
                if (m_found.forward[child] != noId)
                    matchInside(child);
        }
        if (own.thing == Thing::Machine)
            matchMoved(Thing::Transition, node, [](const Version& version, int transition) {
                return QString::number(version.signature(transition));
            });
    }

    /// What has gone from one parent and appeared in another, if both versions have both and there is no doubt.
    void matchMoved(Thing thing, int top, const KeyOf& keyOf) {
        const Group group = unpaired(allInside(thing, top));
        QHash<QString, Group> byKey;
        for (const int node : group.before)
            if (m_found.forward[m_before[node].parent] != noId)
                byKey[keyOf(m_before, node)].before << node;
        for (const int node : group.after)
            if (m_found.backward[m_after[node].parent] != noId)
                byKey[keyOf(m_after, node)].after << node;
        for (const Group& alike : std::as_const(byKey)) {
            if (alike.before.size() != 1 || alike.after.size() != 1)
                continue;
            pair(alike.before.first(), alike.after.first());
            matchInside(alike.before.first());
        }
    }

    /// Where only one place names it, that place has come to mean another event.
    void matchUndeclaredEvents() {
        Group group{m_before.undeclaredEvents(), m_after.undeclaredEvents()};
        pairByKey(group, [](const Version& version, int node) { return version[node].name(); });
        group.before.removeIf([this](int node) { return m_before.usesOf(node).size() < 2; });
        pairAlike(group);
    }

    const Version& m_before;
    const Version& m_after;
    Renaming m_renaming;
    Matching m_found;
};

} // namespace

Matching match(const Version& before, const Version& after, Renaming renaming) {
    return Matcher(before, after, renaming).run();
}

Matching identity(const Version& version) {
    QList<int> nodes(version.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    return {nodes, nodes};
}

} // namespace sandtable::diff
