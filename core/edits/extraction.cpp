#include "edits/extraction.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "edits/new_errors.h"
#include "edits/owners.h"
#include "edits/rename.h"
#include "edits/size_limits.h"

namespace sandtable::edits {
namespace {

using expr::Node;
using expr::Span;
using expr::SymbolKind;

/// Equal for texts that are worked out alike. A chain of `and`, or of `or`, is the same however it is bracketed; a sum
/// is not, since it rounds differently.
QString shapeOf(const QString& source, const Site& site) {
    const std::function<QString(const Node&, const Node*)> shape = [&](const Node& node, const Node* parent) {
        QStringList operands;
        for (const Node& operand : node.operands)
            operands << shape(operand, &node);
        const auto isChain = [&](const Node* one) {
            return one && one->kind == expr::Kind::Operation && one->op == node.op &&
                   (node.op == expr::Operator::And || node.op == expr::Operator::Or);
        };
        if (operands.isEmpty())
            return expr::print(node);
        if (isChain(&node) && isChain(parent))
            return operands.join(',');
        const QString head = node.kind == expr::Kind::Operation ? expr::signOf(node.op) : expr::spelt(node.text);
        return QString(head + '(' + operands.join(',') + ')');
    };
    const expr::Parsed parsed = isStatement(site) ? expr::parseStatement(source) : expr::parseExpression(source);
    return parsed.mistake ? QString() : shape(parsed.tree, nullptr);
}

QString withReplaced(const QString& source, Span span, const QString& text) {
    const auto gapAt = [&](int at) {
        return at >= 0 && at < source.size() && expr::isNameCharacter(source[at]) ? " " : "";
    };
    return source.left(span.begin) + gapAt(span.begin - 1) + text + gapAt(span.end) + source.mid(span.end);
}

std::vector<const Node*> nodesOf(const Node& tree) {
    std::vector<const Node*> nodes;
    expr::forEachNode(tree, [&](const Node& node) { nodes.push_back(&node); });
    return nodes;
}

/// An extraction under a name that nothing has, which a rename can then check against the wanted one.
class Extraction {
public:
    Extraction(const Document& document, const Excerpt& excerpt)
        : m_after(document), m_owner(excerpt.owner), m_site(excerpt.site), m_scope(scopeOfOwner(document, m_owner)),
          m_source(sourceAt(m_scope.machine(), m_site)), m_refusal(findPart(excerpt.span)) {
        if (!m_refusal.isEmpty())
            return;
        replacePart();
        m_refusal = whyTooLarge(document, m_after);
        if (m_refusal.isEmpty())
            m_refusal = whyMeaningChanges();
        if (!m_refusal.isEmpty())
            return;
        if (const std::vector<Problem> errors = newErrors(document, m_after, m_owner); !errors.empty())
            m_refusal = Tr::tr("A function cannot stand for “%1” here. %2").arg(m_text, errors.front().message);
    }

    const QString& refusal() const { return m_refusal; }
    const Document& after() const { return m_after; }
    Item function() const { return {Part::Function, countOf(m_scope.machine().functions)}; }

private:
    QString findPart(Span selected) {
        const QString text = m_source.mid(selected.begin, selected.end - selected.begin);
        if (text.trimmed().isEmpty())
            return Tr::tr("Select the part of an expression that is to become a function.");
        if (const Checked whole = m_scope.check(m_site, m_source); !whole.mistakes.empty())
            return Tr::tr("Correct the expression first. %1").arg(whole.mistakes.front().message);
        // Its span leaves out the spaces and brackets around it.
        const expr::Parsed alone = expr::parseExpression(text);
        m_span = {selected.begin + alone.tree.span.begin, selected.begin + alone.tree.span.end};
        m_text = m_source.mid(m_span.begin, m_span.end - m_span.begin);
        const QString bracketed = m_source.left(m_span.begin) + '(' + m_text + ')' + m_source.mid(m_span.end);
        const Checked checked = m_scope.check(m_site, bracketed);
        const std::vector<const Node*> nodes = nodesOf(checked.tree);
        const auto part = std::ranges::find_if(nodes, [this](const Node* node) {
            return node->span.begin == m_span.begin + 1 && node->span.end == m_span.end + 1;
        });
        if (alone.mistake || part == nodes.end() || shapeOf(bracketed, m_site) != shapeOf(m_source, m_site))
            return Tr::tr("“%1” is not a whole expression here. Select a part that could stand in brackets without "
                          "changing the meaning.")
                .arg(text.trimmed());
        m_part = **part;
        const bool isAssigned = checked.tree.kind == expr::Kind::Assignment && *part == &checked.tree.operands.front();
        if (m_part.type == expr::Base::Nothing || isAssigned)
            return Tr::tr("A function gives a value, so it cannot stand for an action or for what is set.");
        return {};
    }

    bool needsParameter(const Node& node) const {
        const SymbolKind kind = node.binding.kind;
        if (kind == SymbolKind::Member || kind == SymbolKind::Argument || kind == SymbolKind::Local)
            return true;
        if (kind != SymbolKind::Builtin || !node.operands.empty())
            return false;
        const auto word = static_cast<Word>(node.binding.index);
        // Only a preview sees a word that one of the machine's names hides.
        return word == Word::TimeInState || word == Word::Succeeded || word == Word::Failed ||
               bareNames(m_scope.machine()).contains(node.text);
    }

    /// Brackets that were only there for the part go with it.
    QString sourceWith(const QString& call) const {
        QString plain = withReplaced(m_source, m_span, call);
        const QString before = m_source.left(m_span.begin).trimmed();
        if (!before.endsWith('(') || !m_source.mid(m_span.end).trimmed().startsWith(')'))
            return plain;
        const Span brackets{static_cast<int>(m_source.lastIndexOf('(', m_span.begin - 1)),
                            static_cast<int>(m_source.indexOf(')', m_span.end)) + 1};
        QString bare = withReplaced(m_source, brackets, call);
        return shapeOf(bare, m_site) == shapeOf(plain, m_site) ? bare : plain;
    }

    void replacePart() {
        const QStringList taken = namesOf(m_scope.suggestions(m_site));
        FunctionDefinition function{
            .name = unusedName("extracted_", [&](const QString& name) { return taken.contains(name); }, {}),
            .value = m_text};
        for (const Node* node : nodesOf(m_part))
            if (needsParameter(*node) && indexNamed(function.parameters, node->text) < 0)
                function.parameters << Declaration{node->text, DeclaredType::named(m_scope.typeName(node->type))};
        const QString arguments = namesOf(function.parameters).join(", ");
        const QString source = sourceWith(arguments.isEmpty() ? function.name : function.name + '(' + arguments + ')');
        editOwner(m_after, m_owner, [&](Machine& machine) {
            rewriteSources(machine,
                           [&](const Site& site, const QString& old) { return site == m_site ? source : old; });
            machine.functions << function;
        });
    }

    /// A bare name can take its meaning from what it is compared with, or from being in a preview.
    QString whyMeaningChanges() const {
        const Checked value = scopeOfOwner(m_after, m_owner).check({function(), Field::Value}, m_text);
        const std::vector<const Node*> was = nodesOf(m_part);
        const std::vector<const Node*> now = nodesOf(value.tree);
        const auto changed =
            std::ranges::mismatch(was, now, [this](const Node* old, const Node* moved) {
                return old->type == moved->type && (needsParameter(*old) || old->binding.kind == moved->binding.kind);
            }).in1;
        return changed == was.end()
                   ? QString()
                   : Tr::tr("In a function, “%1” would mean something else.").arg(expr::print(**changed));
    }

    Document m_after;
    int m_owner;
    Site m_site;
    MachineScope m_scope; ///< From before.
    QString m_source;
    Span m_span;
    QString m_text;
    Node m_part;
    QString m_refusal;
};

} // namespace

QString sourceAt(const Machine& machine, const Site& site) {
    QString found;
    forEachSource(machine, [&](const Site& at, const QString& source) { found = at == site ? source : found; });
    return found;
}

QString whyNotExtractable(const Document& document, const Excerpt& excerpt) {
    return Extraction(document, excerpt).refusal();
}

QString extractFunction(Document& document, const Excerpt& excerpt, const QString& name) {
    const Extraction extraction(document, excerpt);
    if (!extraction.refusal().isEmpty())
        return extraction.refusal();
    Document after = extraction.after();
    QString why = rename(after, symbolOf(excerpt.owner, extraction.function()), name);
    if (why.isEmpty())
        document = after;
    return why;
}

} // namespace sandtable::edits
