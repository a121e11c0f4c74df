/** The recorders of a crew's machines. */
class Recording {
    private write: (line: string) => void = null;
    private ring: number = 0;
    private recorders: Recorder[] = [];
    private mostBeforePruning: number = 16;

    constructor(write: (line: string) => void, ring: number) {
        this.write = write;
        this.ring = ring;
    }

    /** @internal */
    open(agent: Agent, since: number): Recorder {
        if (this.recorders.length >= this.mostBeforePruning) {
            this.prune(agent.crew.now);
        }
        const recorder = new Recorder(agent.name, this.write, since, this.ring);
        this.recorders.push(recorder);
        return recorder;
    }

    /** @internal */
    flush(): void {
        for (const recorder of this.recorders) {
            recorder.flush();
        }
    }

    /** @internal */
    dump(write: (line: string) => void, now: number): void {
        this.prune(now);
        for (const recorder of this.recorders) {
            recorder.dump(write);
        }
    }

    /** @internal */
    close(): void {
        for (const recorder of this.recorders) {
            recorder.close();
        }
    }

    /** A ring keeps those who have left for as long as it keeps anything. */
    private prune(now: number): void {
        const kept: Recorder[] = [];
        for (const recorder of this.recorders) {
            if (!recorder.endsBefore(now - this.ring * 1000)) {
                kept.push(recorder);
            }
        }
        this.recorders = kept;
        this.mostBeforePruning = 2 * kept.length + 16;
    }
}

/** An agent between two versions of its machine. */
class Handover {
    private agent: Agent = null;
    private saved: Saved = null;
    private recorder: Recorder = null;
    private catchUp: number = 0;

    /** Its machine gives up what the next version has changed. `parts` are that one's. */
    constructor(agent: Agent, parts: string[]) {
        const machine = agent.machine;
        const next = new Saved(agent.crew);
        for (const part of parts) {
            next.put(part, Value.ofBool(true));
        }
        machine.abandon(next);
        agent.crew.applyDeferred();
        this.agent = agent;
        this.recorder = machine.recorder;
        this.catchUp = machine.catchUp;
        this.saved = new Saved(agent.crew);
        this.saved.put("isReload", Value.ofBool(true));
        machine.transfer(this.saved);
    }

    /** The agent goes on with this new machine. */
    complete(machine: Machine): void {
        const crew = this.agent.crew;
        crew.claims.removeAll(this.agent);
        this.agent.machine = machine;
        machine.attach(this.agent.host, 0);
        machine.catchUp = this.catchUp;
        machine.offerShared();
        this.saved.isLoading = true;
        machine.transfer(this.saved);
        crew.applyDeferred();
        // The dead hold nothing.
        if (!this.agent.isAlive) {
            crew.claims.removeAll(this.agent);
        }
        machine.resumeLog(this.recorder);
    }
}
