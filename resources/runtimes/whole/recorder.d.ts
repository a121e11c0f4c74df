/** Writes one agent's lines of a log. Each language has its own. */
declare class Recorder {
    constructor(name: string, write: (line: string) => void, since: number, ring: number);
    number(value: number): void;
    text(value: string): void;
    note(json: string): void;
    place(x: number, y: number): void;
    isOpen(): boolean;
    endsBefore(time: number): boolean;
    reset(): void;
    hasNotes(): boolean;
    differs(): boolean;
    finish(clock: number): boolean;
    snapshot(kind: string, clock: number, hash: string, heading: string): void;
    flush(): void;
    close(): void;
    dump(write: (line: string) => void): void;
}
