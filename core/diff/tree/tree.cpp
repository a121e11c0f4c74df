#include "diff/tree/tree.h"

#include "base/lists.h"

namespace sandtable::diff {

int Layout::fieldWithKey(Key key) const {
    const auto found = std::ranges::find_if(fields, [&](const FieldSpec& field) { return Key(field.info.key) == key; });
    return found == fields.end() ? -1 : static_cast<int>(found - fields.begin());
}

QString Node::name() const {
    return traitsOf(thing).keyFields == 1 ? textOf(values.first()) : QString();
}

QString Node::key() const {
    return traitsOf(thing).keyFields == 2 ? textOf(values[0]) + '\n' + textOf(values[1]) : name();
}

QString Node::text(Key field) const {
    return textOf(values.value(layout->fieldWithKey(field)));
}

bool Node::saysTheSame(const Node& other) const {
    for (int field = 0; field < values.size(); ++field)
        if (!layout->fields[field].isGeometry && values[field] != other.values[field])
            return false;
    return true;
}

int Tree::add(Node node) {
    const int index = countOf(nodes);
    node.children.clear();
    node.position = 0;
    if (node.parent != noId) {
        QList<int>& siblings = nodes[node.parent].children;
        if (!siblings.isEmpty() && nodes.at(siblings.last()).list == node.list)
            node.position = nodes.at(siblings.last()).position + 1;
        siblings << index;
    }
    nodes << std::move(node);
    return index;
}

QList<int> Tree::childrenIn(int node, Key list) const {
    QList<int> found;
    if (node != noId)
        std::ranges::copy_if(nodes[node].children, std::back_inserter(found),
                             [&](int child) { return nodes[child].list == list; });
    return found;
}

int Tree::around(int node, Thing thing) const {
    while (node != noId && nodes[node].thing != thing)
        node = nodes[node].parent;
    return node;
}

int Tree::scopeOf(int node) const {
    return nodes[node].thing == Thing::State ? around(node, Thing::Machine) : nodes[node].parent;
}

QList<int> Tree::subtree(int top) const {
    QList<int> found;
    for (QList<int> open{top}; !open.isEmpty();) {
        found << open.takeLast();
        const QList<int>& children = nodes[found.last()].children;
        std::ranges::reverse_copy(children, std::back_inserter(open));
    }
    return found;
}

std::optional<edits::Symbol> Tree::symbolOf(int node) const {
    using edits::Sort;
    const Node& own = nodes[node];
    const std::optional<Sort> sort = traitsOf(own.thing).sort;
    if (!sort)
        return std::nullopt;
    if (own.thing == Thing::UndeclaredEvent)
        return edits::Symbol{.sort = *sort, .name = own.name()};
    if (own.thing == Thing::Machine || own.thing == Thing::Scenario)
        return edits::Symbol{*sort, own.position};
    if (own.thing == Thing::Argument || own.thing == Thing::EnumValue)
        return edits::valueOf(*symbolOf(own.parent), own.position);
    if (own.thing == Thing::Member) {
        edits::Symbol member = *symbolOf(own.parent);
        member.sort = member.sort == Sort::State ? Sort::Member : Sort::QueryMember;
        return member;
    }
    const int scope = scopeOf(node);
    const int ofDocument = traitsOf(own.thing).part ? commonId : noId;
    return edits::Symbol{*sort, scope == 0 ? ofDocument : nodes[scope].position,
                         own.thing == Thing::State ? own.id : own.position};
}

QString textOf(const Value& value) {
    if (const auto* single = std::get_if<Literal>(&value))
        return literalText(*single);
    QStringList parts;
    for (const Literal& part : std::get<QList<Literal>>(value))
        parts << (std::holds_alternative<QPointF>(part) ? '(' + literalText(part) + ')' : literalText(part));
    return parts.join(", ");
}

} // namespace sandtable::diff
