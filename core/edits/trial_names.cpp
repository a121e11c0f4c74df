#include "edits/trial_names.h"

#include "base/lists.h"

#include <ranges>

namespace sandtable::edits {
namespace {

struct Follow {
    QString from;
    QString to;

    void operator()(QString& use) const {
        if (use == from && !from.isEmpty())
            use = to;
    }
};

int scenarioCalled(const Document& document, const QString& name) {
    return name.isEmpty() ? 0 : indexNamed(document.scenarios, name);
}

/// What an axis varies, in the order in which a sweep looks for it.
enum class Owner { Piece, Machine, Kind };

std::pair<Owner, int> ownerOf(const Document& document, const Sweep& sweep, const Axis& axis) {
    const auto hasIt = [&](int machine) {
        return machine >= 0 && findNamed(document.machines[machine].parameters, axis.parameter);
    };
    if (const int machine = machineOfAgent(document, sweep.scenario, axis.of); hasIt(machine))
        return {Owner::Piece, machine};
    const int machine = indexNamed(document.machines, axis.of);
    return hasIt(machine) ? std::pair(Owner::Machine, machine) : std::pair(Owner::Kind, -1);
}

void followInTest(const Document& document, ScenarioTest& test, int machine, Part part, const Follow& follow) {
    for (Expectation& expectation : test.expectations)
        if (part == Part::State && machineOfAgent(document, test.scenario, expectation.agent) == machine)
            std::ranges::for_each(expectation.states, follow);
    const QMap<Deed, Part> named{{Deed::SetInput, Part::Input},
                                 {Deed::SetVariable, Part::Variable},
                                 {Deed::Send, Part::Event},
                                 {Deed::Force, Part::State},
                                 {Deed::Mute, Part::State}};
    for (Intervention& intervention : test.interventions)
        if (named.value(intervention.deed, Part::Transition) == part &&
            (part == Part::Event || machineOfAgent(document, test.scenario, intervention.agent) == machine))
            follow(intervention.name);
}

} // namespace

int machineOfAgent(const Document& document, const QString& scenario, const QString& agent) {
    const QList<Piece> pieces = document.scenarios.value(scenarioCalled(document, scenario)).pieces;
    for (const Piece& piece : pieces)
        if ((agent.isEmpty() || piece.name == agent) && !piece.machine.isEmpty())
            return indexNamed(document.machines, piece.machine);
    return -1;
}

LentExpressions::LentExpressions(Document& document) : m_document(document) {
    const auto lend = [&](const QString& scenario, const QString& agent, QString& expression) {
        if (const int machine = machineOfAgent(document, scenario, agent); machine >= 0) {
            document.machines[machine].never << expression;
            m_lent.emplace_back(machine, &expression);
        }
    };
    for (ScenarioTest& test : document.tests)
        for (Expectation& expectation : test.expectations)
            lend(test.scenario, expectation.agent, expectation.condition);
    for (Sweep& sweep : document.sweeps) {
        lend(sweep.scenario, sweep.agent, sweep.until);
        for (Measure& measure : sweep.measures)
            lend(sweep.scenario, measure.agent.isEmpty() ? sweep.agent : measure.agent, measure.expression);
    }
}

LentExpressions::~LentExpressions() {
    for (const auto& [machine, expression] : std::views::reverse(m_lent))
        *expression = m_document.machines[machine].never.takeLast();
}

void followItem(Document& document, int machine, Item item, const QString& from, const QString& to) {
    const Follow follow{from, to};
    if (item.part == Part::Machine)
        std::ranges::for_each(document.exports, follow, &ExportTarget::machine);
    for (ScenarioTest& test : document.tests)
        followInTest(document, test, machine, item.part, follow);
    for (Sweep& sweep : document.sweeps) {
        for (Axis& axis : sweep.axes) {
            const auto [owner, ownMachine] = ownerOf(document, sweep, axis);
            if (ownMachine == machine && item.part == Part::Parameter)
                follow(axis.parameter);
            else if (ownMachine == machine && item.part == Part::Machine && owner == Owner::Machine)
                follow(axis.of);
        }
    }
    for (Acceptance& acceptance : document.accepted) {
        if (acceptance.machine != document.machines[machine].name)
            continue;
        if (item.part == Part::State)
            std::ranges::for_each(acceptance.states, follow);
        else
            follow(item.part == Part::Machine ? acceptance.machine : acceptance.name);
    }
}

void followPiece(Document& document, int scenario, const QString& from, const QString& to) {
    const Follow follow{from, to};
    for (ScenarioTest& test : document.tests) {
        if (scenarioCalled(document, test.scenario) != scenario)
            continue;
        for (Expectation& expectation : test.expectations)
            follow(expectation.agent);
        for (Intervention& intervention : test.interventions) {
            follow(intervention.agent);
            if (auto* unit = std::get_if<QString>(&intervention.unit))
                follow(*unit);
        }
    }
    for (Sweep& sweep : document.sweeps) {
        if (scenarioCalled(document, sweep.scenario) != scenario)
            continue;
        follow(sweep.agent);
        for (Measure& measure : sweep.measures)
            follow(measure.agent);
        for (Axis& axis : sweep.axes)
            if (ownerOf(document, sweep, axis).first == Owner::Piece)
                follow(axis.of);
    }
    for (Acceptance& acceptance : document.accepted)
        if (acceptance.scenario == document.scenarios[scenario].name)
            follow(acceptance.name);
}

void followKind(Document& document, const QString& from, const QString& to) {
    const Follow follow{from, to};
    for (ScenarioTest& test : document.tests)
        for (Intervention& intervention : test.interventions)
            if (intervention.deed == Deed::Build)
                follow(intervention.name);
    for (Sweep& sweep : document.sweeps)
        for (Axis& axis : sweep.axes)
            if (ownerOf(document, sweep, axis).first == Owner::Kind)
                follow(axis.of);
}

void followTeam(Document& document, int scenario, const QString& from, const QString& to) {
    for (ScenarioTest& test : document.tests)
        for (Intervention& intervention : test.interventions)
            if (scenarioCalled(document, test.scenario) == scenario)
                Follow{from, to}(intervention.team);
}

void followScenario(Document& document, const QString& from, const QString& to) {
    const Follow follow{from, to};
    std::ranges::for_each(document.tests, follow, &ScenarioTest::scenario);
    std::ranges::for_each(document.sweeps, follow, &Sweep::scenario);
    std::ranges::for_each(document.accepted, follow, &Acceptance::scenario);
    std::ranges::for_each(document.exports, follow, &ExportTarget::scenario);
}

} // namespace sandtable::edits
