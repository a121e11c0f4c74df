#include "diff/pairing/likeness.h"

#include "base/lists.h"

#include <QRegularExpression>

#include <numeric>

namespace sandtable::diff {
namespace {

/// Of what a designer has typed or chosen for one thing.
constexpr double tellingWeight = 4;
/// Of what unrelated things often share, such as a type or a neighbour.
constexpr double slightWeight = 1;

class FeatureList {
public:
    FeatureList(const Version& version, int top) : m_version(version), m_top(top), m_name(version[top].name()) {}

    Features all() {
        addContents(m_top, 0);
        addSurroundings();
        for (const Use& use : m_version.usesOf(m_top))
            addUse(use);
        if (const QString at = m_version[m_top].text(Key("at"));
            !at.isEmpty() && m_version[m_top].thing != Thing::Piece)
            add(qHash(Key("drawn")), at, tellingWeight / 2);
        return m_features;
    }

    Features surroundings() {
        addSurroundings();
        return m_features;
    }

private:
    void add(std::size_t tag, const QString& text, double weight) { m_features[qHash(text, tag)] += weight; }

    /// Half of the weight is for its words, so that an edited text is still somewhat alike.
    void addText(std::size_t tag, const QString& text, double weight) {
        constexpr int longestSplit = 400;
        static const QRegularExpression separator(R"([\s(),"]+)");
        const QStringList words =
            text.size() > longestSplit ? QStringList{text} : text.split(separator, Qt::SkipEmptyParts);
        add(tag, text, weight / 2);
        for (const QString& word : words)
            add(tag + 1, word, weight / 2 / countOf(words));
    }

    void addContents(int node, std::size_t tag) {
        const Node& own = m_version[node];
        const bool isNamed = node == m_top && own.thing != Thing::Line && traitsOf(own.thing).keyFields == 1;
        for (int field = isNamed ? 1 : 0; field < own.values.size(); ++field) {
            const FieldSpec& spec = own.layout->fields[field];
            const Key key(spec.info.key);
            if (spec.isGeometry || own.values[field] == spec.usual)
                continue;
            const QString text = textOf(own.values[field]);
            if (key == u"to")
                add(qHash(key, tag), text == m_name ? QString() : text, tellingWeight);
            else
                addText(qHash(key, tag), text, key == u"type" ? slightWeight : tellingWeight);
        }
        for (const int child : own.children) {
            // Else each level of states would go through all those below it.
            if (m_version[child].thing == Thing::State && m_version[m_top].thing == Thing::State)
                add(qHash(Key("inside")), m_version[child].name(), tellingWeight);
            else
                addContents(child, qHash(m_version[child].list, tag));
        }
    }

    void addSurroundings() {
        const Node& own = m_version[m_top];
        if (own.parent == noId || own.thing == Thing::Line || m_name.isEmpty())
            return;
        const QList<int>& siblings = m_version[own.parent].children;
        const auto at = std::ranges::lower_bound(siblings, m_top);
        add(qHash(Key("after")), own.position == 0 ? QString() : m_version[at[-1]].name(), slightWeight);
        if (own.thing == Thing::State)
            add(qHash(Key("within")), own.parent == m_version.tree().scopeOf(m_top) ? "" : m_version[own.parent].name(),
                slightWeight);
    }

    QString withoutOwnName(QString text) const { return text.replace(m_name, "?"); }

    /// The names of the state or other thing that it is in, and of a transition's target.
    QString placeOf(int node) const {
        QString target;
        for (; node > 0 && (m_version[node].thing == Thing::Line || m_version[node].name().isEmpty());
             node = m_version[node].parent)
            target += m_version[node].text(Key("to"));
        const auto shown = [&](const QString& name) { return name == m_name ? QString() : name; };
        return shown(m_version[node].name()) + '\n' + shown(target);
    }

    void addUse(const Use& use) {
        const std::size_t tag = qHash(use.key, 1);
        if (use.key == u"to") {
            add(tag, placeOf(use.user), tellingWeight / 2);
            for (const char* trigger : {"on", "when", "after", "every"})
                if (const QString text = m_version[use.user].text(Key(trigger)); !text.isEmpty())
                    addText(qHash(Key(trigger), tag), text, tellingWeight);
            return;
        }
        add(tag, placeOf(use.user), tellingWeight);
        if (use.text.size() > m_name.size() + qsizetype(sizeof "()"))
            add(tag + 1, withoutOwnName(use.text), tellingWeight / 2);
    }

    const Version& m_version;
    int m_top;
    QString m_name;
    Features m_features;
};

double weightOf(const Features& features) {
    return std::accumulate(features.begin(), features.end(), 0.0);
}

double commonWeight(const Features& a, const Features& b) {
    double common = 0;
    for (auto feature = a.begin(); feature != a.end(); ++feature)
        common += std::min(*feature, b.value(feature.key()));
    return common;
}

QHash<std::size_t, QList<int>> holdersOf(const QList<Features>& list) {
    QHash<std::size_t, QList<int>> holders;
    for (int index = 0; index < list.size(); ++index) {
        holders[0] << index;
        for (auto feature = list[index].keyBegin(); feature != list[index].keyEnd(); ++feature)
            holders[*feature] << index;
    }
    return holders;
}

} // namespace

Features featuresOf(const Version& version, int node) {
    return FeatureList(version, node).all();
}

Features surroundingsOf(const Version& version, int node) {
    return FeatureList(version, node).surroundings();
}

bool sharePlaceAndMore(const Features& a, const Features& b, const Features& surroundings) {
    const double place = weightOf(surroundings);
    constexpr double rounding = 1e-6;
    return place > 0 && commonWeight(surroundings, b) == place && commonWeight(a, b) > place + rounding;
}

double likeness(const Features& a, const Features& b) {
    const double common = commonWeight(a, b);
    // A hash's order differs from run to run, and with it the last digits of a sum.
    constexpr double steps = 1e6;
    return common == 0 ? 0 : std::round(2 * common / (weightOf(a) + weightOf(b)) * steps) / steps;
}

QList<std::pair<int, int>> promisingPairs(const QList<Features>& a, const QList<Features>& b) {
    constexpr qsizetype mostOfAll = 2500;
    constexpr qsizetype mostForOneFeature = 16;
    const QHash<std::size_t, QList<int>> inA = holdersOf(a);
    const QHash<std::size_t, QList<int>> inB = holdersOf(b);
    QSet<std::pair<int, int>> pairs;
    for (auto holders = inA.begin(); holders != inA.end(); ++holders) {
        const QList<int> others = inB.value(holders.key());
        if (holders->size() * others.size() > (holders.key() == 0 ? mostOfAll : mostForOneFeature)) {
            for (int rank = 0; rank < std::min(holders->size(), others.size()); ++rank)
                pairs.insert({holders->at(rank), others[rank]});
            continue;
        }
        for (const int one : *holders)
            for (const int other : others)
                pairs.insert({one, other});
    }
    return pairs.values();
}

} // namespace sandtable::diff
