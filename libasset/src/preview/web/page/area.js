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
 * A sprite or a folder, with its texels and the transparent ones among them.
 * @typedef {{name: string, area: number, empty: number, frame?: Frame}} Cost
 */
/** @typedef {Cost & {regions: Region[], folders: string[]}} SpriteCost */

/**
 * Each distinct sprite, the largest first. Sprites that share a piece divide it, so the areas add
 * up to that of the regions.
 * @returns {SpriteCost[]}
 */
export function spriteCosts() {
  const sharers = new Map(
    atlas.regions.map((region) => [region, framesUsing(region).filter(isFirstTwin).length]),
  );
  const costs = atlas.frames.filter(isFirstTwin).map((frame) => {
    const {name} = frame;
    const folders = [...name.matchAll(/\//g)].map(({index}) => name.slice(0, index));
    const cost = {name, frame, folders, regions: [...new Set(regionsOf(frame))], area: 0, empty: 0};
    for (const region of cost.regions) {
      const share = 1 / (sharers.get(region) ?? 1);
      cost.area += share * region.area;
      cost.empty += share * (region.area - region.filled);
    }
    return cost;
  });
  return costs.sort((a, b) => b.area - a.area);
}

/**
 * Sums sprites by the first folder in which their names differ.
 * @param {SpriteCost[]} sprites @returns {Cost[]}
 */
export function folderCosts(sprites) {
  const filed = sprites.filter(({folders}) => folders.length > 0);
  for (let depth = 0; filed.some(({folders}) => folders.length > depth); ++depth) {
    /** @type {Map<string, Cost>} */
    const sums = new Map();
    for (const {folders, area, empty} of filed) {
      const name = folders[Math.min(depth, folders.length - 1)];
      const sum = sums.get(name) ?? {name, area: 0, empty: 0};
      sum.area += area;
      sum.empty += empty;
      sums.set(name, sum);
    }
    if (sums.size > 1) return [...sums.values()];
  }
  return [];
}
