// The game's own number for it. 0 is the missing one.
struct __Thing__ {
    std::int64_t id = 0;

    bool exists() const { return id != 0; }
    bool operator==(__Thing__ other) const { return id == other.id; }
    bool operator!=(__Thing__ other) const { return id != other.id; }
};

