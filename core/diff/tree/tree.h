#pragma once

#include "diff/tree/things.h"
#include "model/document.h"
#include "model/field_info.h"

/// A document as nodes that all have one shape, so that pairing and merging are written once. The fields come from
/// each record's `listFields()`, so a new key is compared and merged without more ado.
namespace sandtable::diff {

using Key = QLatin1StringView;
using Value = std::variant<Literal, QList<Literal>>;

struct FieldSpec {
    FieldInfo info;
    Value usual;
    bool isGeometry = false;
};

/// What all nodes of one sort of record have.
struct Layout {
    QList<FieldSpec> fields;
    QList<FieldInfo> lists;

    /// -1 if there is none.
    int fieldWithKey(Key key) const;
};

/// States name their initial state and transitions their target, as in a file.
struct Node {
    Thing thing = Thing::Document;
    const Layout* layout = nullptr;
    QList<Value> values; ///< One for each of the layout's fields.
    int parent = noId;
    Key list;         ///< Of the parent, in which it stands.
    int position = 0; ///< In that list.
    QList<int> children;
    int id = noId; ///< Of a machine, state, transition, scenario or piece.

    /// Empty for what has none.
    QString name() const;
    /// What identifies it among its siblings; empty if nothing does.
    QString key() const;
    /// Empty if it has no such field.
    QString text(Key field) const;
    /// Whether they have the same values, but for geometry.
    bool saysTheSame(const Node& other) const;
};

/// The first node is the document, and each stands after its parent.
struct Tree {
    QList<Node> nodes;

    const Node& operator[](int node) const { return nodes.at(node); }
    /// Appends it to its parent's children, after those of its list.
    int add(Node node);
    QList<int> childrenIn(int node, Key list) const;
    /// The node itself or the nearest around it that is such a thing; else `noId`.
    int around(int node, Thing thing) const;
    /// Within which its name must be the only one: a state's machine, and else its parent.
    int scopeOf(int node) const;
    /// In the order of the document, beginning with `top`.
    QList<int> subtree(int top) const;
    /// For a thing that others refer to, in the document that the tree stands for.
    std::optional<edits::Symbol> symbolOf(int node) const;
};

QString textOf(const Value& value);

Tree treeOf(const Document& document);
/// A node for an event of this name, which hangs from no parent.
Node undeclaredEvent(const QString& name);
/// Everything that has an id must have one of its own.
Document documentOf(const Tree& tree);

} // namespace sandtable::diff
