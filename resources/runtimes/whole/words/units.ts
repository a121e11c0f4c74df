/** @part */
abstract class UnitWords extends PlaceWords {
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
        return this.filtered(group,
                             (other: Host): boolean => this.distanceBetween(this.locate(other), spot) <= distance);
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

    protected isPresent(other: Host): boolean {
        return other != null && !other.agent.isGone;
    }

    protected withStance(group: Host[], stance: string, orStance: string): Host[] {
        const kept: Host[] = [];
        for (const other of group) {
            const actual = this.stanceTo(other);
            if (other != this.agent.host && (actual == stance || actual == orStance)) {
                kept.push(other);
            }
        }
        return kept;
    }

    private power(): number {
        return 1 + 0.1 * (this.level() - 1);
    }

    private percentOf(amount: number, most: number): number {
        return amount >= most ? 100 : min(100 * amount / most, 99.99999999999999);
    }

    private othersWithin(distance: number, stance: string, orStance: string): Host[] {
        return this.withStance(this.unitsNear(this.here(), distance), stance, orStance);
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
}
