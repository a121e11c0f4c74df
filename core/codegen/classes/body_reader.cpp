#include "codegen/classes/body_reader.h"

#include "base/lists.h"
#include "compiler/ir/build.h"

#include <QScopedValueRollback>

namespace sandtable::codegen::classes {
namespace {

using Kind = TypeDefinition::Kind;
using ir::Primitive;

/// `wanted` is the type that `null`, a list or a map has where it stands.
class BodyReader {
public:
    BodyReader(Package& package, Tokens tokens, Type owner, const Symbol& method)
        : m_package(package), m_tokens(std::move(tokens)), m_owner(owner), m_result(method.type),
          m_locals(method.parameters) {}

    Block block() {
        const QScopedValueRollback outer(m_locals);
        Block statements;
        m_tokens.expect(u"{");
        while (!m_tokens.accept(u"}"))
            statements += statement();
        return statements;
    }

    Expr expression(Type wanted = Base::Nothing) {
        Expr first = binary(0, wanted);
        if (!m_tokens.accept(u"?"))
            return first;
        Expr a = expression(wanted);
        m_tokens.expect(u":");
        if (a.type != Base::Number && a.type != Base::Text && !m_package.is(a.type, Kind::Enum))
            m_tokens.fail("Lua cannot choose what may be false or missing");
        return ir::primitive(Primitive::Choose, {std::move(first), std::move(a), expression(wanted)});
    }

private:
    Block statement() {
        if (m_tokens.accept(u"if")) {
            Expr condition = bracketed();
            Block body = block();
            Block otherwise = !m_tokens.accept(u"else") ? Block() : m_tokens.peek() == "if" ? statement() : block();
            return ir::when(std::move(condition), std::move(body), std::move(otherwise));
        }
        if (m_tokens.accept(u"while")) {
            Expr condition = bracketed();
            return ir::loopWhile(std::move(condition), block());
        }
        if (m_tokens.accept(u"for"))
            return m_tokens.peek(3) == "of" ? loopOverList() : countingLoop();
        Block simple = simpleStatement();
        m_tokens.expect(u";");
        return simple;
    }

    Block loopOverList() {
        const QScopedValueRollback outer(m_locals);
        m_tokens.expect(u"(");
        m_tokens.expect(u"const");
        const QString name = m_tokens.take();
        m_tokens.expect(u"of");
        Expr list = expression();
        m_tokens.expect(u")");
        const Expr member = m_locals.push_back(m_package.local(name, m_package[list.type].parts[0]));
        return ir::forEach(member, std::move(list), block());
    }

    Block countingLoop() {
        m_tokens.expect(u"(");
        Block first = statement();
        Expr condition = expression();
        m_tokens.expect(u";");
        Block step = simpleStatement();
        m_tokens.expect(u")");
        return std::move(first) + ir::loopWhile(std::move(condition), block() + std::move(step));
    }

    Block simpleStatement() {
        if (m_tokens.accept(u"return"))
            return ir::give(m_tokens.peek() == ";" ? Expr() : expression(m_result));
        if (m_tokens.accept(u"const") || m_tokens.accept(u"let"))
            return newLocal();
        // A base class has no constructor of its own, so each language does this by itself.
        if (m_tokens.accept(u"super")) {
            arguments({});
            return {};
        }
        Expr target = expression();
        if (m_tokens.accept(u"="))
            return assignment(target, expression(target.type));
        if (m_tokens.accept(u"+="))
            return assignment(target, ir::plus(target, expression()));
        if (m_tokens.accept(u"-="))
            return assignment(target, ir::minus(target, expression()));
        return ir::evaluate(std::move(target));
    }

    /// The counter of a loop outlasts it, so the next loop takes it over.
    Block newLocal() {
        const QString name = m_tokens.take();
        const Type declared = m_tokens.accept(u":") ? m_tokens.takeType(m_package) : Type(Base::Nothing);
        m_tokens.expect(u"=");
        Expr value = expression(declared);
        if (const std::optional<Expr> earlier = findLocal(name))
            return assignment(*earlier, std::move(value));
        const Type type = declared == Base::Nothing ? value.type : declared;
        return declaration(m_locals.push_back(m_package.local(name, type)), std::move(value));
    }

    std::optional<Expr> findLocal(const QString& name) const {
        const auto found =
            std::ranges::find(m_locals, name, [this](const Expr& one) { return m_package.symbols[one.index].name; });
        return found == m_locals.end() ? std::nullopt : std::optional(*found);
    }

    Expr bracketed(Type wanted = Base::Nothing) {
        m_tokens.expect(u"(");
        Expr inner = expression(wanted);
        m_tokens.expect(u")");
        return inner;
    }

    Expr binary(int level, Type wanted) {
        using enum Operator;
        static const QList<QHash<QString, Operator>> levels{
            {{"||", Or}},
            {{"&&", And}},
            {{"==", Equal}, {"!=", NotEqual}, {"<", Less}, {"<=", LessEqual}, {">", Greater}, {">=", GreaterEqual}},
            {{"+", Add}, {"-", Subtract}},
            {{"*", Multiply}, {"/", Divide}}};
        if (level == levels.size())
            return unary(wanted);
        Expr left = binary(level + 1, wanted);
        while (levels[level].contains(m_tokens.peek())) {
            const Operator sign = levels[level][m_tokens.take()];
            if (m_tokens.accept(u"null"))
                left = builtin(sign == Equal ? Builtin::IsMissing : Builtin::Exists, Base::Bool, {left});
            else if (sign == Add && left.type == Base::Text)
                left = builtin(Builtin::Join, Base::Text, {left, binary(level + 1, left.type)});
            else
                left = ir::operation(sign, {left, binary(level + 1, left.type)});
        }
        return left;
    }

    Expr unary(Type wanted) {
        if (m_tokens.accept(u"!"))
            return ir::negated(unary(Base::Bool));
        if (m_tokens.accept(u"-"))
            return ir::operation(Operator::Negate, {unary(Base::Number)});
        Expr value = primary(wanted);
        while (true) {
            if (m_tokens.accept(u".")) {
                value = memberOf(value, m_tokens.take());
            } else if (m_tokens.accept(u"[")) {
                value = elementOf(m_package, value, expression());
                m_tokens.expect(u"]");
            } else if (m_tokens.peek() == "(") {
                const std::vector<Type> parts = m_package[value.type].parts;
                value = builtin(Builtin::Invoke, parts.back(), after(value, arguments(parts)));
            } else {
                return value;
            }
        }
    }

    static ThinVector<Expr> after(const Expr& first, ThinVector<Expr> rest) {
        rest.insert(rest.begin(), first);
        return rest;
    }

    ThinVector<Expr> arguments(const std::vector<Type>& wanted) {
        ThinVector<Expr> values;
        m_tokens.forEachItem(u"(", u")", [&] {
            values.push_back(expression(values.size() < wanted.size() ? wanted[values.size()] : Base::Nothing));
        });
        return values;
    }

    ThinVector<Expr> argumentsOf(int method) {
        std::vector<Type> wanted;
        if (method != none)
            std::ranges::transform(m_package.symbols[method].parameters, std::back_inserter(wanted), &Expr::type);
        return arguments(wanted);
    }

    Expr memberOf(const Expr& object, const QString& name) {
        if (object.type == Base::Position)
            return ir::primitive(name == "x" ? Primitive::XOf : Primitive::YOf, {object});
        if (m_package.is(object.type, Kind::List) || m_package.is(object.type, Kind::Map))
            return ofContainer(object, name);
        const int member = m_package.member(object.type, name);
        const bool isMethod = m_package.symbols[member].kind == Symbol::Kind::Method;
        return m_package.use(member, object, isMethod ? argumentsOf(member) : ThinVector<Expr>());
    }

    Expr ofContainer(const Expr& container, const QString& name) {
        if (name == "length")
            return builtin(Builtin::Length, Base::Number, {container});
        const Type element = m_package[container.type].parts[0];
        const ThinVector<Expr> all = after(container, arguments({element, element}));
        if (name == "splice")
            return builtin(Builtin::RemoveAt, Base::Nothing, {all[0], all[1]});
        if (name == "has" || name == "get")
            return name == "has" ? builtin(Builtin::Has, Base::Bool, all) : builtin(Builtin::Get, element, all);
        static const QHash<QString, Builtin> changes{
            {"push", Builtin::Push}, {"set", Builtin::Set}, {"delete", Builtin::Delete}};
        if (!changes.contains(name))
            m_tokens.fail("no language has to know " + name);
        return builtin(changes[name], Base::Nothing, all);
    }

    Expr lambda() {
        const QScopedValueRollback outer(m_locals);
        ThinVector<Expr> parts = m_tokens.takeParameters(m_package);
        std::vector<Type> types;
        types.reserve(parts.size());
        for (const Expr& parameter : parts)
            types.push_back(m_locals.push_back(parameter).type);
        const Type result = m_tokens.accept(u":") ? m_tokens.takeType(m_package) : Type(Base::Nothing);
        m_tokens.expect(u"=>");
        parts.push_back(expression(result));
        return builtin(Builtin::Lambda, m_package.callbackOf(types, result), std::move(parts));
    }

    Expr primary(Type wanted) {
        if (m_tokens.peek() == "(")
            return m_tokens.peek(1) == ")" || m_tokens.peek(2) == ":" ? lambda() : bracketed(wanted);
        if (m_tokens.peek() == "[") {
            ThinVector<Expr> elements;
            m_tokens.forEachItem(u"[", u"]", [&] { elements.push_back(expression(m_package[wanted].parts[0])); });
            return builtin(Builtin::NewList, wanted, std::move(elements));
        }
        const QString word = m_tokens.take();
        if (word == "new")
            return construction(wanted);
        if (word == "this")
            return builtin(Builtin::This, m_owner);
        if (word == "null")
            return zeroOf(wanted);
        if (word == "true" || word == "false")
            return ir::truth(word == "true");
        if (word == "Infinity" || word == "NaN")
            return ir::number(word == "NaN" ? std::nan("") : HUGE_VAL);
        if (word.front() == '"')
            return m_package.text(word.mid(1).chopped(1).replace("\\n", "\n"));
        return word.front().isDigit() ? ir::number(word.toDouble()) : named(word);
    }

    Expr construction(Type wanted) {
        const QString name = m_tokens.take();
        if (name == "Map")
            return builtin(Builtin::NewMap, wanted, arguments({}));
        const Type type = m_package.typeNamed(name);
        return builtin(Builtin::New, type, argumentsOf(m_package.constructorOf(type)));
    }

    Expr named(const QString& name) {
        static const QHash<QString, Primitive> primitives{{"floor", Primitive::Floor}, {"abs", Primitive::Abs},
                                                          {"min", Primitive::Min},     {"max", Primitive::Max},
                                                          {"sqrt", Primitive::Sqrt},   {"pointAt", Primitive::PointAt}};
        static const QHash<QString, std::pair<Builtin, Base>> functions{
            {"cos", {Builtin::Cos, Base::Number}},
            {"isANumber", {Builtin::IsANumber, Base::Bool}},
            {"randomFraction", {Builtin::RandomFraction, Base::Number}},
            {"textOf", {Builtin::TextOf, Base::Text}},
            {"numberIn", {Builtin::NumberIn, Base::Number}},
            {"heightOf", {Builtin::HeightOf, Base::Number}},
            {"raised", {Builtin::Raised, Base::Position}},
            {"refuse", {Builtin::Refuse, Base::Nothing}},
            {"nameOf", {Builtin::NameOf, Base::Text}}};
        if (const std::optional<Expr> local = findLocal(name))
            return *local;
        if (name == "given") {
            const ThinVector<Expr> both = arguments({});
            return builtin(Builtin::Given, both[0].type, both);
        }
        if (primitives.contains(name))
            return ir::primitive(primitives[name], arguments({}));
        if (functions.contains(name))
            return builtin(functions[name].first, functions[name].second, arguments({}));
        const Type type = m_package.typeNamed(name);
        m_tokens.expect(u".");
        const QString member = m_tokens.take();
        return m_package.is(type, Kind::Enum) ? m_package.valueOf(type, member) : memberOf(zeroOf(type), member);
    }

    Package& m_package;
    Tokens m_tokens;
    Type m_owner;
    Type m_result;
    ThinVector<Expr> m_locals; ///< Those in scope.
};

} // namespace

Block readBody(Package& package, Tokens tokens, Type owner, const Symbol& method) {
    return BodyReader(package, std::move(tokens), owner, method).block();
}

Expr readInitial(Package& package, Tokens tokens, Type type) {
    return BodyReader(package, std::move(tokens), {}, {}).expression(type);
}

} // namespace sandtable::codegen::classes
