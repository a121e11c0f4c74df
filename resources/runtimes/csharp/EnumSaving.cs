static readonly string[] namesOf__Enum__ = {
    // {{names}}
};

// As the designer wrote it.
public static string NameOf(__Enum__ value) {
    return namesOf__Enum__[(int)value];
}

static void Put(SavedGame saved, string key, __Enum__ value) {
    Put(saved, key, NameOf(value));
}

static __Enum__ Take(SavedGame saved, string key, __Enum__ fallback, bool isStrict) {
    int index = System.Array.IndexOf(namesOf__Enum__, Take(saved, key, NameOf(fallback), isStrict));
    if (index < 0 && isStrict) {
        RefuseWith("the saved " + key + " is absent or damaged");
    }
    return index < 0 ? fallback : (__Enum__)index;
}

