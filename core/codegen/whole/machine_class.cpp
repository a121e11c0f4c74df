// Turns a machine's module into a class. Its statements stay as they are, and only its names and calls change.

#include "base/lists.h"
#include "codegen/whole/parts.h"
#include "compiler/logic_hash.h"

namespace sandtable::codegen {
namespace {

/// What all languages can take.
Style inCrew(bool records) {
    return {.interface = Interface::InCrew,
            .hasSwitch = false,
            .choosesAnything = false,
            .keepsOperandOrder = false,
            .isTyped = true,
            .records = records};
}

class MachineConverter {
public:
    MachineConverter(Whole& whole, const std::shared_ptr<const engine::Program>& program, const QString& file)
        : m_whole(whole), m_package(whole.package), m_program(*program),
          m_module(moduleOf(program, program->machine.name, inCrew(whole.records()))),
          m_own(addOwnMethods(whole, *program)),
          m_class{program, m_package.add({.name = m_module.name,
                                          .otherName = m_module.name + " Machine",
                                          .file = file,
                                          .comment = program->machine.note,
                                          .base = m_package.typeNamed("Machine").enumIndex})},
          m_this(builtin(Builtin::This, m_class.type)) {}

    MachineClass run() {
        addEnums();
        m_class.parameters = addRecord("parameters", "Set these before it first thinks.");
        addRecord("variables", {});
        m_onChange = m_package.use(
            m_package.add(m_class.type, {.kind = Symbol::Kind::Field,
                                         .name = "onChange",
                                         .type = changeCallback(),
                                         .comment = "Told of every change of an innermost state, after the think.",
                                         .initial = classes::zeroOf(changeCallback())}),
            m_this);
        std::vector<int> functions = m_module.usage.functions;
        std::ranges::stable_sort(functions, {}, [this](int index) {
            const Function& function = m_module.code.functions[index];
            return std::tuple(!isPublic(index), !function.isRoot, function.state);
        });
        std::erase_if(functions, [this](int index) { return !declare(index); });
        for (const int sender : m_module.senders)
            m_class.senders.push_back(m_methods[sender]);
        ThinVector<Expr> arriving;
        for (const engine::Datum& value : m_program.eventValues)
            arriving.insert(arriving.end(), field(value.slot + 1));
        addByName(m_whole, m_class, m_methods[m_module.isIn], arriving);
        for (const int index : functions)
            m_package.symbols[m_methods[index]].body = converted(m_module.code.functions[index].body);
        addConstructor();
        return m_class;
    }

private:
    Type nested(TypeDefinition::Kind kind, const QString& name, const QStringList& values = {}) {
        return m_package.add({.kind = kind, .name = name, .owner = m_class.type.enumIndex, .values = values});
    }

    Type changeCallback() { return m_package.callbackOf({m_class.states, m_class.states}, Base::Nothing); }

    void addEnums() {
        QStringList states{QString(), m_program.topName};
        for (const int state : m_module.states())
            states << m_program.nameOf(state);
        m_class.states = nested(TypeDefinition::Kind::Enum, "State", states);
        m_class.events =
            nested(TypeDefinition::Kind::Enum, "Event", QStringList{QString()} + namesOf(m_program.events));
    }

    Type addRecord(const QString& group, const QString& comment) {
        const Type record = nested(TypeDefinition::Kind::Record, capitalised(group));
        const Expr object = m_package.use(m_package.add(m_class.type, {.kind = Symbol::Kind::Field,
                                                                       .name = group,
                                                                       .type = record,
                                                                       .comment = comment,
                                                                       .initial = builtin(Builtin::New, record)}),
                                          m_this);
        for (int index = 0; index < countOf(m_module.fields); ++index)
            if (const FieldCode& code = m_module.fields[index]; code.group == group)
                m_fields[index] = m_package.use(m_package.add(record, {.kind = Symbol::Kind::Field,
                                                                       .name = code.name,
                                                                       .type = typeOf(code.initial.type),
                                                                       .comment = code.note,
                                                                       .initial = converted(code.initial)}),
                                                object);
        return record;
    }

    Type typeOf(Type type) {
        if (type == ir::moveType && !m_moves)
            m_moves = nested(TypeDefinition::Kind::Enum, "Move", m_module.code.moves);
        if (ir::isTag(type))
            return type == ir::stateType ? m_class.states : *m_moves;
        return classTypeOf(m_whole, m_program, type);
    }

    Expr addPrivate(const QString& name, const Expr& initial, bool isStatic = false, const QString& otherName = {}) {
        return m_package.use(m_package.add(m_class.type, {.kind = Symbol::Kind::Field,
                                                          .name = name,
                                                          .type = initial.type,
                                                          .access = Access::Private,
                                                          .isStatic = isStatic,
                                                          .initial = initial,
                                                          .otherName = otherName}),
                             m_this);
    }

    Expr field(int index) {
        if (m_fields.contains(index))
            return m_fields[index];
        const FieldCode& code = m_module.fields[index];
        const Expr initial = converted(code.initial);
        const QString name = (code.group + ' ' + code.name).trimmed();
        if (code.length == 0)
            return m_fields[index] = addPrivate(name, initial, false, "own " + name);
        const Expr array = addPrivate(name, m_package.list(initial.type, {}));
        const Expr place = m_package.local("place", Base::Number);
        m_filling +=
            classes::declaration(place, ir::number(0)) +
            ir::loopWhile(ir::below(place, ir::number(code.length)),
                          ir::evaluate(builtin(Builtin::Push, Base::Nothing, {array, initial})) + ir::increase(place));
        return m_fields[index] = array;
    }

    Expr variable(int index) {
        if (m_variables.contains(index))
            return m_variables[index];
        const ir::Variable& code = m_module.code.variables[index];
        const QString name = code.owner.isEmpty() ? code.name : code.name + " of " + code.owner;
        return m_variables[index] = code.isLocal ? m_package.local(name, typeOf(code.type))
                                                 : addPrivate(name, zeroOf(code.type), false, "current " + name);
    }

    Expr zeroOf(Type type) { return constantOf(m_package, m_module.zeroOf(type), typeOf(type)); }

    bool isPublic(int function) const {
        const Function& code = m_module.code.functions[function];
        return code.isRoot && code.role == ir::Role::Foreign && !m_module.isInternal(function);
    }

    /// False if it is a helper that an earlier machine has brought.
    bool declare(int index) {
        const Function& function = m_module.code.functions[index];
        const QHash<int, QString> overriding{
            {m_module.start, "start"},       {m_module.think, "think"},       {m_module.store, "store"},
            {m_module.restore, "restore"},   {m_module.finished, "finished"}, {m_module.offerShared, "offerShared"},
            {m_module.snapshot, "snapshot"}, {m_module.abandon, "abandon"},   {m_module.takeTuning, "takeTuning"}};
        const bool isHelper = isArithmetic(function);
        const Type owner = isHelper ? m_package.typeNamed("Arithmetic") : m_class.type;
        m_methods[index] = isHelper ? m_package.findMember(owner, function.name) : none;
        if (m_methods[index] != none)
            return false;
        Symbol method{.kind = Symbol::Kind::Method,
                      .name = overriding.value(index, function.name),
                      .type = typeOf(function.result),
                      .access = isHelper || isPublic(index) ? Access::Public : Access::Private,
                      .isStatic = isHelper,
                      .comment = function.comment,
                      .otherName = "own " + function.name};
        for (const Expr& parameter : function.parameters)
            method.parameters.push_back(converted(parameter));
        m_methods[index] = m_package.add(owner, std::move(method), overriding.contains(index));
        return true;
    }

    void addConstructor() {
        QStringList counted;
        for (const engine::Instruction& call : m_program.code)
            if (call.op == engine::Op::Sensor && call.word == Word::AgentsIn)
                counted << (*m_program.texts)[static_cast<int>(m_program.code[call.operands.first].constant.index())];
        counted.removeDuplicates();
        const auto set = [&](const char* name, const Expr& value) {
            return classes::assignment(inherited(name), value);
        };
        Block body =
            set("name", m_package.text(m_module.name)) + set("interval", ir::number(m_program.machine.interval));
        if (m_module.offerShared != none)
            body += set("rank", ir::number(countOf(m_whole.machines)));
        if (m_module.records())
            body += set("parts", m_package.textList(engine::LogicHash(m_program).parts()));
        if (!counted.isEmpty())
            body += set("countedStates", m_package.textList(counted));
        m_package.add(m_class.type, {.kind = Symbol::Kind::Constructor, .body = body + m_filling});
    }

    /// A member of the base class, whatever the designer has named alike.
    Expr inherited(const QString& name, ThinVector<Expr> arguments = {}) const {
        return m_package.use(m_package.member(m_package.typeNamed("Machine"), name), m_this, std::move(arguments));
    }

    Block converted(Block block) {
        ir::forEachStatement(block, [this](Statement& statement) {
            ir::forEachPart(statement, [this](Expr& part) { part = converted(part); }, [](Block& /*inner*/) {});
        });
        return block;
    }

    ThinVector<Expr> operandsOf(const Expr& node) {
        ThinVector<Expr> operands;
        std::ranges::transform(node.operands, std::back_inserter(operands),
                               [this](const Expr& one) { return converted(one); });
        return operands;
    }

    Expr converted(const Expr& node) {
        if (node.form == Form::Constant && node.type == Base::Nothing)
            return node;
        if (const std::optional<Literal> value = m_module.valueOf(node))
            return constantOf(m_package, *value, typeOf(node.type));
        if (node.form == Form::Slot)
            return field(node.index);
        if (node.form == Form::Variable)
            return variable(node.index);
        ThinVector<Expr> operands = operandsOf(node);
        if (node.form == Form::Call)
            return m_package.use(m_methods[node.index], m_this, std::move(operands));
        if (node.form == Form::Service)
            return ofHost(node, std::move(operands));
        if (node.form == Form::Foreign)
            return ofForeign(node, std::move(operands));
        return {.form = node.form,
                .type = typeOf(node.type),
                .operation = node.operation,
                .primitive = node.primitive,
                .isDesigners = node.isDesigners,
                .operands = std::move(operands)};
    }

    Expr ofHost(const Expr& node, ThinVector<Expr> arguments) {
        const HostMethod& method = m_module.host[node.index];
        const Expr host = inherited("host");
        if (method.role == Role::Inherited)
            return ofBaseClass(node, method.name, std::move(arguments));
        if (method.isOwn()) {
            const Expr call = m_package.use(m_own[method.name], host, std::move(arguments));
            return call.type == Base::Position ? m_package.useStatic("Geometry", "copyOf", {call}) : call;
        }
        if (method.role == Role::Random || method.role == Role::Locate)
            return m_package.use(
                m_package.member(m_package.typeNamed("Words"), method.role == Role::Random ? "random" : "locate"), host,
                std::move(arguments));
        if (method.word == Word::Tell)
            packValues(node, arguments);
        std::vector<Type> types;
        std::ranges::transform(arguments, std::back_inserter(types), &Expr::type);
        const int word = methodOfWord(m_package, method.word, types);
        if (word == none)
            throw std::logic_error("the runtime lacks the word " + method.name.toStdString());
        return method.role == Role::Order ? m_package.use(deferredOrder(m_package, word), m_this, std::move(arguments))
                                          : m_package.use(word, host, std::move(arguments));
    }

    /// Those after whom and what to tell.
    void packValues(const Expr& node, ThinVector<Expr>& arguments) {
        ThinVector<Expr> values;
        for (int index = 2; index < countOf(arguments); ++index)
            values.insert(values.end(), boxed(m_package, arguments[index], node.operands[index].type.base));
        arguments.resize(2);
        arguments.push_back(m_package.list(m_package.typeNamed("Value"), std::move(values)));
    }

    Expr ofBaseClass(const Expr& node, const QString& name, ThinVector<Expr> arguments) {
        const Type value = m_package.typeNamed("Value");
        const ThinVector<Expr>& parameters = m_package.symbols[inherited(name).index].parameters;
        for (int index = 0; index < countOf(arguments); ++index)
            if (parameters[index].type == value)
                arguments[index] = boxed(m_package, arguments[index], node.operands[index].type.base);
        const Expr call = inherited(name, std::move(arguments));
        return call.type == value ? unboxed(m_package, call, zeroOf(node.type)) : call;
    }

    Expr ofForeign(const Expr& node, ThinVector<Expr> parts) {
        const auto join = [&](Builtin asText) {
            return builtin(Builtin::Join, Base::Text, {parts[0], builtin(asText, Base::Text, {parts[1]})});
        };
        const auto box = [&] { return boxed(m_package, parts[2], node.operands[2].type.base); };
        switch (static_cast<Foreign>(node.index)) {
        case Foreign::Given: return builtin(Builtin::Given, parts[0].type, parts);
        case Foreign::Truth: return parts[0];
        case Foreign::IsANumber: return builtin(Builtin::IsANumber, Base::Bool, parts);
        case Foreign::IsMissing: return builtin(Builtin::IsMissing, Base::Bool, parts);
        case Foreign::Exists: return builtin(Builtin::Exists, Base::Bool, parts);
        case Foreign::IsSame:
            return parts[0].type == Base::Position ? m_package.useStatic("Geometry", "isSame", parts)
                                                   : ir::equal(parts[0], parts[1]);
        case Foreign::States: return allStates();
        case Foreign::Leaves: return m_package.use(m_package.member(m_class.type, "innermost states"), {});
        case Foreign::ParentOf: return m_package.use(parentOf(), m_this, parts);
        case Foreign::RequireState: return builtin(Builtin::Require, Base::Nothing, parts);
        case Foreign::KeyOf: return join(Builtin::NameOf);
        case Foreign::KeyAt: return join(Builtin::TextOf);
        case Foreign::IsSaved: return m_package.use(parts[0], "has", {parts[1]});
        case Foreign::Put:
        case Foreign::PutThing: return m_package.use(parts[0], "put", {parts[1], box()});
        case Foreign::Take:
        case Foreign::TakeThing:
            return unboxed(m_package, m_package.use(parts[0], "take", {parts[1], box(), parts[3]}), parts[2]);
        case Foreign::Refuse: return inherited("refuseWith", parts);
        case Foreign::Sines: return m_package.useStatic("Arithmetic", "sines");
        case Foreign::Announce: return m_package.use(announce(), m_this, parts);
        case Foreign::Time: return inherited("time");
        case Foreign::NameOf: return builtin(Builtin::NameOf, Base::Text, parts);
        case Foreign::Note: return m_package.use(inherited("recorder"), "note", parts);
        case Foreign::HasNotes: return m_package.use(inherited("recorder"), "hasNotes");
        case Foreign::Record:
            return m_package.use(inherited("recorder"), literalText(*m_module.valueOf(node.operands[0])),
                                 {parts.begin() + 1, parts.end()});
        case Foreign::IsRecording:
        case Foreign::IdOf:
        case Foreign::Literal:
        case Foreign::GivenTime:
        case Foreign::Holders:
        case Foreign::HoldersInTeam:
        case Foreign::AddHolder:
        case Foreign::RemoveHolder:
        case Foreign::CatchUp:
        case Foreign::IsListening:
        case Foreign::Builtin: break;
        }
        throw std::logic_error("a machine in a crew has no such node");
    }

    Expr stateValue(int state) const { return m_package.valueOf(m_class.states, ir::nameOfState(m_program, state)); }

    Expr allStates() {
        if (!m_allStates) {
            ThinVector<Expr> all;
            std::ranges::transform(m_module.states(), std::back_inserter(all),
                                   [this](int one) { return stateValue(one); });
            m_allStates = addPrivate("all states", m_package.list(m_class.states, all), true);
        }
        return *m_allStates;
    }

    int addHelper(Symbol method) {
        method.kind = Symbol::Kind::Method;
        method.access = Access::Private;
        return m_package.add(m_class.type, std::move(method));
    }

    int parentOf() {
        const Expr state = m_package.local("state", m_class.states);
        ThinVector<ir::Arm> inner;
        for (const int other : m_module.states())
            if (const int parent = m_program.states[other].parent; parent != 0)
                inner.push_back({stateValue(other), ir::give(stateValue(parent))});
        return addHelper({.name = "parent of",
                          .type = m_class.states,
                          .parameters = {state},
                          .body = ir::switchOn(state, std::move(inner)) + ir::give(stateValue(0))});
    }

    int announce() {
        if (m_announce != none)
            return m_announce;
        const Expr from = m_package.local("from", m_class.states);
        const Expr to = m_package.local("to", m_class.states);
        const auto nameOf = [](const Expr& state) { return builtin(Builtin::NameOf, Base::Text, {state}); };
        const Block body = ir::when(builtin(Builtin::Exists, Base::Bool, {m_onChange}),
                                    ir::evaluate(builtin(Builtin::Invoke, Base::Nothing, {m_onChange, from, to}))) +
                           ir::evaluate(inherited("changed", {nameOf(from), nameOf(to)}));
        return m_announce = addHelper({.name = "announce", .parameters = {from, to}, .body = body});
    }

    Whole& m_whole;
    Package& m_package;
    const engine::Program& m_program;
    Module m_module;
    QHash<QString, int> m_own;
    MachineClass m_class;
    Expr m_this;
    Expr m_onChange;
    std::optional<Type> m_moves;
    std::optional<Expr> m_allStates;
    int m_announce = none;
    Block m_filling; ///< Gives the arrays their length.
    // By their positions in the module.
    QHash<int, Expr> m_fields;
    QHash<int, Expr> m_variables;
    QHash<int, int> m_methods;
};

} // namespace

MachineClass addMachine(Whole& whole, const std::shared_ptr<const engine::Program>& program, const QString& file) {
    return MachineConverter(whole, program, file).run();
}

} // namespace sandtable::codegen
