#include "design_document/runs/recorder.h"

#include "base/tr.h"
#include "design_document/figures.h"
#include "render/map_overlays.h"
#include "render/position_plot.h"
#include "sim/watcher.h"

namespace sandtable::design {
namespace {

using engine::none;
using sim::Happening;

constexpr int mostShownUnits = 2000;
constexpr int mostNamedUnits = 200; ///< With more in the world, only hits and names would be seen.
constexpr int mostAgentsWithValues = 8;
constexpr int bytesPerKey = 8;
constexpr int bytesPerRecord = 80;

bool isNamedAgent(const sim::World& world, int agent) {
    return agent != none && world.agents[agent].piece != none && sim::copyNumberOf(world, agent) == 0 &&
           !world.setup->piece(world.agents[agent].piece).name.isEmpty();
}

} // namespace

Recorder::Recorder(const Page& page, debug::Recording& recording, RecordedRun& run)
    : m_page(page), m_recording(recording), m_simulation(recording.simulation()), m_run(run),
      m_view(QTransform::fromScale(stepsPerUnit, stepsPerUnit)), m_tolerance(1),
      m_stride(std::max(1, (countOf(m_simulation.world().units) + mostShownUnits / 2) / mostShownUnits)) {
    recording.keepWholeHistory();
    if (const Scenario& scenario = m_simulation.setup().scenario; scenario.hasMap()) {
        const QTransform pixels = mapFigureView(scenario.map);
        const double cell = pixels.m11() * scenario.map.scale;
        m_view = pixels * QTransform::fromScale(stepsPerPixel, stepsPerPixel);
        m_tolerance = stepsPerPixel * (m_stride > 1 ? 0.7 : 0.3);
        m_run.tokenRadius = countOf(m_simulation.world().units) > mostNamedUnits ? std::max(1.5, cell * 0.46)
                                                                                 : render::tokenRadius(cell);
    } else if (const engine::Program* program = m_simulation.programOf(0)) {
        m_run.ground = render::curvesOverX(*program);
    }
    m_run.ticksPerSecond = m_simulation.ticksPerSecond();
    noteAgents();
    noteUnits();
    noteItems();
}

void Recorder::step(const std::function<void()>& afterTick) {
    m_recording.step([&](const sim::Simulation& /*simulation*/) {
        afterTick();
        noteAgents();
        notePhases(true);
        noteUnits();
        noteItems();
        noteHappenings();
        if (!m_simulation.setup().scenario.hasMap())
            for (int agent = 0; agent < std::min(countOf(m_run.agents), mostAgentsWithValues); ++agent)
                noteValues(agent);
    });
    // The designer's orders have been given since.
    notePhases(false);
    m_run.end = m_simulation.now();
}

bool Recorder::isShown(int unit) const {
    const sim::World& world = m_simulation.world();
    return unit % m_stride == 0 ||
           (countOf(world.pieceStates) <= mostShownUnits && isNamedAgent(world, world.units[unit].agent));
}

void Recorder::noteAgents() {
    const sim::World& world = m_simulation.world();
    for (int index = countOf(m_agents); index < countOf(world.agents); ++index) {
        const sim::Agent& agent = world.agents[index];
        const bool isKept = agent.machine != none && (agent.unit == none || isShown(agent.unit));
        m_agents.push_back(isKept ? countOf(m_run.agents) : -1);
        if (isKept) {
            m_run.agents << RecordedAgent{index, m_simulation.nameOf(index), agent.machine};
            m_bytes += bytesPerRecord;
        }
    }
}

void Recorder::notePhases(bool isAfterThinks) {
    const std::vector<debug::Lane>& lanes = m_recording.history().lanes();
    for (RecordedAgent& agent : m_run.agents) {
        const std::vector<debug::Lane::Phase>& phases = lanes[agent.index].phases;
        while (countOf(agent.phases) < countOf(phases)) {
            agent.phases << RecordedPhase{isAfterThinks ? thinkTime() : m_simulation.now(),
                                          situationOf(phases[agent.phases.size()].configuration, agent),
                                          isAfterThinks ? m_simulation.tick() : 0};
            m_bytes += bytesPerKey;
        }
    }
}

int Recorder::situationOf(int configuration, const RecordedAgent& agent) {
    const bool isDead = configuration == none && !m_simulation.world().isAlive(agent.index);
    const std::pair key{configuration, isDead ? 1 : 0};
    if (m_situations.contains(key))
        return m_situations[key];
    Situation situation{isDead ? Tr::tr("dead") : Tr::tr("stopped")};
    if (configuration != none) {
        const debug::Configuration& states = m_recording.history().configuration(configuration);
        situation = {states.title, render::stateColor(m_simulation.setup().programs[agent.machine]->machine,
                                                      states.innermost.value(0))};
        for (const StateId state : states.active)
            situation.states << m_page.numberOf(agent.machine, {Part::State, state});
        // Those of an inner machine are not in this diagram.
        situation.states.removeAll(0);
    }
    m_bytes += bytesPerRecord + static_cast<double>(situation.title.size());
    m_run.situations << situation;
    return m_situations[key] = countOf(m_run.situations) - 1;
}

void Recorder::noteHappenings() {
    if (countOf(m_slots) > mostNamedUnits)
        return;
    for (const Happening& happening : m_simulation.happenings()) {
        if (happening.kind == Happening::Kind::Hit && happening.first != none && m_slots[happening.first].token >= 0 &&
            m_slots[happening.second].token >= 0) {
            m_run.hits << RecordedHit{thinkTime(), m_slots[happening.first].token, m_slots[happening.second].token};
            m_bytes += 2 * bytesPerKey;
        }
        if ((happening.kind != Happening::Kind::Message && happening.kind != Happening::Kind::Cast) ||
            happening.agent == none || m_agents[happening.agent] < 0)
            continue;
        QList<TimedText>& speech = m_run.agents[m_agents[happening.agent]].speech;
        const QString text = sim::describe(m_simulation, happening);
        // What is said in every think would fill the page.
        if (speech.isEmpty() || speech.last().text != text || thinkTime() - speech.last().time >= 1000) {
            speech << TimedText{thinkTime(), text};
            m_bytes += bytesPerKey + static_cast<double>(text.size());
        }
    }
}

void Recorder::place(Token& token, Milliseconds time, QPointF at, double health) {
    // Beyond this a number of the script is no longer exact.
    constexpr double furthest = 1e15;
    const QPointF steps = m_view.map(at);
    if (!(steps.manhattanLength() < furthest) || (!token.x.keys().isEmpty() && token.x.keys().last().time >= time))
        return;
    m_bytes += token.x.add(time, steps.x()) ? bytesPerKey : 0;
    m_bytes += token.y.add(time, steps.y()) ? bytesPerKey : 0;
    m_bytes += token.health.add(time, std::ceil(health * 100)) ? bytesPerKey : 0;
}

void Recorder::noteUnits() {
    const sim::Setup& setup = m_simulation.setup();
    if (!setup.scenario.hasMap())
        return;
    const std::vector<sim::Unit>& units = m_simulation.world().units;
    const render::MapScene scene{m_page.document, setup.scenario, &m_simulation};
    m_slots.resize(units.size());
    for (int index = 0; index < countOf(units); ++index) {
        const sim::Unit& unit = units[index];
        Slot& slot = m_slots[index];
        if (slot.generation != unit.generation)
            slot = {unit.generation, addUnit(index)};
        if (slot.token >= 0 && render::isOnMap(scene, unit))
            place(m_run.tokens[slot.token], m_simulation.now(), unit.position,
                  unit.isAlive() ? std::clamp(unit.health / unit.maxHealth, 0.01, 1.0) : 0);
    }
}

int Recorder::addUnit(int slot) {
    if (!isShown(slot)) {
        ++m_unitsLeftOut;
        return -1;
    }
    const sim::World& world = m_simulation.world();
    const sim::Unit& unit = world.units[slot];
    const int agent = sim::agentOf(world, unit);
    const bool isNamed = isNamedAgent(world, agent) && countOf(world.units) <= mostNamedUnits;
    m_run.tokens << Token{unit.isBuilding ? Token::Shape::Building : Token::Shape::Unit,
                          isNamed ? m_simulation.nameOf(agent) : QString(),
                          agent == none ? -1 : m_agents[agent],
                          render::teamColor(m_simulation.setup().scenario, unit.team),
                          m_simulation.setup().kinds[unit.kind].emblem,
                          Track(m_tolerance),
                          Track(m_tolerance),
                          Track(0.9)};
    m_bytes += bytesPerRecord;
    return countOf(m_run.tokens) - 1;
}

void Recorder::noteItems() {
    const sim::Setup& setup = m_simulation.setup();
    for (const int piece : std::span(setup.itemPieces).first(std::min(countOf(setup.itemPieces), mostNamedUnits))) {
        const Piece& item = setup.piece(piece);
        if (!m_otherTokens.contains({-1, piece})) {
            m_otherTokens[{-1, piece}] = countOf(m_run.tokens);
            m_run.tokens << Token{Token::Shape::Item, item.name, -1, render::Theme::light().live};
        }
        place(m_run.tokens[m_otherTokens[{-1, piece}]], m_simulation.now(), item.at,
              m_simulation.world().pieceStates[piece].taken == 0 ? 1 : 0);
    }
}

void Recorder::noteValues(int position) {
    RecordedAgent& agent = m_run.agents[position];
    sim::Watcher watcher(m_simulation, agent.index);
    const engine::Program& program = watcher.program();
    int row = 0;
    const auto note = [&](const QString& name, const QString& text) {
        if (row == agent.values.size())
            agent.values << RecordedValue{name};
        if (QList<TimedText>& texts = agent.values[row++].texts; texts.isEmpty() || texts.last().text != text) {
            texts << TimedText{thinkTime(), text};
            m_bytes += bytesPerKey + static_cast<double>(text.size());
        }
    };
    for (int index = 0; index < countOf(program.inputs); ++index)
        note(program.inputs[index].name,
             watcher.text(watcher.value(engine::Op::Input, index), program.inputs[index].type));
    for (int index = 0; index < countOf(program.variables); ++index) {
        const auto& variable = program.variables[index];
        const std::optional<engine::Value> value = watcher.variable(index);
        note(variable.name, watcher.text(value, variable.type));
        if (variable.type.base != expr::Base::Position || !value)
            continue;
        if (!m_otherTokens.contains({position, index})) {
            m_otherTokens[{position, index}] = countOf(m_run.tokens);
            m_run.tokens << Token{Token::Shape::Point, variable.name,     position, render::Theme::light().muted, {},
                                  Track(m_tolerance),  Track(m_tolerance)};
        }
        place(m_run.tokens[m_otherTokens[{position, index}]], thinkTime(), sim::positionIn(*value), 1);
    }
}

} // namespace sandtable::design
