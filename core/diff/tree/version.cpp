#include "diff/tree/version.h"

#include "edits/comparison.h"

namespace sandtable::diff {
namespace {

using edits::Symbol;
using NodesByText = QMultiHash<std::pair<Key, QString>, int>;

/// Whether a Reference's location can be this thing. Other things are found inside such a one.
bool hasLocation(Thing thing) {
    return traitsOf(thing).part || thing == Thing::Piece || thing == Thing::Wave || thing == Thing::Relation;
}

void listTexts(const Tree& tree, int node, NodesByText& texts) {
    for (const int child : tree[node].children) {
        const Node& own = tree[child];
        if (hasLocation(own.thing))
            continue;
        if (own.thing == Thing::Line)
            texts.insert({own.list, own.name()}, child);
        else if (own.thing == Thing::Entry)
            texts.insert({own.list, own.name() + " = " + textOf(own.values.last())}, child);
        else if (own.thing == Thing::Member)
            texts.insert({own.list, textOf(own.values.last())}, child);
        else
            for (int field = 0; field < own.values.size(); ++field)
                texts.insert({Key(own.layout->fields[field].info.key), textOf(own.values[field])}, child);
        listTexts(tree, child, texts);
    }
}

/// Adds those that share a name with a renamed symbol, as long as all of them that are listed agree.
Names withFollowers(const edits::References& references, const Names& names) {
    Names all = names;
    QSet<Symbol> seen;
    for (const Symbol& symbol : names.keys()) {
        if (seen.contains(symbol))
            continue;
        const QSet<Symbol> same = references.sameAs(symbol);
        seen += same;
        const QString name = names[symbol];
        if (std::ranges::all_of(same, [&](const Symbol& other) { return names.value(other, name) == name; }))
            for (const Symbol& other : same)
                all[other] = name;
    }
    return all;
}

} // namespace

Version::Version(const Document& document)
    : m_document(ownPartOf(document)), m_references(std::make_shared<edits::References>(m_document)),
      m_tree(treeOf(m_document)) {
    for (int node = 0; node < size(); ++node)
        if (const std::optional<Symbol> symbol = m_tree.symbolOf(node))
            m_nodes[*symbol] = node;
    for (const edits::Reference& reference : m_references->all())
        ++m_mentions[reference.symbol];
    findUses();
    sign();
}

void Version::sign() {
    m_signatures.resize(size());
    for (int node = size() - 1; node >= 0; --node) {
        const Node& own = m_tree[node];
        std::size_t hash = qHash(own.list);
        for (int field = 0; field < own.values.size(); ++field)
            if (const FieldSpec& spec = own.layout->fields[field]; !spec.isGeometry && own.values[field] != spec.usual)
                hash = qHashMulti(hash, field, textOf(own.values[field]));
        for (const int child : own.children)
            hash = qHashMulti(hash, m_signatures[child]);
        m_signatures[node] = hash;
    }
}

int Version::nodeAt(const edits::Location& location, const QHash<std::pair<int, int>, int>& transitions) const {
    using edits::Area;
    using edits::Sort;
    // A list's nodes follow each other among their parent's children.
    const auto rowIn = [this](int parent, Thing thing, int row) {
        const QList<int>& children = m_tree[parent].children;
        const auto first = std::ranges::find(children, thing, [this](int child) { return m_tree[child].thing; });
        return row == noId ? parent : first[row];
    };
    const auto scenario = [&] { return nodeOf({Sort::Scenario, location.index}); };
    switch (location.area) {
    case Area::Machine:
    case Area::Common:
        return location.item.part == Part::Transition ? transitions[{location.index, location.item.id}]
                                                      : nodeOf(edits::symbolOf(location.index, location.item));
    case Area::Piece: return nodeOf({Sort::Piece, location.index, location.row});
    case Area::Scenario:
    case Area::Team:
    case Area::Terrain: return scenario();
    case Area::Diplomacy: return rowIn(scenario(), Thing::Relation, location.row);
    case Area::Wave: return rowIn(scenario(), Thing::Wave, location.row);
    case Area::Kind: return rowIn(0, Thing::Kind, location.index);
    case Area::Skill: return rowIn(0, Thing::Skill, location.index);
    case Area::Item: return rowIn(0, Thing::Item, location.index);
    case Area::Test: return rowIn(0, Thing::Test, location.index);
    case Area::Sweep: return rowIn(0, Thing::Sweep, location.index);
    case Area::Accepted: return rowIn(0, Thing::Acceptance, location.index);
    case Area::Export: return rowIn(0, Thing::Export, location.index);
    case Area::Replay: break;
    }
    return rowIn(0, Thing::Replay, 0);
}

/// The declaration in the user's machine, or else in another, or else a node that is made for it.
int Version::eventNamed(const QString& name, int user, QMultiHash<QString, int>& events) {
    const int machine = m_tree.around(user, Thing::Machine);
    for (auto [event, end] = std::as_const(events).equal_range(name); event != end; ++event)
        if (m_tree[*event].parent == machine)
            return *event;
    if (!events.contains(name)) {
        m_undeclared << m_tree.add(undeclaredEvent(name));
        events.insert(name, m_undeclared.last());
        m_nodes[*m_tree.symbolOf(m_undeclared.last())] = m_undeclared.last();
    }
    return events.value(name);
}

void Version::findUses() {
    QHash<std::pair<int, int>, int> transitions;
    QMultiHash<QString, int> events;
    for (int node = 0; node < size(); ++node) {
        if (m_tree[node].thing == Thing::Transition)
            transitions[{m_tree[m_tree.around(node, Thing::Machine)].position, m_tree[node].id}] = node;
        else if (m_tree[node].thing == Thing::Event)
            events.insert(m_tree[node].name(), node);
    }
    QHash<int, NodesByText> inside;
    QSet<std::size_t> seen;
    QList<Use> uses;
    for (const edits::Reference& reference : m_references->all()) {
        const Symbol& symbol = reference.symbol;
        const bool isEvent = symbol.sort == edits::Sort::Event && !symbol.name.isEmpty();
        const int owner = reference.role == edits::Role::Use ? nodeAt(reference.location, transitions) : noId;
        const int used = owner == noId ? noId : isEvent ? eventNamed(symbol.name, owner, events) : nodeOf(symbol);
        const std::size_t hash = qHashMulti(0, owner, used, reference.key, reference.text);
        if (used == noId || seen.contains(hash))
            continue;
        seen << hash;
        if (!inside.contains(owner))
            listTexts(m_tree, owner, inside[owner]);
        const QList<int> users = inside[owner].values({reference.key, reference.text});
        for (const int user : users.isEmpty() ? QList{owner} : users)
            uses << Use{user, used, reference.key, reference.text, edits::leadsToState(reference)};
    }
    m_usesOf.resize(size());
    m_usesBy.resize(size());
    for (const Use& use : std::as_const(uses)) {
        m_usesOf[use.used] << use;
        m_usesBy[use.user] << use;
    }
}

Version Version::renamed(const Names& names) const {
    const QList<Symbol> symbols = names.keys();
    const auto isAnother = [&](const Symbol& symbol) { return names[symbol] != m_tree[nodeOf(symbol)].name(); };
    if (std::ranges::none_of(symbols, isAnother))
        return *this;
    Version version(withSharedNames(m_document, *m_references, names));
    for (Symbol symbol : symbols) {
        if (!isAnother(symbol))
            continue;
        const QString former = m_tree[nodeOf(symbol)].name();
        if (!symbol.name.isEmpty())
            symbol.name = names[symbol];
        version.m_formerNames[version.nodeOf(symbol)] = former;
    }
    return version;
}

std::optional<Symbol> Version::formerSymbol(int node) const {
    std::optional<Symbol> symbol = m_tree.symbolOf(node);
    if (m_tree[node].thing == Thing::UndeclaredEvent)
        symbol->name = formerName(node);
    return symbol;
}

QString Version::formerText(int node, int field, const std::function<bool(int used)>& isChosen) const {
    QString text = textOf(m_tree[node].values[field]);
    for (const Use& use : m_usesBy[node])
        if (m_formerNames.contains(use.used) && isChosen(use.used))
            text.replace(m_tree[use.used].name(), formerName(use.used));
    return text;
}

Document withSharedNames(const Document& document, const edits::References& references, const Names& names) {
    QHash<Symbol, QString> present;
    for (const edits::Reference& reference : references.all())
        if (reference.role == edits::Role::Declaration || !reference.symbol.name.isEmpty())
            present[reference.symbol] = reference.symbol.name.isEmpty() ? reference.text : reference.symbol.name;
    const Names all = withFollowers(references, names);
    QHash<int, QString> byMention;
    for (const edits::Reference& reference : references.all())
        if (const auto name = all.find(reference.symbol); name != all.end() && *name != present.value(reference.symbol))
            byMention[reference.mention] = *name;
    return edits::withNames(document, byMention);
}

} // namespace sandtable::diff
