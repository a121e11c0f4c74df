static void put(SavedGame& saved, const std::string& key, __Thing__ value) {
    put(saved, key, convertThing(saved, value, saved.converters.__Kind__, "__Kind__").id);
}

static __Thing__ take(const SavedGame& saved, const std::string& key, __Thing__ fallback, bool isStrict) {
    if (!isStrict && !isSaved(saved, key)) {
        return fallback;
    }
    const __Thing__ value{take(saved, key, std::int64_t(), isStrict)};
    return convertThingBack(saved, value, saved.converters.__Kind__, "__Kind__");
}

