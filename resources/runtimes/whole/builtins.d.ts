// What the other files here use without defining it. Each language's printer spells these functions.

/** On the ground. It is a value, like a number, and null is the missing one. */
interface Position {
    readonly x: number;
    readonly y: number;
}

declare function floor(number: number): number;
declare function abs(number: number): number;
declare function min(a: number, b: number): number;
declare function max(a: number, b: number): number;
declare function sqrt(number: number): number;
declare function cos(radians: number): number;
declare function isANumber(number: number): boolean;
declare function randomFraction(): number;
/** With all of its digits. A whole number has no point. */
declare function textOf(number: number): string;
/** NaN if it is none. */
declare function numberIn(text: string): number;
declare function pointAt(x: number, y: number): Position;
/** The third coordinate that a 3D game has given a position, or NaN. */
declare function heightOf(position: Position): number;
declare function raised(position: Position, height: number): Position;
/** The fallback stands in for what a game in Lua or JavaScript has left out. */
declare function given<T>(value: T, fallback: T): T;
/** Reports an error to the game. In GDScript the code goes on afterwards. */
declare function refuse(why: string): void;
/** An enum value's name, as the designer wrote it. */
declare function nameOf(value: unknown): string;
