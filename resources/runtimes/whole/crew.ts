/** An order that takes effect after all have thought. */
class Deferred {
    machine: Machine = null;
    effect: () => void = null;

    constructor(machine: Machine, effect: () => void) {
        this.machine = machine;
        this.effect = effect;
    }
}

/** What agents share: the clock, messages, shared variables, claims and waves. Make one for a level. */
class Crew {
    /** @present */
    scenario: Scenario = null;
    /** In the order in which they were added, which is that of their thinks. */
    hosts: Host[] = [];
    kinds: UnitKind[] = Tables.kinds();
    skills: Skill[] = Tables.skills();
    items: ItemKind[] = Tables.items();
    waves: WaveRunner = new WaveRunner();
    /** Milliseconds since the first update. */
    now: number = 0;
    /** Makes a unit of the game at a position, and gives its host. The waves and populate() need it. */
    spawn: (piece: Piece, at: Position) => Host = null;
    /** Told of every change of an innermost state. At a machine's start, the first name is "". */
    onChange: (host: Host, from: string, to: string) => void = null;
    /** Your own source of numbers from 0 to below 1. */
    dice: () => number = null;
    /** Lets machines that start from now on think in different frames, so that a crowd costs the same in each. */
    spreadsThinks: boolean = false;
    /** @internal */
    shared: SharedValues = new SharedValues();
    /** @internal */
    claims: Claims = new Claims();
    /** @internal */
    calls: Call[] = [];
    // {{if records}}
    /** @internal */
    recording: Recording = null;
    private successorOf: (host: Host) => Machine = null;
    private tuning: Saved = null;
    // {{end}}
    private seconds: number = 0;
    private hasStarted: boolean = false;
    private added: number = 0;
    private byName: Map<string, Host> = new Map();
    private inStates: Map<string, Roster> = new Map();
    private isThinking: boolean = false;
    private neighbours: Neighbours = null;
    private deferred: Deferred[] = [];
    private starting: Machine[] = [];

    /** The scenario may be missing. */
    constructor(scenario: Scenario) {
        this.scenario = scenario;
        if (scenario == null) {
            this.scenario = new Scenario();
        }
    }

    /** Add every unit that machines are to notice. Without a name, it gets its kind's and a number. */
    add(host: Host, name: string, team: string, kind: Kind): void {
        const earlier = host.agent;
        const wanted = given(name, "");
        if ((earlier != null && !earlier.isGone) || this.byName.has(wanted)) {
            refuse(this.byName.has(wanted) ? "the crew already has one named " + wanted : "this host is in a crew already");
            return;
        }
        const agent = new Agent();
        agent.stats = this.statsOf(given(kind, Kind.Nothing));
        this.added += 1;
        agent.id = this.added;
        agent.name = wanted == "" ? this.unusedName(nameOf(agent.stats.kind), agent.id) : wanted;
        agent.team = given(team, "");
        agent.crew = this;
        agent.host = host;
        agent.sight = agent.stats.sight;
        agent.canMove = agent.stats.speed > 0;
        host.agent = agent;
        agent.home = host.here();
        agent.lastPosition = agent.home;
        // One that has just been removed stays in the list until the next update.
        if (earlier == null || earlier.host == null || earlier.crew != this) {
            this.hosts.push(host);
        }
        this.neighbours = null;
        this.byName.set(agent.name, host);
    }

    /** The same, with what a piece of the scenario says of it. */
    addPiece(host: Host, piece: Piece, name: string): void {
        this.add(host, name, piece.team, piece.kind);
        const agent = host.agent;
        if (agent == null) {
            return;
        }
        agent.level = piece.level;
        agent.heading = Geometry.headingAt(Geometry.wrapped(floor(piece.facing + 0.5), 360));
        agent.canMove = agent.canMove && piece.type != "building";
        agent.isArmy = piece.type == "army";
        if (agent.isArmy) {
            agent.sight = piece.radius;
            agent.strength = piece.strength;
            agent.home = piece.at;
            host.setHome(host.place(piece.home));
        }
    }

    /** Spawns the scenario's units, armies and buildings, and starts their machines. */
    populate(): void {
        const spawned: Host[] = [];
        const indices: number[] = [];
        for (let index = 0; index < this.scenario.pieces.length; index += 1) {
            const piece = this.scenario.pieces[index];
            for (let copy = 1; copy <= piece.count && piece.isAgent(); copy += 1) {
                const host = this.spawnCopy(piece, copy);
                if (host != null) {
                    spawned.push(host);
                    indices.push(index);
                }
            }
        }
        // A parameter may name a unit that comes later.
        for (let index = 0; index < spawned.length; index += 1) {
            spawned[index].run(this.scenario.machineFor(indices[index], spawned[index]));
        }
    }

    /** Call this before the game's unit is destroyed. A think that is under way still finishes. */
    remove(host: Host): void {
        const agent = host.agent;
        if (agent == null || agent.isGone) {
            return;
        }
        this.fall(agent);
        agent.lastPosition = host.here();
        agent.isGone = true;
        this.neighbours = null;
        // {{if records}}
        if (agent.machine != null) {
            agent.machine.closeLog();
        }
        // {{end}}
        agent.machine = null;
        agent.attacker = null;
        this.byName.delete(agent.name);
        host.removed();
    }

    /** Call this when the level ends. Where references are counted, nothing is freed before. */
    clear(): void {
        this.dropGone();
        for (let index = 0; index < this.hosts.length; index += 1) {
            this.remove(this.hosts[index]);
        }
        this.dropGone();
        this.shared = new SharedValues();
        this.calls = [];
        this.inStates = new Map();
        this.starting = [];
        this.spawn = null;
        this.onChange = null;
        this.dice = null;
        // {{if records}}
        this.successorOf = null;
        this.tuning = null;
        // {{end}}
    }

    /** Missing if there is none. */
    named(name: string): Host {
        if (!this.byName.has(name)) {
            return null;
        }
        return this.byName.get(name);
    }

    /** For every frame: blows land, waves spawn, machines think, and orders take effect. The first is at time 0. */
    update(dt: number): void {
        const step = given(dt, NaN) * 1;
        if (!(step >= 0 && step <= 1e9)) {
            refuse("update needs the seconds since the last frame, from 0 to 1e9");
            return;
        }
        this.dropGone();
        if (this.hasStarted) {
            this.endTick();
            this.seconds += step;
            this.now = Clock.milliseconds(this.seconds);
        }
        this.hasStarted = true;
        this.bringItemsBack();
        if (this.spawn != null) {
            this.waves.update(this);
        }
        this.beginThinks();
        // A callback may add hosts, so these loops count.
        for (let index = 0; index < this.hosts.length && !this.scenario.turns; index += 1) {
            const machine = this.hosts[index].agent.machine;
            if (machine != null) {
                machine.update(this.now);
            }
        }
        this.endThinks();
        for (let index = 0; index < this.hosts.length; index += 1) {
            const agent = this.hosts[index].agent;
            const order = agent.order;
            order.plan(agent);
        }
    }

    /** Lets one machine think now, and its blow land. In a game of turns, also update by one second for each round. */
    takeTurn(host: Host): void {
        const machine = host.agent.machine;
        this.beginThinks();
        if (machine != null && machine.isAwake()) {
            machine.thinkAt(this.now);
        }
        this.endThinks();
        const order = host.agent.order;
        order.swing(host.agent);
        order.land(host.agent);
        this.noteFallen();
    }

    /** Plain data for a saved game, with all machines. The game saves its own units, and each one's name. */
    save(): Map<string, string> {
        const saved = new Saved(this);
        this.attachStarting();
        this.transfer(saved);
        return saved.data;
    }

    /** Goes on from a saved game. First add the units to a new crew by their names. Those without a machine get theirs. */
    restore(data: Map<string, string>): void {
        const saved = new Saved(this);
        saved.data = data;
        saved.isLoading = true;
        if (this.hasStarted || !saved.has("seconds")) {
            refuse(this.hasStarted ? "only a crew that has not been updated can load" : "this is not a saved game");
            return;
        }
        this.transfer(saved);
    }

    // {{if records}}
    /** Ends any log, and begins another: `write` is given each line, or else `ring` keeps so many seconds for dump(). */
    record(write: (line: string) => void, ring: number): void {
        if (this.recording != null) {
            this.recording.close();
        }
        this.recording = null;
        if (write != null || given(ring, 0) > 0) {
            this.recording = new Recording(write, given(ring, 0));
        }
    }

    /** Writes the thinks that are held back. A game that is followed live calls this five times a second. */
    flush(): void {
        if (this.recording != null) {
            this.recording.flush();
        }
    }

    dump(write: (line: string) => void): void {
        if (this.recording != null) {
            this.recording.dump(write, this.now);
        }
    }

    /**
     * All machines take their parameters' defaults and their curves from a .tuning file's values, as do those that start
     * later. Gives false if one that runs differs in more than those, and so needs a rebuild.
     */
    tune(values: Map<string, string>): boolean {
        this.tuning = new Saved(this);
        this.tuning.data = values;
        let isComplete = true;
        for (const host of this.hosts) {
            if (host.agent.machine != null && !this.tuneMachine(host.agent.machine)) {
                isComplete = false;
            }
        }
        return isComplete;
    }

    /** Between two updates: each agent, also one that starts later, goes on with the new machine that this gives for it. */
    replaceMachines(successorOf: (host: Host) => Machine): void {
        this.attachStarting();
        this.successorOf = successorOf;
        for (let index = 0; index < this.hosts.length; index += 1) {
            this.replaceMachine(this.hosts[index].agent);
        }
    }

    private tuneMachine(machine: Machine): boolean {
        this.tuning.prefix = machine.name + "/";
        return machine.takeTuning(this.tuning);
    }

    private replaceMachine(agent: Agent): void {
        const successorOf = this.successorOf;
        if (successorOf == null || agent.machine == null) {
            return;
        }
        const successor = successorOf(agent.host);
        if (successor != null) {
            const handover = new Handover(agent, successor.parts);
            handover.complete(successor);
        }
    }

    // {{end}}
    random(): number {
        return this.dice == null ? randomFraction() : this.dice();
    }

    /** @internal */
    spawnPiece(piece: Piece, name: string, at: Position): Host {
        const make = this.spawn;
        if (make == null) {
            refuse("give the crew a function to spawn units with");
            return null;
        }
        const host = make(piece, at);
        if (host != null) {
            this.addPiece(host, piece, name);
        }
        return host;
    }

    /** @internal */
    start(agent: Agent, machine: Machine): void {
        if (machine != null && machine.host != null) {
            refuse("this " + machine.name + " has been run before; make a new one");
            return;
        }
        this.claims.removeAll(agent);
        // {{if records}}
        if (agent.machine != null) {
            agent.machine.closeLog();
        }
        // {{end}}
        agent.machine = machine;
        if (machine != null) {
            machine.attach(agent.host, Infinity);
            this.starting.push(machine);
        }
    }

    /** @internal */
    defer(machine: Machine, effect: () => void): void {
        this.deferred.push(new Deferred(machine, effect));
    }

    /** @internal Nobody moves while the machines think, so one look at where all stand serves them all. */
    unitsNear(centre: Position, radius: number): Host[] {
        if (centre == null) {
            return [];
        }
        if (!this.isThinking) {
            const present = new Neighbours(this.hosts);
            return present.within(centre, radius);
        }
        if (this.neighbours == null) {
            this.neighbours = new Neighbours(this.hosts);
        }
        return this.neighbours.within(centre, radius);
    }

    /** @internal Those with such a machine that were in the state when the tick began. */
    hostsIn(machine: Machine, state: string): Host[] {
        if (machine == null || !this.inStates.has(machine.name + "\n" + state)) {
            return [];
        }
        const roster = this.inStates.get(machine.name + "\n" + state);
        return roster.hosts;
    }

    private statsOf(kind: Kind): UnitKind {
        for (const stats of this.kinds) {
            if (stats.kind == kind) {
                return stats;
            }
        }
        if (nameOf(kind) != "") {
            refuse("there is no kind " + nameOf(kind));
        }
        return new UnitKind();
    }

    private unusedName(kind: string, first: number): string {
        const stem = kind == "" ? "Agent " : kind + " ";
        let number = first;
        while (this.byName.has(stem + textOf(number))) {
            number += 1;
        }
        return stem + textOf(number);
    }

    /** The first stands where the piece does, and has its name. */
    private spawnCopy(piece: Piece, copy: number): Host {
        if (copy == 1) {
            return this.spawnPiece(piece, piece.name, piece.at);
        }
        const heading = Geometry.headingAt(floor(360 * this.random()));
        const at = Geometry.moved(piece.at, heading, piece.radius * sqrt(this.random()));
        return this.spawnPiece(piece, piece.name == "" ? "" : piece.name + " " + textOf(copy), at);
    }

    /** What follows from the moves that the game has made since the last update. All hit before any falls. */
    private endTick(): void {
        for (let index = 0; index < this.hosts.length; index += 1) {
            const agent = this.hosts[index].agent;
            const order = agent.order;
            agent.isAppearing = false;
            if (agent.isAlive) {
                agent.noteMovement();
            }
            if (!this.scenario.turns) {
                order.swing(agent);
            }
        }
        for (let index = 0; index < this.hosts.length; index += 1) {
            const order = this.hosts[index].agent.order;
            order.land(this.hosts[index].agent);
        }
        this.noteFallen();
    }

    private noteFallen(): void {
        for (let index = 0; index < this.hosts.length; index += 1) {
            const host = this.hosts[index];
            if (host.agent.isAlive && host.health() <= 0) {
                this.fall(host.agent);
            } else if (host.agent.isAlive && host.agent.exit != "" && this.waves.hasLeaked(host.agent)) {
                this.waves.leaks += 1;
                this.remove(host);
            }
        }
    }

    private fall(agent: Agent): void {
        if (!agent.isAlive) {
            return;
        }
        agent.isAlive = false;
        agent.hasDied = agent.host.health() <= 0;
        agent.finish(false);
        this.claims.removeAll(agent);
        if (agent.exit != "") {
            this.waves.onTheMap -= 1;
            this.waves.kills += agent.hasDied ? 1 : 0;
        }
    }

    private dropGone(): void {
        for (let index = this.hosts.length - 1; index >= 0; index -= 1) {
            const host = this.hosts[index];
            if (host.agent.crew != this) {
                this.hosts.splice(index, 1);
            } else if (host.agent.isGone) {
                this.hosts.splice(index, 1);
                host.agent.host = null;
            }
        }
    }

    private bringItemsBack(): void {
        for (const piece of this.scenario.pieces) {
            if (piece.respawn > 0 && this.now - piece.takenAt >= Clock.milliseconds(piece.respawn)) {
                piece.takenAt = Infinity;
            }
        }
    }

    /** The golden ratio spreads any number of them evenly. */
    private attachStarting(): void {
        for (const machine of this.starting) {
            const share = this.spreadsThinks ? Geometry.wrapped(machine.host.agent.id * 0.6180339887498949, 1) : 0;
            machine.attach(machine.host, this.now + Clock.milliseconds(share * machine.interval));
            if (!machine.host.agent.isGone) {
                machine.offerShared();
            }
            // {{if records}}
            if (this.tuning != null) {
                this.tuneMachine(machine);
            }
            if (machine.host.agent.machine == machine) {
                this.replaceMachine(machine.host.agent);
            }
            // {{end}}
        }
        this.starting = [];
    }

    private beginThinks(): void {
        this.attachStarting();
        this.isThinking = true;
        this.neighbours = null;
        this.inStates = new Map();
        for (const host of this.hosts) {
            if (host.agent.machine != null && host.agent.isAlive) {
                this.noteStates(host.agent.machine);
            }
        }
    }

    private noteStates(machine: Machine): void {
        for (const state of machine.countedStates) {
            const key = machine.name + "\n" + state;
            if (!this.inStates.has(key)) {
                this.inStates.set(key, new Roster());
            }
            if (machine.isInStateNamed(state)) {
                const roster = this.inStates.get(key);
                roster.hosts.push(machine.host);
            }
        }
    }

    private endThinks(): void {
        this.isThinking = false;
        this.neighbours = null;
        const lasting: Call[] = [];
        for (const posted of this.calls) {
            if (posted.sender.agent.isAlive && !posted.sender.agent.hasThought) {
                lasting.push(posted);
            }
        }
        this.calls = lasting;
        for (const host of this.hosts) {
            host.agent.hasThought = false;
        }
        this.applyDeferred();
    }

    /** @internal */
    applyDeferred(): void {
        const waiting = this.deferred;
        this.deferred = [];
        for (const next of waiting) {
            if (next.machine.host.agent.machine == next.machine) {
                next.effect();
            }
        }
    }

    private transfer(saved: Saved): void {
        this.seconds = saved.number("seconds", this.seconds);
        this.now = Clock.milliseconds(this.seconds);
        this.hasStarted = saved.truth("hasStarted", this.hasStarted);
        this.added = max(this.added, saved.number("added", this.added));
        this.attachStarting();
        this.waves.transfer(saved);
        this.shared.transfer(saved);
        this.transferCalls(saved);
        for (const piece of this.scenario.pieces) {
            if (piece.takenAt != Infinity || saved.has("taken." + piece.name)) {
                piece.takenAt = saved.number("taken." + piece.name, piece.takenAt);
            }
        }
        // The game may not have brought all of a wave's units back.
        this.waves.onTheMap = 0;
        for (const host of this.hosts) {
            this.transferAgent(saved, host.agent);
            this.waves.onTheMap += host.agent.isAlive && host.agent.exit != "" ? 1 : 0;
        }
    }

    private transferCalls(saved: Saved): void {
        const count = saved.count("calls", this.calls.length);
        for (let index = 0; index < count; index += 1) {
            const key = "calls." + textOf(index);
            let posted = new Call(null, "", 0);
            if (!saved.isLoading) {
                posted = this.calls[index];
            }
            posted.name = saved.text(key, posted.name);
            posted.sender = saved.unit(key + ".sender", posted.sender);
            posted.priority = saved.number(key + ".priority", posted.priority);
            if (saved.isLoading && posted.sender != null) {
                this.calls.push(posted);
            }
        }
    }

    /** One that the saved game does not have starts afresh. */
    private transferAgent(saved: Saved, agent: Agent): void {
        saved.prefix = agent.name + "/";
        if (agent.isGone || (saved.isLoading && !saved.has("isAlive"))) {
            return;
        }
        agent.transfer(saved);
        saved.prefix = agent.name + "/machine/";
        if (agent.machine == null && saved.has("machine")) {
            agent.host.run(Tables.machineNamed(saved.text("machine", "")));
            this.attachStarting();
        }
        if (agent.machine != null && (!saved.isLoading || saved.has("clock"))) {
            agent.machine.transfer(saved);
        }
    }
}
