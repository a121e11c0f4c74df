#pragma once

#include "codegen/printer.h"

namespace sandtable::codegen {

/// For the languages in which a machine is one class, with a method for each function.
class ClassPrinter : public Printer {
public:
    /// `reserved` are the language's keywords, and the names that its frame uses.
    ClassPrinter(const Module& module, Syntax syntax, const QString& reserved, Letters letters);

    const QString& className() const { return m_className; }

protected:
    /// "decidePatrol", "patrolToAttack", "readOwnHealth".
    QString methodName(const FunctionName& name);
    /// The language's way to write a method's name that is given in camel case.
    virtual QString styled(const QString& name) const { return name; }
    /// For each verb that is dispatched, a method `run<Verb>`. `wrapper` has `$name$` and `$cases$`, and `branch` has
    /// `$state$` and `$call$`.
    QString dispatchers(const QString& wrapper, const QString& branch);
    QString dispatcherName(const QString& verb) const { return styled("run" + capitalised(verb)); }
    /// Everything but the public functions.
    QString privateDefinitions();
    std::vector<const Function*> functionsOf(Family family) const;
    /// A scope of its own, in which the reserved words are taken.
    Identifiers newScope(const QString& alsoTaken = {}) const {
        return Identifiers(m_reserved + ' ' + alsoTaken, m_letters);
    }
    Identifiers& members() { return m_members; }

private:
    QString m_reserved;
    Letters m_letters;
    Identifiers m_members;
    QString m_className;
};

} // namespace sandtable::codegen
