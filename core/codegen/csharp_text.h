#pragma once

/// The parts of the C# export that are the same for every machine.
namespace sandtable::codegen {

inline constexpr auto csharpReserved =
    "abstract as base bool break byte case catch char checked class const continue decimal default delegate do double "
    "else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal "
    "is lock long namespace new null object operator out override params private protected public readonly ref return "
    "sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked "
    "unsafe ushort using virtual void volatile while System UnityEngine List IList Dictionary IDictionary Queue IHost "
    "Active AllStates Equals Finalize GetHashCode GetType IsIn IsRegion Load MemberwiseClone NameOf NamesOf Never Next "
    "ParentOf Put RowOf Save Take ToString";

inline constexpr auto csharpClass = R"cs($banner$
//
//   var machine = new $Class$(host);  // your class, which implements $Class$.IHost
//   machine.Update(dt);  // in every frame

// A designer's condition may be constant, or compare or assign a variable to itself.
#pragma warning disable 162, 219, 414, 429, 1717, 1718

using System.Collections.Generic;

public sealed class $Class$ {
    $types$
    // What the game supplies.
    public interface IHost {
        $host$
    }

    public sealed class Parameters {
        $parameters$
    }

    public sealed class Variables {
        $variables$
    }

    // Optional. They turn the game's own values into ones that last in Save, and back in Load.
    public sealed class Converters {
        $converters$
    }

    public readonly Parameters parameters;
    public readonly Variables variables = new Variables();

    // Starts the machine, at time 0.
    public $Class$(IHost host, Parameters parameters = null) {
        this.host = host;
        this.parameters = parameters ?? new Parameters();
        Start();
    }

    $Class$(SavedGame saved, IHost host) {
        this.host = host;
        parameters = new Parameters();
        Restore(saved);
    }

    $public$
    // The event is visible in the next think. One that the machine does not know is ignored.
    public void Send(string name) {
        $send$
    }

    public bool IsIn(State state) {
        return isActive[(int)state];
    }

    // The innermost active states, in document order.
    public List<State> Active() {
        return new List<State>(AllStates).FindAll(state => IsIn(state) && activeChild[(int)state] == default(State));
    }

    // Plain data for a saved game: bool, double, long and string. It holds the parameters that differ from their defaults.
    public Dictionary<string, object> Save() {
        return Save(null);
    }

    public Dictionary<string, object> Save(Converters converters) {
        var saved = new SavedGame { converters = converters ?? new Converters() };
        Store(saved);
        return saved.data;
    }

    // Throws ArgumentException if it cannot be loaded.
    public static $Class$ Load(IHost host, IDictionary<string, object> saved) {
        return Load(host, saved, null);
    }

    public static $Class$ Load<TValue>(IHost host, IDictionary<string, TValue> saved, Converters converters = null) {
        var plain = new SavedGame { converters = converters ?? new Converters() };
        foreach (var entry in saved ?? new Dictionary<string, TValue>()) {
            plain.data[entry.Key] = SavedValue(entry.Value);
        }
        return new $Class$(plain, host);
    }

    $private$
    sealed class SavedGame {
        public readonly Dictionary<string, object> data = new Dictionary<string, object>();
        public Converters converters;
    }

    static void RefuseWith(string why) {
        throw new System.ArgumentException($name$ + ": " + why);
    }

    // JSON readers give numbers back in any type. System.Text.Json is known only by name, as Unity lacks it.
    static object SavedValue(object value) {
        var culture = System.Globalization.CultureInfo.InvariantCulture;
        if (value != null && value.GetType().FullName == "System.Text.Json.JsonElement") {
            long whole;
            switch (value.GetType().GetProperty("ValueKind").GetValue(value, null).ToString()) {
                case "True": return true;
                case "False": return false;
                case "String": return value.ToString();
                case "Number":
                    bool isWhole = long.TryParse(value.ToString(), System.Globalization.NumberStyles.Integer, culture, out whole);
                    return isWhole ? (object)whole : double.Parse(value.ToString(), culture);
            }
        }
        if (value is float || value is decimal || value is ulong) {
            return System.Convert.ToDouble(value, culture);
        }
        bool isSmall = value is int || value is uint || value is short || value is ushort || value is byte || value is sbyte;
        return isSmall ? System.Convert.ToInt64(value, culture) : value;
    }

    static bool IsSaved(SavedGame saved, string key) {
        return saved.data.ContainsKey(key) || saved.data.ContainsKey(key + ".x");
    }

    static void Put(SavedGame saved, string key, object value) {
        saved.data[key] = value ?? "";
    }

    // JSON has no infinity.
    static void Put(SavedGame saved, string key, double value) {
        bool isFinite = !double.IsInfinity(value) && !double.IsNaN(value);
        saved.data[key] = isFinite ? (object)value : value > 0 ? "Infinity" : value < 0 ? "-Infinity" : "NaN";
    }

    static T Take<T>(SavedGame saved, string key, T fallback, bool isStrict) {
        object value;
        saved.data.TryGetValue(key, out value);
        if (fallback is double && (value is long || Equals(value, "Infinity") || Equals(value, "-Infinity") || Equals(value, "NaN"))) {
            value = System.Convert.ToDouble(value, System.Globalization.CultureInfo.InvariantCulture);
        } else if (fallback is long && value is double && (double)value % 1 == 0 && System.Math.Abs((double)value) < 9007199254740992.0) {
            value = (long)(double)value;
        }
        if (isStrict && !(value is T)) {
            RefuseWith("the saved " + key + " is absent or damaged");
        }
        return value is T ? (T)value : fallback;
    }

    $saving$
    const double Never = -1e16; // A time so far back that every cooldown is over.
    static readonly State[] AllStates = {
        $allStates$
    };
    static readonly State[] ParentOf = {
        $parents$
    };
    static readonly bool[] IsRegion = { $regions$ };

    readonly IHost host;
    $data$
}

#if UNITY_5_3_OR_NEWER
// Derive your component from this, and implement $Class$.IHost in it.
public abstract class $Class$Behaviour : UnityEngine.MonoBehaviour {
    public $Class$ Machine { get; protected set; }

    protected virtual void Start() {
        Machine = new $Class$(($Class$.IHost)this);
    }

    protected virtual void Update() {
        Machine.Update(UnityEngine.Time.deltaTime);
    }
}
#endif
)cs";

inline constexpr auto csharpDispatcher = R"cs(void $name$(State state) {
    switch (state) {
        $cases$
    }
}
)cs";

inline constexpr auto csharpFireChosen = R"cs(// Deciding has no side effects, so what it chose fires afterwards.
void FireChosen() {
    try {
        chosen.ForEach(fire => fire());
    } finally {
        chosen.Clear();
    }
}

)cs";

inline constexpr auto csharpHandle = R"cs(// The game's own number for it. 0 is the missing one.
public struct $Thing$ {
    public readonly long Id;

    public $Thing$(long id) { Id = id; }
    public bool Exists { get { return Id != 0; } }
    public static bool operator ==($Thing$ a, $Thing$ b) { return a.Id == b.Id; }
    public static bool operator !=($Thing$ a, $Thing$ b) { return a.Id != b.Id; }
    public override bool Equals(object other) { return other is $Thing$ && this == ($Thing$)other; }
    public override int GetHashCode() { return Id.GetHashCode(); }
}

)cs";

inline constexpr auto csharpPosition = R"cs(// One that is made without coordinates is missing.
public struct Position {
    public readonly double X, Y;
    public readonly bool Exists;

    public Position(double x, double y) { X = x; Y = y; Exists = true; }
}

)cs";

inline constexpr auto csharpEnumSaving = R"cs(static readonly string[] namesOf$Enum$ = {
    $names$
};

// As the designer wrote it.
public static string NameOf($Enum$ value) {
    return namesOf$Enum$[(int)value];
}

static void Put(SavedGame saved, string key, $Enum$ value) {
    Put(saved, key, NameOf(value));
}

static $Enum$ Take(SavedGame saved, string key, $Enum$ fallback, bool isStrict) {
    int index = System.Array.IndexOf(namesOf$Enum$, Take(saved, key, NameOf(fallback), isStrict));
    if (index < 0 && isStrict) {
        RefuseWith("the saved " + key + " is absent or damaged");
    }
    return index < 0 ? fallback : ($Enum$)index;
}

)cs";

inline constexpr auto csharpConverting =
    R"cs(static T ConvertThing<T>(SavedGame saved, T thing, bool exists, System.Func<T, T> converter, string kind) {
    if (!exists || converter == null) {
        return thing;
    }
    Put(saved, "converted." + kind, true);
    return converter(thing);
}

static T ConvertThingBack<T>(SavedGame saved, T thing, bool exists, System.Func<T, T> converter, string kind) {
    if (converter == null && IsSaved(saved, "converted." + kind)) {
        RefuseWith("this saved game needs the converter for a " + kind);
    }
    return exists && converter != null ? converter(thing) : thing;
}

)cs";

inline constexpr auto csharpHandleSaving = R"cs(static void Put(SavedGame saved, string key, $Thing$ value) {
    saved.data[key] = ConvertThing(saved, value, value.Exists, saved.converters.$thing$, "$thing$").Id;
}

static $Thing$ Take(SavedGame saved, string key, $Thing$ fallback, bool isStrict) {
    if (!isStrict && !IsSaved(saved, key)) {
        return fallback;
    }
    var value = new $Thing$(Take(saved, key, 0L, isStrict));
    return ConvertThingBack(saved, value, value.Exists, saved.converters.$thing$, "$thing$");
}

)cs";

inline constexpr auto csharpPositionSaving = R"cs(static void Put(SavedGame saved, string key, Position value) {
    value = ConvertThing(saved, value, value.Exists, saved.converters.position, "position");
    if (value.Exists) {
        Put(saved, key + ".x", value.X);
        Put(saved, key + ".y", value.Y);
    }
}

static Position Take(SavedGame saved, string key, Position fallback, bool isStrict) {
    if (!IsSaved(saved, key + ".x") && !IsSaved(saved, key + ".y")) {
        return new Position();
    }
    var value = new Position(Take(saved, key + ".x", 0.0, true), Take(saved, key + ".y", 0.0, true));
    return ConvertThingBack(saved, value, true, saved.converters.position, "position");
}

)cs";

inline constexpr auto csharpHost = R"cs($banner$

using System.Collections.Generic;

#if UNITY_5_3_OR_NEWER
public class $Class$Host : $Class$Behaviour, $Class$.IHost {
#else
public class $Class$Host : $Class$.IHost {
#endif
    $dice$
    $methods$
}
)cs";

inline constexpr auto csharpSelfTest = R"cs($banner$
// It throws at the first difference, and otherwise gives the number of thinks.

using System.Collections.Generic;
using System.Linq;

public sealed class $Class$SelfTest : $Class$.IHost {
    static readonly object[] tape = {
        $tape$
    };

    readonly List<List<object>> calls = new List<List<object>>();
    readonly Dictionary<string, object> shared = new Dictionary<string, object>();
    System.Func<IDictionary<string, object>, IDictionary<string, object>> through;
    $Class$ machine;
    int thinks;

    // `through` may pass each saved game through the game's own serialiser.
    public static int Run(System.Func<IDictionary<string, object>, IDictionary<string, object>> through = null) {
        var test = new $Class$SelfTest { through = through ?? (saved => saved) };
        var row = new List<object>();
        foreach (object cell in tape) {
            if (cell == null) {
                test.Play(new Queue<object>(row));
                row.Clear();
            } else {
                row.AddRange(RowOf(cell));
            }
        }
        test.shared.Clear();
        return test.thinks;
    }

    void Play(Queue<object> row) {
        var whole = row.ToList();
        string kind = Next<string>(row);
        if (kind == "start") {
            machine = new $Class$(this);
        } else if (kind == "reload") {
            machine = $Class$.Load(this, through(machine.Save()));
        } else if (kind == "think") {
            machine.Think(Next<double>(row));
            ++thinks;
        } else if (kind == "send") {
            string name = Next<string>(row);
            machine.Send(name);
            $sends$
        } else if (kind == "active") {
            Check(calls.All(call => call[0].Equals("know")), "missed a call");
            Check(machine.Active().SelectMany(state => RowOf(state)).SequenceEqual(row), "is not in " + row.Peek());
        } else if (kind == "variable") {
            row.Dequeue();
            $variables$
        } else {
            calls.Add(whole);
        }
    }

    void Check(bool holds, string what) {
        if (!holds) {
            throw new System.InvalidOperationException("After " + thinks + " thinks: " + what);
        }
    }

    // Questions may come in any order. Actions and random numbers may not.
    Queue<object> Answer(string name, params object[] values) {
        var call = RowOf(name).Concat(values.SelectMany(value => RowOf(value))).Concat(RowOf("=")).ToList();
        var next = calls.Find(row => row[0].Equals("do") || row[0].Equals("draw"));
        var found = calls.Find(row => (row == next || row[0].Equals("ask") || row[0].Equals("know")) &&
                                      row.Skip(1).Take(call.Count).SequenceEqual(call));
        Check(found != null, "did not expect this call of " + name);
        if (!found[0].Equals("know")) {
            calls.Remove(found);
        }
        return new Queue<object>(found.Skip(1 + call.Count));
    }

    static Queue<object> RowOf(object value) {
        $adds$
        return new Queue<object>(new[] { value as string ?? (object)System.Convert.ToDouble(value) });
    }

    static T Next<T>(Queue<object> row) {
        return (T)Read(typeof(T), row);
    }

    static T Named<T>(Queue<object> row, System.Func<T, string> nameOf) {
        string name = Next<string>(row);
        return System.Enum.GetValues(typeof(T)).Cast<T>().First(value => nameOf(value) == name);
    }

    static object Read(System.Type type, Queue<object> row) {
        $reads$
        return System.Convert.ChangeType(row.Dequeue(), type);
    }

    $methods$
}
)cs";

inline constexpr auto csharpPositionAdd = R"cs(if (value is $Class$.Position) {
    var position = ($Class$.Position)value;
    return new Queue<object>(new object[] { position.Exists ? 1.0 : 0.0, position.X, position.Y });
}
)cs";

inline constexpr auto csharpPositionRead = R"cs(if (type == typeof($Class$.Position)) {
    bool exists = Next<bool>(row);
    var position = new $Class$.Position(Next<double>(row), Next<double>(row));
    return exists ? position : new $Class$.Position();
}
)cs";

inline constexpr auto csharpGroupAdd = R"cs(var group = value as IList<$Class$.Unit>;
if (group != null) return new Queue<object>(RowOf(group.Count).Concat(group.SelectMany(unit => RowOf(unit))));
)cs";

inline constexpr auto csharpGroupRead = R"cs(if (type == typeof(IList<$Class$.Unit>)) {
    return Enumerable.Range(0, Next<int>(row)).Select(index => Next<$Class$.Unit>(row)).ToList();
}
)cs";

} // namespace sandtable::codegen
