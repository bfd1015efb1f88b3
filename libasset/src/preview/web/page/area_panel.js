// Lists where the area goes: art and waste, the largest sprites and the largest folders.

import {EMPTY_COLOR, folderCosts, GAP_COLOR, spriteCosts, totalArea, usageOf} from "./area.js";
import {atlas} from "./atlas.js";
import {byId, changeDetector, make, makeButton, makeName} from "./dom.js";
import {countText, dotted, numberText, percentText} from "./format.js";
import {openItem, searchFor} from "./library.js";
import {ACCENT} from "./marks.js";
import {currentMatches} from "./search.js";

/** @typedef {import("./area.js").Cost} Cost */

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

/** @param {string} id @param {Cost[]} entries @param {"area" | "empty"} measure */
function renderRanking(id, entries, measure) {
  const top = entries
    .filter((entry) => entry[measure] > 0)
    .sort((a, b) => b[measure] - a[measure])
    .slice(0, RANKED_ROWS);
  const widest = Math.max(...top.map(({area}) => area));
  byId(id).hidden = top.length === 0;
  byId(id).children[1].replaceChildren(
    ...top.map((entry) => {
      const {name, area, empty, frame} = entry;
      const row = makeButton(
        () => (frame ? openItem(frame) : searchFor(`${name}/`)),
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
  const sprites = allCosts.filter((cost) => cost.regions.every((region) => regions.has(region)));
  renderRanking("largest", sprites, "area");
  renderRanking("emptiest", sprites, "empty");
  renderRanking("folders", folderCosts(sprites), "area");
}
