#include "expr/lexer.h"

#include "base/tr.h"

namespace sandtable::expr {
namespace {

struct Spelling {
    QStringView text;
    Operator op = Operator::Or;
    TokenKind kind = TokenKind::Operator;
};

// Longer spellings come first. The last row is what word processors make of the others.
constexpr Spelling spellings[] = {
    {u"||", Operator::Or},
    {u"&&", Operator::And},
    {u"==", Operator::Equal},
    {u"!=", Operator::NotEqual},
    {u"~=", Operator::NotEqual},
    {u"<>", Operator::NotEqual},
    {u"<=", Operator::LessEqual},
    {u">=", Operator::GreaterEqual},
    {u"<", Operator::Less},
    {u">", Operator::Greater},
    {u"!", Operator::Not},
    {u"+", Operator::Add},
    {u"-", Operator::Subtract},
    {u"*", Operator::Multiply},
    {u"/", Operator::Divide},
    {u"%", Operator::Modulo},
    {u"=", Operator::Equal, TokenKind::Equals},
    {.text = u"(", .kind = TokenKind::Open},
    {.text = u")", .kind = TokenKind::Close},
    {.text = u",", .kind = TokenKind::Comma},
    {.text = u".", .kind = TokenKind::Dot},
    {u"≤", Operator::LessEqual},
    {u"≥", Operator::GreaterEqual},
    {u"≠", Operator::NotEqual},
    {u"−", Operator::Subtract},
};

bool isAsciiDigit(QChar character) {
    return character >= '0' && character <= '9';
}

/// What may close a text that this character opens; nothing if it opens none.
QStringView closersOf(QChar opener) {
    switch (opener.unicode()) {
    case u'"': return u"\"";
    case u'\'': return u"'";
    case u'`': return u"`";
    case u'“':
    case u'„': return u"”“";
    case u'‘': return u"’";
    default: return {};
    }
}

} // namespace

bool isNameCharacter(QChar character) {
    return character.isLetterOrNumber() || character.isMark() || character.isSurrogate() || character == '_';
}

bool isName(const QString& text) {
    const Token token = Lexer(text).next();
    return token.kind == TokenKind::Name && token.text == text;
}

Token Lexer::next() {
    while (peek().isSpace())
        ++m_at;
    const int begin = m_at;
    Token token;
    if (m_at >= m_source.size())
        token.kind = TokenKind::End;
    else if (isAsciiDigit(peek()) || (peek() == '.' && isAsciiDigit(peek(1))))
        token = number();
    else if (isNameCharacter(peek()))
        token = word();
    else if (!closersOf(peek()).isEmpty())
        token = text();
    else
        token = symbol();
    token.span = {begin, m_at};
    return token;
}

QChar Lexer::peek(int ahead) const {
    return m_at + ahead < m_source.size() ? m_source[m_at + ahead] : QChar();
}

void Lexer::skipDigits() {
    while (isAsciiDigit(peek()))
        ++m_at;
}

Token Lexer::number() {
    const int begin = m_at;
    skipDigits();
    if (peek() == '.') {
        ++m_at;
        skipDigits();
    }
    const int sign = peek(1) == '-' || peek(1) == '+' ? 1 : 0;
    if (peek().toLower() == 'e' && isAsciiDigit(peek(1 + sign))) {
        m_at += 1 + sign;
        skipDigits();
    }
    bool fits = false;
    const double value = m_source.mid(begin, m_at - begin).toDouble(&fits);
    if (!fits)
        return {.kind = TokenKind::Invalid, .text = Tr::tr("This number is out of range.")};
    return {.kind = TokenKind::Number, .number = value};
}

Token Lexer::word() {
    const int begin = m_at;
    while (isNameCharacter(peek()))
        ++m_at;
    const QString name = m_source.mid(begin, m_at - begin);
    const QString lower = name.toLower();
    if (lower == u"and")
        return {.kind = TokenKind::Operator, .op = Operator::And};
    if (lower == u"or")
        return {.kind = TokenKind::Operator, .op = Operator::Or};
    if (lower == u"not")
        return {.kind = TokenKind::Operator, .op = Operator::Not};
    if (lower == u"true" || lower == u"false")
        return {.kind = TokenKind::Truth, .number = lower == u"true" ? 1.0 : 0.0};
    return {.kind = TokenKind::Name, .text = name};
}

Token Lexer::text() {
    const QStringView closers = closersOf(m_source.at(m_at++));
    QString contents;
    while (m_at < m_source.size()) {
        QChar character = m_source.at(m_at++);
        if (closers.contains(character))
            return {.kind = character == '`' ? TokenKind::Name : TokenKind::Text, .text = contents};
        if (character == '\\') {
            // Any other backslash stays, so a Windows path means what it says.
            const qsizetype escape = QStringView(u"nrt\\\"'`").indexOf(peek());
            if (escape >= 0) {
                character = QStringView(u"\n\r\t\\\"'`")[escape];
                ++m_at;
            }
        }
        contents += character;
    }
    return {.kind = TokenKind::Invalid, .text = Tr::tr("This text has no closing quote.")};
}

Token Lexer::symbol() {
    for (const Spelling& spelling : spellings) {
        if (QStringView(m_source).mid(m_at).startsWith(spelling.text)) {
            m_at += static_cast<int>(spelling.text.size());
            return {.kind = spelling.kind, .op = spelling.op};
        }
    }
    return {.kind = TokenKind::Invalid, .text = Tr::tr("“%1” has no meaning here.").arg(m_source.at(m_at++))};
}

} // namespace sandtable::expr
