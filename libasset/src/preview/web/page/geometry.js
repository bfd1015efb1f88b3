// Boxes, and the view of them on a canvas.

/** @typedef {import("./atlas.js").Box} Box */
/**
 * A canvas of `width` by `height` shows the origin at `x`, `y`, and a texel as `zoom` wide. All are
 * in CSS pixels.
 * @typedef {{width: number, height: number, x: number, y: number, zoom: number}} Projection
 */

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/**
 * Rounds CSS pixels to device pixels.
 * @param {number} px
 */
export const snap = (px) => Math.round(px * devicePixelRatio) / devicePixelRatio;

/** @param {Box[]} boxes @returns {Box} */
export function boundsOf(boxes) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y, width, height] of boxes) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return boxes.length > 0 ? [left, top, right - left, bottom - top] : [0, 0, 0, 0];
}

/** @param {Box} box @param {number} margin @returns {Box} */
export const grown = ([x, y, width, height], margin) => [
  x - margin,
  y - margin,
  width + 2 * margin,
  height + 2 * margin,
];

/** @param {Box} box */
export const centerOf = ([x, y, width, height]) => [x + width / 2, y + height / 2];

/** @param {Projection} view @param {Box} box @returns {Box} */
export const project = (view, [x, y, width, height]) => [
  snap(view.x + x * view.zoom),
  snap(view.y + y * view.zoom),
  width * view.zoom,
  height * view.zoom,
];

/** @param {Projection} view @param {Box} projected */
export const inSight = (view, [x, y, width, height]) =>
  x < view.width && y < view.height && x + width > 0 && y + height > 0;

/**
 * The largest zoom at which `box` fits. An enlarged texel gets whole device pixels, which keeps
 * pixel art even.
 * @param {Box} box @param {number} width @param {number} height @param {number} maxZoom
 */
export function zoomToFit(box, width, height, maxZoom) {
  const zoom = Math.min(Math.max(width, 1) / box[2], Math.max(height, 1) / box[3], maxZoom);
  return zoom < 1 ? zoom : Math.floor(zoom * devicePixelRatio) / devicePixelRatio;
}

/**
 * @param {number[]} center @param {number} zoom @param {number} width @param {number} height
 * @returns {Projection}
 */
export const lookAt = ([x, y], zoom, width, height) => ({
  width,
  height,
  zoom,
  x: snap(width / 2 - x * zoom),
  y: snap(height / 2 - y * zoom),
});
