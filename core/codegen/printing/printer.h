#pragma once

#include "codegen/printing/code_printer.h"
#include "codegen/recording.h"

namespace sandtable::codegen {

/// What printing a module has in common in all languages.
class Printer : public CodePrinter {
public:
    Printer(const Module& module, Syntax syntax);

    const QString& className() const { return m_className; }
    using CodePrinter::print;
    QString print(const Expr& expression) override;
    virtual QString literalCode(const Literal& value, Type type) = 0;

protected:
    /// One of the machine's private values.
    virtual QString memberCode(const QString& identifier) = 0;
    /// A field that has a group.
    virtual QString entryCode(const FieldCode& field) = 0;
    virtual QString callCode(int function, const QStringList& arguments) = 0;
    virtual QString hostCode(const Expr& call) = 0;
    /// Up to where the body begins.
    virtual QString heading(int function) = 0;
    bool hasEffects(const Expr& expression) const override { return ir::hasEffects(m_module.code, expression); }
    /// The language's way to write an identifier that is given in camel case.
    virtual QString styled(const QString& name) const { return name; }
    /// A private function's or value's.
    virtual QString privateName(const QString& name) const { return styled(name); }

    QString zeroCode(Type type) { return literalCode(m_module.zeroOf(type), type); }
    QString textCode(const QString& text) { return literalCode(text, Base::Text); }
    QString stateCode(int state) { return literalCode(ir::nameOfState(*m_module.program, state), ir::stateType); }
    /// All, or the innermost. A machine without states has the top.
    QStringList statesCode(bool onlyLeaves);

    const Function& function(int index) const { return m_module.code.functions[index]; }
    /// Each comes after those that it calls.
    const std::vector<int>& functions() const { return m_module.usage.functions; }
    bool isPublic(int function) const;
    bool isSender(int function) const { return std::ranges::count(m_module.senders, function) > 0; }
    /// For languages in which `send` is the only way to an event's sender.
    bool isInterface(int function) const { return isPublic(function) && !isSender(function); }
    QString functionName(int function);
    /// From here on, locals are those of this function.
    void beginFunction();
    /// One of the printer's own.
    QString ownLocal(const QString& wanted) { return m_locals.of("own " + wanted, wanted); }
    QStringList parameterNames(int function);
    virtual QString definition(int function);
    /// With a blank line after each, and the states' in document order.
    QString definitions(const std::function<bool(int)>& isWanted);

    /// A private field, or a variable that functions share.
    struct Member {
        QString identifier;
        Type type;
        QString initial;
        int length = 0; ///< Of an array.
    };
    std::vector<Member> privateMembers();
    std::vector<FieldCode> fieldsIn(const QString& group) const;
    /// Writes an entry of a table, from a name and a value's code.
    using Entry = std::function<QString(const QString& name, const QString& value)>;
    /// For languages that keep a group of fields in a table: each group's name, and its entries.
    QList<std::pair<QString, QStringList>> groupsCode(const Entry& entry);
    /// Each state with its parent, beginning with the top.
    QStringList parentEntries(const Entry& entry);
    /// What a method of the host's skeleton does. Patterns have its parameters as `$1$` and so on.
    QString skeletonBody(const HostMethod& method, const QStringList& parameters);
    /// The elements of Foreign::Sines, a few to a line.
    QString sinesCode();
    /// The parts of the runtime file that the machine needs.
    QSet<QString> features() const;

    /// What the runtime file's parts for the recorder are filled with, if it has one.
    QHash<QString, QString> recordingCode(const QString& recorderFile);
    /// The machine's name and note, a warning not to edit the file, and the states' notes.
    QString banner();
    QString stateNotes() const;
    /// "name(a, b) -> number: help" for each thing that the host supplies.
    QString hostSummary(const std::function<QString(const QString&)>& spell = {});
    /// The longest signature of each name, for languages without overloads.
    std::vector<HostMethod> distinctHostMethods() const;
    QString typeName(Type type) const;
    /// `pattern` for each shared variable, with `$name$`, and `$question$` and `$write$` to call the host.
    QString sharedCode(const QString& pattern);
    /// For languages that compare positions by identity: makes a parameter and its default the same object.
    QString defaultsCode();

    /// A scope of its own, in which the reserved words are taken.
    Identifiers newScope(const QString& alsoTaken = {}) const {
        return Identifiers(syntax().reserved + ' ' + alsoTaken, syntax().letters);
    }
    Identifiers& members() { return m_members; }
    const Module& module() const { return m_module; }

private:
    QString variableCode(int variable);
    QString identifierOf(const ir::Variable& variable, const QString& key, Identifiers& scope, bool isPrivate);
    QString fieldIdentifier(int field);

    const Module& m_module;
    Identifiers m_members;
    Identifiers m_noLocals; ///< The scope with which each function begins.
    Identifiers m_locals;
    QString m_className;
};

/// What a host skeleton says about itself.
QString hostBanner(const Module& module);

} // namespace sandtable::codegen
