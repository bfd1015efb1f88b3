// The chosen clip or frame, as the state names it, and the commands that change it.

import {atlas, clipNamed, clipsShowing, frameNamed, framesOf, isClip} from "./atlas.js";
import {clamp} from "./geometry.js";
import {clock, indexAt, startOf} from "./playback.js";
import {Matches} from "./search.js";
import {change, state} from "./state.js";

/** @typedef {import("./atlas.js").Clip} Clip */
/** @typedef {import("./atlas.js").Facing} Facing */
/** @typedef {import("./atlas.js").Frame} Frame */
/** @typedef {import("./atlas.js").Item} Item */
/** @typedef {{frame: Frame, anchor: import("./atlas.js").Pair, mirrored: boolean}} Pose */
/**
 * `poses` has one for each step, or a lone frame's only one; `pose` is the one at `index`.
 * @typedef {{item: Item, clip?: Clip, facing?: Facing, track?: import("./atlas.js").Track,
 *            poses: Pose[], index: number, pose: Pose}} Selection
 */

/** @type {Item | undefined} */
const firstItem = new Matches("").listed[0];
/** @type {Map<Facing | Frame, Pose[]>} */
const knownPoses = new Map();

/**
 * The chosen facing if the clip has it.
 * @param {Clip} clip
 */
function facingOf(clip) {
  const named = (/** @type {string} */ name) => clip.facings.find((each) => each.name === name);
  return named(state.facing) ?? named("e") ?? clip.facings[0];
}

/**
 * Returns the same list each time, so views can compare it.
 * @param {Item} item @param {Facing} [facing]
 */
export function posesOf(item, facing) {
  const key = isClip(item) ? (facing ??= facingOf(item)) : item;
  const mirrored = Boolean(facing?.mirrorOf);
  const poses =
    knownPoses.get(key) ??
    (isClip(item)
      ? item.tracks[facing?.track ?? 0].steps.map(({frame, anchor}) => ({
          frame: atlas.frames[frame],
          anchor,
          mirrored,
        }))
      : [{frame: item, anchor: item.anchor, mirrored}]);
  knownPoses.set(key, poses);
  return poses;
}

/**
 * What an item shows by the clock, or at the step `held`.
 * @param {Item} item @param {number} [held] @param {Facing} [facing] @returns {Selection}
 */
export function momentOf(item, held, facing) {
  const poses = posesOf(item, facing);
  if (!isClip(item)) return {item, poses, index: 0, pose: poses[0]};
  facing ??= facingOf(item);
  const track = item.tracks[facing.track];
  const index = clamp(Math.floor(held ?? indexAt(track, clock.timeUs)), 0, poses.length - 1);
  return {item, clip: item, facing, track, poses, index, pose: poses[index]};
}

/**
 * Is undefined for an atlas without frames.
 * @param {Facing} [facing]
 */
export function currentSelection(facing) {
  const item = clipNamed.get(state.clip) ?? frameNamed.get(state.frame) ?? firstItem;
  return item && momentOf(item, state.paused ? state.at : undefined, facing);
}

/** @param {Selection} selection */
export const markersAt = ({clip, index}) =>
  clip?.markers.filter((marker) => marker.frame === index).map((marker) => marker.name) ?? [];

/**
 * The change of state that chooses an item, from its start.
 * @param {Item} item
 */
export function choosing(item) {
  clock.timeUs = 0;
  const [clip, frame] = isClip(item) ? [item.name, ""] : ["", item.name];
  return {
    clip,
    frame,
    at: state.paused ? momentOf(item).index : 0,
    panX: 0,
    panY: 0,
    list: isClip(item) ? "" : "frames",
  };
}

/**
 * The change of state that holds a frame in a clip that shows it, or shows it alone.
 * @param {Frame} frame @param {Clip | undefined} clip
 */
export function choosingInClip(frame, clip = clipsShowing(frame)[0]) {
  if (!clip) return choosing(frame);
  const indexIn = (/** @type {Facing} */ facing) =>
    framesOf(clip.tracks[facing.track]).indexOf(frame);
  const facing =
    [facingOf(clip), ...clip.facings.filter((each) => !each.mirrorOf)].find(
      (each) => indexIn(each) >= 0,
    ) ?? clip.facings[0];
  return {...choosing(clip), facing: facing.name, paused: true, at: indexIn(facing)};
}

/**
 * Pauses on a step.
 * @param {number} index
 */
export function hold(index) {
  if (!state.paused || state.at !== index) change({paused: true, at: index});
}

export function togglePause() {
  const {track, index = 0} = currentSelection() ?? {};
  if (!state.paused) return hold(index);
  if (track && indexAt(track, clock.timeUs) !== index) clock.timeUs = startOf(track, index);
  change({paused: false, at: 0});
}

/**
 * Goes round the facings, clockwise if `by` is 1.
 * @param {number} by
 */
export function turn(by) {
  const {clip, facing} = currentSelection() ?? {};
  if (!clip || !facing) return;
  const {facings} = clip;
  const next = (facings.indexOf(facing) + by + facings.length) % facings.length;
  change({facing: facings[next].name, allFacings: false});
}
