// The monster in Qt SCXML. Without a data model there are no conditions, so each situation is an event.

#include "bench/deciding/sides.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QtScxml/QScxmlStateMachine>

namespace sandtable::bench {
namespace {

constexpr auto monsterChart = R"(<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" datamodel="null">
    <state id="Patrol"><transition event="hurt.near well.near" target="Attack"/></state>
    <state id="Attack"><transition event="hurt" target="Flee"/><transition event="well.dead" target="Patrol"/></state>
    <state id="Flee"><transition event="hurt.far hurt.dead well.far well.dead" target="Patrol"/></state></scxml>)";

void thinkInScxml(QScxmlStateMachine& machine, Game<MonsterSituation>& game) {
    static const QStringList events{"well.far", "well.near", "well.dead", "hurt.far", "hurt.near", "hurt.dead"};
    enum Action { Roam = 1, Growl, Strike, RunAway };
    const auto action = [&] {
        return machine.isActive(QStringLiteral("Patrol"))   ? Roam
               : machine.isActive(QStringLiteral("Attack")) ? Strike
                                                            : RunAway;
    };
    const Action before = action();
    machine.submitEvent(events[(game.now->health < 25 ? 3 : 0) + 2 * game.now->isDead + game.now->isNear]);
    QCoreApplication::sendPostedEvents();
    if (const Action after = action(); after == before)
        game.note(after);
    else if (after == Strike)
        game.note(Growl);
}

} // namespace

Side monsterInQtScxml() {
    return [situations = monsterSituations()] {
        QByteArray text = monsterChart;
        std::vector<std::unique_ptr<QScxmlStateMachine>> machines;
        for (int agent = 0; agent < agentCount; ++agent) {
            QBuffer buffer(&text);
            buffer.open(QIODevice::ReadOnly);
            machines.emplace_back(QScxmlStateMachine::fromData(&buffer))->start();
        }
        QCoreApplication::processEvents();
        Game<MonsterSituation> game{situations.data()};
        return timeThinks(game, [&](int agent, int /*number*/) { thinkInScxml(*machines[agent], game); });
    };
}

} // namespace sandtable::bench
