// Draws frames.

import {atlas, pageImages} from "./atlas.js";
import {boundsOf, centerOf, lookAt, project, zoomToFit} from "./geometry.js";
import {penOf} from "./layer.js";

/** @typedef {import("./atlas.js").Box} Box */
/** @typedef {import("./atlas.js").Frame} Frame */
/** @typedef {import("./geometry.js").Projection} Projection */
/** @typedef {import("./layer.js").Pen} Pen */
/** @typedef {import("./selection.js").Pose} Pose */

const MAX_CACHED_SPRITES = 512;
const MAX_CACHED_TEXELS = 32e6;
/**
 * The oldest come first.
 * @type {Map<Frame, HTMLCanvasElement>}
 */
const cachedSprites = new Map();
let cachedTexels = 0;

/**
 * A frame's quads, joined at their own size. Scaling the result shows neither a seam between pieces
 * nor a neighbour on the page.
 * @param {Frame} frame
 */
function joinQuads(frame) {
  const [left, top, width, height] = frame.trimmed;
  const canvas = Object.assign(document.createElement("canvas"), {width, height});
  const pen = penOf(canvas);
  pen.imageSmoothingEnabled = false;
  for (const {region, matrix} of frame.quads) {
    const {page, rect} = atlas.regions[region];
    pen.setTransform(1, 0, 0, 1, -left, -top);
    pen.transform(...matrix);
    pen.drawImage(pageImages[page], ...rect, 0, 0, rect[2], rect[3]);
  }
  return canvas;
}

/** @param {Frame} frame */
function spriteOf(frame) {
  const cached = cachedSprites.get(frame);
  if (cached) return cached;
  for (const [old, {width, height}] of cachedSprites) {
    if (cachedSprites.size < MAX_CACHED_SPRITES && cachedTexels < MAX_CACHED_TEXELS) break;
    cachedSprites.delete(old);
    cachedTexels -= width * height;
  }
  const sprite = joinQuads(frame);
  cachedSprites.set(frame, sprite);
  cachedTexels += sprite.width * sprite.height;
  return sprite;
}

/**
 * Where a box of the canvas lies from the anchor.
 * @param {Pose} pose @param {Box} box @returns {Box}
 */
export const placed = ({anchor, mirrored}, [x, y, width, height]) => [
  mirrored ? anchor[0] - x - width : x - anchor[0],
  y - anchor[1],
  width,
  height,
];

/** @param {Pose[]} poses */
export const artBoundsOf = (poses) =>
  boundsOf(poses.map((pose) => placed(pose, pose.frame.trimmed)));

/**
 * Sharp when enlarged, and smooth when reduced.
 * @param {Pen} pen @param {Projection} view
 */
export function setSampling(pen, view) {
  pen.imageSmoothingEnabled = view.zoom < 1;
  pen.imageSmoothingQuality = "medium";
}

/**
 * Draws a pose with its anchor at the view's origin.
 * @param {Pen} pen @param {Projection} view @param {Pose} pose
 */
export function drawPose(pen, view, pose) {
  const [x, y, width, height] = project(view, placed(pose, pose.frame.trimmed));
  pen.save();
  setSampling(pen, view);
  pen.transform(pose.mirrored ? -1 : 1, 0, 0, 1, pose.mirrored ? x + width : x, y);
  pen.drawImage(spriteOf(pose.frame), 0, 0, width, height);
  pen.restore();
}

/**
 * Draws a pose in a box, which is made to hold `bounds`.
 * @param {Pen} pen @param {Box} box @param {Box} bounds @param {Pose} pose
 */
export function drawThumbnail(pen, [x, y, width, height], bounds, pose) {
  const view = lookAt(centerOf(bounds), zoomToFit(bounds, width, height, 4), width, height);
  drawPose(pen, {...view, x: view.x + x, y: view.y + y}, pose);
}
