// The pixels of every texture. They outlive WebGL's copies, which a lost context takes with it.

import {codes, fault} from "./errors.js";
import {cString, withBytes} from "./memory.js";
import type {Size} from "./types.js";
import {check, wasm} from "./wasm.js";

/** Premultiplied, unless a KTX2 file says otherwise. */
export type Pixels = {bitmap: ImageBitmap} | {rgba: Uint8Array} | {ktx2: Uint8Array};

export interface Texture extends Size {
  readonly name: string;
  readonly mipmaps: number;
  /** None while it loads, and if pages were not wanted. */
  pixels?: Pixels;
}

const byId = new Map<number, Texture>();
let lastId = 0;
/** Counts removals, so that a renderer sees when to look for copies to delete. */
export let removedCount = 0;

export function addTexture(texture: Texture): number {
  byId.set(++lastId, texture);
  return lastId;
}

export function findTexture(id: number): Texture | undefined {
  return byId.get(id);
}

function release(pixels: Pixels | undefined): void {
  if (pixels && "bitmap" in pixels) pixels.bitmap.close();
}

export function fillTexture(id: number, pixels: Pixels): void {
  const texture = byId.get(id);
  if (texture) texture.pixels = pixels;
  else release(pixels);
}

export function removeTexture(id: number): void {
  release(byId.get(id)?.pixels);
  byId.delete(id);
  ++removedCount;
}

export const pictureFormats: readonly string[] = ["png", "png8", "webp", "jpg"];

export interface PageFile extends Size {
  readonly name: string;
  readonly format: string;
  /** 0 if the manifest states none. */
  readonly crc32: number;
  readonly premultiplied: boolean;
}

async function decodePicture(file: PageFile, bytes: Uint8Array<ArrayBuffer>): Promise<ImageBitmap> {
  const bitmap = await createImageBitmap(new Blob([bytes]), {
    premultiplyAlpha: file.premultiplied ? "none" : "premultiply",
    colorSpaceConversion: "none",
  }).catch((cause: unknown) => {
    throw fault(codes.wrongKind, file.name,
                `the browser cannot decode it as ${file.format}; it is damaged, or not a picture`, cause);
  });
  const {width, height} = bitmap;
  if (width === file.width && height === file.height) return bitmap;
  bitmap.close();
  throw fault(codes.pageSizeMismatch, file.name, `the page is ${width} x ${height} px, but its ` +
              `manifest states ${file.width} x ${file.height}; pack the atlas again`);
}

export async function decodePage(file: PageFile, bytes: Uint8Array<ArrayBuffer>): Promise<Pixels> {
  // A PNG's checksum is of its straight pixels, which a browser does not hand out exactly.
  if (file.crc32 !== 0 && !file.format.startsWith("png")) {
    const found = withBytes(bytes, wasm._web_crc32) >>> 0;
    if (found !== file.crc32) {
      throw fault(codes.checksumMismatch, file.name, `the file has the crc32 ${found}, but its ` +
                  `manifest states ${file.crc32}; pack the atlas again`);
    }
  }
  if (pictureFormats.includes(file.format)) return {bitmap: await decodePicture(file, bytes)};
  withBytes(bytes, (address, size) => check(
    wasm._web_check_ktx2(address, size, cString(file.name, "url"), file.width, file.height)));
  return {ktx2: bytes};
}
