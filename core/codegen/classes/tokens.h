#pragma once

#include "codegen/classes/package.h"

namespace sandtable::codegen::classes {

/// A place in a source. A copy remembers the place.
class Tokens {
public:
    explicit Tokens(const QString& text);

    bool atEnd() const { return m_next == m_tokens.size(); }
    QString peek(int ahead = 0) const { return m_tokens.value(m_next + ahead).text; }
    /// The `/** */` before the next token.
    QString comment() const { return m_tokens.value(m_next).comment; }
    QString take();
    bool accept(QStringView text);
    void expect(QStringView text);
    /// Up to and with the closing bracket that matches the next token.
    void skipBrackets();
    /// Calls `read` for each item between brackets, which commas separate.
    void forEachItem(QStringView open, QStringView close, const std::function<void()>& read);
    Type takeType(Package& package);
    /// As new locals.
    ThinVector<Expr> takeParameters(Package& package);
    [[noreturn]] void fail(const QString& why) const;

private:
    struct Token {
        QString text;
        QString comment;
    };

    QList<Token> m_tokens;
    qsizetype m_next = 0;
};

} // namespace sandtable::codegen::classes
