// The same crowd in three ways. Each gives a function that moves, advances and renders one frame.

import {Character, Crowd, Renderer, type Sprites} from "libasset";
import * as PIXI from "pixi.js";
import {type Walkers, screenPx, stepMs, viewPx} from "./walkers.js";

export type RunFrame = () => void;
export type PixiClips = Record<string, {loop: boolean; durationsMs: number[]}>;

export async function crowd(canvas: HTMLCanvasElement, walkers: Walkers,
                            art: Sprites): Promise<RunFrame> {
  const renderer = await Renderer.create(canvas);
  const sprites = new Crowd(art, walkers.all.length);
  for (const {clip, west, startMs} of walkers.all) {
    sprites.skip(sprites.add(clip, west ? "w" : "e"), startMs);
  }
  const {x, y, z} = sprites;
  return () => {
    walkers.step();
    for (let i = 0; i < sprites.size; ++i) {
      x[i] = walkers.x(i);
      y[i] = walkers.y(i);
      z[i] = walkers.depth(i);
    }
    sprites.advance(stepMs);
    renderer.translate(-viewPx, -viewPx);
    renderer.drawCrowd(sprites);
    renderer.render([0, 0, 0]);
  };
}

export async function characters(canvas: HTMLCanvasElement, walkers: Walkers,
                                 art: Sprites): Promise<RunFrame> {
  const renderer = await Renderer.create(canvas);
  const sprites = walkers.all.map(({clip, west, startMs}) => {
    const sprite = new Character(art, {clip, facing: west ? "w" : "e"});
    sprite.advance(startMs);
    return sprite;
  });
  return () => {
    walkers.step();
    renderer.translate(-viewPx, -viewPx);
    for (let i = 0; i < sprites.length; ++i) {
      const sprite = sprites[i];
      sprite.advance(stepMs);
      renderer.drawCharacter(sprite, walkers.x(i), walkers.y(i), walkers.depth(i));
    }
    renderer.render([0, 0, 0]);
  };
}

/** At its cheapest: one sheet, one flat container, no events, and one loop for all updates. */
export async function pixi(canvas: HTMLCanvasElement, walkers: Walkers, sheet: PIXI.Spritesheet,
                           clips: PixiClips): Promise<RunFrame> {
  const renderer = new PIXI.WebGLRenderer();
  // Its collector of unused resources runs on the wall clock, which the other sides use up.
  await renderer.init({canvas, width: screenPx, height: screenPx, gcActive: false});
  const stage = new PIXI.Container({sortableChildren: true, eventMode: "none"});
  stage.position.set(-viewPx);
  const ticker = new PIXI.Ticker();
  const sprites = walkers.all.map(({clip, west, startMs}) => {
    const {durationsMs} = clips[clip];
    const textures = sheet.animations[clip].map((texture, i) => ({texture, time: durationsMs[i]}));
    const sprite = new PIXI.AnimatedSprite({textures, autoUpdate: false, autoPlay: true});
    sprite.scale.x = west ? -1 : 1;
    ticker.deltaTime = startMs * PIXI.Ticker.targetFPMS;
    sprite.update(ticker);
    return stage.addChild(sprite);
  });
  ticker.deltaTime = stepMs * PIXI.Ticker.targetFPMS;
  return () => {
    walkers.step();
    for (let i = 0; i < sprites.length; ++i) {
      const sprite = sprites[i];
      sprite.update(ticker);
      sprite.position.set(walkers.x(i), walkers.y(i));
      sprite.zIndex = walkers.depth(i);
    }
    renderer.render(stage);
  };
}
