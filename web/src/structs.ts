// The structs of <asset/asset.h>.

import {bool, f32, f64, i32, i64, string, struct, u32} from "./memory.js";

export const vec2 = struct({x: f32, y: f32});
export const rect = struct({x: f32, y: f32, width: f32, height: f32});
export const intRect = struct({x: i32, y: i32, width: i32, height: i32});

export const pageFile = struct({path: string, format: string, crc32: u32});
export const page = struct({
  files: u32, fileCount: i32, width: i32, height: i32, mipmaps: i32, premultiplied: bool,
});
export const sprite = struct({
  width: i32, height: i32, anchor: vec2, pieceCount: i32, boxCount: i32, pointCount: i32,
});
export const pose = struct({
  state: string, clip: string, frame: string, frameId: i32, frameIndex: i32, frameCount: i32,
  facing: i32, anchor: vec2, bounds: rect, boxCount: i32, pointCount: i32, mirrored: bool,
  finished: bool,
});
export const crowdEvent = struct({index: i32, marker: u32});

export const map = struct({
  className: string, properties: u32, tileWidth: i32, tileHeight: i32, layerCount: i32,
  actorLayer: i32, background: u32,
});
export const layer = struct({
  name: string, className: string, properties: u32, kind: i32, objectCount: i32, cells: intRect,
  visible: bool,
});
export const tile = struct({className: string, properties: u32, shapeCount: i32});
export const object = struct({
  name: string, className: string, text: string, properties: u32, points: u32, pointCount: i32,
  id: u32, shape: i32, position: vec2, size: vec2, rotation: f32, tile: u32, visible: bool,
});
export const property = struct({number: f64, name: string, text: string, type: i32});
export const picked = struct({x: i32, y: i32, found: bool, onTop: bool});
export const actor = struct({z: i64, feet: vec2});

const batch = struct({
  indices: u32, indexCount: i32, layer: i32, texture: u32, sourceFactor: u32, targetFactor: u32,
  bilinear: bool,
});
/** Reads only the fourth field of a batch, since a frame may have thousands. */
export const batchTexture = {...batch, read: (address: number): number => u32.read(address + 12)};
export const drawList = struct({
  vertices: u32, batches: u32, vertexCount: i32, batchCount: i32, ambient: u32, lightDivisor: i32,
});
