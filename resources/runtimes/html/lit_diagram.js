import { copyOfDrawing } from "./dom.js";
import { Zoom } from "./zoom.js";

/** A diagram that would be smaller than this is shown in part, around the active states. */
const LEAST_READABLE_SCALE = 0.5;

/** A machine's diagram, with its active states lit. */
export class LitDiagram {
    /**
     * @param {HTMLElement} figure
     * @param {string | undefined} id Of the drawing. The figure is hidden if the page has none.
     */
    constructor(figure, id) {
        this.id = id;
        this.figure = figure;
        const svg = copyOfDrawing(id);
        figure.hidden = !svg;
        figure.replaceChildren(svg || "");
        this.zoom = svg && new Zoom(figure, svg);
        /** @type {number[]} */
        this.states = [];
        /** @type {number[]} */
        this.fired = [];
        // The states' descriptions come later in the page, so a reader without a mouse need not pass them all here.
        for (const link of figure.querySelectorAll("a"))
            link.tabIndex = -1;
        if (this.zoom && this.zoom.fittingScale() < LEAST_READABLE_SCALE)
            this.zoom.zoomBy(0.7 / this.zoom.fittingScale());
    }

    /**
     * @param {number[]} states
     * @param {number[]} fired The transitions that have just been taken.
     */
    show(states, fired) {
        if (String(fired) !== String(this.fired))
            this.mark("transition", fired, "fired");
        if (String(states) !== String(this.states)) {
            const boxes = this.mark("state", states, "active").map(state => state.getBBox());
            if (this.zoom && boxes.length > 0)
                this.zoom.reveal(boxes.reduce((a, b) => a.width * a.height <= b.width * b.height ? a : b));
        }
        this.states = states;
        this.fired = fired;
    }

    /**
     * Gives the class to these parts of the diagram, and to no others.
     * @param {string} part
     * @param {number[]} numbers
     * @param {string} className
     */
    mark(part, numbers, className) {
        for (const old of this.figure.querySelectorAll(`.${className}`))
            old.classList.remove(className);
        const found = numbers.flatMap(number => [...this.figure.querySelectorAll(`[data-${part}="${number}"]`)]);
        for (const one of found)
            one.classList.add(className);
        return /** @type {SVGGraphicsElement[]} */ (found);
    }
}
