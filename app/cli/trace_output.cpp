#include "cli/trace_output.h"

#include "base/text.h"
#include "base/tr.h"
#include "cli/output.h"

namespace sandtable::cli {
namespace {

Json traceJson(const TraceLine& line, bool explains) {
    Json actions = Json::array();
    for (const TracedAction& action : line.actions) {
        Json arguments = Json::array();
        for (const Literal& argument : action.arguments)
            arguments.push_back(toJson(argument));
        actions.push_back({{"name", toJson(action.name)}, {"args", arguments}});
    }
    Json variables = Json::object();
    for (const auto& [name, value] : line.variables)
        variables[name.toStdString()] = toJson(value);
    Json json{{"think", line.think},
              {"time", toJson(toSeconds(line.time))},
              {"active", toJson(line.active)},
              {"actions", actions},
              {"variables", variables}};
    for (const auto& [rule, member] : line.members)
        json["members"][rule.toStdString()] = toJson(member);
    for (const auto& [state, claimed] : line.claims)
        json["claims"][state.toStdString()] = toJson(claimed);
    if (explains)
        json["why"] = toJson(line.why);
    for (int index = 0; index < line.details.size(); ++index)
        if (!line.details[index].isEmpty())
            json["details"][line.why[index].toStdString()] = toJson(line.details[index]);
    return json;
}

QString traceText(const TraceLine& line) {
    QStringList actions;
    for (const TracedAction& action : line.actions) {
        QStringList arguments;
        std::ranges::transform(action.arguments, std::back_inserter(arguments), literalText);
        actions << action.name + '(' + arguments.join(", ") + ')';
    }
    QStringList variables;
    for (const auto& [name, value] : line.variables)
        variables << name + " = " + (line.unknown.contains(name) ? Tr::tr("unknown") : literalText(value));
    QStringList notes;
    for (const auto& [rule, member] : line.members)
        notes << Tr::tr("%1 for %2").arg(rule, member);
    for (const auto& [state, claimed] : line.claims)
        notes << Tr::tr("%1 holds %2").arg(state, literalText(claimed));
    for (const QString& state : line.succeeded)
        notes << Tr::tr("%1 succeeded").arg(state);
    for (const QString& state : line.failed)
        notes << Tr::tr("%1 failed").arg(state);
    QStringList why{QString()};
    for (int index = 0; index < line.why.size(); ++index) {
        why << line.why[index];
        for (const QString& detail : line.details.value(index))
            why << "    " + detail;
    }
    QStringList parts{line.active.join(", "), notes.join(", "), actions.join(", "), variables.join(", ")};
    parts.removeAll(QString());
    return QString("%1 %2 s  %3")
               .arg((line.think == 0 ? Tr::tr("start") : QString::number(line.think)).rightJustified(5),
                    numberText(toSeconds(line.time)).rightJustified(7), parts.join("  |  ")) +
           why.join('\n' + QString(19, ' '));
}

} // namespace

void printTraceLine(const Call& call, const TraceLine& line) {
    if (call.wantsJson())
        printJson(call, traceJson(line, call.has("why")));
    else
        call.print(traceText(line));
    for (const QString& warning : line.warnings)
        call.remark(Tr::tr("think %1: %2").arg(line.think).arg(warning));
}

} // namespace sandtable::cli
