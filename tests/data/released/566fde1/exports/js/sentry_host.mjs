// The game's side of Sentry. This file is yours to fill in.

const shared = new Map();

export default class Host {
    crowd() {
        return null;
    }

    report(what, how, amount, who, where) {
    }

    // The straight-line distance; infinite to a missing unit.
    distanceTo(position) {
        return 0;
    }

    // Where the named thing on the map is.
    place(name) {
        return null;
    }

    // A number from 0 up to, but not including, 1.
    random() {
        return Math.random();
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
