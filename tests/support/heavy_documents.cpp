#include "support/heavy_documents.h"

#include "formats/sandtable/document_file.h"

#include <cmath>

namespace sandtable::test {
namespace {

Document walkersOn(const QStringList& rows, const QString& state, int count, double middle, double radius) {
    Document document = readDocument(QString(R"({"sandtable": 1,
        "machines": [{"name": "Walker", "controls": "unit", "states": [%1]}],
        "kinds": [{"name": "Walker", "speed": 2, "damage": 0}],
        "scenarios": [{"name": "Field", "teams": [{"name": "Blue"}],
            "pieces": [{"name": "Walker", "kind": "Walker", "team": "Blue", "machine": "Walker",
                        "at": [%2, %2], "count": %3, "radius": %4}],
            "map": {"terrain": [{"name": "Ground", "symbol": "."}, {"name": "Wall", "symbol": "#", "blocked": true}],
                    "rows": ["."]}}]})")
                                         .arg(state)
                                         .arg(middle)
                                         .arg(count)
                                         .arg(radius)
                                         .toUtf8());
    document.scenarios[0].map.rows = rows;
    document.machines[0].diagram.placements.edit(1).position = QPointF();
    return document;
}

} // namespace

Document detourDocument(int side, int walkers) {
    const QString open(side, '.');
    const QStringList rows = QStringList(side - 1, QString(open).replace(side / 2, 1, '#')) << open;
    const QString state = QString(R"-({"name": "Walk", "do": ["moveTo(point(%1, 2))"]})-").arg(side - 2);
    return walkersOn(rows, state, walkers, 20, 15);
}

Document crowdDocument(int units) {
    const int side = static_cast<int>(std::sqrt(4 * units)) + 10;
    const QString state =
        R"-({"name": "Walk", "do": ["wander(5)"], "transitions": [{"when": "count(enemies) > 50", "to": "Walk"}]})-";
    return walkersOn(QStringList(side, QString(side, '.')), state, units, side / 2.0, side / 2.0 - 1);
}

} // namespace sandtable::test
