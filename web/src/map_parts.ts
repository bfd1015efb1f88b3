// Copies of a map's parts as plain objects.

import {filled, readArray} from "./memory.js";
import * as structs from "./structs.js";
import type {Point, Rect} from "./types.js";
import {checkIndex, wasm} from "./wasm.js";

export type PropertyValue = boolean | number | string;
/** Members of a class are `outer.inner`. A list of several items is an array. */
export type Properties = Readonly<Record<string, PropertyValue | readonly PropertyValue[] | undefined>>;

const shapes = ["rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text", "tile"] as const;
const layerKinds = ["tiles", "objects", "image", "data"] as const;

/** An object of a layer, in cells; or a tile's collision shape, in pixels of the tile's image. */
export interface MapObject extends Rect {
  readonly id: number;
  readonly name: string;
  readonly className: string;
  readonly shape: (typeof shapes)[number];
  /** In degrees, clockwise. */
  readonly rotation: number;
  /** Its outline, relative to the position and already rotated. */
  readonly points: readonly Point[];
  readonly text: string;
  /** The id of a tile object's tile, else 0. The size of a tile object is in pixels. */
  readonly tile: number;
  readonly visible: boolean;
  readonly properties: Properties;
}

export interface MapTile {
  readonly id: number;
  readonly className: string;
  readonly properties: Properties;
  readonly shapes: readonly MapObject[];
}

export interface MapLayer {
  readonly name: string;
  readonly className: string;
  readonly kind: (typeof layerKinds)[number];
  readonly visible: boolean;
  readonly properties: Properties;
}

/** @internal */
export function readProperties(properties: number): Properties {
  // Without a prototype, so that `constructor` and `__proto__` are names like any other.
  const values: Record<string, PropertyValue | PropertyValue[]> = Object.create(null);
  const count = checkIndex(wasm._asset_properties_count(properties));
  for (let i = 0; i < count; ++i) {
    const {name, type, number, text} =
      filled(structs.property, (out) => wasm._asset_properties_get(properties, i, out));
    const value = [number !== 0, number][type] ?? text;
    const earlier = values[name];
    if (Array.isArray(earlier)) earlier.push(value);
    else values[name] = earlier === undefined ? value : [earlier, value];
  }
  return Object.freeze(values);
}

/** @internal */
export function readObject(fill: (out: number) => number): MapObject {
  const {position, size, shape, points, pointCount, properties, ...plain} = filled(structs.object, fill);
  return {
    ...plain, ...position, width: size.x, height: size.y,
    shape: shapes[shape] as MapObject["shape"],
    points: readArray(structs.vec2, points, pointCount),
    properties: readProperties(properties),
  };
}

/** @internal */
export function readTile(level: number, id: number): MapTile {
  const tile = filled(structs.tile, (out) => wasm._asset_level_tile(level, id, out));
  return Object.freeze({
    id, className: tile.className, properties: readProperties(tile.properties),
    shapes: Array.from({length: tile.shapeCount}, (_, i) =>
      readObject((out) => wasm._asset_level_tile_shape(level, id, i, out))),
  });
}

/** @internal */
export function readLayer(level: number, index: number): MapLayer {
  const {name, className, kind, visible, properties} =
    filled(structs.layer, (out) => wasm._asset_level_layer(level, index, out));
  return {
    name, className, visible, kind: layerKinds[kind] as MapLayer["kind"],
    properties: readProperties(properties),
  };
}
