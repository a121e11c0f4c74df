import { byId, freshPen, inkOn, make, shortened, themeColor } from "./dom.js";

/** In pixels, as in player.css. */
const [AXIS_HEIGHT, LANE_HEIGHT] = [22, 24];
const MOST_LANES = 5;

/** A lane of states for each of a few agents, and the playhead that is dragged over them. */
export class Timeline {
    /**
     * @param {(share: number) => void} dragTo Gets the share of the run that lies before the pointer.
     * @param {(agent: number) => void} follow
     */
    constructor(dragTo, follow) {
        this.follow = follow;
        this.slider = byId("timeline");
        this.canvas = /** @type {HTMLCanvasElement} */ (this.slider.querySelector("canvas"));
        /** @type {number[]} */
        this.agents = [];
        /** @type {(event: PointerEvent) => void} */
        const drag = event => {
            const { left, width } = this.canvas.getBoundingClientRect();
            if (this.slider.hasPointerCapture(event.pointerId))
                dragTo((event.clientX - left) / width);
        };
        this.slider.onpointermove = drag;
        this.slider.onpointerdown = event => {
            if (event.button === 0)
                this.slider.setPointerCapture(event.pointerId);
            drag(event);
        };
    }

    /**
     * @param {import("./run.js").Run} run
     * @param {number} followed
     */
    setLanes(run, followed) {
        this.agents = run.cast.slice(0, MOST_LANES);
        if (followed >= 0 && !this.agents.includes(followed))
            this.agents[MOST_LANES - 1] = followed;
        // The buttons stay, so that the one that was pressed keeps the focus.
        const names = byId("lane-names");
        while (names.children.length > this.agents.length)
            names.children[0].remove();
        this.agents.forEach((agent, lane) => {
            const button = names.querySelectorAll("button")[lane] || names.appendChild(make("button"));
            button.title = button.textContent = run.nameOf(agent);
            button.setAttribute("aria-pressed", String(agent === followed));
            button.onclick = () => this.follow(agent);
        });
        this.canvas.style.height = `${AXIS_HEIGHT + LANE_HEIGHT * Math.max(1, this.agents.length)}px`;
        this.slider.setAttribute("aria-valuemax", String(run.data.end / 1000));
    }

    /**
     * @param {import("./run.js").Run} run
     * @param {number} followed
     */
    draw(run, followed) {
        const pen = freshPen(this.canvas);
        const { clientWidth: width, clientHeight: height } = this.canvas;
        if (width === 0)
            return;
        const scale = width / run.data.end;
        const power = 10 ** Math.floor(Math.log10(64 / scale));
        const step = Math.max(10, power * ([1, 2, 5].find(factor => power * factor * scale >= 64) || 10));
        for (let time = 0; time * scale < width - 30; time += step) {
            pen.fillStyle = themeColor("border");
            pen.fillRect(Math.round(time * scale), 5, 1, height);
            pen.fillStyle = themeColor("muted");
            pen.fillText(`${time / 1000} s`, time * scale + 6, AXIS_HEIGHT / 2);
        }
        const stopped = themeColor("border");
        this.agents.forEach((agent, lane) => run.phasesOf(agent).forEach(([time, situation], index, phases) => {
            const { title, color } = run.data.situations[situation];
            const top = AXIS_HEIGHT + lane * LANE_HEIGHT + 2;
            const length = ((index + 1 < phases.length ? phases[index + 1][0] : run.data.end) - time) * scale;
            pen.globalAlpha = agent === followed ? 1 : 0.75;
            pen.fillStyle = color || stopped;
            pen.fillRect(time * scale, top, length > 4 ? length - 1 : Math.max(length, 1), LANE_HEIGHT - 4);
            pen.globalAlpha = 1;
            pen.fillStyle = inkOn(color || stopped);
            if (length > 24)
                pen.fillText(shortened(pen, run.texts[title], length - 10), time * scale + 5, top + LANE_HEIGHT / 2 - 1.5);
        }));
    }

    /**
     * @param {number} time
     * @param {number} end
     * @param {string} spoken For a screen reader.
     */
    show(time, end, spoken) {
        byId("playhead").style.left = `${100 * time / end}%`;
        this.slider.setAttribute("aria-valuenow", String(time / 1000));
        this.slider.setAttribute("aria-valuetext", spoken);
    }
}
