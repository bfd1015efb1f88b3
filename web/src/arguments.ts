// Checks the caller's values, which WebAssembly would silently turn into numbers.

import {type Color, type Depth, type Direction, directions, type Point} from "./types.js";

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (value instanceof Promise) return "a Promise that was not awaited";
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return `an instance of ${value.constructor?.name ?? "Object"}`;
}

export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${wanted}, but is ${describe(value)}`);
}

export function finite(value: number, name: string): number {
  if (!Number.isFinite(value)) throw wrongType(name, "a finite number", value);
  return value;
}

export function integer(value: number, name: string): number {
  if (typeof value !== "number" || (value | 0) !== value)
    throw wrongType(name, "a whole number of 32 bits", value);
  return value;
}

export function flag(value: boolean, name: string): boolean {
  if (typeof value !== "boolean") throw wrongType(name, "true or false", value);
  return value;
}

/** Also refuses keys other than `known`, so that a misspelt option is not ignored. */
export function settings<T extends object>(value: T, known: readonly (keyof T & string)[]): T {
  if (typeof value !== "object" || value === null) throw wrongType("options", "an object", value);
  for (const key of Object.keys(value)) choice(key, known, "an option's name");
  return value;
}

/** Returns the value's index. */
export function choice(value: string, choices: readonly string[], name: string): number {
  const index = choices.indexOf(value);
  if (index < 0) throw wrongType(name, `one of ${choices.join(", ")}`, value);
  return index;
}

export function directionIndex(value: Direction, name: string): number {
  return choice(value === "left" ? "w" : value === "right" ? "e" : value, directions, name);
}

export function seconds(ms: number): number {
  return finite(ms, "the time in ms") / 1000;
}

export function depth(z: Depth): bigint {
  if (z === 0) return 0n;
  const whole = typeof z === "bigint" ? z : BigInt(Math.floor(finite(z, "z")));
  if (BigInt.asIntN(64, whole) !== whole) throw wrongType("z", "within 64 bits", z);
  return whole;
}

/** As 0xRRGGBBAA. */
export function packColor(color: Color, name: string): number {
  if (!Array.isArray(color) || color.length < 3 || color.length > 4)
    throw wrongType(name, "[red, green, blue] or [red, green, blue, alpha]", color);
  let packed = 0;
  for (let i = 0; i < 4; ++i) {
    const channel = color[i] ?? (i === 3 ? 255 : undefined);
    if (typeof channel !== "number" || !(channel >= 0 && channel <= 255))
      throw wrongType(`each channel of ${name}`, "from 0 to 255", channel);
    packed = packed * 256 + Math.round(channel);
  }
  return packed;
}

export function unpackColor(packed: number): [number, number, number, number] {
  return [packed >>> 24, packed >>> 16 & 255, packed >>> 8 & 255, packed & 255];
}

export function point(value: Point, name: string): Point {
  if (!Number.isFinite(value?.x) || !Number.isFinite(value.y))
    throw wrongType(name, "{x, y} with finite numbers", value);
  return value;
}
