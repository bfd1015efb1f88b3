// Moves text, bytes and structs in and out of the runtime's memory.

import {finite, wrongType} from "./arguments.js";
import {codes, fault} from "./errors.js";
import type {Rect} from "./types.js";
import {check, wasm} from "./wasm.js";

function allocate(size: number): number {
  const address = wasm._malloc(size);
  if (address === 0) throw fault(codes.outOfMemory, "", `there is no room for ${size} bytes`);
  return address;
}

/** Memory for one argument. It only grows, so that a frame allocates nothing. */
export class Scratch {
  #address = 0;
  #size = 0;

  /** Discards what it held. */
  reserve(size: number): number {
    if (size > this.#size) {
      const larger = allocate(2 * size);
      wasm._free(this.#address);
      this.#address = larger;
      this.#size = 2 * size;
    }
    return this.#address;
  }
}

const textScratch = new Scratch();
const structScratch = new Scratch();
const maxStructBytes = 128;

/** As a C string, valid until the next call. */
export function cString(text: string, name: string): number {
  if (typeof text !== "string" || text.includes("\0")) throw wrongType(name, "a string without NUL", text);
  const capacity = 3 * text.length + 1;
  const address = textScratch.reserve(capacity);
  wasm.stringToUTF8(text, address, capacity);
  return address;
}

/** Room for one struct, valid until the next call. */
export function structRoom(): number {
  return structScratch.reserve(maxStructBytes);
}

/** As an `asset_rect` in `structRoom`. */
export function cRect(rect: Rect): number {
  if (typeof rect !== "object" || rect === null) throw wrongType("rect", "{x, y, width, height}", rect);
  const address = structRoom();
  wasm.HEAPF32[address / 4] = finite(rect.x, "rect.x");
  wasm.HEAPF32[address / 4 + 1] = finite(rect.y, "rect.y");
  wasm.HEAPF32[address / 4 + 2] = finite(rect.width, "rect.width");
  wasm.HEAPF32[address / 4 + 3] = finite(rect.height, "rect.height");
  return address;
}

export function withBytes<T>(bytes: Uint8Array, use: (address: number, size: number) => T): T {
  const address = allocate(bytes.length + 1);
  try {
    wasm.HEAPU8.set(bytes, address);
    return use(address, bytes.length);
  } finally {
    wasm._free(address);
  }
}

/** A C type as wasm32 lays it out. */
export interface CType<T> {
  readonly size: number;
  readonly alignment: number;
  read(address: number): T;
}

function scalar<T>(size: number, read: (index: number) => T | undefined): CType<T> {
  return {size, alignment: size, read: (address) => read(address / size) as T};
}

export const bool = scalar(1, (i) => wasm.HEAPU8[i] !== 0);
export const i32 = scalar(4, (i) => wasm.HEAP32[i]);
export const u32 = scalar(4, (i) => wasm.HEAPU32[i]);
export const i64 = scalar(8, (i) => wasm.HEAP64[i]);
export const f32 = scalar(4, (i) => wasm.HEAPF32[i]);
export const f64 = scalar(8, (i) => wasm.HEAPF64[i]);
export const string = scalar(4, (i) => wasm.UTF8ToString(u32.read(4 * i)));

/** Takes the fields in the order of their declaration in C. */
export function struct<T extends object>(fields: {[Name in keyof T]: CType<T[Name]>}): CType<T> {
  let end = 0;
  let alignment = 1;
  const placed = Object.entries<CType<unknown>>(fields).map(([name, type]) => {
    const offset = Math.ceil(end / type.alignment) * type.alignment;
    end = offset + type.size;
    alignment = Math.max(alignment, type.alignment);
    return {name, type, offset};
  });
  const read = (address: number): T => {
    const value: Record<string, unknown> = {};
    for (const {name, type, offset} of placed) value[name] = type.read(address + offset);
    return value as T;
  };
  return {size: Math.ceil(end / alignment) * alignment, alignment, read};
}

export function readArray<T>(type: CType<T>, address: number, length: number): T[] {
  return Array.from({length}, (_, i) => type.read(address + i * type.size));
}

/** Calls a C function that fills a struct, or fails with false or NULL. */
export function filled<T>(type: CType<T>, fill: (out: number) => number): T {
  const out = structRoom();
  check(fill(out));
  return type.read(out);
}
