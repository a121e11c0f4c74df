/// <summary>
/// On the ground. The default one is missing. A 3D game's height, Z, is carried along and counts in no distance; it is
/// NaN in a position that the document or a machine has made.
/// </summary>
public struct Position {
    public readonly double X, Y, Z;
    public readonly bool Exists;

    public Position(double x, double y) : this(x, y, double.NaN) {}
    public Position(double x, double y, double z) { X = x; Y = y; Z = z; Exists = true; }
}

static class Native {
    public static readonly System.Random Dice = new System.Random();

    public static void Refuse(string why) {
        throw new System.ArgumentException(why);
    }

    // The host is asked, though its answer makes no difference.
    public static void Discard<T>(T value) {}

    public static T EnumNamed<T>(string[] names, string name, T fallback) {
        int index = System.Array.IndexOf(names, name);
        return index < 0 ? fallback : (T)System.Enum.ToObject(typeof(T), index);
    }

    public static string TextOf(double number) {
        return number.ToString("G17", System.Globalization.CultureInfo.InvariantCulture);
    }

    public static double NumberIn(string text) {
        double number;
        var culture = System.Globalization.CultureInfo.InvariantCulture;
        return double.TryParse(text, System.Globalization.NumberStyles.Float, culture, out number) ? number : double.NaN;
    }

    public static Position Raised(Position position, double height) {
        return new Position(position.X, position.Y, height);
    }
}
