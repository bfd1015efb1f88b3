// The part of the game that all sides share: who plays which clip, and where each one walks.

export const stepMs = 16;
export const screenPx = 1024;
const fieldPx = 8192;
/** The x and y of the screen's top left. */
export const viewPx = 1.5 * fieldPx;
const maxPxPerStep = 2;

export interface Walker {
  clip: string;
  west: boolean;
  /** How far into its clip it starts. Never on a frame's edge, where rounding would decide. */
  startMs: number;
}

/** Each instance with the same arguments gives the same walkers and the same paths. */
export class Walkers {
  readonly all: Walker[] = [];
  /** For comparing pictures: each side orders equal depths in its own way. */
  breaksTies = false;
  readonly #x: Float64Array;
  readonly #y: Float64Array;
  readonly #stepX: Float64Array;
  readonly #stepY: Float64Array;
  #steps = 0;

  constructor(count: number, clips: readonly string[]) {
    let state = 1;
    const random = (): number => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff;
    const column = (min: number, max: number): Float64Array =>
      Float64Array.from({length: count}, () => min + (max - min) * random());
    // The margin keeps every coordinate positive for thousands of steps.
    this.#x = column(fieldPx, 2 * fieldPx);
    this.#y = column(fieldPx, 2 * fieldPx);
    this.#stepX = column(-maxPxPerStep, maxPxPerStep);
    this.#stepY = column(-maxPxPerStep, maxPxPerStep);
    for (const stepX of this.#stepX) {
      const clip = clips[Math.floor(random() * clips.length)];
      this.all.push({clip, west: stepX < 0, startMs: Math.floor(random() * 1000) + 0.5});
    }
  }

  step(): void {
    ++this.#steps;
  }
  x(i: number): number {
    return (this.#x[i] + this.#steps * this.#stepX[i]) | 0;
  }
  y(i: number): number {
    return (this.#y[i] + this.#steps * this.#stepY[i]) | 0;
  }
  depth(i: number): number {
    return this.breaksTies ? this.y(i) * this.all.length + i : this.y(i);
  }
}
