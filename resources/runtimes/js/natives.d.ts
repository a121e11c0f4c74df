/** On the ground. A 3D game's height, `z`, is carried along, and counts in no distance. */
export interface Position {
    x: number;
    y: number;
    z?: number;
}
