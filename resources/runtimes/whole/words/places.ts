/** @part */
abstract class PlaceWords extends Body {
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
}
