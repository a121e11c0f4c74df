#include "expr/lexer.h"

namespace sandtable::expr {
namespace {

/// Without a copy, which would make a long text with many mistakes slow.
QString restOf(const QString& source, int from) {
    return QString::fromRawData(source.constData() + from, source.size() - from);
}

std::optional<int> nextName(const QString& source, int from) {
    Lexer lexer(restOf(source, from));
    for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next())
        if (token.kind == TokenKind::Name)
            return from + token.span.begin;
    return std::nullopt;
}

} // namespace

std::vector<Node> parseLeniently(const QString& source, bool isStatement) {
    std::vector<Node> parts;
    for (std::optional<int> from = 0; from;) {
        const int offset = *from;
        const QString rest = restOf(source, offset);
        Parsed parsed = isStatement && parts.empty() ? parseStatement(rest) : parseExpression(rest);
        int read = offset;
        forEachNode(parsed.tree, [&](Node& node) {
            for (Span* span : {&node.span, &node.nameSpan})
                *span = {span->begin + offset, span->end + offset};
            if (node.kind == Kind::Name || node.kind == Kind::Member || node.kind == Kind::Text)
                read = std::max(read, node.nameSpan.end);
            // A name that is all of `rest` would go on pointing into `source`.
            node.text.detach();
        });
        parts.push_back(std::move(parsed.tree));
        from = parsed.mistake ? nextName(source, read) : std::nullopt;
    }
    return parts;
}

} // namespace sandtable::expr
