#include "codegen/class_printer.h"

namespace sandtable::codegen {
namespace {

/// The class's own members, in both cases that languages give them.
QString ownMembers(const Module& module) {
    QStringList names =
        module.groups() + QStringList{"parameters",      "variables", "send",       "fireChosen", "converters",
                                      "savedGame",       "isSaved",   "refuseWith", "savedValue", "convertThing",
                                      "convertThingBack"};
    for (const Function& function : module.functions)
        if (function.name.family <= Family::Public)
            names << function.name.verb;
    for (const QString& verb : module.dispatchedVerbs())
        names << "run" + capitalised(verb);
    for (const QString& name : QStringList(names))
        names << capitalised(name);
    return names.join(' ');
}

} // namespace

ClassPrinter::ClassPrinter(const Module& module, Syntax syntax, const QString& reserved, Letters letters)
    : Printer(module, std::move(syntax)), m_reserved(reserved), m_letters(letters),
      m_members(reserved + ' ' + ownMembers(module), letters),
      m_className(m_members.fresh(capitalised(Identifiers().fresh(module.name)))) {}

QString ClassPrinter::methodName(const FunctionName& name) {
    if (name.family <= Family::Public)
        return styled(name.verb);
    const bool isTransition = name.verb.startsWith("to");
    const QString wanted = isTransition ? name.subject.left(1).toLower() + name.subject.mid(1) + ' ' + name.verb
                                        : name.verb + ' ' + name.subject;
    return m_members.of(name.key(), styled(Identifiers({}, m_letters).fresh(wanted)));
}

QString ClassPrinter::dispatchers(const QString& wrapper, const QString& branch) {
    QString code;
    for (const QString& verb : module().dispatchedVerbs()) {
        QString cases;
        for (const Function* function : functionsOf(Family::State))
            if (function->name.verb == verb)
                cases.prepend(filled(branch, {{"state", literalCode(function->name.subject, module().stateType())},
                                              {"call", callCode(function->name, {})}}));
        code += filled(wrapper, {{"name", dispatcherName(verb)}, {"cases", cases}}) + '\n';
    }
    return code;
}

QString ClassPrinter::privateDefinitions() {
    const QString states = definitions({Family::State});
    return states + comment("==== How it runs ====") + '\n' +
           definitions({Family::Read, Family::Share, Family::Helper, Family::Runtime});
}

std::vector<const Function*> ClassPrinter::functionsOf(Family family) const {
    std::vector<const Function*> found;
    for (const Function& function : module().functions)
        if (function.name.family == family)
            found.push_back(&function);
    return found;
}

} // namespace sandtable::codegen
