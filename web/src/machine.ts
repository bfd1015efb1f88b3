import {settings} from "./arguments.js";
import {Handle} from "./handle.js";
import {Load, type LoadOptions} from "./loading.js";
import {wasm} from "./wasm.js";

/** A state machine without art, from `loadMachine`. */
export class Machine extends Handle {
  /** @internal */
  constructor(pointer: number) {
    super(pointer, wasm._asset_machine_free);
  }
}

/** Loads a `*.machine.json` that the atlas's recipe does not name. */
export async function loadMachine(url: string | URL,
                                  options: Pick<LoadOptions, "fetch"> = {}): Promise<Machine> {
  return new Machine(await new Load(url, settings(options, ["fetch"])).open(
    (loader, path) => wasm._asset_machine_load(loader, path),
    (machine) => wasm._asset_machine_free(machine)));
}
