// Where the area of the pages goes.

import {atlas, framesUsing, regionsOf, twinsOf} from "./atlas.js";

/** @typedef {import("./atlas.js").Frame} Frame */
/** @typedef {import("./atlas.js").Region} Region */

export const GAP_COLOR = "#e0564a";
export const EMPTY_COLOR = "#e3a93c";

export const totalArea = atlas.pages.reduce((sum, {size}) => sum + size[0] * size[1], 0);

/**
 * The texels that regions take, and how many of them hold art.
 * @param {Iterable<Region>} regions
 */
export function usageOf(regions) {
  const usage = {area: 0, filled: 0};
  for (const region of regions) {
    usage.area += region.area;
    usage.filled += region.filled;
  }
  return usage;
}

/** @param {Frame} frame */
const isFirstTwin = (frame) => twinsOf(frame)[0] === frame;

/**
 * Each distinct sprite with its texels, and the transparent ones among them. Sprites that share a
 * piece divide it, so the areas add up to that of the regions.
 */
export function spriteCosts() {
  const sharers = new Map(
    atlas.regions.map((region) => [region, framesUsing(region).filter(isFirstTwin).length]),
  );
  return atlas.frames.filter(isFirstTwin).map((frame) => {
    const cost = {frame, area: 0, empty: 0};
    for (const region of new Set(regionsOf(frame))) {
      const share = 1 / (sharers.get(region) ?? 1);
      cost.area += share * region.area;
      cost.empty += share * (region.area - region.filled);
    }
    return cost;
  });
}
