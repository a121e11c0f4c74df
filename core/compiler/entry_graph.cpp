#include "compiler/entry_graph.h"

#include "base/lists.h"
#include "base/tr.h"
#include "compiler/rules/entry_order.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>

#include <map>

namespace sandtable::engine {
namespace {

/// The steps of walkEntry(), as edges from one vertex.
struct EdgesFrom {
    const Program& program;
    Horizon horizon;
    EntryGraph& graph;
    int vertex;

    void enter(int state) const { graph.edges.emplace_back(vertex, EntryGraph::entered(state)); }
    void begin(int state) const { graph.edges.emplace_back(vertex, EntryGraph::begun(state)); }

    void fill(int state) const {
        const StateKind kind = program.states[state].kind;
        if (program.states[state].resumes)
            revisit(state);
        if (kind != StateKind::Plain && kind != StateKind::Sequence)
            program.forEachChild(state, [&](int child) { begin(child); });
        else if (program.states[state].starts.count > 0)
            walkEntry(program, state, program.listIn(program.states[state].starts), *this);
        else if (program.states[state].initial != none)
            begin(program.states[state].initial);
    }

    void resumeInside(int state) const {
        program.forEachChild(state, [&](int child) {
            if (program.states[child].isRule ||
                (program.states[child].isStep && (program.states[state].resumes || child == state + 1)))
                begin(child);
            else if (program.states[child].kind != StateKind::Choice && !program.states[child].isStep)
                graph.edges.emplace_back(vertex, EntryGraph::resumed(child));
        });
    }

    void restore(int history) const {
        enter(history);
        const StateCode& code = program.states[history];
        if (code.starts.count > 0)
            walkEntry(program, code.parent, program.listIn(code.starts), *this);
        else if (code.initial == none)
            fill(code.parent);
        else
            walkEntry(program, code.parent, code.initial, *this);
        if (code.kind == StateKind::DeepHistory) {
            if (horizon == Horizon::OneFiring)
                resumeInside(code.parent);
            return;
        }
        revisit(code.parent);
    }

    /// A child that has been active may be begun again.
    void revisit(int state) const {
        program.forEachChild(state, [&](int child) {
            if (horizon == Horizon::WholeRun)
                graph.edges.emplace_back(EntryGraph::entered(child), EntryGraph::begun(child));
            else if (program.states[child].kind != StateKind::Choice)
                begin(child);
        });
    }
};

/// Each group of vertices that lie on a cycle together, by the number of its strong component.
std::map<int, std::vector<int>> cyclesOf(int vertices, const std::vector<std::pair<int, int>>& edges) {
    if (edges.empty())
        return {};
    const boost::adjacency_list<boost::vecS, boost::vecS> graph(edges.begin(), edges.end(), vertices);
    std::vector<int> component(vertices);
    boost::strong_components(graph, component.data());
    std::map<int, std::vector<int>> cyclic;
    for (const auto& [from, to] : edges)
        if (component[from] == component[to])
            cyclic[component[from]];
    for (int vertex = 0; vertex < vertices; ++vertex)
        if (cyclic.contains(component[vertex]))
            cyclic[component[vertex]].push_back(vertex);
    return cyclic;
}

void collectInputsRead(const Program& program, const Instruction& node, int reader,
                       std::vector<std::pair<int, int>>& edges) {
    if (node.op == Op::Input)
        edges.emplace_back(reader, node.index);
    if (node.op == Op::Call) {
        const FunctionCode& function = program.functions[node.index];
        for (const int part : {function.value, function.each, function.when, function.score})
            if (part != none)
                collectInputsRead(program, program.code[part], reader, edges);
    }
    for (const Instruction& operand : program.codeIn(node.operands))
        collectInputsRead(program, operand, reader, edges);
}

} // namespace

EntryGraph entryGraph(const Program& program, Horizon horizon, const OpenWays& open) {
    EntryGraph graph{.vertices = 3 * countOf(program.states)};
    for (int state = 0; state < countOf(program.states); ++state) {
        const EdgesFrom begun{program, horizon, graph, EntryGraph::begun(state)};
        begun.enter(state);
        begun.fill(state);
        EdgesFrom{program, horizon, graph, EntryGraph::resumed(state)}.resumeInside(state);
        if (horizon == Horizon::OneFiring && program.states[state].kind != StateKind::Choice)
            continue;
        const EdgesFrom entered{program, horizon, graph, EntryGraph::entered(state)};
        if (const StateCode& step = program.states[state]; step.isStep && step.outcome.canSucceed &&
                                                           open.succeeds(state) &&
                                                           step.end < program.states[step.parent].end)
            entered.begin(step.end);
        const Range own = program.states[state].transitions;
        for (int index = own.first; index < own.end(); ++index) {
            const TransitionCode& transition = program.transitions[index];
            if (transition.target == none || !open.fires(index))
                continue;
            if (transition.targets.count > 1)
                walkEntry(program, transition.domain, program.listIn(transition.targets), entered);
            else
                walkEntry(program, transition.domain, transition.target, entered);
        }
    }
    return graph;
}

void reportCycles(const Program& program, const Report& report) {
    const EntryGraph graph = entryGraph(program, Horizon::OneFiring);
    for (const auto& [component, cycle] : cyclesOf(graph.vertices, graph.edges)) {
        QList<StateId> choices;
        QStringList names;
        for (const int vertex : cycle) {
            const int state = EntryGraph::stateOf(vertex);
            if (vertex == EntryGraph::entered(state) && program.states[state].kind == StateKind::Choice) {
                choices << program.states[state].id;
                names << program.nameOf(state);
            }
        }
        if (!choices.isEmpty())
            report
                .error(ProblemCode::Structure, {Part::State, choices.first()},
                       Tr::tr("A choice can lead back to itself without a think in between: %1.").arg(names.join(", ")))
                .states = choices;
    }

    std::vector<std::pair<int, int>> reads;
    for (int input = 0; input < countOf(program.inputs); ++input)
        if (program.inputs[input].preview != none)
            collectInputsRead(program, program.code[program.inputs[input].preview], input, reads);
    for (const auto& [component, cycle] : cyclesOf(countOf(program.inputs), reads))
        report.error(ProblemCode::Structure, {Part::Input, cycle.front()},
                     Tr::tr("Its preview depends on itself, through “%1”.").arg(program.inputs[cycle.back()].name));
}

} // namespace sandtable::engine
