import {directionIndex, finite, integer, seconds, wrongType} from "./arguments.js";
import {codes, fault} from "./errors.js";
import {Handle, pointerOf} from "./handle.js";
import {readArray, Scratch} from "./memory.js";
import {lists, Sprites} from "./sprites.js";
import * as structs from "./structs.js";
import type {Direction} from "./types.js";
import {check, checkIndex, wasm} from "./wasm.js";

export interface CrowdEvent {
  readonly index: number;
  /** The marker that the member has reached; none when its clip has ended. */
  readonly marker: string | undefined;
}

const maxCapacity = 2 ** 22;
const noEvents: readonly CrowdEvent[] = Object.freeze([]);
const placementScratch = new Scratch();
/** The size of an `asset_placement`, in words of 4 bytes. */
const placementWords = 8;

/**
 * Thousands of animated sprites of one atlas, without machines. A member is an index below `size`,
 * and the arrays say where each is drawn. They stay the same arrays for the crowd's whole life.
 */
export class Crowd extends Handle {
  // Not views of the runtime's memory: its growth would detach those, and writes would be lost.
  /** Of the anchor, in pixels. */
  readonly x: Float32Array;
  readonly y: Float32Array;
  /** Higher is in front. It is rounded down. */
  readonly z: Float64Array;
  /** In degrees, clockwise about the anchor. */
  readonly rotation: Float32Array;
  readonly scaleX: Float32Array;
  readonly scaleY: Float32Array;

  #size = 0;
  readonly #clipIds: ReadonlyMap<string, number>;
  readonly #sprites: Sprites;

  /** `capacity` is the most members that it can have at once. */
  constructor(sprites: Sprites, capacity: number) {
    if (integer(capacity, "capacity") < 0 || capacity > maxCapacity)
      throw wrongType("capacity", `from 0 to ${maxCapacity}`, capacity);
    super(check(wasm._asset_crowd_create(pointerOf(sprites, Sprites, "sprites"))), wasm._asset_crowd_free);
    this.x = new Float32Array(capacity);
    this.y = new Float32Array(capacity);
    this.z = new Float64Array(capacity);
    this.rotation = new Float32Array(capacity);
    this.scaleX = new Float32Array(capacity);
    this.scaleY = new Float32Array(capacity);
    this.#sprites = sprites;
    this.#clipIds = new Map(sprites.clips.map((name, id) => [name, id]));
  }

  get size(): number { return this.#size; }
  get capacity(): number { return this.x.length; }

  /** Adds a member at (0, 0), and returns its index, which is the size before. */
  add(clip: string, facing: Direction = "e"): number {
    if (this.#size === this.capacity)
      throw fault(codes.badCall, "", `the crowd is full; give it a capacity above ${this.capacity}`);
    const index =
      checkIndex(wasm._asset_crowd_add(this.pointer, this.#clipId(clip), directionIndex(facing, "facing")));
    this.x[index] = this.y[index] = this.z[index] = this.rotation[index] = 0;
    this.scaleX[index] = this.scaleY[index] = 1;
    return this.#size++;
  }

  /** The last member takes its index, in the arrays too. */
  remove(index: number): void {
    check(wasm._asset_crowd_remove(this.pointer, integer(index, "index")));
    const last = --this.#size;
    for (const column of [this.x, this.y, this.z, this.rotation, this.scaleX, this.scaleY])
      column.copyWithin(index, last, last + 1);
  }

  /** Starts a clip from its beginning. */
  play(index: number, clip: string): void {
    check(wasm._asset_crowd_play(this.pointer, integer(index, "index"), this.#clipId(clip)));
  }

  face(index: number, direction: Direction): void {
    check(wasm._asset_crowd_face(this.pointer, integer(index, "index"), directionIndex(direction, "direction")));
  }

  /** Multiplies the time that `advance` gives this member. 0 pauses it. */
  setSpeed(index: number, factor: number): void {
    check(wasm._asset_crowd_set_speed(this.pointer, integer(index, "index"), finite(factor, "factor")));
  }

  /** Advances one member without events, so that members do not move in step. */
  skip(index: number, ms: number): void {
    check(wasm._asset_crowd_skip(this.pointer, integer(index, "index"), seconds(ms)));
  }

  /**
   * Lets time pass for all. The events come by falling index, and each member's in the order of
   * time, so a loop over them may remove the members whose clips have ended.
   */
  advance(ms: number): readonly CrowdEvent[] {
    const count = checkIndex(wasm._asset_crowd_advance(this.pointer, seconds(ms)));
    if (count === 0) return noEvents;
    return readArray(structs.crowdEvent, wasm._asset_crowd_events(this.pointer), count)
      .map(({index, marker}) => ({index, marker: marker === 0 ? undefined : wasm.UTF8ToString(marker)}))
      .sort((a, b) => b.index - a.index);
  }

  /** @internal As an array of `asset_placement`, valid until the next call. */
  cPlacements(): number {
    const {x, y, z, rotation, scaleX, scaleY, size} = this;
    const address = placementScratch.reserve(4 * placementWords * size);
    const {HEAPF32: floats, HEAP32: integers} = wasm;
    for (let i = 0, at = address >>> 2; i < size; ++i, at += placementWords) {
      const depth = Math.floor(z[i] ?? NaN);
      if (!(Math.abs(depth) < 2 ** 63)) throw wrongType(`z[${i}]`, "within 64 bits", z[i]);
      floats[at] = x[i] ?? NaN;
      floats[at + 1] = y[i] ?? NaN;
      // The halves of an int64, without a BigInt. A store keeps the low 32 bits.
      integers[at + 2] = depth;
      integers[at + 3] = Math.floor(depth / 2 ** 32);
      floats[at + 4] = rotation[i] ?? NaN;
      floats[at + 5] = scaleX[i] ?? NaN;
      floats[at + 6] = scaleY[i] ?? NaN;
    }
    return address;
  }

  #clipId(clip: string): number {
    // The atlas is asked only for its error, which suggests a name.
    return this.#clipIds.get(clip) ?? this.#sprites.find(lists.clips, clip, "clip");
  }
}
