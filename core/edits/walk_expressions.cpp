#include "edits/walk.h"

#include "expr/lexer.h"

#include <map>

namespace sandtable::edits {
namespace {

/// In the quotes that `written` has, if the lexer reads it back that way.
QString quotedLike(QStringView written, const QString& text) {
    QString plain = expr::quoted(text);
    if (written.front() == '"')
        return plain;
    QString inside = plain.mid(1).chopped(1).replace("\\\"", "\"");
    if (written.front() == written.back())
        inside.replace(written.front(), QString('\\') + written.front());
    QString alike = written.front() + inside + written.back();
    const expr::Token token = expr::Lexer(alike).next();
    return token.text == text && token.span.end == alike.size() ? alike : plain;
}

/// What stands for the names that a word's parameter takes.
QList<Symbol> namesTakenBy(const expr::Parameter& parameter) {
    if (parameter.refers == expr::Refers::Piece)
        return {{Sort::Piece}};
    return parameter.name == "skill" ? QList<Symbol>{{Sort::Skill}} : QList<Symbol>();
}

} // namespace

/// The names in one expression or statement. Each function gives where the node's value can come from, as a text.
class Walk::Expression {
public:
    using Node = expr::Node;
    using Sources = QList<Symbol>;

    Expression(Walk& walk, const Site& site, QString source)
        : m_walk(walk), m_symbols(walk.m_symbols), m_machine(walk.m_machine), m_site(site),
          m_source(std::move(source)) {}

    Sources visit(const Node& node) {
        switch (node.kind) {
        case expr::Kind::Text: return literal(node);
        case expr::Kind::Name: return call(node);
        case expr::Kind::Member: return member(node);
        case expr::Kind::Bool:
        case expr::Kind::Number:
        case expr::Kind::Operation:
        case expr::Kind::Assignment:
        case expr::Kind::Delay:
        case expr::Kind::Cancel: break;
        }
        const QList<Sources> operands = visitAll(node, 0);
        const bool compares = node.op == expr::Operator::Equal || node.op == expr::Operator::NotEqual;
        if (node.kind == expr::Kind::Assignment || compares)
            m_walk.takes(operands[0], operands[1]);
        if (compares)
            m_walk.takes(operands[1], operands[0]);
        return {};
    }

    QString rewritten() const {
        QString source = m_source;
        for (const auto& [begin, replacement] : m_replacements)
            source.replace(begin, replacement.first - begin, replacement.second);
        return source;
    }

private:
    QStringView written(expr::Span span) const { return QStringView(m_source).mid(span.begin, span.end - span.begin); }

    QList<Sources> visitAll(const Node& node, int first) {
        QList<Sources> sources;
        for (int index = first; index < countOf(node.operands); ++index)
            sources << visit(node.operands[index]);
        return sources;
    }

    template <class Visit>
    void inQuotes(const Node& node, const Visit& visit) {
        QString text = node.text;
        visit(text);
        if (text != node.text)
            m_replacements[node.nameSpan.begin] = {node.nameSpan.end, quotedLike(written(node.nameSpan), text)};
    }

    Sources literal(const Node& node) {
        Sources sources;
        inQuotes(node, [&](QString& text) { sources << m_walk.text(text); });
        return sources;
    }

    template <class Visit>
    void asName(expr::Span span, const QString& old, const Visit& visit) {
        QString name = old;
        visit(name);
        const bool likesBackticks = written(span).startsWith('`') && expr::isName(old);
        if (name != old)
            m_replacements[span.begin] = {span.end,
                                          likesBackticks && expr::isName(name) ? '`' + name + '`' : expr::spelt(name)};
    }

    Symbol local(int position) const {
        const int function = m_site.item.id;
        return position < m_symbols.scopeOf(m_machine).functions()[function].parameters.size()
                   ? valueOf({Sort::Function, m_machine, function}, position)
                   : Symbol{Sort::QueryMember, m_machine, function};
    }

    std::optional<Symbol> symbolFor(const expr::Binding& binding) const {
        using enum expr::SymbolKind;
        switch (binding.kind) {
        case Parameter: return Symbol{Sort::Parameter, m_machine, binding.index};
        case Variable: return m_symbols.declared(Sort::Variable, m_machine, binding.index);
        case Input: return m_symbols.declared(Sort::Input, m_machine, binding.index);
        case Action: return m_symbols.declared(Sort::Action, m_machine, binding.index);
        case Argument: return valueOf({Sort::Action, m_machine, m_site.item.id}, binding.index);
        case EnumValue: return m_symbols.enumValue(m_machine, binding.index, binding.member);
        case EventValue: return valueOf(m_symbols.declared(Sort::Event, m_machine, binding.index), binding.member);
        case Member: return Symbol{Sort::Member, m_machine, binding.index};
        case Function: return m_symbols.declared(Sort::Function, m_machine, binding.index);
        case Curve: return m_symbols.declared(Sort::Curve, m_machine, binding.index);
        case Local: return local(binding.index);
        case None:
        case Builtin: break;
        }
        return std::nullopt;
    }

    Sources named(const Node& node, const QString& name) {
        const std::optional<Symbol> symbol = symbolFor(node.binding);
        if (symbol)
            asName(node.nameSpan, name, [&](QString& spelt) { m_walk.mention(*symbol, spelt); });
        return symbol && node.type == expr::Base::Text ? Sources{*symbol} : Sources();
    }

    Sources member(const Node& node) {
        const int length = expr::Lexer(written(node.span).toString()).next().span.end;
        asName({node.span.begin, node.span.begin + length}, node.text, [&](QString& owner) {
            const bool isType = m_symbols.scopeOf(m_machine).typeNamed(owner).base == expr::Base::Enum;
            if (isType && node.binding.kind != expr::SymbolKind::EventValue)
                m_walk.typeName(owner);
            else
                m_walk.event(owner);
        });
        return named(node, node.member);
    }

    Sources call(const Node& node) {
        const expr::SymbolKind kind = node.binding.kind;
        if (kind == expr::SymbolKind::Builtin) {
            QString name = node.text;
            m_walk.mention({.sort = Sort::Word, .name = name}, name);
        }
        // A word that this machine may not use is a mistake, but its arguments still mean what they say.
        if (const Descriptor* word = findWord(node.text);
            word && (kind == expr::SymbolKind::Builtin || kind == expr::SymbolKind::None))
            return builtin(node, *word);
        Sources sources = named(node, node.text);
        if (kind == expr::SymbolKind::None)
            asName(node.nameSpan, node.text, [&](QString& path) {
                const QList sorts{Sort::Parameter, Sort::Variable, Sort::Function, Sort::Curve};
                if (const auto inner = m_walk.qualified(sorts, m_machine, path))
                    sources << *inner;
            });
        const bool takesValues = kind == expr::SymbolKind::Action || kind == expr::SymbolKind::Function;
        giveValues(takesValues ? symbolFor(node.binding) : std::nullopt, visitAll(node, 0));
        return sources;
    }

    void giveValues(const std::optional<Symbol>& taker, const QList<Sources>& values) {
        for (int index = 0; taker && index < values.size(); ++index)
            m_walk.takes({valueOf(*taker, index)}, values[index]);
    }

    Sources builtin(const Node& node, const Descriptor& word) {
        Sources chosen;
        for (int index = 0; index < countOf(node.operands); ++index) {
            const Node& operand = node.operands[index];
            const expr::Parameter parameter =
                index < countOf(word.parameters) ? word.parameters[index] : expr::Parameter{{}, expr::Base::Nothing};
            if (operand.kind == expr::Kind::Text && parameter.refers == expr::Refers::Event) {
                inQuotes(operand, [&](QString& name) { m_walk.event(name); });
                giveValues(m_symbols.find(Sort::Event, m_machine, operand.text), visitAll(node, index + 1));
                break;
            }
            if (operand.kind == expr::Kind::Text && parameter.refers == expr::Refers::State)
                inQuotes(operand, [&](QString& path) { m_walk.qualified({Sort::State}, m_machine, path); });
            else if (parameter.type == expr::Base::Unknown)
                chosen += visit(operand);
            else
                m_walk.takes(namesTakenBy(parameter), visit(operand));
        }
        if (word.word == Word::MakeNoise)
            m_walk.imply({.sort = Sort::Event, .name = noiseEvent.toString()});
        if (word.word == Word::ReadySkill || word.word == Word::TerrainAt)
            chosen << Symbol{word.word == Word::ReadySkill ? Sort::Skill : Sort::Terrain};
        return chosen;
    }

    Walk& m_walk;
    const SymbolTable& m_symbols;
    int m_machine;
    Site m_site;
    QString m_source;
    std::map<int, std::pair<int, QString>, std::greater<>> m_replacements; ///< From where, to where, by what.
};

QList<Symbol> Walk::expression(const char* key, const Site& site, QString& source) {
    QList<Symbol> sources;
    if (m_machine == noId || source.isEmpty())
        return sources;
    field(key, source);
    Expression walker(*this, site, source);
    for (const expr::Node& part : m_symbols.scopeOf(m_machine).readableParts(site, source))
        sources += walker.visit(part);
    source = walker.rewritten();
    return sources;
}

} // namespace sandtable::edits
