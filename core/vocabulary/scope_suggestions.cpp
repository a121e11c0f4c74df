// The names that a scope offers, for completion and for "did you mean".

#include "base/name_index.h"
#include "base/text.h"
#include "vocabulary/scope_view.h"

#include <QSet>

#include <mutex>

namespace sandtable {
namespace {

void offerAll(std::vector<Suggestion>& offers, const QList<Declaration>& declarations, const QString& role) {
    for (const Declaration& own : declarations)
        offers.push_back(
            {.name = own.name, .help = QString("%1, %2. %3").arg(role, typeNameOf(own), own.note).trimmed()});
}

} // namespace

/// Indexed at the first mistake, by whichever thread makes it.
struct MachineScope::Spellings {
    std::mutex mutex;
    std::optional<NameIndex> names;
    QSet<QString> ofEventValues;
    std::optional<NameIndex> states;
};

std::shared_ptr<MachineScope::Spellings> MachineScope::noSpellings() {
    return std::make_shared<Spellings>();
}

std::vector<Suggestion> MachineScope::localOffers(const View& view) const {
    std::vector<Suggestion> offers;
    offerAll(offers, view.arguments(), Tr::tr("Argument"));
    for (const StateId rule : view.rulesWithMembers())
        offers.push_back({.name = m_machine.states[rule].rule.each.name,
                          .help = Tr::tr("The member of the rule %1.").arg(m_machine.states[rule].name)});
    if (view.function() && view.function()->isQuery())
        offers.push_back(
            {.name = view.function()->each.name, .help = Tr::tr("The member that the query is looking at.")});
    return offers;
}

/// Only the values of events have a signature yet. The others depend on what the name stands for at a site.
std::vector<Suggestion> MachineScope::commonOffers() const {
    std::vector<Suggestion> offers;
    const auto offer = [&](const QString& name, const QString& help) {
        offers.push_back({.name = name, .help = help.trimmed()});
    };
    offerAll(offers, m_machine.inputs, Tr::tr("Input"));
    offerAll(offers, m_machine.variables, Tr::tr("Variable"));
    offerAll(offers, m_machine.parameters, Tr::tr("Parameter"));
    for (const Action& action : m_machine.actions)
        offer(action.name, Tr::tr("Action. %1").arg(action.note));
    for (int index = 0; index < m_functions.size(); ++index)
        offer(m_functions[index].name,
              (m_functions[index].isQuery() ? Tr::tr("Query, %1. %2") : Tr::tr("Function, %1. %2"))
                  .arg(typeName(m_facts[index].type), m_functions[index].note));
    for (const Curve& curve : m_curves)
        offer(curve.name, Tr::tr("Curve. %1").arg(curve.note));
    for (const Event& event : m_machine.events)
        for (const Declaration& value : event.parameters)
            offers.push_back({event.name + '.' + value.name, event.name + '.' + value.name,
                              Tr::tr("The last value received, %1.").arg(typeNameOf(value))});
    for (const Enum& declared : m_enums)
        for (const QString& value : declared.values)
            offer(value, Tr::tr("A value of %1.").arg(declared.name));
    for (const Descriptor& word : vocabulary())
        offer(word.name, Tr::tr(word.help));
    return offers;
}

std::vector<Suggestion> MachineScope::suggestions(const Site& site) const {
    const View view(*this, site);
    std::vector<Suggestion> found;
    QSet<QString> offered;
    for (const std::vector<Suggestion>& offers : {localOffers(view), commonOffers()}) {
        for (const Suggestion& offer : offers) {
            if (offered.contains(offer.name))
                continue;
            offered << offer.name;
            if (!offer.signature.isEmpty())
                found.push_back(offer);
            else if (const std::optional<expr::Symbol> symbol = view.find(offer.name, {}))
                found.push_back({offer.name, signatureOf(offer.name, symbol->parameters), offer.help,
                                 symbol->type == expr::Base::Nothing,
                                 !symbol->parameters.empty() && !symbol->parameters.front().optional});
        }
    }
    return found;
}

QString MachineScope::suggestName(const View& view, const QString& typed) const {
    const std::scoped_lock lock(m_spellings->mutex);
    if (!m_spellings->names) {
        const std::vector<Suggestion> offers = commonOffers();
        for (const Suggestion& offer : offers)
            if (!offer.signature.isEmpty())
                m_spellings->ofEventValues << offer.name;
        m_spellings->names.emplace(namesOf(offers));
    }
    const auto isUsable = [&](const QString& name) {
        return m_spellings->ofEventValues.contains(name) || view.find(name, {}).has_value();
    };
    QStringList candidates = namesOf(localOffers(view));
    candidates.removeIf(std::not_fn(isUsable));
    return didYouMean(typed, candidates << m_spellings->names->closestTo(typed, isUsable));
}

QString MachineScope::suggestState(const QString& typed) const {
    const std::scoped_lock lock(m_spellings->mutex);
    if (!m_spellings->states)
        m_spellings->states.emplace(stateNames(m_machine));
    return didYouMeanOneOf(typed, *m_spellings->states);
}

QString MachineScope::explainUnknownState(const QString& name) const {
    return Tr::tr("There is no state “%1”.").arg(name) + suggestState(name);
}

} // namespace sandtable
