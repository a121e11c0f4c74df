#pragma once

#include "expr/syntax.h"

namespace sandtable::expr {

enum class TokenKind { End, Invalid, Number, Text, Name, Truth, Operator, Equals, Open, Close, Comma, Dot };

struct Token {
    TokenKind kind = TokenKind::End;
    Span span;
    QString text; ///< A name, the contents of a literal, or what is wrong with an invalid token.
    double number = 0;
    Operator op = Operator::Or;
};

/// Cuts source text into tokens, one at a time. After the last it gives End for ever.
class Lexer {
public:
    explicit Lexer(QString source) : m_source(std::move(source)) {}
    Token next();

private:
    QChar peek(int ahead = 0) const;
    void skipDigits();
    Token number();
    Token word();
    Token text();
    Token symbol();

    QString m_source;
    int m_at = 0;
};

} // namespace sandtable::expr
