/** Spawns a scenario's waves on time. Times are added up rather than read from the clock, so they never drift. */
class WaveRunner {
    /** How many waves have begun. It keeps counting when they loop. */
    begun: number = 0;
    onTheMap: number = 0;
    kills: number = 0;
    leaks: number = 0;
    /** Lets the next wave skip its delay. */
    skipsWait: boolean = false;
    private wave: number = 0;
    private group: number = 0;
    private sent: number = 0;
    private isWaiting: boolean = true;
    private since: number = 0;

    /** @internal The list loops at most once in a tick, as it may take no time at all. */
    update(crew: Crew): void {
        const scenario = crew.scenario;
        for (let turn = 0; turn < 2; turn += 1) {
            if (this.wave >= scenario.waves.length && scenario.loopWaves) {
                this.wave = 0;
            }
            while (this.wave < scenario.waves.length) {
                if (!this.advance(crew, scenario.waves[this.wave])) {
                    return;
                }
            }
        }
    }

    /** @internal Whether the unit has reached the goal of its wave. */
    hasLeaked(agent: Agent): boolean {
        const goal = agent.crew.scenario.pieceNamed(agent.exit);
        return goal != null && (agent.host.distanceTo(goal.at) <= agent.crew.scenario.cell ||
                                (goal.type == "zone" && goal.contains(agent.host.here())));
    }

    /** @internal */
    transfer(saved: Saved): void {
        this.begun = saved.number("waves.begun", this.begun);
        this.kills = saved.number("waves.kills", this.kills);
        this.leaks = saved.number("waves.leaks", this.leaks);
        this.skipsWait = saved.truth("waves.skipsWait", this.skipsWait);
        this.wave = floor(abs(saved.number("waves.wave", this.wave)));
        this.group = floor(abs(saved.number("waves.group", this.group)));
        this.sent = saved.number("waves.sent", this.sent);
        this.isWaiting = saved.truth("waves.isWaiting", this.isWaiting);
        this.since = saved.number("waves.since", this.since);
    }

    /** False while it has to wait. */
    private advance(crew: Crew, plan: WavePlan): boolean {
        if (this.isWaiting) {
            const due = this.skipsWait ? crew.now : this.since + Clock.milliseconds(plan.delay);
            if (due > crew.now) {
                return false;
            }
            this.since = due;
            this.isWaiting = false;
            this.skipsWait = false;
            this.begun += 1;
        } else if (this.since > crew.now) {
            return false;
        } else if (this.group >= plan.groups.length) {
            this.wave += 1;
            this.group = 0;
            this.sent = 0;
            this.isWaiting = true;
        } else if (this.sent >= plan.groups[this.group].count) {
            this.group += 1;
            this.sent = 0;
        } else {
            this.send(crew, plan.groups[this.group]);
            this.sent += 1;
            this.since += Clock.milliseconds(plan.groups[this.group].interval);
        }
        return true;
    }

    private send(crew: Crew, units: WaveGroup): void {
        const start = this.draw(crew, units.starts);
        const goal = this.draw(crew, units.goals);
        if (start == null || goal == null) {
            return;
        }
        const piece = new Piece("", "unit", start.at);
        piece.kind = units.kind;
        piece.team = crew.scenario.waveTeam;
        const host = crew.spawnPiece(piece, "", start.at);
        if (host != null) {
            this.onTheMap += 1;
            host.agent.exit = goal.name;
            host.agent.isAppearing = true;
            host.run(Tables.machineOf(units.kind));
            host.flowTo(goal.at);
        }
    }

    private draw(crew: Crew, places: string[]): Piece {
        const name = places[floor(crew.random() * places.length)];
        const piece = crew.scenario.pieceNamed(name);
        if (piece == null) {
            refuse("a wave needs the place " + name + ", which the scenario lacks");
        }
        return piece;
    }
}
