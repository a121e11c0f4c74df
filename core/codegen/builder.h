#pragma once

#include "codegen/ir.h"
#include "codegen/names.h"
#include "compiler/program.h"

namespace sandtable::codegen {

/// The name by which generated code asks the host for something built in. The machine's own names come first.
QString builtInName(const Machine& machine, const QString& name);
/// The sensor that finds a position, unit or army by its name on the map.
Word lookUpWord(Type type);
/// How the host is told whose a shared variable is.
QString scopeName(Scope scope);

/// The module while it is being lowered. Fields and host methods are declared by their first use.
class Builder {
public:
    explicit Builder(const engine::Program& program);

    const engine::Program& program() const { return m_program; }
    Module& module() { return m_module; }

    /// What the following calls to the host are blamed on, and the state that gets any function made on the way.
    void at(Item item, int state);

    QString stateName(int state) const { return state == 0 ? m_topName : m_program.nameOf(state); }
    Expr state(int state) const { return literal(stateName(state), m_module.stateType()); }
    Expr noState() const { return literal(QString(), m_module.stateType()); }
    Expr zeroOf(Type type) const { return m_module.zeroOf(type); }

    Expr field(const FieldCode& field);
    Expr scratch(const QString& group, const QString& name, Type type) { return field({group, name, zeroOf(type)}); }
    Expr datum(const QString& group, const engine::Datum& datum, const QString& name, const QString& note = {});
    Expr parameter(int index);
    Expr variable(int index);
    /// The value that expressions read, or the one that has arrived for the next think.
    Expr eventValue(int index, bool arriving);
    Expr pending(int event) { return field({"pending", m_program.events[event].name, truth(false), {}, true}); }
    /// Whom a rule with `each` was last entered for.
    Expr member(int rule) { return field({"members", stateName(rule), zeroOf(Base::Unit), {}, true}); }
    Expr candidate() { return scratch({}, "candidate", Base::Unit); }
    Expr visible(int event) { return scratch("events", m_program.events[event].name, Base::Bool); }
    Expr now() { return field({{}, "now", number(0), "The time of this think, in milliseconds.", true}); }
    Expr thinks() { return field({{}, "thinks", number(0), "Tells one think from the next."}); }
    Expr clock() { return field({{}, "clock", number(0), "Seconds since the start."}); }
    Expr phase() { return field({{}, "phase", number(0), "Thinks are due at this time plus whole intervals."}); }
    Expr intervals() { return field({{}, "intervals", number(0), "How many of those are over."}); }
    /// In seconds. Counting intervals, where adding them up would drift, gives the very times of the preview.
    Expr nextThink();
    Expr finished() { return field({{}, "finished", truth(false), {}, true}); }

    Expr cell(const QString& table, Type type, const Expr& state);
    Expr active(const Expr& state) { return cell("isActive", Base::Bool, state); }
    Expr child(const Expr& state) { return cell("activeChild", m_module.stateType(), state); }
    Expr enteredAt(const Expr& state) { return cell("enteredAt", Base::Number, state); }
    Expr enteredIn(const Expr& state) { return cell("enteredIn", Base::Number, state); }

    Expr host(HostMethod method, std::vector<Expr> arguments = {});
    Expr builtIn(Word word, std::vector<Expr> arguments, const QStringList& moreNames = {});
    /// A datum's first value, which the host is asked for if it names something on the map.
    Expr initialValue(const engine::Datum& datum);

    /// Does nothing for an empty body.
    void define(Function function);
    bool has(const FunctionName& name) const { return m_defined.contains(name.key()); }
    FunctionName ofState(int state, const QString& verb) const { return {Family::State, verb, stateName(state)}; }
    /// A name that no other function of the state has.
    FunctionName freshName(int state, const QString& wanted);
    /// Makes a function of the present state, and gives a call of it.
    Expr outline(const Block& body, Type result, bool draws);
    /// Nothing if the state has no such function.
    Block run(int state, const QString& verb, const std::vector<Expr>& arguments = {}) const;
    /// Nothing if no state has such a function.
    Block dispatch(const QString& verb, const Expr& state) const;

private:
    const engine::Program& m_program;
    Module m_module;
    QString m_topName;
    Item m_item;
    int m_state = 0;
    QSet<QString> m_fields;
    QSet<QString> m_defined;
    QSet<QString> m_verbs;
    QHash<QString, int> m_methods;
    QHash<int, Identifiers> m_stateVerbs;
};

inline Expr helper(const QString& verb, std::vector<Expr> arguments) {
    return call({Family::Helper, verb}, std::move(arguments), Base::Number);
}

/// For arithmetic, which gives 0 where it has no answer.
inline Expr orZeroIf(bool mayHaveNoAnswer, const Expr& result) {
    return mayHaveNoAnswer ? helper("orZero", {result}) : result;
}

inline Block runtime(const QString& verb, std::vector<Expr> arguments = {}) {
    return evaluate(call({Family::Runtime, verb}, std::move(arguments)));
}

inline Expr neverTime() {
    return primitive(Primitive::Never, Base::Number);
}

} // namespace sandtable::codegen
