#include "edits/replacing.h"

#include "base/lists.h"
#include "expr/lexer.h"

namespace sandtable::edits {
namespace {

using expr::Refers;
using expr::SymbolKind;

/// The names in a text that does not parse, each padded to where it stands: `a`, `a.b` or `a("text")`.
QStringList fragmentsOf(const QString& source) {
    using expr::TokenKind;
    std::vector<expr::Token> tokens;
    expr::Lexer lexer(source);
    for (expr::Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next())
        tokens.push_back(token);
    tokens.resize(tokens.size() + 2);
    QStringList fragments;
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
        if (tokens[at].kind != TokenKind::Name)
            continue;
        const int begin = tokens[at].span.begin;
        const bool isCall = tokens[at + 1].kind == TokenKind::Open && tokens[at + 2].kind == TokenKind::Text;
        if (isCall || (tokens[at + 1].kind == TokenKind::Dot && tokens[at + 2].kind == TokenKind::Name))
            at += 2;
        fragments << QString(begin, ' ') + source.mid(begin, tokens[at].span.end - begin) + (isCall ? ")" : "");
    }
    return fragments;
}

} // namespace

void replaceInSources(Machine& machine, const QStringList& kinds, const Finder& find) {
    const MachineScope scope(machine, kinds);
    rewriteSources(machine, [&](const Site& site, QString source) {
        std::vector<Replacement> replacements;
        if (const Checked checked = scope.check(site, source); checked.parses())
            find(site, checked.tree, replacements);
        else
            for (const QString& fragment : fragmentsOf(source))
                find(site, scope.check(site, fragment).tree, replacements);
        std::ranges::sort(replacements, std::greater(), [](const Replacement& one) { return one.span.begin; });
        for (const Replacement& one : replacements)
            source.replace(one.span.begin, one.span.end - one.span.begin, one.text);
        return source;
    });
}

void replaceName(Machine& machine, const QStringList& kinds, expr::Binding binding, const QString& name,
                 std::optional<Item> onlyIn) {
    replaceInSources(machine, kinds, [&](const Site& site, const expr::Node& tree, std::vector<Replacement>& found) {
        expr::forEachNode(tree, [&](const expr::Node& node) {
            if (node.binding == binding && onlyIn.value_or(site.item) == site.item)
                found.push_back({node.nameSpan, name});
        });
    });
}

void replaceOwner(Machine& machine, const QStringList& kinds, SymbolKind kind, const QString& from, const QString& to) {
    replaceInSources(machine, kinds, [&](const Site&, const expr::Node& tree, std::vector<Replacement>& found) {
        expr::forEachNode(tree, [&](const expr::Node& node) {
            if (node.kind == expr::Kind::Member && node.binding.kind == kind && node.text == from)
                found.push_back({{node.span.begin, node.span.begin + countOf(from)}, to});
        });
    });
}

void replaceReferences(Machine& machine, const QStringList& kinds, Refers refers, const QString& from,
                       const QString& to) {
    replaceInSources(machine, kinds, [&](const Site&, const expr::Node& tree, std::vector<Replacement>& found) {
        forEachReference(tree, [&](Refers what, const expr::Node& text) {
            if (what == refers && text.text == from)
                found.push_back({text.span, expr::quoted(to)});
        });
    });
}

void replaceEvent(Machine& machine, const QStringList& kinds, const QString& from, const QString& to) {
    replaceReferences(machine, kinds, Refers::Event, from, to);
    replaceOwner(machine, kinds, SymbolKind::EventValue, from, to);
    for (const TransitionId transition : allTransitions(machine)) {
        const QString& on = machine.transitions[transition].on;
        QStringList events = machine.rules == RuleSet::Scxml && on != from ? on.split(' ') : QStringList{on};
        std::ranges::replace(events, from, to);
        if (events.join(' ') != on)
            machine.transitions.edit(transition).on = events.join(' ');
    }
    if (const int declared = indexNamed(machine.events, from); declared >= 0)
        machine.events[declared].name = to;
}

} // namespace sandtable::edits
