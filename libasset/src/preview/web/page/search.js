// Finds the clips and frames whose names hold every word of the search.

import {atlas, framesOf} from "./atlas.js";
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

/**
 * 0 if a name has the word on its own, 1 if it has a word that starts so, and else 2.
 * @param {string} spaced @param {string} word Both have passed `spacedWords`.
 */
const looseness = (spaced, word) =>
  spaced.includes(word) ? 0 : spaced.includes(word.trimEnd()) ? 1 : 2;

/** @param {string} text */
const spacedWords = (text) => ` ${(text.match(/\p{L}+|\p{N}+/gu) ?? []).join(" ")} `;

/**
 * Returns a search that lists the closest matches first, and equal ones by name.
 * @template {Item} Kind @param {Kind[]} items
 */
function searcherOf(items) {
  const entries = [...items]
    .sort((a, b) => naturalOrder(a.name, b.name))
    .map((item) => ({item, key: folded(item.name), spaced: spacedWords(folded(item.name))}));
  return (/** @type {string[]} */ words) => {
    const wanted = words.map(spacedWords);
    return entries
      .filter(({key}) => words.every((word) => key.includes(word)))
      .map(({item, spaced}) => ({
        item,
        rank: wanted.reduce((sum, word) => sum + looseness(spaced, word), 0),
      }))
      .sort((a, b) => a.rank - b.rank)
      .map(({item}) => item);
  };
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
    if (this.#regions) return this.#regions;
    const regions = (this.#regions = new Set());
    const include = (/** @type {import("./atlas.js").Frame} */ frame) => {
      for (const {region} of frame.quads) regions.add(atlas.regions[region]);
    };
    this.frames.forEach(include);
    for (const clip of this.clips)
      for (const track of clip.tracks) framesOf(track).forEach(include);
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
