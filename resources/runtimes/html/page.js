import { byId } from "./dom.js";
import { Player } from "./player.js";
import { Zoom } from "./zoom.js";

/** Lets the links that name a run play it. */
function startPlayer() {
    const player = new Player(JSON.parse(byId("recording").textContent || ""));
    for (const link of document.querySelectorAll("a")) {
        if (link.dataset.run) {
            link.hidden = false;
            link.onclick = () => {
                player.open(Number(link.dataset.run));
                player.setPlaying(true);
            };
        }
    }
}

/** Marks the chapter that is being read in the table of contents. */
function followReading() {
    const observer = new IntersectionObserver(changes => {
        for (const { target, isIntersecting } of changes)
            for (const link of document.querySelectorAll(`nav a[href="#${target.id}"]`))
                link.setAttribute("aria-current", String(isIntersecting));
    }, { rootMargin: "-20% 0px -79% 0px" });
    for (const section of document.querySelectorAll("main > section"))
        observer.observe(section);
}

/** @type {Zoom[]} */
const zooms = [];
for (const svg of document.querySelectorAll("svg"))
    if (svg.parentElement && svg.parentElement.matches(".zoomable"))
        zooms.push(new Zoom(svg.parentElement, svg));
if (document.getElementById("recording"))
    startPlayer();
followReading();

// On paper nothing can be opened or moved.
addEventListener("beforeprint", () => {
    for (const details of document.querySelectorAll("details"))
        details.open = true;
    for (const zoom of zooms)
        zoom.obey("fit");
});
