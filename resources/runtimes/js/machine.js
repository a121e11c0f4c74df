// {{tables}}
// {{if timers}}
const NEVER = -1e16; // A time so far back that every cooldown is over.
// {{end}}
// {{if sines}}
const SINES = [ // Of 0 to 90 degrees, the same in every language.
    // {{sines}}
];
// {{end}}

function given(value, fallback) {
    return value == null ? fallback : value;
}

function has(object, key) {
    return Object.prototype.hasOwnProperty.call(object, key);
}

function refuse(why) {
    throw new RangeError(__Name__ + ": " + why);
}

// JSON has no infinity.
function put(saved, key, value) {
    saved.data[key] = typeof value === "number" && !isFinite(value) ? `${value}` : value;
}

function take(saved, key, fallback, isStrict) {
    const value = saved.data[key];
    if (typeof fallback === "number" && ["Infinity", "-Infinity", "NaN"].includes(value)) {
        return +value;
    }
    // Saved games without a layout held infinity as it is, which JSON turned into null.
    if (typeof fallback === "number" && value === null && !saved.data.layout) {
        return Infinity;
    }
    if (typeof value === typeof fallback) {
        return value;
    }
    return isStrict ? refuse(`the saved ${key} is absent or damaged`) : fallback;
}

// {{if things}}
// A copy of a unit's object is not that unit. One object under two keys shows whether the saved game was copied.
function putThing(saved, key, thing, kind) {
    if (thing != null && saved.converters[kind]) {
        thing = saved.converters[kind](thing);
        saved.data["converted." + kind] = true;
    } else if (thing != null && typeof thing !== "number" && typeof thing !== "string" && kind !== "position") {
        saved.data.original = saved.data.originalAgain = {};
        saved.data["object." + key] = true;
    }
    saved.data[key] = given(thing, null);
}

function takeThing(saved, key, kind) {
    const thing = given(saved.data[key], null);
    if (thing !== null && saved.converters[kind]) {
        return given(saved.converters[kind](thing), null);
    }
    if (thing !== null && saved.data["converted." + kind]) {
        refuse(`the saved ${key} needs the converter for a ${kind}`);
    }
    if (saved.data["object." + key] && saved.data.original !== saved.data.originalAgain) {
        refuse(`the saved ${key} is a copy of a ${kind}; give save and load a converter for it`);
    }
    return thing;
}

// {{end}}
// {{if claims}}
// The shared Map has an array for each value that is claimed, of its holders' teams.
function claimKey(kind, value) {
    return kind === "unit" ? value : `Sandtable ${kind} ` + (kind === "text" ? value : `${value.x} ${value.y}`);
}

function countHolders(claims, kind, value, team) {
    const teams = claims.get(claimKey(kind, value)) || [];
    return team === undefined ? teams.length : teams.filter(holder => holder === team).length;
}

function addHolder(claims, kind, value, team) {
    const key = claimKey(kind, value);
    claims.set(key, [...(claims.get(key) || []), team]);
}

function removeHolder(claims, kind, value, team) {
    const key = claimKey(kind, value);
    const teams = claims.get(key) || [];
    if (teams.includes(team)) {
        teams.splice(teams.indexOf(team), 1);
    }
    if (teams.length === 0) {
        claims.delete(key);
    }
}

// {{end}}
// {{if records}}
// {{recorder}}

function recorderFor(options) {
    if (!options || !(options.record || options.ring)) {
        return null;
    }
    const since = options.startsAt == null ? -1 : Math.round(options.startsAt * 1000);
    const recorder = new Recorder(given(options.name, __Name__), options.record, since, options.ring || 0);
    recorder.locate = options.position;
    recorder.nameOf = options.nameOf;
    return recorder;
}

// {{end}}
// {{helpers}}
class __Class__ {
    // Starts the machine, at time 0. `parameters` overrides its parameters by name; the rest is for load().
    // {{if records}}
    // The third argument may instead be the options of record().
    // {{end}}
    constructor(host, parameters, saved, converters) {
        this.host = host;
        // {{if records}}
        const isOptions = saved && !converters && !has(saved, "clock");
        this.recorder = isOptions ? recorderFor(saved) : null;
        saved = isOptions ? null : saved;
        // {{end}}
        this.onChange = null; // Called after a think with each innermost state that was left, and the one entered.
        this.catchUp = 1000; // How many thinks update() makes up for at most.
        // {{fields}}
        // {{defaults}}
        for (const name of Object.keys(parameters || {})) {
            if (!has(this.parameters, name)) {
                refuse(`there is no parameter ${name}`);
            }
            this.isOverridden[name] = parameters[name] != null;
            this.parameters[name] = given(parameters[name], this.parameters[name]);
        }
        if (saved) {
            this.restore({ data: saved, converters: converters || {} });
        } else {
            this.start();
        }
    }

    // {{public}}
    // {{if events}}
    // The event is visible in the next think. One that the machine does not know is ignored.
    send(event, ...values) {
        // {{send}}
    }
    // {{else}}
    send() {} // The machine waits for no event.
    // {{end}}

    get(name) {
        // {{getShared}}
        if (has(this.variables, name)) {
            return this.variables[name];
        }
        return has(this.parameters, name) ? this.parameters[name] : refuse(`there is no variable or parameter ${name}`);
    }

    set(name, value) {
        // {{setShared}}
        if (has(this.parameters, name)) {
            refuse(`${name} is a parameter, which is constant; override it at the start`);
        } else if (!has(this.variables, name)) {
            refuse(`there is no variable ${name}`);
        }
        this.variables[name] = value;
    }

    // The innermost active states, in document order.
    active() {
        return LEAVES.filter(state => this.isIn(state));
    }

    // Plain data for a saved game. `converters` may have the functions `unit`, `army` and `position`, which turn the
    // game's own values into plain data here, and back in load().
    save(converters) {
        const data = {};
        this.store({ data, converters: converters || {} });
        return data;
    }

    static load(host, saved, converters) {
        return new __Class__(host, {}, saved || {}, converters || {});
    }

    // {{if records}}
    // Ends any log, and with options begins another. `record` is given each line, or else `ring` keeps so many seconds
    // for dump(). `name` tells agents apart, `startsAt` is the game's time in seconds when this machine started,
    // `position` gives where the agent is, and `nameOf` the name of a unit.
    record(options) {
        if (this.recorder) {
            this.recorder.close();
        }
        this.resumeLog(recorderFor(options) || this.recorder);
    }

    // Writes the thinks that are held back. A game that is followed live calls this five times a second.
    flush() {
        if (this.recorder) {
            this.recorder.flush();
        }
    }

    dump(write) {
        if (this.recorder) {
            this.recorder.dump(write);
        }
    }

    static get parts() {
        return __Parts__;
    }

    // Between two thinks: gives a machine of a newer export that goes on where this one is. Use that from then on.
    reload(newer) {
        const Newer = newer.default || newer;
        if (Newer.parts === undefined) {
            refuse("only an export with the recorder can be reloaded");
        }
        const saved = { data: {} };
        Newer.parts.split(" ").forEach(part => { saved.data[part] = true; });
        const recorder = this.recorder;
        this.recorder = null;
        // {{abandon}}
        const data = Object.assign(this.save(), { isReload: true });
        // {{if claims}}
        this.retire();
        // {{end}}
        const machine = Newer.load(this.host, data);
        machine.onChange = this.onChange;
        machine.catchUp = this.catchUp;
        machine.resumeLog(recorder);
        return machine;
    }

    resumeLog(recorder) {
        this.recorder = recorder;
        // {{join}}
    }

    // In a browser: calls `onExport` with the newer class after each export to this URL. Gives a function that stops it.
    static watch(url, onExport) {
        const file = new URL(url, location.href);
        return Recorder.watch(file, file, newer => onExport(newer.default));
    }

    // {{end}}
    // {{private}}
}
