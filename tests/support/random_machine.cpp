#include "support/random_machine.h"

#include "base/lists.h"
#include "base/random.h"
#include "engine/compile.h"
#include "engine/validate.h"

namespace sandtable::test {
namespace {

/// Never makes two random calls in one expression, since C++ leaves their order open.
class MachineMaker {
public:
    explicit MachineMaker(Random& random) : m_random(random) {}

    Machine make() {
        declare();
        addChildren(rootState, 0);
        m_states = statesInside(m_machine);
        addTransitions(rootState);
        for (const StateId state : m_states) {
            furnish(state);
            addTransitions(state);
        }
        return m_machine;
    }

private:
    int below(int limit) { return static_cast<int>(m_random.next() * limit); }
    bool oneIn(int times) { return below(times) == 0; }

    template <class T>
    T anyOf(const QList<T>& items) {
        return items[below(countOf(items))];
    }

    /// One of the patterns, with each B, N, M and S in it replaced by a condition, number, mood or state's name.
    QString spell(const QStringList& patterns, int depth) {
        QString result;
        for (const QChar character : anyOf(patterns)) {
            if (character == 'B')
                result += condition(depth - 1);
            else if (character == 'N')
                result += amount(depth - 1);
            else if (character == 'M')
                result += anyOf<QString>({"mood", "stance", "calm", "angry", "choose(seen, afraid, mood)"});
            else if (character == '@')
                result += expr::quoted(m_machine.states[anyOf(m_states)].name);
            else
                result += character;
        }
        return result;
    }

    QString condition(int depth = 1) {
        if (depth <= 0 || oneIn(3))
            return spell({"seen", "hurt", "not seen", "flag", "alarm", "chance(0.5)", "inState(@)", "level > 2"}, 0);
        return spell({"(B and B)", "(B or B)", "(not B)", "(N < N)", "(N >= N)", "(N == N)", "(N != N)", "(M == M)",
                      "((B) == (B))", "choose(B, B, B)", "chance(N / 4)", "(label != \"go\")"},
                     depth);
    }

    QString amount(int depth = 1) {
        if (depth <= 0 || oneIn(3))
            return spell(
                {"0", "1", "2", "3", "0.5", "level", "total", "limit", "stock", "noise.volume", "timeInState", "time"},
                0);
        return spell({"(N + N)", "(N - N)", "(N * N)", "(N / N)", "(N % N)", "(-N)", "min(N, N)", "max(N, N)", "abs(N)",
                      "floor(N)", "clamp(N, 0, N)", "choose(B, N, N)", "random(N, N)", "(random(0, 3) - random(0, 2))"},
                     depth);
    }

    QString duration() { return spell({"0", "0.1", "0.2", "0.25", "0.5", "random(0, 0.4)", "level / 10"}, 0); }

    QStringList statements(int oneInEvery) {
        QStringList lines;
        while (oneIn(oneInEvery) && lines.size() < 3)
            lines << spell({"log(@, N)", "log(@, N)", "wave()", "feel(M, B)", "total = clamp(total + N, -50, 50)",
                            "flag = B", "mood = M", "label = choose(B, \"go\", \"stop\")", "send(\"ping\")",
                            "send(\"noise\", clamp(N, -9, 9), M)", "stock = (stock + 1) % 5", "alarm = B"},
                           3);
        return lines;
    }

    void declare() {
        m_machine.name = "Random";
        m_machine.enums = {{"Mood", {"calm", "angry", "afraid"}}};
        m_machine.parameters = {{"limit", "number", 2.0}};
        m_machine.variables = {{"total", "number"},
                               {"flag", "bool"},
                               {"mood", "Mood"},
                               {"label", "text", QString("go")},
                               {"stock", "number", 1.0, Scope::Team},
                               {"alarm", "bool", {}, Scope::World}};
        m_machine.inputs = {{"seen", "bool"},   {"hurt", "bool"},   {"level", "number"},
                            {"stance", "Mood"}, {"crowd", "group"}, {"boss", "unit"}};
        m_machine.actions = {{"log", {{"what", "text"}, {"amount", "number"}}},
                             {"wave"},
                             {"aim", {{"at", "unit"}}},
                             {"feel", {{"how", "Mood"}, {"strongly", "bool"}}}};
        m_machine.events = {{"noise", {{"volume", "number"}, {"tone", "Mood"}}}};
    }

    StateId add(StateId parent, StateKind kind) {
        return addState(m_machine, parent, "S" + QString::number(m_machine.states.end()), kind);
    }

    void addChildren(StateId parent, int depth) {
        using enum StateKind;
        const StateKind own = m_machine.states[parent].kind;
        for (int count = 2 + below(2); count > 0; --count) {
            const bool nests = depth < 3 && m_machine.states.end() < 16 && below(5) < (own == Parallel ? 4 : 2);
            const StateId child = add(parent, nests ? anyOf<StateKind>({Plain, Plain, Parallel, Priority}) : Plain);
            if (nests)
                addChildren(child, depth + 1);
        }
        if (own == Plain && oneIn(3))
            add(parent, Choice);
        if (own == Plain && oneIn(parent == rootState ? 8 : 2))
            add(parent, Final);
        if (own == Plain && oneIn(3))
            m_machine.states.edit(parent).initial = anyOf(m_machine.states[parent].children);
        if (own != Priority && parent != rootState && oneIn(2))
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
    }

    void furnishRule(State& state, bool isFallback) {
        Rule& rule = state.rule;
        rule.when = isFallback || oneIn(5) ? QString() : condition(2);
        rule.cooldown = isFallback || !oneIn(3) ? QString() : duration();
        rule.score = oneIn(3) ? QString() : amount(2);
        rule.busy = oneIn(2) ? QString() : condition();
        rule.urgent = oneIn(3);
        rule.repeat = oneIn(3);
        if (isFallback || !oneIn(3))
            return;
        rule.each = {"foe", "crowd"};
        rule.score = "choose(foe == boss, 2, 0) + " + amount();
        state.enter << "aim(foe)";
        state.exit << "aim(foe)";
    }

    bool mayLead(StateId source, StateId target) const {
        for (StateId state = target; state != noId; state = m_machine.states[state].parent)
            if (isRule(m_machine, state) &&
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
        if (!transition.when.isEmpty() && oneIn(4))
            transition.heldFor = duration();
        if (oneIn(4))
            transition.after = duration();
        if (oneIn(isRare ? 2 : 5))
            transition.cooldown = duration();
        if (oneIn(8))
            transition.target = noId;
        transition.restart = transition.target != noId && oneIn(5);
    }

    Random& m_random;
    Machine m_machine;
    QList<StateId> m_states;
};

} // namespace

Machine randomMachine(int seed) {
    Random random = Random::stream(seed, 0);
    // Whether choices can lead round in a circle is easier to test than to avoid.
    const auto circles = [](const Problem& problem) { return problem.message.contains("lead back to itself"); };
    while (true) {
        Machine machine = MachineMaker(random).make();
        if (std::ranges::none_of(engine::compile(machine).problems, circles))
            return machine;
    }
}

} // namespace sandtable::test
