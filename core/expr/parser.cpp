#include "base/tr.h"
#include "expr/lexer.h"

namespace sandtable::expr {
namespace {

/// A Pratt parser. After the first mistake it sees only the end of the text, so every loop winds down.
class Parser {
public:
    explicit Parser(const QString& source) : m_source(source), m_lexer(source) { advance(); }

    Parsed expression() { return finish(operation(0)); }

    Parsed statement() {
        Node first = primary();
        if (first.kind != Kind::Name) {
            fail(Tr::tr("Write an action, such as Growl(), or an assignment, such as count = 1."), first.span);
        } else if (first.text == u"cancel" && !first.hasParentheses && atWord(u"send")) {
            Node cancel{.kind = Kind::Cancel, .span = first.span};
            adopt(cancel, primary());
            return finish(std::move(cancel));
        } else if (const bool assigns = m_token.kind == TokenKind::Equals && !first.hasParentheses;
                   assigns || (first.text == u"send" && atWord(u"after"))) {
            advance();
            Node joined{.kind = assigns ? Kind::Assignment : Kind::Delay, .span = first.span};
            adopt(joined, std::move(first));
            adopt(joined, operation(0));
            return finish(std::move(joined));
        }
        return finish(std::move(first));
    }

private:
    void advance() {
        m_previousEnd = m_token.span.end;
        if (!m_mistake)
            m_token = m_lexer.next();
        if (m_token.kind == TokenKind::Invalid)
            fail(m_token.text, m_token.span);
    }

    bool atWord(QStringView word) const { return m_token.kind == TokenKind::Name && m_token.text == word; }

    bool accept(TokenKind kind) {
        if (m_token.kind != kind)
            return false;
        advance();
        return true;
    }

    void fail(const QString& message, Span span) {
        if (!m_mistake)
            m_mistake = Mistake{Fault::Syntax, message, span};
        m_token.kind = TokenKind::End;
    }

    void failExpecting(const QString& wanted) {
        const Span span = m_token.span;
        if (m_token.kind == TokenKind::End)
            fail(Tr::tr("Expected %1 at the end.").arg(wanted), {std::max(0, m_previousEnd - 1), m_previousEnd});
        else
            fail(Tr::tr("Expected %1, but found “%2”.").arg(wanted, m_source.mid(span.begin, span.end - span.begin)),
                 span);
    }

    void checkLevels(int levels) {
        if (levels > limits::expressionLevels)
            fail(Tr::tr("The expression is nested deeper than the limit of %1 levels.").arg(limits::expressionLevels),
                 m_token.span);
    }

    Parsed finish(Node tree) {
        if (m_token.kind != TokenKind::End)
            failExpecting(Tr::tr("an operator such as “and”, or the end"));
        return {std::move(tree), m_mistake};
    }

    void adopt(Node& parent, Node operand) {
        parent.height = std::max(parent.height, operand.height + 1);
        parent.span.end = m_previousEnd;
        parent.operands.push_back(std::move(operand));
        checkLevels(parent.height);
    }

    bool atBinaryOperator() const {
        return m_token.kind == TokenKind::Equals ||
               (m_token.kind == TokenKind::Operator && m_token.op != Operator::Not);
    }

    Node operation(int tighterThan) {
        checkLevels(++m_depth);
        const int begin = m_token.span.begin;
        Node left = unary();
        while (atBinaryOperator() && precedenceOf(m_token.op) > tighterThan) {
            Node combined{.kind = Kind::Operation, .op = m_token.op, .span = {begin, begin}};
            advance();
            adopt(combined, std::move(left));
            adopt(combined, operation(precedenceOf(combined.op)));
            left = std::move(combined);
        }
        --m_depth;
        return left;
    }

    Node unary() {
        if (m_token.kind != TokenKind::Operator || (m_token.op != Operator::Not && m_token.op != Operator::Subtract))
            return primary();
        const Operator op = m_token.op == Operator::Not ? Operator::Not : Operator::Negate;
        Node node{.kind = Kind::Operation, .op = op, .span = m_token.span};
        advance();
        adopt(node, operation(precedenceOf(op)));
        return node;
    }

    Node primary() {
        Node node{.number = m_token.number, .text = m_token.text, .span = m_token.span, .nameSpan = m_token.span};
        if (accept(TokenKind::Truth)) {
            node.kind = Kind::Bool;
        } else if (accept(TokenKind::Number)) {
            node.kind = Kind::Number;
        } else if (accept(TokenKind::Text)) {
            node.kind = Kind::Text;
        } else if (accept(TokenKind::Name)) {
            node.kind = Kind::Name;
            if (accept(TokenKind::Dot))
                member(node);
            else if (accept(TokenKind::Open))
                arguments(node);
        } else if (accept(TokenKind::Open)) {
            node = operation(0);
            if (!accept(TokenKind::Close))
                failExpecting("“)”");
        } else {
            failExpecting(Tr::tr("a name or a value"));
        }
        return node;
    }

    void member(Node& node) {
        node.kind = Kind::Member;
        node.member = m_token.text;
        node.nameSpan = m_token.span;
        node.span.end = m_token.span.end;
        if (!accept(TokenKind::Name))
            failExpecting(Tr::tr("a name"));
    }

    void arguments(Node& call) {
        call.hasParentheses = true;
        if (m_token.kind != TokenKind::Close) {
            adopt(call, operation(0));
            while (accept(TokenKind::Comma))
                adopt(call, operation(0));
        }
        if (!accept(TokenKind::Close))
            failExpecting("“)”");
        call.span.end = m_previousEnd;
    }

    QString m_source;
    Lexer m_lexer;
    Token m_token;
    int m_previousEnd = 0;
    int m_depth = 0;
    std::optional<Mistake> m_mistake;
};

} // namespace

Parsed parseExpression(const QString& source) {
    return Parser(source).expression();
}

Parsed parseStatement(const QString& source) {
    return Parser(source).statement();
}

} // namespace sandtable::expr
