/** What all machines share. A host runs one, and the crew lets it think. */
abstract class Machine {
    name: string = "";
    /** Seconds between thinks. */
    interval: number = 0.1;
    /** How many thinks it makes up for after a long frame, at most. */
    catchUp: number = 1000;
    host: Host = null;
    /** The states that it asks `agentsIn` about. */
    countedStates: string[] = [];
    // {{if records}}
    /** Tell another version of it what has stayed the same. */
    parts: string[] = [];
    /** @internal */
    recorder: Recorder = null;
    // {{end}}
    /** Milliseconds on its own clock. */
    protected time: number = 0;
    /** Its place in the document. */
    protected rank: number = 0;
    private hasStarted: boolean = false;
    private startedAt: number = 0;
    private thinks: number = 0;

    /** Whether it has reached a final state at its top. */
    abstract finished(): boolean;
    /** False for a state that it does not have. */
    abstract isInStateNamed(state: string): boolean;
    /** The event is visible in the next think. One that the machine does not know is ignored. */
    abstract receive(event: string, values: Value[]): void;
    protected abstract start(): void;
    protected abstract think(): void;
    protected abstract store(saved: Saved): void;
    protected abstract restore(saved: Saved): void;

    // {{if records}}
    /** @internal Gives up what the version with these parts has changed. */
    abstract abandon(next: Saved): void;
    /** @internal */
    abstract takeTuning(saved: Saved): boolean;
    protected abstract snapshot(kind: string): void;

    /** @internal The recorder may be missing. */
    resumeLog(recorder: Recorder): void {
        this.recorder = recorder;
        if (this.isRecording() && this.hasStarted) {
            this.snapshot("join");
        }
    }

    /** @internal */
    closeLog(): void {
        if (this.isRecording()) {
            this.recorder.close();
        }
    }

    protected isRecording(): boolean {
        return this.recorder != null && this.recorder.isOpen();
    }

    /** Not rounded, so that a log sees the same step from each think to the next. */
    protected exactTime(): number {
        const due = (this.thinks - 1) * this.interval;
        return Clock.milliseconds(due) == this.time ? due * 1000 : this.time;
    }

    protected logPlace(): void {
        const here = this.host.here();
        if (here != null) {
            this.recorder.place(here.x, here.y);
        }
    }

    protected logUnit(unit: Host): void {
        if (unit == null) {
            this.recorder.note(",null");
        } else {
            this.recorder.text(unit.agent.name);
        }
    }

    // {{end}}
    /** @internal Offers the first values of its shared variables. */
    offerShared(): void {}

    /** @internal Its clock starts at that time of the crew's. */
    attach(host: Host, startsAt: number): void {
        this.host = host;
        this.startedAt = startsAt;
    }

    /** @internal Its clock reads whole intervals, whatever the length of a frame. */
    update(now: number): void {
        this.thinks = max(this.thinks, floor((now - this.startedAt) / 1000 / this.interval) - this.catchUp);
        while (this.startedAt + Clock.milliseconds(this.thinks * this.interval) <= now && this.isAwake()) {
            this.thinks += 1;
            this.thinkAt(this.startedAt + Clock.milliseconds((this.thinks - 1) * this.interval));
        }
    }

    /** @internal */
    thinkAt(now: number): void {
        const agent = this.host.agent;
        this.time = max(0, now - this.startedAt);
        // {{if records}}
        if (agent.crew.recording != null && !this.isRecording()) {
            this.resumeLog(agent.crew.recording.open(agent, this.startedAt));
        }
        // {{end}}
        if (!this.hasStarted) {
            this.hasStarted = true;
            this.start();
        }
        this.think();
        agent.hasThought = true;
        // The dead think once more, so that a machine can notice.
        agent.isStopped = !agent.isAlive;
        // {{if records}}
        if (agent.isStopped) {
            this.closeLog();
        }
        // {{end}}
    }

    /** @internal */
    isAwake(): boolean {
        return !this.host.agent.isStopped && !this.host.agent.isGone;
    }

    /** @internal */
    transfer(saved: Saved): void {
        this.time = saved.number("clock", this.time);
        this.startedAt = saved.number("startedAt", this.startedAt);
        this.hasStarted = saved.truth("hasStarted", this.hasStarted);
        // An edit may have changed the interval.
        const next = saved.number("nextThink", this.thinks * this.interval);
        this.thinks = -floor(0.000001 - next / this.interval);
        if (saved.isLoading) {
            this.restore(saved);
        } else {
            this.store(saved);
        }
    }

    /** Whether the host has just left this input or action to its preview. */
    protected isPreviewed(method: string): boolean {
        const agent = this.host.agent;
        const isLeft = agent.previewed.has(method);
        agent.previewed.delete(method);
        return isLeft;
    }

    /** All who think in a tick see the same world, and their orders take effect afterwards. */
    protected later(effect: () => void): void {
        this.host.agent.crew.defer(this, effect);
    }

    protected changed(from: string, to: string): void {
        // It may clear the crew, which must not destroy it while it runs.
        const listener = this.host.agent.crew.onChange;
        if (listener != null) {
            listener(this.host, from, to);
        }
    }

    protected isStarted(): boolean {
        return this.hasStarted;
    }

    protected refuseWith(why: string): void {
        refuse(this.name + ": " + why);
    }

    protected sharedValue(name: string, isTeams: boolean, initial: Value): Value {
        if (this.host == null) {
            return initial;
        }
        return this.host.agent.crew.shared.read(this.sharedKey(name, isTeams, initial), initial);
    }

    protected offer(name: string, isTeams: boolean, initial: Value): void {
        this.host.agent.crew.shared.offer(this.sharedKey(name, isTeams, initial), initial, this.rank);
    }

    protected share(name: string, isTeams: boolean, value: Value): void {
        if (this.host == null) {
            this.refuseWith(name + " is shared, so a host has to run the machine before it can be set");
            return;
        }
        this.host.agent.crew.shared.write(this.sharedKey(name, isTeams, value), value);
    }

    protected shareLater(name: string, isTeams: boolean, value: Value): void {
        this.later(() => this.share(name, isTeams, value));
    }

    protected holders(value: Value, isTeams: boolean): number {
        return this.host.agent.crew.claims.count(this.host.agent, value.key(), isTeams);
    }

    protected claim(value: Value): void {
        this.host.agent.crew.claims.add(this.host.agent, value.key());
    }

    protected release(value: Value): void {
        this.host.agent.crew.claims.remove(this.host.agent, value.key());
    }

    protected statusOf(task: string): TaskStatus {
        return this.host.agent.taskNamed(task).statusAt(this.host.agent.crew.now);
    }

    /** It ends with the order that comes before taskBegan(), or without one after so many seconds. */
    protected taskBegins(task: string, seconds: number): void {
        // It may think again before its orders take effect, and must not see how the last call ended.
        this.host.agent.taskNamed(task).endAs(TaskStatus.running);
        this.later(() => this.host.agent.beginTask(task, seconds));
    }

    protected taskBegan(): void {
        this.later(() => this.host.agent.taskHasBegun());
    }

    protected cancelTask(task: string): void {
        this.later(() => this.host.agent.cancelTask(task));
    }

    private sharedKey(name: string, isTeams: boolean, value: Value): string {
        return value.type + " " + name + (isTeams ? " of team " + this.host.agent.team : "");
    }
}
