#include "edits/walk.h"

namespace sandtable::edits {

void Walk::trials(Document& document) {
    const auto interventions = [this](QList<Intervention>& all) {
        each(all, [this](Intervention& own, int) { intervention(own); });
    };
    each(document.tests, [&](ScenarioTest& test, int index) {
        m_location = {Area::Test, index};
        if (test.log.isEmpty()) {
            onScenario(test.scenario);
            interventions(test.interventions);
        } else {
            const Symbol first{.owner = test.machine.isEmpty() ? 0 : noId};
            m_machine = use("machine", Sort::Machine, noId, test.machine).value_or(first).owner;
        }
        each(test.expectations, [&](Expectation& expectation, int) {
            // A log's agents have the names that the game gave them.
            if (test.log.isEmpty())
                aboutAgent(expectation.agent);
            expression("that", {{}, Field::Never}, expectation.condition);
            statePaths("states", expectation.states);
        });
    });
    each(document.sweeps, [this](Sweep& own, int index) {
        m_location = {Area::Sweep, index};
        sweep(own);
    });
    each(document.accepted, [this](Acceptance& own, int index) {
        m_location = {Area::Accepted, index};
        acceptance(own);
    });
    each(document.exports, [this](ExportTarget& target, int index) {
        m_location = {Area::Export, index};
        use("machine", Sort::Machine, noId, target.machine);
        if (target.machine.isEmpty() && !target.all)
            imply({Sort::Machine, 0});
        use("scenario", Sort::Scenario, noId, target.scenario);
    });
    if (document.replay != Replay()) {
        m_location = {Area::Replay};
        onScenario(document.replay.scenario);
        interventions(document.replay.interventions);
    }
}

void Walk::onScenario(QString& name) {
    const bool meansFirst = name.isEmpty() && !m_symbols.document().scenarios.isEmpty();
    m_scenario = use("scenario", Sort::Scenario, noId, name).value_or(Symbol()).owner;
    if (meansFirst) {
        m_scenario = 0;
        imply({Sort::Scenario, m_scenario});
    }
}

/// What follows is written in the terms of this agent's machine.
void Walk::aboutAgent(QString& name) {
    const QList<Piece> pieces = m_symbols.document().scenarios.value(m_scenario).pieces;
    const int first = name.isEmpty() ? firstAgent(m_symbols.document(), pieces) : noId;
    const int piece = use("agent", Sort::Piece, m_scenario, name).value_or(Symbol{.index = first}).index;
    if (first != noId)
        imply({Sort::Piece, m_scenario, first});
    m_machine = m_symbols.machineNamed(pieces.value(piece).machine);
}

/// A run calls the further copies of a piece "Bob 2", and an agent without a name by its kind and number, "Ogre 7".
void Walk::actingAgent(QString& name) {
    const Document& document = m_symbols.document();
    const QList<Piece> pieces = document.scenarios.value(m_scenario).pieces;
    const int number = name.section(' ', -1).toInt();
    QString stem = name.section(' ', 0, -2);
    const QString suffix = name.mid(stem.size());
    const std::optional<Symbol> piece = m_symbols.find(Sort::Piece, m_scenario, stem);
    const std::optional<Symbol> kind = m_symbols.find(Sort::Kind, noId, stem);
    m_machine = noId;
    if (name.isEmpty())
        return;
    if (number < 1 || m_symbols.find(Sort::Piece, m_scenario, name)) {
        aboutAgent(name);
        return;
    }
    field("agent", name);
    if (piece && number > 1 && number <= pieces[piece->index].count) {
        m_machine = m_symbols.machineNamed(pieces[piece->index].machine);
        mention(*piece, stem);
    } else if (kind) {
        const auto placed = std::ranges::find_if(
            pieces, [&](const Piece& other) { return other.name.isEmpty() && other.kind == stem; });
        m_machine =
            m_symbols.machineNamed(placed == pieces.end() ? document.kinds[kind->index].machine : placed->machine);
        mention(*kind, stem);
    }
    name = stem + suffix;
}

void Walk::intervention(Intervention& intervention) {
    actingAgent(intervention.agent);
    if (auto* unit = std::get_if<QString>(&intervention.unit))
        use("unit", Sort::Piece, m_scenario, *unit);
    use("team", Sort::Team, m_scenario, intervention.team);
    QString& name = intervention.name;
    std::optional<Symbol> holder;
    field(intervention.kind == CommandKind::Force ? "force" : "name", name);
    switch (intervention.kind) {
    case CommandKind::SetInput: holder = use("name", Sort::Input, m_machine, name); break;
    case CommandKind::SetVariable: holder = qualified({Sort::Variable}, m_machine, name); break;
    case CommandKind::Send:
        holder = m_symbols.find(Sort::Event, m_machine, name);
        event(name);
        break;
    case CommandKind::Force:
    case CommandKind::SucceedTask:
    case CommandKind::FailTask:
    case CommandKind::Mute: qualified({Sort::State}, m_machine, name); break;
    case CommandKind::Build: use("name", Sort::Kind, noId, name); break;
    case CommandKind::Move:
    case CommandKind::Attack:
    case CommandKind::Steer:
    case CommandKind::Release:
    case CommandKind::SetHealth:
    case CommandKind::Place:
    case CommandKind::EndTurn:
    case CommandKind::StartWave: break;
    }
    each(intervention.values, [&](Literal& literal, int index) {
        field("values", literalText(literal));
        if (holder)
            value(holder->sort == Sort::Event ? valueOf(*holder, index) : *holder, literal);
    });
}

void Walk::sweep(Sweep& sweep) {
    onScenario(sweep.scenario);
    aboutAgent(sweep.agent);
    expression("until", {{}, Field::Never}, sweep.until);
    each(sweep.measures, [this, usual = m_machine](Measure& measure, int) {
        m_machine = usual;
        if (!measure.agent.isEmpty())
            aboutAgent(measure.agent);
        expression("value", {}, measure.expression);
    });
    each(sweep.axes, [this](Axis& own, int) { axis(own); });
}

/// As in a sweep, an agent goes before a machine of its name, and that before a kind.
void Walk::axis(Axis& axis) {
    field("vary", axis.title());
    const auto varies = [&](const std::optional<Symbol>& owner, int machine) {
        const std::optional<Symbol> parameter = m_symbols.find(Sort::Parameter, machine, axis.parameter);
        if (!owner || !parameter || declarationOf(*parameter).effectiveType() != expr::Base::Number)
            return false;
        mention(*owner, axis.of);
        mention(*parameter, axis.parameter);
        return true;
    };
    const std::optional<Symbol> piece = m_symbols.find(Sort::Piece, m_scenario, axis.of);
    const std::optional<Symbol> machine = m_symbols.find(Sort::Machine, noId, axis.of);
    const std::optional<Symbol> kind = m_symbols.find(Sort::Kind, noId, axis.of);
    const QString run = piece ? m_symbols.document().scenarios[m_scenario].pieces[piece->index].machine : QString();
    if (varies(piece, m_symbols.machineNamed(run)) || varies(machine, m_symbols.machineNamed(axis.of)))
        return;
    if (const std::optional<Symbol> owner = kind ? kind : piece ? piece : machine)
        mention(*owner, axis.of);
}

/// Its name is that of a piece or a declaration, or the text of a `never`.
void Walk::acceptance(Acceptance& acceptance) {
    m_machine = use("machine", Sort::Machine, noId, acceptance.machine).value_or(Symbol()).owner;
    m_scenario = use("scenario", Sort::Scenario, noId, acceptance.scenario).value_or(Symbol()).owner;
    statePaths("states", acceptance.states);
    if (m_machine == noId && acceptance.machine == m_symbols.scopeOf(commonId).machine().name)
        m_machine = commonId;
    if (m_machine == noId) {
        use("name", Sort::Piece, m_scenario, acceptance.name);
        return;
    }
    if (m_symbols.scopeOf(m_machine).machine().never.contains(acceptance.name) && acceptance.code != "unused") {
        expression("name", {{}, Field::Never}, acceptance.name);
        return;
    }
    for (const Sort sort : {Sort::Parameter, Sort::Variable, Sort::Input, Sort::Action, Sort::Event, Sort::Enum,
                            Sort::Function, Sort::Curve})
        if (use("name", sort, m_machine, acceptance.name))
            break;
}

} // namespace sandtable::edits
