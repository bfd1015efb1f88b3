// The stage's view of the chosen clip or frame.

import {boundsOf, grown, inSight, project, snap} from "./geometry.js";
import {drawGuides, drawPieces, guideBoxesOf} from "./guides.js";
import {labeller, QUIET} from "./marks.js";
import {currentSelection, posesOf} from "./selection.js";
import {artBoundsOf, drawPose, placed} from "./sprites.js";
import {state} from "./state.js";

/** @typedef {import("./atlas.js").Box} Box */
/** @typedef {import("./atlas.js").Facing} Facing */
/** @typedef {import("./geometry.js").Projection} Projection */
/** @typedef {import("./layer.js").Pen} Pen */
/** @typedef {import("./selection.js").Selection} Selection */

const COMPASS = "n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw".split(" ");
const MAX_CANVAS_OVER_ART = 3;
const ONION_TINTS = ["#ff4d4d", "#3d9bff"];

/**
 * Places each facing on the edge of a square, as on a compass: from -1 to 1, or from -2 to 2 if
 * there are facings such as `nne`.
 * @param {Facing[]} facings
 */
export function compassCells(facings) {
  const reach = facings.some(({name}) => name.length === 3) ? 2 : 1;
  const across = (/** @type {number} */ point) =>
    ([0, 1, 2, 2, 2, 2, 2, 1][point % 8] * (point % 16 < 8 ? reach : -reach)) / 2;
  return facings.map((facing) => {
    const point = COMPASS.indexOf(facing.name);
    return {facing, reach, column: across(point), row: across(point + 12)};
  });
}

/**
 * Holds every pose of a turning clip, so that turning does not move it.
 * @param {Selection} selection
 */
function cellBoundsOf({clip, poses}) {
  const all = clip?.directional ? clip.facings.flatMap((facing) => posesOf(clip, facing)) : poses;
  return boundsOf([artBoundsOf(all), ...all.flatMap(guideBoxesOf)]);
}

/**
 * What the view shows, each with the offset of its anchor.
 * @param {Selection} selection
 */
function figuresOf(selection) {
  const cell = cellBoundsOf(selection);
  if (!state.allFacings || !selection.clip?.directional)
    return [{shown: selection, cell, x: 0, y: 0}];
  const spaced = grown(cell, Math.ceil(Math.max(cell[2], cell[3]) / 12));
  return compassCells(selection.clip.facings).map(({facing, column, row}) => ({
    shown: currentSelection(facing) ?? selection,
    cell,
    x: column * spaced[2],
    y: row * spaced[3],
  }));
}

/**
 * Tints the frame before in red, and the one after in blue.
 * @param {Pen} pen @param {Projection} view @param {Selection} selection @param {number} side
 */
function drawOnionSkin(pen, view, {clip, poses, index}, side) {
  const other = index + (2 * side - 1) * (clip?.reverse ? -1 : 1);
  const pose = poses[clip?.mode === "loop" ? (other + poses.length) % poses.length : other];
  if (!pose || pose === poses[index]) return;
  // Only the shadow falls on the canvas: a silhouette in the tint.
  const [left, , width] = project(view, placed(pose, pose.frame.trimmed));
  const away = snap(Math.max(0, left + width) + 1);
  pen.save();
  pen.globalAlpha = 0.4;
  pen.shadowColor = ONION_TINTS[side];
  pen.shadowOffsetX = away * devicePixelRatio;
  drawPose(pen, {...view, x: view.x - away}, pose);
  pen.restore();
}

/** @type {import("./stage.js").StageView} */
export const spriteView = {
  cameraKeys: ["zoom", "panX", "panY"],

  boundsOf(selection) {
    const figures = figuresOf(selection);
    const art = boundsOf(
      figures.map(({cell, x, y}) => [cell[0] + x, cell[1] + y, cell[2], cell[3]]),
    );
    if (figures.length > 1) return art;
    // Clips of one canvas share a zoom and a place, but a speck on a wide canvas is shown large.
    const whole = boundsOf([
      art,
      ...selection.poses.map((pose) => placed(pose, [0, 0, ...pose.frame.size])),
    ]);
    return Math.max(whole[2], whole[3]) <= MAX_CANVAS_OVER_ART * Math.max(art[2], art[3])
      ? whole
      : art;
  },

  paint({art, shade, marks}, view, selection) {
    const figures = figuresOf(selection).map(({shown, cell, x, y}) => {
      const [left, top] = project(view, [x, y, 0, 0]);
      return {shown, cell, own: {...view, x: left, y: top}};
    });
    const poses = figures.map(({shown}) => shown.pose);
    art.paint(view, [state.onion, ...poses], (pen) => {
      for (const {shown, own} of figures) {
        if (state.onion) for (const side of [0, 1]) drawOnionSkin(pen, own, shown, side);
        drawPose(pen, own, shown.pose);
      }
    });
    shade.clear();
    marks.paint(view, [state.guides, state.pieces, ...poses], (pen) => {
      const label = labeller(pen, view);
      for (const {
        shown: {pose, facing},
        cell,
        own,
      } of figures) {
        if (state.pieces) drawPieces(pen, own, pose);
        if (state.guides) drawGuides(pen, own, pose, figures.length === 1);
        const [x, y] = project(own, cell);
        if (figures.length === 1 || !facing || !inSight(view, [x, y, 0, 0])) continue;
        label(facing.mirrorOf ? `${facing.name}, mirrored` : facing.name, x, y, QUIET);
      }
    });
  },
};
