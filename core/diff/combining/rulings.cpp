#include "diff/combining/rulings.h"

#include "diff/combining/ordering.h"

namespace sandtable::diff {

Rulings::Rulings(const Lineage& lineage, Source preferred, NewUses newUses)
    : m_lineage(lineage), m_preferred(preferred), m_other(preferred == Source::Ours ? Source::Theirs : Source::Ours),
      m_newUses(newUses) {}

void Rulings::ruleOnThing(int thing) {
    note(thing);
    followNotes();
}

void Rulings::ruleOnField(int thing, int field) {
    noteField(thing, field);
    followNotes();
}

void Rulings::ruleOnParent(int thing) {
    noteParent(thing);
    followNotes();
}

void Rulings::ruleOnDisputes() {
    using enum Source;
    for (int thing = 0; thing < m_lineage.size(); ++thing) {
        if (m_lineage.isIn(Ours, thing) == m_lineage.isIn(Theirs, thing))
            continue;
        const Source side = m_lineage.isIn(Ours, thing) ? Ours : Theirs;
        const int parent = m_lineage.parentIn(side, thing);
        const bool isInTwin = !m_lineage.isIn(Base, parent) && m_lineage.isIn(side == Ours ? Theirs : Ours, parent);
        if (m_lineage.isIn(Base, thing) ? isWorkedOn(side, thing) : isInTwin)
            note(thing);
    }
    followNotes();
}

bool Rulings::isWorkedOn(Source side, int thing) const {
    using enum Source;
    const Version& version = m_lineage.version(side);
    const int node = m_lineage.nodeIn(side, thing);
    const QList<int> children = m_lineage.childrenIn(side, thing);
    return !version[node].saysTheSame(m_lineage.in(Base, thing)) ||
           version.formerName(node) != m_lineage.version(Base).formerName(m_lineage.nodeIn(Base, thing)) ||
           m_lineage.parentIn(side, thing) != m_lineage.parentIn(Base, thing) ||
           std::ranges::any_of(children, [&](int child) { return m_lineage.parentIn(Base, child) != thing; }) ||
           !agreeInOrder(children, m_lineage.childrenIn(Base, thing)) ||
           std::ranges::any_of(version.usesOf(node), [&](const Use& use) { return isNewUse(side, use); });
}

bool Rulings::isNewUse(Source side, const Use& use) const {
    const int user = m_lineage.nodeIn(Source::Base, m_lineage.thingAt(side, use.user));
    const int used = m_lineage.nodeIn(Source::Base, m_lineage.thingAt(side, use.used));
    return user == noId || std::ranges::none_of(m_lineage.version(Source::Base).usesBy(user),
                                                [&](const Use& old) { return old.used == used && old.key == use.key; });
}

bool Rulings::isOnlyInPreferred(int thing) const {
    return thing != noId && m_lineage.isIn(m_preferred, thing) && !m_lineage.isIn(m_other, thing);
}

void Rulings::note(int thing) {
    if (!m_things.contains(thing))
        m_noted << thing;
    m_things << thing;
}

/// What the preferred side has added is kept anyway.
void Rulings::noteIfMissing(int thing) {
    if (isOnlyInPreferred(thing) && m_lineage.isIn(Source::Base, thing))
        note(thing);
}

void Rulings::noteField(int thing, int field) {
    m_fields.insert({thing, field});
    const Key key(m_lineage.in(m_preferred, thing).layout->fields[field].info.key);
    const Thing sort = m_lineage.in(m_preferred, thing).thing;
    for (const Use& use : m_lineage.version(m_preferred).usesBy(m_lineage.nodeIn(m_preferred, thing)))
        if (use.key == key || isDetail(sort))
            noteIfMissing(m_lineage.thingAt(m_preferred, use.used));
}

void Rulings::noteParent(int thing) {
    m_parents << thing;
    noteIfMissing(m_lineage.parentIn(m_preferred, thing));
}

/// No more than the field that has it, if both sides have the user.
void Rulings::noteUse(Source side, const Use& use) {
    const int user = m_lineage.thingAt(side, use.user);
    const int field = m_lineage.in(side, user).layout->fieldWithKey(use.key);
    if (field >= 0 && m_lineage.isIn(m_preferred, user) && m_lineage.isIn(m_other, user))
        noteField(user, field);
    else
        note(user);
}

void Rulings::followNotes() {
    while (!m_noted.isEmpty()) {
        const int thing = m_noted.takeLast();
        m_lineage.isIn(m_preferred, thing) ? keep(thing) : leaveOut(thing);
    }
}

void Rulings::keep(int thing) {
    const Version& version = m_lineage.version(m_preferred);
    const int node = m_lineage.nodeIn(m_preferred, thing);
    noteParent(thing);
    for (const Use& use : version.usesBy(node))
        noteIfMissing(m_lineage.thingAt(m_preferred, use.used));
    if (!isOnlyInPreferred(thing))
        return;
    for (const int child : m_lineage.childrenIn(m_preferred, thing))
        m_lineage.isIn(m_other, child) ? noteParent(child) : note(child);
    // These went when it did.
    for (const Use& use : version.usesOf(node))
        if (use.leadsThere)
            noteUse(m_preferred, use);
}

void Rulings::leaveOut(int thing) {
    for (const int child : m_lineage.childrenIn(m_other, thing))
        m_lineage.isIn(m_preferred, child) ? noteParent(child) : note(child);
    for (const Use& use : m_lineage.version(m_other).usesOf(m_lineage.nodeIn(m_other, thing)))
        if ((use.leadsThere || m_newUses == NewUses::GoAlong) && isNewUse(m_other, use))
            noteUse(m_other, use);
}

} // namespace sandtable::diff
