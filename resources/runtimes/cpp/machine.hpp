// {{banner}}
//
//   __Class__ machine(host);  // your class, derived from __Class__::Host
//   machine.update(dt);  // in every frame

#pragma once

#include <algorithm>
// {{if arrays}}
#include <array>
// {{end}}
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>
// {{if records}}
// {{includes}}
// {{end}}

// {{hideMacros}}
class __Class__ {
public:
    // {{types}}
    // {{if position}}
    // One that is made without coordinates is missing.
    struct Position {
        Position() : x(NAN), y(NAN) {}
        Position(double ofX, double ofY) : x(ofX), y(ofY) {}

        double x;
        double y;

        bool exists() const { return !std::isnan(x); }
        bool operator==(Position other) const { return exists() ? x == other.x && y == other.y : !other.exists(); }
    };

    // {{end}}
    // {{if claims}}
    // Each text, unit or position that is claimed, with its holder's team. All machines' files have this same type.
    using ClaimKey = std::variant<std::string, std::int64_t, std::pair<double, double>>;
    using Claims = std::multimap<ClaimKey, std::string>;

    // {{end}}
    // What the game supplies. It must outlive the machine.
    class Host {
    public:
        virtual ~Host() = default;
        // {{host}}
    };

    struct Parameters {
        // {{parameters}}
    };

    struct Variables {
        // {{variables}}
    };

    using Saved = std::map<std::string, std::variant<bool, double, std::int64_t, std::string>>;

    // Optional. They turn the game's own values into ones that last in save(), and back in load().
    struct Converters {
        // {{converters}}
    };

    // {{if records}}
    // `record` is given each line of a log, or else `ring` keeps so many seconds for dump(). `name` tells agents apart,
    // `startsAt` is the game's time in seconds when this machine started, and `position` gives where the agent is.
    struct Recording {
        std::string name;
        std::function<void(std::string)> record = nullptr;
        double ring = 0;
        double startsAt = -1;
        std::function<std::pair<double, double>()> position = nullptr;
    };

    // {{end}}
    Parameters parameters;
    Variables variables;
    // Called after a think with each innermost state that was left, and the one that was entered.
    std::function<void(State from, State to)> onChange;
    // How many thinks update() makes up for at most.
    double catchUp = 1000;

    // Starts the machine, at time 0.
    explicit __Class__(Host& game) : host(&game) { start(); }
    __Class__(Host& game, const Parameters& values) : parameters(values), host(&game) { start(); }
    // {{if records}}
    __Class__(Host& game, const Parameters& values, const Recording& options) : parameters(values), host(&game) {
        recorder = recorderFor(options);
        start();
    }

    // Ends any log, and with options that have a `record` or a `ring` begins another.
    void record(const Recording& options) {
        if (recorder) {
            recorder->close();
        }
        if (const auto next = recorderFor(options)) {
            recorder = next;
        }
        // {{join}}
    }

    // Writes the thinks that are held back. A game that is followed live calls this five times a second.
    void flush() {
        if (recorder) {
            recorder->flush();
        }
    }

    void dump(const std::function<void(std::string)>& write) {
        if (recorder) {
            recorder->dump(write);
        }
    }

    // Takes the parameters' defaults and the curves from the text of a .tuning file. Gives false if the machine there
    // differs in more than those, and so needs a rebuild.
    bool tune(const std::string& file) {
        const std::string own = __Name__ + std::string("/");
        const Converters converters;
        SavedGame saved{{}, converters};
        for (const auto& [key, text] : Recorder::readTuning(file)) {
            const std::size_t colon = key.rfind(':');
            if (key.rfind(own, 0) != 0 || colon == std::string::npos || colon < own.size()) {
                continue;
            }
            auto& value = saved.data[key.substr(own.size(), colon - own.size())] = text;
            if (double number = 0; key.substr(colon) == ":number" && std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc()) {
                value = number;
            } else if (key.substr(colon) == ":bool") {
                value = text == "true";
            }
        }
        return takeTuning(saved);
    }
    // {{end}}

    // {{public}}
    // {{if classes}}
    void Update(double dt) { update(dt); }

    // {{end}}
    // The event is visible in the next think. One that the machine does not know is ignored.
    void send([[maybe_unused]] const std::string& event) {
        // {{send}}
    }

    // The innermost active states, in document order.
    std::vector<State> active() const {
        std::vector<State> states;
        for (State state : allLeaves) {
            if (isIn(state)) {
                states.push_back(state);
            }
        }
        return states;
    }

    // A state's or an enum value's name, as the designer wrote it.
    template <class Enum>
    static const std::string& nameOf(Enum value) {
        return namesOf(value)[static_cast<std::size_t>(value)];
    }

    // Plain data for a saved game. It holds the parameters that differ from their defaults.
    Saved save(const Converters& converters = {}) const {
        SavedGame saved{{}, converters};
        store(saved);
        return saved.data;
    }

    // Throws std::invalid_argument if it cannot be loaded. Where exceptions are off, it prints why and aborts.
    static __Class__ load(Host& game, const Saved& saved, const Converters& converters = {}) {
        return __Class__(&game, SavedGame{saved, converters});
    }

private:
    struct SavedGame {
        Saved data;
        const Converters& converters;
    };

    __Class__(Host* game, const SavedGame& saved) : host(game) { restore(saved); }

    // {{if records}}
    // {{recorder}}

    static std::shared_ptr<Recorder> recorderFor(const Recording& options) {
        if (!options.record && options.ring <= 0) {
            return nullptr;
        }
        const double since = options.startsAt < 0 ? -1 : std::floor(options.startsAt * 1000 + 0.5);
        auto made = std::make_shared<Recorder>(options.name.empty() ? __Name__ : options.name, options.record, since, options.ring);
        made->locate = options.position;
        return made;
    }

    // {{end}}
    // {{private}}
    // {{if classes}}
    // States keep no data of their own, so all machines share one object of each.
    class StateBase {
    public:
        virtual ~StateBase() = default;
        virtual void Enter(__Class__&) const {}
        virtual void Execute(__Class__&) const {}
        virtual void Exit(__Class__&) const {}
        virtual void Decide(__Class__&) const {}
    };

    // {{classes}}
    template <class Class>
    static const StateBase& instance() {
        static const Class state{};
        return state;
    }

    static const StateBase& classOf(State state) {
        switch (state) {
        // {{cases}}
        default: return instance<StateBase>();
        }
    }

    // {{end}}
    // {{if claims}}
    static ClaimKey claimKey(const std::string& text) { return text; }
    // {{if unit}}
    static ClaimKey claimKey(Unit unit) { return unit.id; }
    // {{end}}
    // {{if position}}
    static ClaimKey claimKey(Position position) { return std::make_pair(position.x, position.y); }
    // {{end}}

    static double countHolders(const Claims& claims, const ClaimKey& key, const std::string& team) {
        const auto [first, last] = claims.equal_range(key);
        return static_cast<double>(std::count_if(first, last, [&](const auto& holder) { return holder.second == team; }));
    }

    static void removeHolder(Claims& claims, const ClaimKey& key, const std::string& team) {
        const auto [first, last] = claims.equal_range(key);
        const auto found = std::find_if(first, last, [&](const auto& holder) { return holder.second == team; });
        if (found != last) {
            claims.erase(found);
        }
    }

    // {{end}}
    [[noreturn]] static void refuseWith(const std::string& why) {
        const std::string message = __Name__ + (": " + why);
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
        throw std::invalid_argument(message);
#else
        std::fprintf(stderr, "%s\n", message.c_str());
        std::abort();
#endif
    }

    static bool isSaved(const SavedGame& saved, const std::string& key) {
        return saved.data.count(key) > 0 || saved.data.count(key + ".x") > 0;
    }

    template <class Value>
    static const Value* savedValue(const SavedGame& saved, const std::string& key) {
        const auto found = saved.data.find(key);
        return found == saved.data.end() ? nullptr : std::get_if<Value>(&found->second);
    }

    template <class Value>
    static void put(SavedGame& saved, const std::string& key, const Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            saved.data[key] = nameOf(value);
        } else {
            saved.data[key] = value;
        }
        // JSON has no infinity.
        if constexpr (std::is_same_v<Value, double>) {
            if (!std::isfinite(value)) {
                saved.data[key] = std::string(value > 0 ? "Infinity" : value < 0 ? "-Infinity" : "NaN");
            }
        }
    }

    template <class Value>
    static Value take(const SavedGame& saved, const std::string& key, const Value& fallback, bool isStrict) {
        [[maybe_unused]] const std::string* text = savedValue<std::string>(saved, key);
        if constexpr (std::is_enum_v<Value>) {
            for (std::size_t number = 0; text && number < namesOf(fallback).size(); ++number) {
                if (namesOf(fallback)[number] == *text) {
                    return static_cast<Value>(number);
                }
            }
        } else if (const Value* value = savedValue<Value>(saved, key)) {
            return *value;
        }
        // JSON readers give whole numbers back in either type.
        if constexpr (std::is_same_v<Value, double>) {
            if (const std::int64_t* whole = savedValue<std::int64_t>(saved, key)) {
                return static_cast<double>(*whole);
            }
            if (text && (*text == "Infinity" || *text == "-Infinity" || *text == "NaN")) {
                return std::strtod(text->c_str(), nullptr);
            }
        } else if constexpr (std::is_same_v<Value, std::int64_t>) {
            const double* real = savedValue<double>(saved, key);
            if (real && *real == std::floor(*real) && std::fabs(*real) < 9007199254740992.0) {
                return static_cast<std::int64_t>(*real);
            }
        }
        if (isStrict) {
            refuseWith("the saved " + key + " is absent or damaged");
        }
        return fallback;
    }

    // {{if hostTypes}}
    template <class Thing>
    static Thing convertThing(SavedGame& saved, Thing thing, const std::function<Thing(Thing)>& converter, const char* kind) {
        if (!thing.exists() || !converter) {
            return thing;
        }
        saved.data[std::string("converted.") + kind] = true;
        return converter(thing);
    }

    template <class Thing>
    static Thing convertThingBack(const SavedGame& saved, Thing thing, const std::function<Thing(Thing)>& converter,
                                  const char* kind) {
        if (!converter && isSaved(saved, std::string("converted.") + kind)) {
            refuseWith(std::string("this saved game needs the converter for a ") + kind);
        }
        return thing.exists() && converter ? converter(thing) : thing;
    }

    // {{end}}
    // {{saving}}
    // {{if position}}
    static void put(SavedGame& saved, const std::string& key, Position value) {
        value = convertThing(saved, value, saved.converters.position, "position");
        if (value.exists()) {
            put(saved, key + ".x", value.x);
            put(saved, key + ".y", value.y);
        }
    }

    static Position take(const SavedGame& saved, const std::string& key, Position, bool) {
        if (!isSaved(saved, key + ".x") && !isSaved(saved, key + ".y")) {
            return {};
        }
        const Position value(take(saved, key + ".x", 0.0, true), take(saved, key + ".y", 0.0, true));
        return convertThingBack(saved, value, saved.converters.position, "position");
    }

    // {{end}}
    // {{if timers}}
    static constexpr double never = -1e16; // A time so far back that every cooldown is over.
    // {{end}}
    // {{if sines}}
    static constexpr double sines[] = { // Of 0 to 90 degrees, the same in every language.
        // {{sines}}
    };
    // {{end}}
    // {{tables}}

    Host* host;
    // {{if records}}
    std::shared_ptr<Recorder> recorder;
    // {{end}}
    // {{data}}
};
// {{showMacros}}
