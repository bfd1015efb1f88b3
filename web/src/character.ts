import {directionIndex, finite, flag, packColor, seconds, settings, unpackColor} from "./arguments.js";
import {Handle, pointerOf} from "./handle.js";
import {Machine} from "./machine.js";
import {cString, type CType, filled, structRoom} from "./memory.js";
import {Sprites} from "./sprites.js";
import * as structs from "./structs.js";
import {type Color, type Direction, directions, type Point, type Rect} from "./types.js";
import {check, checkIndex, wasm} from "./wasm.js";

export interface CharacterOptions {
  /** The name of a machine of the atlas's recipe, or one that was loaded. By default, the only one. */
  machine?: string | Machine;
  /** With a loaded machine: goes before the name of each state's clip. */
  clipPrefix?: string;
  /** Plays this clip, without a machine. */
  clip?: string;
  facing?: Direction;
}

/** What a character shows: all that another engine needs to draw it. */
export interface Pose {
  readonly clip: string;
  /** The frame's name, which is the same in every export of the atlas. */
  readonly frame: string;
  /** Within the clip. */
  readonly frameIndex: number;
  readonly frameCount: number;
  /** The point of the frame's canvas that is at the feet, in pixels. */
  readonly anchor: Point;
  /** The same in fractions of the canvas, as Phaser's origin and PixiJS's anchor are. */
  readonly origin: Point;
  /** Left and right change places about the anchor. */
  readonly mirrored: boolean;
  /** The clip has ended, and holds its last frame. */
  readonly finished: boolean;
  /** The pixels that it covers, from the feet. */
  readonly bounds: Rect;
}

const noSignals: readonly string[] = Object.freeze([]);

function create(sprites: Sprites, options: CharacterOptions): number {
  const art = pointerOf(sprites, Sprites, "sprites");
  const {machine, clipPrefix, clip, facing = "e"} =
    settings(options, ["machine", "clipPrefix", "clip", "facing"]);
  const direction = directionIndex(facing, "facing");
  if (clip !== undefined && machine !== undefined)
    throw new TypeError("a character takes a clip or a machine, but not both");
  if (typeof machine === "object") {
    return wasm._asset_character_with_machine(art, pointerOf(machine, Machine, "machine"),
                                              cString(clipPrefix ?? "", "clipPrefix"), direction);
  }
  if (clipPrefix !== undefined) throw new TypeError("clipPrefix needs a machine from loadMachine");
  if (clip !== undefined) return wasm._asset_character_with_clip(art, cString(clip, "clip"), direction);
  const call = () => wasm._asset_character_create(art, cString(machine ?? "", "machine"), direction);
  return sprites.load ? sprites.load.attempt(call) : call();
}

/** An animated sprite with a position, driven by a machine or playing single clips. */
export class Character extends Handle {
  #x = 0;
  #y = 0;
  #liftPx = 0;
  #radius = 0.25;
  #scale = 1;
  #color = 0xffffffff;

  constructor(sprites: Sprites, options: CharacterOptions = {}) {
    super(check(create(sprites, options)), wasm._asset_character_free);
  }

  /** In the level's cells. */
  get x(): number { return this.#x; }
  set x(value: number) { this.#place(finite(value, "x"), this.#y, this.#liftPx); }
  get y(): number { return this.#y; }
  set y(value: number) { this.#place(this.#x, finite(value, "y"), this.#liftPx); }
  /** Above the ground, as in a jump. */
  get liftPx(): number { return this.#liftPx; }
  set liftPx(value: number) { this.#place(this.#x, this.#y, finite(value, "liftPx")); }

  /** Half the side of its footprint, in cells. */
  get radius(): number { return this.#radius; }
  set radius(value: number) {
    check(wasm._asset_character_set_radius(this.pointer, finite(value, "radius")));
    this.#radius = value;
  }

  get scale(): number { return this.#scale; }
  set scale(value: number) {
    check(wasm._asset_character_set_scale(this.pointer, finite(value, "scale")));
    this.#scale = value;
  }

  /** Multiplies its pixels. */
  get color(): Color { return unpackColor(this.#color); }
  set color(value: Color) {
    const packed = packColor(value, "color");
    check(wasm._asset_character_set_color(this.pointer, packed));
    this.#color = packed;
  }

  /** Multiplies the time that `advance` is given. */
  get speed(): number { return wasm._web_character_speed(this.pointer); }
  set speed(value: number) {
    check(wasm._asset_character_set_speed(this.pointer, finite(value, "speed")));
  }

  /** A paused character still takes events. */
  get paused(): boolean { return wasm._web_character_paused(this.pointer) !== 0; }
  set paused(value: boolean) {
    check(wasm._asset_character_set_paused(this.pointer, flag(value, "paused")));
  }

  /** Sends an event to the machine, and returns the signals that it causes. */
  send(event: string, direction?: Direction): readonly string[] {
    const index = direction === undefined ? -1 : directionIndex(direction, "direction");
    return this.#signals(wasm._asset_character_send(this.pointer, cString(event, "event"), index));
  }

  /** Lets time pass, and returns the machine's signals; without a machine, the clip's markers. */
  advance(ms: number): readonly string[] {
    return this.#signals(wasm._asset_character_advance(this.pointer, seconds(ms)));
  }

  isSet(flagName: string): boolean {
    return checkIndex(wasm._asset_character_is_set(this.pointer, cString(flagName, "flag"))) === 1;
  }

  hasTag(tag: string): boolean {
    return checkIndex(wasm._asset_character_has_tag(this.pointer, cString(tag, "tag"))) === 1;
  }

  /** Switches to a clip, unless it is the current one. This ends the machine, if there is one. */
  play(clip: string): void {
    check(wasm._asset_character_play(this.pointer, cString(clip, "clip")));
  }

  /** Starts the clip again. Does nothing with a machine. */
  restart(): void {
    check(wasm._asset_character_restart(this.pointer));
  }

  /** Turns a character that has no machine. A machine turns only on events. */
  face(direction: Direction): void {
    check(wasm._asset_character_face(this.pointer, directionIndex(direction, "direction")));
  }

  /** The machine's state; without a machine, the clip's name. */
  get state(): string { return this.#shown().state; }
  get facing(): Direction { return directions[this.#shown().facing] as Direction; }

  get pose(): Pose {
    const {clip, frame, frameIndex, frameCount, anchor, mirrored, finished, bounds} = this.#shown();
    const origin = filled(structs.vec2, (out) => wasm._web_character_origin(this.pointer, out));
    return {clip, frame, frameIndex, frameCount, anchor, origin, mirrored, finished, bounds};
  }

  /** The frame's boxes, in pixels from the feet, as drawn: mirrored, scaled and lifted. */
  get boxes(): (Rect & {readonly name: string})[] {
    return this.#named(this.#shown().boxCount, wasm._asset_character_box, structs.rect);
  }

  /** The frame's points, likewise. */
  get points(): (Point & {readonly name: string})[] {
    return this.#named(this.#shown().pointCount, wasm._asset_character_point, structs.vec2);
  }

  /** The state of its animation as one line of JSON, which native games read too. */
  save(): string {
    return wasm.UTF8ToString(check(wasm._asset_character_save(this.pointer)));
  }

  /** Takes the save of a character that also had a machine, or also had none. */
  restore(saved: string): void {
    check(wasm._asset_character_restore(this.pointer, cString(saved, "saved")));
  }

  #place(x: number, y: number, liftPx: number): void {
    check(wasm._asset_character_set_position(this.pointer, x, y, liftPx));
    this.#x = x;
    this.#y = y;
    this.#liftPx = liftPx;
  }

  #shown() {
    return filled(structs.pose, (out) => wasm._asset_character_pose(this.pointer, out));
  }

  #signals(count: number): readonly string[] {
    if (checkIndex(count) === 0) return noSignals;
    return Array.from({length: count}, (_, i) =>
      wasm.UTF8ToString(wasm._asset_character_signal(this.pointer, i)));
  }

  #named<T>(count: number, get: (character: number, index: number, out: number) => number,
            type: CType<T>): (T & {name: string})[] {
    return Array.from({length: count}, (_, i) => {
      const out = structRoom();
      return {name: wasm.UTF8ToString(check(get(this.pointer, i, out))), ...type.read(out)};
    });
  }
}

/** The nearest direction to a movement on the screen; none for no movement. */
export function directionOf(x: number, y: number): Direction | undefined {
  return directions[wasm._asset_direction_of(finite(x, "x"), finite(y, "y"))];
}
