// The keyboard. page.html lists the keys for the user.

import {nextBackdrop, toggle} from "./controls.js";
import {byId} from "./dom.js";
import {focusSearch, searchFor, setLibraryOpen, stepItem} from "./library.js";
import {currentSelection, togglePause, turn} from "./selection.js";
import {moveCamera, setZoom, stepZoom, swapViews} from "./stage.js";
import {state} from "./state.js";
import {goToStep, stepFrame} from "./timeline.js";

/** @typedef {Record<string, (() => void) | undefined>} KeyTable */

const PAN_STEP_PX = 60;
const ROWS_A_PAGE = 10;

/** @type {KeyTable} */
const LIST_KEYS = {
  ArrowUp: () => stepItem(-1),
  ArrowDown: () => stepItem(1),
  PageUp: () => stepItem(-ROWS_A_PAGE),
  PageDown: () => stepItem(ROWS_A_PAGE),
  Escape: () => (state.search ? searchFor("") : setLibraryOpen(false)),
};

/** @type {KeyTable} */
const SEARCH_KEYS = {...LIST_KEYS, Enter: () => setLibraryOpen(false)};

/** @type {KeyTable} */
const PAGE_KEYS = {
  ...LIST_KEYS,
  ArrowLeft: () => stepFrame(-1),
  ArrowRight: () => stepFrame(1),
  Home: () => goToStep(0),
  End: () => goToStep((currentSelection()?.poses.length ?? 1) - 1),
  " ": togglePause,
  "/": focusSearch,
  "+": () => stepZoom(1),
  "=": () => stepZoom(1),
  "-": () => stepZoom(-1),
  0: () => setZoom(0),
  b: nextBackdrop,
  d: () => turn(1),
  g: () => toggle(state.view === "pages" ? "outlines" : "guides"),
  o: () => toggle("onion"),
  p: swapViews,
  w: () => toggle("waste"),
};

/** @type {KeyTable} */
const SHIFT_KEYS = {
  ArrowLeft: () => moveCamera([0, 0], [PAN_STEP_PX, 0]),
  ArrowRight: () => moveCamera([0, 0], [-PAN_STEP_PX, 0]),
  ArrowUp: () => moveCamera([0, 0], [0, PAN_STEP_PX]),
  ArrowDown: () => moveCamera([0, 0], [0, -PAN_STEP_PX]),
  d: () => turn(-1),
};

/**
 * Leaves to a control the keys that work it.
 * @param {KeyboardEvent} event
 */
function commandFor({key, target, shiftKey}) {
  if (target === byId("search")) return SEARCH_KEYS[key];
  if (target === byId("list") && key === "Enter") return SEARCH_KEYS[key];
  if (target instanceof HTMLSelectElement && /^(ArrowUp|ArrowDown| |Home|End)$/.test(key))
    return undefined;
  if (key === " " && target instanceof Element && target.matches("button, summary"))
    return undefined;
  const name = key.length === 1 ? key.toLowerCase() : key;
  return (shiftKey ? SHIFT_KEYS[name] : undefined) ?? PAGE_KEYS[name];
}

export function setUpKeys() {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    command();
  });
}
