// The atlas that describe_atlas.cpp puts in the page, and the indexes over it.

import {byId} from "./dom.js";

/** @typedef {[number, number]} Pair */
/** @typedef {[number, number, number, number]} Box x, y, width, height */
/** @typedef {{name: string, size: Pair, formats: string[], png: string}} Page */
/**
 * A rectangle of a page, listed once however many frames use it. `area` leaves out the texels that
 * it borrows from a larger one, and `filled` the transparent ones too.
 * @typedef {{page: number, rect: Box, area: number, filled: number}} Region
 */
/**
 * `matrix` maps a region, from its top left, to the frame's canvas, where it covers `covers`.
 * @typedef {{region: number, covers: Box,
 *            matrix: [number, number, number, number, number, number]}} Quad
 */
/**
 * @typedef {{name: string, size: Pair, trimmed: Box, anchor: Pair, quads: Quad[], stored: string[],
 *            nineSlice?: Box, boxes: {name: string, box: Box}[],
 *            points: {name: string, point: Pair}[]}} Frame
 */
/** @typedef {{frame: number, us: number, anchor: Pair}} Step */
/**
 * The runtime plays the steps that `lead` lists, then those of `cycle` over and over, and ends
 * after `lengthUs`, or never if that is 0.
 * @typedef {{steps: Step[], lead: number[], cycle: number[], lengthUs: number}} Track
 */
/**
 * A way that the runtime can show a clip. `mirrorOf` names the facing that it mirrors, or is empty.
 * @typedef {{name: string, track: number, mirrorOf: string}} Facing
 */
/**
 * @typedef {{name: string, mode: string, reverse: boolean, repeat: number, directional: boolean,
 *            tracks: Track[], facings: Facing[], markers: {name: string, frame: number}[]}} Clip
 */
/** @typedef {Clip | Frame} Item */

/** @type {{title: string, pages: Page[], regions: Region[], frames: Frame[], clips: Clip[]}} */
export const atlas = JSON.parse(byId("atlas").textContent ?? "");

export const pageImages = atlas.pages.map((page) =>
  Object.assign(new Image(), {src: `data:image/png;base64,${page.png}`}),
);

export const clipNamed = new Map(atlas.clips.map((clip) => [clip.name, clip]));
export const frameNamed = new Map(atlas.frames.map((frame) => [frame.name, frame]));

/** @param {Item} item @returns {item is Clip} */
export const isClip = (item) => "tracks" in item;

/** @param {Track} track */
export const framesOf = (track) => track.steps.map((step) => atlas.frames[step.frame]);

/** @param {Frame} frame */
export const regionsOf = (frame) => frame.quads.map((quad) => atlas.regions[quad.region]);

/**
 * Returns a function that gives the items which have a key.
 * @template Value, Key
 * @param {Value[]} items @param {(item: Value) => Key[]} keysOf
 */
export function indexBy(items, keysOf) {
  /** @type {Map<Key, Value[]>} */
  const index = new Map();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) index.get(key)?.push(item) ?? index.set(key, [item]);
  }
  return (/** @type {Key} */ key) => index.get(key) ?? [];
}

export const clipsShowing = indexBy(atlas.clips, (clip) => clip.tracks.flatMap(framesOf));
export const framesUsing = indexBy(atlas.frames, regionsOf);

/** @param {Frame} frame */
const texelKey = (frame) => frame.quads.map((quad) => quad.region).join();
const framesByTexels = indexBy(atlas.frames, (frame) => [texelKey(frame)]);

/**
 * The frames that are made of the same regions, `frame` among them.
 * @param {Frame} frame
 */
export const twinsOf = (frame) => framesByTexels(texelKey(frame));
