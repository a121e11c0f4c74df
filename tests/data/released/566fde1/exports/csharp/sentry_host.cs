// The game's side of Sentry. This file is yours to fill in.

using System.Collections.Generic;

#if UNITY_5_3_OR_NEWER
public class SentryHost : SentryBehaviour, Sentry.IHost {
#else
public class SentryHost : Sentry.IHost {
#endif
    readonly System.Random dice = new System.Random();

    IList<Sentry.Unit> Sentry.IHost.crowd() {
        return new Sentry.Unit[0];
    }

    void Sentry.IHost.report(string what, Sentry.Mood how, double amount, Sentry.Unit who, Sentry.Position where) {
    }

    // The straight-line distance; infinite to a missing unit.
    double Sentry.IHost.distanceTo(Sentry.Unit position) {
        return 0.0;
    }

    // Where the named thing on the map is.
    Sentry.Position Sentry.IHost.place(string name) {
        return new Sentry.Position();
    }

    // A number from 0 up to, but not including, 1.
    double Sentry.IHost.random() {
        return dice.NextDouble();
    }

    // A variable of the "team" or the "world"; `initial` until it is first set.
    double Sentry.IHost.getShared(string name, string scope, double initial) {
        return initial;
    }

    // Keeps a shared variable.
    void Sentry.IHost.setShared(string name, double value, string scope) {
    }
}
