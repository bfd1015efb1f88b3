// Shows the atlas that atlas_html.cpp puts in the page. Names reach the document only as text nodes.
"use strict";

/** @typedef {[number, number]} Pair */
/** @typedef {[number, number, number, number]} Box */
/** @typedef {{name: string, size: Pair, png: string}} Page */
/**
 * @typedef {{name: string, page: number, rect: Box, trimmed: Box, size: Pair, rotated: boolean,
 *            flipX: boolean, flipY: boolean, boxes: Box[], points: Pair[]}} AtlasFrame
 */
/** @typedef {{frame: number, us: number, anchor: Pair}} Step */
/**
 * @typedef {{name: string, mode: string, reverse: boolean, repeat: number,
 *            tracks: {direction: string, steps: Step[]}[],
 *            markers: {name: string, frame: number}[]}} Clip
 */
/** @typedef {{title: string, pages: Page[], frames: AtlasFrame[], clips: Clip[]}} Atlas */

/** How long a clip that ends rests on its last frame before it is shown again. */
const REST_US = 700000;
const STAGE_MARGIN_PX = 8;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const control = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {number} count @param {string} noun */
const countOf = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {Atlas} */
const atlas = JSON.parse(byId("atlas").textContent ?? "");
const images = atlas.pages.map((page) =>
  Object.assign(new Image(), {src: `data:image/png;base64,${page.png}`, alt: page.name}));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent @param {Tag} tag
 */
function add(parent, tag, className = "", text = "") {
  const element = parent.appendChild(document.createElement(tag));
  if (className) element.className = className;
  element.textContent = text;
  return element;
}

/** @param {Element} parent @param {string} tag @param {Record<string, string | number>} attributes */
function addSvg(parent, tag, attributes = {}) {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * The position in `steps` that the clip shows at `timeUs`.
 * @param {Clip} clip @param {Step[]} steps @param {number} timeUs
 */
function indexAt(clip, steps, timeUs) {
  const forth = [...steps.keys()];
  if (clip.reverse) forth.reverse();
  const bounces = clip.mode === "pingpong" && steps.length > 1;
  const odd = bounces ? forth.slice(0, -1).reverse() : forth;
  const even = bounces ? forth.slice(1) : forth;
  /** @param {number[]} pass */
  const length = (pass) => pass.reduce((sum, index) => sum + steps[index].us, 0);

  const passes = clip.repeat || (clip.mode === "once" ? 1 : 0);
  if (passes > 0) {
    const total = length(forth) + Math.floor(passes / 2) * length(odd) +
      Math.floor((passes - 1) / 2) * length(even);
    timeUs = Math.min(timeUs % (total + REST_US), total - 1);
  }
  let order = forth;
  if (timeUs >= length(forth)) {
    order = odd.concat(even);
    timeUs = (timeUs - length(forth)) % length(order);
  }
  return order.find((index) => (timeUs -= steps[index].us) < 0) ?? order[0];
}

/**
 * Around all of a clip's texels and its anchor, which is at 0, 0.
 * @param {Clip} clip
 */
function extentOf(clip) {
  let [left, top, right, bottom] = [0, 0, 0, 0];
  for (const {frame, anchor} of clip.tracks.flatMap((track) => track.steps)) {
    const [x, y, width, height] = atlas.frames[frame].trimmed;
    left = Math.min(left, x - anchor[0]);
    top = Math.min(top, y - anchor[1]);
    right = Math.max(right, x + width - anchor[0]);
    bottom = Math.max(bottom, y + height - anchor[1]);
  }
  return {x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top};
}

/**
 * Draws a frame on its canvas.
 * @param {CanvasRenderingContext2D} pen @param {AtlasFrame} frame
 */
function drawFrame(pen, frame) {
  const [x, y, width, height] = frame.trimmed;
  const [, , across, down] = frame.rect;
  pen.save();
  pen.translate(x + width / 2, y + height / 2);
  pen.scale(frame.flipX ? -1 : 1, frame.flipY ? -1 : 1);
  if (frame.rotated) pen.transform(0, -1, 1, 0, 0, 0);
  pen.drawImage(images[frame.page], ...frame.rect, -across / 2, -down / 2, across, down);
  pen.restore();
}

/** @param {CanvasRenderingContext2D} pen @param {Step} step @param {number} pixel In canvas units. */
function drawGuides(pen, step, pixel) {
  const frame = atlas.frames[step.frame];
  /** @param {Pair} point */
  const cross = ([x, y]) => {
    pen.fillRect(x - 7 * pixel, y - pixel, 14 * pixel, 2 * pixel);
    pen.fillRect(x - pixel, y - 7 * pixel, 2 * pixel, 14 * pixel);
  };
  pen.lineWidth = pixel;
  pen.strokeStyle = "#9aa2b8";
  pen.strokeRect(0, 0, ...frame.size);
  pen.strokeStyle = pen.fillStyle = "#ffc857";
  for (const box of frame.boxes) pen.strokeRect(...box);
  frame.points.forEach(cross);
  pen.fillStyle = "#ff3d7f";
  cross(step.anchor);
}

class ClipCard {
  /** @param {Clip} clip */
  constructor(clip) {
    this.clip = clip;
    this.extent = extentOf(clip);
    this.steps = clip.tracks[0].steps;
    /** The frame on the stage, or -1 when it must be drawn again. */
    this.shown = -1;
    /** The frame that the pointer holds on the timeline, or -1. */
    this.held = -1;
    this.element = add(byId("clips"), "figure");
    this.stage = add(this.element, "canvas");
    this.timeline = add(this.element, "div", "timeline");
    this.timeline.onpointerleave = () => { this.held = -1; };
    const caption = add(this.element, "figcaption");
    if (clip.tracks[0].direction) {
      const choice = add(caption, "select");
      choice.setAttribute("aria-label", "Direction");
      for (const track of clip.tracks) add(choice, "option", "", track.direction);
      choice.onchange = () => this.showTrack(choice.selectedIndex);
    }
    add(caption, "h3", "", clip.name);
    this.details = add(caption, "p");
    const markers = clip.markers.map((marker) => `${marker.name} at ${marker.frame}`);
    add(caption, "p", "markers", markers.join(", "));
    this.showTrack(0);
  }

  /** @param {number} track */
  showTrack(track) {
    const {clip} = this;
    this.steps = clip.tracks[track].steps;
    this.shown = this.held = -1;
    this.timeline.textContent = "";
    this.steps.forEach((step, index) => {
      const marked = clip.markers.some((marker) => marker.frame === index);
      const segment = add(this.timeline, "span", marked ? "marked" : "");
      segment.style.flexGrow = String(step.us);
      segment.title = `${index}: ${atlas.frames[step.frame].name}, ${step.us / 1000} ms`;
      segment.onpointerenter = () => { this.held = index; };
    });
    const totalUs = this.steps.reduce((sum, step) => sum + step.us, 0);
    const mode = clip.mode + (clip.reverse ? ", reversed" : "") +
      (clip.repeat ? ` \u00d7 ${clip.repeat}` : "");
    this.details.textContent =
      [mode, countOf(this.steps.length, "frame"), `${totalUs / 1000} ms`].join(" \u00b7 ");
  }

  /** @param {number} timeUs */
  update(timeUs) {
    const index = this.held >= 0 ? this.held : indexAt(this.clip, this.steps, timeUs);
    if (index === this.shown) return;
    this.shown = index;
    this.timeline.querySelector(".current")?.classList.remove("current");
    this.timeline.children[index].classList.add("current");
    this.draw(this.steps[index]);
  }

  /** @param {Step} step */
  draw(step) {
    const {stage, extent} = this;
    stage.width = Math.round(stage.clientWidth * devicePixelRatio);
    stage.height = Math.round(stage.clientHeight * devicePixelRatio);
    const fit = Math.min(3, (stage.clientWidth - 2 * STAGE_MARGIN_PX) / extent.width,
      (stage.clientHeight - 2 * STAGE_MARGIN_PX) / extent.height);
    const wanted = (Number(control("zoom").value) || fit) * devicePixelRatio;
    // Whole device pixels keep pixel art even.
    const zoom = wanted >= 1 ? Math.floor(wanted) : wanted;
    const side = control("mirror").checked ? -1 : 1;
    const pen = stage.getContext("2d");
    if (!pen) return;
    pen.imageSmoothingEnabled = zoom < 1;
    pen.setTransform(side * zoom, 0, 0, zoom,
      Math.round(stage.width / 2 - side * zoom * (extent.x + step.anchor[0])),
      Math.round(stage.height / 2 - zoom * (extent.y + step.anchor[1])));
    drawFrame(pen, atlas.frames[step.frame]);
    if (control("anchors").checked) drawGuides(pen, step, devicePixelRatio / zoom);
  }

  /** Gives the stage's memory back while it is out of sight. */
  release() {
    this.stage.width = this.stage.height = 0;
    this.shown = -1;
  }
}

class PageCard {
  /** @param {Page} page @param {number} number */
  constructor(page, number) {
    const frames = atlas.frames.filter((frame) => frame.page === number);
    const figure = add(byId("pages"), "figure");
    const caption = add(figure, "figcaption");
    add(caption, "h3", "", page.name);
    add(caption, "p", "", `${page.size.join(" \u00d7 ")} px \u00b7 ${countOf(frames.length, "frame")}`);
    this.width = page.size[0];
    this.sheet = add(add(figure, "div", "scroller"), "div", "sheet");
    this.sheet.append(images[number]);
    const overlay = addSvg(this.sheet, "svg", {viewBox: `0 0 ${page.size.join(" ")}`});

    // Frames that share texels share an outline.
    /** @type {Map<string, {outline: Element, names: string[]}>} */
    this.places = new Map();
    for (const {name, rect} of frames) {
      const [x, y, width, height] = rect;
      const place = this.places.get(rect.join()) ??
        {outline: addSvg(overlay, "rect", {x, y, width, height}), names: /** @type {string[]} */ ([])};
      place.names.push(name);
      this.places.set(rect.join(), place);
    }
    for (const [rect, {outline, names}] of this.places) {
      addSvg(outline, "title").textContent = `${names.join("\n")}\n[${rect}]`;
    }
  }

  /** @param {string} filter In lower case. */
  refresh(filter) {
    const fit = (byId("pages").clientWidth - 2) / this.width;
    const zoom = Number(control("zoom").value) || (fit >= 1 ? Math.min(3, Math.floor(fit)) : fit);
    this.sheet.style.width = `${this.width * zoom}px`;
    this.sheet.classList.toggle("enlarged", zoom >= 1);
    for (const {outline, names} of this.places.values()) {
      const found = filter !== "" && names.some((name) => name.toLowerCase().includes(filter));
      outline.classList.toggle("found", found);
    }
  }
}

/**
 * Animates the cards that are in sight.
 * @param {ClipCard[]} cards
 */
function play(cards) {
  /** @type {Map<Element, ClipCard>} */
  const cardOf = new Map(cards.map((card) => [card.element, card]));
  /** @type {Set<ClipCard>} */
  const inSight = new Set();
  const observer = new IntersectionObserver((entries) => {
    for (const entry of entries) {
      const card = /** @type {ClipCard} */ (cardOf.get(entry.target));
      if (entry.isIntersecting) inSight.add(card);
      else if (inSight.delete(card)) card.release();
    }
  }, {rootMargin: "200px"});
  for (const card of cards) observer.observe(card.element);

  let timeUs = 0;
  let lastMs = performance.now();
  const tick = () => {
    const nowMs = performance.now();
    if (!control("pause").checked) {
      timeUs += Math.round((nowMs - lastMs) * 1000 * Number(control("speed").value));
    }
    lastMs = nowMs;
    for (const card of inSight) card.update(timeUs);
    requestAnimationFrame(tick);
  };
  tick();
}

function main() {
  document.title = byId("title").textContent = atlas.title;
  byId("totals").textContent = [countOf(atlas.clips.length, "clip"),
    countOf(atlas.frames.length, "frame"), countOf(atlas.pages.length, "page")].join(" \u00b7 ");
  byId("clips-heading").hidden = atlas.clips.length === 0;
  control("pause").checked = matchMedia("(prefers-reduced-motion: reduce)").matches;

  const clips = atlas.clips.map((clip) => new ClipCard(clip));
  const pages = atlas.pages.map((page, number) => new PageCard(page, number));
  const refresh = () => {
    const filter = control("filter").value.toLowerCase();
    document.body.dataset.backdrop = control("backdrop").value;
    for (const card of clips) {
      card.element.hidden = !card.clip.name.toLowerCase().includes(filter);
      card.shown = -1;
    }
    for (const page of pages) page.refresh(filter);
  };
  byId("controls").oninput = window.onresize = window.onload = refresh;
  refresh();
  play(clips);
}

main();
