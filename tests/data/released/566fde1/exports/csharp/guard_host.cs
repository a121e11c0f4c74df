// The game's side of Guard. This file is yours to fill in.

using System.Collections.Generic;

#if UNITY_5_3_OR_NEWER
public class GuardHost : GuardBehaviour, Guard.IHost {
#else
public class GuardHost : Guard.IHost {
#endif
    Guard.Unit Guard.IHost.intruder() {
        return new Guard.Unit();
    }

    // Other living units of this team and its allies within the radius, or else within sight range.
    IList<Guard.Unit> Guard.IHost.allies(double radius) {
        return new Guard.Unit[0];
    }

    // The direction that it faces.
    string Guard.IHost.facing() {
        return "";
    }

    // Whether it is still carrying out its last order.
    bool Guard.IHost.hasOrder() {
        return false;
    }

    // False for a dead or missing unit.
    bool Guard.IHost.isAlive(Guard.Unit unit) {
        return false;
    }

    // A quarter turn to the left. Directions are "north", "east", "south" and "west".
    string Guard.IHost.leftOf(string direction) {
        return "";
    }

    // Where a unit or army is now, to keep in a variable or send with an event.
    Guard.Position Guard.IHost.positionOf(Guard.Unit thing) {
        return new Guard.Position();
    }

    // Pursues a unit and hits it until it is dead.
    void Guard.IHost.attack(Guard.Unit unit) {
    }

    // Turns that way, which costs nothing.
    void Guard.IHost.face(string direction) {
    }

    // Shows a message to the player: on the map and in the log.
    void Guard.IHost.message(string text) {
    }

    // Walks there by the quickest path, and stops.
    void Guard.IHost.moveTo(Guard.Position position) {
    }

    // Walks a route round and round, resuming where it left off.
    void Guard.IHost.patrol(string route) {
    }

    // Sends an event, followed by its values, to a unit, a group or an army.
    void Guard.IHost.tell(IList<Guard.Unit> who, string event2, Guard.Position value1) {
    }
}
