import {wrongType} from "./arguments.js";
import {codes, fault} from "./errors.js";

const abandoned = new FinalizationRegistry<() => void>((release) => release());

/** Owns something in the runtime's memory. The garbage collector frees it too, but late. */
export abstract class Handle {
  #pointer: number;
  readonly #release: () => void;

  /** `destroy` must not refer to the handle, or that would never be collected. */
  protected constructor(pointer: number, destroy: (pointer: number) => void) {
    if (typeof pointer !== "number" || typeof destroy !== "function")
      throw new TypeError(`${new.target.name} is not made by \`new\`; load it, or call its \`create\``);
    this.#pointer = pointer;
    this.#release = destroy.bind(undefined, pointer);
    abandoned.register(this, this.#release, this);
  }

  /** Later calls throw, but a second `free` does nothing. Handles may be freed in any order. */
  free(): void {
    if (this.#pointer === 0) return;
    this.#pointer = 0;
    abandoned.unregister(this);
    this.#release();
  }

  /** @internal */
  get pointer(): number {
    if (this.#pointer === 0)
      throw fault(codes.badCall, "", `this ${this.constructor.name} is used after its free()`);
    return this.#pointer;
  }
}

/** @internal The address of an argument, which must be a live instance of `type`. */
export function pointerOf<T extends Handle>(handle: T, type: Function & {prototype: T},
                                            name = "the argument"): number {
  if (!(handle instanceof type)) throw wrongType(name, `an instance of ${type.name}`, handle);
  return (handle as T).pointer;
}
