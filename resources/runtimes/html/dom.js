// What the parts of the page's script share. Text enters the page only as `textContent`, so it stays text.

/** @param {string} id */
export function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 */
export function make(name, text = "", className = "") {
    const made = document.createElement(name);
    made.textContent = text;
    made.className = className;
    return made;
}

/**
 * A copy of one of the page's drawings, without the ids; null if the page does not have it.
 * @param {string | undefined} id
 */
export function copyOfDrawing(id) {
    const original = id ? document.getElementById(id) : null;
    if (!original)
        return null;
    const copy = /** @type {SVGSVGElement} */ (original.cloneNode(true));
    for (const part of [copy, ...copy.querySelectorAll("[id]")])
        part.removeAttribute("id");
    // The original may be zoomed.
    copy.setAttribute("viewBox", copy.dataset.whole || "");
    return copy;
}

/**
 * The text with the values in place of %1 to %9.
 * @param {string | undefined} text
 * @param {string[]} values
 */
export function filled(text, ...values) {
    return (text || "").replace(/%(\d)/g, (_, number) => values[number - 1]);
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * A colour of the reader's theme, such as "muted".
 * @param {string} name
 */
export function themeColor(name) {
    return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/**
 * Black or white, whichever can be read on a colour such as "#009e73".
 * @param {string} color
 */
export function inkOn(color) {
    const [red, green, blue] = [1, 3, 5].map(at => parseInt(color.slice(at, at + 2), 16));
    return 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "#14171c" : "#ffffff";
}

/**
 * Clears a canvas and gives it the screen's resolution. The pen draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshPen(canvas) {
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = `600 11px ${getComputedStyle(canvas).fontFamily}`;
    pen.textBaseline = "middle";
    pen.lineCap = pen.lineJoin = "round";
    return pen;
}

/**
 * As much of the text as fits the width; nothing if that would be only a letter or two.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} width
 */
export function shortened(pen, text, width) {
    if (pen.measureText(text).width <= width)
        return text;
    const letters = [...text].slice(0, width / 3);
    while (letters.length >= 3 && pen.measureText(`${letters.join("")}…`).width > width)
        letters.pop();
    return letters.length >= 3 ? `${letters.join("")}…` : "";
}
