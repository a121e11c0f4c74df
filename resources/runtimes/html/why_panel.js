import { byId, filled, make } from "./dom.js";
import { lastBy } from "./run.js";

const MOST_ORDERS = 3;

/** The followed agent's latest change, with its reasons. */
export class WhyPanel {
    constructor() {
        /** @type {unknown[]} What is shown. It is written again only if that differs, so that it can be selected. */
        this.shown = [];
    }

    /**
     * @param {import("./run.js").Run} run
     * @param {number} agent
     * @param {number} time
     */
    show(run, agent, time) {
        const phases = run.phasesOf(agent);
        const phase = lastBy(phases, time);
        const order = lastBy(run.data.orders, time);
        const wanted = [run, agent, phase, order];
        if (wanted.every((part, index) => part === this.shown[index]))
            return;
        this.shown = wanted;
        const { texts, data } = run;
        const heading = byId("why-title");
        /** @type {(index: number) => string} */
        const titleOf = index => index < 0 ? "" : texts[data.situations[phases[index][1]].title];
        heading.hidden = agent < 0;
        heading.textContent = phase < 0 ? heading.dataset.none || "" :
            filled(phase === 0 ? heading.dataset.start : heading.dataset.change,
                run.secondsText(phases[phase][0]), run.nameOf(agent), titleOf(phase), titleOf(phase - 1));
        const { reasons, deeds } = (phase >= 0 && phases[phase][2]) || { reasons: [], deeds: [] };
        /** @type {(reason: Reason) => HTMLElement} */
        const itemOf = ([outcome, sentence, details]) => {
            const item = make("li", texts[sentence], ["missed", "happened", "failed"][outcome]);
            item.append(...details.map(line => make("small", texts[line])));
            return item;
        };
        this.list("causes", reasons.filter(reason => reason[0] > 0).map(itemOf));
        this.list("misses", reasons.filter(reason => reason[0] === 0).map(itemOf));
        this.list("deeds", deeds.map(deed => make("li", texts[deed])));
        this.list("orders", data.orders.slice(Math.max(0, order + 1 - MOST_ORDERS), order + 1)
            .map(([at, text]) => make("li", `${run.secondsText(at)} s · ${texts[text]}`)));
    }

    /**
     * @param {string} id
     * @param {HTMLElement[]} items
     */
    list(id, items) {
        byId(id).replaceChildren(...items);
        /** @type {HTMLElement} */ (byId(id).parentElement).hidden = items.length === 0;
    }
}
