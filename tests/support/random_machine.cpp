#include "support/random_machine.h"

#include "base/limits.h"
#include "compiler/compile.h"
#include "compiler/validate.h"
#include "support/random_tasks.h"

namespace sandtable::test {
namespace {

class MachineMaker : RandomText {
public:
    MachineMaker(Random& random, const Recipe& recipe) : RandomText(random, recipe), m_recipe(recipe) {}

    Machine make() {
        declare();
        if (m_recipe.controls != Controls::Nothing)
            declareForSensors();
        addChildren(rootState, 0);
        m_states = statesInside(m_machine);
        fillUp();
        for (const StateId state : m_states)
            stateNames << m_machine.states[state].name;
        if (m_recipe.usesTasks)
            declareForTasks(m_machine, *this, m_recipe);
        addTransitions(rootState);
        for (const StateId state : m_states) {
            furnish(state);
            addTransitions(state);
        }
        if (m_recipe.usesTasks)
            dropUncheckedClaims(m_machine);
        return m_machine;
    }

private:
    /// For what keeps a think from the engine's shortcuts.
    bool rarely(int times) { return oneIn(m_recipe.isPlain ? 10 * times : times); }

    void declare() {
        m_machine.name = "Random";
        m_machine.enums = {{"Mood", {"calm", "angry", "afraid"}}};
        m_machine.parameters = {{"limit", expr::Base::Number, 2.0}};
        m_machine.variables = {{"total", expr::Base::Number},
                               {"flag", expr::Base::Bool},
                               {"mood", DeclaredType::named("Mood")},
                               {"label", expr::Base::Text, QString("go")},
                               {"stock", expr::Base::Number, 1.0, Scope::Team},
                               {"alarm", expr::Base::Bool, {}, Scope::World}};
        m_machine.inputs = {{"seen", expr::Base::Bool},    {"hurt", expr::Base::Bool},
                            {"level", expr::Base::Number}, {"stance", DeclaredType::named("Mood")},
                            {"crowd", expr::Base::Group},  {"boss", expr::Base::Unit}};
        m_machine.actions = {{"log", {{"what", expr::Base::Text}, {"amount", expr::Base::Number}}},
                             {"wave"},
                             {.name = "greet", .preview = {"send(\"ping\")"}},
                             {"aim", {{"at", expr::Base::Unit}}},
                             {"feel", {{"how", DeclaredType::named("Mood")}, {"strongly", expr::Base::Bool}}}};
        if (!m_recipe.isPlain)
            m_machine.events = {{"noise", {{"volume", expr::Base::Number}, {"tone", DeclaredType::named("Mood")}}}};
    }

    void declareForSensors() {
        m_machine.controls = m_recipe.controls;
        m_machine.variables += {{"reach", expr::Base::Number, 2.0}, {"marked", expr::Base::Unit}};
        // The checker leaves previews out, so none may send an event.
        m_machine.actions[indexNamed(m_machine.actions, "greet")].preview.clear();
        if (m_recipe.controls == Controls::Unit)
            m_machine.actions[indexNamed(m_machine.actions, "aim")].preview = {"moveTo(at)"};
        const QStringList previews{"count(enemies(4)) > 0",
                                   "count(below(enemies, 90)) > 0",
                                   "distanceTo(nearest(enemies))",
                                   "choose(count(allies) > 1, calm, afraid)",
                                   "hostiles(9)",
                                   "weakest(enemies)"};
        for (int input = 0; input < previews.size(); ++input)
            m_machine.inputs[input].preview = previews[input];
    }

    /// The new states come first or last in the document. Most have nothing to do, and are no targets.
    void fillUp() {
        using enum Recipe::Filling;
        const int missing = m_recipe.states - countOf(m_states);
        if (missing < 2)
            return;
        const StateId group = add(rootState, m_recipe.filling == Regions ? StateKind::Parallel : StateKind::Plain);
        State& root = m_machine.states.edit(rootState);
        root.initial = group;
        if (!oneIn(3))
            root.children.move(root.children.size() - 1, 0);
        m_states << group;
        StateId parent = group;
        for (int count = 1; count < missing; ++count) {
            const StateId state = add(parent, StateKind::Plain);
            if (m_recipe.filling == Levels && count + 1 < limits::stateLevels)
                parent = state;
            if (oneIn(16) || count + 1 == missing)
                m_states << state;
        }
    }

    StateId add(StateId parent, StateKind kind) {
        return addState(m_machine, parent, "S" + QString::number(m_machine.states.end()), kind);
    }

    StateKind containerKind() {
        using enum StateKind;
        if (m_recipe.usesTasks && oneIn(2))
            return anyOf<StateKind>({Sequence, Sequence, Priority});
        return rarely(2) ? anyOf<StateKind>({Parallel, Priority}) : Plain;
    }

    void addChildren(StateId parent, int depth) {
        using enum StateKind;
        const StateKind own = m_machine.states[parent].kind;
        for (int count = 2 + below(2); count > 0; --count) {
            const bool nests = depth < 3 && m_machine.states.end() < 16 && below(5) < (own == Parallel ? 4 : 2);
            const StateId child = add(parent, nests ? containerKind() : Plain);
            if (nests)
                addChildren(child, depth + 1);
        }
        if (own == Plain && rarely(3))
            add(parent, Choice);
        if (own == Plain && oneIn(parent == rootState ? 8 : 2))
            add(parent, Final);
        if (own == Plain && oneIn(3))
            m_machine.states.edit(parent).initial = anyOf(m_machine.states[parent].children);
        if (own != Priority && own != Sequence && parent != rootState && rarely(2))
            add(parent, oneIn(2) ? History : DeepHistory);
    }

    void furnish(StateId id) {
        State& state = m_machine.states.edit(id);
        if (isHistory(state.kind)) {
            state.initial = oneIn(2) ? anyOf(statesInside(m_machine, state.parent)) : noId;
            if (state.initial != noId && !engine::isValidDefault(m_machine, id))
                state.initial = noId;
            return;
        }
        state.enter = statements(2);
        state.act = statements(2);
        state.exit = statements(3);
        if (state.kind == StateKind::Priority && oneIn(2))
            state.margin = amount();
        if (isRule(m_machine, id))
            furnishRule(state, id == m_machine.states[state.parent].children.last());
        if (m_recipe.usesTasks)
            furnishForTasks(m_machine, id, *this, m_recipe);
    }

    void furnishRule(State& state, bool isFallback) {
        Rule& rule = state.rule;
        rule.when = isFallback || oneIn(5) ? QString() : condition(2);
        rule.cooldown = isFallback || !oneIn(3) ? QString() : duration();
        rule.score = oneIn(3) ? QString() : amount(2);
        rule.busy = oneIn(2) ? QString() : condition();
        rule.urgent = oneIn(3);
        rule.repeat = oneIn(3);
        if (isFallback || m_recipe.fitsATable || !oneIn(3))
            return;
        rule.each = {"foe", "crowd"};
        rule.score = "choose(foe == boss, 2, 0) + " + amount();
        state.enter << "aim(foe)";
        state.exit << "aim(foe)";
    }

    bool mayLead(StateId source, StateId target) const {
        for (StateId state = target; state != noId; state = m_machine.states[state].parent)
            if ((isRule(m_machine, state) || isStep(m_machine, state)) &&
                (state == target || (state != source && !isInside(m_machine, source, state))))
                return false;
        return true;
    }

    StateId targetFrom(StateId source) {
        const StateId around = source == rootState || oneIn(2) ? rootState : m_machine.states[source].parent;
        QList<StateId> near = statesInside(m_machine, around);
        near.removeIf([&](StateId target) { return !mayLead(source, target); });
        for (const StateId target : QList(near))
            if (isHistory(m_machine.states[target].kind))
                near << target << target;
        return near.isEmpty() ? m_states.first() : anyOf(near);
    }

    QString event() {
        QStringList events{"ping", "noise", "wake up"};
        for (const StateId state : m_states)
            if (!m_machine.states[state].children.isEmpty())
                events << "done.state." + m_machine.states[state].name;
        return anyOf(events);
    }

    void addTransitions(StateId source) {
        const StateKind kind = m_machine.states[source].kind;
        if (kind == StateKind::Final || isHistory(kind))
            return;
        const bool isOuter = !m_machine.states[source].children.isEmpty();
        for (int left = isOuter ? below(3) : 1 + below(2); left > 0; --left) {
            Transition transition{source, targetFrom(source)};
            transition.actions = statements(3);
            if (kind != StateKind::Choice)
                addTrigger(transition, isOuter);
            else if (left > 1)
                transition.when = condition();
            addTransition(m_machine, transition);
        }
    }

    /// An outer state's transitions are made rare, or those inside it would never be reached.
    void addTrigger(Transition& transition, bool isRare) {
        if (oneIn(isRare ? 2 : 4))
            transition.on = event();
        if (isRare || !oneIn(4))
            transition.when = condition(2) + (isRare ? " and hurt" : "");
        if (!transition.when.isEmpty() && rarely(4))
            transition.heldFor = duration();
        if (rarely(4))
            transition.after = duration();
        if (rarely(isRare ? 2 : 5))
            transition.cooldown = duration();
        if (rarely(8))
            transition.target = noId;
        transition.restart = transition.target != noId && oneIn(5);
        if (m_recipe.usesTasks)
            addTaskTrigger(m_machine, transition, *this);
    }

    Recipe m_recipe;
    Machine m_machine;
    QList<StateId> m_states; ///< Those that get statements and transitions.
};

} // namespace

Machine randomMachine(int seed, const Recipe& recipe) {
    Random random = Random::stream(seed, 0);
    // Whether choices can lead round in a circle is easier to test than to avoid.
    const auto circles = [](const Problem& problem) { return problem.message.contains("lead back to itself"); };
    while (true) {
        Machine machine = MachineMaker(random, recipe).make();
        if (std::ranges::none_of(engine::compile(machine).problems, circles))
            return machine;
    }
}

Machine randomMachine(int seed) {
    if (seed % 6 != 0)
        return randomMachine(seed, {.isPlain = seed % 3 == 2});
    // The root, the end and the events take bits too, so the boundary lies a few states lower.
    const QList<int> sizes{128, 63, 58, 127, 64, 62, 65, 57, 126, 61, 59, 60, 129};
    const int turn = seed / 6;
    return randomMachine(seed, {.isPlain = turn % 2 == 0,
                                .states = sizes[turn % sizes.size()],
                                .filling = static_cast<Recipe::Filling>((turn + 1) % 3)});
}

Machine randomTaskMachine(int seed) {
    const Controls body = seed % 8 == 1 ? Controls::Army : Controls::Unit;
    return randomMachine(seed, {.isPlain = seed % 7 == 2,
                                .states = seed % 30 == 0 ? 56 + seed / 30 % 10 : 0,
                                .controls = seed % 4 == 1 ? body : Controls::Nothing,
                                .usesTasks = true});
}

} // namespace sandtable::test
