/** A row of the table of kinds. Lengths are in world units, and times in seconds. */
class UnitKind {
    kind: Kind = Kind.Nothing;
    /** The game's own name for it. */
    code: string = "";
    health: number = 100;
    regeneration: number = 0;
    mana: number = 0;
    manaRegeneration: number = 0;
    speed: number = 3;
    /** "direct", "steering" or "grid". */
    moving: string = "direct";
    thrust: number = 4;
    sideForce: number = 6;
    moves: number = 4;
    sight: number = 8;
    /** Degrees that it sees. */
    cone: number = 360;
    /** How far it hits. */
    reach: number = 1;
    damage: number = 10;
    reload: number = 1;
    soldiers: number = 0;
    hero: boolean = false;
    skills: string[] = [];
    tiers: number = 1;
    tierCodes: string[] = [];
    training: number = 10;
    trainedAt: string = "";
    cost: Map<string, number> = new Map();
    soldierCost: Map<string, number> = new Map();
    bounty: Map<string, number> = new Map();
}

/** A row of the table of skills. */
class Skill {
    name: string = "";
    code: string = "";
    order: string = "";
    target: string = "unit";
    effect: string = "damage";
    amount: number = 0;
    cost: number = 0;
    cooldown: number = 0;
    reach: number = 6;
    radius: number = 0;
    /** What a hero needs to learn it. */
    level: number = 1;
    /** Of a buff or a transformation. */
    duration: number = 0;
    boosts: string = "none";
    becomes: Kind = Kind.Nothing;
    buffCode: string = "";
}

/** A row of the table of items. */
class ItemKind {
    name: string = "";
    code: string = "";
    category: string = "health";
    amount: number = 0;
    skill: string = "";
}

/** Anything that stands on a map. */
class Piece {
    name: string = "";
    /** "unit", "army", "building", "item", "place", "route", "zone" or "graph". */
    type: string = "unit";
    /** @present */
    at: Position = null;
    /** Those of a route, or of a zone's outline, after the first, which is `at`. */
    points: Position[] = [];
    /** A round zone's size, an army's range, or how far a unit's copies are scattered. */
    radius: number = 0;
    kind: Kind = Kind.Nothing;
    /** An item's row of the table of items. */
    item: string = "";
    team: string = "";
    /** Degrees from +x towards +y. */
    facing: number = 0;
    level: number = 1;
    count: number = 1;
    player: boolean = false;
    /** An army's. */
    home: string = "";
    strength: number = 0;
    aggressive: boolean = false;
    troops: string[] = [];
    /** Seconds until it comes back; 0 for never. The crew sees to that for items. */
    respawn: number = 0;
    /** @internal When an item was taken; infinite while it lies there. */
    takenAt: number = Infinity;

    constructor(name: string, type: string, at: Position) {
        this.name = name;
        this.type = type;
        this.at = at;
    }

    isAgent(): boolean {
        return this.type == "unit" || this.type == "army" || this.type == "building";
    }

    /** Counted from 0, and going round again after the last. */
    waypoint(index: number): Position {
        const within = Geometry.wrapped(index, this.points.length + 1);
        if (within >= 1 && within <= this.points.length) {
            return this.points[within - 1];
        }
        if (within == 0) {
            return this.at;
        }
        return null;
    }

    /** Whether a position lies inside a zone's circle or outline. */
    contains(position: Position): boolean {
        if (position == null || this.points.length < 2) {
            return Geometry.distance(this.at, position) <= this.radius;
        }
        // Inside, a ray to the right crosses the outline an odd number of times.
        let isInside = false;
        for (let index = 0; index <= this.points.length; index += 1) {
            const from = this.waypoint(index);
            const to = this.waypoint(index + 1);
            if (min(from.y, to.y) <= position.y && position.y < max(from.y, to.y) &&
                position.x < from.x + (to.x - from.x) * ((position.y - from.y) / (to.y - from.y))) {
                isInside = !isInside;
            }
        }
        return isInside;
    }
}

/** Units of one kind that appear one after another. */
class WaveGroup {
    kind: Kind = Kind.Nothing;
    count: number = 1;
    /** Seconds after each unit. */
    interval: number = 1;
    /** Places, of which each unit draws one. */
    starts: string[] = [];
    goals: string[] = [];

    constructor(kind: Kind, count: number, interval: number, starts: string[], goals: string[]) {
        this.kind = kind;
        this.count = count;
        this.interval = interval;
        this.starts = starts;
        this.goals = goals;
    }
}

class WavePlan {
    /** Seconds from the end of the wave before, or from the start. */
    delay: number = 0;
    groups: WaveGroup[] = [];

    constructor(delay: number, groups: WaveGroup[]) {
        this.delay = delay;
        this.groups = groups;
    }
}

/** @open A level's places, routes, teams and waves. Take one of the document's, or fill in an empty one. */
class Scenario {
    name: string = "";
    /** World units in a cell of the map. Units keep about so far apart, and every weapon reaches so far. */
    cell: number = 1;
    /** Then machines think only in Crew.takeTurn(). */
    turns: boolean = false;
    pieces: Piece[] = [];
    waves: WavePlan[] = [];
    waveTeam: string = "";
    loopWaves: boolean = false;
    private byName: Map<string, Piece> = new Map();
    private stances: Map<string, string> = new Map();

    /** It takes over the name from an earlier one. */
    add(piece: Piece): void {
        this.pieces.push(piece);
        if (piece.name != "") {
            this.byName.set(piece.name, piece);
        }
    }

    /** Takes back one that the game has added. An earlier one gets its name back. */
    remove(piece: Piece): void {
        const all = this.pieces;
        this.pieces = [];
        this.byName = new Map();
        for (const other of all) {
            if (other != piece) {
                this.add(other);
            }
        }
    }

    /** Missing if there is none. */
    pieceNamed(name: string): Piece {
        if (!this.byName.has(name)) {
            return null;
        }
        return this.byName.get(name);
    }

    /** "enemy", "ally", "neutral" or "neutralHostile". */
    setStance(team: string, other: string, stance: string): void {
        this.stances.set(team + "\n" + other, stance);
        this.stances.set(other + "\n" + team, stance);
    }

    /** Teams without one are enemies, and those without a team are neutral. */
    stanceBetween(team: string, other: string): string {
        if (team == other) {
            return "ally";
        }
        if (team == "" || other == "") {
            return "neutral";
        }
        if (this.stances.has(team + "\n" + other)) {
            return this.stances.get(team + "\n" + other);
        }
        return "enemy";
    }

    /** The machine that the piece at this index runs, with its parameters; or a missing one. */
    machineFor(index: number, host: Host): Machine {
        return null;
    }
}
