/** @part */
abstract class HeroAndArmyWords extends UnitWords {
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
        return this.nearestTo(this.hostilesAround(this.home(), distance), this.home());
    }

    /** @word closestEnemy */
    closestEnemyInRange(): Host {
        return this.closestEnemy(this.sightRange());
    }

    enemiesInArea(spot: Position, distance: number): boolean {
        return spot != null && this.hostilesAround(spot, distance).length > 0;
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

    private hostilesAround(spot: Position, distance: number): Host[] {
        return this.withStance(this.unitsNear(spot, distance), "enemy", "neutralHostile");
    }
}
