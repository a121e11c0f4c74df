export interface Crew {
    /** All agents go on with the machines of a newer export, and so do those that come later. */
    reload(newer: unknown): void;
}

/** In a browser: calls `onExport` after each export to the folder at this URL. Gives a function that stops it. */
export declare function watch(folder: string, onExport: (newer: unknown) => void): () => void;
