#include "support/shapes.h"

#include "base/geometry.h"
#include "base/lists.h"
#include "base/random.h"
#include "formats/sandtable/document_file.h"

#include <QRect>

#include <cmath>

namespace sandtable::test::shapes {
namespace {

const QString numberInput = R"({"name": "x", "type": "number"})";
const QString boolInput = R"({"name": "b", "type": "bool"})";

QString listOf(int count, const std::function<QString(int)>& entry) {
    QStringList entries;
    for (int index = 0; index < count; ++index)
        entries << entry(index);
    return entries.join(',');
}

Document withMachines(const QString& machines) {
    return readDocument(QString(R"({"sandtable": 1, "machines": [%1]})").arg(machines).toUtf8());
}

Document withStates(const QString& states, const QString& inputs) {
    return withMachines(QString(R"({"name": "M", "inputs": [%1], "states": [%2]})").arg(inputs, states));
}

/// Its one state, W, has these keys.
QString walker(const QString& name, const QString& keys) {
    return QString(R"({"name": "%1", "controls": "unit", "states": [{"name": "W", %2}]})").arg(name, keys);
}

QString group(const QString& name, QPointF at, int count, double radius) {
    return QString(R"({"name": "%1", "kind": "K", "team": "A", "machine": "U", "at": [%2, %3], "count": %4,
                       "radius": %5})")
        .arg(name)
        .arg(at.x())
        .arg(at.y())
        .arg(count)
        .arg(radius);
}

Document onMap(const QStringList& rows, const QString& machines, const QString& pieces, int seconds) {
    Document document = readDocument(QString(R"({"sandtable": 1, "machines": [%1],
        "kinds": [{"name": "K", "speed": 2, "damage": 0}],
        "scenarios": [{"name": "S", "teams": [{"name": "A"}, {"name": "B"}], "pieces": [%2], "seconds": %3,
            "map": {"terrain": [{"name": "G", "symbol": "."},
                                {"name": "W", "symbol": "#", "blocked": true, "opaque": true}],
                    "rows": ["."]}}]})")
                                         .arg(machines, pieces, QString::number(seconds))
                                         .toUtf8());
    document.scenarios[0].map.rows = rows;
    // The window then has nothing to lay out.
    for (Machine& machine : document.machines)
        machine.diagram.placements.edit(1).position = QPointF();
    return document;
}

QStringList openRows(int side) {
    return QStringList(side, QString(side, '.'));
}

QStringList walledRows(int side) {
    const QString open(side, '.');
    return QStringList(side - 1, QString(open).replace(side / 2, 1, '#')) << open;
}

Map mapOf(const QStringList& rows) {
    return {.terrain = {{.name = "Ground", .symbol = "."},
                        {.name = "Road", .symbol = "=", .cost = 0.5},
                        {.name = "Forest", .symbol = "T", .cost = 2},
                        {.name = "Swamp", .symbol = ",", .cost = 4},
                        {.name = "Wall", .symbol = "#", .blocked = true, .opaque = true}},
            .rows = rows};
}

/// A disc, as far as it is on the map.
void paintDisc(QStringList& rows, QPoint middle, int radius, QChar symbol) {
    const QRect box = QRect(-radius, -radius, 2 * radius + 1, 2 * radius + 1).translated(middle) &
                      QRect(0, 0, countOf(rows), countOf(rows));
    for (int y = box.top(); y <= box.bottom(); ++y)
        for (int x = box.left(); x <= box.right(); ++x)
            if (distance(QPoint(x, y), middle) <= radius)
                rows[y][x] = symbol;
}

/// About four cells for each.
int sideFor(int units) {
    return static_cast<int>(std::sqrt(4 * units)) + 10;
}

} // namespace

Document flat(int states) {
    const auto state = [=](int index) {
        return QString(R"({"name": "S%1", "transitions": [{"when": "x > %2", "to": "S%3"},
                                                          {"when": "b", "after": 1, "to": "S%4"}]})")
            .arg(index)
            .arg(index % 50)
            .arg((index + 1) % states)
            .arg(std::max(0, index - 3));
    };
    return withStates(listOf(states, state), numberInput + ',' + boolInput);
}

Document dense(int states) {
    const auto state = [=](int index) {
        const auto transition = [=](int other) {
            return QString(R"({"when": "x == %1", "to": "S%1"})").arg(other < index ? other : other + 1);
        };
        return QString(R"({"name": "S%1", "transitions": [%2]})").arg(index).arg(listOf(states - 1, transition));
    };
    return withStates(listOf(states, state), numberInput);
}

Document rules(int count) {
    const auto rule = [](int index) { return QString(R"({"name": "R%1", "when": "x > %1", "score": %1})").arg(index); };
    return withStates(
        QString(R"({"name": "P", "kind": "priority", "states": [%1, {"name": "Idle"}]})").arg(listOf(count, rule)),
        numberInput);
}

Document machines(int count) {
    return withMachines(listOf(count, [](int index) {
        return QString(R"({"name": "M%1", "inputs": [%2], "states": [
            {"name": "A", "transitions": [{"when": "x > 1", "to": "B"}]},
            {"name": "B", "transitions": [{"when": "x < 0", "to": "A"}]}]})")
            .arg(index)
            .arg(numberInput);
    }));
}

Document hosts(int states) {
    const auto state = [=](int index) {
        return QString(R"({"name": "S%1", "machine": "I", "transitions": [{"after": 1, "to": "S%2"}]})")
            .arg(index)
            .arg((index + 1) % states);
    };
    return withMachines(QString(R"({"name": "M", "states": [%1]},
        {"name": "I", "states": [{"name": "A", "do": ["v = v + p"]}], "variables": [{"name": "v", "type": "number"}],
         "parameters": [{"name": "p", "type": "number", "value": 1}]})")
                            .arg(listOf(states, state)));
}

Document typos(int states) {
    const auto state = [=](int index) {
        return QString(R"({"name": "State%1", "transitions": [{"when": "b", "to": "Stat%2"}]})")
            .arg(index)
            .arg((index + 1) % states);
    };
    return withStates(listOf(states, state), boolInput);
}

Document detour(int side, int walkers) {
    return onMap(walledRows(side), walker("U", QString(R"-("do": ["moveTo(point(%1, 2))"])-").arg(side - 2)),
                 group("U", {5, 5}, walkers, 3), 5);
}

Document chase(int side, bool hasWall) {
    const QString prey =
        QString(R"({"name": "P", "kind": "K", "team": "B", "at": [%1, 10], "machine": "V"})").arg(side - 10);
    return onMap(hasWall ? walledRows(side) : openRows(side),
                 walker("U", R"-("do": ["attack(unit(\"P\"))"])-") + ',' + walker("V", R"-("do": ["wander(8)"])-"),
                 group("U", {9, 9}, 50, 8) + ',' + prey, 10);
}

Document errands(int side, int units) {
    const QString order = QString(R"-("do": ["moveTo(point(%1 - xOf(home), %1 - yOf(home)))"])-").arg(side);
    Document document = onMap({}, walker("U", order), group("U", QPointF(side, side) / 8, units, side / 10.0), 5);
    document.scenarios[0].map = noise(side, "..=T,");
    return document;
}

Document pile(int units) {
    const QString wall(64, '#');
    return onMap({wall, QString(64, '.'), wall}, walker("U", R"-("do": ["moveTo(point(60, 1.5))"])-"),
                 group("U", {2.5, 1.5}, units, 0), 2);
}

Document crowd(int units) {
    const double middle = sideFor(units) / 2.0;
    return onMap(openRows(sideFor(units)),
                 walker("U", R"-("do": ["wander(5)"], "transitions": [{"when": "count(enemies) > 50", "to": "W"}])-"),
                 group("U", {middle, middle}, units, middle - 1), 2);
}

Document restless(int units, double interval) {
    const QString machine = QString(R"-({"name": "U", "controls": "unit", "interval": %1, "events": [{"name": "turn"}],
        "states": [{"name": "A", "enter": ["wander(5)", "send(\"turn\")"], "transitions": [{"on": "turn", "to": "B"}]},
                   {"name": "B", "enter": ["send(\"turn\")"], "transitions": [{"on": "turn", "when": "chance(0.5)", "to": "A"},
                                                                         {"on": "turn", "to": "C"}]},
                   {"name": "C", "enter": ["send(\"turn\")"], "transitions": [{"on": "turn", "to": "A"}]}]})-")
                                .arg(interval);
    const double middle = sideFor(units) / 2.0;
    return onMap(openRows(sideFor(units)), machine, group("U", {middle, middle}, units, middle - 1), 60);
}

Document pieces(int units) {
    const int side = sideFor(units);
    Random random = Random::stream(1, 0);
    const auto coordinate = [&] { return std::round(10 + random.next() * (side - 2) * 10) / 10; };
    const auto piece = [&](int index) { return group(QString("U%1").arg(index), {coordinate(), coordinate()}, 1, 0); };
    return onMap(openRows(side), walker("U", R"-("do": ["wander(5)"])-"), listOf(units, piece), 1);
}

Map countryside(int side) {
    Random random = Random::stream(1, 0);
    const auto below = [&](int end) { return static_cast<int>(random.bits() % end); };
    QStringList rows = openRows(side);
    // Each stroke wanders from a random cell, with a brush of this radius.
    const auto paint = [&](int strokes, int length, int radius, QChar symbol) {
        for (int stroke = 0; stroke < strokes; ++stroke) {
            QPointF at{1.0 * below(side), 1.0 * below(side)};
            QPointF heading;
            for (int step = 0; step < length; ++step) {
                heading = unitVector(heading * 6 + QPointF{random.next() * 2 - 1, random.next() * 2 - 1});
                at += heading * radius;
                paintDisc(rows, at.toPoint(), radius + below(radius), symbol);
            }
        }
    };
    paint(side * side / 4000, 6, 8, 'T');
    paint(side * side / 8000, 6, 6, ',');
    paint(side * side / 4000, 50, 1, '#');
    paint(side / 24, side, 1, '=');
    return mapOf(rows);
}

Map noise(int side, const QString& symbols) {
    Random random = Random::stream(1, 0);
    QStringList rows = openRows(side);
    for (QString& row : rows)
        std::ranges::generate(row, [&] { return symbols[static_cast<int>(random.bits() % symbols.size())]; });
    return mapOf(rows);
}

Map maze(int side) {
    Random random = Random::stream(1, 0);
    QStringList rows(side, QString(side, '#'));
    const auto dig = [&](QPoint middle) {
        for (int y = -1; y <= 1; ++y)
            rows[middle.y() + y].replace(middle.x() - 1, 3, "...");
    };
    dig({1, 1});
    for (QList<QPoint> trail{{1, 1}}; !trail.isEmpty();) {
        QList<QPoint> onward;
        for (const QPoint step : {QPoint(4, 0), QPoint(0, 4), QPoint(-4, 0), QPoint(0, -4)})
            if (const QPoint next = trail.last() + step;
                QRect(1, 1, side - 2, side - 2).contains(next) && rows[next.y()][next.x()] == '#')
                onward << next;
        if (onward.isEmpty()) {
            trail.removeLast();
            continue;
        }
        const QPoint next = onward[static_cast<int>(random.bits() % onward.size())];
        dig((trail.last() + next) / 2);
        dig(next);
        trail << next;
    }
    return mapOf(rows);
}

} // namespace sandtable::test::shapes
