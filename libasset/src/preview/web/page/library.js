// The search, and the list of clips or frames. Only the rows in sight exist.

import {atlas, clipsShowing, isClip} from "./atlas.js";
import {byId, changeDetector, make, makeName, setPressed} from "./dom.js";
import {countText, dotted, numberText, sizeText} from "./format.js";
import {clamp} from "./geometry.js";
import {Layer} from "./layer.js";
import {currentMatches} from "./search.js";
import {choosing, currentSelection, momentOf} from "./selection.js";
import {artBoundsOf, drawThumbnail} from "./sprites.js";
import {revealSelection, setZoom} from "./stage.js";
import {addHistoryEntry, change, state} from "./state.js";

/** @typedef {import("./atlas.js").Item} Item */

const ROW_HEIGHT_PX = 60;
const THUMBNAIL_PX = 52;

const searchBox = /** @type {HTMLInputElement} */ (byId("search"));
const listElement = byId("list");
const listChanged = changeDetector();
const choiceChanged = changeDetector();
/** @type {ListRow[]} */
const listRows = [];

/** @param {Item} item */
function summaryOf(item) {
  if (!isClip(item))
    return dotted(sizeText(item.size), clipsShowing(item).length > 0 ? "" : "in no clip");
  return dotted(
    countText(item.tracks[0].steps.length, "frame"),
    item.mode,
    item.directional ? countText(item.facings.length, "direction") : "",
  );
}

class ListRow {
  #changed = changeDetector();
  #thumbnail = new Layer(make("canvas", "backdrop"));
  #text = make("div", "");
  element = make("div", "row", this.#thumbnail.canvas, this.#text);

  /** @param {Item[]} items @param {number} position @param {boolean} chosen */
  show(items, position, chosen) {
    const {element} = this;
    const item = items[position];
    if (this.#changed(items, position, chosen)) {
      element.hidden = !item;
      if (!item) return;
      Object.assign(element, {
        id: `row-${position}`,
        title: item.name,
        onclick: () => openItem(item),
      });
      element.style.top = `${position * ROW_HEIGHT_PX}px`;
      element.setAttribute("role", "option");
      element.setAttribute("aria-selected", `${chosen}`);
      element.setAttribute("aria-posinset", `${position + 1}`);
      element.setAttribute("aria-setsize", `${items.length}`);
      this.#text.replaceChildren(makeName(item.name), make("small", "", summaryOf(item)));
    }
    if (!item) return;
    const {pose, poses} = momentOf(item);
    this.#thumbnail.paint({width: THUMBNAIL_PX, height: THUMBNAIL_PX}, [pose], (pen) =>
      drawThumbnail(pen, [1, 1, THUMBNAIL_PX - 2, THUMBNAIL_PX - 2], artBoundsOf(poses), pose),
    );
  }
}

/**
 * On a small screen, the library covers the stage while it is open.
 * @param {boolean} open
 */
export function setLibraryOpen(open) {
  document.body.classList.toggle("library-open", open);
  if (!open) searchBox.blur();
}

export function focusSearch() {
  setLibraryOpen(true);
  searchBox.focus();
  searchBox.select();
}

/** @param {Item} item */
export function openItem(item) {
  if (item !== currentSelection()?.item) addHistoryEntry();
  change(choosing(item));
  revealSelection();
  setLibraryOpen(false);
}

/** @param {number} by Rows down. */
export function stepItem(by) {
  const {listed} = currentMatches();
  const selection = currentSelection();
  if (!selection || listed.length === 0) return;
  const position = listed.indexOf(selection.item);
  change(choosing(listed[position < 0 ? 0 : clamp(position + by, 0, listed.length - 1)]));
  revealSelection();
}

/**
 * The inspector follows the search to its best result.
 * @param {string} search
 */
export function searchFor(search) {
  change({search});
  const matches = currentMatches();
  const {item} = currentSelection() ?? {};
  const best = matches.exact ?? matches.listed[0];
  if (!matches.filters || !best) return;
  if (best !== item) change({...choosing(best), ...(matches.exact ? {} : {list: state.list})});
  if (matches.exact || matches.listed.length === 1) revealSelection();
  else if (state.view === "pages" && state.pagesZoom !== 0) setZoom(0);
}

/** @param {() => void} requestRender */
export function setUpLibrary(requestRender) {
  document.title = byId("title").textContent = atlas.title;
  byId("totals").textContent = dotted(
    countText(atlas.clips.length, "clip"),
    countText(atlas.frames.length, "frame"),
    countText(atlas.pages.length, "page"),
  );
  searchBox.oninput = () => searchFor(searchBox.value);
  byId("list-clips").onclick = () => change({list: ""});
  byId("list-frames").onclick = () => change({list: "frames"});
  byId("open-library").onclick = () => setLibraryOpen(true);
  byId("close-library").onclick = () => setLibraryOpen(false);
  listElement.onscroll = requestRender;
  new ResizeObserver(requestRender).observe(listElement);
}

/** @param {import("./search.js").Matches} matches */
function renderCounts({clips, frames, listed, filters, text}) {
  if (searchBox.value !== text) searchBox.value = text;
  for (const [id, items] of /** @type {const} */ ([
    ["list-clips", clips],
    ["list-frames", frames],
  ])) {
    const tab = /** @type {HTMLButtonElement} */ (byId(id));
    setPressed(tab, listed === items);
    tab.disabled = items.length === 0;
    tab.children[0].textContent = numberText(items.length);
  }
  byId("found").textContent = !filters
    ? ""
    : listed.length === 0
      ? "No name has all of these words."
      : `${countText(clips.length, "clip")} and ${countText(frames.length, "frame")} match`;
  byId("rows").style.height = `${listed.length * ROW_HEIGHT_PX}px`;
}

/** @param {Item | undefined} chosen */
export function renderLibrary(chosen) {
  const matches = currentMatches();
  const {listed} = matches;
  const isNewList = listChanged(listed);
  if (isNewList) renderCounts(matches);
  const height = listElement.clientHeight;
  if (choiceChanged(listed, chosen, height > 0)) {
    const position = chosen ? listed.indexOf(chosen) : -1;
    const top = Math.max(position, 0) * ROW_HEIGHT_PX;
    const {scrollTop} = listElement;
    const nearest = clamp(scrollTop, top + ROW_HEIGHT_PX - height, top);
    const jumps = isNewList || Math.abs(nearest - scrollTop) > ROW_HEIGHT_PX;
    if (position >= 0 || isNewList)
      listElement.scrollTop = jumps ? top - (height - ROW_HEIGHT_PX) / 2 : nearest;
    listElement.setAttribute("aria-activedescendant", position < 0 ? "" : `row-${position}`);
  }
  if (height === 0) return;
  const first = Math.max(0, Math.floor(listElement.scrollTop / ROW_HEIGHT_PX));
  while (listRows.length < height / ROW_HEIGHT_PX + 1) {
    listRows.push(new ListRow());
    byId("rows").append(listRows[listRows.length - 1].element);
  }
  // A row keeps its item for as long as that is in sight.
  for (let position = first; position < first + listRows.length; ++position) {
    listRows[position % listRows.length].show(listed, position, listed[position] === chosen);
  }
}
