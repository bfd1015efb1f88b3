// Turns the mouse, fingers and the wheel on an element into pans, zooms and taps.

const TAP_SLOP_PX = 6;

/**
 * Points are in CSS pixels of the element. `move` carries what is at `from` to `to`, and enlarges
 * it by `factor`.
 * @param {HTMLElement} element
 * @param {{move: (from: number[], to: number[], factor: number) => void,
 *          tap: (point: number[]) => void, hover: (point?: number[]) => void}} handlers
 */
export function watchGestures(element, {move, tap, hover}) {
  /** @type {Map<number, number[]>} */
  const pointers = new Map();
  let dragged = false;

  const pointOf = (/** @type {MouseEvent} */ event) => {
    const {left, top} = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const grip = () => {
    const [a, b = a] = pointers.values();
    return {
      middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2],
      spread: Math.hypot(a[0] - b[0], a[1] - b[1]),
    };
  };

  element.onpointerdown = (event) => {
    if (event.button > 1) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    dragged = pointers.size > 1;
  };
  element.onpointermove = (event) => {
    const [last, point] = [pointers.get(event.pointerId), pointOf(event)];
    if (!last) return hover(point);
    dragged ||= Math.hypot(point[0] - last[0], point[1] - last[1]) > TAP_SLOP_PX;
    if (!dragged) return;
    const before = grip();
    pointers.set(event.pointerId, point);
    const after = grip();
    move(
      before.middle,
      after.middle,
      before.spread && after.spread ? after.spread / before.spread : 1,
    );
  };
  element.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && !dragged) tap(pointOf(event));
  };
  element.onpointercancel = (event) => pointers.delete(event.pointerId);
  element.onpointerleave = () => hover();
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a touchpad comes as a wheel with Ctrl, in small steps.
      const steps = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
      move(pointOf(event), pointOf(event), 2 ** (-Math.max(-150, Math.min(steps, 150)) / 400));
    },
    {passive: false},
  );
}
