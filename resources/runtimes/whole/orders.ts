/** @open What a unit has been told to do. This one is to stand still. */
class Order {
    name: string = "";
    spot: Position = null;
    target: Host = null;
    piece: string = "";
    radius: number = 0;

    /** Decides where to walk, in every tick. That may end the order. */
    plan(agent: Agent): void {}

    /** After all have moved, all swing, and then all blows land. */
    swing(agent: Agent): void {}

    land(agent: Agent): void {}

    isSame(other: Order): boolean {
        return this.name == other.name && Geometry.isSame(this.spot, other.spot) && this.target == other.target &&
               this.piece == other.piece && this.radius == other.radius;
    }

    /** @internal */
    static transfer(saved: Saved, current: Order): Order {
        const name = saved.text("order", current.name);
        const spot = saved.position("order.spot", current.spot);
        const target = saved.unit("order.target", current.target);
        const piece = saved.text("order.piece", current.piece);
        const radius = saved.number("order.radius", current.radius);
        const all: Order[] = [
            new MoveOrder(spot), new PatrolOrder(piece), new AttackOrder(target), new FleeOrder(spot),
            new WanderOrder(radius), new TakeOrder(piece)
        ];
        for (const order of all) {
            if (order.name == name) {
                return order;
            }
        }
        return new Order();
    }
}

class MoveOrder extends Order {
    constructor(spot: Position) {
        super();
        this.name = "moveTo";
        this.spot = spot;
    }

    plan(agent: Agent): void {
        if (Geometry.isSame(agent.goal, this.spot) && !agent.isWalking()) {
            agent.finish(!agent.isBlocked);
            return;
        }
        agent.headFor(this.spot);
        if (!agent.canMove || agent.isBlocked) {
            agent.failIfTask();
        }
    }
}

class PatrolOrder extends Order {
    constructor(route: string) {
        super();
        this.name = "patrol";
        this.piece = route;
    }

    plan(agent: Agent): void {
        const host = agent.host;
        const progress = agent.roundOf(this.piece);
        // Near enough counts, or a unit that stands on a waypoint would hold up the round.
        const isNear = host.distanceTo(host.waypoint(this.piece, progress.next)) < agent.spacing() / 2;
        if (isNear || (agent.goal != null && !agent.isWalking())) {
            progress.next = Geometry.wrapped(progress.next, max(1, host.waypoints(this.piece))) + 1;
        }
        agent.headFor(host.waypoint(this.piece, progress.next));
    }
}

class AttackOrder extends Order {
    private hasSwung: boolean = false;
    private damage: number = 0;

    constructor(target: Host) {
        super();
        this.name = "attack";
        this.target = target;
    }

    plan(agent: Agent): void {
        const host = agent.host;
        if (!host.isAlive(this.target)) {
            agent.finish(this.target != null && this.target.agent.hasDied);
        } else if (host.inRange(this.target)) {
            agent.stand();
            agent.isBlocked = false;
        } else {
            agent.headNear(host.locate(this.target));
        }
    }

    swing(agent: Agent): void {
        const host = agent.host;
        const now = agent.crew.now;
        if (agent.stats.damage == 0 || now < agent.readyAt || host.isStunned() || !host.inRange(this.target)) {
            return;
        }
        agent.readyAt = now + Clock.milliseconds(agent.stats.reload);
        if (agent.stats.moving != "steering") {
            host.lookAt(host.locate(this.target));
        }
        this.hasSwung = true;
        this.damage = host.damage();
    }

    land(agent: Agent): void {
        const lands = this.hasSwung && !this.target.agent.isGone;
        this.hasSwung = false;
        if (lands) {
            this.target.agent.attacker = agent.host;
            agent.host.hit(this.target, this.damage);
        }
    }
}

class FleeOrder extends Order {
    constructor(threat: Position) {
        super();
        this.name = "fleeFrom";
        this.spot = threat;
    }

    /** Of the open runs in sixteen directions, takes the one that ends farthest from the threat without passing it. */
    plan(agent: Agent): void {
        if (agent.isWalking()) {
            return;
        }
        const from = agent.host.here();
        let best: Position = null;
        let highest = 2 * Geometry.distance(from, this.spot);
        for (let y = -2; y <= 2; y += 1) {
            for (let x = -2; x <= 2; x += abs(y) == 2 ? 1 : 4) {
                const to = this.endOfRun(agent, from, Geometry.heading(pointAt(0, 0), pointAt(x, y)));
                const score = Geometry.distance(to, this.spot) + Geometry.distanceToSegment(this.spot, from, to);
                if (score > highest) {
                    highest = score;
                    best = to;
                }
            }
        }
        agent.stand();
        agent.headFor(best);
    }

    private endOfRun(agent: Agent, from: Position, heading: Position): Position {
        const cell = agent.crew.scenario.cell;
        let to = from;
        for (let run = 0; run < 6 && agent.host.isOpen(to, Geometry.moved(to, heading, 1.4 * cell)); run += 1) {
            to = Geometry.moved(to, heading, cell);
        }
        return to;
    }
}

class WanderOrder extends Order {
    constructor(radius: number) {
        super();
        this.name = "wander";
        this.radius = radius;
    }

    plan(agent: Agent): void {
        if (agent.isWalking()) {
            return;
        }
        const x = agent.crew.random() * 2 - 1;
        const y = agent.crew.random() * 2 - 1;
        const goal = Geometry.moved(agent.host.home(), pointAt(x, y), this.radius);
        if (x * x + y * y <= 1 && agent.host.canReach(goal)) {
            agent.headFor(goal);
        }
    }
}

class TakeOrder extends Order {
    constructor(item: string) {
        super();
        this.name = "take";
        this.piece = item;
    }

    plan(agent: Agent): void {
        const host = agent.host;
        const item = agent.crew.scenario.pieceNamed(this.piece);
        const there = host.place(this.piece);
        if (item == null || there == null) {
            agent.finish(false);
        } else if (host.distanceTo(there) <= agent.spacing()) {
            const isTaken = host.takes(item);
            item.takenAt = isTaken ? agent.crew.now : Infinity;
            agent.finish(isTaken);
        } else if (agent.canMove) {
            agent.headNear(there);
        } else {
            agent.failIfTask();
        }
    }
}
