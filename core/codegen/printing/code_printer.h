#pragma once

#include "codegen/interface/module.h"
#include "codegen/printing/text.h"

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
    bool hasShortBranches = false; ///< Whether a branch of one short statement shares the line of its condition.
    bool hasIntegers = false;      ///< Whether arithmetic on whole numbers is done in integers, which wrap round.
    bool discardsResults = false;  ///< Whether `discard` also takes what a call gives.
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

/// Prints expressions and statements. What their names and constants stand for is left to a derived class.
class CodePrinter {
public:
    explicit CodePrinter(Syntax syntax) : m_syntax(std::move(syntax)) {}
    virtual ~CodePrinter() = default;

    virtual QString print(const Expr& expression) = 0;
    virtual QString print(const Block& block);
    /// Whole lines, each ending in a line break, whatever the text holds.
    QString comment(const QString& text);
    virtual QString typeCode(Type /*type*/) { return {}; }

protected:
    /// One condition of an `if`, and its lines.
    using Branch = std::pair<QString, QString>;
    /// That of what never needs brackets.
    static constexpr int simplePrecedence = 9;

    virtual QString operationCode(const Expr& node);
    /// Of a Primitive or a Foreign.
    virtual Spelling spellingOf(const Expr& node);
    virtual QString switchCode(const Statement& switching);
    virtual QString commentLine(const QString& line) { return line; }
    virtual bool hasEffects(const Expr& /*expression*/) const { return true; }

    QString statement(const Statement& statement);
    QString nested(const Block& block);
    QString branchesCode(const QList<Branch>& branches, const QString& otherwise) const;
    QString spelled(const Expr& node);
    QString operand(const Expr& expression, int loosestBare);
    QStringList operands(const Expr& node);
    QString ending() const { return m_syntax.end.isEmpty() ? QString() : m_syntax.end + '\n'; }
    const Syntax& syntax() const { return m_syntax; }
    Syntax& syntax() { return m_syntax; }

private:
    QString condition(const Expr& expression);
    QString elementPattern(const Expr& place) const;
    std::optional<QString> shortBranches(const QList<Branch>& branches, const QString& otherwise) const;
    std::optional<QString> inReals(const Expr& node);

    Syntax m_syntax;
    int m_depth = 1;
};

} // namespace sandtable::codegen
