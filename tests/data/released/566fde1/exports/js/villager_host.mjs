// The game's side of Machine. This file is yours to fill in.

const shared = new Map();

export default class Host {
    hour() {
        return 0;
    }

    // Other living units of this team and its allies within the radius, or else within sight range.
    allies(radius) {
        return null;
    }

    // How many units a group has.
    count(group) {
        return 0;
    }

    // The straight-line distance; infinite to a missing unit.
    distanceTo(position) {
        return 0;
    }

    // Living units of enemy teams within the radius, or else within sight range, whatever walls lie between.
    enemies(radius) {
        return null;
    }

    // False for a dead or missing unit.
    isAlive(unit) {
        return false;
    }

    // This unit.
    me() {
        return null;
    }

    // The closest member; a missing unit if the group is empty.
    nearest(group) {
        return null;
    }

    // Where the named thing on the map is.
    place(name) {
        return null;
    }

    // Keeps running away from there.
    fleeFrom(position) {
    }

    // Walks there by the quickest path, and stops.
    moveTo(position) {
    }

    // Strolls about within this distance of home.
    wander(radius) {
    }

    // A variable of the "team" or the "world"; `initial` until it is first set.
    getShared(name, scope, initial) {
        return shared.get(name);
    }

    // Keeps a shared variable.
    setShared(name, value, scope) {
        shared.set(name, value);
    }
}
