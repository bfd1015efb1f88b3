// The clock, and the step that a track shows at a time. The order of the steps is the runtime's.

/** @typedef {import("./atlas.js").Track} Track */

/** How long a clip that ends rests on its last frame before it is shown again. */
const REST_US = 700000;

export const clock = {
  timeUs: 0,
  lastMs: NaN,

  /** @param {number} speed 0 while paused. */
  tick(speed) {
    const nowMs = performance.now();
    this.timeUs += Math.round((nowMs - this.lastMs) * 1000 * speed) || 0;
    this.lastMs = speed > 0 ? nowMs : NaN;
  },
};

/** @param {Track} track @param {number[]} order */
export const durationOf = (track, order) =>
  order.reduce((sum, index) => sum + track.steps[index].us, 0);

/** @param {Track} track @param {number} timeUs */
export function indexAt(track, timeUs) {
  const {lead, cycle, lengthUs} = track;
  if (lengthUs > 0) timeUs = Math.min(timeUs % (lengthUs + REST_US), lengthUs - 1);
  const leadUs = durationOf(track, lead);
  const order = timeUs < leadUs ? lead : cycle;
  if (order === cycle) timeUs = (timeUs - leadUs) % durationOf(track, cycle);
  return order.find((index) => (timeUs -= track.steps[index].us) < 0) ?? order[0];
}

/**
 * When the track first shows a step.
 * @param {Track} track @param {number} index
 */
export const startOf = (track, index) =>
  durationOf(track, track.lead.slice(0, track.lead.indexOf(index)));
