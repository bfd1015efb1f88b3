import {finite, flag, integer, point, seconds, settings, unpackColor} from "./arguments.js";
import {Handle, pointerOf} from "./handle.js";
import {Load, type LoadOptions, loadOptionNames} from "./loading.js";
import {
  type MapLayer, type MapObject, type MapTile, type Properties, readLayer, readObject, readProperties,
  readTile,
} from "./map_parts.js";
import {cString, filled, i32, u32} from "./memory.js";
import {Sprites} from "./sprites.js";
import * as structs from "./structs.js";
import type {Color, Point, Rect, Size} from "./types.js";
import {check, checkIndex, wasm} from "./wasm.js";

/** A layer's name, its `group/name`, or its index in `Level.layers`. */
export type LayerKey = string | number;

/** A baked map with its art, from `loadLevel`. Positions are in cells. Edits show in the next frame. */
export class Level extends Handle {
  readonly className: string;
  readonly properties: Properties;
  /** In pixels. One step of height is half a tile's height. */
  readonly tileSize: Size;
  /** The colour to clear the screen to. */
  readonly background: Color;
  /** The names, from back to front. */
  readonly layers: readonly string[];
  /** The index of the layer that characters stand on. */
  readonly actorLayer: number;
  readonly #holdsTiles: readonly boolean[];
  readonly #tiles = new Map<number, MapTile>();

  /** @internal */
  constructor(pointer: number) {
    super(pointer, wasm._asset_level_free);
    const map = filled(structs.map, (out) => wasm._asset_level_map(pointer, out));
    const layers = Array.from({length: map.layerCount}, (_, i) => readLayer(pointer, i));
    this.className = map.className;
    this.properties = readProperties(map.properties);
    this.tileSize = {width: map.tileWidth, height: map.tileHeight};
    this.background = unpackColor(map.background);
    this.layers = layers.map(({name}) => name);
    this.actorLayer = map.actorLayer;
    this.#holdsTiles = layers.map(({kind}) => kind === "tiles");
  }

  /** Lets time pass for animated tiles and drifting layers. */
  advance(ms: number): void {
    check(wasm._asset_level_advance(this.pointer, seconds(ms)));
  }

  /** The pixels that it draws. Visits every cell. */
  bounds(): Rect {
    return filled(structs.rect, (out) => wasm._asset_level_bounds(this.pointer, out));
  }

  layer(layer: LayerKey): MapLayer {
    return readLayer(this.pointer, this.#indexOf(layer));
  }

  showLayer(layer: LayerKey, visible: boolean): void {
    check(wasm._asset_level_show_layer(this.pointer, this.#indexOf(layer), flag(visible, "visible")));
  }

  /** The cells that a layer's ground covers. */
  cells(layer: LayerKey): Rect {
    return this.#layerAt(this.#indexOf(layer)).cells;
  }

  objects(layer: LayerKey): MapObject[] {
    const index = this.#indexOf(layer);
    return Array.from({length: this.#layerAt(index).objectCount}, (_, i) =>
      readObject((out) => wasm._asset_level_object(this.pointer, index, i, out)));
  }

  /** `object` is an index into `objects(layer)`. */
  showObject(layer: LayerKey, object: number, visible: boolean): void {
    check(wasm._asset_level_show_object(this.pointer, this.#indexOf(layer), integer(object, "object"),
                                        flag(visible, "visible")));
  }

  /** The tile's id, or a data layer's number; 0 for an empty cell and outside the map. */
  cell(layer: LayerKey, x: number, y: number): number {
    return filled(u32, (out) =>
      wasm._asset_level_cell(this.pointer, this.#indexOf(layer), integer(x, "x"), integer(y, "y"), out));
  }

  tileAt(layer: LayerKey, x: number, y: number): MapTile | undefined {
    const index = this.#indexOf(layer);
    const id = this.cell(index, x, y);
    return id !== 0 && this.#holdsTiles[index] ? this.tile(id) : undefined;
  }

  tile(id: number): MapTile {
    const level = this.pointer;
    const tile = this.#tiles.get(id) ?? readTile(level, integer(id, "id"));
    this.#tiles.set(id, tile);
    return tile;
  }

  /** Without a tile, or with 0, it empties the cell. */
  setCell(layer: LayerKey, x: number, y: number, tileId?: number | null): void {
    check(wasm._asset_level_set_cell(this.pointer, this.#indexOf(layer), integer(x, "x"),
                                     integer(y, "y"), integer(tileId ?? 0, "tileId")));
  }

  /** The greatest height under a footprint; 0 outside the map. */
  heightUnder(position: Point, radius = 0): number {
    const {x, y} = point(position, "position");
    return filled(i32, (out) => wasm._asset_level_height(this.pointer, x, y, finite(radius, "radius"), out));
  }

  setHeight(x: number, y: number, height: number): void {
    check(wasm._asset_level_set_height(this.pointer, integer(x, "x"), integer(y, "y"),
                                       integer(height, "height")));
  }

  /** The level's pixel on the ground at a position, such as a character. */
  pixelOf(position: Point): Point {
    const {x, y} = point(position, "position");
    return filled(structs.vec2, (out) => wasm._asset_level_pixel_of(this.pointer, x, y, out));
  }

  /** The change of position that moves something by these pixels over flat ground. */
  toCells(pixels: Point): Point {
    const {x, y} = point(pixels, "pixels");
    return filled(structs.vec2, (out) => wasm._asset_level_to_cells(this.pointer, x, y, out));
  }

  /** The cell that is seen at a pixel of the level. `onTop` is false on the cliff below it. */
  pick(pixel: Point): (Point & {readonly onTop: boolean}) | undefined {
    const {x, y} = point(pixel, "pixel");
    const {found, ...cell} = filled(structs.picked, (out) => wasm._asset_level_pick(this.pointer, x, y, out));
    return found ? cell : undefined;
  }

  /**
   * Where the last `drawLevel` put the character of that index. `z - 1n` and `z + 1n` are free for a
   * shadow or a weapon.
   */
  actor(index: number): {readonly feet: Point; readonly z: bigint} {
    return filled(structs.actor, (out) => wasm._asset_level_actor(this.pointer, integer(index, "index"), out));
  }

  #indexOf(layer: LayerKey): number {
    if (typeof layer === "number") return integer(layer, "layer");
    return checkIndex(wasm._asset_level_find_layer(this.pointer, cString(layer, "layer")));
  }

  #layerAt(index: number) {
    return filled(structs.layer, (out) => wasm._asset_level_layer(this.pointer, index, out));
  }
}

export interface LevelOptions extends LoadOptions {
  /** The map's atlas, if it is loaded already, so that the maps of a world share its textures. */
  tiles?: Sprites;
}

/** Loads a `*.map.json`, with its depth tables and its atlas. */
export async function loadLevel(url: string | URL, options: LevelOptions = {}): Promise<Level> {
  const {tiles} = settings(options, [...loadOptionNames, "tiles"]);
  return new Level(await new Load(url, options).open(
    (loader, path) => wasm._asset_level_load(
      loader, path, tiles === undefined ? 0 : pointerOf(tiles, Sprites, "tiles")),
    (level) => wasm._asset_level_free(level)));
}
