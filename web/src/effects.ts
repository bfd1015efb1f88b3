// An effect distorts what is behind it. Lengths follow the current transform, and `strength` and
// `haze` are the largest displacement of a pixel.

import {choice, finite, integer, packColor, point, seconds, settings} from "./arguments.js";
import {cRect} from "./memory.js";
import type {Color, Point, Rect} from "./types.js";
import {check, wasm} from "./wasm.js";

/** A ring like a ripple. Let the radius grow and the strength fade. */
export interface Shockwave {
  kind: "shockwave";
  center: Point;
  radius: number;
  width?: number;
  strength?: number;
}

/** An uneven pane with a bevelled rim and a sheen. */
export interface Glass {
  kind: "glass";
  rect: Rect;
  bevel?: number;
  strength?: number;
}

/** Flames that stand on the bottom of `rect`, in shimmering air. They repeat after 4 s. */
export interface Fire {
  kind: "fire";
  rect: Rect;
  timeMs: number;
  haze?: number;
  seed?: number;
  color?: Color;
}

export type Effect = Shockwave | Glass | Fire;

/** @internal */
export function drawEffect(frame: number, effect: Effect, z: bigint): void {
  choice(effect?.kind, ["shockwave", "glass", "fire"], "the effect's kind");
  if (effect.kind === "shockwave") {
    const {center, radius, width = 48, strength = 5} =
      settings(effect, ["kind", "center", "radius", "width", "strength"]);
    const {x, y} = point(center, "center");
    check(wasm._asset_draw_shockwave(frame, x, y, finite(radius, "radius"), finite(width, "width"),
                                     finite(strength, "strength"), z));
  } else if (effect.kind === "glass") {
    const {rect, bevel = 8, strength = 6} = settings(effect, ["kind", "rect", "bevel", "strength"]);
    check(wasm._asset_draw_glass(frame, cRect(rect), finite(bevel, "bevel"), finite(strength, "strength"), z));
  } else {
    const {rect, timeMs, haze = 3, seed = 0, color = [255, 115, 25]} =
      settings(effect, ["kind", "rect", "timeMs", "haze", "seed", "color"]);
    check(wasm._asset_draw_fire(frame, cRect(rect), seconds(timeMs), finite(haze, "haze"),
                                integer(seed, "seed"), packColor(color, "color"), z));
  }
}
