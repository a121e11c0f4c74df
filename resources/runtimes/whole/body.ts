/** What a game alone can know or do, for one unit or army. The host's file lists what you need. */
abstract class Body {
    /** @present What the crew keeps about it: its name, team, kind and machine. */
    agent: Agent = null;

    /** @placed @game Where it is. */
    position(): Position {
        return null;
    }

    /** @game It is dead once this is 0 or less. */
    health(): number {
        return this.agent.host.maxHealth();
    }

    /** Sets off there, and keeps walking until it arrives. Where no path leads, it goes as close as it can. */
    abstract walkTo(goal: Position): void;
    /** Stands still. */
    abstract halt(): void;
    /** Deals one blow. The crew has seen to range and reloading. The damage is that of its kind. */
    abstract hit(other: Host, damage: number): void;
    abstract heal(amount: number): void;
    /** Whether the ground there stops sight. */
    abstract isOpaqueAt(spot: Position): boolean;
    abstract resource(name: string): number;

    /** @optional Whether it has come to the end of the way there. Default: within a tenth of a cell. */
    hasArrived(goal: Position): boolean {
        return Geometry.distance(this.position(), goal) <= this.agent.crew.scenario.cell / 10;
    }

    /** @present @optional The way that it faces, of length 1. Default: the way that it last moved or looked. */
    heading(): Position {
        return this.agent.heading;
    }

    /** @optional Whether nothing opaque lies between two positions. Default: true. */
    isClear(from: Position, to: Position): boolean {
        return true;
    }

    /** @optional Whether it could walk straight from one to the other. Default: true. */
    isOpen(from: Position, to: Position): boolean {
        return true;
    }

    /** @optional Whether a unit can stand there. Default: true. */
    isFreeAt(spot: Position): boolean {
        return true;
    }

    /** @optional The length of the way there; infinite if there is none. Default: the straight line. */
    wayTo(goal: Position): number {
        return Geometry.distance(this.position(), goal);
    }

    /** @optional The living units within the radius. Default: the crew looks them up. */
    unitsNear(centre: Position, radius: number): Host[] {
        return this.agent.crew.unitsNear(centre, radius);
    }

    /** @optional It has reached the item. Gives whether it takes it. Default: true. */
    takes(item: Piece): boolean {
        return true;
    }

    /** @optional Shows a message to the player. Default: nothing. */
    message(text: string): void {}

    /** @optional It has left the crew, such as at its wave's goal. Destroy the game's unit now. */
    removed(): void {}

    // Turns

    /** @word round */
    abstract currentRound(): number;
    abstract movesLeft(): number;
    abstract isFree(direction: string): boolean;
    /** The name of the terrain in the next cell that way, or underfoot for "". */
    abstract terrainAt(direction: string): string;
    abstract step(direction: string): void;
    abstract endTurn(): void;

    // Heroes

    /** @optional Default: that of its piece. */
    level(): number {
        return this.agent.level;
    }

    /** @optional A stunned unit does not hit. Default: false. */
    isStunned(): boolean {
        return false;
    }

    abstract mana(): number;
    abstract canLearn(): boolean;
    abstract skillLevel(skill: string): number;
    abstract canCast(skill: string): boolean;
    /** Whether the skill's buff or transformation is on it. */
    abstract hasBuff(skill: string): boolean;
    /** Where the closest item of the category lies within sight range; of any for "". */
    abstract nearestItem(category: string): Position;
    abstract hasItem(category: string): boolean;
    abstract hasRoom(): boolean;
    /** Spends a skill point on this skill, or for "" on the next in its kind's order. */
    abstract learn(skill: string): void;
    /** Walks into range and casts. The unit, the position or both are missing. */
    abstract cast(skill: string, other: Host, spot: Position): void;
    abstract pickUp(spot: Position): void;
    /** Drinks an item of this category, or casts its skill. The unit, the position or both are missing. */
    abstract useItem(category: string, other: Host, spot: Position): void;

    // Armies

    abstract leaders(): number;
    abstract anchor(): Position;
    abstract radius(): number;
    abstract isRefreshing(): boolean;
    /** Whether any leader is closer than the distance. */
    abstract isNear(spot: Position, distance: number): boolean;
    abstract advance(): void;
    abstract defend(): void;
    abstract frontalAttack(): void;
    /** The anchor goes there, with this radius. */
    abstract redeploy(spot: Position, newRadius: number): void;
    abstract setRadius(newRadius: number): void;
    /** A troop appears there, free, whatever the strength. */
    abstract enlarge(kind: Kind, spot: Position): void;
    abstract buyTroop(kind: Kind): void;
    abstract upgrade(kind: Kind, levels: number): void;
}
