// What editor/design_document/runs/run_json.cpp writes. Times are in milliseconds.

/** A position in `RecordingData.texts`. */
type TextId = number;
type TimedText = [time: number, text: TextId];
/** Time, value, time, value…, each as the difference from the one before. */
type TrackData = number[];

interface RecordingData {
    runs: RunData[];
    texts: string[];
}

interface RunData {
    /** The id of the map's drawing; empty without a map. */
    map: string;
    end: number;
    ticksPerSecond: number;
    notes: TextId;
    /** The agent that is followed first, or -1. */
    followed: number;
    /** Of a token, in the units of the map's drawing. */
    radius: number;
    /** How many steps of a track make one of those units. */
    steps: number;
    situations: Situation[];
    agents: AgentData[];
    tokens: TokenData[];
    hits: [time: number, fromToken: number, toToken: number][];
    orders: TimedText[];
    /** Without a map: the curves that the positions are drawn over. */
    ground: [x: number, y: number][][];
}

/** The states that an agent is in at once. */
interface Situation {
    title: TextId;
    /** Empty while no machine runs. */
    color: string;
    /** As in the diagram's `data-state`. */
    states: number[];
}

/** Only an agent that can be followed has a name, a diagram and values. */
interface AgentData {
    phases: Phase[];
    speech?: TimedText[];
    name?: TextId;
    diagram?: string;
    values?: [name: TextId, texts: TimedText[]][];
}

type Phase = [time: number, situation: number, why?: Why];

interface Why {
    reasons: Reason[];
    /** As in the diagram's `data-transition`. */
    fired: number[];
    deeds: TextId[];
}

/** The outcome is 0 for what did not happen, 1 for what did, and 2 for a state that failed. */
type Reason = [outcome: 0 | 1 | 2, sentence: TextId, details: TextId[]];

type TokenData = [shape: TextId, name: TextId, color: TextId, emblem: TextId, agent: number, x: TrackData, y: TrackData,
    health: TrackData];

interface Point {
    x: number;
    y: number;
}

interface Box extends Point {
    width: number;
    height: number;
}
