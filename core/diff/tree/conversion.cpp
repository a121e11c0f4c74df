#include "diff/tree/records.h"

namespace sandtable::diff {
namespace {

template <class T>
Literal literalOf(const T& member) {
    if constexpr (std::is_enum_v<T>)
        return keywordFor(member);
    else if constexpr (std::is_same_v<T, DeclaredType>)
        return member.name();
    else if constexpr (std::is_same_v<T, int>)
        return static_cast<double>(member);
    else if constexpr (std::is_same_v<T, std::optional<QPointF>>)
        return member ? Literal(*member) : Literal();
    else if constexpr (std::is_same_v<T, Link>)
        return QPointF(member.from, member.to);
    else
        return member;
}

template <class T>
T memberOf(const Literal& literal) {
    if constexpr (std::is_enum_v<T>)
        return *enumeratorNamed<T>(std::get<QString>(literal));
    else if constexpr (std::is_same_v<T, DeclaredType>)
        return DeclaredType::named(std::get<QString>(literal));
    else if constexpr (std::is_same_v<T, int>)
        return static_cast<int>(std::get<double>(literal));
    else if constexpr (std::is_same_v<T, std::optional<QPointF>>)
        return isUnset(literal) ? T() : std::get<QPointF>(literal);
    else if constexpr (std::is_same_v<T, Link>)
        return {qRound(std::get<QPointF>(literal).x()), qRound(std::get<QPointF>(literal).y())};
    else if constexpr (std::is_same_v<T, Literal>)
        return literal;
    else
        return std::get<T>(literal);
}

template <class T>
Value valueOf(const T& member) {
    if constexpr (isList<T>) {
        QList<Literal> list;
        for (const auto& part : member)
            list << literalOf(part);
        return list;
    } else {
        return literalOf(member);
    }
}

struct LayoutLister {
    Layout layout;

    void value(const FieldInfo& info, const auto& member) { layout.fields << FieldSpec{info, valueOf(member)}; }
    void geometry(const FieldInfo& info, const auto& member) {
        layout.fields << FieldSpec{info, valueOf(member), true};
    }
    void list(const FieldInfo& info, const auto& /*records*/) { layout.lists << info; }
};

template <class R>
const Layout* layoutOf() {
    static const Layout layout = [] {
        LayoutLister lister;
        R blank;
        visitRecord(lister, blank);
        return lister.layout;
    }();
    return &layout;
}

template <class R>
Thing thingFor(Thing parent, Key list) {
    if constexpr (std::is_same_v<R, Line>)
        return parent == Thing::Enum ? Thing::EnumValue : Thing::Line;
    else if constexpr (std::is_same_v<R, Entry<Literal>> || std::is_same_v<R, Entry<double>>)
        return Thing::Entry;
    else
        return thingIn(parent, list);
}

/// From a record to its node.
struct NodeWriter {
    Tree& tree;
    int node;

    void value(const FieldInfo& /*info*/, const auto& member) { tree.nodes[node].values << valueOf(member); }
    void geometry(const FieldInfo& info, const auto& member) { value(info, member); }

    template <class List>
    void list(const FieldInfo& info, List& records) {
        using R = List::value_type;
        if (records.empty())
            return;
        Node blank{thingFor<R>(tree[node].thing, Key(info.key)), layoutOf<R>(), {}, node, Key(info.key)};
        for (R& record : records) {
            if constexpr (requires { record.id; })
                blank.id = record.id;
            NodeWriter writer{tree, tree.add(blank)};
            tree.nodes.last().values.reserve(blank.layout->fields.size());
            visitRecord(writer, record);
        }
    }
};

/// From a node to its record.
struct NodeReader {
    const Tree& tree;
    int node;
    int field = 0;

    template <class T>
    void value(const FieldInfo& /*info*/, T& member) {
        const Value& next = tree[node].values[field++];
        if constexpr (isList<T>) {
            member.clear();
            for (const Literal& part : std::get<QList<Literal>>(next))
                member << memberOf<typename T::value_type>(part);
        } else {
            member = memberOf<T>(std::get<Literal>(next));
        }
    }
    void geometry(const FieldInfo& info, auto& member) { value(info, member); }

    void list(const FieldInfo& info, auto& records) {
        records.clear();
        for (const int child : tree.childrenIn(node, Key(info.key))) {
            auto& record = records.emplace_back();
            if constexpr (requires { record.id; })
                record.id = tree[child].id;
            NodeReader reader{tree, child};
            visitRecord(reader, record);
        }
    }
};

} // namespace

Tree treeOf(const Document& document) {
    Tree tree;
    NodeWriter writer{tree, tree.add({Thing::Document, layoutOf<DocumentRecord>()})};
    DocumentRecord record = recordOf(document);
    visitRecord(writer, record);
    return tree;
}

Node undeclaredEvent(const QString& name) {
    return {Thing::UndeclaredEvent, layoutOf<Line>(), {Literal(name)}};
}

Document documentOf(const Tree& tree) {
    DocumentRecord record;
    NodeReader reader{tree, 0};
    visitRecord(reader, record);
    return documentOf(record);
}

} // namespace sandtable::diff
