#include "codegen/classes/tokens.h"

#include <QRegularExpression>

namespace sandtable::codegen::classes {

Tokens::Tokens(const QString& text) {
    static const QRegularExpression token(
        R"(/\*\*(.*?)\*/|//[^\n]*|(\x22[^\x22\n]*\x22|\d[\d.e]*|\w+|[=!<>+-]=|=>|&&|\|\||\S))",
        QRegularExpression::DotMatchesEverythingOption);
    QString comment;
    for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
        if (match.hasCaptured(2))
            m_tokens.push_back({match.captured(2), std::exchange(comment, {})});
        else
            comment = match.captured(1).simplified();
    }
}

QString Tokens::take() {
    if (atEnd())
        fail("the source ends too early");
    return m_tokens[m_next++].text;
}

bool Tokens::accept(QStringView text) {
    const bool isThere = peek() == text;
    m_next += isThere ? 1 : 0;
    return isThere;
}

void Tokens::expect(QStringView text) {
    if (!accept(text))
        fail("expected " + text.toString());
}

void Tokens::skipBrackets() {
    int depth = 0;
    do {
        const QString text = take();
        depth += text == "{" ? 1 : text == "}" ? -1 : 0;
    } while (depth > 0);
}

void Tokens::forEachItem(QStringView open, QStringView close, const std::function<void()>& read) {
    expect(open);
    while (!accept(close)) {
        read();
        if (peek() != close)
            expect(u",");
    }
}

Type Tokens::takeType(Package& package) {
    static const QHash<QString, Base> plain{{"boolean", Base::Bool},
                                            {"number", Base::Number},
                                            {"string", Base::Text},
                                            {"Position", Base::Position},
                                            {"void", Base::Nothing}};
    if (peek() == "(") {
        std::vector<Type> parameters;
        std::ranges::transform(takeParameters(package), std::back_inserter(parameters), &Expr::type);
        expect(u"=>");
        return package.callbackOf(parameters, takeType(package));
    }
    const QString name = take();
    if (name == "Map") {
        Type element;
        forEachItem(u"<", u">", [&] { element = takeType(package); });
        return package.mapOf(element);
    }
    const Type type = plain.contains(name) ? plain[name] : package.typeNamed(name);
    return accept(u"[") && accept(u"]") ? package.listOf(type) : type;
}

ThinVector<Expr> Tokens::takeParameters(Package& package) {
    ThinVector<Expr> parameters;
    forEachItem(u"(", u")", [&] {
        const QString name = take();
        expect(u":");
        parameters.push_back(package.local(name, takeType(package)));
    });
    return parameters;
}

void Tokens::fail(const QString& why) const {
    QStringList around;
    for (int ahead = -6; ahead < 6; ++ahead)
        around << peek(ahead);
    throw std::logic_error((why + ", in the runtime at: " + around.join(' ')).toStdString());
}

} // namespace sandtable::codegen::classes
