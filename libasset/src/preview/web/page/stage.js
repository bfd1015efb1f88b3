// The large picture and its camera. It shows the sprite or the pages.

import {clipsShowing, framesUsing} from "./atlas.js";
import {byId} from "./dom.js";
import {centerOf, clamp, grown, inSight, lookAt, project, snap, zoomToFit} from "./geometry.js";
import {watchGestures} from "./gestures.js";
import {Layer} from "./layer.js";
import {allPagesBounds, pagesView, regionAt, storedBoundsOf} from "./pages_view.js";
import {choosingInClip, currentSelection} from "./selection.js";
import {spriteView} from "./sprite_view.js";
import {addHistoryEntry, change, state} from "./state.js";

/** @typedef {import("./atlas.js").Box} Box */
/** @typedef {import("./atlas.js").Region} Region */
/** @typedef {import("./geometry.js").Projection} Projection */
/** @typedef {import("./selection.js").Selection} Selection */
/**
 * @typedef {object} StageView
 * @property {["zoom", "panX", "panY"] | ["pagesZoom", "pagesPanX", "pagesPanY"]} cameraKeys
 * @property {(selection: Selection) => Box} boundsOf
 * @property {(layers: typeof stageLayers, view: Projection, selection: Selection,
 *             hovered?: Region) => void} paint
 */

export const ZOOMS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64];
const MIN_ZOOM = 1 / 256;
const MAX_FITTED_ZOOM = 16;
const FITTED_PART = 0.9;
/** How much of the page shows around a frame that is looked up on it. */
const CONTEXT_TEXELS = 24;

const stageElement = byId("stage");
const stageLayers = {
  art: new Layer(byId("art")),
  shade: new Layer(byId("shade")),
  marks: new Layer(byId("marks")),
};
const stageSize = {width: 0, height: 0};
/** @type {Region | undefined} */
let hoveredRegion;

const activeView = () => (state.view === "pages" ? pagesView : spriteView);

/** @param {Box} box */
const fittedZoom = (box) =>
  zoomToFit(box, stageSize.width * FITTED_PART, stageSize.height * FITTED_PART, MAX_FITTED_ZOOM);

function currentCamera() {
  const selection = currentSelection();
  /** @type {Box} */
  const bounds = selection ? activeView().boundsOf(selection) : [0, 0, 1, 1];
  const [stated, panX, panY] = activeView().cameraKeys.map((key) => state[key]);
  const exact = stated > 0 ? clamp(stated, MIN_ZOOM, ZOOMS[ZOOMS.length - 1]) : fittedZoom(bounds);
  const zoom = Number.isInteger(stated) && stated > 0 ? snap(exact) || exact : exact;
  const [x, y] = centerOf(bounds);
  const view = lookAt([x + panX, y + panY], zoom, stageSize.width, stageSize.height);
  return {bounds, view, center: [x + panX, y + panY], nominalZoom: exact, fitted: stated <= 0};
}

/**
 * Keeps the middle of the stage within `bounds`, so the art cannot get lost.
 * @param {Box} bounds @param {number[]} center @param {number} zoom
 */
function setCamera(bounds, center, zoom) {
  const [panX, panY] = centerOf(bounds).map((middle, axis) =>
    clamp(center[axis] - middle, -bounds[2 + axis] / 2, bounds[2 + axis] / 2),
  );
  const keys = activeView().cameraKeys;
  change({[keys[0]]: zoom, [keys[1]]: panX, [keys[2]]: panY});
}

/**
 * Carries what is at `from` to `to`.
 * @param {number[]} from @param {number[]} to
 */
export function moveCamera(from, to, factor = 1) {
  const {bounds, view, center, nominalZoom} = currentCamera();
  const zoom = clamp(
    nominalZoom * factor,
    Math.min(fittedZoom(bounds), 1) / 2,
    ZOOMS[ZOOMS.length - 1],
  );
  const half = [view.width / 2, view.height / 2];
  const shownZoom = factor === 1 ? view.zoom : zoom;
  setCamera(
    bounds,
    center.map(
      (old, axis) =>
        old + (from[axis] - half[axis]) / view.zoom - (to[axis] - half[axis]) / shownZoom,
    ),
    zoom,
  );
}

/** @param {number} zoom 0 fits. */
export function setZoom(zoom) {
  const {bounds, center} = currentCamera();
  setCamera(bounds, zoom > 0 ? center : centerOf(bounds), zoom);
}

/** @param {1 | -1} by */
export function stepZoom(by) {
  const {nominalZoom} = currentCamera();
  const beyond = ZOOMS.filter((zoom) => (zoom / nominalZoom - 1) * by > 0.01);
  if (beyond.length > 0) setZoom(by > 0 ? Math.min(...beyond) : Math.max(...beyond));
}

/** On the pages, brings all of the chosen frames into view. */
export function revealSelection() {
  const selection = currentSelection();
  if (state.view !== "pages" || !selection) return;
  const box = grown(storedBoundsOf(selection.poses), CONTEXT_TEXELS);
  const zoom = fittedZoom(box);
  if (zoom < 1.5 * fittedZoom(allPagesBounds)) setZoom(0);
  else setCamera(allPagesBounds, centerOf(box), zoom);
}

/** On the pages, pans to the current frame if it is out of sight. */
export function followFrame() {
  const selection = currentSelection();
  if (state.view !== "pages" || !selection) return;
  const {view, nominalZoom} = currentCamera();
  const box = storedBoundsOf([selection.pose]);
  if (!inSight(view, project(view, box))) setCamera(allPagesBounds, centerOf(box), nominalZoom);
}

/** @param {string} view */
export function showView(view) {
  if (view !== state.view) addHistoryEntry();
  change({view});
  revealSelection();
}

export const swapViews = () => showView(state.view === "pages" ? "sprite" : "pages");

/**
 * Chooses the frame at a point of the pages, in the present clip if that shows it.
 * @param {number[]} point
 */
function pickFrame(point) {
  const region = state.view === "pages" && regionAt(currentCamera().view, point);
  if (!region) return;
  const frames = framesUsing(region);
  const selection = currentSelection();
  const inClip = [selection?.pose.frame, ...frames].find(
    (frame) =>
      frame &&
      frames.includes(frame) &&
      selection?.clip &&
      clipsShowing(frame).includes(selection.clip),
  );
  if (!inClip && selection?.item !== frames[0]) addHistoryEntry();
  change(inClip ? choosingInClip(inClip, selection?.clip) : choosingInClip(frames[0]));
}

/** @param {() => void} requestRender */
export function setUpStage(requestRender) {
  new ResizeObserver(
    ([
      {
        contentRect: {width, height},
      },
    ]) => {
      Object.assign(stageSize, {width, height});
      requestRender();
    },
  ).observe(stageElement);
  stageElement.ondblclick = () => (state.view === "pages" ? showView("sprite") : setZoom(0));
  watchGestures(stageElement, {
    move: moveCamera,
    tap: pickFrame,
    hover(point) {
      hoveredRegion =
        point && state.view === "pages" ? regionAt(currentCamera().view, point) : undefined;
      stageElement.classList.toggle("over-frame", Boolean(hoveredRegion));
      requestRender();
    },
  });
}

/**
 * Returns the camera.
 * @param {Selection} selection
 */
export function renderStage(selection) {
  const camera = currentCamera();
  activeView().paint(stageLayers, camera.view, selection, hoveredRegion);
  return camera;
}
