import {type Character, type Level, directionOf} from "libasset";
import type {Controls} from "./input.js";

const cellsPerSecond = 1.8;
const jumpSpeed = 13;
const gravity = 36;

function isBlocked(level: Level, x: number, y: number): boolean {
  const tiles = level.layers.flatMap((layer) => level.tileAt(layer, x, y) ?? []);
  return tiles.length === 0 ||
    tiles.some((tile) => tile.className !== "water" && tile.properties["solid"] === true);
}

/** The hero's movement. The game decides what happens, and the machine only what is shown. */
export class Hero {
  /** In steps of height above the ground. */
  #lift = 0;
  #risePerSecond = 0;

  constructor(readonly character: Character) {}

  /** Returns the machine's signals. */
  update({steering, jump, swing}: Controls, level: Level, elapsedMs: number): readonly string[] {
    const direction = directionOf(steering.x, steering.y);
    this.character.send(direction === undefined ? "walkStop" : "walk", direction);
    if (swing) this.character.send("meleeSwing");
    if (jump && this.#lift === 0) {
      this.#risePerSecond = jumpSpeed;
      this.character.send("jumpStart");
    }

    const seconds = elapsedMs / 1000;
    const cells = cellsPerSecond * seconds;
    // One axis at a time, so that the hero slides along walls.
    this.#walk((steering.y + steering.x) * cells, 0, level);
    this.#walk(0, (steering.y - steering.x) * cells, level);
    this.#fall(seconds);
    this.character.liftPx = (this.#lift * level.tileSize.height) / 2;
    return this.character.advance(elapsedMs);
  }

  #walk(stepX: number, stepY: number, level: Level): void {
    const {character} = this;
    const to = {x: character.x + stepX, y: character.y + stepY};
    const climb =
      level.heightUnder(to, character.radius) - level.heightUnder(character, character.radius);
    if (climb > this.#lift || isBlocked(level, Math.floor(to.x), Math.floor(to.y))) return;
    character.x = to.x;
    character.y = to.y;
    this.#lift -= climb;
  }

  #fall(seconds: number): void {
    const airborne = this.character.isSet("rising") || this.character.isSet("falling");
    if (this.#lift === 0 && !airborne) return;
    this.#risePerSecond -= gravity * seconds;
    this.#lift += this.#risePerSecond * seconds;
    if (this.#risePerSecond >= 0) return;
    this.character.send(this.#lift > 0 ? "fallStart" : "landed");
    if (this.#lift <= 0) this.#lift = this.#risePerSecond = 0;
  }
}
