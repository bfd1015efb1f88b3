import {choice, depth, finite, integer, packColor, point, settings, wrongType} from "./arguments.js";
import {type Camera, cCamera} from "./camera.js";
import {Character} from "./character.js";
import {Crowd} from "./crowd.js";
import {drawEffect, type Effect} from "./effects.js";
import {Gpu} from "./gpu.js";
import {Handle, pointerOf} from "./handle.js";
import {Level} from "./level.js";
import {Light} from "./light.js";
import {cRect, cString, filled, readArray, Scratch} from "./memory.js";
import {lists, Sprites, type TextStyle, textStyleNames} from "./sprites.js";
import * as structs from "./structs.js";
import type {Color, Depth, Point, Rect} from "./types.js";
import {check, init, wasm} from "./wasm.js";

const layers = ["color", "light", "highlight", "overlay"] as const;
const blends = ["default", "alpha", "add", "multiply"] as const;
const textOptionNames = [...textStyleNames, "z"] as const;
const characterScratch = new Scratch();

/** A picture is colour times light, then highlight, then overlay. */
export type Layer = (typeof layers)[number];
/** By default the light and highlight layers add, and the others blend by alpha. */
export type Blend = (typeof blends)[number];

export interface Lighting {
  /** The colour of unlit places. */
  ambient: Color;
  /** The light layer has the canvas's size over this, from 1 to 64. */
  divisor?: number;
}

/**
 * Collects a frame in any order, sorts it by z, and draws it with WebGL 2. Positions are pixels of
 * the canvas under the current transform. While the context is lost, it draws nothing.
 */
export class Renderer extends Handle {
  readonly #gpu: Gpu;

  /** `attributes` go to `getContext`. The renderer needs the context for itself. */
  static async create(canvas: HTMLCanvasElement | OffscreenCanvas,
                      attributes: WebGLContextAttributes = {}): Promise<Renderer> {
    if (typeof canvas?.getContext !== "function") throw wrongType("canvas", "a canvas", canvas);
    await init();
    return new Renderer(new Gpu(canvas, attributes));
  }

  private constructor(gpu: Gpu) {
    if (!(gpu instanceof Gpu)) throw new TypeError("a Renderer is made by `await Renderer.create(canvas)`");
    super(check(wasm._asset_frame_create()), closer(gpu));
    this.#gpu = gpu;
  }

  /** The compressed formats that this GPU takes, for `LoadOptions`. */
  get gpuFormats(): readonly string[] { return this.#gpu.formats; }
  get contextLost(): boolean { return this.#gpu.lost; }

  /** Saves, and restores, the transform, colour, layer, blend and sampling. */
  push(): void { check(wasm._asset_frame_push(this.pointer)); }
  pop(): void { check(wasm._asset_frame_pop(this.pointer)); }

  translate(x: number, y: number): void {
    check(wasm._asset_frame_translate(this.pointer, finite(x, "x"), finite(y, "y")));
  }

  /** Clockwise. */
  rotate(degrees: number): void {
    check(wasm._asset_frame_rotate(this.pointer, finite(degrees, "degrees")));
  }

  scale(x: number, y = x): void {
    check(wasm._asset_frame_scale(this.pointer, finite(x, "x"), finite(y, "y")));
  }

  /** From now on, positions are pixels of the level. */
  useCamera(camera: Camera): void {
    check(wasm._asset_frame_use_camera(this.pointer, cCamera(camera)));
  }

  /** Multiplies every pixel. */
  setColor(color: Color): void {
    check(wasm._asset_frame_set_color(this.pointer, packColor(color, "color")));
  }

  setLayer(layer: Layer): void {
    check(wasm._asset_frame_set_layer(this.pointer, choice(layer, layers, "layer")));
  }

  setBlend(blend: Blend): void {
    check(wasm._asset_frame_set_blend(this.pointer, choice(blend, blends, "blend")));
  }

  setSampling(sampling: "nearest" | "bilinear"): void {
    const index = choice(sampling, ["nearest", "bilinear"], "sampling");
    check(wasm._asset_frame_set_bilinear(this.pointer, index === 1));
  }

  /** Turns the light layer on, or with null off, for this frame and later ones. */
  setLighting(lighting: Lighting | null): void {
    const {ambient, divisor = 1}: Lighting =
      lighting === null ? {ambient: [0, 0, 0], divisor: 0} : settings(lighting, ["ambient", "divisor"]);
    check(wasm._asset_frame_set_lighting(this.pointer, packColor(ambient, "ambient"),
                                         integer(divisor, "divisor")));
  }

  /** Draws what the camera sees, with the characters sorted among the tiles. */
  drawLevel(level: Level, camera: Camera, characters: readonly Character[] = []): void {
    if (!Array.isArray(characters)) throw wrongType("characters", "an array", characters);
    const list = characterScratch.reserve(4 * characters.length);
    for (let i = 0; i < characters.length; ++i)
      wasm.HEAPU32[list / 4 + i] = pointerOf(characters[i], Character, "each of characters");
    check(wasm._asset_draw_level(this.pointer, pointerOf(level, Level, "level"), cCamera(camera), list,
                                 characters.length));
  }

  /** Draws a character that is in no level, with its feet at a pixel. */
  drawCharacter(character: Character, x: number, y: number, z: Depth = 0): void {
    check(wasm._asset_draw_character(this.pointer, pointerOf(character, Character, "character"),
                                     finite(x, "x"), finite(y, "y"), depth(z)));
  }

  /** Draws each member where the crowd's arrays put it now. */
  drawCrowd(crowd: Crowd): void {
    check(wasm._asset_draw_crowd(this.pointer, pointerOf(crowd, Crowd, "crowd"), crowd.cPlacements(),
                                 crowd.size));
  }

  /** Puts the top left of a frame's canvas at a pixel. */
  drawSprite(sprites: Sprites, frame: string, x: number, y: number, z: Depth = 0): void {
    check(wasm._asset_draw_sprite(this.pointer, pointerOf(sprites, Sprites, "sprites"),
                                  sprites.find(lists.frames, frame, "frame"), finite(x, "x"),
                                  finite(y, "y"), depth(z)));
  }

  /** Stretches a frame over `rect`, keeping the size of its borders. */
  drawNineSlice(sprites: Sprites, frame: string, rect: Rect, z: Depth = 0): void {
    check(wasm._asset_draw_nine_slice(this.pointer, pointerOf(sprites, Sprites, "sprites"),
                                      sprites.find(lists.frames, frame, "frame"), cRect(rect), depth(z)));
  }

  fillRect(x: number, y: number, width: number, height: number, z: Depth = 0): void {
    check(wasm._asset_draw_rect(this.pointer, finite(x, "x"), finite(y, "y"), finite(width, "width"),
                                finite(height, "height"), depth(z)));
  }

  drawLine(from: Point, to: Point, width: number, z: Depth = 0): void {
    check(wasm._asset_draw_line(this.pointer, point(from, "from").x, from.y, point(to, "to").x, to.y,
                                finite(width, "width"), depth(z)));
  }

  /** (`x`, `y`) is the top of the first line: its left, centre or right, as aligned. */
  drawText(sprites: Sprites, text: string, x: number, y: number, options: TextStyle & {z?: Depth} = {}): void {
    const font = pointerOf(sprites, Sprites, "sprites");
    const style = sprites.cStyle(settings(options, textOptionNames));
    check(wasm._asset_draw_text(this.pointer, font, cString(text, "text"), style, finite(x, "x"),
                                finite(y, "y"), depth(options.z ?? 0)));
  }

  /** Draws on the light layer, which shows once `setLighting` is on. */
  drawLight(light: Light, center: Point, radius: Point, color: Color = [255, 255, 255]): void {
    check(wasm._asset_draw_light(this.pointer, pointerOf(light, Light, "light"), point(center, "center").x,
                                 center.y, point(radius, "radius").x, radius.y, packColor(color, "color")));
  }

  /** Draws a light's shape on the current layer in the current colour, as a glow or a shadow. */
  drawLightShape(light: Light, center: Point, radius: Point, z: Depth = 0): void {
    check(wasm._asset_draw_light_shape(this.pointer, pointerOf(light, Light, "light"),
                                       point(center, "center").x, center.y, point(radius, "radius").x,
                                       radius.y, depth(z)));
  }

  /** The current colour tints it, and its alpha fades it. */
  drawEffect(effect: Effect, z: Depth = 0): void {
    drawEffect(this.pointer, effect, depth(z));
  }

  /** Sorts and batches the frame, and drops it. The next starts with the default settings. */
  finish(): void {
    check(wasm._asset_frame_finish(this.pointer, 0));
  }

  /** Clears the canvas and draws the frame. The next starts with the default settings. */
  render(clearColor: Color = [0, 0, 0]): void {
    const list = filled(structs.drawList, (out) => wasm._asset_frame_finish(this.pointer, out));
    const textureIds = readArray(structs.batchTexture, list.batches, list.batchCount);
    this.#gpu.render(this.pointer, textureIds, packColor(clearColor, "clearColor"));
  }
}

function closer(gpu: Gpu): (frame: number) => void {
  return (frame) => {
    wasm._asset_frame_free(frame);
    gpu.close();
  };
}
