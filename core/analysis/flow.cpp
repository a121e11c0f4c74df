#include "analysis/flow.h"

#include "analysis/outcomes.h"
#include "base/lists.h"
#include "base/tr.h"
#include "compiler/entry_graph.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>

#include <numeric>

namespace sandtable {
namespace {

using engine::EntryGraph;
using engine::none;
using engine::Program;

EntryGraph graphWithout(const Program& program, const DeadWays& dead) {
    const PossibleOutcomes possible(program, dead.untils);
    EntryGraph graph =
        engine::entryGraph(program, engine::Horizon::WholeRun,
                           {.fires = [&](int transition) { return !dead.transitions.contains(transition); },
                            .succeeds = [&](int step) { return possible.canSucceed(step); }});
    std::erase_if(graph.edges, [&](const auto& edge) { return dead.rules.contains(EntryGraph::stateOf(edge.second)); });
    return graph;
}

/// Whether its success helps a sequence to go on.
bool leadsToNextStep(const Program& program, int state) {
    return hasNextStep(program, state) ||
           (passesUp(program, state, true) && leadsToNextStep(program, program.states[state].parent));
}

/// For each state, how many ways lead out of it.
std::vector<int> waysOut(const Program& program, const Reach& reach) {
    // States inside one are neighbours, so a whole subtree is counted by two entries and a running sum.
    std::vector<int> steps(program.states.size() + 1);
    const auto count = [&](int state, int ways) {
        steps[state] += ways;
        steps[program.states[state].end] -= ways;
    };
    for (int state = 0; state < countOf(program.states); ++state)
        if (program.states[state].isRule || (leadsToNextStep(program, state) && canSucceedByItself(program, state)))
            count(state, 1);
    for (const engine::TransitionCode& transition : program.transitions) {
        const bool returnsAtOnce = transition.target == transition.source && program.isLeaf(transition.source);
        if (!reach.includes(transition.source) || program.machine.transitions[transition.id].isReaction() ||
            returnsAtOnce)
            continue;
        count(transition.source, 1);
        if (transition.holdsWhile != none)
            count(transition.holdsWhile, -1);
        for (int inner = transition.source; transition.domain != none && inner != transition.domain;) {
            const int outer = program.states[inner].parent;
            if (program.states[outer].kind == StateKind::Parallel) {
                count(outer, 1);
                count(inner, -1);
            }
            inner = outer;
        }
    }
    std::partial_sum(steps.begin(), steps.end(), steps.begin());
    return steps;
}

/// False for the only state of a machine or region, which is meant to last.
bool hasAlternative(const Program& program, int state) {
    for (int parent = program.states[state].parent; parent != none; parent = program.states[parent].parent) {
        if (program.states[parent].kind == StateKind::Parallel)
            return false;
        if (program.states[parent].kind != StateKind::Sequence &&
            program.machine.states[program.states[parent].id].children.size() > 1)
            return true;
    }
    return false;
}

/// A sequence is stuck as a whole in its last step. Any other step that cannot end is among the traps.
void warnOfDeadEnd(const Program& program, const Report& report, int leaf) {
    int state = leaf;
    while (program.states[state].isStep && !hasNextStep(program, state))
        state = program.states[state].parent;
    if (program.states[state].isStep || !hasAlternative(program, state))
        return;
    report.warn(ProblemCode::DeadEnd, {Part::State, program.states[state].id},
                (state == leaf ? Tr::tr("Nothing leads out of “%1”. Add a transition, or make it a final state.")
                               : Tr::tr("Nothing leads out of “%1”. Add a transition for when it has succeeded."))
                    .arg(program.nameOf(state)));
}

} // namespace

Reach::Reach(const Program& program, const DeadWays& dead) : m_program(program) {
    const EntryGraph entries = graphWithout(program, dead);
    const boost::adjacency_list<boost::vecS, boost::vecS> graph(entries.edges.begin(), entries.edges.end(),
                                                                entries.vertices);
    m_cameFrom.assign(entries.vertices, none);
    std::vector<int> found;
    const auto recording = std::pair(
        boost::record_predecessors(m_cameFrom.data(), boost::on_tree_edge()),
        boost::write_property(boost::identity_property_map(), std::back_inserter(found), boost::on_discover_vertex()));
    boost::breadth_first_search(graph, EntryGraph::begun(0), boost::visitor(boost::make_bfs_visitor(recording)));
    m_lengths.resize(entries.vertices);
    for (const int vertex : found)
        m_lengths[vertex] =
            (m_cameFrom[vertex] == none ? 0 : m_lengths[m_cameFrom[vertex]]) + (isOnWays(vertex) ? 1 : 0);
}

bool Reach::isOnWays(int vertex) const {
    const int state = EntryGraph::stateOf(vertex);
    return vertex == EntryGraph::entered(state) && !traitsOf(m_program.states[state].kind).isTransient;
}

int Reach::lengthOfWayTo(int state) const {
    return m_lengths[EntryGraph::entered(state)];
}

bool Reach::includes(int state) const {
    return m_cameFrom[EntryGraph::entered(state)] != none;
}

std::vector<int> Reach::wayTo(int state) const {
    std::vector<int> way;
    for (int vertex = EntryGraph::entered(state); vertex != none; vertex = m_cameFrom[vertex])
        if (isOnWays(vertex))
            way.push_back(EntryGraph::stateOf(vertex));
    std::ranges::reverse(way);
    return way;
}

void warnOfUnreachable(const Program& program, const Report& report, const Reach& reach, int state,
                       const QString& why) {
    const engine::StateCode& code = program.states[state];
    QString message = why.arg(program.nameOf(state));
    if (code.isStep && state > code.parent + 1) {
        const int before = program.childToward(code.parent, state - 1);
        if (!reach.includes(before))
            return;
        message = Tr::tr("The step “%1” comes after “%2”, which never succeeds.")
                      .arg(program.nameOf(state), program.nameOf(before));
    }
    Problem& problem = report.warn(ProblemCode::Unreachable, {Part::State, code.id}, message);
    for (int other = state + 1; other < (code.isStep ? program.states[code.parent].end : code.end); ++other)
        problem.states << program.states[other].id;
}

void checkFlow(const Program& program, const Report& report) {
    const Reach reach(program, {});
    const std::vector<int> exits = waysOut(program, reach);
    for (int state = 1; state < countOf(program.states); ++state) {
        const engine::StateCode& code = program.states[state];
        if (!reach.includes(state) && reach.includes(code.parent))
            warnOfUnreachable(program, report, reach, state, Tr::tr("Nothing leads to “%1”."));
        else if (reach.includes(state) && code.kind == StateKind::Plain && program.isLeaf(state) && exits[state] == 0)
            warnOfDeadEnd(program, report, state);
    }
}

} // namespace sandtable
