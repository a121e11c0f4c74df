import { freshPen, make, themeColor } from "./dom.js";

const TRAIL_LASTS = 4000;
const PLOT_MARGIN = 30;

/** Without a map: each variable that holds a position, as a dot with a trail in the colours of the states. */
export class PlotStage {
    /**
     * @param {HTMLElement} figure
     * @param {import("./run.js").Run} run
     */
    constructor(figure, run) {
        this.run = run;
        this.canvas = make("canvas");
        figure.replaceChildren(this.canvas);
        figure.classList.remove("zoomed");
    }

    /**
     * What takes a position to pixels, so that the whole way of these tokens fits. As in a curve's graph, y points up.
     * @param {import("./run.js").Token[]} tokens
     * @returns {(point: Point) => [number, number]}
     */
    viewOf(tokens) {
        /** @type {(values: number[]) => [middle: number, length: number]} */
        const extent = values => {
            const [low, high] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
            return [(low + high) / 2, Math.max(high - low, 1)];
        };
        const ground = this.run.data.ground.flat();
        const [x, across] = extent(tokens.flatMap(token => token.x.keys.map(key => key[1])));
        const [y, up] = extent([...tokens.flatMap(token => token.y.keys), ...ground].map(pair => pair[1]));
        const { clientWidth: width, clientHeight: height } = this.canvas;
        const scale = Math.min((width - 2 * PLOT_MARGIN) / across, (height - 2 * PLOT_MARGIN) / up);
        return point => [width / 2 + (point.x - x) * scale, height / 2 - (point.y - y) * scale];
    }

    /**
     * @param {number} time
     * @param {number} followed
     */
    show(time, followed) {
        const pen = freshPen(this.canvas);
        const tokens = this.run.tokens.filter(token => token.agent === followed && token.x.keys.length > 0);
        if (tokens.length === 0)
            return;
        const pixelsOf = this.viewOf(tokens);
        pen.lineWidth = 1.5;
        pen.strokeStyle = themeColor("line");
        for (const curve of this.run.data.ground.filter(points => points.length > 0)) {
            // A curve is level outside its points.
            const points = curve.map(([x, y]) => pixelsOf({ x, y }));
            const [first, last] = [points[0], points[points.length - 1]];
            pen.beginPath();
            for (const [x, y] of [[Math.min(0, first[0]), first[1]], ...points, [Math.max(1e4, last[0]), last[1]]])
                pen.lineTo(x, y);
            pen.stroke();
        }
        for (const token of tokens)
            this.drawPoint(pen, token, time, at => pixelsOf(token.placeAt(at)));
    }

    /**
     * @param {CanvasRenderingContext2D} pen
     * @param {import("./run.js").Token} token
     * @param {number} time
     * @param {(time: number) => [number, number]} pixelsAt
     */
    drawPoint(pen, token, time, pixelsAt) {
        const step = 20;
        /** @type {(at: number) => string} */
        const colorAt = at => (this.run.situationAt(token.agent, at) || token).color || token.color;
        pen.lineWidth = 2.5;
        for (let at = Math.max(0, time - TRAIL_LASTS); at < time; at += step) {
            pen.strokeStyle = colorAt(at);
            pen.globalAlpha = 1 - (time - at) / TRAIL_LASTS;
            pen.beginPath();
            pen.moveTo(...pixelsAt(at));
            pen.lineTo(...pixelsAt(Math.min(time, at + step)));
            pen.stroke();
        }
        const [x, y] = pixelsAt(time);
        pen.globalAlpha = 1;
        pen.fillStyle = colorAt(time);
        pen.beginPath();
        pen.arc(x, y, 6, 0, 2 * Math.PI);
        pen.fill();
        pen.fillStyle = themeColor("text");
        pen.textAlign = "center";
        pen.fillText(token.name, x, y - 15);
    }
}
