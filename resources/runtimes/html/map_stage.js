import { clamp, copyOfDrawing, freshPen, inkOn, make, shortened, themeColor } from "./dom.js";
import { lastBy } from "./run.js";
import { Zoom } from "./zoom.js";

/** @typedef {{token: import("./run.js").Token, x: number, y: number, health: number}} Marker In pixels. */

const SPEECH_LASTS = 1500;
const HIT_LASTS = 250;
const DEAD_COLOR = "#7f8794";

/** @type {(centre: Point, radius: number) => Box} */
const squareAround = ({ x, y }, radius) => ({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius });

/**
 * @param {Box} box
 * @param {number} radius Of its corners.
 */
function roundedBox({ x, y, width, height }, radius) {
    const path = new Path2D();
    const [left, top, right, bottom] = [x + radius, y + radius, x + width - radius, y + height - radius];
    [[right, bottom], [left, bottom], [left, top], [right, top]].forEach(([across, down], quarter) =>
        path.arc(across, down, radius, quarter * Math.PI / 2, (quarter + 1) * Math.PI / 2));
    path.closePath();
    return path;
}

/** Names and remarks beside the tokens. One for which there is no room is left out. */
class Tags {
    /**
     * @param {CanvasRenderingContext2D} pen
     * @param {Box[]} taken
     */
    constructor(pen, taken) {
        this.pen = pen;
        this.taken = taken;
    }

    /**
     * @param {Point} at
     * @param {number[]} offsets Of its middle, downwards, in the order in which they are tried.
     * @param {[text: string, background: string][]} parts
     */
    add(at, offsets, parts, isNeeded = false) {
        const { pen } = this;
        const height = 17;
        const texts = parts.map(([text]) => shortened(pen, text, 150));
        const widths = texts.map(text => pen.measureText(text).width + 10);
        const width = widths.reduce((sum, one) => sum + one + 2, -2);
        const x = clamp(at.x - width / 2, 2, pen.canvas.clientWidth - width - 2);
        const boxes = offsets.map(offset => ({ x, y: at.y + offset - height / 2, width, height }));
        const box = boxes.find(one => this.isFree(one)) || (isNeeded && boxes[0]);
        if (!box)
            return;
        this.taken.push(box);
        let left = x;
        parts.forEach(([, background], index) => {
            pen.fillStyle = background;
            pen.fill(roundedBox({ x: left, y: box.y, width: widths[index], height }, 4));
            pen.fillStyle = inkOn(background);
            pen.fillText(texts[index], left + 5, box.y + height / 2 + 0.5);
            left += widths[index] + 2;
        });
    }

    /** @param {Box} box */
    isFree(box) {
        return box.y >= 0 && box.y + box.height <= this.pen.canvas.clientHeight && this.taken.every(other =>
            other.x >= box.x + box.width || box.x >= other.x + other.width ||
            other.y >= box.y + box.height || box.y >= other.y + other.height);
    }
}

/** The map of a run, with all that moves drawn over it. */
export class MapStage {
    /**
     * @param {HTMLElement} figure
     * @param {import("./run.js").Run} run
     * @param {(agent: number) => void} follow
     */
    constructor(figure, run, follow) {
        this.run = run;
        this.svg = /** @type {SVGSVGElement} */ (copyOfDrawing(run.data.map));
        this.canvas = make("canvas");
        this.time = 0;
        this.followed = -1;
        this.radius = 0;
        /** @type {Marker[]} */
        this.markers = [];
        figure.replaceChildren(this.svg, this.canvas);
        this.zoom = new Zoom(figure, this.svg, () => this.draw());
        this.svg.onclick = event => {
            const agent = this.agentUnder(event);
            if (agent >= 0)
                follow(agent);
        };
        this.svg.onmousemove = event => this.svg.classList.toggle("pointing", this.agentUnder(event) >= 0);
    }

    /** @param {MouseEvent} event */
    agentUnder(event) {
        const { left, top } = this.canvas.getBoundingClientRect();
        let [agent, least] = [-1, this.radius + 8];
        for (const { token, x, y } of this.markers) {
            const distance = Math.hypot(left + x - event.clientX, top + y - event.clientY);
            if (distance < least && this.run.cast.includes(token.agent))
                [agent, least] = [token.agent, distance];
        }
        return agent;
    }

    /**
     * @param {number} time
     * @param {number} followed
     */
    show(time, followed) {
        this.time = time;
        this.followed = followed;
        const token = this.run.tokens.find(one => followed >= 0 && one.agent === followed && one.isThere(time));
        if (token && this.zoom.scale)
            this.zoom.reveal(squareAround(token.placeAt(time), 10));
        this.draw();
    }

    draw() {
        const { run, time } = this;
        const view = this.svg.getCTM();
        if (!view)
            return;
        const pen = freshPen(this.canvas);
        this.radius = clamp(run.data.radius * view.a, Math.min(run.data.radius, 7), 16);
        /** @type {(token: import("./run.js").Token) => Marker} */
        const markerOf = token => {
            const { x, y } = token.placeAt(time);
            return { token, x: x * view.a + view.e, y: y * view.d + view.f, health: token.health.at(time) };
        };
        /** @type {(marker: Marker) => number} */
        const layerOf = ({ token, health }) =>
            health <= 0 || token.shape !== "unit" ? 0 : this.isFollowed(token.agent) ? 2 : 1;
        this.markers = run.tokens.filter(token => token.isThere(time)).map(markerOf)
            .filter(({ token, health }) => token.shape !== "item" || health > 0)
            .sort((a, b) => layerOf(a) - layerOf(b));
        const { hits } = run.data;
        pen.strokeStyle = themeColor("error");
        pen.lineWidth = 2;
        for (const [, from, to] of hits.slice(lastBy(hits, time - HIT_LASTS) + 1, lastBy(hits, time) + 1)) {
            pen.beginPath();
            for (const { x, y } of [markerOf(run.tokens[from]), markerOf(run.tokens[to])])
                pen.lineTo(x, y);
            pen.stroke();
        }
        const live = themeColor("live");
        for (const marker of this.markers)
            this.drawToken(pen, marker, this.isFollowed(marker.token.agent) ? live : "");
        this.drawTags(pen);
    }

    /** @param {number} agent */
    isFollowed(agent) {
        return agent >= 0 && agent === this.followed;
    }

    /**
     * In a crowd a token is only a dot.
     * @param {CanvasRenderingContext2D} pen
     * @param {Marker} marker
     * @param {string} ring
     */
    drawToken(pen, { token, x, y, health }, ring) {
        const radius = ring ? Math.max(this.radius, 7) : this.radius;
        const isDot = radius < 5 && token.shape === "unit";
        pen.save();
        pen.translate(x, y);
        pen.globalAlpha = health > 0 ? 1 : 0.45;
        pen.fillStyle = health <= 0 ? DEAD_COLOR : token.color;
        pen.strokeStyle = ring || "#ffffffd9";
        pen.lineWidth = ring ? 2.4 : 1.2;
        const outline = token.shape === "item" ? new Path2D("M-7-2l3-4h8l3 4-7 9z") :
            roundedBox(squareAround({ x: 0, y: 0 }, radius), token.shape === "building" ? radius / 4 : radius);
        pen.fill(outline);
        if (!isDot)
            pen.stroke(outline);
        if (!isDot && token.shape !== "item") {
            if (health > 0 && health < 100) {
                pen.fillStyle = "#000000a0";
                pen.fillRect(-radius, -radius - 6, 2 * radius, 4);
                pen.fillStyle = health > 50 ? "#3ccf9d" : health > 25 ? "#f0b849" : "#ff7a5c";
                pen.fillRect(0.5 - radius, -radius - 5.5, (2 * radius - 1) * health / 100, 3);
            }
            // An emblem is drawn on a grid of 24.
            pen.scale(radius / 16, radius / 16);
            pen.translate(-12, -12);
            pen.strokeStyle = "#ffffff";
            pen.lineWidth = 2.2;
            pen.stroke(token.emblem);
        }
        pen.restore();
    }

    /** @param {CanvasRenderingContext2D} pen */
    drawTags(pen) {
        const { run, time } = this;
        const radius = Math.max(this.radius, 7);
        const card = themeColor("card");
        // An army has one tag, at a troop that is alive. The followed agent's is placed first.
        const seen = new Set();
        const named = [...this.markers].reverse().filter(({ token, x, y }) => {
            const isNew = (token.name || this.isFollowed(token.agent)) && !seen.has(token.agent) &&
                x >= 0 && y >= 0 && x <= this.canvas.clientWidth && y <= this.canvas.clientHeight;
            if (isNew && token.agent >= 0)
                seen.add(token.agent);
            return isNew;
        });
        const tags = new Tags(pen, named.map(marker => squareAround(marker, radius)));
        const [below, above] = [radius + 12, -radius - 16];
        for (const marker of named) {
            const { agent, name } = marker.token;
            const situation = run.situationAt(agent, time);
            /** @type {[string, string][]} */
            const parts = [[name || run.nameOf(agent), card]];
            if (situation)
                parts.push([run.texts[situation.title], situation.color || DEAD_COLOR]);
            tags.add(marker, [below, above, below + 19, above - 19], parts, this.isFollowed(agent));
        }
        for (const marker of named) {
            const speech = (marker.token.agent >= 0 && run.data.agents[marker.token.agent].speech) || [];
            const latest = speech[lastBy(speech, time)];
            if (latest && time - latest[0] < SPEECH_LASTS)
                tags.add(marker, [above, above - 19, above - 38], [[run.texts[latest[1]], themeColor("note")]]);
        }
    }
}
