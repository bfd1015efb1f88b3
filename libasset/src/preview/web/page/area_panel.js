// Lists where the area goes: art and waste, the largest sprites and the largest folders.

import {EMPTY_COLOR, GAP_COLOR, spriteCosts, totalArea, usageOf} from "./area.js";
import {atlas, regionsOf} from "./atlas.js";
import {byId, changeDetector, make, makeButton, makeName} from "./dom.js";
import {countText, dotted, numberText, percentText} from "./format.js";
import {openItem, searchFor} from "./library.js";
import {ACCENT} from "./marks.js";
import {currentMatches} from "./search.js";

/** @typedef {{name: string, area: number, empty: number, open: () => void}} Ranked */

const RANKED_ROWS = 6;
const areaChanged = changeDetector();
/** @type {ReturnType<typeof spriteCosts> | undefined} */
let allCosts;

/** @param {[number, string][]} parts Each has a part of the whole width, and a colour. */
const makeBar = (parts) =>
  make(
    "span",
    "bar",
    ...parts.map(([part, color]) => {
      const segment = make("i", "");
      Object.assign(segment.style, {width: `${100 * part}%`, background: color});
      return segment;
    }),
  );

function renderUsage() {
  const {area, filled} = usageOf(atlas.regions);
  /** @type {[number, string, string][]} */
  const parts = [
    [filled / totalArea, ACCENT, "Art"],
    [(area - filled) / totalArea, EMPTY_COLOR, "Transparent, inside sprites"],
    [Math.max(0, totalArea - area) / totalArea, GAP_COLOR, "Padding and free space"],
  ];
  const formats = [...new Set(atlas.pages.flatMap((page) => page.formats))];
  byId("usage").replaceChildren(
    make("p", "quiet", dotted(countText(totalArea, "texel"), formats.join(", "))),
    makeBar(parts.map(([part, color]) => [part, color])),
    ...parts.map(([part, color, meaning]) => {
      const line = make("p", "legend", make("span", "swatch", meaning), percentText(part));
      line.style.setProperty("--swatch", color);
      return line;
    }),
  );
}

/** @param {string} id @param {Ranked[]} entries @param {"area" | "empty"} measure */
function renderRanking(id, entries, measure) {
  const top = entries
    .filter((entry) => entry[measure] > 0)
    .sort((a, b) => b[measure] - a[measure])
    .slice(0, RANKED_ROWS);
  const widest = Math.max(...top.map(({area}) => area));
  byId(id).hidden = top.length === 0;
  byId(id).children[1].replaceChildren(
    ...top.map((entry) => {
      const {name, area, empty, open} = entry;
      const row = makeButton(
        open,
        "ranked",
        makeName(name),
        make("span", "", numberText(Math.round(entry[measure]))),
        makeBar([
          [(area - empty) / widest, ACCENT],
          [empty / widest, EMPTY_COLOR],
        ]),
      );
      row.title = dotted(
        `${percentText(area / totalArea)} of the pages`,
        `${percentText(empty / area)} transparent`,
      );
      return row;
    }),
  );
}

/**
 * Sums sprites by the first folder in which their names differ.
 * @param {Ranked[]} sprites
 */
function foldersOf(sprites) {
  for (let depth = 1; ; ++depth) {
    /** @type {Map<string, Ranked>} */
    const folders = new Map();
    let goesDeeper = false;
    for (const sprite of sprites) {
      const path = sprite.name.split("/").slice(0, -1);
      if (path.length === 0) continue;
      goesDeeper ||= path.length > depth;
      const name = path.slice(0, depth).join("/");
      const folder = folders.get(name) ?? {
        name,
        area: 0,
        empty: 0,
        open: () => searchFor(`${name}/`),
      };
      folder.area += sprite.area;
      folder.empty += sprite.empty;
      folders.set(name, folder);
    }
    if (folders.size > 1 || !goesDeeper) return folders.size > 1 ? [...folders.values()] : [];
  }
}

/** The rankings cover what the search matches. */
export function renderAreaPanel() {
  const matches = currentMatches();
  if (!areaChanged(matches)) return;
  if (!allCosts) renderUsage();
  allCosts ??= spriteCosts();
  const {regions, filters} = matches;
  byId("matched-area").textContent = filters
    ? `The matches take ${percentText(usageOf(regions).area / totalArea)} of the pages.`
    : "";
  const sprites = allCosts
    .filter(({frame}) => regionsOf(frame).every((region) => regions.has(region)))
    .map(({frame, area, empty}) => ({name: frame.name, area, empty, open: () => openItem(frame)}));
  renderRanking("largest", sprites, "area");
  renderRanking("emptiest", sprites, "empty");
  renderRanking("folders", foldersOf(sprites), "area");
}
