/** Who stands where while the machines think, so that in a crowd each does not have to look at all. */
class Neighbours {
    private units: Host[] = [];
    private places: Position[] = [];
    private corner: Position = null;
    private cell: number = 1;
    private columns: number = 1;
    /** By cell, the first of its units; by unit, the next in its cell. -1 ends a list. */
    private firsts: number[] = [];
    private nexts: number[] = [];

    constructor(hosts: Host[]) {
        for (const host of hosts) {
            if (host.agent.isAlive && !host.agent.isArmy && !host.agent.isAppearing && host.position() != null) {
                this.units.push(host);
                this.places.push(host.here());
                this.nexts.push(-1);
            }
        }
        this.makeCells();
        for (let index = this.units.length - 1; index >= 0; index -= 1) {
            const at = this.rowOf(this.places[index].y) * this.columns + this.columnOf(this.places[index].x);
            this.nexts[index] = this.firsts[at];
            this.firsts[at] = index;
        }
    }

    within(centre: Position, radius: number): Host[] {
        const found: Host[] = [];
        const lastColumn = this.columnOf(centre.x + radius);
        for (let row = this.rowOf(centre.y - radius); row <= this.rowOf(centre.y + radius); row += 1) {
            for (let column = this.columnOf(centre.x - radius); column <= lastColumn; column += 1) {
                for (let at = this.firsts[row * this.columns + column]; at >= 0; at = this.nexts[at]) {
                    if (Geometry.distance(centre, this.places[at]) <= radius) {
                        found.push(this.units[at]);
                    }
                }
            }
        }
        return found;
    }

    /** A square with about four units to a cell. A few units get one cell. */
    private makeCells(): void {
        let low = pointAt(0, 0);
        let high = low;
        for (let index = 0; index < this.places.length; index += 1) {
            const place = this.places[index];
            low = pointAt(index == 0 ? place.x : min(low.x, place.x), index == 0 ? place.y : min(low.y, place.y));
            high = pointAt(index == 0 ? place.x : max(high.x, place.x), index == 0 ? place.y : max(high.y, place.y));
        }
        this.corner = low;
        this.columns = max(1, floor(sqrt(this.places.length / 4)));
        this.cell = max(high.x - low.x, high.y - low.y) / this.columns + 0.001;
        while (this.firsts.length < this.columns * this.columns) {
            this.firsts.push(-1);
        }
    }

    private columnOf(x: number): number {
        return floor(max(0, min(this.columns - 1, (x - this.corner.x) / this.cell)));
    }

    private rowOf(y: number): number {
        return floor(max(0, min(this.columns - 1, (y - this.corner.y) / this.cell)));
    }
}
