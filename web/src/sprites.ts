import {choice, finite, settings} from "./arguments.js";
import {Handle} from "./handle.js";
import {Load, type LoadOptions, loadOptionNames, sharedLoader} from "./loading.js";
import {cString, filled, Scratch} from "./memory.js";
import * as structs from "./structs.js";
import type {Point, Size} from "./types.js";
import {check, checkIndex, wasm} from "./wasm.js";

/** @internal */
export const lists = {frames: 0, clips: 1, fonts: 2, machines: 3} as const;

export interface TextStyle {
  /** Needed only if the atlas has several. */
  font?: string;
  /** Which point of each line lies at x. */
  align?: "left" | "center" | "right";
  /** In pixels. By default only line feeds end a line. */
  wrapWidth?: number;
  /** Times the font's line height. */
  lineSpacing?: number;
}

/** @internal */
export const textStyleNames = ["font", "align", "wrapWidth", "lineSpacing"] as const;
const styleScratch = new Scratch();

function namesOf(sprites: number, list: number): string[] {
  return Array.from({length: checkIndex(wasm._asset_sprites_count(sprites, list))},
                    (_, id) => wasm.UTF8ToString(check(wasm._asset_sprites_name(sprites, list, id))));
}

/** An atlas with its pages and machines, from `loadSprites`. */
export class Sprites extends Handle {
  /** @internal Holds the files of its machines. */
  readonly load: Load | undefined;

  /** @internal */
  constructor(pointer: number, load?: Load) {
    super(pointer, wasm._asset_sprites_free);
    this.load = load;
  }

  get frames(): string[] { return namesOf(this.pointer, lists.frames); }
  get clips(): string[] { return namesOf(this.pointer, lists.clips); }
  get fonts(): string[] { return namesOf(this.pointer, lists.fonts); }
  get machines(): string[] { return namesOf(this.pointer, lists.machines); }

  /** The size of a frame's canvas, and its anchor on that. */
  frame(name: string): Size & {readonly anchor: Point} {
    const id = this.find(lists.frames, name, "frame");
    const {width, height, anchor} =
      filled(structs.sprite, (out) => wasm._asset_sprites_sprite(this.pointer, id, out));
    return {width, height, anchor};
  }

  measureText(text: string, style: TextStyle = {}): Size {
    const cStyle = this.cStyle(settings(style, textStyleNames));
    const {x, y} = filled(structs.vec2, (out) =>
      wasm._asset_measure_text(this.pointer, cString(text, "text"), cStyle, out));
    return {width: x, height: y};
  }

  /** @internal */
  find(list: number, name: string, argument: string): number {
    return checkIndex(wasm._asset_sprites_find(this.pointer, list, cString(name, argument)));
  }

  /** @internal As an `asset_text_style`, valid until the next call. */
  cStyle({font, align = "left", wrapWidth = 0, lineSpacing = 1}: TextStyle): number {
    const fontId = font === undefined ? 0 : this.find(lists.fonts, font, "font");
    const address = styleScratch.reserve(16);
    wasm.HEAP32[address / 4] = fontId;
    wasm.HEAP32[address / 4 + 1] = choice(align, ["left", "center", "right"], "align");
    wasm.HEAPF32[address / 4 + 2] = finite(wrapWidth, "wrapWidth");
    wasm.HEAPF32[address / 4 + 3] = finite(lineSpacing, "lineSpacing");
    return address;
  }
}

/** Loads a `*.atlas.json`, with its pages and the machines of its recipe. */
export async function loadSprites(url: string | URL, options: LoadOptions = {}): Promise<Sprites> {
  const load = new Load(url, settings(options, loadOptionNames));
  // A first character of each machine reads its file, so that later ones need not wait.
  const loadMachines = async (sprites: number) => {
    for (const machine of namesOf(sprites, lists.machines)) {
      wasm._asset_character_free(await load.retry(() =>
        wasm._asset_character_create(sprites, cString(machine, "machine"), 0)));
    }
  };
  return new Sprites(await load.open((loader, path) => wasm._asset_sprites_load(loader, path),
                                     (sprites) => wasm._asset_sprites_free(sprites), loadMachines), load);
}

/** An atlas that needs no file. Its font has printable ASCII, 6 by 10 pixels a character. */
export async function labelFont(): Promise<Sprites> {
  const loader = await sharedLoader();
  return new Sprites(check(wasm._asset_sprites_label_font(loader)));
}
