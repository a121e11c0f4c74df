// Writes one agent's lines of a log, which Sandtable can play again. Thinks that are alike share a line.
public sealed class Recorder {
    public System.Func<KeyValuePair<double, double>> locate;

    // `since` is the game's time in milliseconds at which the agent's clock reads 0, or -1. With a `ring` of more than 0
    // seconds, lines are kept for Dump instead of being written.
    public Recorder(string name, System.Action<string> write, double since, double ring) {
        this.name = Quoted(name);
        this.write = write;
        this.since = ring > 0 && since < 0 ? 0 : since;
        this.ring = ring;
    }

    public void Number(double value) {
        if (Changed('n', System.BitConverter.DoubleToInt64Bits(value), null)) tokens[count - 1].text = "," + Json(value);
    }

    // Each token has a comma before it.
    public void Note(string json) {
        if (Changed('j', 0, json)) tokens[count - 1].text = json;
    }

    public void Unit(long id) {
        if (Changed('u', id, null)) tokens[count - 1].text = id == 0 ? ",null" : "," + id.ToString(Culture);
    }

    public void Text(string value) {
        if (Changed('t', 0, value)) tokens[count - 1].text = "," + Quoted(value ?? "");
    }

    public void Place(double x, double y) {
        if (double.IsNaN(x + y) || double.IsInfinity(x + y)) return;
        Note(",-2");
        Number(System.Math.Floor(x * 64 + 0.5) / 64);
        Number(System.Math.Floor(y * 64 + 0.5) / 64);
    }

    public bool IsOpen() {
        return !isClosed;
    }

    public bool EndsBefore(double time) {
        return isClosed && since + latest < time;
    }

    public void Reset() {
        count = 0;
    }

    public bool HasNotes() {
        return count > 0;
    }

    // Whether this think is unlike the last. What is put in afterwards is not compared.
    public bool Differs() {
        if (locate != null) {
            KeyValuePair<double, double> place = locate();
            Place(place.Key, place.Value);
        }
        isCompared = true;
        isNew |= count != length;
        length = count;
        return isNew;
    }

    public void Flush() {
        if (held == 0) return;
        Emit(Opening(from).Append(',').Append(Json(held)).Append(',').Append(Json(step)).Append(']'));
        held = 0;
    }

    // Gives whether a snapshot is due.
    public bool Finish(double clock) {
        if (!isCompared) Differs();
        if (isNew || Rounded(from + (held + 1) * step) != Rounded(clock)) Flush();
        if (isNew) {
            Emit(WithEntries(Opening(Rounded(clock)).Append(',')).Append(']'));
        } else if (++held == 1) {
            from = latest;
            step = clock - latest;
        }
        latest = clock;
        count = 0;
        isNew = isCompared = false;
        return clock >= due;
    }

    public void Snapshot(string kind, double clock, string hash, string heading) {
        Flush();
        line.Length = 0;
        line.Append("{\"sandlog\":1,\"snapshot\":\"" + kind + "\",\"agent\":" + name + ",\"time\":" + Json(Rounded(clock)));
        line.Append(since >= 0 ? ",\"since\":" + Json(since) : "").Append(",\"hash\":" + Quoted(hash) + "," + heading + ",\"memory\":");
        WithEntries(line).Append('}');
        if (ring > 0) {
            kept.Add(new KeyValuePair<double, List<string>>(clock, new List<string>()));
            while (kept.Count > 1 && kept[1].Key <= clock - ring * 1000) kept.RemoveAt(0);
        }
        latest = clock;
        due = clock + 25 * line.Length; // Snapshots take 40 bytes a second, however large they are.
        count = 0;
        length = -1;
        Emit(line);
    }

    public void Close() {
        Flush();
        Emit(Opening(Rounded(latest)).Append(']'));
        isClosed = true;
    }

    public void Dump(System.Action<string> sink) {
        Flush();
        foreach (var part in kept) part.Value.ForEach(sink);
    }

    // The keys and values in the text of a .tuning file.
    public static Dictionary<string, string> ReadTuning(string file) {
        var values = new Dictionary<string, string>();
        foreach (string entry in file.Split('\r', '\n')) {
            int tab = entry.IndexOf('\t');
            if (tab >= 0) values[entry.Substring(0, tab)] = entry.Substring(tab + 1);
        }
        return values;
    }

    struct Token {
        public char kind;
        public long bits;
        public string source, text;
    }

    bool Changed(char kind, long bits, string source) {
        if (count == tokens.Length) System.Array.Resize(ref tokens, 2 * count);
        int at = count++;
        if (tokens[at].kind == kind && tokens[at].bits == bits && tokens[at].source == source) return false;
        tokens[at].kind = kind;
        tokens[at].bits = bits;
        tokens[at].source = source;
        return isNew = true;
    }

    static double Rounded(double clock) {
        return System.Math.Floor(clock + 0.500001);
    }

    static string Json(double value) {
        if (double.IsNaN(value) || double.IsInfinity(value)) return value > 0 ? "\"Infinity\"" : value < 0 ? "\"-Infinity\"" : "\"NaN\"";
        return System.Math.Abs(value) < 1e15 && value == (long)value ? ((long)value).ToString(Culture) : value.ToString("G17", Culture);
    }

    static string Quoted(string value) {
        var json = new System.Text.StringBuilder("\"");
        foreach (char letter in value) {
            if (letter < ' ' || letter == '"' || letter == '\\') json.Append("\\u").Append(((int)letter).ToString("x4"));
            else json.Append(letter);
        }
        return json.Append('"').ToString();
    }

    System.Text.StringBuilder Opening(double time) {
        line.Length = 0;
        return line.Append('[').Append(name).Append(',').Append(Json(time));
    }

    System.Text.StringBuilder WithEntries(System.Text.StringBuilder text) {
        text.Append('[');
        for (int at = 0; at < count; ++at) text.Append(tokens[at].text, at == 0 ? 1 : 0, tokens[at].text.Length - (at == 0 ? 1 : 0));
        return text.Append(']');
    }

    void Emit(System.Text.StringBuilder text) {
        if (isClosed) return;
        if (ring > 0) kept[kept.Count - 1].Value.Add(text.ToString());
        else write(text.ToString());
    }

    static readonly System.IFormatProvider Culture = System.Globalization.CultureInfo.InvariantCulture;
    readonly string name;
    readonly System.Action<string> write;
    readonly double since, ring;
    readonly List<KeyValuePair<double, List<string>>> kept = new List<KeyValuePair<double, List<string>>>();
    readonly System.Text.StringBuilder line = new System.Text.StringBuilder();
    Token[] tokens = new Token[16];
    int count, length = -1;
    bool isNew, isCompared, isClosed;
    double latest, due, held, from, step;
}
