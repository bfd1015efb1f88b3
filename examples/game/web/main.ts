import {Renderer} from "libasset";
import {Game} from "./game.js";
import {Input, element} from "./input.js";

const maxStepMs = 50;
const hint = matchMedia("(pointer: coarse)").matches
  ? "Drag to walk"
  : "Arrows walk, Space jumps, X swings";

async function play(canvas: HTMLCanvasElement): Promise<void> {
  const [renderer, game] = await Promise.all([Renderer.create(canvas), Game.load("data")]);
  const input = new Input(canvas);
  let beforeMs: number | undefined;
  requestAnimationFrame(function frame(nowMs) {
    fitToScreen(canvas);
    game.update(input.read(), Math.min(nowMs - (beforeMs ?? nowMs), maxStepMs));
    beforeMs = nowMs;
    game.draw(renderer, canvas, hint);
    renderer.render([24, 28, 60]);
    requestAnimationFrame(frame);
  });
}

/** One pixel of the canvas for each of the screen, so that the art stays sharp. */
function fitToScreen(canvas: HTMLCanvasElement): void {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (width !== canvas.width || height !== canvas.height) Object.assign(canvas, {width, height});
}

try {
  await play(element("canvas") as HTMLCanvasElement);
} catch (error) {
  element("#error").textContent = String(error);
}
