// Reads a NAME.atlas.json and draws it on a canvas. docs/atlas-format.md explains each key.

/** @typedef {[number, number]} Pair */
/**
 * @typedef {{page: number, rect: [number, number, number, number], offset: Pair, size: Pair,
 *            rotated?: boolean, flipX?: boolean, flipY?: boolean, anchor?: Pair}} AtlasFrame
 */
/** @typedef {{frame: string, durationMs: number}} ClipStep */
/**
 * @typedef {{frames?: ClipStep[], directions?: Record<string, ClipStep[]>, mode?: string,
 *            reverse?: boolean, repeat?: number, anchor?: Pair}} AtlasClip
 */
/**
 * @typedef {{frames: Record<string, AtlasFrame>, clips: Record<string, AtlasClip>,
 *            images: HTMLImageElement[]}} LoadedAtlas
 */

/** @param {string} url @returns {Promise<LoadedAtlas>} */
export async function loadAtlas(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  const manifest = await response.json();
  if (manifest.format !== "libasset.atlas" || manifest.version !== 1 || manifest.premultiplied) {
    throw new Error(`${url} is not an atlas of version 1 with straight alpha`);
  }
  const images = await Promise.all(manifest.pages.map(async (/** @type {{image: string}} */ page) => {
    const image = new Image();
    image.src = new URL(encodeURIComponent(page.image), response.url).href;
    await image.decode();
    return image;
  }));
  return {frames: manifest.frames, clips: manifest.clips ?? {}, images};
}

/**
 * Draws a frame with its anchor at x, y.
 * @param {CanvasRenderingContext2D} pen @param {LoadedAtlas} atlas @param {string} name
 * @param {number} x @param {number} y @param {AtlasClip} [clip]
 */
export function drawFrame(pen, atlas, name, x, y, clip) {
  const frame = atlas.frames[name];
  const [anchorX, anchorY] = frame.anchor ?? clip?.anchor ?? [frame.size[0] / 2, frame.size[1]];
  const [, , across, down] = frame.rect;
  const [width, height] = frame.rotated ? [down, across] : [across, down];
  pen.save();
  pen.translate(x - anchorX + frame.offset[0] + width / 2, y - anchorY + frame.offset[1] + height / 2);
  pen.scale(frame.flipX ? -1 : 1, frame.flipY ? -1 : 1);
  if (frame.rotated) pen.transform(0, -1, 1, 0, 0, 0);
  pen.drawImage(atlas.images[frame.page], ...frame.rect, -across / 2, -down / 2, across, down);
  pen.restore();
}

/**
 * The name of the frame that a clip shows `timeMs` after its start. A direction that has no art
 * gets the first that has.
 * @param {AtlasClip} clip @param {number} timeMs
 */
export function frameAt(clip, timeMs, direction = "e") {
  const track = clip.frames ?? clip.directions?.[direction] ?? Object.values(clip.directions ?? {})[0];
  const forth = clip.reverse ? [...track].reverse() : track;
  const bounces = clip.mode === "pingpong" && track.length > 1;
  const later = bounces ? [forth.slice(1), forth.slice(0, -1).reverse()] : [forth, forth];
  const passes = clip.repeat || (clip.mode === "once" ? 1 : Infinity);
  if (passes === Infinity) timeMs %= later.flat().reduce((sum, step) => sum + step.durationMs, 0);
  let shown = forth[0];
  for (let pass = 0; pass < passes; ++pass) {
    for (shown of pass === 0 ? forth : later[pass % 2]) {
      if ((timeMs -= shown.durationMs) < 0) return shown.frame;
    }
  }
  return shown.frame;
}
