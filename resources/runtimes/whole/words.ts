// A method stands for the word of its name, or for the one in its `@word`, where the types of the arguments fit.
// One without a comment gets the vocabulary's.

/** The standard words: all that follows from what the body answers. A host's own method wins over any of these. */
abstract class Words extends Body {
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
        this.agent.previewed = method;
    }

    random(): number {
        return this.agent.crew.random();
    }

    // The map

    place(name: string): Position {
        const other = this.agent.crew.named(name);
        if (other != null) {
            return this.locate(other);
        }
        const piece = this.agent.crew.scenario.pieceNamed(name);
        if (piece == null || piece.takenAt != Infinity) {
            return null;
        }
        return piece.at;
    }

    point(x: number, y: number): Position {
        if (abs(x) + abs(y) >= 1e30) {
            return null;
        }
        return pointAt(x, y);
    }

    waypoint(route: string, number: number): Position {
        const piece = this.agent.crew.scenario.pieceNamed(route);
        if (piece == null) {
            return null;
        }
        return piece.waypoint(floor(number) - 1);
    }

    waypoints(route: string): number {
        const piece = this.agent.crew.scenario.pieceNamed(route);
        return piece == null ? 0 : piece.points.length + 1;
    }

    points(route: string): Position[] {
        const spots: Position[] = [];
        for (let number = 1; number <= this.waypoints(route); number += 1) {
            spots.push(this.waypoint(route, number));
        }
        return spots;
    }

    /** @word unit */
    unitNamed(name: string): Host {
        return this.agentNamed(name, false);
    }

    /** @word army */
    armyNamed(name: string): Host {
        return this.agentNamed(name, true);
    }

    exists(name: string): boolean {
        const other = this.agent.crew.named(name);
        if (other != null) {
            return other.agent.isAlive && (!other.agent.isArmy || other.agent.hasTroops());
        }
        const piece = this.agent.crew.scenario.pieceNamed(name);
        return piece != null && !piece.isAgent() && piece.takenAt == Infinity;
    }

    isInZone(spot: Position, zone: string): boolean {
        const piece = this.agent.crew.scenario.pieceNamed(zone);
        return piece != null && piece.contains(spot);
    }

    ring(centre: Position, distance: number, number: number): Position[] {
        const spots: Position[] = [];
        const wanted = centre == null || abs(distance) == Infinity ? 0 : floor(min(number, 360));
        for (let index = 0; index < wanted; index += 1) {
            const spot = Geometry.moved(centre, Geometry.headingAt(floor(360 * index / wanted + 0.5)), distance);
            if (this.isFreeAt(spot)) {
                spots.push(spot);
            }
        }
        return spots;
    }

    cover(distance: number): Position[] {
        const spots: Position[] = [];
        const centre = this.here();
        const cell = this.agent.crew.scenario.cell;
        // A game's map may have no edge.
        const reach = min(distance, 256 * cell);
        for (let row = floor((centre.y - reach) / cell); row * cell <= centre.y + reach; row += 1) {
            for (let column = floor((centre.x - reach) / cell); column * cell <= centre.x + reach; column += 1) {
                const spot = pointAt((column + 0.5) * cell, (row + 0.5) * cell);
                if (Geometry.distance(centre, spot) <= distance && this.isFreeAt(spot) && this.isBesideWall(spot)) {
                    spots.push(spot);
                }
            }
        }
        return spots;
    }

    inSight(from: Position, to: Position): boolean {
        return from != null && to != null && this.isClear(from, to);
    }

    pathLength(to: Position): number {
        return to == null ? Infinity : this.wayTo(to);
    }

    canReach(spot: Position): boolean {
        return this.pathLength(spot) != Infinity;
    }

    // Positions and directions

    /** @placed @word position */
    here(): Position {
        return this.locate(this.agent.host);
    }

    /** Where a unit or army is, or last was. */
    locate(other: Host): Position {
        if (other == null) {
            return null;
        }
        if (other.agent.isGone) {
            return other.agent.lastPosition;
        }
        return Geometry.copyOf(other.position());
    }

    positionOf(spot: Position): Position {
        return spot;
    }

    /** @placed */
    home(): Position {
        return this.agent.home;
    }

    setHome(spot: Position): void {
        if (spot != null) {
            this.agent.home = spot;
        }
    }

    distanceBetween(from: Position, to: Position): number {
        return Geometry.distance(from, to);
    }

    distanceTo(spot: Position): number {
        return this.distanceBetween(this.here(), spot);
    }

    leftOf(direction: string): string {
        return Geometry.turned(direction, 3);
    }

    rightOf(direction: string): string {
        return Geometry.turned(direction, 1);
    }

    facing(): string {
        const way = this.heading();
        return Geometry.directionAlong(way.x, way.y);
    }

    directionTo(spot: Position): string {
        const from = this.here();
        return spot == null ? "" : Geometry.directionAlong(spot.x - from.x, spot.y - from.y);
    }

    face(direction: string): void {
        if (Geometry.quartersOf(direction) >= 0) {
            this.lookAt(Geometry.moved(this.here(), Geometry.headingAt(90 * Geometry.quartersOf(direction)), 1));
        }
    }

    lookAt(spot: Position): void {
        if (spot != null && !Geometry.isSame(this.here(), spot)) {
            this.agent.heading = Geometry.heading(this.here(), spot);
        }
    }

    /** @word terrainAt */
    terrainUnderfoot(): string {
        return this.terrainAt("");
    }

    // Who is near

    enemies(distance: number): Host[] {
        return this.othersWithin(distance, "enemy", "");
    }

    allies(distance: number): Host[] {
        return this.othersWithin(distance, "ally", "");
    }

    creeps(distance: number): Host[] {
        return this.othersWithin(distance, "neutralHostile", "");
    }

    hostiles(distance: number): Host[] {
        return this.othersWithin(distance, "enemy", "neutralHostile");
    }

    neutrals(distance: number): Host[] {
        return this.othersWithin(distance, "neutral", "");
    }

    /** @word enemies */
    enemiesNear(): Host[] {
        return this.enemies(this.sightRange());
    }

    /** @word allies */
    alliesNear(): Host[] {
        return this.allies(this.sightRange());
    }

    /** @word creeps */
    creepsNear(): Host[] {
        return this.creeps(this.sightRange());
    }

    /** @word hostiles */
    hostilesNear(): Host[] {
        return this.hostiles(this.sightRange());
    }

    /** @word neutrals */
    neutralsNear(): Host[] {
        return this.neutrals(this.sightRange());
    }

    /** @word range How far a unit sees, or an army defends. */
    sightRange(): number {
        return this.agent.sight;
    }

    /** How it stands to another: "enemy", "ally", "neutral" or "neutralHostile". */
    stanceTo(other: Host): string {
        return this.agent.crew.scenario.stanceBetween(this.agent.team, other.agent.team);
    }

    canSee(spot: Position): boolean {
        const away = this.distanceTo(spot);
        if (spot == null || away > this.sightRange()) {
            return false;
        }
        const from = this.here();
        const way = this.heading();
        const ahead = way.x * (spot.x - from.x) + way.y * (spot.y - from.y);
        const cone = this.agent.stats.cone;
        const isInCone = cone >= 360 || ahead >= away * (cos(cone * 0.008726646259971648) - 0.000000001);
        return isInCone && this.inSight(from, spot);
    }

    inRange(other: Host): boolean {
        const reach = max(this.agent.stats.reach, this.agent.crew.scenario.cell) * 1.000000001;
        return this.isAlive(other) && this.distanceTo(this.locate(other)) <= reach &&
               this.inSight(this.here(), this.locate(other));
    }

    agentsIn(state: string): Host[] {
        return this.agent.crew.hostsIn(this.agent.machine, state);
    }

    // Groups

    count(group: Host[]): number {
        return group.length;
    }

    /** @word count */
    countSpots(spots: Position[]): number {
        return spots.length;
    }

    within(group: Host[], spot: Position, distance: number): Host[] {
        return this.filtered(group, (other: Host): boolean => this.distanceBetween(this.locate(other), spot) <= distance);
    }

    visible(group: Host[]): Host[] {
        return this.filtered(group, (other: Host): boolean => this.canSee(this.locate(other)));
    }

    heroes(group: Host[]): Host[] {
        return this.filtered(group, (other: Host): boolean => this.isHeroUnit(other));
    }

    ofKind(group: Host[], kind: Kind): Host[] {
        return this.filtered(group, (other: Host): boolean => other.agent.stats.kind == kind);
    }

    below(group: Host[], percent: number): Host[] {
        return this.filtered(group, (other: Host): boolean => this.healthPercentOf(other) < percent);
    }

    aboveLevel(group: Host[], lowest: number): Host[] {
        return this.filtered(group, (other: Host): boolean => this.levelOf(other) > lowest);
    }

    nearest(group: Host[]): Host {
        return this.nearestTo(group, this.here());
    }

    nearestTo(group: Host[], spot: Position): Host {
        return this.least(group, (other: Host): number => this.distanceBetween(this.locate(other), spot));
    }

    weakest(group: Host[]): Host {
        return this.least(group, (other: Host): number => this.healthOf(other));
    }

    totalLevel(group: Host[]): number {
        return this.total(group, (other: Host): number => this.levelOf(other));
    }

    totalHealth(group: Host[]): number {
        return this.total(group, (other: Host): number => this.healthOf(other));
    }

    totalMana(group: Host[]): number {
        return this.total(group, (other: Host): number => this.manaOf(other));
    }

    // Units

    /** @present */
    me(): Host {
        return this.agent.host;
    }

    isAlive(other: Host): boolean {
        return other != null && other.agent.isAlive;
    }

    maxHealth(): number {
        return this.agent.stats.health * (1 + this.agent.stats.soldiers) * this.power();
    }

    healthPercent(): number {
        return this.percentOf(this.ownHealth(), this.maxHealth());
    }

    maxMana(): number {
        return this.agent.stats.mana * this.power();
    }

    manaPercent(): number {
        return this.maxMana() > 0 ? this.percentOf(this.mana(), this.maxMana()) : 0;
    }

    /** That of one blow: its kind's, grown with its level, for itself and each of its soldiers. */
    damage(): number {
        const soldiers = this.agent.stats.soldiers;
        const fighters = soldiers == 0 ? 1 : -floor(-this.health() / this.maxHealth() * (1 + soldiers));
        return this.agent.stats.damage * this.power() * fighters;
    }

    isHero(): boolean {
        return this.agent.stats.hero;
    }

    /** @word health */
    ownHealth(): number {
        return max(0, this.health());
    }

    /** @word health */
    healthOf(other: Host): number {
        return this.isAlive(other) ? other.ownHealth() : 0;
    }

    /** @word maxHealth */
    maxHealthOf(other: Host): number {
        return this.isPresent(other) ? other.maxHealth() : 0;
    }

    /** @word healthPercent */
    healthPercentOf(other: Host): number {
        return this.isAlive(other) ? other.healthPercent() : 0;
    }

    /** @word level */
    levelOf(other: Host): number {
        return this.isPresent(other) ? other.level() : 0;
    }

    /** @word mana */
    manaOf(other: Host): number {
        return this.isPresent(other) ? other.mana() : 0;
    }

    /** @word manaPercent */
    manaPercentOf(other: Host): number {
        return this.isPresent(other) ? other.manaPercent() : 0;
    }

    /** @word isHero */
    isHeroUnit(other: Host): boolean {
        return this.isPresent(other) && other.isHero();
    }

    /** @word isStunned */
    isUnitStunned(other: Host): boolean {
        return this.isPresent(other) && other.isStunned();
    }

    attacker(): Host {
        return this.agent.attacker;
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

    // Heroes

    readySkill(effect: string): string {
        for (const name of this.agent.stats.skills) {
            for (const skill of this.agent.crew.skills) {
                if (skill.name == name && skill.effect == effect && this.canCast(name)) {
                    return name;
                }
            }
        }
        return "";
    }

    /** @word hasBuff */
    hasBuffOn(skill: string, other: Host): boolean {
        return this.isPresent(other) && other.hasBuff(skill);
    }

    /** @word nearestItem */
    nearestOfAnyItem(): Position {
        return this.nearestItem("");
    }

    /** @word learn */
    learnNext(): void {
        this.learn("");
    }

    /** @word cast */
    castAround(skill: string): void {
        this.cast(skill, null, null);
    }

    /** @word cast */
    castOn(skill: string, other: Host): void {
        this.cast(skill, other, null);
    }

    /** @word cast */
    castAt(skill: string, spot: Position): void {
        this.cast(skill, null, spot);
    }

    /** @word useItem */
    useItemAround(category: string): void {
        this.useItem(category, null, null);
    }

    /** @word useItem */
    useItemOn(category: string, other: Host): void {
        this.useItem(category, other, null);
    }

    /** @word useItem */
    useItemAt(category: string, spot: Position): void {
        this.useItem(category, null, spot);
    }

    // Armies

    strength(): number {
        return this.agent.strength;
    }

    setStrength(wanted: number): void {
        this.agent.strength = min(1000, max(0, floor(wanted)));
    }

    setRange(distance: number): void {
        this.agent.sight = max(0, distance);
    }

    hasFullStrength(): boolean {
        return this.leaders() >= this.strength();
    }

    isWeak(): boolean {
        return this.leaders() < this.strength();
    }

    isVeryWeak(): boolean {
        return 3 * this.leaders() < this.strength();
    }

    isDead(): boolean {
        return this.leaders() == 0;
    }

    closestEnemy(distance: number): Host {
        return this.nearestTo(this.withStance(this.unitsNear(this.home(), distance), "enemy", "neutralHostile"), this.home());
    }

    /** @word closestEnemy */
    closestEnemyInRange(): Host {
        return this.closestEnemy(this.sightRange());
    }

    enemiesInArea(spot: Position, distance: number): boolean {
        return spot != null && this.withStance(this.unitsNear(spot, distance), "enemy", "neutralHostile").length > 0;
    }

    /** @word isNear */
    isInRangeOf(spot: Position): boolean {
        return this.isNear(spot, this.sightRange());
    }

    retreat(newRadius: number): void {
        this.redeploy(this.home(), newRadius);
    }

    /** @word retreat */
    retreatWithRange(): void {
        this.retreat(this.sightRange());
    }

    /** @word redeploy */
    redeployWithRange(spot: Position): void {
        this.redeploy(spot, this.sightRange());
    }

    synchronize(other: Host): void {
        if (this.isPresent(other)) {
            other.redeploy(this.here(), this.sightRange());
        }
    }

    /** @word enlarge */
    enlargeAtHome(kind: Kind): void {
        this.enlarge(kind, this.home());
    }

    private isPresent(other: Host): boolean {
        return other != null && !other.agent.isGone;
    }

    private agentNamed(name: string, isArmy: boolean): Host {
        const other = this.agent.crew.named(name);
        if (other == null || other.agent.isArmy != isArmy) {
            return null;
        }
        return other;
    }

    private isBesideWall(spot: Position): boolean {
        for (let degrees = 0; degrees < 360; degrees += 90) {
            if (this.isOpaqueAt(Geometry.moved(spot, Geometry.headingAt(degrees), this.agent.crew.scenario.cell))) {
                return true;
            }
        }
        return false;
    }

    private power(): number {
        return 1 + 0.1 * (this.level() - 1);
    }

    /** Exactly 100 when it is full and less otherwise, which rounding alone does not promise. */
    private percentOf(amount: number, most: number): number {
        return amount >= most ? 100 : min(100 * amount / most, 99.99999999999999);
    }

    private othersWithin(distance: number, stance: string, orStance: string): Host[] {
        return this.withStance(this.unitsNear(this.here(), distance), stance, orStance);
    }

    private withStance(group: Host[], stance: string, orStance: string): Host[] {
        const kept: Host[] = [];
        for (const other of group) {
            const actual = this.stanceTo(other);
            if (other != this.agent.host && (actual == stance || actual == orStance)) {
                kept.push(other);
            }
        }
        return kept;
    }

    private filtered(group: Host[], keeps: (other: Host) => boolean): Host[] {
        const kept: Host[] = [];
        for (const other of group) {
            if (keeps(other)) {
                kept.push(other);
            }
        }
        return kept;
    }

    /** A tie goes to the one that joined the crew first. */
    private least(group: Host[], measure: (other: Host) => number): Host {
        let best: Host = null;
        let lowest = Infinity;
        for (const other of group) {
            const amount = measure(other);
            if (best == null || amount < lowest || (amount == lowest && other.agent.id < best.agent.id)) {
                best = other;
                lowest = amount;
            }
        }
        return best;
    }

    private total(group: Host[], measure: (other: Host) => number): number {
        let sum = 0;
        for (const other of group) {
            sum += measure(other);
        }
        return sum;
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
