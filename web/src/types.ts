export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Rect extends Point, Size {}

/** Red, green, blue and straight alpha, from 0 to 255. Alpha is 255 if it is left out. */
export type Color = readonly [red: number, green: number, blue: number, alpha?: number];

/** Higher is in front. A number is rounded down; the z of a level's characters needs a bigint. */
export type Depth = number | bigint;

export const directions = [
  "n", "nne", "ne", "ene", "e", "ese", "se", "sse", "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw",
] as const;

/** A compass direction on the screen: `n` is up. `left` and `right` mean `w` and `e`. */
export type Direction = (typeof directions)[number] | "left" | "right";
