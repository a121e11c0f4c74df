// Writes one agent's lines of a log, which Sandtable can play again. Thinks that are alike share a line.
class Recorder {
    // `since` is the game's time in milliseconds at which the agent's clock reads 0, or -1. With a `ring` of more than 0
    // seconds, lines are kept for dump() instead of being written.
    constructor(name, write, since, ring) {
        this.name = JSON.stringify(String(name));
        this.write = write;
        this.since = ring > 0 ? Math.max(since, 0) : since;
        this.ring = ring;
        this.locate = this.nameOf = null;
        this.kept = [];
        this.tokens = []; // Numbers, and JSON after a comma. Those past `count` are the last think's.
        this.length = -1;
        this.isNew = this.isCompared = false;
        this.count = this.clock = this.due = this.held = this.from = this.step = 0;
        this.isClosed = false;
    }

    note(token) {
        const at = this.count++;
        if (this.tokens[at] !== token) {
            this.tokens[at] = token;
            this.isNew = true;
        }
    }

    number(value) {
        this.note(value == null ? ",null" : isFinite(value) ? +value : `,"${+value}"`);
    }

    text(value) {
        let json = Recorder.texts.get(value);
        if (json === undefined) {
            if (Recorder.texts.size === 1000) {
                Recorder.texts.clear();
            }
            Recorder.texts.set(value, json = value == null ? ",null" : `,${JSON.stringify(String(value))}`);
        }
        this.note(json);
    }

unit(unit) {
        const named = unit != null && this.nameOf ? this.nameOf(unit) : unit;
        if (named == null || typeof named === "number") {
            this.number(named);
        } else if (Object(named) !== named) {
            this.text(named);
        } else {
            if (!Recorder.unitNames.has(named)) {
                Recorder.unitNames.set(named, `unit ${++Recorder.unitCount}`);
            }
            this.text(Recorder.unitNames.get(named));
        }
    }

    position(position) {
        if (position != null && position.y != null) {
            this.number(position.x);
            this.number(position.y);
        } else {
            this.unit(position);
            this.note(",null");
        }
    }

    list(members, each) {
        for (const member of members == null ? [] : members[Symbol.iterator] ? members : [members]) {
            each.call(this, member);
        }
        this.note(",null");
    }

    group(units) {
        this.list(units, this.unit);
    }

    spots(positions) {
        this.list(positions, this.position);
    }

    // A game may go on to move the object that it gave as a position.
    copy(position) {
        return position != null && position.y != null ? { x: position.x, y: position.y } : position;
    }

    moved(position, copy) {
        return position == null || copy == null || position.y == null ? position != copy : position.x !== copy.x || position.y !== copy.y;
    }

    place(x, y) {
        if (isFinite(x + y)) {
            this.note(",-2");
            this.note(Math.round(x * 64) / 64);
            this.note(Math.round(y * 64) / 64);
        }
    }

    emit(line) {
        if (this.isClosed) {
            return;
        }
        const write = this.write;
        this.ring > 0 ? this.kept[this.kept.length - 1].lines.push(line) : write(line);
    }

    entries() {
        let text = "";
        for (let at = 0; at < this.count; ++at) {
            const token = this.tokens[at];
            text += typeof token === "number" ? `${at === 0 ? "" : ","}${token}` : at === 0 ? token.slice(1) : token;
        }
        return text;
    }

    isOpen() {
        return !this.isClosed;
    }

    endsBefore(time) {
        return this.isClosed && this.since + this.clock < time;
    }

    reset() {
        this.count = 0;
    }

    hasNotes() {
        return this.count > 0;
    }

    // Whether this think is unlike the last. What is put in afterwards is not compared.
    differs() {
        const where = this.locate && this.locate();
        if (where) {
            this.place(where.x, where.y);
        }
        this.isCompared = true;
        this.isNew = this.isNew || this.count !== this.length;
        this.length = this.count;
        return this.isNew;
}

    flush() {
        if (this.held > 0) {
            this.emit(`[${this.name},${this.from},${this.held},${this.step}]`);
            this.held = 0;
        }
    }

    // Gives whether a snapshot is due.
    finish(clock) {
        if (!this.isCompared) {
            this.differs();
        }
        const now = Math.floor(clock + 0.500001);
        const isNew = this.isNew;
        if (isNew || Math.floor(this.from + (this.held + 1) * this.step + 0.500001) !== now) {
            this.flush();
        }
        if (isNew) {
            this.emit(`[${this.name},${now},[${this.entries()}]]`);
        } else if (this.held++ === 0) {
            this.from = this.clock;
            this.step = clock - this.clock;
        }
        this.clock = clock;
        this.count = 0;
        this.isNew = this.isCompared = false;
        return clock >= this.due;
    }

    snapshot(kind, clock, hash, heading) {
        this.flush();
        const since = this.since >= 0 ? `,"since":${this.since}` : "";
        const line = `{"sandlog":1,"snapshot":"${kind}","agent":${this.name},"time":${Math.floor(clock + 0.500001)}${since},` +
            `"hash":${JSON.stringify(hash)},${heading},"memory":[${this.entries()}]}`;
        if (this.ring > 0) {
            this.kept.push({ clock, lines: [] });
            while (this.kept.length > 1 && this.kept[1].clock <= clock - this.ring * 1000) {
                this.kept.shift();
            }
        }
        this.emit(line);
        this.clock = clock;
        this.due = clock + 25 * line.length; // Snapshots take 40 bytes a second, however large they are.
        this.count = 0;
        this.length = -1;
    }

    close() {
        this.flush();
        this.emit(`[${this.name},${Math.floor(this.clock + 0.500001)}]`);
        this.isClosed = true;
    }

    dump(write) {
        this.flush();
        this.kept.forEach(part => part.lines.forEach(line => write(line)));
    }

    // Imports the module afresh whenever the text at `changing` has changed. Gives a function that stops it.
    static watch(changing, module, onChange) {
        let known = null;
        let isBusy = false;
        const look = async () => {
            const response = await fetch(changing, { cache: "no-store" });
            const text = response.ok ? await response.text() : known;
            const hasChanged = known !== null && text !== known;
            known = text;
            if (hasChanged) {
                onChange(await import(`${module}?at=${Date.now()}`));
            }
        };
        const lookOnce = () => {
            if (!isBusy) {
                isBusy = true;
                look().catch(console.error).then(() => { isBusy = false; });
            }
        };
        const timer = setInterval(lookOnce, 200);
        lookOnce();
        return () => clearInterval(timer);
    }
}
Recorder.unitNames = new WeakMap();
Recorder.unitCount = 0;
Recorder.texts = new Map(); // The JSON of recent ones.
