import { byId, clamp } from "./dom.js";

const ZOOM_STEP = 1.5;
const LARGEST_SCALE = 6;

/** Lets a figure's drawing be enlarged and moved, with buttons, keys, the wheel and by dragging. */
export class Zoom {
    /**
     * @param {HTMLElement} figure
     * @param {SVGSVGElement} svg
     */
    constructor(figure, svg, onChange = () => {}) {
        this.figure = figure;
        this.svg = svg;
        this.onChange = onChange;
        const { x, y, width, height } = svg.viewBox.baseVal;
        this.whole = { x, y, width, height };
        this.centre = { x: x + width / 2, y: y + height / 2 };
        /** Pixels to a unit of the drawing; 0 while all of it is shown. */
        this.scale = 0;
        svg.dataset.whole = svg.getAttribute("viewBox") || "";
        svg.tabIndex = 0;
        figure.classList.remove("zoomed");
        figure.append(/** @type {HTMLTemplateElement} */ (byId("zoom-tools")).content.cloneNode(true));
        for (const button of figure.querySelectorAll("button"))
            button.onclick = () => this.obey(button.dataset.zoom);
        svg.onkeydown = event => this.press(event);
        svg.addEventListener("wheel", event => this.turnWheel(event), { passive: false });
        this.letDrag();
        new ResizeObserver(() => this.apply()).observe(svg);
    }

    fittingScale() {
        return Math.min(this.svg.clientWidth / this.whole.width, this.svg.clientHeight / this.whole.height);
    }

    /** @param {string | undefined} command */
    obey(command) {
        this.zoomBy(command === "in" ? ZOOM_STEP : command === "out" ? 1 / ZOOM_STEP : 0);
    }

    /**
     * @param {number} factor
     * @param {Point} still The point of the drawing that stays where it is.
     */
    zoomBy(factor, still = this.centre) {
        const before = this.scale || this.fittingScale();
        const after = Math.min(before * factor, LARGEST_SCALE);
        this.scale = after > this.fittingScale() * 1.01 ? after : 0;
        const share = this.scale ? before / after : 1;
        this.centre = { x: still.x + (this.centre.x - still.x) * share, y: still.y + (this.centre.y - still.y) * share };
        this.apply();
    }

    /**
     * Brings a part of the drawing to the middle, unless it is in view.
     * @param {Box} box
     */
    reveal(box) {
        const view = this.svg.viewBox.baseVal;
        if (box.x >= view.x && box.y >= view.y && box.x + box.width <= view.x + view.width &&
            box.y + box.height <= view.y + view.height)
            return;
        this.centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
        this.apply();
    }

    apply() {
        const { whole, scale, svg } = this;
        this.figure.classList.toggle("zoomed", scale > 0);
        const width = scale ? svg.clientWidth / scale : whole.width;
        const height = scale ? svg.clientHeight / scale : whole.height;
        /** @type {(centre: number, from: number, length: number, shown: number) => number} */
        const inside = (centre, from, length, shown) =>
            shown >= length ? from + length / 2 : clamp(centre, from + shown / 2, from + length - shown / 2);
        this.centre = {
            x: inside(this.centre.x, whole.x, whole.width, width),
            y: inside(this.centre.y, whole.y, whole.height, height),
        };
        svg.setAttribute("viewBox", `${this.centre.x - width / 2} ${this.centre.y - height / 2} ${width} ${height}`);
        this.onChange();
    }

    /**
     * In pixels.
     * @param {number} right
     * @param {number} down
     */
    moveBy(right, down) {
        this.centre = { x: this.centre.x + right / this.scale, y: this.centre.y + down / this.scale };
        this.apply();
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const command = { "+": "in", "=": "in", "-": "out", 0: "fit" }[event.key];
        const way = { ArrowLeft: [-60, 0], ArrowRight: [60, 0], ArrowUp: [0, -60], ArrowDown: [0, 60] }[event.key];
        if (event.ctrlKey || event.metaKey || event.altKey || !(command || (way && this.scale)))
            return;
        event.preventDefault();
        if (way)
            this.moveBy(way[0], way[1]);
        else
            this.obey(command);
    }

    /**
     * The wheel alone scrolls the page.
     * @param {WheelEvent} event
     */
    turnWheel(event) {
        const toScreen = this.svg.getScreenCTM();
        if (!toScreen || !(event.ctrlKey || event.metaKey))
            return;
        event.preventDefault();
        const under = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen.inverse());
        this.zoomBy(2 ** (-clamp(event.deltaY, -50, 50) / 120), under);
    }

    letDrag() {
        const { svg } = this;
        /** @type {Point | null} */
        let last = null;
        svg.ondragstart = event => event.preventDefault();
        svg.onpointerdown = event => {
            last = this.scale && event.button === 0 ? { x: event.clientX, y: event.clientY } : null;
        };
        svg.onpointerup = svg.onpointercancel = () => {
            last = null;
        };
        svg.onpointermove = event => {
            if (!last || !event.buttons)
                return;
            const [right, down] = [last.x - event.clientX, last.y - event.clientY];
            if (!svg.hasPointerCapture(event.pointerId) && Math.hypot(right, down) < 4)
                return;
            // From here on it is no click on the link that lies under the pointer.
            svg.setPointerCapture(event.pointerId);
            last = { x: event.clientX, y: event.clientY };
            this.moveBy(right, down);
        };
    }
}
