#include "codegen/classes/source_reader.h"

#include "codegen/classes/body_reader.h"

#include <QRegularExpression>

namespace sandtable::codegen::classes {
namespace {

/// Leaves the comment without them.
QHash<QString, QString> takeTags(QString& comment) {
    static const QRegularExpression tag(R"(^@(?:(word) (\w+)|(\w+)) ?)");
    QHash<QString, QString> tags;
    for (auto match = tag.match(comment); match.hasMatch(); match = tag.match(comment)) {
        tags.insert(match.captured(1) + match.captured(3), match.captured(2));
        comment.remove(0, match.capturedLength());
    }
    return tags;
}

/// Anything may use what comes after it, so the types are read first, then their members, and then the code.
class SourceReader {
public:
    explicit SourceReader(Package& package) : m_package(package) {}

    void run(const std::vector<Source>& sources) {
        for (const Source& source : sources)
            for (Tokens tokens(source.text); !tokens.atEnd();)
                readType(tokens, source.file);
        for (auto& [type, tokens] : m_classes) {
            tokens.expect(u"{");
            while (!tokens.accept(u"}"))
                readMember(tokens, type);
        }
        for (const auto& [member, tokens] : m_code) {
            Symbol& symbol = m_package.symbols[member];
            if (symbol.kind == Symbol::Kind::Field)
                symbol.initial = readInitial(m_package, tokens, symbol.type);
            else
                symbol.body = readBody(m_package, tokens, typeAt(symbol.owner), symbol);
        }
    }

private:
    void readType(Tokens& tokens, const QString& file) {
        TypeDefinition type{.file = file, .comment = tokens.comment()};
        tokens.accept(u"declare");
        type.isAbstract = tokens.accept(u"abstract");
        const QHash<QString, QString> tags = takeTags(type.comment);
        type.isOpen = tags.contains("open") || type.isAbstract;
        type.kind = tokens.take() == "enum" ? TypeDefinition::Kind::Enum : TypeDefinition::Kind::Class;
        type.name = tokens.take();
        if (tokens.accept(u"extends"))
            type.base = m_package.typeNamed(tokens.take()).enumIndex;
        if (type.kind == TypeDefinition::Kind::Enum) {
            tokens.forEachItem(u"{", u"}", [&] { type.values << tokens.take().remove("Nothing"); });
            m_package.add(type);
            return;
        }
        const Type added = type.base != none && type.base == m_part ? takeOverPart(type) : m_package.add(type);
        m_part = tags.contains("part") ? added.enumIndex : none;
        m_classes.emplace_back(added, tokens);
        tokens.skipBrackets();
    }

    Type takeOverPart(TypeDefinition type) {
        type.base = m_package.types[m_part].base;
        m_package.types[m_part] = type;
        return typeAt(m_part);
    }

    void readMember(Tokens& tokens, Type owner) {
        Symbol member{.comment = tokens.comment()};
        member.tags = takeTags(member.comment);
        member.access = tokens.accept(u"private")          ? Access::Private
                        : tokens.accept(u"protected")      ? Access::Protected
                        : member.tags.contains("internal") ? Access::Internal
                                                           : Access::Public;
        member.isStatic = tokens.accept(u"static");
        member.isRequired = member.isAbstract = tokens.accept(u"abstract");
        member.name = tokens.take();
        member.kind = tokens.peek() != "("           ? Symbol::Kind::Field
                      : member.name == "constructor" ? Symbol::Kind::Constructor
                                                     : Symbol::Kind::Method;
        if (member.kind != Symbol::Kind::Field)
            member.parameters = tokens.takeParameters(m_package);
        if (tokens.accept(u":"))
            member.type = tokens.takeType(m_package);
        const int added = m_package.add(owner, std::move(member), true);
        if (tokens.accept(u"=")) {
            m_code.emplace_back(added, tokens);
            while (tokens.take() != ";") {
            }
        } else if (!tokens.accept(u";")) {
            m_code.emplace_back(added, tokens);
            tokens.skipBrackets();
        }
    }

    Package& m_package;
    int m_part = none; ///< The last class, if it is to become one with the next.
    std::vector<std::pair<Type, Tokens>> m_classes;
    std::vector<std::pair<int, Tokens>> m_code;
};

} // namespace

void readSources(Package& package, const std::vector<Source>& sources) {
    SourceReader(package).run(sources);
}

} // namespace sandtable::codegen::classes
