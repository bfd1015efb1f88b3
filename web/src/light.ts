import {finite} from "./arguments.js";
import {Handle} from "./handle.js";
import {sharedLoader} from "./loading.js";
import {check, wasm} from "./wasm.js";

/** A round light, which can be drawn any number of times, at any size and in any colour. */
export class Light extends Handle {
  /** `softness` is the share of the radius over which it fades, from 0 to 1. */
  static async create(softness = 1): Promise<Light> {
    const loader = await sharedLoader();
    return new Light(check(wasm._asset_light_create(loader, finite(softness, "softness"))),
                     wasm._asset_light_free);
  }
}
