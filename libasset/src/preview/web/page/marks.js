// Lines and labels over the art. Each has a dark edge, so it shows on any backdrop.

import {clamp, grown} from "./geometry.js";

/** @typedef {import("./atlas.js").Box} Box */
/** @typedef {import("./geometry.js").Projection} Projection */
/** @typedef {import("./layer.js").Pen} Pen */

const INK = "#0d0e11";
export const PAPER = "#ffffff";
export const QUIET = "#9a9fad";
export const ACCENT = "#4fd6be";
export const MARKER = "#ffc857";
export const LABEL_FONT = "500 11px Inter, system-ui, sans-serif";
const LABEL_HEIGHT = 15;

/**
 * Strokes the current path.
 * @param {Pen} pen @param {string} color
 */
function strokeEdged(pen, color, width = 1) {
  pen.lineCap = "square";
  pen.strokeStyle = INK;
  pen.lineWidth = width + 2;
  pen.stroke();
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.stroke();
}

/**
 * A line around the outside of a box.
 * @param {Pen} pen @param {Box} box @param {string} color
 */
export function drawOutline(pen, box, color, width = 1) {
  pen.beginPath();
  pen.rect(...grown(box, width / 2 + 1));
  strokeEdged(pen, color, width);
}

/**
 * A line on the edge of a box.
 * @param {Pen} pen @param {Box} box @param {string} color
 */
export function drawBorder(pen, box, color) {
  drawOutline(pen, grown(box, -1), color);
}

/**
 * @param {Pen} pen @param {number} x @param {number} y @param {number} arm @param {string} color
 */
export function drawCross(pen, x, y, arm, color) {
  pen.beginPath();
  pen.moveTo(x - arm, y);
  pen.lineTo(x + arm, y);
  pen.moveTo(x, y - arm);
  pen.lineTo(x, y + arm);
  strokeEdged(pen, color, 2);
}

/**
 * Returns a function that draws labels, each within the view and clear of the earlier ones.
 * @param {Pen} pen @param {Projection} view
 */
export function labeller(pen, view) {
  /** @type {Box[]} */
  const taken = [];
  pen.font = LABEL_FONT;
  pen.textBaseline = "middle";
  /** @param {string} text @param {number} left @param {number} bottom @param {string} color */
  return (text, left, bottom, color) => {
    const width = Math.ceil(pen.measureText(text).width) + 8;
    const x = Math.round(clamp(left, 0, view.width - width));
    let y = Math.round(clamp(bottom - LABEL_HEIGHT, 0, view.height - LABEL_HEIGHT));
    const collides = (/** @type {Box} */ other) =>
      x < other[0] + other[2] && other[0] < x + width && Math.abs(other[1] - y) < LABEL_HEIGHT;
    for (let other; (other = taken.find(collides));) y = other[1] + LABEL_HEIGHT + 1;
    taken.push([x, y, width, LABEL_HEIGHT]);
    pen.fillStyle = INK;
    pen.fillRect(x - 1, y - 1, width + 2, LABEL_HEIGHT + 2);
    pen.fillStyle = color;
    pen.fillRect(x, y, width, LABEL_HEIGHT);
    pen.fillStyle = INK;
    pen.fillText(text, x + 4, y + LABEL_HEIGHT / 2 + 0.5);
  };
}
