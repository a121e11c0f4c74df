import { byId, clamp, filled, make } from "./dom.js";
import { LitDiagram } from "./lit_diagram.js";
import { MapStage } from "./map_stage.js";
import { PlotStage } from "./plot_stage.js";
import { lastBy, Run } from "./run.js";
import { Timeline } from "./timeline.js";
import { WhyPanel } from "./why_panel.js";

/** For how long a transition stays marked after it was taken. */
const FIRED_LASTS = 700;
/** A longer run is played faster. */
const LONGEST_WATCH = 180000;

/** @param {string} id */
const choice = id => /** @type {HTMLSelectElement} */ (byId(id));

/** Keeps the run, the time and the followed agent, and has all views show them. */
export class Player {
    /** @param {RecordingData} recording */
    constructor(recording) {
        this.recording = recording;
        this.run = new Run(recording.runs[0], recording.texts);
        this.time = 0;
        this.followed = -1;
        /** The request for the next frame; 0 while it is paused. */
        this.frame = 0;
        /** @type {MapStage | PlotStage | null} */
        this.stage = null;
        this.diagram = new LitDiagram(byId("lit-diagram"), undefined);
        this.why = new WhyPanel();
        this.timeline = new Timeline(share => this.goTo(this.run.tickTime(share * this.run.data.end)),
            agent => this.follow(agent));
        byId("player").hidden = false;
        byId("player").onkeydown = event => this.press(event);
        byId("play").onclick = () => this.setPlaying(!this.frame);
        byId("previous").onclick = () => this.goToChange(-1);
        byId("next").onclick = () => this.goToChange(1);
        choice("runs").onchange = () => this.open(choice("runs").selectedIndex);
        choice("agents").onchange = () => this.follow(this.run.cast[choice("agents").selectedIndex]);
        this.open(0);
        new ResizeObserver(() => this.repaint()).observe(byId("timeline"));
        matchMedia("(prefers-color-scheme: dark)").onchange = () => this.repaint();
    }

    /** @param {number} position */
    open(position) {
        this.setPlaying(false);
        const run = this.run = new Run(this.recording.runs[position], this.recording.texts);
        this.time = 0;
        choice("runs").selectedIndex = position;
        choice("speed").value = String([1, 2, 4, 8].find(speed => run.data.end / speed <= LONGEST_WATCH) || 16);
        choice("agents").replaceChildren(...run.cast.map(agent => make("option", run.nameOf(agent))));
        choice("agents").disabled = run.cast.length === 0;
        byId("run-notes").textContent = run.texts[run.data.notes];
        byId("stage").hidden = !run.data.map && run.tokens.length === 0;
        this.stage = run.data.map ? new MapStage(byId("stage"), run, agent => this.follow(agent)) :
            new PlotStage(byId("stage"), run);
        this.follow(run.data.followed);
    }

    /** @param {number} agent */
    follow(agent) {
        this.followed = agent;
        choice("agents").selectedIndex = this.run.cast.indexOf(agent);
        /** @type {Partial<AgentData>} */
        const data = this.run.data.agents[agent] || {};
        const { diagram } = data;
        const values = data.values || [];
        byId("values").replaceChildren(...values.map(([name]) => {
            const row = make("div");
            row.append(make("dt", this.run.texts[name]), make("dd"));
            return row;
        }));
        byId("world").hidden = byId("stage").hidden && values.length === 0;
        if (diagram !== this.diagram.id)
            this.diagram = new LitDiagram(byId("lit-diagram"), diagram);
        this.timeline.setLanes(this.run, agent);
        this.repaint();
    }

    /** @param {boolean} isPlaying */
    setPlaying(isPlaying) {
        cancelAnimationFrame(this.frame);
        this.frame = 0;
        byId("player").classList.toggle("playing", isPlaying);
        // A screen reader could not keep up with a run that plays.
        byId("why").setAttribute("aria-live", isPlaying ? "off" : "polite");
        if (!isPlaying)
            return;
        if (this.time >= this.run.data.end)
            this.time = 0;
        let before = performance.now();
        /** @param {number} now */
        const advance = now => {
            // A hidden tab gets no frames, and the run waits for it.
            const passed = clamp(now - before, 0, 200) * Number(choice("speed").value);
            before = now;
            this.time = Math.min(this.time + passed, this.run.data.end);
            this.frame = requestAnimationFrame(advance);
            if (this.time >= this.run.data.end)
                this.setPlaying(false);
            this.show();
        };
        this.frame = requestAnimationFrame(advance);
    }

    /** @param {number} time */
    goTo(time) {
        this.setPlaying(false);
        this.time = time;
        this.show();
    }

    /** @param {1 | -1} direction */
    goToChange(direction) {
        const phases = this.run.phasesOf(this.followed);
        const phase = phases[direction > 0 ? lastBy(phases, this.time) + 1 : lastBy(phases, this.time - 1)];
        this.goTo(phase ? phase[0] : direction > 0 ? this.run.data.end : 0);
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const { run, time } = this;
        const ticks = event.shiftKey ? run.data.ticksPerSecond : 1;
        /** @type {Record<string, (() => void) | undefined>} */
        const commands = {
            " ": () => this.setPlaying(!this.frame),
            ArrowLeft: () => this.goTo(run.tickTime(time, -ticks)),
            ArrowRight: () => this.goTo(run.tickTime(time, ticks)),
            PageUp: () => this.goToChange(-1),
            PageDown: () => this.goToChange(1),
            Home: () => this.goTo(0),
            End: () => this.goTo(run.data.end),
        };
        const command = commands[event.key];
        const isTheControls = event.target instanceof HTMLSelectElement ||
            (event.target instanceof HTMLButtonElement && event.key === " ");
        if (!command || isTheControls || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey)
            return;
        event.preventDefault();
        command();
    }

    repaint() {
        this.timeline.draw(this.run, this.followed);
        this.show();
    }

    show() {
        const { run, time, followed } = this;
        const phases = run.phasesOf(followed);
        const [since, , why] = phases[lastBy(phases, time)] || [];
        const situation = run.situationAt(followed, time);
        const clock = filled(byId("clock").dataset.text, run.secondsText(time), run.secondsText(run.data.end));
        byId("clock").textContent = clock;
        this.timeline.show(time, run.data.end, situation ? `${clock}, ${run.texts[situation.title]}` : clock);
        this.diagram.show(situation ? situation.states : [], why && time - since < FIRED_LASTS ? why.fired : []);
        this.why.show(run, followed, time);
        if (this.stage)
            this.stage.show(time, followed);
        byId("values").querySelectorAll("dd").forEach((cell, row) => {
            const texts = (run.data.agents[followed].values || [])[row][1];
            cell.textContent = run.texts[texts[Math.max(0, lastBy(texts, time))][1]];
        });
    }
}
