#include "edits/consequences.h"

#include "base/lists.h"
#include "base/tr.h"
#include "edits/comparison.h"
#include "edits/new_errors.h"
#include "edits/wording.h"
#include "vocabulary/vocabulary.h"

namespace sandtable::edits {
namespace {

/// Finds the uses that an edit leaves without the thing that they name.
class DanglingUses {
public:
    DanglingUses(const Document& before, const Document& after, const References& references,
                 const QList<Symbol>& removed)
        : m_before(before), m_after(after), m_references(references), m_removed(removed.begin(), removed.end()) {}

    Consequences find() const {
        QHash<Symbol, QString> names;
        for (const Reference& reference : m_references.all())
            if (reference.role == Role::Declaration && isRemoved(reference.symbol))
                names[reference.symbol] = reference.text;
        Consequences found;
        for (const Reference& use : m_references.all()) {
            if (use.role == Role::Declaration || !names.contains(use.symbol) || !remains(use.location) ||
                isRedirected(use))
                continue;
            const QString text = Tr::tr("“%1” is still used by %2 (%3).")
                                     .arg(names[use.symbol], placeOf(m_before, use.location), textOf(use));
            if (found.isEmpty() || found.last().text != text)
                found << Consequence{text};
        }
        return found;
    }

private:
    bool machinesRemain() const { return m_before.machines.size() == m_after.machines.size(); }

    bool isRemoved(const Symbol& symbol) const {
        if (symbol.sort == Sort::State)
            return machinesRemain() && !m_after.machines[symbol.owner].states.contains(symbol.index);
        const std::optional<Sort> whole = traitsOf(symbol.sort).partOf;
        return m_removed.contains(symbol) || (whole && isRemoved({*whole, symbol.owner, symbol.index}));
    }

    bool remains(const Location& at) const {
        switch (at.area) {
        case Area::Machine: return !isRemoved({Sort::Machine, at.index}) && remainsInMachine(at.index, at.item);
        case Area::Common: return !isRemoved(symbolOf(commonId, at.item));
        case Area::Kind: return !isRemoved(rowSymbol(Sort::Kind, at.index));
        case Area::Skill: return !isRemoved(rowSymbol(Sort::Skill, at.index));
        case Area::Item: return !isRemoved(rowSymbol(Sort::Item, at.index));
        case Area::Accepted: return false; // It goes out of use along with its warning.
        case Area::Piece: return !isRemoved({Sort::Piece, at.index, at.row});
        case Area::Scenario:
        case Area::Team:
        case Area::Diplomacy:
        case Area::Terrain:
        case Area::Wave:
        case Area::Test:
        case Area::Sweep:
        case Area::Export:
        case Area::Replay: break;
        }
        return true;
    }

    /// The transitions of a state that is ungrouped live on in those that were inside it.
    bool remainsInMachine(int machine, Item item) const {
        if (item.part != Part::Transition)
            return item == Item{Part::State, rootState} || !isRemoved(symbolOf(machine, item));
        return !machinesRemain() || m_after.machines[machine].transitions.contains(item.id) ||
               wasUngrouped(machine, m_before.machines[machine].transitions[item.id].source);
    }

    bool wasUngrouped(int machine, StateId state) const {
        return isOnlyAround(m_before.machines[machine], m_after.machines[machine], state);
    }

    /// What led to an ungrouped state now leads inside it, and where a state starts is looked at by itself.
    bool isRedirected(const Reference& use) const {
        const Location& at = use.location;
        if (use.symbol.sort != Sort::State || at.area != Area::Machine || at.index != use.symbol.owner)
            return false;
        const bool isStart = use.key == u"initial" && !isHistory(m_before.machines[at.index].states[at.item.id].kind);
        return isStart || (leadsToState(use) && wasUngrouped(at.index, use.symbol.index));
    }

    const Document& m_before;
    const Document& m_after;
    const References& m_references;
    QSet<Symbol> m_removed;
};

/// A machine or state that is empty is being built, and is bound to lack something.
bool isUnfinished(const Machine& before, const Machine& after, Item item) {
    if (item == Item())
        return after.states[rootState].children.isEmpty();
    const State& state = before.states[item.id];
    return item.part == Part::State && state.kind != after.states[item.id].kind && isBlank(state);
}

/// A declaration without a value starts as the first of its enum, or as the first kind.
Consequences ofNewDefaults(const Document& before, const Document& after, int machine) {
    const auto firstOf = [machine](const Document& document, const QString& type) {
        const Enum* own = findNamed(document.machines[machine].enums, type);
        return own ? own->values.value(0) : type == kindEnumName ? document.kinds.value(0).name : QString();
    };
    const Machine& own = after.machines[machine];
    Consequences found;
    for (const Declaration& declared : own.parameters + own.variables + own.inputs) {
        const QString was = firstOf(before, declared.type.enumName());
        const QString now = firstOf(after, declared.type.enumName());
        if (isUnset(declared.value) && declared.preview.isEmpty() && !now.isEmpty() && now != was)
            found << Consequence{
                Tr::tr("“%1” in “%2” has no value of its own, so it will start as “%3” instead of “%4”.")
                    .arg(declared.name, own.name, now, was)};
    }
    return found;
}

} // namespace

Consequences consequencesOf(const Document& before, const Document& after, const QList<Symbol>& removed) {
    const References references(before);
    const Consequences orphans = DanglingUses(before, after, references, removed).find();
    const bool keepsCommon = before.functions == after.functions && before.curves == after.curves;
    Consequences all;
    for (int index = 0; before.machines.size() == after.machines.size() && index < after.machines.size(); ++index) {
        const Machine& machine = after.machines[index];
        all += ofNewDefaults(before, after, index);
        if (machine != before.machines[index])
            all += Comparison(before.machines[index], machine, references, index).run();
        else if (keepsCommon)
            continue;
        for (const Problem& error : newErrors(before, after, index))
            if (!isUnfinished(before.machines[index], machine, error.site.item) &&
                (orphans.isEmpty() || error.code != ProblemCode::UnknownName))
                all << Consequence{Tr::tr("The machine will not run until this is fixed. %1: %2")
                                       .arg(describe(machine, error.site.item), error.message)};
    }
    return all + orphans;
}

Consequences ofReorderingValues(const Document& document, const Symbol& owner) {
    Consequences calls;
    for (const Reference& use : References(document).to(owner))
        if (use.role == Role::Use && use.location.area != Area::Accepted && use.key != u"on")
            calls << Consequence{Tr::tr("The values keep their old order in %1 (%2).")
                                     .arg(placeOf(document, use.location), textOf(use))};
    return calls;
}

} // namespace sandtable::edits
