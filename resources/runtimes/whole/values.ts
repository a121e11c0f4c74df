/** A value of any type: of an event, a shared variable or a claim. */
class Value {
    /** "bool", "number", "text", "enum", "position", "unit" or "army". It says which of the others holds the value. */
    type: string = "";
    truth: boolean = false;
    number: number = 0;
    text: string = "";
    position: Position = null;
    unit: Host = null;

    constructor(type: string) {
        this.type = type;
    }

    static ofBool(truth: boolean): Value {
        const value = new Value("bool");
        value.truth = truth;
        return value;
    }

    static ofNumber(number: number): Value {
        const value = new Value("number");
        value.number = number;
        return value;
    }

    static ofText(text: string): Value {
        const value = new Value("text");
        value.text = text;
        return value;
    }

    static ofEnum(name: string): Value {
        const value = new Value("enum");
        value.text = name;
        return value;
    }

    static ofPosition(position: Position): Value {
        const value = new Value("position");
        value.position = Geometry.copyOf(position);
        return value;
    }

    static ofUnit(unit: Host): Value {
        const value = new Value("unit");
        value.unit = unit;
        return value;
    }

    static ofArmy(army: Host): Value {
        const value = new Value("army");
        value.unit = army;
        return value;
    }

    /** How many of the first values have these types. Two machines may declare one event differently. */
    static agreeing(values: Value[], types: string[]): number {
        let count = 0;
        while (count < min(values.length, types.length) && values[count].type == types[count]) {
            count += 1;
        }
        return count;
    }

    /** The same for two values of a claim if they are the same. */
    key(): string {
        if (this.position != null) {
            // Adding 0 turns -0 into 0.
            return "position " + textOf(this.position.x + 0) + " " + textOf(this.position.y + 0);
        }
        if (this.unit != null) {
            return "unit " + textOf(this.unit.agent.id);
        }
        return this.type + ":" + this.text;
    }
}

/** Distances and directions on the ground. */
class Geometry {
    /** Clockwise, from the direction in which x grows. */
    static directions: string[] = ["east", "south", "west", "north"];

    /** A game may go on to move the object that it gave as a position. */
    static copyOf(position: Position): Position {
        if (position == null) {
            return null;
        }
        return raised(pointAt(position.x, position.y), heightOf(position));
    }

    static isSame(a: Position, b: Position): boolean {
        if (a == null || b == null) {
            return a == null && b == null;
        }
        return a.x == b.x && a.y == b.y;
    }

    /** Infinite if either is missing. */
    static distance(a: Position, b: Position): number {
        if (a == null || b == null) {
            return Infinity;
        }
        const x = b.x - a.x;
        const y = b.y - a.y;
        return sqrt(x * x + y * y);
    }

    static distanceToSegment(position: Position, from: Position, to: Position): number {
        const x = to.x - from.x;
        const y = to.y - from.y;
        const along = (position.x - from.x) * x + (position.y - from.y) * y;
        const share = along <= 0 ? 0 : min(1, along / (x * x + y * y));
        return Geometry.distance(position, pointAt(from.x + x * share, from.y + y * share));
    }

    /** @present Of length 1. The two must differ. */
    static heading(from: Position, to: Position): Position {
        const length = Geometry.distance(from, to);
        return pointAt((to.x - from.x) / length, (to.y - from.y) / length);
    }

    /** @present */
    static moved(position: Position, heading: Position, length: number): Position {
        return pointAt(position.x + heading.x * length, position.y + heading.y * length);
    }

    /** @present At whole degrees that are not below 0, from +x towards +y. */
    static headingAt(degrees: number): Position {
        return pointAt(Geometry.sine(degrees + 90), Geometry.sine(degrees));
    }

    /** Along the longer axis. A tie goes north or south, and the rounding of 32-bit positions does not break it. */
    static directionAlong(x: number, y: number): string {
        if (abs(x) > abs(y) * 1.0001) {
            return x > 0 ? "east" : "west";
        }
        return y > 0 ? "south" : "north";
    }

    /** From 0 for east; -1 for what is no direction. */
    static quartersOf(direction: string): number {
        for (let quarters = 0; quarters < 4; quarters += 1) {
            if (Geometry.directions[quarters] == direction) {
                return quarters;
            }
        }
        return -1;
    }

    static turned(direction: string, quarters: number): string {
        const from = Geometry.quartersOf(direction);
        return from < 0 ? "" : Geometry.directions[Geometry.wrapped(from + quarters, 4)];
    }

    /** From 0 to below the count. */
    static wrapped(number: number, count: number): number {
        return number - floor(number / count) * count;
    }

    private static sine(degrees: number): number {
        const within = Geometry.wrapped(degrees, 180);
        const size = Arithmetic.sines[min(within, 180 - within)];
        return Geometry.wrapped(degrees, 360) < 180 ? size : -size;
    }
}

/** Time is counted in whole milliseconds, as in the preview. */
class Clock {
    static milliseconds(seconds: number): number {
        return floor(seconds * 1000 + 0.500001);
    }
}
