#pragma once

#include <QHash>
#include <QStringList>

#include <functional>
#include <vector>

namespace sandtable {

/// The position of the first of each name.
QHash<QString, int> positionsOf(const QStringList& names);

/// A list of names that is asked many times. An answer takes about as long however many there are. It indexes them at
/// the first question, so it is for one thread at a time.
class NameIndex {
public:
    explicit NameIndex(QStringList names = {}) : m_names(std::move(names)) {}

    bool isEmpty() const { return m_names.isEmpty(); }
    /// The first; or -1.
    int positionOf(const QString& name) const;
    bool contains(const QString& name) const { return positionOf(name) >= 0; }
    /// The name that `typed` is most likely a slip for, or nothing. Of two that are as likely, it is the first.
    QString closestTo(const QString& typed, const std::function<bool(const QString&)>& isWanted = {}) const;

private:
    /// Of a trie of the names in folded case.
    struct Node {
        QChar letter;
        int child = -1;
        int sibling = -1;
        int name = -1; ///< The first that ends here.
    };
    class Search;

    void growTrie() const;

    QStringList m_names;
    mutable QHash<QString, int> m_positions;
    mutable std::vector<Node> m_trie;
    mutable std::vector<int> m_nextAlike; ///< By name: the next that differs from it only in case.
};

/// " Did you mean “…”?" to append to a message, or nothing.
QString didYouMeanOneOf(const QString& typed, const NameIndex& candidates);

} // namespace sandtable
