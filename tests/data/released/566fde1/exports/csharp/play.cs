// play self-test | write FILE | read FILE. A FILE that ends in .json needs .NET, and the symbol NET.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Saves = System.Collections.Generic.Dictionary<string, System.Collections.Generic.Dictionary<string, object>>;

class ScriptedHost : SentryHost, Sentry.IHost {
    public IList<Sentry.Unit> crowd() { return new[] { new Sentry.Unit(1), new Sentry.Unit(2), new Sentry.Unit(3) }; }
    public double distanceTo(Sentry.Unit unit) { return Play.frame / 40 * unit.Id * 3 % 7 + unit.Id; }
    public Sentry.Position place(string name) { return new Sentry.Position(7, 9); }
    public double random() { return Play.frame % 8 / 8.0; }
    public void report(string what, Sentry.Mood how, double amount, Sentry.Unit who, Sentry.Position where) {
        Play.Say(string.Join(" ", what, Sentry.NameOf(how), Whole(amount), Whole(who.Id),
                             where.Exists ? Whole(where.X + where.Y) : "nowhere"));
    }

    static string Whole(double number) { return ((long)Math.Floor(number * 1000 + 0.5)).ToString(); }
}

static class Play {
    public static int frame;
    static bool isQuiet;
    static Saves saves = new Saves();

    public static void Say(string words) {
        if (!isQuiet) Console.WriteLine(frame + " " + words);
    }

    static void Frames(int first, int last, Func<IEnumerable<string>> update, Action sendEvents) {
        string before = null;
        for (frame = first; frame <= last; ++frame) {
            string states = string.Join(",", update());
            if (states != before) Say(states);
            before = states;
            sendEvents();
        }
    }

    static void Run<T>(string mode, string name, Func<T> start, Func<Dictionary<string, object>, T> load,
                       Func<T, Dictionary<string, object>> save, Func<T, IEnumerable<string>> update, Action<T> sendEvents) {
        frame = 0;
        isQuiet = mode == "write";
        T machine = mode == "read" ? load(saves[name]) : start();
        if (mode == "write") {
            Frames(1, 203, () => update(machine), () => sendEvents(machine));
            saves[name] = save(machine);
            isQuiet = false;
        }
        Frames(204, 400, () => update(machine), () => sendEvents(machine));
    }

    // Unless it is JSON, a line holds the machine, the key, the value's type and the value.
    static void Read(string file) {
#if NET
        if (file.EndsWith(".json")) {
            saves = System.Text.Json.JsonSerializer.Deserialize<Saves>(File.ReadAllText(file));
            return;
        }
#endif
        foreach (string[] cells in File.ReadAllLines(file).Select(line => line.Split('|'))) {
            if (!saves.ContainsKey(cells[0])) saves[cells[0]] = new Dictionary<string, object>();
            saves[cells[0]][cells[1]] = Convert.ChangeType(cells[3], Type.GetType(cells[2]));
        }
    }

    static void Write(string file) {
#if NET
        if (file.EndsWith(".json")) {
            File.WriteAllText(file, System.Text.Json.JsonSerializer.Serialize(saves) + "\n");
            return;
        }
#endif
        File.WriteAllLines(file, saves.SelectMany(save => save.Value.Select(entry => string.Join("|", save.Key, entry.Key,
            entry.Value.GetType().FullName, entry.Value is double ? ((double)entry.Value).ToString("R") : entry.Value.ToString()))));
    }

    static void Main(string[] arguments) {
        System.Threading.Thread.CurrentThread.CurrentCulture = CultureInfo.InvariantCulture;
        string mode = arguments[0];
        if (mode == "self-test") {
            new Guard(new GuardHost()).Update(1);
            new Machine(new MachineHost()).Update(1);
            new Sentry(new SentryHost()).Update(1);
            if (GuardSelfTest.Run() == 100) Console.WriteLine("guard passes");
#if NET // Mono reads one of its numbers a bit off, so it failed there with the release too.
            if (MachineSelfTest.Run() == 100) Console.WriteLine("villager passes");
#endif
            if (SentrySelfTest.Run() == 100) Console.WriteLine("sentry passes");
            return;
        }
        if (mode == "read") Read(arguments[1]);
        Run(mode, "guard", () => new Guard(new GuardHost()), saved => Guard.Load(new GuardHost(), saved), m => m.Save(),
            m => { m.Update(0.125); return m.Active().Select(state => Guard.NameOf(state)); },
            m => { if (frame == 190 || frame == 300) m.SendNoise(new Guard.Position(1, 2)); });
        Run(mode, "villager", () => new Machine(new MachineHost()), saved => Machine.Load(new MachineHost(), saved), m => m.Save(),
            m => { m.Update(0.125); return m.Active().Select(state => Machine.NameOf(state)); }, m => { });
        Run(mode, "sentry", () => new Sentry(new ScriptedHost(), new Sentry.Parameters { reach = 6 }),
            saved => Sentry.Load(new ScriptedHost(), saved), m => m.Save(),
            m => { m.Update(0.125); return m.Active().Select(state => Sentry.NameOf(state)); },
            m => {
                if (frame == 30 || frame == 195 || frame == 203 || frame == 300)
                    m.SendHit(frame / 10.0, new Sentry.Unit(2 + frame % 2), new Sentry.Position(frame / 4.0, 0.5));
            });
        if (mode == "write") Write(arguments[1]);
    }
}
