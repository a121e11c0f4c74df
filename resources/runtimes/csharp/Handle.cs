// The game's own number for it. 0 is the missing one.
public struct __Thing__ {
    public readonly long Id;

    public __Thing__(long id) { Id = id; }
    public bool Exists { get { return Id != 0; } }
    public static bool operator ==(__Thing__ a, __Thing__ b) { return a.Id == b.Id; }
    public static bool operator !=(__Thing__ a, __Thing__ b) { return a.Id != b.Id; }
    public override bool Equals(object other) { return other is __Thing__ && this == (__Thing__)other; }
    public override int GetHashCode() { return Id.GetHashCode(); }
}

