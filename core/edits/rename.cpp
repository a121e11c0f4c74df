#include "edits/rename.h"

#include "base/lists.h"
#include "base/tr.h"
#include "edits/library_parts.h"
#include "edits/new_errors.h"
#include "edits/wording.h"
#include "expr/syntax.h"

namespace sandtable::edits {
namespace {

/// No two declarations with the same one may have the same name.
Symbol namespaceOf(const Symbol& symbol) {
    if (traitsOf(symbol.sort).usage.isBareName)
        return {Sort::Parameter, symbol.owner};
    if (symbol.sort == Sort::Machine || symbol.sort == Sort::Scenario)
        return {symbol.sort};
    if (symbol.sort == Sort::QueryMember)
        return {Sort::FunctionParameter, symbol.owner, symbol.index};
    return {symbol.sort, symbol.owner, traitsOf(symbol.sort).partOf ? symbol.index : noId};
}

QHash<Symbol, int> tally(const References& references) {
    QHash<Symbol, int> counts;
    for (const Reference& reference : references.all())
        ++counts[reference.symbol];
    return counts;
}

/// Whether `scxml` rules let a transition on one of the events take the other.
bool overlap(const QString& a, const QString& b) {
    return a.startsWith(b + '.') || b.startsWith(a + '.');
}

class Renaming {
public:
    Renaming(const Document& document, Symbol symbol, QString name)
        : m_before(document), m_symbol(std::move(symbol)), m_name(std::move(name)), m_references(document),
          m_same(m_references.sameAs(m_symbol)), m_own(m_references.to(m_symbol)) {}

    QString applyTo(Document& document) const {
        const Reference* declaration = firstOwn(Role::Declaration);
        if (m_own.empty() || (declaration && declaration->text == m_name))
            return {};
        for (const auto check :
             {&Renaming::whyNotOwn, &Renaming::whyIllFormed, &Renaming::whyTaken, &Renaming::whyFixed})
            if (QString why = (this->*check)(); !why.isEmpty())
                return why;
        QHash<int, QString> names;
        for (const Reference& own : m_own)
            names[own.mention] = m_name;
        Document after = withNames(m_before, names);
        if (m_symbol.sort == Sort::State)
            adoptTargets(after.machines[m_symbol.owner]);
        QString why = m_name.isEmpty() ? QString() : whyMeaningChanges(References(after));
        if (why.isEmpty())
            why = whyInliningFails(after);
        if (why.isEmpty())
            why = whyTasksClash(after);
        if (why.isEmpty())
            document = after;
        return why;
    }

private:
    const Reference* firstOwn(Role role) const {
        const auto found = std::ranges::find(m_own, role, &Reference::role);
        return found == m_own.end() ? nullptr : &*found;
    }

    QString place(const Reference& reference) const { return placeOf(m_before, reference.location); }

    bool standsInExpressions() const {
        if (m_symbol.sort != Sort::Event)
            return traitsOf(m_symbol.sort).usage.inExpressions;
        return std::ranges::any_of(m_own, [this](const Reference& own) {
            return own.role == Role::Declaration &&
                   !m_before.machines[own.symbol.owner].events[own.symbol.index].parameters.isEmpty();
        });
    }

    /// What a library has written cannot follow.
    QString whyNotOwn() const {
        for (const Reference& own : m_own) {
            const std::optional<PartOrigin> part = partAround(m_before, own.location);
            if (!part || part->library.isEmpty() || own.role == Role::Implied)
                continue;
            if (own.role == Role::Declaration && own.symbol == m_symbol)
                return readOnlyNotice(part->name, part->library);
            return Tr::tr("The library %1 uses this name, in %2, and cannot be changed from here.")
                .arg(part->library, place(own));
        }
        return {};
    }

    QString whyIllFormed() const {
        if (m_name.isEmpty() && (m_symbol.sort == Sort::Piece || m_symbol.sort == Sort::Member)) {
            const Reference* use = firstOwn(Role::Use);
            return use ? Tr::tr("It needs a name while that is used, as in %1.").arg(place(*use)) : QString();
        }
        if (m_name.trimmed().isEmpty())
            return Tr::tr("A name cannot be empty.");
        if (standsInExpressions() && !expr::isName(m_name))
            return Tr::tr("“%1” cannot be written in an expression. Use letters, digits and underscores.").arg(m_name);
        if (m_symbol.sort == Sort::Enum && expr::baseTypeNames().contains(m_name))
            return Tr::tr("The name “%1” is taken.").arg(m_name);
        return {};
    }

    QString whyTaken() const {
        QSet<Symbol> namespaces;
        for (const Reference& own : m_own)
            if (own.role == Role::Declaration && !m_name.isEmpty())
                namespaces << namespaceOf(own.symbol);
        QString why;
        for (const Reference& other : m_references.all()) {
            if (other.role != Role::Declaration || other.text != m_name)
                continue;
            if (namespaceOf(other.symbol) == namespaceOf(m_symbol) && !m_name.isEmpty())
                return Tr::tr("The name “%1” is taken.").arg(m_name);
            if (namespaces.contains(namespaceOf(other.symbol)))
                why = Tr::tr("The name “%1” is taken where this %2 is known too: %3.")
                          .arg(m_name, titleOf(m_symbol.sort), place(other));
        }
        return why;
    }

    /// An event's name can matter in ways that no rename can follow.
    QString whyFixed() const {
        if (m_symbol.sort != Sort::Event)
            return {};
        if (const Reference* sender = firstOwn(Role::Implied))
            return Tr::tr("A built-in action sends this event under its present name: %1.").arg(place(*sender));
        const Reference* use = firstOwn(Role::Use);
        for (const Reference& other : m_references.all()) {
            const QString& event = other.symbol.name;
            if (use && other.symbol.sort == Sort::Event && other.location.area == Area::Machine &&
                m_before.machines[other.location.index].rules == RuleSet::Scxml && !m_same.contains(other.symbol) &&
                overlap(event, use->symbol.name) != overlap(event, m_name))
                return Tr::tr("SCXML rules match events by how they begin, so this would change what “%1” means in %2.")
                    .arg(event, place(other));
        }
        return {};
    }

    /// Taking another's name is how a new declaration joins a shared variable or an event, and how a new piece
    /// becomes what a machine looks for. Nothing is merged as long as nothing relies on it.
    bool mayJoinAnother() const {
        const auto areaOf = [](const Reference& own) { return own.location.area; };
        if (m_symbol.sort == Sort::Piece || m_symbol.sort == Sort::Terrain)
            return std::ranges::count(m_own, Area::Machine, areaOf) == 0;
        return countOf(m_own) - std::ranges::count(m_own, Area::Accepted, areaOf) == 1;
    }

    QString whyMeaningChanges(const References& after) const {
        // An event that nothing declares is known by its name.
        Symbol renamed = m_symbol;
        if (!renamed.name.isEmpty())
            renamed.name = m_name;
        const QSet<Symbol> same = after.sameAs(renamed);
        const QHash<Symbol, int> before = tally(m_references);
        const QHash<Symbol, int> now = tally(after);
        const Reference* lost = nullptr;
        for (const Reference& other : m_references.all()) {
            if (m_same.contains(other.symbol))
                continue;
            if (same.contains(other.symbol) && !mayJoinAnother())
                return Tr::tr("That would make it one with the %1 “%2” in %3.")
                    .arg(titleOf(other.symbol.sort), m_name, place(other));
            // The names in a hidden word's arguments are lost with it, but are not the cause.
            if (!same.contains(other.symbol) && now.value(other.symbol) < before[other.symbol] &&
                (!lost || (!hasNewName(*lost) && hasNewName(other))))
                lost = &other;
        }
        if (lost && hasNewName(*lost))
            return Tr::tr("That would hide the %1 “%2”, which is used in %3.")
                .arg(titleOf(lost->symbol.sort), m_name, place(usualUse(*lost)));
        for (const Reference& other : after.all())
            if (!same.contains(other.symbol) && now[other.symbol] > before.value(other.symbol))
                return Tr::tr("Where it is used, “%1” would mean the %2 instead.")
                    .arg(m_name, titleOf(other.symbol.sort));
        if (lost)
            return Tr::tr("That would change what is meant in %1.").arg(place(usualUse(*lost)));
        if (after.to(renamed).size() < m_own.size())
            return Tr::tr("Not every use could be written with the name “%1”.").arg(m_name);
        return {};
    }

    /// A built-in word has no declaration whose text is its name.
    bool hasNewName(const Reference& reference) const {
        return (reference.symbol.sort == Sort::Word ? reference.symbol.name : reference.text) == m_name;
    }

    const Reference& usualUse(const Reference& any) const {
        const auto found = std::ranges::find_if(m_references.all(), [&](const Reference& other) {
            return other.symbol == any.symbol && other.role == Role::Use;
        });
        return found == m_references.all().end() ? any : *found;
    }

    /// A machine and those inside it have their names in common.
    QString whyInliningFails(const Document& after) const {
        if (!traitsOf(m_symbol.sort).usage.inOuterMachines)
            return {};
        int outer = noId;
        for (const Reference& use : m_references.all()) {
            if (use.key != u"machine" || use.location.area != Area::Machine || use.location.index == outer)
                continue;
            outer = use.location.index;
            if (const std::vector<Problem> errors = newErrors(m_before, after, outer); !errors.empty())
                return Tr::tr("“%1” could no longer run. %2").arg(after.machines[outer].name, errors.front().message);
        }
        return {};
    }

    /// A task takes two more names, which no declaration spells.
    QString whyTasksClash(const Document& after) const {
        if (!traitsOf(m_symbol.sort).usage.isBareName)
            return {};
        QSet<int> checked;
        for (const Reference& use : m_references.all()) {
            if (use.key != u"task" || use.location.area != Area::Machine || checked.contains(use.location.index))
                continue;
            checked << use.location.index;
            for (const Problem& error : newErrors(m_before, after, use.location.index))
                if (error.code == ProblemCode::Structure)
                    return error.message;
        }
        return {};
    }

    Document m_before;
    Symbol m_symbol;
    QString m_name;
    References m_references;
    QSet<Symbol> m_same;
    std::vector<Reference> m_own;
};

} // namespace

QString rename(Document& document, const Symbol& symbol, const QString& name) {
    return Renaming(document, symbol, name).applyTo(document);
}

Document withFreeNames(const Document& document, const QHash<Symbol, QString>& names) {
    const References references(document);
    QHash<int, QString> byMention;
    for (const Reference& reference : references.all())
        if (names.contains(reference.symbol))
            byMention[reference.mention] = names[reference.symbol];
    return withNames(document, byMention);
}

void adoptTargets(Machine& machine) {
    const QList<StateId> states = statesInside(machine);
    QHash<QString, StateId> named;
    for (const StateId state : states)
        if (const QString& name = machine.states[state].name; !name.isEmpty() && !named.contains(name))
            named[name] = state;
    for (const TransitionId id : allTransitions(machine))
        if (named.contains(machine.transitions[id].unknownTarget))
            machine.transitions.edit(id).target = named[std::exchange(machine.transitions.edit(id).unknownTarget, {})];
    for (const StateId id : states + QList{rootState})
        if (named.contains(machine.states[id].unknownInitial))
            machine.states.edit(id).initial = named[std::exchange(machine.states.edit(id).unknownInitial, {})];
}

} // namespace sandtable::edits
