/** The standard words: all that follows from what the body answers. A host's own method wins over any of these. */
abstract class Words extends HeroAndArmyWords {
    /** Starts a machine for this host, in place of any other. It first thinks in the crew's next update. */
    run(machine: Machine): void {
        if (this.agent == null) {
            refuse("add a host to the crew before it runs a machine");
            return;
        }
        this.agent.crew.start(this.agent, machine);
    }

    /** In one of the document's inputs or actions: lets its preview stand in. */
    protected usePreview(method: string): void {
        this.agent.previewed.set(method, true);
    }

    random(): number {
        return this.agent.crew.random();
    }

    // Orders

    target(): Host {
        return this.agent.order.target;
    }

    hasOrder(): boolean {
        return this.agent.order.name != "";
    }

    isMoving(): boolean {
        return this.agent.isWalking();
    }

    isBlocked(): boolean {
        return this.agent.isBlocked;
    }

    moveTo(spot: Position): void {
        this.agent.orderIf(spot != null, new MoveOrder(spot));
    }

    flowTo(spot: Position): void {
        this.moveTo(spot);
    }

    patrol(route: string): void {
        this.agent.orderIf(this.waypoints(route) > 0, new PatrolOrder(route));
    }

    attack(other: Host): void {
        this.agent.orderIf(this.isAlive(other) && other != this.agent.host, new AttackOrder(other));
    }

    fleeFrom(spot: Position): void {
        this.agent.orderIf(spot != null, new FleeOrder(spot));
    }

    wander(distance: number): void {
        this.agent.orderIf(true, new WanderOrder(max(0, distance)));
    }

    take(item: string): void {
        const piece = this.agent.crew.scenario.pieceNamed(item);
        this.agent.orderIf(piece != null && piece.type == "item", new TakeOrder(item));
    }

    stop(): void {
        this.agent.orderIf(true, new Order());
    }

    // Messages

    tell(other: Host, event: string, values: Value[]): void {
        if (this.isAlive(other) && other.agent.machine != null) {
            other.agent.machine.receive(event, values);
        }
    }

    /** @word tell */
    tellAll(group: Host[], event: string, values: Value[]): void {
        for (const other of group) {
            this.tell(other, event, values);
        }
    }

    makeNoise(distance: number): void {
        for (const other of this.unitsNear(this.here(), distance)) {
            if (other != this.agent.host) {
                this.tell(other, "noise", [Value.ofPosition(this.here())]);
            }
        }
    }

    /** @word signal */
    postSignal(name: string, priority: number): void {
        if (this.agent.isAlive) {
            this.agent.crew.calls.push(new Call(this.agent.host, name, priority));
        }
    }

    signalStrength(name: string): number {
        const strongest = this.strongestCall(name);
        return strongest == null ? 0 : strongest.priority;
    }

    signalSender(name: string): Host {
        const strongest = this.strongestCall(name);
        if (strongest == null) {
            return null;
        }
        return strongest.sender;
    }

    // Waves

    wave(): number {
        return this.agent.crew.waves.begun;
    }

    waveUnits(): number {
        return this.agent.crew.waves.onTheMap;
    }

    kills(): number {
        return this.agent.crew.waves.kills;
    }

    leaks(): number {
        return this.agent.crew.waves.leaks;
    }

    goal(): Position {
        return this.place(this.agent.exit);
    }

    startNextWave(): void {
        this.agent.crew.waves.skipsWait = true;
    }

    private strongestCall(name: string): Call {
        let strongest: Call = null;
        for (const posted of this.agent.crew.calls) {
            if (posted.name == name && posted.sender != this.agent.host && this.isAlive(posted.sender) &&
                this.stanceTo(posted.sender) == "ally" && (strongest == null || posted.priority > strongest.priority)) {
                strongest = posted;
            }
        }
        return strongest;
    }
}
