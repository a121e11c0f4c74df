#include "cli/output.h"

#include "analysis/analysis.h"
#include "analysis/proofs.h"
#include "base/lists.h"
#include "formats/tables/csv.h"

namespace sandtable::cli {
namespace {

QString severityName(Severity severity) {
    return severity == Severity::Error ? "error" : "warning";
}

/// JSON has no infinite numbers.
Json cellJson(const Literal& cell) {
    const auto* number = std::get_if<double>(&cell);
    return number && std::isinf(*number) ? Json(*number > 0 ? "infinity" : "-infinity") : toJson(cell);
}

} // namespace

Json toJson(const QString& text) {
    return text.toStdString();
}

Json toJson(const QStringList& texts) {
    Json list = Json::array();
    for (const QString& text : texts)
        list.push_back(toJson(text));
    return list;
}

Json toJson(double number) {
    const bool isWhole = number == std::floor(number) && std::abs(number) < 1e15;
    return isWhole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

Json toJson(const Literal& literal) {
    if (const auto* truth = std::get_if<bool>(&literal))
        return *truth;
    if (const auto* number = std::get_if<double>(&literal))
        return toJson(*number);
    if (const auto* point = std::get_if<QPointF>(&literal))
        return Json::array({toJson(point->x()), toJson(point->y())});
    return isUnset(literal) ? Json() : toJson(literalText(literal));
}

void printJson(const Call& call, const Json& json) {
    call.write(QByteArray::fromStdString(json.dump() + '\n'));
}

Json witnessJson(const Witness& witness) {
    Json rows = Json::array();
    for (const QList<Literal>& values : witness.rows) {
        Json row = Json::object();
        for (int column = 0; column < values.size(); ++column)
            row[witness.columns[column].toStdString()] = cellJson(values[column]);
        rows.push_back(row);
    }
    return rows;
}

void printWitness(const Call& call, const Witness& witness) {
    QList<QStringList> rows;
    std::ranges::transform(tableOf(witness), std::back_inserter(rows), &Row::cells);
    for (const QString& line : writeRows(rows).chopped(1).split('\n'))
        call.print("    " + line);
}

QString problemLine(const QString& file, const Document& document, const Problem& problem) {
    return QString("%1: %2: %3: %4 [%5]")
        .arg(file, severityName(problem.severity), locationOf(document, problem), problem.message,
             codeName(problem.code));
}

Json problemsJson(const Document& document, const std::vector<Problem>& problems) {
    Json list = Json::array();
    for (const Problem& problem : problems) {
        const Machine machine = machineOf(document, problem);
        QStringList states;
        for (const StateId state : problem.states)
            states << machine.states[state].name;
        QStringList fixes;
        std::ranges::transform(problem.fixes, std::back_inserter(fixes), &Fix::title);
        list.push_back({{"severity", toJson(severityName(problem.severity))},
                        {"code", toJson(codeName(problem.code))},
                        {"message", toJson(problem.message)},
                        {"machine", toJson(machine.name)},
                        {"states", toJson(states)},
                        {"witness", witnessJson(problem.witness)},
                        {"fixes", toJson(fixes)},
                        {"location", toJson(locationOf(document, problem))}});
    }
    return list;
}

int refuse(const Call& call, const Document& document, std::vector<Problem> problems) {
    keepOnlyErrors(problems);
    for (const Problem& problem : problems)
        call.remark(problemLine(call.file(), document, problem));
    if (call.wantsJson())
        printJson(call, {{"problems", problemsJson(document, problems)}});
    return ProblemsFound;
}

void reportWritten(const Call& call, const QString& path, const QStringList& notices) {
    if (call.wantsJson()) {
        printJson(call, {{"output", toJson(path)}, {"notices", toJson(notices)}});
        return;
    }
    call.print(Tr::tr("Wrote %1.").arg(path));
    for (const QString& notice : notices)
        call.print(Tr::tr("note: %1").arg(notice));
}

} // namespace sandtable::cli
