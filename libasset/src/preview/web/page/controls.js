// The buttons and menus around the stage.

import {atlas} from "./atlas.js";
import {byId, changeDetector, makeButton, makeName, setPressed} from "./dom.js";
import {togglePause} from "./selection.js";
import {compassCells} from "./sprite_view.js";
import {setZoom, showView, stepZoom, swapViews, ZOOMS} from "./stage.js";
import {BACKDROPS, change, SPEEDS, state} from "./state.js";
import {stepFrame} from "./timeline.js";

/** @typedef {import("./selection.js").Selection} Selection */

const TOGGLES = /** @type {const} */ ([
  "guides",
  "onion",
  "pieces",
  "outlines",
  "waste",
  "details",
]);

const zoomMenu = /** @type {HTMLSelectElement} */ (byId("zoom"));
const speedMenu = /** @type {HTMLSelectElement} */ (byId("speed"));
const controlsChanged = changeDetector();
const compassChanged = changeDetector();
const zoomChanged = changeDetector();

/** @param {number} zoom */
const zoomText = (zoom) => (zoom < 1 ? `${+(100 * zoom).toPrecision(2)}%` : `${+zoom.toFixed(1)}×`);

/** @param {typeof TOGGLES[number]} key */
export const toggle = (key) => change({[key]: !state[key]});

export const nextBackdrop = () =>
  change({backdrop: BACKDROPS[(BACKDROPS.indexOf(state.backdrop) + 1) % BACKDROPS.length]});

export function setUpControls() {
  for (const key of TOGGLES) byId(key).onclick = () => toggle(key);
  byId("pieces").hidden = atlas.frames.every((frame) => frame.quads.length === 1);
  byId("backdrop").onclick = nextBackdrop;
  byId("view-sprite").onclick = () => showView("sprite");
  byId("view-pages").onclick = () => showView("pages");
  byId("inset").onclick = swapViews;
  byId("play").onclick = togglePause;
  byId("previous").onclick = () => stepFrame(-1);
  byId("next").onclick = () => stepFrame(1);
  byId("zoom-out").onclick = () => stepZoom(-1);
  byId("zoom-in").onclick = () => stepZoom(1);
  // The first option shows the present zoom, whatever it is.
  zoomMenu.append(
    Object.assign(new Option("", "now"), {hidden: true}),
    new Option("Fit", "0"),
    ...ZOOMS.map((zoom) => new Option(zoomText(zoom), `${zoom}`)),
  );
  zoomMenu.onchange = () => setZoom(Number(zoomMenu.value));
  speedMenu.append(...SPEEDS.map((speed) => new Option(`${speed}× speed`, `${speed}`)));
  speedMenu.onchange = () => change({speed: Number(speedMenu.value)});
  // A clicked button gives up the focus, so that Space still plays and pauses.
  addEventListener("click", ({detail, target}) => {
    if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
  });
}

/** @param {import("./atlas.js").Clip} clip */
function makeCompass({facings, directional}) {
  const cells = compassCells(facings);
  const buttons = cells.map(({facing: {name, mirrorOf}, reach, column, row}) => {
    const button = makeButton(
      () => change({facing: name, allFacings: false}),
      mirrorOf && "mirrored",
      directional ? name : mirrorOf ? "left" : "right",
    );
    Object.assign(button, {value: name, title: mirrorOf && `The mirror image of ${mirrorOf}`});
    if (directional) button.style.gridArea = `${row + reach + 1} / ${column + reach + 1}`;
    return button;
  });
  if (!directional) return buttons.reverse();
  const all = makeButton(() => change({allFacings: !state.allFacings}), "", "all");
  all.style.gridArea = `${cells[0].reach + 1} / ${cells[0].reach + 1}`;
  return [...buttons, all];
}

/** @param {Selection} selection */
export function renderControls({item, clip, facing}) {
  if (!controlsChanged(state)) return;
  Object.assign(document.body.dataset, {
    backdrop: state.backdrop,
    view: state.view,
    kind: clip ? "clip" : "frame",
  });
  for (const key of TOGGLES) setPressed(byId(key), state[key]);
  for (const view of ["sprite", "pages"]) setPressed(byId(`view-${view}`), state.view === view);
  for (const key of /** @type {const} */ (["paused", "details", "search"])) {
    document.body.classList.toggle(key, Boolean(state[key]));
  }
  byId("play").setAttribute("aria-label", state.paused ? "Play" : "Pause");
  speedMenu.value = `${state.speed}`;

  const compass = byId("compass");
  if (compassChanged(item)) {
    byId("subject").replaceChildren(makeName(item.name));
    compass.replaceChildren(...(clip ? makeCompass(clip) : []));
    compass.classList.toggle("round", Boolean(clip?.directional));
  }
  const pressed = state.allFacings && clip?.directional ? "" : facing?.name;
  compass
    .querySelectorAll("button")
    .forEach((button) => setPressed(button, button.value === pressed));
}

/** @param {{nominalZoom: number, fitted: boolean}} camera */
export function renderZoom({nominalZoom, fitted}) {
  if (!zoomChanged(nominalZoom, fitted)) return;
  zoomMenu.options[0].text = zoomText(nominalZoom);
  zoomMenu.options[1].text = fitted ? `Fit ${zoomText(nominalZoom)}` : "Fit";
  zoomMenu.value = fitted ? "0" : ZOOMS.includes(nominalZoom) ? `${nominalZoom}` : "now";
}
