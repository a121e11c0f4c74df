#include "codegen/game_library.h"

#include "base/tr.h"

#include <QRegularExpression>

namespace sandtable::codegen {
namespace {

QStringList libraryMentions(const QString& code) {
    static const QRegularExpression mention(R"(\bgame\.(\w+))");
    QStringList names;
    for (const QRegularExpressionMatch& match : mention.globalMatch(code))
        names << match.captured(1);
    return names;
}

} // namespace

GameLibrary::GameLibrary(const QString& source) : m_paragraphs(source.trimmed().split("\n\n")) {
    for (const QString& paragraph : m_paragraphs)
        m_names << libraryMentions(paragraph).value(0);
}

QString GameLibrary::neededBy(const QString& code) const {
    QSet<QString> needed;
    for (QStringList open = libraryMentions(code); !open.isEmpty();) {
        const QString name = open.takeLast();
        if (!needed.contains(name))
            open += libraryMentions(m_paragraphs.value(m_names.indexOf(name)));
        needed.insert(name);
    }
    QString paragraphs;
    for (int index = 0; index < m_names.size(); ++index)
        if (needed.contains(m_names[index]))
            paragraphs += m_paragraphs[index] + "\n\n";
    return paragraphs;
}

void GameLibrary::reportMissing(const Module& module, const QString& game, const Report& report) const {
    for (const HostMethod& method : module.host) {
        if (method.role == Role::Input || method.role == Role::Action || has(libraryName(method)))
            continue;
        const QString advice = method.role == Role::Sensor
                                   ? Tr::tr("Use an input of your own, and answer it in the game.")
                                   : Tr::tr("Use an action of your own, and write it for the game.");
        for (const Item& user : method.users)
            report.error(ProblemCode::Structure, user,
                         Tr::tr("The export for %1 has no “%2”. %3").arg(game, libraryName(method), advice));
    }
}

QString libraryName(const HostMethod& method) {
    switch (method.role) {
    case Role::Random: return "random";
    case Role::GetShared: return "getShared";
    case Role::SetShared: return "setShared";
    default: return descriptorOf(method.word).name;
    }
}

} // namespace sandtable::codegen
