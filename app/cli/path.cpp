#include "cli/commands.h"
#include "cli/output.h"
#include "formats/maps/maps.h"
#include "formats/tables/table_file.h"
#include "nav/path_finder.h"
#include "sim/setup.h"

namespace sandtable::cli {

int pathCommand(Call& call) {
    call.parse(Call::Files::One,
               {{"queries", Tr::tr("Starts and goals, in Moving AI's format."), "FILE.scen"},
                scenarioOption(),
                blockedOption()},
               "MAP");
    const QString file = call.required("queries");
    Document document = call.open();
    const int scenario = call.scenarioIn(document);
    if (!document.scenarios[scenario].hasMap())
        throw Error(Tr::tr("“%1” has no map.").arg(document.scenarios[scenario].name), 0, call.file());
    const Map map = document.scenarios[scenario].map;
    const std::vector<PathQuery> queries =
        inFile(file, [&] { return readPathQueries(readTableFile(file, call.value("encoding")), map); });
    const nav::Grid grid = sim::gridOf(map);
    nav::PathFinder finder(grid);
    Json lengths = Json::array();
    QByteArray lines;
    for (const PathQuery& query : queries) {
        const std::optional<double> length = finder.cost(query.from, query.to);
        lengths.push_back(length ? toJson(*length) : Json());
        lines += (length ? QByteArray::number(*length, 'f', 6) : "none") + '\n';
    }
    if (call.wantsJson())
        printJson(call, {{"lengths", lengths}});
    else
        call.write(lines);
    return Success;
}

} // namespace sandtable::cli
