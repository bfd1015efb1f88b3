// Finds the clips and frames whose names hold every word of the search.

import {atlas, framesOf, regionsOf} from "./atlas.js";
import {state} from "./state.js";

/** @typedef {import("./atlas.js").Item} Item */

/**
 * Ignores case and accents.
 * @param {string} text
 */
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
const naturalOrder = new Intl.Collator("en", {numeric: true}).compare;

/** @template {Item} Kind @param {Kind[]} items */
function searcherOf(items) {
  const entries = items
    .map((item) => ({item, key: folded(item.name)}))
    .sort((a, b) => naturalOrder(a.item.name, b.item.name));
  return (/** @type {string[]} */ words) =>
    entries.filter(({key}) => words.every((word) => key.includes(word))).map(({item}) => item);
}

const searchClips = searcherOf(atlas.clips);
const searchFrames = searcherOf(atlas.frames);

export class Matches {
  /** @type {Set<import("./atlas.js").Region> | undefined} */
  #regions;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
    const words = folded(text).split(/\s+/).filter(Boolean);
    this.filters = words.length > 0;
    this.clips = searchClips(words);
    this.frames = searchFrames(words);
  }

  /** The regions of the frames that match, and of the clips that do. */
  get regions() {
    this.#regions ??= new Set(
      this.clips
        .flatMap((clip) => clip.tracks.flatMap(framesOf))
        .concat(this.frames)
        .flatMap(regionsOf),
    );
    return this.#regions;
  }

  /**
   * The item whose whole name is the search.
   * @returns {Item | undefined}
   */
  get exact() {
    const name = this.text.trim();
    const named = (/** @type {Item} */ item) => item.name === name;
    return this.clips.find(named) ?? this.frames.find(named);
  }

  /**
   * The items of the list that the user prefers, or else of the other one.
   * @returns {Item[]}
   */
  get listed() {
    const [first, second] =
      state.list === "frames" ? [this.frames, this.clips] : [this.clips, this.frames];
    return first.length > 0 || second.length === 0 ? first : second;
  }
}

let lastMatches = new Matches(state.search);

export function currentMatches() {
  if (lastMatches.text !== state.search) lastMatches = new Matches(state.search);
  return lastMatches;
}
