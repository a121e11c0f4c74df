#include "support/random_tasks.h"

#include "compiler/compile.h"

namespace sandtable::test {
namespace {

/// Each may call those before it. `blend` uses nothing of the machine, so it could be the document's.
void declareFunctions(Machine& machine, RandomText& text, const Recipe& recipe) {
    using enum expr::Base;
    text.withheld = {"timeInState", "blend", "scaled", "ready", "lucky", "beside", "bestFoe", "bestPost"};
    const auto declare = [&](const FunctionDefinition& function) {
        machine.functions << function;
        text.withheld.removeAll(function.name);
    };
    declare({"blend",
             {{"one", Number}, {"other", Number}},
             text.spell({"(one + other) / 2", "max(one, rise(other))", "one - other + random(0, 1)"})});
    declare({"scaled", {{"size", Number}, {"wide", Bool}}, text.spell({"choose(wide, size * C, blend(size, N))"}, 2)});
    declare({"ready", {}, text.condition(2)});
    declare({"lucky",
             {{"odds", Number}},
             text.spell({"chance(odds) or ready", "chance(0.5) and scaled(odds, B) > 1", "scaled(N, ready) > odds"})});
    if (!recipe.fitsATable) {
        declare({"beside", {{"origin", Position}}, text.spell({"offset(origin, C, N)", "choose(B, origin, P)"})});
        declare({.name = "bestFoe",
                 .parameters = {{"bias", Number}},
                 .each = {"rival", "crowd"},
                 .when = text.spell({"", "rival != boss", "rival == boss or B", "chance(0.7)"}),
                 .score = text.spell({"", "choose(rival == boss, bias, N)", "blend(bias, C)", "random(0, bias)"})});
        const QString list = text.spell({"S"});
        declare({.name = "bestPost",
                 .each = {"site", list},
                 .when = text.spell({"", "xOf(site) > C", "yOf(site) < 2 or lucky(0.5)"}),
                 .score = text.spell({"-xOf(site)", "rise(yOf(site))", "choose(xOf(site) > 1, N, yOf(site))",
                                      "choose(bestFoe(xOf(site)) == boss, 1, 0)"})});
    }
    text.withheld.clear();
}

void addOutcomeKeys(State& state, RandomText& text, const QString& ofMember) {
    // Keys that decide early would leave the states inside no time.
    const int rarity = state.children.isEmpty() ? 1 : 2;
    if (text.oneIn(2 * rarity))
        state.task = !ofMember.isEmpty() && text.oneIn(2) ? ofMember : text.task();
    if (text.oneIn(5 * rarity))
        state.failsIf = text.spell({"B and hurt"}, 2);
    if (text.oneIn(4 * rarity))
        state.until = text.spell({"B", "B and seen", "false"}, 2);
    if (text.oneIn(4 * rarity))
        state.lasts = text.duration();
    if (text.oneIn(4 * rarity))
        state.timeout = text.duration();
}

void addClaim(State& state, RandomText& text) {
    const QString& member = state.rule.each.name;
    state.claim =
        !member.isEmpty() && !text.oneIn(4)
            ? member
            : text.spell({"\"door\"", "\"door\"", "\"go\"", "label", "choose(B, \"door\", \"\")", "W", "P"}, 2);
    if (text.oneIn(2))
        state.limit = text.spell({"2", "2", "3", "limit", "level", "1.5", "random(0, 3)"});
    state.claimScope = text.oneIn(3) ? ClaimScope::World : ClaimScope::Team;
}

} // namespace

void declareForTasks(Machine& machine, RandomText& text, const Recipe& recipe) {
    using enum expr::Base;
    const bool senses = recipe.controls != Controls::Nothing;
    machine.actions << Action{"work"};
    if (!recipe.fitsATable) {
        machine.variables << Declaration{"mark", Position};
        machine.inputs += {{.name = "goal", .type = Position, .preview = senses ? "home" : ""},
                           {.name = "posts", .type = Spots, .preview = senses ? "ring(home, 3, 4)" : ""}};
        machine.actions << Action{"walk", {{"to", Position}}};
    }
    const QStringList keeps{"0", "0.1", "0.25", "0.5", "5", "limit / 10", "level / 10"};
    machine.events << Event{"jump", {}, text.spell(keeps)};
    if (!recipe.isPlain)
        machine.events << Event{"hit", {{"power", Number}, {"style", DeclaredType::named("Mood")}}, text.spell(keeps)};
    machine.curves = {{"rise", {{0, 0.1}, {1, 0.7}, {2.5, 3}, {40, -1}}}, {"flat", {{1, 2}}}};
    declareFunctions(machine, text, recipe);
}

void furnishForTasks(Machine& machine, StateId id, RandomText& text, const Recipe& recipe) {
    State& state = machine.states.edit(id);
    Rule& rule = state.rule;
    const bool isFallback = isRule(machine, id) && id == machine.states[state.parent].children.last();
    if (isRule(machine, id) && !isFallback && !recipe.fitsATable && rule.each == Each() && text.oneIn(2)) {
        rule.each = {"post", text.spell({"S"})};
        rule.score = text.spell({"", "xOf(post)", "choose(yOf(post) > 1, 2, 0) + N", "rise(xOf(post))"});
        rule.cooldown = text.oneIn(2) ? text.duration() : QString();
        state.enter << "walk(post)";
        state.exit << "walk(post)";
    }
    const QMap<QString, QString> tasksOfMembers{{"foe", "aim(foe)"}, {"post", "walk(post)"}};
    if (isContainer(state.kind))
        addOutcomeKeys(state, text, tasksOfMembers.value(rule.each.name));
    state.failure = state.kind == StateKind::Final && text.oneIn(2);
    state.resume = !traitsOf(state.kind).stacksChildren || state.kind == StateKind::Sequence;
    state.resume = state.resume && !state.children.isEmpty() && text.oneIn(2);
    if (!isFallback && text.oneIn(2))
        addClaim(state, text);
}

void addTaskTrigger(const Machine& machine, Transition& transition, RandomText& text) {
    const State& source = machine.states[transition.source];
    const bool mayEnd = source.hasOutcomeKeys() || !source.children.isEmpty();
    if (transition.source != rootState && text.oneIn(mayEnd ? 2 : 12)) {
        transition.on.clear();
        transition.when = text.spell({"succeeded", "failed", "succeeded or failed", "failed and B", "succeeded and B",
                                      "not (succeeded or failed) and hurt and B"});
    } else if (text.oneIn(4)) {
        transition.on = text.spell({"jump", "hit"});
    } else if (isStep(machine, transition.source) && transition.on.isEmpty()) {
        // Or else few sequences would get to their end.
        transition.on = "ping";
    }
    if (text.oneIn(6))
        transition.every = text.duration();
    if (transition.target != noId && machine.states[transition.target].resume && text.oneIn(4))
        transition.restart = true;
}

void dropUncheckedClaims(Machine& machine) {
    for (const Problem& problem : engine::compile(machine).problems) {
        if (problem.code != ProblemCode::Structure || !problem.message.contains("A state with a claim"))
            continue;
        State& state = machine.states.edit(problem.site.item.id);
        state.claim = state.limit = {};
        state.claimScope = ClaimScope::Team;
    }
}

} // namespace sandtable::test
