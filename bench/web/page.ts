// What race.py calls in the page.

import {loadSprites} from "libasset";
import * as PIXI from "pixi.js";
import {type PixiClips, type RunFrame, characters, crowd, pixi} from "./sides.js";
import {Walkers, screenPx} from "./walkers.js";

const gpuCalls = ["bufferData", "bufferSubData", "clear", "drawElements", "drawArrays"];
const sides: Record<string, {canvas: HTMLCanvasElement; walkers: Walkers; runFrame: RunFrame}> = {};

/** Loads `stem`'s manifest and its export for PixiJS. Returns the number of clips in use. */
export async function prepare(stem: string, count: number): Promise<number> {
  PIXI.TextureStyle.defaultOptions.scaleMode = "nearest";
  const art = await loadSprites(`${stem}.atlas.json`);
  const sheet = await PIXI.Assets.load<PIXI.Spritesheet>(`${stem}.pixi.json`);
  const {clips} = sheet.data as unknown as {clips: PixiClips};
  // A clip with directions has other names in the export, and is left out.
  const loops = art.clips.filter((name) => clips[name]?.loop);
  const add = async (name: string,
                     make: (canvas: HTMLCanvasElement, walkers: Walkers) => Promise<RunFrame>) => {
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = screenPx;
    const walkers = new Walkers(count, loops);
    sides[name] = {canvas, walkers, runFrame: await make(canvas, walkers)};
  };
  await add("crowd", (canvas, walkers) => crowd(canvas, walkers, art));
  await add("characters", (canvas, walkers) => characters(canvas, walkers, art));
  await add("pixi", (canvas, walkers) => pixi(canvas, walkers, sheet, clips));
  return loops.length;
}

/** Runs frames while the WebGL calls that upload or draw do nothing. */
export function runWithoutGpu(name: string, frames: number): void {
  const {canvas, runFrame} = sides[name];
  const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
  for (const call of gpuCalls) Reflect.set(gl, call, () => {});
  for (let i = 0; i < frames; ++i) runFrame();
  for (const call of gpuCalls) Reflect.deleteProperty(gl, call);
}

/** Runs a frame in full, and returns its picture as a data URL. */
export function runWithGpu(name: string): string {
  const {canvas, walkers, runFrame} = sides[name];
  walkers.breaksTies = true;
  runFrame();
  walkers.breaksTies = false;
  return canvas.toDataURL();
}
