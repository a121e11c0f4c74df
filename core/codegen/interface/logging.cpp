// A second copy of a machine's code, which tells the recorder all that passes between the machine and its host.

#include "base/lists.h"
#include "codegen/interface/log_memory.h"
#include "model/keywords.h"
#include <numeric>

namespace sandtable::codegen {
namespace {

class Logging {
public:
    Logging(Module& module, const Style& style)
        : m_module(module), m_code(module.code), m_program(*module.program),
          m_isInCrew(style.interface == Interface::InCrew), m_entries(module, style),
          m_memory(module, m_entries, style) {}

    void run() {
        const Expr kind = local(m_module, "kind", Base::Text);
        m_module.snapshot = m_code.add(Function{.name = "snapshot", .parameters = {kind}, .isRoot = true});
        for (const int function : reachableFrom(m_code, {m_module.start, m_module.think}))
            copyIfLogged(function);
        Block concluding = conclusion();
        if (constexpr int mostRepeated = 20; ir::sizeOf(concluding) > mostRepeated)
            concluding = evaluate(call(m_code, m_code.add(Function{.name = "log think", .body = concluding})));
        branch(m_module.start, snapshot("start"), (m_isInCrew ? Block() : firstStates()) + concluding);
        branch(m_module.think,
               m_memory.noticeSets() + m_memory.noticeParameters() +
                   when(foreign(Foreign::HasNotes, Base::Bool), m_entries.note(",-1")),
               concluding);
        logFromOutside();
        Block body = evaluate(m_entries.recorder("reset")) + m_memory.snapshot();
        const Expr heading = literal(m_module, m_entries.heading());
        body += evaluate(m_entries.recorder("snapshot", {kind, clock(), fieldNamed(m_module, "logic hash"), heading}));
        m_code.functions[m_module.snapshot].body = std::move(body);
    }

private:
    /// What a call has to say to the log.
    struct Logged {
        logs::Kind kind;
        QString name;
        std::vector<int> arguments; ///< The positions of those that are written.
    };

    Expr isRecording() const {
        return m_isInCrew ? m_entries.inherited("isRecording", {}, Base::Bool)
                          : foreign(Foreign::IsRecording, Base::Bool);
    }

    Expr clock() const {
        return m_isInCrew ? m_entries.inherited("exactTime", {}, Base::Number)
                          : times(fieldNamed(m_module, "clock"), ir::number(1000));
    }

    Block snapshot(const char* kind) const {
        return evaluate(call(m_code, m_module.snapshot, {literal(m_module, QString(kind))}));
    }

    Block conclusion() {
        const Expr differs = m_entries.recorder("differs", {}, Base::Bool);
        const Block results = m_memory.results();
        return (m_isInCrew ? evaluate(m_entries.inherited("logPlace")) : Block()) + m_memory.remember() +
               (results.empty() ? Block() : when(differs, results)) +
               when(m_entries.recorder("finish", {clock()}, Base::Bool), snapshot("check"));
    }

    /// Outside a crew, a start announces nothing.
    Block firstStates() {
        const auto noting = [this](const Expr& state) {
            return m_entries.entry(logs::Kind::Change, {}, {literal(m_module, QString()), state});
        };
        if (m_program.isLeaf(0))
            return {};
        if (m_module.isFlat())
            return noting(fieldAt(m_module, m_program.states[0].childSlot));
        const Expr state = local(m_module, "state", ir::stateType);
        return forEach(state, foreign(Foreign::Leaves, Base::Group),
                       when(call(m_code, m_module.isIn, {state}), noting(state)));
    }

    void branch(int root, const Block& before, const Block& after) {
        const Block logged = evaluate(call(m_code, m_copies[root], m_code.functions[root].parameters));
        Block& copy = m_code.functions[m_copies[root]].body;
        bool returns = false;
        ir::forEachStatement(copy, [&](const Statement& statement) { returns |= statement.does == Does::Return; });
        if (!returns)
            copy = before + std::move(copy) + after;
        Block& body = m_code.functions[root].body;
        body = when(isRecording(), returns ? before + logged + after : logged, std::move(body));
    }

    /// Sends, and what changes a machine without a think.
    void logFromOutside() {
        const auto addTo = [this](int function, const Block& logging) {
            if (function == none)
                return;
            const Block added = when(isRecording(), logging);
            Block& body = m_code.functions[function].body;
            body.insert(body.end() - (!body.empty() && body.back().does == Does::Return ? 1 : 0), added.begin(),
                        added.end());
        };
        for (int event = 0; event < countOf(m_program.events); ++event) {
            const engine::Range range = m_program.events[event].values;
            ThinVector<Expr> values;
            for (int value = range.first; value < range.end(); ++value)
                values.push_back(fieldAt(m_module, m_program.eventValues[value].slot + 1));
            addTo(m_module.senders[event], m_entries.entry(logs::Kind::Send, m_program.events[event].name, values));
        }
        addTo(m_code.find(ir::Role::ChangeState), snapshot("join"));
        addTo(m_module.takeTuning, snapshot("join"));
        addTo(m_code.find(ir::Role::Retire), evaluate(m_entries.recorder("close")));
    }

    void copyIfLogged(int index) {
        Function copy = m_code.functions[index];
        // Without a preview, whatever such a function gives is the answer.
        if (copy.role == ir::Role::Asking && m_program.inputs[copy.subject].preview == none)
            return;
        m_isChanged = index == m_module.start || index == m_module.think || copy.role == ir::Role::ChangeState;
        ir::forEachStatement(copy.body, [this](Statement& statement) {
            ir::forEachPart(statement, [this](Expr& part) { rewrite(part); }, [](Block& /*inner*/) {});
        });
        if (copy.role == ir::Role::Asking) {
            const Statement last = copy.body.back();
            copy.body.pop_back();
            copy.body +=
                m_entries.entry(logs::Kind::Input, m_program.inputs[copy.subject].name, {last.value}) + Block{last};
        }
        inlineWrappers(copy.body, 0);
        if (m_isChanged)
            m_copies[index] = m_code.add(Function{.name = "logged " + copy.name,
                                                  .body = std::move(copy.body),
                                                  .parameters = copy.parameters,
                                                  .result = copy.result,
                                                  .state = copy.state});
    }

    /// Calls are dear in Lua and GDScript. So an action without arguments is logged in place, and so is a plain
    /// question that decides an `if`.
    void inlineWrappers(Block& block, int depth) {
        Block inlined;
        for (Statement& statement : block) {
            // Each question makes the rest of its `if` deeper, and compilers have their limits.
            if (constexpr int deepest = 12; statement.does == Does::If && depth < deepest)
                noteInArms(statement);
            ir::forEachPart(statement, [](Expr& /*part*/) {}, [&](Block& inner) { inlineWrappers(inner, depth + 1); });
            const Expr& value = statement.value;
            if (statement.does == Does::Evaluate && value.form == Form::Call && value.type == Base::Nothing &&
                m_plainCalls.contains(value.index))
                inlined += m_code.functions[value.index].body;
            else
                inlined.push_back(std::move(statement));
        }
        m_entries.joinNotes(inlined);
        block = std::move(inlined);
    }

    /// The first arm's question is asked directly. One in a later arm becomes the first of an `if` of its own.
    void noteInArms(Statement& choice) {
        const auto questionIn = [this](Arm& arm) -> Expr* {
            Expr& test = arm.when.form == Form::Operation && arm.when.operation == Operator::Not ? arm.when.operands[0]
                                                                                                 : arm.when;
            return test.form == Form::Call && m_plainCalls.contains(test.index) ? &test : nullptr;
        };
        const auto found = std::ranges::find_if(choice.arms, questionIn);
        if (found == choice.arms.end())
            return;
        const bool isFirst = found == choice.arms.begin();
        const auto rest = found + (isFirst ? 1 : 0);
        if (rest != choice.arms.end())
            choice.body = {
                Statement{.does = Does::If, .arms = {rest, choice.arms.end()}, .body = std::move(choice.body)}};
        choice.arms.erase(rest, choice.arms.end());
        if (!isFirst)
            return;
        Arm& arm = choice.arms[0];
        Expr& question = *questionIn(arm);
        const auto [asking, logged] = m_plainCalls[question.index];
        const bool holds = &question == &arm.when;
        arm.body = m_entries.entry(logged.kind, logged.name, {ir::truth(holds)}) + std::move(arm.body);
        choice.body = m_entries.entry(logged.kind, logged.name, {ir::truth(!holds)}) + std::move(choice.body);
        question = asking;
    }

    void rewrite(Expr& node) {
        // What a dynamically typed host leaves out is logged as what stands in for it.
        Expr& asking = is(node, Foreign::Given) && node.operands[0].form == Form::Service ? node.operands[0] : node;
        for (Expr& operand : asking.operands)
            rewrite(operand);
        if (&asking != &node)
            rewrite(node.operands[1]);
        if (const std::optional<Logged> logged = loggedOf(asking))
            node = wrapped(node, &asking != &node, *logged);
        else if (node.form == Form::Call && m_copies.contains(node.index))
            node.index = m_copies[node.index];
        else if (is(node, Foreign::IsListening))
            node = ir::truth(true);
        else
            return;
        m_isChanged = true;
    }

    static std::vector<int> allOf(const Expr& call) {
        std::vector<int> positions(call.operands.size());
        std::iota(positions.begin(), positions.end(), 0);
        return positions;
    }

    QString firstText(const Expr& call) const { return literalText(*m_module.valueOf(call.operands[0])); }

    std::optional<Logged> loggedOf(const Expr& node) const {
        using logs::Kind;
        if (is(node, Foreign::Announce))
            return Logged{Kind::Change, {}, {0, 1}};
        if (node.form == Form::Call) {
            const Function& called = m_code.functions[node.index];
            if (called.role == ir::Role::Asking && !m_copies.contains(node.index))
                return Logged{Kind::Input, m_program.inputs[called.subject].name};
            if (called.role == ir::Role::Counting)
                return Logged{Kind::Holders, keywordFor(static_cast<ClaimScope>(called.subject)), {0}};
        }
        if (node.form != Form::Service)
            return std::nullopt;
        const HostMethod& method = m_module.host[node.index];
        switch (method.role) {
        case Role::Input: return m_isInCrew ? std::nullopt : std::optional(Logged{Kind::Input, method.name});
        case Role::Action: return Logged{Kind::Action, method.name, allOf(node)};
        case Role::Sensor: return Logged{Kind::Sensor, descriptorOf(method.word).name, allOf(node)};
        case Role::Order: return Logged{Kind::Order, descriptorOf(method.word).name, allOf(node)};
        case Role::Random: return Logged{Kind::Random};
        case Role::GetShared: return Logged{Kind::Shared, firstText(node)};
        case Role::SetShared: return Logged{Kind::Share, firstText(node), {1}};
        case Role::Locate: return Logged{Kind::Locate, {}, {0}};
        case Role::Inherited: return loggedOfBaseClass(method.name, node);
        case Role::Claims:
        case Role::Team:
        case Role::TaskBegins:
        case Role::TaskBegan:
        case Role::OrderStatus:
        case Role::CancelOrder: break;
        }
        return std::nullopt;
    }

    std::optional<Logged> loggedOfBaseClass(const QString& method, const Expr& node) const {
        using logs::Kind;
        if (method == "holders")
            return Logged{
                Kind::Holders, keywordFor(isTruth(node.operands[1], true) ? ClaimScope::Team : ClaimScope::World), {0}};
        if (method == "shareLater")
            return Logged{Kind::Share, firstText(node), {2}};
        if (method == "sharedValue" || method == "isPreviewed")
            return Logged{method == "isPreviewed" ? Kind::Previewed : Kind::Shared, firstText(node)};
        return std::nullopt;
    }

    /// A call of a function that makes this call and logs it. All calls of one method share that.
    Expr wrapped(Expr node, bool hasFallback, const Logged& logged) {
        Expr& asking = hasFallback ? node.operands[0] : node;
        QString key = logs::wordText(logged.kind, QString::number(asking.index), logged.name);
        ThinVector<Expr> arguments;
        Function wrapper{.name = "log " +
                                 (logged.name.isEmpty() ? logs::kindNames[static_cast<int>(logged.kind)] : logged.name),
                         .result = node.type};
        const auto pass = [&](Expr& operand) {
            key += QString(" %1 %2").arg(static_cast<int>(operand.type.base)).arg(operand.type.enumIndex);
            wrapper.parameters.push_back(local(m_module, "value", operand.type));
            arguments.push_back(std::exchange(operand, wrapper.parameters.back()));
        };
        std::ranges::for_each(asking.operands, pass);
        if (hasFallback && !m_module.valueOf(node.operands[1]))
            pass(node.operands[1]);
        if (!m_wrappers.contains(key)) {
            wrapper.body = bodyOfWrapper(node, logged, wrapper.parameters);
            m_wrappers[key] = m_code.add(std::move(wrapper));
            if (arguments.empty() && logged.kind != logs::Kind::Previewed)
                m_plainCalls[m_wrappers[key]] = {node, logged};
        }
        return {.form = Form::Call, .type = node.type, .index = m_wrappers[key], .operands = std::move(arguments)};
    }

    Block bodyOfWrapper(const Expr& node, const Logged& logged, const ThinVector<Expr>& parameters) {
        ThinVector<Expr> values;
        for (const int position : logged.arguments)
            values.insert(values.end(), parameters[position]);
        if (node.type != Base::Nothing) {
            const Expr answer = local(m_module, "answer", node.type);
            if (logged.kind == logs::Kind::Previewed)
                return declare(answer, node) + when(answer, m_entries.entry(logged.kind, logged.name, {})) +
                       give(answer);
            values.push_back(answer);
            return declare(answer, node) + m_entries.entry(logged.kind, logged.name, values) + give(answer);
        }
        // The game's own code runs now, unless a crew puts it off, and may set variables.
        const bool isPutOff = logged.kind == logs::Kind::Share || (m_isInCrew && logged.kind == logs::Kind::Order);
        Block acting = isPutOff ? evaluate(node) : m_memory.remember() + evaluate(node) + m_memory.noticeSets();
        if (logged.kind == logs::Kind::Change && !m_isInCrew)
            acting = when(foreign(Foreign::IsListening, Base::Bool), std::move(acting));
        return m_entries.entry(logged.kind, logged.name, values) + std::move(acting);
    }

    Module& m_module;
    ir::Module& m_code;
    const engine::Program& m_program;
    bool m_isInCrew;
    LogEntries m_entries;
    LogMemory m_memory;
    QHash<int, int> m_copies; ///< By the function that each is a copy of.
    QHash<QString, int> m_wrappers;
    QHash<int, std::pair<Expr, Logged>> m_plainCalls; ///< By its wrapper, each call that has no arguments.
    bool m_isChanged = false;                         ///< The function that is being copied.
};

} // namespace

void addLogging(Module& module, const Style& style) {
    Logging(module, style).run();
}

} // namespace sandtable::codegen
