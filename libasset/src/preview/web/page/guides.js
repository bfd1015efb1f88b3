// A frame's canvas, anchor, boxes, points and pieces, over its art.

import {atlas} from "./atlas.js";
import {grown, inSight, project} from "./geometry.js";
import {ACCENT, drawBorder, drawCross, labeller, PAPER} from "./marks.js";
import {placed} from "./sprites.js";

/** @typedef {import("./atlas.js").Box} Box */
/** @typedef {import("./geometry.js").Projection} Projection */
/** @typedef {import("./layer.js").Pen} Pen */
/** @typedef {import("./selection.js").Pose} Pose */

const GUIDE_COLORS = ["#ffc857", "#6cb8ff", "#ff8a70", "#a5e86b", "#d3a2ff", "#ff9ecb"];
const guideNames = [
  ...new Set(
    atlas.frames.flatMap((frame) => [...frame.boxes, ...frame.points].map((guide) => guide.name)),
  ),
];
const guideNumbers = new Map(guideNames.map((name, number) => [name, number]));

/**
 * A name has one colour in all frames.
 * @param {string} name
 */
export const guideColor = (name) =>
  GUIDE_COLORS[(guideNumbers.get(name) ?? 0) % GUIDE_COLORS.length];

/**
 * What the guides of a pose cover, but for its canvas.
 * @param {Pose} pose @returns {Box[]}
 */
export const guideBoxesOf = (pose) => [
  [0, 0, 0, 0],
  ...pose.frame.boxes.map(({box}) => placed(pose, box)),
  ...pose.frame.points.map(({point}) => placed(pose, [...point, 0, 0])),
];

/** @param {Pen} pen @param {Projection} view @param {Pose} pose @param {boolean} withCanvas */
export function drawGuides(pen, view, pose, withCanvas) {
  const {
    size: [width, height],
    nineSlice,
    boxes,
    points,
  } = pose.frame;
  const onView = (/** @type {Box} */ box) => project(view, placed(pose, box));
  if (withCanvas) {
    pen.strokeStyle = "#808694";
    pen.lineWidth = 1;
    pen.setLineDash([4, 4]);
    pen.strokeRect(...grown(onView([0, 0, width, height]), 0.5));
    pen.setLineDash([]);
  }
  if (nineSlice) {
    const [left, top, right, bottom] = nineSlice;
    drawBorder(pen, onView([left, 0, width - left - right, height]), ACCENT);
    drawBorder(pen, onView([0, top, width, height - top - bottom]), ACCENT);
  }
  for (const {name, box} of boxes) drawBorder(pen, onView(box), guideColor(name));

  const label = labeller(pen, view);
  for (const {name, box} of boxes) {
    const shown = onView(box);
    if (inSight(view, shown)) label(name, shown[0] - 1, shown[1] - 1, guideColor(name));
  }
  for (const {name, point} of points) {
    const shown = onView([...point, 0, 0]);
    drawCross(pen, shown[0], shown[1], 4, guideColor(name));
    if (inSight(view, shown)) label(name, shown[0] + 7, shown[1] - 5, guideColor(name));
  }
  drawCross(pen, view.x, view.y, 8, PAPER);
}

/** @param {Pen} pen @param {Projection} view @param {Pose} pose */
export function drawPieces(pen, view, pose) {
  for (const {covers} of pose.frame.quads)
    drawBorder(pen, project(view, placed(pose, covers)), ACCENT);
}
