// The interface of a C# export. Patched is Parts with 100 added to its parameters' defaults.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

class Game : Parts.IHost, Patched.IHost, First.IHost {
    public double getShared(string name, string scope, double initial) { return initial; }
    public void setShared(string name, double value, string scope) { }
    public double health() { return 1; }
    public double maxHealth() { return 4; }
    Parts.Position Parts.IHost.place(string name) { return new Parts.Position(7, 9); }
    Patched.Position Patched.IHost.place(string name) { return new Patched.Position(7, 9); }
}

static class Program {
    static readonly Game host = new Game();

    static void Check(bool holds, string what) {
        if (!holds) Console.WriteLine("Wrong: " + what);
    }

    static void Refuses(string why, IDictionary<string, object> saved) {
        try {
            Parts.Load(host, saved);
            Check(false, why);
        } catch (ArgumentException error) {
            Check(error.Message.Contains(why), error.Message);
        }
    }

#if NET
    static Dictionary<string, object> Copy(Dictionary<string, object> saved) {
        return System.Text.Json.JsonSerializer.Deserialize<Dictionary<string, object>>(System.Text.Json.JsonSerializer.Serialize(saved));
    }
#else
    // As other readers of JSON do, which give whole numbers back as ints.
    static Dictionary<string, object> Copy(Dictionary<string, object> saved) {
        return saved.ToDictionary(entry => entry.Key, entry => Equals(entry.Value, 0.0) ? 0 : entry.Value);
    }
#endif

    static void ChangesTheEndAndCatchingUp() {
        var journey = new Journey(null);
        var first = new First(host);
        string changes = "";
        journey.onChange = (from, to) => changes += from + ">" + to + " ";
        first.onChange = (from, to) => changes += from + ">" + to + " ";
        journey.Update(1.5);
        Check(!journey.Finished(), "not finished");
        journey.Update(5);
        first.Update(5);
        Check(changes == "Out>Left Out>Near Near>Far Left>End Far>End A>B " && journey.Finished() && !first.Finished(), "changes");
        var m = new Parts(host) { catchUp = 3 };
        m.Update(60);
        Check(m.variables.ticks == 4, "catching up");
    }

    static void TheClock() {
        var first = new First(host);
        first.Update(1 / 60.0);
        Check(first.IsIn(First.State.B), "the first think");
        foreach (int rate in new[] { 60, 144, 7, 1 }) {
            var ticker = new Parts(host);
            for (int frame = 0; frame < 600 * rate; ++frame) ticker.Update(1.0 / rate);
            Check(ticker.variables.ticks == 6001 && ticker.variables.at == 600, "no drift");
        }
        var m = new Parts(host);
        m.Update(0.07);
        m = Parts.Load(host, Copy(m.Save()));
        m.Update(0.02);
        Check(m.variables.ticks == 1, "no think too soon after loading");
        m.Update(0.02);
        Check(m.variables.ticks == 2 && m.variables.at == 0.1, "the phase");
    }

    static void ValuesSurviveJson() {
        var m = new Parts(host);
        m.variables.foe = new Parts.Unit(long.MaxValue - 1);
        m.variables.spot = new Parts.Position(0.5, 2);
        m.variables.label = "Infinity";
        foreach (double number in new[] { double.PositiveInfinity, double.NegativeInfinity, 0.1 + 0.2, 1e300, 3 }) {
            m.variables.n = number;
            Parts.Variables loaded = Parts.Load(host, Copy(m.Save())).variables;
            Check(loaded.n == number && loaded.foe == m.variables.foe && loaded.spot.X == 0.5 && loaded.label == "Infinity", "values");
        }
#if NET
        var elements = System.Text.Json.JsonSerializer.Deserialize<Dictionary<string, System.Text.Json.JsonElement>>(
            System.Text.Json.JsonSerializer.Serialize(m.Save()));
        Check(Parts.Load(host, elements).variables.n == 3, "a dictionary of JsonElement");
#endif
    }

    static void OnlyOverridesAreSaved() {
        var m = Patched.Load(host, Copy(new Parts(host, new Parts.Parameters { step = 10 }).Save()));
        Check(m.parameters.step == 10 && m.parameters.rate == 102, "a changed default");
        var old = m.Save();
        Check(old.Keys.Count(key => key.StartsWith("parameters.")) == 1, "defaults");
        old.Remove("layout");
        old["parameters.rate"] = 2.0;
        Check(Patched.Load(host, Parts.Load(host, old).Save()).parameters.rate == 2, "an older save");
        var moved = new Parts.Parameters { post = new Parts.Position(3, 4), corner = new Parts.Position() };
        moved = Parts.Load(host, Copy(new Parts(host, moved).Save())).parameters;
        Check(moved.post.X == 3 && !moved.corner.Exists, "positions");
    }

    static void WhatCannotBeLoaded() {
        Refuses("Parts: this is not a saved game", null);
        Refuses("another machine's", new First(host).Save());
        var saved = new Parts(host).Save();
        saved["variables.n"] = new[] { 1 };
        Refuses("the saved variables.n is absent or damaged", Copy(saved));
    }

    static void TheGamesOwnUnits() {
        var m = new Parts(host);
        m.variables.foe = new Parts.Unit(3);
        m.variables.spot = new Parts.Position(1, 2);
        var converters = new Parts.Converters { unit = unit => new Parts.Unit(unit.Id * 10), position = at => new Parts.Position(at.X + 1, at.Y) };
        var saved = Copy(m.Save(converters));
        m = Parts.Load(host, saved, converters);
        Check(m.variables.foe.Id == 300 && m.variables.spot.X == 3 && m.parameters.post.X == 7, "converters");
        Refuses("needs the converter for a unit", saved);
    }

    static void Main() {
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        culture.NumberFormat.NumberDecimalSeparator = ",";
        culture.NumberFormat.NumberGroupSeparator = ".";
        culture.NumberFormat.PositiveInfinitySymbol = "unendlich";
        System.Threading.Thread.CurrentThread.CurrentCulture = culture;
        ChangesTheEndAndCatchingUp();
        TheClock();
        ValuesSurviveJson();
        OnlyOverridesAreSaved();
        WhatCannotBeLoaded();
        TheGamesOwnUnits();
        Console.Write("done");
    }
}
