static void Put(SavedGame saved, string key, __Thing__ value) {
    saved.data[key] = ConvertThing(saved, value, value.Exists, saved.converters.__Kind__, "__Kind__").Id;
}

static __Thing__ Take(SavedGame saved, string key, __Thing__ fallback, bool isStrict) {
    if (!isStrict && !IsSaved(saved, key)) {
        return fallback;
    }
    var value = new __Thing__(Take(saved, key, 0L, isStrict));
    return ConvertThingBack(saved, value, value.Exists, saved.converters.__Kind__, "__Kind__");
}

