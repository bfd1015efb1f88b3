import {changeDetector} from "./dom.js";

/** @typedef {CanvasRenderingContext2D} Pen */

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {Pen} */ (canvas.getContext("2d"));

/** A canvas that is drawn again only when what it shows has changed. */
export class Layer {
  #changed = changeDetector();

  /** @param {Element} canvas */
  constructor(canvas) {
    this.canvas = /** @type {HTMLCanvasElement} */ (canvas);
  }

  /**
   * @param {{width: number, height: number}} view In CSS pixels. Its values count as inputs.
   * @param {unknown[]} inputs All else that `draw` depends on.
   * @param {(pen: Pen) => void} draw
   */
  paint(view, inputs, draw) {
    if (!this.#changed(devicePixelRatio, ...Object.values(view), ...inputs)) return;
    const {canvas} = this;
    const [width, height] = [view.width, view.height].map((px) =>
      Math.round(px * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, {width, height});
      // A canvas that is stretched by a fraction of a pixel is blurred.
      canvas.style.width = `${width / devicePixelRatio}px`;
      canvas.style.height = `${height / devicePixelRatio}px`;
    }
    const pen = penOf(canvas);
    pen.clearRect(0, 0, width, height);
    pen.save();
    pen.scale(devicePixelRatio, devicePixelRatio);
    draw(pen);
    pen.restore();
  }

  clear() {
    this.paint({width: 0, height: 0}, [], () => {});
  }
}
