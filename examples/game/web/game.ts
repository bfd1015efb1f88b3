import {Camera, Character, Light, labelFont, loadLevel, loadSprites} from "libasset";
import type {Level, Point, Renderer, Sprites} from "libasset";
import {Hero} from "./hero.js";
import type {Controls} from "./input.js";

const chestHeightPx = 16;

/** The centres of the cells whose prop has this class. */
function findProps(level: Level, className: string): Point[] {
  const cells = level.cells("props");
  const found = [];
  for (let y = cells.y; y < cells.y + cells.height; ++y) {
    for (let x = cells.x; x < cells.x + cells.width; ++x) {
      if (level.tileAt("props", x, y)?.className === className) found.push({x: x + 0.5, y: y + 0.5});
    }
  }
  return found;
}

function heroAtStart(art: Sprites, level: Level): Hero {
  const objects = level.layers.flatMap((layer) => level.objects(layer));
  const start = objects.find((object) => object.className === "start");
  if (!start) throw new Error("The map has no object of the class start");
  return new Hero(Object.assign(new Character(art), {x: start.x, y: start.y}));
}

export class Game {
  readonly #torches: Point[];
  readonly #bushes: Set<Point>;
  #flickerAngle = 0;

  /** Fetches the baked map and the packed hero from the folder `data`. */
  static async load(data: string): Promise<Game> {
    const [level, art, labels, light] = await Promise.all([
      loadLevel(`${data}/land.map.json`),
      loadSprites(`${data}/hero.atlas.json`),
      labelFont(),
      Light.create(),
    ]);
    return new Game(level, heroAtStart(art, level), labels, light);
  }

  private constructor(
    private readonly level: Level,
    private readonly hero: Hero,
    private readonly labels: Sprites,
    private readonly light: Light,
  ) {
    this.#torches = findProps(level, "torch");
    this.#bushes = new Set(findProps(level, "bush"));
  }

  update(controls: Controls, elapsedMs: number): void {
    this.level.advance(elapsedMs);
    this.#flickerAngle += elapsedMs / 100;
    if (this.hero.update(controls, this.level, elapsedMs).includes("meleeHit")) this.#cutBushes();
  }

  #cutBushes(): void {
    const {x, y} = this.hero.character;
    for (const bush of this.#bushes) {
      if (Math.hypot(bush.x - x, bush.y - y) >= 1.3) continue;
      this.level.setCell("props", Math.floor(bush.x), Math.floor(bush.y), undefined);
      this.#bushes.delete(bush);
    }
  }

  draw(renderer: Renderer, screen: {width: number; height: number}, hint: string): void {
    const {character} = this.hero;
    const camera = new Camera(screen);
    camera.center = this.#above(character, chestHeightPx + character.liftPx);
    camera.zoom = Math.max(1, Math.floor(Math.min(screen.width, screen.height) / 270));
    renderer.setLighting({ambient: [64, 72, 120], divisor: 4});
    renderer.drawLevel(this.level, camera, [character]);

    renderer.push();
    renderer.useCamera(camera);
    renderer.drawLight(this.light, camera.center, {x: 80, y: 56}, [150, 140, 110]);
    for (const torch of this.#torches) {
      const radius = 120 + 4 * Math.sin(this.#flickerAngle + torch.x);
      const flame = this.#above(torch, chestHeightPx);
      renderer.drawLight(this.light, flame, {x: radius, y: 0.7 * radius}, [255, 170, 80]);
    }
    renderer.pop();

    renderer.setLayer("overlay");
    renderer.scale(camera.zoom, camera.zoom);
    const left = this.#bushes.size;
    const status = left === 0 ? "The hillside is clear!" : `Bushes left: ${left}\n${hint}`;
    renderer.drawText(this.labels, status, 6, 6);
  }

  /** The level's pixel at a height above a position in cells. */
  #above(position: Point, heightPx: number): Point {
    const {x, y} = this.level.pixelOf(position);
    return {x, y: y - heightPx};
  }
}
