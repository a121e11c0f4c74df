/** How one of a machine's tasks is going. */
class TaskRun {
    name: string = "";
    status: TaskStatus = TaskStatus.running;
    followsOrder: boolean = false;
    succeedsAt: number = Infinity;

    constructor(name: string) {
        this.name = name;
    }

    statusAt(now: number): TaskStatus {
        if (now >= this.succeedsAt) {
            return TaskStatus.succeeded;
        }
        return this.status;
    }

    endAs(status: TaskStatus): void {
        this.status = status;
        this.followsOrder = false;
        this.succeedsAt = Infinity;
    }

    transfer(saved: Saved, key: string): void {
        const word = saved.text(key + ".status", nameOf(this.status));
        const ended = word == "failed" ? TaskStatus.failed : TaskStatus.succeeded;
        this.status = word == "running" ? TaskStatus.running : ended;
        this.followsOrder = saved.truth(key + ".followsOrder", this.followsOrder);
        this.succeedsAt = saved.number(key + ".succeedsAt", this.succeedsAt);
    }
}

/** How far a unit has come along a route. */
class Round {
    route: string = "";
    /** Counted from 1. */
    next: number = 1;

    constructor(route: string) {
        this.route = route;
    }
}

/** What the crew keeps about one host. */
class Agent {
    name: string = "";
    team: string = "";
    /** @present Its row of the table of kinds. */
    stats: UnitKind = null;
    /** @present */
    crew: Crew = null;
    /** Missing once it has left the crew, as is the machine. */
    host: Host = null;
    machine: Machine = null;
    isArmy: boolean = false;
    isAlive: boolean = true;
    canMove: boolean = true;
    /** @placed */
    home: Position = null;
    /** @present */
    heading: Position = pointAt(1, 0);
    /** The unit that last hit it. Set this for blows that the crew does not deal. */
    attacker: Host = null;
    /** How far a unit sees, or an army defends. */
    sight: number = 0;
    level: number = 1;
    strength: number = 0;
    order: Order = new Order();
    /** Where it has been told to walk. */
    goal: Position = null;
    /** @internal */
    id: number = 0;
    /** @internal */
    isGone: boolean = false;
    /** @internal */
    hasDied: boolean = false;
    /** @internal */
    isStopped: boolean = false;
    /** @internal */
    hasThought: boolean = false;
    /** @internal */
    isBlocked: boolean = false;
    /** @internal */
    lastPosition: Position = null;
    /** @internal As in the preview, nobody notices a wave's unit in the tick in which it appears. */
    isAppearing: boolean = false;
    /** @internal When it can hit again. */
    readyAt: number = 0;
    /** @internal The place that its wave has sent it to. */
    exit: string = "";
    /** @internal The inputs and actions that the host has just left to their previews. */
    previewed: Map<string, boolean> = new Map();
    /** @internal The keys of the values that it holds. */
    claimed: string[] = [];
    private checkedGoal: Position = null;
    private tasks: TaskRun[] = [];
    private starting: TaskRun = null;
    private rounds: Round[] = [];

    /** @internal Only an army's host is asked, so a game without armies need not answer. */
    hasTroops(): boolean {
        return this.host.leaders() > 0;
    }

    /** @internal How close units come to each other. */
    spacing(): number {
        return 0.85 * this.crew.scenario.cell;
    }

    isWalking(): boolean {
        return this.goal != null && !this.host.hasArrived(this.goal);
    }

    /** @internal Looks for a way only when the goal has moved by half a cell. */
    headFor(goal: Position): void {
        if (!this.canMove || goal == null || Geometry.isSame(goal, this.goal)) {
            return;
        }
        if (this.goal == null || Geometry.distance(goal, this.checkedGoal) > this.crew.scenario.cell / 2) {
            this.checkedGoal = goal;
            this.isBlocked = !this.host.canReach(goal);
        }
        this.goal = goal;
        this.host.walkTo(goal);
    }

    /** @internal For a goal that need not be stood on. Coming as close as it can may be enough. */
    headNear(goal: Position): void {
        this.headFor(goal);
        if (this.isBlocked && !this.isWalking()) {
            this.failIfTask();
        }
    }

    /** @internal */
    stand(): void {
        if (this.goal != null) {
            this.goal = null;
            this.host.halt();
        }
    }

    /** @internal It faces the way that it walks. */
    noteMovement(): void {
        const now = this.host.here();
        if (this.goal != null && this.lastPosition != null && !Geometry.isSame(now, this.lastPosition)) {
            this.heading = Geometry.heading(this.lastPosition, now);
        }
        this.lastPosition = now;
    }

    /** @internal Gives the order if that is possible, and otherwise fails a task that is starting. */
    orderIf(isPossible: boolean, order: Order): void {
        if (!isPossible && this.starting != null && !this.starting.followsOrder) {
            this.starting.endAs(TaskStatus.failed);
        }
        if (!isPossible || !this.isAlive) {
            return;
        }
        const isNew = !order.isSame(this.order);
        if (isNew) {
            this.endTasksOfOrder(TaskStatus.failed);
        }
        if (order.name != "" && this.starting != null) {
            this.starting.endAs(TaskStatus.running);
            this.starting.followsOrder = true;
        }
        if (isNew) {
            this.replaceOrder(order);
        }
    }

    /** @internal */
    finish(hasSucceeded: boolean): void {
        this.order = new Order();
        this.stand();
        this.endTasksOfOrder(hasSucceeded ? TaskStatus.succeeded : TaskStatus.failed);
    }

    /** @internal An order that is no task goes on as well as it can. */
    failIfTask(): void {
        if (this.isOrderOfTask()) {
            this.finish(false);
        }
    }

    /** @internal */
    roundOf(route: string): Round {
        for (const known of this.rounds) {
            if (known.route == route) {
                return known;
            }
        }
        const added = new Round(route);
        this.rounds.push(added);
        return added;
    }

    /** @internal */
    taskNamed(name: string): TaskRun {
        for (const known of this.tasks) {
            if (known.name == name) {
                return known;
            }
        }
        const added = new TaskRun(name);
        this.tasks.push(added);
        return added;
    }

    /** @internal */
    beginTask(name: string, seconds: number): void {
        this.starting = this.taskNamed(name);
        this.starting.endAs(TaskStatus.running);
        this.starting.succeedsAt = this.crew.now + Clock.milliseconds(seconds);
    }

    /** @internal */
    taskHasBegun(): void {
        this.starting = null;
    }

    /** @internal */
    cancelTask(name: string): void {
        const task = this.taskNamed(name);
        const hadOrder = task.followsOrder;
        if (task.statusAt(this.crew.now) == TaskStatus.running) {
            task.endAs(TaskStatus.failed);
        }
        if (hadOrder && !this.isOrderOfTask()) {
            this.finish(false);
        }
    }

    /** @internal */
    transfer(saved: Saved): void {
        this.isAlive = saved.truth("isAlive", this.isAlive);
        this.hasDied = !this.isAlive;
        this.isStopped = saved.truth("isStopped", this.isStopped);
        this.home = saved.position("home", this.home);
        this.heading = saved.position("heading", this.heading);
        this.attacker = saved.unit("attacker", this.attacker);
        this.isArmy = saved.truth("isArmy", this.isArmy);
        this.canMove = saved.truth("canMove", this.canMove);
        this.level = saved.number("level", this.level);
        this.sight = saved.number("sight", this.sight);
        this.strength = saved.number("strength", this.strength);
        this.readyAt = saved.number("readyAt", this.readyAt);
        this.exit = saved.text("exit", this.exit);
        this.order = Order.transfer(saved, this.order);
        this.goal = saved.position("goal", this.goal);
        this.checkedGoal = saved.position("checkedGoal", this.checkedGoal);
        this.lastPosition = saved.position("lastPosition", this.lastPosition);
        this.isBlocked = saved.truth("isBlocked", this.isBlocked);
        const taskCount = saved.count("tasks", this.tasks.length);
        for (let index = 0; index < taskCount; index += 1) {
            const key = "tasks." + textOf(index);
            this.taskNamed(saved.text(key, saved.isLoading ? "" : this.tasks[index].name)).transfer(saved, key);
        }
        const roundCount = saved.count("rounds", this.rounds.length);
        for (let index = 0; index < roundCount; index += 1) {
            const key = "rounds." + textOf(index);
            const progress = this.roundOf(saved.text(key, saved.isLoading ? "" : this.rounds[index].route));
            progress.next = saved.number(key + ".next", progress.next);
        }
        if (saved.isLoading && this.goal != null) {
            this.host.walkTo(this.goal);
        }
    }

    /** Planning at once lets the very next think see whether it is moving or blocked. */
    private replaceOrder(order: Order): void {
        // A goal that only drifts is walked to without a stop.
        if (order.name != "moveTo" || this.order.name != "moveTo") {
            this.stand();
        }
        this.order = order;
        order.plan(this);
    }

    private isOrderOfTask(): boolean {
        for (const task of this.tasks) {
            if (task.followsOrder) {
                return true;
            }
        }
        return false;
    }

    private endTasksOfOrder(status: TaskStatus): void {
        for (const task of this.tasks) {
            if (task.followsOrder) {
                task.endAs(status);
            }
        }
    }
}
