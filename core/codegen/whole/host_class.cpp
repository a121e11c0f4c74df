// The class Host: the runtime's words, and the document's inputs and actions.

#include "base/lists.h"
#include "codegen/whole/parts.h"

namespace sandtable::codegen {
namespace {

bool takes(const Symbol& method, const std::vector<Type>& arguments) {
    return method.kind == Symbol::Kind::Method && std::ranges::equal(method.parameters, arguments, {}, &Expr::type);
}

/// By default it says that it has been left alone.
int addOwnMethod(Package& package, Symbol method) {
    const Type host = package.typeNamed("Host");
    std::vector<Type> types;
    std::ranges::transform(method.parameters, std::back_inserter(types), &Expr::type);
    for (const int known : package[host].members)
        if (Symbol& other = package.symbols[known];
            other.name == method.name && other.type == method.type && takes(other, types)) {
            other.tags.insert(method.tags);
            return known;
        }
    method.body = ir::evaluate(package.use(builtin(Builtin::This, host), "usePreview", {package.text(method.name)}));
    if (method.type != Base::Nothing)
        method.body += ir::give(classes::zeroOf(method.type));
    return package.add(host, std::move(method));
}

QHash<QString, QString> tagFor(bool isOfTask, bool hasPreview) {
    return {{isOfTask ? "task" : hasPreview ? "previewed" : "unpreviewed", {}}};
}

} // namespace

QHash<QString, int> addOwnMethods(Whole& whole, const engine::Program& program) {
    QHash<QString, int> methods;
    const auto add = [&](Symbol method) {
        const QString name = method.name;
        method.kind = Symbol::Kind::Method;
        method.otherName = program.machine.name + ' ' + name;
        methods[name] = addOwnMethod(whole.package, std::move(method));
    };
    for (int index = 0; index < countOf(program.inputs); ++index) {
        const engine::Datum& input = program.inputs[index];
        add({.name = input.name,
             .type = classTypeOf(whole, program, input.type),
             .comment = program.declaredInput(index).note,
             .tags = tagFor(input.statusOf != none, input.preview != none)});
    }
    for (int index = 0; index < countOf(program.actions); ++index) {
        const Action declared = program.declaredAction(index);
        const engine::ActionCode& action = program.actions[index];
        Symbol method{.name = declared.name,
                      .comment = declared.note,
                      .tags = tagFor(action.cancels != none, action.preview.count > 0)};
        for (int at = 0; at < countOf(action.types); ++at)
            method.parameters.push_back(
                whole.package.local(declared.parameters[at].name, classTypeOf(whole, program, action.types[at])));
        add(std::move(method));
    }
    return methods;
}

int methodOfWord(const Package& package, Word word, const std::vector<Type>& arguments) {
    const QString& name = descriptorOf(word).name;
    const Type words = package.typeNamed("Words");
    for (const Type owner : {words, classes::typeAt(package[words].base)})
        for (const int member : package[owner].members)
            if (const Symbol& method = package.symbols[member];
                method.tags.value("word", method.name) == name && takes(method, arguments))
                return member;
    return none;
}

int deferredOrder(Package& package, int order) {
    const Type machine = package.typeNamed("Machine");
    const QString name = "order " + package.symbols[order].name;
    if (const int known = package.findMember(machine, name); known != none)
        return known;
    const Expr self = builtin(Builtin::This, machine);
    const ThinVector<Expr> parameters = package.symbols[order].parameters;
    const Expr effect = builtin(Builtin::Lambda, package.callbackOf({}, Base::Nothing),
                                {package.use(order, package.use(self, "host"), parameters)});
    return package.add(machine, {.kind = Symbol::Kind::Method,
                                 .name = name,
                                 .access = Access::Protected,
                                 .parameters = parameters,
                                 .body = ir::evaluate(package.use(self, "later", {effect}))});
}

void describeWords(Package& package) {
    for (const char* owner : {"Body", "Words"})
        for (const int member : package[package.typeNamed(owner)].members) {
            Symbol& method = package.symbols[member];
            const Descriptor* word = findWord(method.tags.value("word", method.name));
            if (word && method.comment.isEmpty())
                method.comment = word->help;
        }
}

} // namespace sandtable::codegen
