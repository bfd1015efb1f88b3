// The facts of the chosen clip and of the frame that shows.

import {atlas, clipsShowing, framesUsing, regionsOf, twinsOf} from "./atlas.js";
import {byId, changeDetector, make, makeButton, makeName} from "./dom.js";
import {boxText, countText, dotted, numberText, sizeText, timeText} from "./format.js";
import {guideColor} from "./guides.js";
import {openItem} from "./library.js";
import {durationOf} from "./playback.js";
import {choosingInClip, markersAt} from "./selection.js";
import {revealSelection} from "./stage.js";
import {addHistoryEntry, change} from "./state.js";
import {goToStep} from "./timeline.js";

/** @typedef {import("./atlas.js").Clip} Clip */
/** @typedef {import("./atlas.js").Frame} Frame */
/** @typedef {import("./selection.js").Selection} Selection */
/** @typedef {[Node | string, ...(Node | string)[]]} Fact A term and its value. */

const MAX_LINKS = 6;
const MAX_LISTED_STEPS = 24;
const clipFactsChanged = changeDetector();
const frameFactsChanged = changeDetector();
let pointerIsOnFacts = false;

/**
 * Leaves out the facts that have no value.
 * @param {string} id @param {Fact[]} facts
 */
function showFacts(id, facts) {
  byId(id).replaceChildren(
    ...facts
      .filter(([, value]) => value)
      .flatMap(([term, ...value]) => [make("dt", "", term), make("dd", "", ...value)]),
  );
}

/**
 * @template {{name: string}} Target
 * @param {Target[]} targets @param {(target: Target) => void} follow
 */
function linksTo(targets, follow) {
  const links = targets
    .slice(0, MAX_LINKS)
    .map((target) => makeButton(() => follow(target), "link", target.name));
  const rest = targets.length - links.length;
  return rest > 0 ? [...links, `and ${numberText(rest)} more`] : links;
}

/** @param {Clip} clip @param {import("./atlas.js").Track} track */
function orderText(clip, {lead, cycle, lengthUs}) {
  if (clip.mode !== "pingpong" && !clip.reverse) return "";
  const steps = [...lead, ...cycle];
  const goesOn =
    steps.length > MAX_LISTED_STEPS || (cycle.length > 0 && (lengthUs === 0 || clip.repeat > 3));
  return steps.slice(0, MAX_LISTED_STEPS).join(" ") + (goesOn ? " …" : "");
}

/** @param {Selection} selection @returns {Fact[]} */
function clipFacts({clip, facing, track}) {
  if (!clip || !facing || !track) return [];
  const passes = clip.repeat === 1 ? "1 pass" : `${numberText(clip.repeat)} passes`;
  return [
    ["Name", makeName(clip.name)],
    ["Plays", dotted(clip.mode, clip.reverse ? "reversed" : "", clip.repeat > 0 ? passes : "")],
    ["Order", orderText(clip, track)],
    [
      "Length",
      dotted(countText(track.steps.length, "frame"), timeText(durationOf(track, track.lead))),
    ],
    ["Ends after", track.cycle.length > 0 && track.lengthUs > 0 ? timeText(track.lengthUs) : ""],
    [
      "Facing",
      clip.directional
        ? facing.name + (facing.mirrorOf && `, the mirror image of ${facing.mirrorOf}`)
        : "",
    ],
    [
      "Markers",
      ...clip.markers.map(({name, frame}) =>
        makeButton(() => goToStep(frame), "marker", `${name} #${frame}`),
      ),
    ],
  ];
}

/** @param {Frame} frame @returns {Fact[]} */
function storageFacts(frame) {
  const regions = regionsOf(frame);
  const twins = twinsOf(frame);
  const pages = [...new Set(regions.map(({page}) => atlas.pages[page].name))];
  const shared = regions.filter(
    (region) =>
      framesUsing(region).length > twins.length || region.area < region.rect[2] * region.rect[3],
  ).length;
  return [
    ["Page", pages.join(", ")],
    [
      "Stored",
      dotted(
        regions.length === 1 ? boxText(regions[0].rect) : countText(regions.length, "piece"),
        shared > 0 && regions.length > 1 ? `${shared} shared` : "",
        ...frame.stored,
      ),
    ],
    [
      "Shared with",
      ...linksTo(
        twins.filter((twin) => twin !== frame),
        openItem,
      ),
    ],
  ];
}

/** @param {Selection} selection @returns {Fact[]} */
function frameFacts(selection) {
  const {
    clip,
    track,
    index,
    pose: {frame, anchor},
  } = selection;
  const swatch = (/** @type {string} */ name) => {
    const term = make("span", "swatch", name);
    term.style.setProperty("--swatch", guideColor(name));
    return term;
  };
  const openInClip = (/** @type {Clip} */ other) => {
    addHistoryEntry();
    change(choosingInClip(frame, other));
    revealSelection();
  };
  return [
    ["Name", makeName(frame.name)],
    ["Duration", track ? dotted(timeText(track.steps[index].us), ...markersAt(selection)) : ""],
    ["Canvas", sizeText(frame.size)],
    ["Trimmed", boxText(frame.trimmed)],
    ["Anchor", anchor.join(", ")],
    ["Nine-slice", frame.nineSlice?.join(", ") ?? ""],
    ...storageFacts(frame),
    [
      clip ? "Also in" : "In clips",
      ...linksTo(
        clipsShowing(frame).filter((each) => each !== clip),
        openInClip,
      ),
    ],
    ...frame.boxes.map(({name, box}) => /** @type {Fact} */ ([swatch(name), boxText(box)])),
    ...frame.points.map(({name, point}) => /** @type {Fact} */ ([swatch(name), point.join(", ")])),
  ];
}

export function setUpDetails() {
  // A link that playback replaced between the press and the release would get no click.
  byId("frame-facts").onpointerdown = () => {
    pointerIsOnFacts = true;
  };
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => {
      pointerIsOnFacts = false;
    });
  }
}

/** @param {Selection} selection */
export function renderDetails(selection) {
  if (clipFactsChanged(selection.poses)) showFacts("clip-facts", clipFacts(selection));
  if (!pointerIsOnFacts && frameFactsChanged(selection.pose))
    showFacts("frame-facts", frameFacts(selection));
}
