// A canvas's WebGL context, and the runtime's OpenGL backend in it.

import {unpackColor} from "./arguments.js";
import {codes, fault} from "./errors.js";
import {cString, withBytes} from "./memory.js";
import {findTexture, removedCount, type Texture} from "./textures.js";
import {check, wasm} from "./wasm.js";

const blockFormats = ["bc1", "bc3", "bc7", "astc", "astc5x5", "astc6x6", "astc8x8", "astc10x10", "astc12x12"];
const blockExtensions =
  ["WEBGL_compressed_texture_s3tc", "EXT_texture_compression_bptc", "WEBGL_compressed_texture_astc"];

export class Gpu {
  readonly #gl: WebGL2RenderingContext;
  /** Emscripten's handle of the context, and native/gpu.cpp's. Both are 0 from a loss to the next frame. */
  #context = 0;
  #backend = 0;
  readonly #uploaded = new Set<number>();
  #removedCount = 0;
  readonly formats: readonly string[];

  readonly #onLost = (event: Event): void => {
    event.preventDefault(); // Asks the browser to restore it.
    this.#disconnect();
  };

  constructor(canvas: HTMLCanvasElement | OffscreenCanvas, attributes: WebGLContextAttributes) {
    const gl = canvas.getContext("webgl2", {antialias: false, depth: false, ...attributes});
    if (!gl) {
      throw fault(codes.openglMissing, "", "the canvas gives no WebGL 2 context; the browser has " +
                  "none, or the canvas has a context of another kind");
    }
    this.#gl = gl as WebGL2RenderingContext;
    let formats: string[] = [];
    this.#unlessLost(() => {
      formats = blockFormats.filter((name) => wasm._web_gpu_supports(this.#backend, cString(name, "format")));
    });
    this.formats = formats;
    canvas.addEventListener("webglcontextlost", this.#onLost);
  }

  get lost(): boolean {
    return this.#gl.isContextLost();
  }

  close(): void {
    this.#gl.canvas.removeEventListener("webglcontextlost", this.#onLost);
    this.#disconnect();
  }

  /** Draws a finished `asset_frame`, whose batches use these textures. */
  render(frame: number, textureIds: Iterable<number>, clearColor: number): void {
    this.#unlessLost(() => {
      const gl = this.#gl;
      this.#dropRemoved();
      for (const id of textureIds) {
        if (id !== 0 && !this.#uploaded.has(id)) this.#upload(id);
      }
      const [red, green, blue, alpha] = unpackColor(clearColor);
      const premultiplier = alpha / 255 / 255;
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
      gl.clearColor(red * premultiplier, green * premultiplier, blue * premultiplier, alpha / 255);
      gl.clear(gl.COLOR_BUFFER_BIT);
      check(wasm._web_gpu_render(this.#backend, frame));
    });
  }

  /** Runs `work` with a backend in the current context. A context may be lost during any call. */
  #unlessLost(work: () => void): void {
    if (this.lost) return;
    try {
      this.#context ||= wasm.GL.registerContext(this.#gl, {majorVersion: 2});
      wasm.GL.makeContextCurrent(this.#context);
      if (this.#backend === 0) {
        for (const name of blockExtensions) this.#gl.getExtension(name);
        this.#backend = check(wasm._web_gpu_create());
      }
      work();
    } catch (error) {
      if (!this.lost) throw error;
    }
  }

  #disconnect(): void {
    if (this.#context === 0) return;
    wasm.GL.makeContextCurrent(this.#context);
    wasm._web_gpu_free(this.#backend);
    wasm.GL.deleteContext(this.#context);
    this.#context = this.#backend = 0;
    this.#uploaded.clear();
  }

  #dropRemoved(): void {
    if (this.#removedCount === removedCount) return;
    this.#removedCount = removedCount;
    for (const id of this.#uploaded) {
      if (findTexture(id)) continue;
      wasm._web_gpu_drop(this.#backend, id);
      this.#uploaded.delete(id);
    }
  }

  #upload(id: number): void {
    const texture = findTexture(id);
    if (!texture) throw fault(codes.badCall, "", "art was freed after it was drawn, and before render()");
    const {pixels} = texture;
    if (!pixels) throw fault(codes.badCall, texture.name, "it is drawn, but was loaded with `pages: false`");
    if ("ktx2" in pixels) {
      withBytes(pixels.ktx2, (address, size) =>
        check(wasm._web_gpu_upload_ktx2(this.#backend, id, address, size)));
    } else {
      this.#uploadRgba(id, texture, "bitmap" in pixels ? pixels.bitmap : pixels.rgba);
    }
    this.#uploaded.add(id);
  }

  #uploadRgba(id: number, {name, width, height, mipmaps}: Texture, pixels: ImageBitmap | Uint8Array): void {
    const gl = this.#gl;
    const side = Math.max(width, height);
    const maxSide: number = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    if (side > maxSide) {
      throw fault(codes.textureTooLarge, name, `a page is ${width} x ${height} px, but this GPU takes ` +
                  `${maxSide} a side; pack with a smaller --max-size`);
    }
    const levels = Math.min(mipmaps + 1, 32 - Math.clz32(side));
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, levels, gl.RGBA8, width, height);
    // WebGL takes either kind of pixels here, but its types have an overload for each.
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels as Uint8Array);
    if (levels > 1) gl.generateMipmap(gl.TEXTURE_2D);
    // Emscripten knows WebGL's objects by number.
    const number = wasm.GL.getNewId(wasm.GL.textures);
    wasm.GL.textures[number] = Object.assign(texture, {name: number});
    wasm._web_gpu_adopt(this.#backend, id, number, width, height, levels);
  }
}
