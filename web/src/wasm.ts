// Starts the WebAssembly module, which all handles share.

import createRuntime, {type Runtime} from "emscripten-runtime";
import {settings} from "./arguments.js";
import {absoluteUrl, download, nameOf} from "./download.js";
import {AssetError, codes, fault} from "./errors.js";

/** @internal */
export let wasm: Runtime = new Proxy({} as Runtime, {
  get() {
    throw fault(codes.badCall, "", "the runtime has not started; await a load, or init(), first");
  },
});

let started: Promise<void> | undefined;

async function start(wasmUrl: string | URL): Promise<void> {
  const url = absoluteUrl(wasmUrl);
  const bytes = await download(url);
  try {
    const module = await WebAssembly.compile(bytes);
    wasm = await new Promise((resolve, reject) => {
      createRuntime({
        instantiateWasm: (imports, use) => WebAssembly.instantiate(module, imports).then(use, reject),
      }).then(resolve, reject);
    });
  } catch (cause) {
    throw fault(codes.wrongKind, nameOf(url), `cannot start it as WebAssembly: ${String(cause)}`, cause);
  }
}

/**
 * Starts the runtime. Every load does so too; call this first only if `runtime.wasm` is not served
 * beside the package's script. Once it has succeeded, it does nothing.
 */
export async function init(options: {wasmUrl?: string | URL} = {}): Promise<void> {
  const {wasmUrl} = settings(options, ["wasmUrl"]);
  started ??= start(wasmUrl ?? new URL("./runtime.wasm", import.meta.url)).catch((error: unknown) => {
    started = undefined;
    throw error;
  });
  await started;
}

/** @internal */
export function lastError(): AssetError {
  return new AssetError(wasm.UTF8ToString(wasm._asset_error()));
}

/** @internal Passes on the result of a C function that fails with false or NULL. */
export function check(result: number): number {
  if (result === 0) throw lastError();
  return result;
}

/** @internal Passes on the result of a C function that fails with -1. */
export function checkIndex(result: number): number {
  if (result < 0) throw lastError();
  return result;
}
