#include "diff/combining/combination.h"

#include "base/lists.h"
#include "diff/combining/ordering.h"

namespace sandtable::diff {
namespace {

/// Nothing if the two have made different changes.
template <class T>
std::optional<T> undisputed(const T& base, const T& ours, const T& theirs) {
    if (ours == theirs || theirs == base)
        return ours;
    return ours == base ? std::optional(theirs) : std::nullopt;
}

/// For numbers to try, such as seeds. Nothing if both sides have done more than add to them.
std::optional<QList<Literal>> withAdditionsOfBoth(const QList<Literal>& base, QList<Literal> ours,
                                                  QList<Literal> theirs) {
    const auto onlyAdds = [&](QList<Literal> side) {
        side.removeIf([&](const Literal& entry) { return !base.contains(entry); });
        return side == base;
    };
    if (!onlyAdds(theirs))
        std::swap(ours, theirs);
    if (!onlyAdds(theirs))
        return std::nullopt;
    for (const Literal& entry : std::as_const(theirs))
        if (!base.contains(entry) && !ours.contains(entry))
            ours << entry;
    return ours;
}

class Combiner {
public:
    Combiner(const Lineage& lineage, Rulings rulings, Source preferred)
        : m_lineage(lineage), m_rulings(std::move(rulings)), m_preferred(preferred) {}

    Combined run() {
        while (breakCircle()) {
        }
        m_result.hasDisputes |= !m_rulings.isEmpty();
        add(0, noId);
        return m_result;
    }

private:
    template <class T>
    T preferred(const T& ours, const T& theirs) {
        m_result.hasDisputes = true;
        return m_preferred == Source::Ours ? ours : theirs;
    }

    template <class T>
    T chosen(const T& base, const T& ours, const T& theirs) {
        const std::optional<T> agreed = undisputed(base, ours, theirs);
        return agreed ? *agreed : preferred(ours, theirs);
    }

    bool isInBoth(int thing) const {
        return m_lineage.isIn(Source::Ours, thing) && m_lineage.isIn(Source::Theirs, thing);
    }
    Source holderOf(int thing) const { return m_lineage.isIn(Source::Ours, thing) ? Source::Ours : Source::Theirs; }

    bool isKept(int thing) const {
        if (m_rulings.coversThing(thing))
            return m_lineage.isIn(m_preferred, thing);
        return isInBoth(thing) || !m_lineage.isIn(Source::Base, thing);
    }

    int parentOf(int thing) {
        if (!isInBoth(thing))
            return m_lineage.parentIn(holderOf(thing), thing);
        if (m_rulings.coversParent(thing))
            return m_lineage.parentIn(m_preferred, thing);
        return chosen(m_lineage.parentIn(Source::Base, thing), m_lineage.parentIn(Source::Ours, thing),
                      m_lineage.parentIn(Source::Theirs, thing));
    }

    /// Each side may have put one state into the other. Gives whether there was such a circle.
    bool breakCircle() {
        QList<int> reachedFrom(m_lineage.size(), noId);
        for (int start = 0; start < m_lineage.size(); ++start) {
            int thing = isKept(start) ? start : noId;
            for (; thing != noId && reachedFrom[thing] == noId; thing = parentOf(thing))
                reachedFrom[thing] = start;
            if (thing == noId || reachedFrom[thing] != start)
                continue;
            QList<int> circle{thing};
            while (parentOf(circle.last()) != thing)
                circle << parentOf(circle.last());
            for (const int member : std::as_const(circle))
                m_lineage.isIn(m_preferred, member) ? m_rulings.ruleOnParent(member) : m_rulings.ruleOnThing(member);
            return true;
        }
        return false;
    }

    /// Lists of one length, such as a map's rows or a curve's points, are merged entry by entry.
    template <class List, class Merge>
    List entrywise(const List& base, const List& ours, const List& theirs, const Merge& merge) {
        if (const std::optional<List> agreed = undisputed(base, ours, theirs))
            return *agreed;
        if (ours.size() != base.size() || theirs.size() != base.size())
            return preferred(ours, theirs);
        List merged = ours;
        for (qsizetype index = 0; index < base.size(); ++index)
            merged[index] = merge(base[index], ours[index], theirs[index]);
        return merged;
    }

    Value mergedValue(const FieldSpec& spec, const Value& base, const Value& ours, const Value& theirs) {
        if (spec.isGeometry)
            return undisputed(base, ours, theirs).value_or(ours);
        if (std::holds_alternative<Literal>(base))
            return chosen(base, ours, theirs);
        const auto whole = [this](const auto&... parts) { return chosen(parts...); };
        const auto entry = [&](const auto&... parts) {
            return spec.info.storage == Storage::SymbolRows ? Literal(entrywise(std::get<QString>(parts)..., whole))
                                                            : whole(parts...);
        };
        using List = QList<Literal>;
        if (const Key key(spec.info.key); (key == u"seeds" || key == u"values") && !undisputed(base, ours, theirs))
            if (const auto both =
                    withAdditionsOfBoth(std::get<List>(base), std::get<List>(ours), std::get<List>(theirs)))
                return *both;
        return entrywise(std::get<List>(base), std::get<List>(ours), std::get<List>(theirs), entry);
    }

    Value valueOf(int thing, int field) {
        const Node& ours = m_lineage.in(Source::Ours, thing);
        const Node& theirs = m_lineage.in(Source::Theirs, thing);
        const FieldSpec& spec = ours.layout->fields[field];
        // A state's position is relative to its parent's.
        if (spec.isGeometry && Key(spec.info.key) == u"at" &&
            m_lineage.parentIn(Source::Ours, thing) != m_lineage.parentIn(Source::Theirs, thing))
            return (parentOf(thing) == m_lineage.parentIn(Source::Ours, thing) ? ours : theirs).values[field];
        if (!spec.isGeometry && m_rulings.coversField(thing, field))
            return m_lineage.in(m_preferred, thing).values[field];
        if (m_lineage.isIn(Source::Base, thing))
            return mergedValue(spec, m_lineage.in(Source::Base, thing).values[field],
                               m_lineage.valueIn(Source::Ours, thing, field),
                               m_lineage.valueIn(Source::Theirs, thing, field));
        if (spec.isGeometry)
            return mergedValue(spec, spec.usual, ours.values[field], theirs.values[field]);
        return ours.values[field] == theirs.values[field] ? ours.values[field]
                                                          : preferred(ours.values[field], theirs.values[field]);
    }

    QList<int> childrenOf(int thing, Key list) {
        const auto orderIn = [&](Source source) {
            QList<int> children = m_lineage.childrenIn(source, thing, list);
            children.removeIf([&](int child) { return !isKept(child) || parentOf(child) != thing; });
            return children;
        };
        QList<int> ours = orderIn(Source::Ours);
        const QList<int> theirs = orderIn(Source::Theirs);
        if (ours == theirs)
            return ours;
        Source leading = Source::Ours;
        if (m_rulings.coversOrder(thing, list)) {
            leading = m_preferred;
        } else if (!agreeInOrder(ours, theirs)) {
            const QList<int> base = orderIn(Source::Base);
            const bool keepsOurs = agreeInOrder(base, ours);
            leading = keepsOurs == agreeInOrder(base, theirs) ? preferred(Source::Ours, Source::Theirs)
                      : keepsOurs                             ? Source::Theirs
                                                              : Source::Ours;
        }
        return leading == Source::Ours ? interleaved(ours, theirs, true) : interleaved(theirs, ours, false);
    }

    void add(int thing, int parent) {
        Node node = m_lineage.in(holderOf(thing), thing);
        node.parent = parent;
        if (isInBoth(thing) && node.values != m_lineage.in(Source::Theirs, thing).values)
            for (int field = 0; field < node.values.size(); ++field)
                node.values[field] = valueOf(thing, field);
        const int index = m_result.tree.add(node);
        m_result.things << thing;
        for (const FieldInfo& list : node.layout->lists)
            for (const int child : childrenOf(thing, Key(list.key)))
                add(child, index);
    }

    const Lineage& m_lineage;
    Rulings m_rulings;
    Source m_preferred;
    Combined m_result;
};

/// What only theirs has keeps its id too if that is free, and with it a state keeps its colour.
void giveIds(Combined& combined, const Lineage& lineage, Ids ids) {
    Tree& tree = combined.tree;
    QMap<std::pair<int, Thing>, QList<int>> byScope;
    for (int node = 0; node < tree.nodes.size(); ++node) {
        const Thing thing = tree[node].thing;
        if (tree[node].id != noId)
            byScope[{thing == Thing::Transition ? tree.around(node, Thing::Machine) : tree.scopeOf(node), thing}]
                << node;
    }
    for (auto scope = byScope.begin(); scope != byScope.end(); ++scope) {
        QList<int> nodes = *scope;
        std::ranges::stable_partition(
            nodes, [&](int node) { return ids == Ids::InOrder || lineage.isIn(Source::Ours, combined.things[node]); });
        int next = scope.key().second == Thing::State ? rootState + 1 : 0;
        if (ids == Ids::Ours)
            for (const int node : std::as_const(nodes))
                next = std::max(next, tree[node].id + 1);
        QSet<int> taken;
        for (const int node : std::as_const(nodes)) {
            if (ids == Ids::InOrder || taken.contains(tree[node].id))
                tree.nodes[node].id = next++;
            taken << tree[node].id;
        }
    }
}

} // namespace

Combined combine(const Lineage& lineage, Rulings rulings, Source preferred, Ids ids) {
    Combined combined = Combiner(lineage, std::move(rulings), preferred).run();
    giveIds(combined, lineage, ids);
    return combined;
}

} // namespace sandtable::diff
