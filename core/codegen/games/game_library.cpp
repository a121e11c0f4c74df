#include "codegen/games/game_library.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "codegen/runtime_file.h"

#include <QRegularExpression>

namespace sandtable::codegen {

GameLibrary::GameLibrary(const QString& path) {
    static const QRegularExpression header(R"(^(?:--|//) \{\{(?:frame|(word|task|helper) (\w+))(?: needs (.+))?\}\}$)");
    for (const QString& line : runtimeFile(path).split('\n')) {
        if (const QRegularExpressionMatch match = header.match(line); match.hasMatch()) {
            const Part::Kind kind = match.captured(1) == "word"     ? Part::Kind::Word
                                    : match.captured(1) == "task"   ? Part::Kind::Task
                                    : match.captured(1) == "helper" ? Part::Kind::Helper
                                                                    : Part::Kind::Frame;
            m_parts.push_back({kind, match.captured(2), match.captured(3).split(", ", Qt::SkipEmptyParts)});
        } else if (!m_parts.empty()) {
            m_parts.back().code += line + '\n';
        }
    }
}

bool GameLibrary::hasWord(const QString& name) const {
    const Part* part = findNamed(m_parts, name);
    return part && (part->kind == Part::Kind::Word || part->kind == Part::Kind::Task);
}

QSet<QString> GameLibrary::neededBy(QStringList names) const {
    for (const Part& part : m_parts)
        if (part.kind == Part::Kind::Frame)
            names += part.needs;
    QSet<QString> needed;
    while (!names.isEmpty()) {
        if (const Part* part = findNamed(m_parts, names.takeLast()); part && !needed.contains(part->name)) {
            needed.insert(part->name);
            names += part->needs;
        }
    }
    return needed;
}

QString GameLibrary::codeFor(const QStringList& names) const {
    const QSet<QString> needed = neededBy(names);
    QStringList code;
    for (const Part& part : m_parts)
        if (needed.contains(part.name))
            code << part.code.trimmed();
    return code.join("\n\n");
}

void GameLibrary::reportMissingTask(const Module& module, const HostMethod& status, const QString& game,
                                    const Report& report) const {
    const QString& order = descriptorOf(status.word).name;
    if (const Part* part = findNamed(m_parts, order); part && part->kind == Part::Kind::Task)
        return;
    for (const Item& user : status.users.inOrder())
        report.error(ProblemCode::Structure, user,
                     Tr::tr("The export for %1 cannot tell when “%2” has ended, so “%3” cannot be a task. Call it in "
                            "“enter” or “do”, and give the state an “until”.")
                         .arg(game, order, module.program->tasks[status.task].name));
}

void GameLibrary::reportMissing(const Module& module, const QString& game, const Report& report) const {
    for (const HostMethod& method : module.host) {
        if (method.role == Role::OrderStatus)
            reportMissingTask(module, method, game, report);
        if ((method.role != Role::Sensor && method.role != Role::Order) || hasWord(libraryName(method)))
            continue;
        const QString advice = method.role == Role::Sensor
                                   ? Tr::tr("Use an input of your own, and answer it in the game.")
                                   : Tr::tr("Use an action of your own, and write it for the game.");
        for (const Item& user : method.users.inOrder())
            report.error(ProblemCode::Structure, user,
                         Tr::tr("The export for %1 has no “%2”. %3").arg(game, libraryName(method), advice));
    }
}

QString libraryName(const HostMethod& method) {
    switch (method.role) {
    case Role::Random: return "random";
    case Role::GetShared: return "getShared";
    case Role::SetShared: return "setShared";
    case Role::Claims: return "claims";
    case Role::Team: return "team";
    case Role::TaskBegins: return "taskBegins";
    case Role::TaskBegan: return "taskBegan";
    case Role::OrderStatus: return "orderStatus";
    case Role::CancelOrder: return "cancelOrder";
    case Role::Sensor:
    case Role::Order: return descriptorOf(method.word).name;
    case Role::Locate:
    case Role::Inherited:
    case Role::Input:
    case Role::Action: break;
    }
    return {};
}

QString noticeOfTimedTask(const Module& module, const HostMethod& method) {
    const QString& task = module.program->tasks[method.task].name;
    return Tr::tr(
               "The task “%1” succeeds after %2 s, unless you let “%3” answer. “%4” does nothing unless you supply it.")
        .arg(task, numberText(secondsOfTask(*module.program, method.task)), engine::statusName(task),
             engine::cancelName(task));
}

QStringList libraryNames(const Module& module) {
    QStringList names;
    for (const HostMethod& method : module.host)
        if (const QString name = libraryName(method); !name.isEmpty())
            names << name;
    return names;
}

} // namespace sandtable::codegen
