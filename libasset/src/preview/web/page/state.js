// All that the user has chosen. Every part of the page is drawn from it, and it is kept in the
// address, so a reload, Back and a link all restore it.

export const BACKDROPS = ["dark", "light", "magenta"];
export const SPEEDS = [0.1, 0.25, 0.5, 1, 2];

const DEFAULTS = {
  clip: "",
  frame: "",
  facing: "",
  allFacings: false,
  paused: matchMedia("(prefers-reduced-motion: reduce)").matches,
  at: 0,
  speed: 1,
  search: "",
  list: "",
  view: "sprite",
  // A zoom of 0 fits. The pans are in texels, from the middle of what the view shows.
  zoom: 0,
  panX: 0,
  panY: 0,
  pagesZoom: 0,
  pagesPanX: 0,
  pagesPanY: 0,
  backdrop: "dark",
  guides: true,
  onion: false,
  pieces: false,
  outlines: true,
  waste: false,
  details: false,
};

/** @typedef {typeof DEFAULTS} State */

/** @type {Record<string, unknown[] | undefined>} */
const CHOICES = {backdrop: BACKDROPS, speed: SPEEDS, list: ["clips", "frames"], view: ["pages"]};

// Safari allows a page 100 changes of its address in 30 s, so a long drag is written less often.
const ADDRESS_BURST = 20;
const ADDRESS_INTERVAL_MS = 400;
let addressCredit = ADDRESS_BURST;
let addressIsStale = false;
let onChange = () => {};

/** @type {Readonly<State>} */
export let state = readAddress();

function readAddress() {
  const stated = new URLSearchParams(location.hash.slice(1));
  const entries = Object.entries(DEFAULTS).map(([key, usual]) => {
    const text = stated.get(key);
    if (text === null) return [key, usual];
    const value =
      typeof usual === "string" ? text : typeof usual === "number" ? +text : text === "1";
    const valid = CHOICES[key]?.includes(value) ?? (typeof value !== "number" || isFinite(value));
    return [key, valid ? value : usual];
  });
  return /** @type {State} */ (Object.fromEntries(entries));
}

function addressOfState() {
  const stated = new URLSearchParams();
  for (const [key, value] of Object.entries(state)) {
    if (value === DEFAULTS[/** @type {keyof State} */ (key)]) continue;
    stated.set(key, typeof value === "string" ? value : `${+Number(value).toPrecision(6)}`);
  }
  return `${location.href.split("#")[0]}#${stated.toString().replace(/%2F/g, "/")}`;
}

function writeAddress() {
  history.replaceState(null, "", addressOfState());
  addressIsStale = false;
  --addressCredit;
}

/** @param {Partial<State>} patch */
export function change(patch) {
  state = {...state, ...patch};
  addressIsStale = true;
  if (addressCredit > 0) writeAddress();
  onChange();
}

/** Makes Back return to the present state, whatever changes next. */
export function addHistoryEntry() {
  if (addressIsStale) writeAddress();
  history.pushState(null, "", location.href);
}

/** @param {() => void} listener */
export function watchState(listener) {
  onChange = listener;
  addEventListener("popstate", () => {
    state = readAddress();
    addressIsStale = false;
    onChange();
  });
  setInterval(() => {
    addressCredit = Math.min(addressCredit + 1, ADDRESS_BURST);
    if (addressIsStale) writeAddress();
  }, ADDRESS_INTERVAL_MS);
}
