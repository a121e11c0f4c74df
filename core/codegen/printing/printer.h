#pragma once

#include "codegen/printing/text.h"
#include "codegen/recording.h"

namespace sandtable::codegen {

/// In a pattern, `$1$` is the first operand as an argument, and `$(1)$` the same in brackets unless it binds more
/// tightly than `and`.
struct Spelling {
    Spelling(const char* ofPattern = "", std::optional<Operator> like = {}) : pattern(ofPattern), bindsLike(like) {}
    Spelling(QString ofPattern) : pattern(std::move(ofPattern)) {}

    QString pattern;
    std::optional<Operator> bindsLike; ///< Nothing if it never needs brackets.
};

/// How a language spells statements and operators. In patterns, `$1$` is the first part, and so on.
struct Syntax {
    QString reserved; ///< Keywords, and the names that the language's runtime file uses.
    Letters letters = Letters::AnyScript;
    QString comment = "//";
    QString terminator = ";";
    QString declare; ///< name, value, type
    QString discard; ///< A value that is worked out only for what that asks of the host.
    QString ifThen = "if ($1$) {";
    QString elseIf = "} else if ($1$) {";
    QString otherwise = "} else {";
    QString whileDo = "while ($1$) {";
    QString forEachState;  ///< variable, list
    QString forEachMember; ///< variable, group or spots, the variable's type
    QString end = "}";     ///< Empty where indentation ends a block.
    QString emptyBlock;
    bool hasSwitch = true;
    QString logicalOr = "||";
    QString logicalAnd = "&&";
    QString logicalNot = "!";
    QString equal = "==";
    QString notEqual = "!=";
    QString never;
    Spelling choose{"$(1)$ ? $(2)$ : $(3)$", Operator::Or};
    Spelling floor;
    Spelling abs;
    Spelling min;
    Spelling max;
    Spelling sqrt;
    Spelling xOf = "$1$.x";
    Spelling yOf = "$1$.y";
    Spelling pointAt;
    QString element;    ///< array, a place in it from 0
    int firstIndex = 0; ///< Of an array.
    QString newArray;   ///< length, the type of an element
    QString claimsType;
    QString random; ///< The body of that method in the host's skeleton, as are the next three.
    QString getShared = "return initial;";
    QString setShared;
    QString claims; ///< With `$1$` for the machine's class.
    /// An empty pattern prints nothing.
    Spelling (*foreign)(Foreign which) = nullptr;
};

/// What printing a module has in common in all languages.
class Printer {
public:
    Printer(const Module& module, Syntax syntax);
    virtual ~Printer() = default;

    const QString& className() const { return m_className; }
    QString print(const Expr& expression);
    virtual QString print(const Block& block);
    virtual QString literalCode(const Literal& value, Type type) = 0;
    /// Whole lines, each ending in a line break, whatever the text holds.
    QString comment(const QString& text);

protected:
    /// One condition of an `if`, and its lines.
    using Branch = std::pair<QString, QString>;

    /// One of the machine's private values.
    virtual QString memberCode(const QString& identifier) = 0;
    /// A field that has a group.
    virtual QString entryCode(const FieldCode& field) = 0;
    virtual QString callCode(int function, const QStringList& arguments) = 0;
    virtual QString hostCode(const Expr& call) = 0;
    /// Up to where the body begins.
    virtual QString heading(int function) = 0;
    virtual QString typeCode(Type /*type*/) { return {}; }
    virtual QString operationCode(const Expr& node);
    virtual Spelling spellingOf(const Expr& node);
    virtual QString branchesCode(const QList<Branch>& branches, const QString& otherwise);
    virtual QString switchCode(const Statement& switching);
    virtual QString commentLine(const QString& line) { return line; }
    /// The language's way to write an identifier that is given in camel case.
    virtual QString styled(const QString& name) const { return name; }
    /// A private function's or value's.
    virtual QString privateName(const QString& name) const { return styled(name); }

    QString statement(const Statement& statement);
    QString nested(const Block& block);
    QString operand(const Expr& expression, int loosestBare);
    QStringList operands(const Expr& node);
    QString zeroCode(Type type) { return literalCode(m_module.zeroOf(type), type); }
    QString textCode(const QString& text) { return literalCode(text, Base::Text); }
    QString stateCode(int state) { return literalCode(ir::nameOfState(*m_module.program, state), ir::stateType); }
    /// All, or the innermost. A machine without states has the top.
    QStringList statesCode(bool onlyLeaves);

    const Function& function(int index) const { return m_module.code.functions[index]; }
    /// Each comes after those that it calls.
    const std::vector<int>& functions() const { return m_functions; }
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
        return Identifiers(m_syntax.reserved + ' ' + alsoTaken, m_syntax.letters);
    }
    Identifiers& members() { return m_members; }
    const Module& module() const { return m_module; }
    Syntax& syntax() { return m_syntax; }
    int depth() const { return m_depth; }

private:
    QString condition(const Expr& expression);
    QString variableCode(int variable);
    QString identifierOf(const ir::Variable& variable, const QString& key, Identifiers& scope, bool isPrivate);
    QString fieldIdentifier(int field);
    QString spelled(const Expr& node);
    QString elementPattern(const Expr& place) const;
    QString ending() const { return m_syntax.end.isEmpty() ? QString() : m_syntax.end + '\n'; }

    const Module& m_module;
    Syntax m_syntax;
    std::vector<int> m_functions;
    Identifiers m_members;
    Identifiers m_locals;
    QString m_className;
    int m_depth = 1;
};

/// What a host skeleton says about itself.
QString hostBanner(const Module& module);

} // namespace sandtable::codegen
