#pragma once

#include "diff/combining/lineage.h"

namespace sandtable::diff {

/// What becomes of the other side's new uses of a thing that is left out. A transition to it goes in any case.
enum class NewUses { GoAlong, Stay };

/// Where the preferred side has its way although the other alone has changed something. A ruling brings those with it
/// that keep the result whole: what is kept has its parent and all that it names, and what is left out takes along
/// what the other side has hung on it.
class Rulings {
public:
    Rulings(const Lineage& lineage, Source preferred, NewUses newUses = NewUses::GoAlong);

    /// Whether it is there at all, where it is, and all its values.
    void ruleOnThing(int thing);
    void ruleOnField(int thing, int field);
    void ruleOnParent(int thing);
    void ruleOnOrder(int thing, Key list) { m_orders.insert({thing, list}); }
    /// Wherever one side has removed what the other has worked on, or both have added a thing with other insides.
    void ruleOnDisputes();

    bool isEmpty() const { return m_things.isEmpty() && m_parents.isEmpty(); }
    bool coversThing(int thing) const { return m_things.contains(thing); }
    bool coversField(int thing, int field) const { return coversThing(thing) || m_fields.contains({thing, field}); }
    bool coversParent(int thing) const { return coversThing(thing) || m_parents.contains(thing); }
    bool coversOrder(int thing, Key list) const { return m_orders.contains({thing, list}); }

private:
    bool isWorkedOn(Source side, int thing) const;
    bool isNewUse(Source side, const Use& use) const;
    bool isOnlyInPreferred(int thing) const;
    void note(int thing);
    void noteIfMissing(int thing);
    void noteField(int thing, int field);
    void noteParent(int thing);
    void noteUse(Source side, const Use& use);
    void followNotes();
    void keep(int thing);
    void leaveOut(int thing);

    const Lineage& m_lineage;
    Source m_preferred;
    Source m_other;
    NewUses m_newUses;
    QSet<int> m_things;
    QSet<std::pair<int, int>> m_fields;
    QSet<int> m_parents;
    QSet<std::pair<int, Key>> m_orders;
    QList<int> m_noted; ///< Those of `m_things` whose consequences have yet to be drawn.
};

} // namespace sandtable::diff
