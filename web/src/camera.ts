import {finite, point, wrongType} from "./arguments.js";
import {filled, Scratch} from "./memory.js";
import * as structs from "./structs.js";
import type {Point, Size} from "./types.js";
import {wasm} from "./wasm.js";

const scratch = new Scratch();

/** Chooses which of a level's pixels the screen shows. */
export class Camera {
  /** Read at each use, so a canvas may be resized. */
  screen: Size;
  /** The level's pixel in the middle of the screen. */
  center: Point = {x: 0, y: 0};
  zoom = 1;

  constructor(screen: Size) {
    if (typeof screen?.width !== "number") throw wrongType("screen", "a canvas or {width, height}", screen);
    this.screen = screen;
  }

  /** The level's pixel at a pixel of the canvas. */
  toLevel(pixel: Point): Point {
    const {x, y} = point(pixel, "pixel");
    return filled(structs.vec2, (out) => wasm._asset_camera_to_level(cCamera(this), x, y, out));
  }
}

/** @internal As an `asset_camera`, valid until the next call. */
export function cCamera(camera: Camera): number {
  if (!(camera instanceof Camera)) throw wrongType("camera", "an instance of Camera", camera);
  const {x, y} = point(camera.center, "camera.center");
  const address = scratch.reserve(20);
  wasm.HEAP32[address / 4] = finite(camera.screen.width, "the screen's width");
  wasm.HEAP32[address / 4 + 1] = finite(camera.screen.height, "the screen's height");
  wasm.HEAPF32[address / 4 + 2] = x;
  wasm.HEAPF32[address / 4 + 3] = y;
  wasm.HEAPF32[address / 4 + 4] = finite(camera.zoom, "camera.zoom");
  return address;
}
