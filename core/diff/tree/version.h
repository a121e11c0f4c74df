#pragma once

#include "diff/tree/tree.h"
#include "edits/references.h"

#include <memory>

namespace sandtable::diff {

using Names = QHash<edits::Symbol, QString>;

/// Where one node names another.
struct Use {
    int user = noId;
    int used = noId;
    Key key;
    QString text;            ///< All of the field.
    bool leadsThere = false; ///< Whether it makes a state active.
};

/// One version of a document's own part, with all that pairing and merging look up. Copies are cheap.
class Version {
public:
    explicit Version(const Document& document);

    const Document& document() const { return m_document; }
    const Tree& tree() const { return m_tree; }
    const Node& operator[](int node) const { return m_tree[node]; }
    int size() const { return static_cast<int>(m_tree.nodes.size()); }

    /// Alike for nodes that hold the same, but for geometry.
    std::size_t signature(int node) const { return m_signatures[node]; }
    const QList<Use>& usesOf(int node) const { return m_usesOf[node]; }
    const QList<Use>& usesBy(int node) const { return m_usesBy[node]; }
    int mentionsOf(const edits::Symbol& symbol) const { return m_mentions.value(symbol); }
    const QList<int>& undeclaredEvents() const { return m_undeclared; }
    /// `noId` if there is none.
    int nodeOf(const edits::Symbol& symbol) const { return m_nodes.value(symbol, noId); }

    /// The same version with other names, which their uses follow.
    Version renamed(const Names& names) const;
    /// The name and the symbol that a node had before that.
    QString formerName(int node) const { return m_formerNames.value(node, m_tree[node].name()); }
    std::optional<edits::Symbol> formerSymbol(int node) const;
    /// A field's text as it was before that, as far as the renames of the `chosen` things that it names go.
    QString formerText(int node, int field, const std::function<bool(int used)>& isChosen) const;

private:
    void sign();
    void findUses();
    int nodeAt(const edits::Location& location, const QHash<std::pair<int, int>, int>& transitions) const;
    int eventNamed(const QString& name, int user, QMultiHash<QString, int>& events);

    Document m_document;
    std::shared_ptr<const edits::References> m_references;
    Tree m_tree;
    QHash<edits::Symbol, int> m_nodes;
    QHash<edits::Symbol, int> m_mentions;
    QList<std::size_t> m_signatures;
    QList<QList<Use>> m_usesOf;
    QList<QList<Use>> m_usesBy;
    QList<int> m_undeclared;
    QHash<int, QString> m_formerNames;
};

/// The document with these names. What has to share a name with one of them and is not listed itself follows.
Document withSharedNames(const Document& document, const edits::References& references, const Names& names);

} // namespace sandtable::diff
