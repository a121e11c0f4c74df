// The game's side of Machine. This file is yours to fill in.

using System.Collections.Generic;

#if UNITY_5_3_OR_NEWER
public class MachineHost : MachineBehaviour, Machine.IHost {
#else
public class MachineHost : Machine.IHost {
#endif
    double Machine.IHost.hour() {
        return 0.0;
    }

    // Other living units of this team and its allies within the radius, or else within sight range.
    IList<Machine.Unit> Machine.IHost.allies(double radius) {
        return new Machine.Unit[0];
    }

    // How many units a group has.
    double Machine.IHost.count(IList<Machine.Unit> group) {
        return 0.0;
    }

    // The straight-line distance; infinite to a missing unit.
    double Machine.IHost.distanceTo(Machine.Position position) {
        return 0.0;
    }

    // Living units of enemy teams within the radius, or else within sight range, whatever walls lie between.
    IList<Machine.Unit> Machine.IHost.enemies() {
        return new Machine.Unit[0];
    }

    // Living units of enemy teams within the radius, or else within sight range, whatever walls lie between.
    IList<Machine.Unit> Machine.IHost.enemies(double radius) {
        return new Machine.Unit[0];
    }

    // False for a dead or missing unit.
    bool Machine.IHost.isAlive(Machine.Unit unit) {
        return false;
    }

    // This unit.
    Machine.Unit Machine.IHost.me() {
        return new Machine.Unit();
    }

    // The closest member; a missing unit if the group is empty.
    Machine.Unit Machine.IHost.nearest(IList<Machine.Unit> group) {
        return new Machine.Unit();
    }

    // Where the named thing on the map is.
    Machine.Position Machine.IHost.place(string name) {
        return new Machine.Position();
    }

    // Keeps running away from there.
    void Machine.IHost.fleeFrom(Machine.Unit position) {
    }

    // Walks there by the quickest path, and stops.
    void Machine.IHost.moveTo(Machine.Position position) {
    }

    // Strolls about within this distance of home.
    void Machine.IHost.wander(double radius) {
    }

    // A variable of the "team" or the "world"; `initial` until it is first set.
    Machine.Unit Machine.IHost.getShared(string name, string scope, Machine.Unit initial) {
        return initial;
    }

    // Keeps a shared variable.
    void Machine.IHost.setShared(string name, Machine.Unit value, string scope) {
    }
}
