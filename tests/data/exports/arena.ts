// A game that moves and fights as the preview does on open ground, for a whole document's export in any language.
// A map may have one wall from its top to its bottom. The test fills in Given, and adds a method to Puppet for each action.

declare class Given {
    static count(): number;
    static scenario(index: number): Scenario;
    /** Its width, height and wall in world units, then its ticks and how long one takes. */
    static figures(index: number): number[];
    /** What each agent draws. */
    static dice(): number[];
    static ground(): string;
}

class Puppet extends Host {
    arena: Arena = null;
    at: Position = null;
    /** The same with all digits. In GDScript a position has 32 bits, whose errors would add up along the way. */
    x: number = 0;
    y: number = 0;
    walksTo: Position = null;
    faces: Position = pointAt(1, 0);
    wounds: number = 0;
    draws: number = 0;

    position(): Position {
        return this.at;
    }

    health(): number {
        return this.maxHealth() - this.wounds;
    }

    mana(): number {
        return this.maxMana();
    }

    walkTo(spot: Position): void {
        this.walksTo = spot;
    }

    halt(): void {
        this.walksTo = null;
    }

    hasArrived(spot: Position): boolean {
        return this.walksTo == null;
    }

    hit(other: Host, amount: number): void {
        this.arena.puppetNamed(other.agent.name).wounds += amount;
    }

    heal(amount: number): void {
        this.wounds = min(this.maxHealth(), max(0, this.wounds - amount));
    }

    terrainAt(direction: string): string {
        return Given.ground();
    }

    isOpaqueAt(spot: Position): boolean {
        return this.arena.contains(spot) && this.arena.sideOf(spot) == 0;
    }

    isFreeAt(spot: Position): boolean {
        return this.arena.contains(spot) && this.arena.sideOf(spot) != 0;
    }

    isClear(from: Position, to: Position): boolean {
        return this.arena.sideOf(from) == this.arena.sideOf(to);
    }

    isOpen(from: Position, to: Position): boolean {
        return this.isFreeAt(to) && this.isClear(from, to);
    }

    wayTo(spot: Position): number {
        return this.isOpen(this.at, spot) ? Geometry.distance(this.at, spot) : Infinity;
    }

    random(): number {
        this.draws += 1;
        return this.arena.dice[this.draws - 1];
    }

    message(text: string): void {
        this.note("message", [Value.ofText(text)]);
    }

    note(what: string, values: Value[]): void {
        let line = this.arena.label(this.me()) + "|" + what;
        for (const value of values) {
            line = line + "|" + this.described(value);
        }
        this.arena.log(line);
    }

    walk(seconds: number): void {
        if (this.walksTo == null) {
            return;
        }
        const x = this.walksTo.x - this.x;
        const y = this.walksTo.y - this.y;
        const length = sqrt(x * x + y * y);
        const stride = this.agent.stats.speed * seconds;
        if (length > 0) {
            this.faces = pointAt(x / length, y / length);
        }
        if (length <= stride) {
            this.put(this.walksTo.x, this.walksTo.y);
            this.walksTo = null;
        } else {
            this.put(this.x + x / length * stride, this.y + y / length * stride);
        }
    }

    put(x: number, y: number): void {
        this.x = x;
        this.y = y;
        this.at = pointAt(x, y);
    }

    /** How those who overlap it push it, as in the preview. */
    push(seconds: number): Position {
        const room = 0.85 * this.agent.crew.scenario.cell;
        let sum = pointAt(0, 0);
        for (const other of this.arena.puppets) {
            const overlap = room - Geometry.distance(this.at, other.at);
            if (other.agent != this.agent && other.agent.isAlive && other.agent.canMove && overlap >= 0 && overlap < room) {
                const away = Geometry.heading(other.at, this.at);
                sum = Geometry.moved(sum, away, overlap / 4);
                if (this.walksTo != null && away.x * this.faces.x + away.y * this.faces.y < 0) {
                    const side = pointAt(-this.faces.y, this.faces.x);
                    sum = Geometry.moved(sum, side, (away.x * side.x + away.y * side.y < 0 ? -overlap : overlap) / 4);
                }
            }
        }
        const size = Geometry.distance(pointAt(0, 0), sum);
        const most = 0.75 * this.agent.stats.speed * seconds;
        return Geometry.moved(pointAt(0, 0), sum, size > most ? most / size : 1);
    }

    private described(value: Value): string {
        if (value.type == "bool") {
            return value.truth ? "true" : "false";
        }
        if (value.type == "number") {
            return this.rounded(value.number);
        }
        if (value.position != null) {
            return this.rounded(value.position.x) + "|" + this.rounded(value.position.y);
        }
        return value.unit != null ? this.arena.label(value.unit) : value.text;
    }

    private rounded(number: number): string {
        return "#" + textOf(floor(max(-1e9, min(1e9, number)) * 1000 + 0.5));
    }
}

class Arena {
    puppets: Puppet[] = [];
    dice: number[] = Given.dice();
    lines: string[] = [];
    private crew: Crew = null;
    private index: number = 0;
    private figures: number[] = [];

    static playAll(): string[] {
        const arena = new Arena();
        for (let index = 0; index < Given.count(); index += 1) {
            arena.play(index);
        }
        arena.puppets = [];
        return arena.lines;
    }

    log(line: string): void {
        this.lines.push(textOf(this.index) + "|" + textOf(this.crew.now) + "|" + line);
    }

    /** The preview numbers a wave's units in a way of its own. */
    label(host: Host): string {
        return host.agent.exit == "" ? host.agent.name : "*" + nameOf(host.agent.stats.kind);
    }

    contains(spot: Position): boolean {
        return spot.x >= 0 && spot.y >= 0 && spot.x < this.figures[0] && spot.y < this.figures[1];
    }

    /** 0 in the wall. */
    sideOf(spot: Position): number {
        return spot.x < this.figures[2] ? -1 : spot.x < this.figures[2] + this.crew.scenario.cell ? 0 : 1;
    }

    puppetNamed(name: string): Puppet {
        for (const puppet of this.puppets) {
            if (puppet.agent.name == name && !puppet.agent.isGone) {
                return puppet;
            }
        }
        return null;
    }

    private play(index: number): void {
        this.index = index;
        this.figures = Given.figures(index);
        this.begin();
        for (let tick = 0; tick < this.figures[3]; tick += 1) {
            this.crew.update(this.figures[4]);
            if (Geometry.wrapped(tick, 23) == 6) {
                this.reload();
            }
            this.move();
        }
        this.crew.clear();
    }

    private begin(): void {
        this.puppets = [];
        this.crew = new Crew(Given.scenario(this.index));
        this.crew.spawn = (piece: Piece, at: Position): Host => this.spawned(piece, at);
        this.crew.onChange = (host: Host, from: string, to: string): void => this.log(this.label(host) + "|" + from + ">" + to);
        this.crew.populate();
    }

    private spawned(piece: Piece, at: Position): Host {
        if (piece.name == "") {
            this.log("*" + nameOf(piece.kind) + "|appears");
        }
        const puppet = this.made(at);
        puppet.faces = Geometry.headingAt(Geometry.wrapped(piece.facing, 360));
        return puppet;
    }

    private made(at: Position): Puppet {
        const puppet = new Puppet();
        puppet.arena = this;
        puppet.put(at.x, at.y);
        this.puppets.push(puppet);
        return puppet;
    }

    /** Goes on with a new crew, as a game does after loading. */
    private reload(): void {
        const data = this.crew.save();
        const earlier = this.puppets;
        const old = this.crew;
        this.begin();
        for (const before of earlier) {
            if (before.agent.exit != "" && !before.agent.isGone) {
                this.crew.add(this.made(before.at), before.agent.name, before.agent.team, before.agent.stats.kind);
            }
        }
        this.crew.restore(data);
        for (const before of earlier) {
            if (!before.agent.isGone) {
                const after = this.puppetNamed(before.agent.name);
                after.put(before.x, before.y);
                after.faces = before.faces;
                after.wounds = before.wounds;
                after.draws = before.draws;
                if (before.walksTo == null) {
                    after.halt();
                }
            }
        }
        old.clear();
    }

    private move(): void {
        const pushes: Position[] = [];
        for (const puppet of this.puppets) {
            puppet.walk(this.figures[4]);
        }
        for (const puppet of this.puppets) {
            pushes.push(puppet.push(this.figures[4]));
        }
        for (let index = 0; index < pushes.length; index += 1) {
            const puppet = this.puppets[index];
            if (puppet.agent.isAlive && puppet.agent.canMove) {
                puppet.put(puppet.x + pushes[index].x, puppet.y + pushes[index].y);
            }
            if (puppet.agent.isAlive) {
                puppet.wounds = max(0, puppet.wounds - puppet.agent.stats.regeneration * this.figures[4]);
            }
        }
    }
}
