#include "diff/pairing/naming.h"

#include "base/lists.h"
#include "base/text.h"
#include "expr/syntax.h"

namespace sandtable::diff {
namespace {

using edits::Symbol;

class CommonNames {
public:
    CommonNames(const Version& base, const QList<Descendant>& descendants) : m_versions{&base} {
        m_claims.emplace_back();
        for (const Descendant& descendant : descendants)
            m_versions << &descendant.version;
        m_claimOf.resize(m_versions.size());
        for (int version = 0; version < m_versions.size(); ++version)
            for (int node = 0; node < m_versions[version]->size(); ++node)
                enter(version, node, version == 0 ? nullptr : &descendants[version - 1]);
        for (int version = 0; version < m_versions.size(); ++version)
            settleClashes(version);
        settleNewNamesakes();
    }

    /// Gives another name to what would change the meaning of a text by its new one, and gives whether there was any.
    /// `named` are the versions with the names so far. One side may have written `health` for the built-in word, or
    /// for a function's own value, while the other gave that name to a variable.
    bool avoidCaptures(const QList<Version>& named) {
        const auto captured = [&](int version, int node) {
            const Symbol symbol = *m_versions[version]->tree().symbolOf(node);
            return std::abs(named[version].mentionsOf(symbol) - m_versions[version]->mentionsOf(symbol));
        };
        QHash<int, int> inBase;
        QSet<int> capturing;
        for (int version = 0; version < m_versions.size(); ++version) {
            for (auto entry = m_claimOf[version].cbegin(); entry != m_claimOf[version].cend(); ++entry) {
                const Node& own = (*m_versions[version])[entry.key()];
                if (m_claims[*entry].name == own.name() || traitsOf(own.thing).sort == edits::Sort::Event)
                    continue;
                // What the rename does to the base's texts, its own side has seen.
                if (version == 0)
                    inBase[*entry] = captured(0, entry.key());
                else if (captured(version, entry.key()) > inBase.value(*entry))
                    capturing << *entry;
            }
        }
        for (int claim = 1; claim < countOf(m_claims); ++claim)
            if (capturing.contains(claim))
                yield(m_claims[claim], m_claims[claim].strength < countOf(m_versions) - 1);
        return !capturing.isEmpty();
    }

    bool hasDisputes() const { return m_hasDisputes; }

    Version applied(int version) const {
        Names names;
        for (auto claim = m_claimOf[version].begin(); claim != m_claimOf[version].end(); ++claim) {
            const Claim& own = m_claims[*claim];
            // What is new and is not listed follows those with which it shares its name.
            if (!own.baseName.isEmpty() || own.name != (*m_versions[version])[claim.key()].name())
                names[*m_versions[version]->tree().symbolOf(claim.key())] = own.name;
        }
        return m_versions[version]->renamed(names);
    }

private:
    /// The name that one thing is to have in all versions.
    struct Claim {
        QString name;
        QString baseName; ///< Empty for what is new.
        int strength = 0; ///< 0 for a name that no descendant gave.
    };

    void enter(int version, int node, const Descendant* descendant) {
        const std::optional<Symbol> symbol = m_versions[version]->tree().symbolOf(node);
        const QString name = (*m_versions[version])[node].name();
        if (!symbol || name.isEmpty())
            return;
        m_taken << name;
        const int strength = descendant ? countOf(m_versions) - version : 0;
        const bool hasOrigin = descendant && descendant->origins.contains(*symbol);
        const int known = hasOrigin ? m_claimOf[0].value(m_versions[0]->nodeOf(descendant->origins[*symbol])) : 0;
        m_claimOf[version][node] = known > 0 ? known : countOf(m_claims);
        if (known == 0)
            m_claims.push_back({name, descendant ? QString() : name, strength});
        Claim& claim = m_claims[m_claimOf[version][node]];
        if (name == claim.baseName)
            return;
        m_given << name;
        m_hasDisputes |= claim.strength > 0 && claim.name != name;
        if (strength > claim.strength)
            claim = {name, claim.baseName, strength};
    }

    void settleClashes(int version) {
        const Tree& tree = m_versions[version]->tree();
        QHash<std::pair<QString, QString>, int> holders;
        for (auto entry = m_claimOf[version].cbegin(); entry != m_claimOf[version].cend(); ++entry) {
            const int node = entry.key();
            Claim& claim = m_claims[*entry];
            const std::pair place{namespaceOf(tree, node), claim.name};
            const int holder = holders.value(place, node);
            holders[place] = holder;
            // Namesakes that the version already has are its own mistake.
            if (tree[holder].name() == tree[node].name())
                continue;
            Claim& other = m_claims[m_claimOf[version].value(holder)];
            if (claim.strength > other.strength)
                holders[place] = node;
            yield(claim.strength > other.strength ? other : claim);
        }
    }

    /// Additions to one list under one name are one thing, but a variable and an input cannot be.
    void settleNewNamesakes() {
        QHash<std::pair<int, QString>, Key> lists;
        for (int version = 1; version < m_versions.size(); ++version) {
            const Tree& tree = m_versions[version]->tree();
            for (auto entry = m_claimOf[version].cbegin(); entry != m_claimOf[version].cend(); ++entry) {
                Claim& claim = m_claims[*entry];
                const Node& own = tree[entry.key()];
                if (!claim.baseName.isEmpty() || !edits::traitsOf(*traitsOf(own.thing).sort).usage.isBareName)
                    continue;
                const std::pair place{m_claimOf[version].value(own.parent, -own.parent), claim.name};
                if (version == 1)
                    lists[place] = own.list;
                else if (lists.value(place, own.list) != own.list)
                    yield(claim);
            }
        }
    }

    void yield(Claim& claim, bool mayGoBack = true) {
        const bool canStay = mayGoBack && !claim.baseName.isEmpty() && !m_given.contains(claim.baseName);
        claim.name = canStay ? claim.baseName
                             : numberedName(claim.name, [this](const QString& name) { return m_taken.contains(name); });
        m_taken << claim.name;
        m_hasDisputes = true;
    }

    QList<const Version*> m_versions;
    std::vector<Claim> m_claims;     ///< From 1.
    QList<QMap<int, int>> m_claimOf; ///< By version and node.
    QSet<QString> m_taken;
    QSet<QString> m_given; ///< By a descendant, in renaming or adding.
    bool m_hasDisputes = false;
};

} // namespace

Descendant descendantOf(const Version& base, const Version& version) {
    // Texts become more alike with each rename that is found, which can bring more to light.
    constexpr int mostRounds = 8;
    Descendant descendant{version};
    Version earlier = base;
    for (int round = 1;; ++round) {
        const Matching matching = match(earlier, version, Renaming::Sought);
        descendant.origins.clear();
        bool foundRename = false;
        bool hasUnpaired = false;
        for (int node = 0; node < earlier.size(); ++node) {
            const std::optional<Symbol> symbol = earlier.formerSymbol(node);
            const int later = matching.forward[node];
            hasUnpaired |= symbol && later == noId;
            if (!symbol || later == noId)
                continue;
            descendant.origins[*version.tree().symbolOf(later)] = *symbol;
            foundRename |= earlier[node].name() != version[later].name();
        }
        if (!foundRename || !hasUnpaired || round == mostRounds)
            return descendant;
        earlier = CommonNames(base, {descendant}).applied(0);
    }
}

CommonNaming withCommonNames(const Version& base, const QList<Descendant>& descendants) {
    CommonNames names(base, descendants);
    const auto allApplied = [&] {
        QList<Version> versions;
        for (int version = 0; version <= descendants.size(); ++version)
            versions << names.applied(version);
        return versions;
    };
    QList<Version> versions = allApplied();
    if (names.avoidCaptures(versions))
        versions = allApplied();
    return {versions, names.hasDisputes()};
}

QString namespaceOf(const Tree& tree, int node) {
    const bool isBare = edits::traitsOf(*traitsOf(tree[node].thing).sort).usage.isBareName;
    return QString::number(tree.scopeOf(node)) + (isBare ? Key() : tree[node].list);
}

QString numberedName(const QString& name, const std::function<bool(const QString&)>& isTaken) {
    return unusedName(name, isTaken, expr::isName(name) ? "" : " ");
}

} // namespace sandtable::diff
