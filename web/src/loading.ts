// The runtime reads files at once, and the web gives them later. So a load is tried, the file that
// it missed is fetched, and it is tried again. Pages are fetched beside that.

import type {Host} from "emscripten-runtime";
import {flag, wrongType} from "./arguments.js";
import {absoluteUrl, download, type Fetch, nameOf} from "./download.js";
import {codes, fault} from "./errors.js";
import {cString, readArray, withBytes} from "./memory.js";
import * as structs from "./structs.js";
import {addTexture, decodePage, fillTexture, pictureFormats, removeTexture} from "./textures.js";
import {check, init, lastError, wasm} from "./wasm.js";

export interface LoadOptions {
  /** False leaves the pages alone, for a game that draws with another engine. False in Node. */
  pages?: boolean;
  /** The compressed formats that pages may be loaded in: pass `renderer.gpuFormats`. */
  gpuFormats?: readonly string[];
  /** Gets each file in place of the browser's `fetch`. */
  fetch?: Fetch;
}

/** @internal */
export const loadOptionNames = ["pages", "gpuFormats", "fetch"] as const;

let loader = 0;
let current: Load | undefined;

const host: Host = {
  read: (path, file) => current?.read(wasm.UTF8ToString(path), file) ?? false,
  loadPage: (page) => current?.addPage(page) ?? 0,
  createTexture: (pixels, width, height) => addTexture({
    name: "", width, height, mipmaps: 0,
    pixels: {rgba: wasm.HEAPU8.slice(pixels, pixels + 4 * width * height)},
  }),
  destroyTexture: removeTexture,
};

/** @internal The `asset_loader` of all handles. */
export async function sharedLoader(): Promise<number> {
  await init();
  wasm.host = host;
  return loader ||= check(wasm._web_loader_create());
}

/** @internal One file with all that it names. The runtime sees the decoded path of each URL. */
export class Load {
  readonly #url: URL;
  readonly #path: string;
  readonly #fetch: Fetch | undefined;
  /** None if pages are not wanted. */
  readonly #formats: readonly string[] | undefined;
  readonly #files = new Map<string, Uint8Array>();
  readonly #pages: Promise<void>[] = [];
  #missed: string | undefined;
  #thrown: unknown;

  constructor(url: string | URL, options: LoadOptions) {
    const {pages = "createImageBitmap" in globalThis, gpuFormats = [], fetch} = options;
    if (!Array.isArray(gpuFormats)) throw wrongType("gpuFormats", "an array", gpuFormats);
    if (fetch !== undefined && typeof fetch !== "function") throw wrongType("fetch", "a function", fetch);
    this.#url = absoluteUrl(url);
    this.#path = this.#url.pathname.replace(/(%[0-9a-f]{2})+/gi, (escaped) =>
      new URLSearchParams(`=${escaped}`).get("") ?? escaped);
    this.#fetch = fetch;
    this.#formats = flag(pages, "pages") ? [...pictureFormats, ...gpuFormats] : undefined;
  }

  /** Loads the file by a C function. `loadMore` gets the result, which a failure destroys. */
  async open(create: (loader: number, path: number) => number, destroy: (pointer: number) => void,
             loadMore?: (pointer: number) => Promise<void>): Promise<number> {
    const [shared] = await Promise.all([sharedLoader(), this.#get(this.#path)]);
    const pointer = await this.retry(() => create(shared, cString(this.#path, "url")));
    this.#files.clear();
    try {
      await Promise.all(this.#pages.splice(0));
      await loadMore?.(pointer);
      return pointer;
    } catch (error) {
      destroy(pointer);
      throw error;
    }
  }

  /** Calls a C function that fails with NULL, until it misses no file. */
  async retry(call: () => number): Promise<number> {
    for (;;) {
      const result = this.attempt(call);
      if (result !== 0) return result;
      if (this.#missed === undefined) throw lastError();
      await this.#get(this.#missed);
    }
  }

  /** Calls a C function, which may read the files that have been fetched. */
  attempt(call: () => number): number {
    this.#missed = this.#thrown = undefined;
    current = this; // oxlint-disable-line no-this-alias
    try {
      const result = call();
      if (this.#thrown) throw this.#thrown;
      return result;
    } finally {
      current = undefined;
    }
  }

  read(path: string, file: number): boolean {
    const bytes = this.#files.get(path);
    if (!bytes) {
      this.#missed ??= path;
      return false;
    }
    try {
      return withBytes(bytes, (address, size) => wasm._asset_file_append(file, address, size)) !== 0;
    } catch (error) {
      this.#thrown = error; // It must not unwind the C++ that called.
      return false;
    }
  }

  addPage(address: number): number {
    const page = structs.page.read(address);
    const files = readArray(structs.pageFile, page.files, page.fileCount);
    const name = nameOf(this.#url);
    const id = addTexture({name, width: page.width, height: page.height, mipmaps: page.mipmaps});
    const formats = this.#formats;
    if (!formats) return id;
    const loaded = (async () => {
      const file = files.find(({format}) => formats.includes(format));
      if (!file) {
        throw fault(codes.decoderMissing, name, `a page is only in ${files.map((each) => each.format).join(", ")}; ` +
                    "add png to --format, or pass gpuFormats if the renderer has one of them");
      }
      const url = this.#urlOf(file.path);
      const bytes = await download(url, this.#fetch);
      fillTexture(id, await decodePage({...page, ...file, name: nameOf(url)}, bytes));
    })();
    // If the load fails for another reason, nobody waits for this.
    loaded.catch(() => undefined);
    this.#pages.push(loaded);
    return id;
  }

  async #get(path: string): Promise<void> {
    this.#files.set(path, await download(this.#urlOf(path), this.#fetch));
  }

  /** Keeps the query, which may hold a version or a token. */
  #urlOf(path: string): URL {
    if (path === this.#path) return this.#url;
    if (!this.#url.pathname.startsWith("/")) {
      throw fault(codes.fileMissing, `${this.#url.protocol} URL`,
                  "it has no folder for the files that it names; serve them all from one folder");
    }
    const url = new URL(this.#url);
    // A server may tell an escape from its character, so the folder stays as the game spelled it.
    const folder = this.#path.slice(0, this.#path.lastIndexOf("/") + 1);
    const spelled = path.startsWith(folder) ? /^.*(\/|%2f)/i.exec(url.pathname)?.[0] : undefined;
    url.pathname = (spelled ?? "") + path.slice(spelled ? folder.length : 0).replace(/[%\\\t\n\r]/g, encodeURIComponent);
    return url;
  }
}
