// The stage's view of all pages, with the chosen frames outlined.

import {EMPTY_COLOR, GAP_COLOR, usageOf} from "./area.js";
import {atlas, framesUsing, indexBy, pageImages, regionsOf} from "./atlas.js";
import {dotted, percentText, sizeText} from "./format.js";
import {boundsOf, grown, inSight, project} from "./geometry.js";
import {ACCENT, drawOutline, LABEL_FONT, labeller, PAPER, QUIET} from "./marks.js";
import {currentMatches} from "./search.js";
import {setSampling} from "./sprites.js";
import {state} from "./state.js";

/** @typedef {import("./atlas.js").Box} Box */
/** @typedef {import("./atlas.js").Region} Region */
/** @typedef {import("./geometry.js").Projection} Projection */
/** @typedef {import("./layer.js").Pen} Pen */
/** @typedef {import("./selection.js").Selection} Selection */

const MAX_NUMBERED_STEPS = 100;
const MIN_OUTLINED_ZOOM = 0.75;
const MAX_ALWAYS_OUTLINED = 500;
const PICK_REACH_PX = 12;
const CAPTION_PX = 16;
const DIMMING = "#101114d0";

const pageGap = Math.ceil(atlas.pages.reduce((most, {size}) => Math.max(most, ...size), 320) / 10);

/** The pages in rows. */
const pageBoxes = (() => {
  const columns = Math.ceil(Math.sqrt(atlas.pages.length));
  let [x, y, bottom] = [0, 0, -pageGap];
  return atlas.pages.map(({size: [width, height]}, number) => {
    if (number % columns === 0) [x, y] = [0, bottom + pageGap];
    bottom = Math.max(bottom, y + height);
    x += width + pageGap;
    return /** @type {Box} */ ([x - width - pageGap, y, width, height]);
  });
})();
export const allPagesBounds = boundsOf(pageBoxes);

const regionsOn = indexBy(atlas.regions, (region) => [region.page]);
const pageCaptions = atlas.pages.map(({name, size}, number) =>
  dotted(
    name,
    sizeText(size),
    `${percentText(usageOf(regionsOn(number)).filled / (size[0] * size[1]))} art`,
  ),
);

/** @param {Region} region @returns {Box} */
const boxOf = ({page, rect: [x, y, width, height]}) => [
  pageBoxes[page][0] + x,
  pageBoxes[page][1] + y,
  width,
  height,
];

/**
 * Around the texels of some poses.
 * @param {Selection["poses"]} poses
 */
export const storedBoundsOf = (poses) =>
  boundsOf(poses.flatMap(({frame}) => regionsOf(frame)).map(boxOf));

/**
 * The region under a point of the view, or the nearest within a finger's reach.
 * @param {Projection} view @param {number[]} point
 */
export function regionAt(view, [x, y]) {
  let [found, reach] = [/** @type {Region | undefined} */ (undefined), PICK_REACH_PX];
  forEachInSight(view, atlas.regions, ([left, top, width, height], region) => {
    const distance = Math.max(left - x, top - y, x - left - width, y - top - height);
    if (distance < reach) [found, reach] = [region, distance];
  });
  return found;
}

/**
 * Runs over thousands of regions for each key of a search, so it does without `project`.
 * @param {Projection} view @param {Iterable<Region>} regions
 * @param {(box: Box, region: Region) => void} visit
 */
function forEachInSight(view, regions, visit) {
  const {zoom} = view;
  const corners = pageBoxes.map((page) => project(view, page));
  for (const region of regions) {
    const {rect} = region;
    const corner = corners[region.page];
    /** @type {Box} */
    const box = [
      corner[0] + rect[0] * zoom,
      corner[1] + rect[1] * zoom,
      rect[2] * zoom,
      rect[3] * zoom,
    ];
    if (inSight(view, box)) visit(box, region);
  }
}

/** @param {Pen} pen @param {Projection} view */
export function drawPages(pen, view) {
  pen.fillStyle = getComputedStyle(document.body).getPropertyValue("--square");
  for (const page of pageBoxes) pen.fillRect(...project(view, page));
  drawTexels(pen, view);
}

/** @param {Pen} pen @param {Projection} view */
function drawTexels(pen, view) {
  setSampling(pen, view);
  pageBoxes.forEach((page, number) => {
    const box = project(view, page);
    if (inSight(view, box)) pen.drawImage(pageImages[number], ...box);
  });
}

/**
 * Darkens the art, and colours what lies between it.
 * @param {Pen} pen @param {Projection} view
 */
function drawWaste(pen, view) {
  drawTexels(pen, view);
  pen.globalCompositeOperation = "source-atop";
  pen.fillStyle = DIMMING;
  pen.fillRect(0, 0, view.width, view.height);
  pen.globalCompositeOperation = "destination-over";
  pen.fillStyle = EMPTY_COLOR;
  forEachInSight(view, atlas.regions, (box) => pen.fillRect(...box));
  pen.fillStyle = GAP_COLOR;
  for (const page of pageBoxes) pen.fillRect(...project(view, page));
}

/**
 * Dims all but `lit`.
 * @param {Pen} pen @param {Projection} view @param {Iterable<Region>} lit
 */
function drawDimming(pen, view, lit) {
  pen.fillStyle = DIMMING;
  for (const page of pageBoxes) pen.fillRect(...project(view, page));
  forEachInSight(view, lit, (box) => pen.clearRect(...box));
}

/** @param {Pen} pen @param {Projection} view */
function drawCaptions(pen, view) {
  if (pageBoxes.length > 2 && pageGap * view.zoom < CAPTION_PX) return;
  pen.font = LABEL_FONT;
  pen.fillStyle = QUIET;
  pageBoxes.forEach((page, number) => {
    const [x, y, width, height] = project(view, page);
    const text = [pageCaptions[number], atlas.pages[number].name].find(
      (each) => pageBoxes.length === 1 || pen.measureText(each).width <= width,
    );
    pen.fillText(text ?? "", x, y + height + CAPTION_PX - 2);
  });
}

/** @param {Pen} pen @param {Projection} view @param {Selection} selection */
export function drawChosenRegions(pen, view, {poses, pose}, width = 2) {
  const regions = new Set(poses.flatMap(({frame}) => regionsOf(frame)));
  forEachInSight(view, regions, (box) => drawOutline(pen, box, ACCENT, width));
  forEachInSight(view, regionsOf(pose.frame), (box) => drawOutline(pen, box, PAPER, width));
}

/**
 * @param {Pen} pen @param {Projection} view @param {Selection} selection @param {Region} [hovered]
 */
function drawLabels(pen, view, {clip, poses, pose}, hovered) {
  const label = labeller(pen, view);
  if (clip && poses.length <= MAX_NUMBERED_STEPS) {
    const largest = poses.map(({frame}) =>
      regionsOf(frame).reduce((a, b) => (b.area > a.area ? b : a)),
    );
    const stepsAt = indexBy([...poses.keys()], (index) => [largest[index]]);
    for (const region of new Set(largest)) {
      const steps = stepsAt(region);
      const color = steps.some((index) => poses[index] === pose) ? PAPER : ACCENT;
      forEachInSight(view, [region], ([x, y]) => label(steps.join(", "), x - 3, y - 2, color));
    }
  }
  if (!hovered) return;
  const [first, ...others] = framesUsing(hovered);
  forEachInSight(view, [hovered], (box) => {
    drawOutline(pen, box, PAPER);
    label(
      first.name + (others.length > 0 ? ` and ${others.length} more` : ""),
      box[0] - 3,
      box[1] - 3,
      PAPER,
    );
  });
}

/** @type {import("./stage.js").StageView} */
export const pagesView = {
  cameraKeys: ["pagesZoom", "pagesPanX", "pagesPanY"],
  boundsOf: () => allPagesBounds,

  paint({art, shade, marks}, view, selection, hovered) {
    const matches = currentMatches();
    art.paint(view, [state.backdrop, state.waste], (pen) =>
      (state.waste ? drawWaste : drawPages)(pen, view),
    );
    shade.paint(view, [matches, state.outlines], (pen) => {
      if (matches.filters) drawDimming(pen, view, matches.regions);
      const few = matches.filters && matches.regions.size <= MAX_ALWAYS_OUTLINED;
      pen.strokeStyle = few ? PAPER + "a0" : "#80869480";
      if (state.outlines && (few || view.zoom >= MIN_OUTLINED_ZOOM)) {
        forEachInSight(view, matches.regions, (box) => pen.strokeRect(...grown(box, 0.5)));
      }
      drawCaptions(pen, view);
    });
    marks.paint(view, [pagesView, selection.pose, hovered], (pen) => {
      drawChosenRegions(pen, view, selection);
      drawLabels(pen, view, selection, hovered);
    });
  },
};
