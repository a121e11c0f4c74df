#pragma once

#include "base/tr.h"
#include "design_document/chapters/wording.h"
#include "vocabulary/scope.h"

namespace sandtable::design {

/// Nothing if the first value is empty, which is how a key that is not set drops its sentence.
inline Html sentenceIf(const QString& text, const QList<Html>& values) {
    return values.first().isEmpty() ? Html() : fill(text, values);
}

inline Html sentenceIf(bool isSet, const QString& text) {
    return isSet ? Html(text) : Html();
}

inline bool isJust(const QString& source, bool truth) {
    const expr::Parsed parsed = expr::parseExpression(source);
    return !parsed.mistake && parsed.tree.kind == expr::Kind::Bool && (parsed.tree.number != 0) == truth;
}

/// What the sentences about one machine's states, rules and transitions share. It only refers to what it is given.
class Prose {
public:
    Prose(Page& page, int position, const Wording& words, const MachineScope& scope)
        : m_page(page), m_position(position), m_machine(page.document.machines[position]), m_words(words),
          m_scope(scope) {}

protected:
    bool followsGameRules() const { return m_machine.rules == RuleSet::Game; }
    Html link(StateId id) const { return m_page.stateLink(m_position, id); }
    /// What is around the top states is the machine, and not "Any state".
    Html surrounding(StateId id) const { return id == rootState ? Html(m_machine.name) : link(id); }

    QList<Html> links(const QList<StateId>& states) const {
        constexpr int mostNamed = 20;
        QList<Html> all;
        for (const StateId id : states.mid(0, mostNamed))
            all << link(id);
        if (states.size() > mostNamed)
            all << Tr::tr("%1 more").arg(states.size() - mostNamed);
        return all;
    }

    Html when(const QString& source) const { return source.isEmpty() ? Html() : m_words.condition(source); }
    Html seconds(const QString& source) const { return source.isEmpty() ? Html() : m_words.duration(source); }

    /// A state, or the name that a file gave in place of one, and the further ones that `scxml` rules allow.
    Html targets(StateId first, const QString& unknown, const QStringList& further) const {
        QList<Html> all{!unknown.isEmpty() ? fill(Tr::tr("“%1” (there is no such state)"), {unknown})
                        : first == noId    ? Html()
                                           : link(first)};
        for (const QString& name : further)
            all << m_words.stateNamed(name);
        return listed(all);
    }

    Page& m_page;
    int m_position;
    const Machine& m_machine;
    const Wording& m_words;
    const MachineScope& m_scope;
};

} // namespace sandtable::design
