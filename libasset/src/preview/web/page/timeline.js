// The strip of a clip's frames, and the line that says which one shows.

import {byId, changeDetector, make, makeName} from "./dom.js";
import {dotted, sizeText, timeText} from "./format.js";
import {clamp, grown} from "./geometry.js";
import {Layer} from "./layer.js";
import {stepItem} from "./library.js";
import {ACCENT, LABEL_FONT, MARKER, PAPER, QUIET} from "./marks.js";
import {durationOf} from "./playback.js";
import {currentSelection, hold, markersAt} from "./selection.js";
import {artBoundsOf, drawThumbnail} from "./sprites.js";
import {followFrame} from "./stage.js";
import {state} from "./state.js";

/** @typedef {import("./atlas.js").Box} Box */
/** @typedef {import("./atlas.js").Track} Track */
/** @typedef {import("./layer.js").Pen} Pen */
/** @typedef {import("./selection.js").Selection} Selection */

const MAX_MEAN_CELL_PX = 104;
const MIN_PICTURED_CELL_PX = 16;
const CELL_CAPTION_PX = 18;

const stripElement = byId("strip");
const stripCells = new Layer(byId("strip-cells"));
const stripCursor = new Layer(byId("strip-cursor"));
const readoutChanged = changeDetector();

/**
 * A longer frame gets a wider cell, within limits that leave the shortest easy to hit.
 * @param {Track} track @param {{width: number, height: number}} size @returns {Box[]}
 */
function cellsOf(track, {width, height}) {
  const meanUs = durationOf(track, track.lead) / track.steps.length;
  const weights = track.steps.map(({us}) => clamp(us / meanUs, 0.6, 2.5));
  const unit = Math.min(width / weights.reduce((sum, weight) => sum + weight), MAX_MEAN_CELL_PX);
  let right = 0;
  return weights.map((weight) => {
    const left = Math.round(right);
    right += weight * unit;
    return [left, 0, Math.round(right) - left, height];
  });
}

/**
 * A cell without the gap to the next.
 * @param {Box} cell @returns {Box}
 */
const insideOf = ([x, y, width, height]) => [
  x,
  y,
  Math.max(1, width - (width > 8 ? 3 : 0)),
  height,
];

/** @param {Pen} pen @param {Box[]} cells @param {Selection} selection @param {Track} track */
function drawCells(pen, cells, {clip, poses}, track) {
  const bounds = artBoundsOf(poses);
  const marked = new Set(clip?.markers.map((marker) => marker.frame));
  const backdrop = getComputedStyle(document.body).getPropertyValue("--square");
  const narrowest = cells.reduce((least, cell) => Math.min(least, insideOf(cell)[2]), Infinity);
  pen.font = LABEL_FONT;
  cells.map(insideOf).forEach(([x, , width, height], index) => {
    const top = height - CELL_CAPTION_PX;
    pen.fillStyle = backdrop;
    pen.fillRect(x, 0, width, top);
    pen.fillStyle = marked.has(index) ? MARKER : "#25272e";
    pen.fillRect(x, top, width, CELL_CAPTION_PX);
    if (width < MIN_PICTURED_CELL_PX) return;
    const room = Math.max(narrowest, MIN_PICTURED_CELL_PX);
    drawThumbnail(pen, grown([x + (width - room) / 2, 0, room, top], -1), bounds, poses[index]);
    const [number, time] = [`${index}`, timeText(track.steps[index].us)];
    pen.fillStyle = marked.has(index) ? "#000" : PAPER;
    pen.fillText(number, x + 5, height - 5, width - 6);
    const timeWidth = pen.measureText(time).width;
    if (!marked.has(index)) pen.fillStyle = QUIET;
    if (timeWidth + pen.measureText(number).width + 16 < width) {
      pen.fillText(time, x + width - 5 - timeWidth, height - 5);
    }
  });
}

const stripSize = () => ({width: stripElement.clientWidth, height: stripElement.clientHeight});

/** @param {number} index */
export function goToStep(index) {
  hold(index);
  followFrame();
}

/**
 * Goes round a clip's frames, or from a lone frame to the next in the list.
 * @param {1 | -1} by
 */
export function stepFrame(by) {
  const selection = currentSelection();
  if (!selection?.clip) return stepItem(by);
  const {index, poses} = selection;
  goToStep((index + by + poses.length) % poses.length);
}

export function setUpTimeline() {
  const scrub = (/** @type {PointerEvent} */ event) => {
    const {track} = currentSelection() ?? {};
    if (!track) return;
    const x = event.clientX - stripElement.getBoundingClientRect().left;
    goToStep(
      cellsOf(track, stripSize())
        .slice(1)
        .filter(([left]) => left <= x).length,
    );
  };
  stripElement.onpointerdown = (event) => {
    if (event.button !== 0) return;
    stripElement.setPointerCapture(event.pointerId);
    scrub(event);
  };
  stripElement.onpointermove = (event) => {
    if (stripElement.hasPointerCapture(event.pointerId)) scrub(event);
  };
}

/** @param {Selection} selection */
function renderReadout(selection) {
  const {
    track,
    index,
    poses,
    pose: {frame},
  } = selection;
  const fact = track ? timeText(track.steps[index].us) : sizeText(frame.size);
  const markers = markersAt(selection);
  byId("readout").replaceChildren(
    make("b", "", track ? `#${index}` : ""),
    makeName(frame.name),
    make("span", "quiet", fact),
    ...markers.map((name) => make("span", "marker", name)),
  );
  stripElement.setAttribute("aria-valuemax", `${poses.length - 1}`);
  stripElement.setAttribute("aria-valuenow", `${index}`);
  stripElement.setAttribute("aria-valuetext", dotted(`${index}`, frame.name, fact, ...markers));
}

/** @param {Selection} selection */
export function renderTimeline(selection) {
  const {track, poses, pose, index} = selection;
  if (readoutChanged(pose)) renderReadout(selection);
  if (!track) return;
  const size = stripSize();
  stripCells.paint(size, [poses, state.backdrop], (pen) =>
    drawCells(pen, cellsOf(track, size), selection, track),
  );
  stripCursor.paint(size, [pose], (pen) => {
    pen.strokeStyle = ACCENT;
    pen.lineWidth = 2;
    pen.strokeRect(...grown(insideOf(cellsOf(track, size)[index]), -1));
  });
}
