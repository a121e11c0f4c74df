/** A saved game while it is written or read. All its values are texts, so no JSON library loses a digit or a type. */
class Saved {
    data: Map<string, string> = new Map();
    /** Stands before each key. */
    prefix: string = "";
    isLoading: boolean = false;
    private crew: Crew = null;
    private static types: string[] = ["bool", "number", "text", "enum", "position", "unit", "army"];

    constructor(crew: Crew) {
        this.crew = crew;
    }

    has(key: string): boolean {
        return this.typeAt(key) != "";
    }

    put(key: string, value: Value): void {
        this.data.set(this.prefix + key + ":" + value.type, this.textFor(value));
        if (value.position != null) {
            this.put(key + ".x", Value.ofNumber(value.position.x));
            this.put(key + ".y", Value.ofNumber(value.position.y));
            if (isANumber(heightOf(value.position))) {
                this.put(key + ".z", Value.ofNumber(heightOf(value.position)));
            }
        }
    }

    /** The fallback stands in for what is absent or has another type, which is an error if it is strict. */
    take(key: string, fallback: Value, isStrict: boolean): Value {
        const whole = this.prefix + key + ":" + fallback.type;
        if (this.data.has(whole)) {
            const text = this.data.get(whole);
            const value = this.valueIn(text, key, fallback.type);
            if (isANumber(value.number)) {
                return value;
            }
        }
        if (isStrict) {
            refuse("the saved " + this.prefix + key + " is absent or damaged");
        }
        return fallback;
    }

    // The rest go both ways: they save the value and give it back, or else give the one that was saved.

    anyValue(key: string, current: Value): Value {
        if (this.isLoading) {
            return this.take(key, new Value(this.typeAt(key)), true);
        }
        this.put(key, current);
        return current;
    }

    truth(key: string, current: boolean): boolean {
        return this.typed(key, Value.ofBool(current)).truth;
    }

    number(key: string, current: number): number {
        return this.typed(key, Value.ofNumber(current)).number;
    }

    text(key: string, current: string): string {
        return this.typed(key, Value.ofText(current)).text;
    }

    position(key: string, current: Position): Position {
        return this.typed(key, Value.ofPosition(current)).position;
    }

    unit(key: string, current: Host): Host {
        return this.typed(key, Value.ofUnit(current)).unit;
    }

    /** The length of a list. Each element has its number after the key, so a greater one is damage. */
    count(key: string, current: number): number {
        const length = this.number(key, current);
        if (this.isLoading && length > 0 && !this.has(key + "." + textOf(length - 1))) {
            refuse("the saved " + this.prefix + key + " is absent or damaged");
            return 0;
        }
        return length;
    }

    private typed(key: string, current: Value): Value {
        if (this.isLoading) {
            return this.take(key, current, true);
        }
        this.put(key, current);
        return current;
    }

    private typeAt(key: string): string {
        for (const type of Saved.types) {
            if (this.data.has(this.prefix + key + ":" + type)) {
                return type;
            }
        }
        return "";
    }

    private textFor(value: Value): string {
        if (value.type == "bool") {
            return value.truth ? "true" : "false";
        }
        if (value.type == "number" && abs(value.number) == Infinity) {
            return value.number > 0 ? "Infinity" : "-Infinity";
        }
        if (value.type == "number") {
            return textOf(value.number);
        }
        if (value.unit != null && !value.unit.agent.isGone) {
            return value.unit.agent.name;
        }
        return value.position != null ? "somewhere" : value.text;
    }

    private valueIn(text: string, key: string, type: string): Value {
        const value = new Value(type);
        if (type == "bool") {
            value.truth = text == "true";
        } else if (type == "number" && (text == "Infinity" || text == "-Infinity")) {
            value.number = text == "Infinity" ? Infinity : -Infinity;
        } else if (type == "number") {
            value.number = numberIn(text);
        } else if (type == "unit" || type == "army") {
            value.unit = this.crew.named(text);
        } else if (type != "position") {
            value.text = text;
        } else if (text != "") {
            const height = this.take(key + ".z", Value.ofNumber(NaN), false).number;
            value.position = raised(pointAt(this.number(key + ".x", 0), this.number(key + ".y", 0)), height);
        }
        return value;
    }
}
