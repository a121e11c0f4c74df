// The game's side of Guard. This file is yours to fill in.

export default class Host {
    intruder() {
        return null;
    }

    // Other living units of this team and its allies within the radius, or else within sight range.
    allies(radius) {
        return null;
    }

    // The direction that it faces.
    facing() {
        return "";
    }

    // Whether it is still carrying out its last order.
    hasOrder() {
        return false;
    }

    // False for a dead or missing unit.
    isAlive(unit) {
        return false;
    }

    // A quarter turn to the left. Directions are "north", "east", "south" and "west".
    leftOf(direction) {
        return "";
    }

    // Where a unit or army is now, to keep in a variable or send with an event.
    positionOf(thing) {
        return null;
    }

    // Pursues a unit and hits it until it is dead.
    attack(unit) {
    }

    // Turns that way, which costs nothing.
    face(direction) {
    }

    // Shows a message to the player: on the map and in the log.
    message(text) {
    }

    // Walks there by the quickest path, and stops.
    moveTo(position) {
    }

    // Walks a route round and round, resuming where it left off.
    patrol(route) {
    }

    // Sends an event, followed by its values, to a unit, a group or an army.
    tell(who, event, value1) {
    }
}
