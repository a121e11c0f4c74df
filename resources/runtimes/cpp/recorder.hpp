// Writes one agent's lines of a log, which Sandtable can play again. Thinks that are alike share a line.
class Recorder {
public:
    using Write = std::function<void(std::string)>;

    // `start` is the game's time in milliseconds at which the agent's clock reads 0, or -1. With a ring of more than 0
    // seconds, lines are kept for dump() instead of being written.
    Recorder(const std::string& agent, Write sink, double start, double ringSeconds)
        : name(quoted(agent)), write(std::move(sink)), since(ringSeconds > 0 && start < 0 ? 0 : start), ring(ringSeconds) {}

    std::function<std::pair<double, double>()> locate;

    // Each token has a comma before it.
    void note(std::string_view json) { entries += json; }
    void number(double value) { append(entries += ',', value); }
    void unit(std::int64_t id) { entries += id == 0 ? ",null" : ',' + std::to_string(id); }
    void text(std::string_view value) { appendQuoted(entries += ',', value); }

    void place(double x, double y) {
        if (std::isfinite(x + y)) {
            note(",-2");
            number(std::floor(x * 64 + 0.5) / 64);
            number(std::floor(y * 64 + 0.5) / 64);
        }
    }

    bool isOpen() const { return !isClosed; }
    bool endsBefore(double time) const { return isClosed && since + latest < time; }
    void reset() { entries.clear(); }

    bool hasNotes() const { return !entries.empty(); }

    // Whether this think is unlike the last. What is put in afterwards is not compared.
    bool differs() {
        if (locate) {
            const std::pair<double, double> where = locate();
            place(where.first, where.second);
        }
        isCompared = true;
        isNew = entries != last;
        if (isNew) {
            last = entries;
        }
        return isNew;
}

    void flush() {
        if (held > 0) {
            std::string line = opening(from);
            append(line += ',', std::exchange(held, 0));
            append(line += ',', step);
            output(std::move(line += ']'));
        }
    }

    // Gives whether a snapshot is due.
    bool finish(double clock) {
        if (!isCompared) {
            differs();
        }
        if (isNew || rounded(from + (held + 1) * step) != rounded(clock)) {
            flush();
        }
        if (isNew) {
            std::string line = opening(rounded(clock));
            appendEntries(line += ',');
            output(std::move(line += ']'));
        } else if (++held == 1) {
            from = latest;
            step = clock - latest;
        }
        latest = clock;
        entries.clear();
        isCompared = false;
        return clock >= due;
    }

    void snapshot(const std::string& kind, double clock, const std::string& hash, const std::string& heading) {
        flush();
        std::string line = R"({"sandlog":1,"snapshot":")" + kind + R"(","agent":)" + name + R"(,"time":)";
        append(line, rounded(clock));
        if (since >= 0) {
            append(line += R"(,"since":)", since);
        }
        appendEntries(line += R"(,"hash":)" + quoted(hash) + ',' + heading + R"(,"memory":)");
        if (ring > 0) {
            kept.push_back({clock, {}});
            while (kept.size() > 1 && kept[1].clock <= clock - ring * 1000) {
                kept.erase(kept.begin());
            }
        }
        latest = clock;
        due = clock + 25 * static_cast<double>(line.size()); // Snapshots take 40 bytes a second, however large they are.
        entries.clear();
        last = "-"; // No line begins so.
        output(std::move(line += '}'));
    }

    void close() {
        flush();
        output(opening(rounded(latest)) + ']');
        isClosed = true;
    }

    void dump(const Write& sink) {
        flush();
        for (const Part& part : kept) {
            for (const std::string& line : part.lines) {
                sink(line);
            }
        }
    }

    // The keys and values in the text of a .tuning file.
    static std::map<std::string, std::string> readTuning(const std::string& file) {
        std::map<std::string, std::string> values;
        for (std::size_t at = 0, end = 0; (end = file.find_first_of("\r\n", at)) != std::string::npos; at = end + 1) {
            if (const std::size_t tab = file.find('\t', at); tab < end) {
                values[file.substr(at, tab - at)] = file.substr(tab + 1, end - tab - 1);
            }
        }
        return values;
    }

private:
    struct Part {
        double clock;
        std::vector<std::string> lines;
    };

    static double rounded(double clock) { return static_cast<double>(static_cast<std::int64_t>(clock + 0.500001)); }

    static void append(std::string& line, double value) {
        char digits[32];
        if (!std::isfinite(value)) {
            line += value > 0 ? "\"Infinity\"" : value < 0 ? "\"-Infinity\"" : "\"NaN\"";
        } else if (std::fabs(value) < 1e15 && value == static_cast<double>(static_cast<std::int64_t>(value))) {
            line.append(digits, std::to_chars(digits, digits + sizeof digits, static_cast<std::int64_t>(value)).ptr);
        } else {
            line.append(digits, std::to_chars(digits, digits + sizeof digits, value).ptr);
        }
    }

    static std::string quoted(std::string_view value) {
        std::string json;
        appendQuoted(json, value);
        return json;
    }

    static void appendQuoted(std::string& json, std::string_view value) {
        json += '"';
        for (const char byte : value) {
            if (static_cast<unsigned char>(byte) < ' ' || byte == '"' || byte == '\\') {
                json += {'\\', 'u', '0', '0', "01234567"[byte / 16], "0123456789abcdef"[byte % 16]};
            } else {
                json += byte;
            }
        }
        json += '"';
    }

    std::string opening(double time) const {
        std::string line;
        line.reserve(name.size() + 32 + entries.size());
        append(((line += '[') += name) += ',', time);
        return line;
    }

    void appendEntries(std::string& line) const { (line += '[').append(entries, entries.empty() ? 0 : 1, std::string::npos) += ']'; }

    void output(std::string line) {
        if (!isClosed) {
            ring > 0 ? kept.back().lines.push_back(std::move(line)) : write(std::move(line));
        }
    }

    std::string name;
    Write write;
    double since;
    double ring;
    std::vector<Part> kept;
    std::string entries;
    std::string last;
    bool isNew = false;
    bool isCompared = false;
    bool isClosed = false;
    double latest = 0;
    double due = 0;
    double held = 0;
    double from = 0;
    double step = 0;
};
