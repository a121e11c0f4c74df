import { clamp } from "./dom.js";

/**
 * The position of the last entry that is not later than `time`, or -1.
 * @param {[number, ...unknown[]][]} entries Each begins with its time.
 * @param {number} time
 */
export function lastBy(entries, time) {
    let [low, high] = [0, entries.length];
    while (low < high) {
        const middle = (low + high) >> 1;
        if (entries[middle][0] <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

/** A number over time, straight between its keys. */
class Track {
    /** @param {TrackData} steps */
    constructor(steps, stepsPerUnit = 1) {
        /** @type {[time: number, value: number][]} */
        this.keys = [];
        for (let at = 0, time = 0, value = 0; at < steps.length; at += 2) {
            time += steps[at];
            value += steps[at + 1];
            this.keys.push([time, value / stepsPerUnit]);
        }
    }

    /** @param {number} time */
    at(time) {
        const before = Math.max(0, lastBy(this.keys, time));
        const [from, to = from] = this.keys.slice(before, before + 2);
        return to === from ? from[1] : from[1] + (to[1] - from[1]) * Math.max(0, time - from[0]) / (to[0] - from[0]);
    }
}

/** A unit, a building, an item, or a variable that holds a position. */
export class Token {
    /**
     * @param {TokenData} data
     * @param {string[]} texts
     * @param {number} steps
     */
    constructor([shape, name, color, emblem, agent, x, y, health], texts, steps) {
        this.shape = texts[shape];
        this.name = texts[name];
        this.color = texts[color];
        this.emblem = new Path2D(texts[emblem]);
        this.agent = agent;
        this.x = new Track(x, steps);
        this.y = new Track(y, steps);
        this.health = new Track(health);
    }

    /** @param {number} time */
    isThere(time) {
        const { keys } = this.x;
        return keys.length > 0 && keys[0][0] <= time && time <= keys[keys.length - 1][0];
    }

    /** @param {number} time */
    placeAt(time) {
        return { x: this.x.at(time), y: this.y.at(time) };
    }
}

/** A recorded run, which tells how things stood at any time. */
export class Run {
    /**
     * @param {RunData} data
     * @param {string[]} texts
     */
    constructor(data, texts) {
        this.data = data;
        this.texts = texts;
        this.tokens = data.tokens.map(token => new Token(token, texts, data.steps));
        /** The agents that can be followed. */
        this.cast = [...data.agents.keys()].filter(agent => data.agents[agent].name !== undefined);
    }

    /** @param {number} agent */
    nameOf(agent) {
        return this.texts[this.data.agents[agent].name || 0];
    }

    /** @param {number} agent */
    phasesOf(agent) {
        return agent < 0 ? [] : this.data.agents[agent].phases;
    }

    /**
     * Nothing before the agent has started.
     * @param {number} agent
     * @param {number} time
     */
    situationAt(agent, time) {
        const phases = this.phasesOf(agent);
        const phase = lastBy(phases, time);
        return phase < 0 ? null : this.data.situations[phases[phase][1]];
    }

    /**
     * The time of the nearest tick, or of one that is some ticks from that. It is rounded up, so that the tick counts.
     * @param {number} time
     */
    tickTime(time, further = 0) {
        const rate = this.data.ticksPerSecond;
        return clamp(Math.ceil((Math.round(time * rate / 1000) + further) * 1000 / rate), 0, this.data.end);
    }

    /**
     * With as many decimals as tell one tick from the next.
     * @param {number} time
     */
    secondsText(time) {
        const rate = this.data.ticksPerSecond;
        return (time / 1000).toFixed(10 % rate === 0 ? 1 : rate <= 100 ? 2 : 3);
    }
}
