import type {Point} from "libasset";

export interface Controls {
  /** On the screen, from -1 to 1. */
  steering: Point;
  jump: boolean;
  swing: boolean;
}

const gameKeys = new Set(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space", "KeyX"]);
const deadZonePx = 12;

export function element(selector: string): HTMLElement {
  const found = document.querySelector<HTMLElement>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

/** The keyboard, and for touch two buttons and a stick that appears under the finger. */
export class Input {
  readonly #held = new Set<string>();
  readonly #pressed = new Set<string>();
  #drag: {pointerId: number; from: Point; to: Point} | undefined;

  constructor(canvas: HTMLCanvasElement) {
    addEventListener("keydown", (event) => {
      if (!gameKeys.has(event.code) || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.#held.add(event.code);
      if (!event.repeat) this.#pressed.add(event.code);
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
    element("#jump").addEventListener("pointerdown", () => this.#pressed.add("Space"));
    element("#swing").addEventListener("pointerdown", () => this.#pressed.add("KeyX"));
    this.#followDrags(canvas, element("#stick"));
  }

  /** Reports each press once. */
  read(): Controls {
    return {
      steering: this.#drag ? steeringOf(this.#drag.from, this.#drag.to) : this.#arrows(),
      jump: this.#pressed.delete("Space"),
      swing: this.#pressed.delete("KeyX"),
    };
  }

  #arrows(): Point {
    const held = (key: string): number => (this.#held.has(key) ? 1 : 0);
    return {x: held("ArrowRight") - held("ArrowLeft"), y: held("ArrowDown") - held("ArrowUp")};
  }

  #followDrags(canvas: HTMLCanvasElement, stick: HTMLElement): void {
    canvas.addEventListener("pointerdown", ({pointerId, button, x, y}) => {
      if (this.#drag || button !== 0) return;
      this.#drag = {pointerId, from: {x, y}, to: {x, y}};
      canvas.setPointerCapture(pointerId);
      stick.style.inset = `${y}px auto auto ${x}px`;
      stick.hidden = false;
    });
    canvas.addEventListener("pointermove", ({pointerId, x, y}) => {
      if (pointerId === this.#drag?.pointerId) this.#drag.to = {x, y};
    });
    for (const end of ["pointerup", "pointercancel"] as const) {
      canvas.addEventListener(end, ({pointerId}) => {
        if (pointerId !== this.#drag?.pointerId) return;
        this.#drag = undefined;
        stick.hidden = true;
      });
    }
  }
}

/** The nearest of the eight directions that the arrow keys give. */
function steeringOf(from: Point, to: Point): Point {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const threshold = Math.max(deadZonePx, Math.hypot(x, y) * Math.sin(Math.PI / 8));
  const axis = (offset: number): number => (Math.abs(offset) < threshold ? 0 : Math.sign(offset));
  return {x: axis(x), y: axis(y)};
}
