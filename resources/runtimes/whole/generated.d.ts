// What the export fills in from the document.

/** The rows of the table of kinds. */
declare enum Kind { Nothing }

/** How a task is going. */
declare enum TaskStatus { running, succeeded, failed }

/** The engine's arithmetic, where languages differ from it. */
declare class Arithmetic {
    /** Of 0 to 90 degrees, the same in every language. */
    static sines: number[];
}

/** The document's tables. */
declare class Tables {
    static kinds(): UnitKind[];
    static skills(): Skill[];
    static items(): ItemKind[];
    /** The one that units of the kind run when they appear in a wave; or a missing one. */
    static machineOf(kind: Kind): Machine;
    /** A new one of that name, or a missing one. */
    static machineNamed(name: string): Machine;
}

declare abstract class Host extends Words {}
