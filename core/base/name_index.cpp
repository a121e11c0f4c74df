#include "base/name_index.h"

#include "base/lists.h"
#include "base/tr.h"

#include <numeric>

namespace sandtable {
namespace {

constexpr int longestCompared = 100;
constexpr int mostSlips = 3;

} // namespace

/// Walks the trie with a row of edit distances for each letter, and turns back where a whole row is past the limit.
/// A slip is an insertion, a deletion, a replacement or a swap of neighbours.
class NameIndex::Search {
public:
    Search(const NameIndex& index, const QString& typed, const std::function<bool(const QString&)>& isWanted)
        : m_index(index), m_typed(typed), m_isWanted(isWanted), m_folded(typed.toCaseFolded()),
          m_width(countOf(m_folded) + 1), m_rows((m_width + mostSlips + 1) * m_width) {
        std::iota(m_rows.begin(), m_rows.begin() + m_width, 0);
    }

    /// The first name within so many slips, or -1.
    int firstWithin(int slips) {
        m_limit = slips;
        visit(m_index.m_trie.front(), 0, 0);
        return m_found;
    }

private:
    /// `slips` is the least distance in the node's row.
    void visit(const Node& node, int depth, int slips) {
        if (distance(depth, m_width - 1) <= m_limit)
            consider(node.name);
        // With no slip to spare, only a letter that was typed about here can go on.
        const QStringView typed = QStringView(m_folded).left(depth + m_limit + 1).mid(std::max(0, depth - m_limit - 1));
        for (int child = node.child; child >= 0; child = m_index.m_trie[child].sibling) {
            const Node& next = m_index.m_trie[child];
            if (slips == m_limit && std::ranges::find(typed, next.letter) == typed.end())
                continue;
            if (const int least = fillRow(depth + 1, next.letter, node.letter); least <= m_limit)
                visit(next, depth + 1, least);
        }
    }

    /// Gives its least distance. What is further from the diagonal than the limit is past the limit.
    int fillRow(int depth, QChar letter, QChar before) {
        std::fill_n(&distance(depth, 0), m_width, m_limit + 1);
        int least = distance(depth, 0) = depth;
        for (int length = std::max(1, depth - m_limit); length < std::min(m_width, depth + m_limit + 1); ++length) {
            const QChar own = m_folded.at(length - 1);
            int best = std::min({distance(depth - 1, length) + 1, distance(depth, length - 1) + 1,
                                 distance(depth - 1, length - 1) + (own == letter ? 0 : 1)});
            if (depth > 1 && length > 1 && own == before && m_folded.at(length - 2) == letter)
                best = std::min(best, distance(depth - 2, length - 2) + 1);
            distance(depth, length) = best;
            least = std::min(least, best);
        }
        return least;
    }

    void consider(int name) {
        for (; name >= 0 && (m_found < 0 || name < m_found); name = m_index.m_nextAlike[name])
            if (const QString& candidate = m_index.m_names[name];
                candidate != m_typed && (!m_isWanted || m_isWanted(candidate)))
                m_found = name;
    }

    /// Between the letters down to this depth, and as many of those typed.
    int& distance(int depth, int length) { return m_rows[depth * m_width + length]; }

    const NameIndex& m_index;
    const QString& m_typed;
    const std::function<bool(const QString&)>& m_isWanted;
    QString m_folded;
    int m_width;
    std::vector<int> m_rows;
    int m_limit = 0;
    int m_found = -1;
};

QHash<QString, int> positionsOf(const QStringList& names) {
    QHash<QString, int> positions;
    positions.reserve(names.size());
    for (int position = countOf(names) - 1; position >= 0; --position)
        positions.insert(names[position], position);
    return positions;
}

int NameIndex::positionOf(const QString& name) const {
    if (m_positions.isEmpty())
        m_positions = positionsOf(m_names);
    return m_positions.value(name, -1);
}

void NameIndex::growTrie() const {
    m_trie.emplace_back();
    m_nextAlike.resize(m_names.size());
    for (int name = countOf(m_names) - 1; name >= 0; --name) {
        if (m_names[name].size() > longestCompared + mostSlips)
            continue;
        int node = 0;
        for (const QChar letter : m_names[name].toCaseFolded()) {
            int child = m_trie[node].child;
            while (child >= 0 && m_trie[child].letter != letter)
                child = m_trie[child].sibling;
            if (child < 0) {
                m_trie.push_back({.letter = letter, .sibling = m_trie[node].child});
                child = m_trie[node].child = countOf(m_trie) - 1;
            }
            node = child;
        }
        m_nextAlike[name] = std::exchange(m_trie[node].name, name);
    }
}

QString NameIndex::closestTo(const QString& typed, const std::function<bool(const QString&)>& isWanted) const {
    if (typed.size() > longestCompared)
        return {};
    if (m_trie.empty())
        growTrie();
    Search search(*this, typed, isWanted);
    for (int slips = 0; slips <= std::min((countOf(typed) + 1) / 3, mostSlips); ++slips)
        if (const int found = search.firstWithin(slips); found >= 0)
            return m_names[found];
    return {};
}

QString didYouMeanOneOf(const QString& typed, const NameIndex& candidates) {
    const QString closest = candidates.closestTo(typed);
    return closest.isEmpty() ? QString() : ' ' + Tr::tr("Did you mean “%1”?").arg(closest);
}

} // namespace sandtable
