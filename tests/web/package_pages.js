// What test_package.py runs in a page, with the installed package. Pictures come back as data URLs.

const loadPackage = () => import("/node_modules/libasset/dist/index.js");
const makeCanvas = (width, height) => Object.assign(document.createElement("canvas"), {width, height});
const loadScript = (src) => new Promise((onload, onerror) =>
  document.head.append(Object.assign(document.createElement("script"), {src, onload, onerror})));
const failure = async (action) => {
  try {
    await action();
    return "no error";
  } catch (error) {
    return `${error.name} ${error.code}: ${error.message}`;
  }
};

/** Premultiplied, as it is in the canvas. */
function rawPixels(canvas) {
  const gl = canvas.getContext("webgl2");
  const pixels = new Uint8Array(4 * canvas.width * canvas.height);
  gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels.toBase64();
}

/** A scene of engine_scenes.py. */
async function frames({folder, stem, width, height, items}, background, useGpuFormats = false) {
  const {Character, loadSprites, Renderer} = await loadPackage();
  const canvas = makeCanvas(width, height);
  const renderer = await Renderer.create(canvas);
  const art = await loadSprites(`${folder}/${stem}.atlas.json`,
                                {gpuFormats: useGpuFormats ? renderer.gpuFormats : []});
  for (const {x, y, frame, size, clip, timeMs} of items) {
    if (size) {
      renderer.drawNineSlice(art, frame, {x, y, width: size[0], height: size[1]});
    } else if (clip === undefined) {
      const {anchor} = art.frame(frame);
      renderer.drawSprite(art, frame, x - anchor.x, y - anchor.y);
    } else {
      const character = new Character(art, {clip});
      character.advance(timeMs);
      renderer.drawCharacter(character, x, y);
    }
  }
  renderer.render(background);
  return canvas.toDataURL();
}

async function texels(url, frame, side, scale = 1, filtered = scale !== 1) {
  const {loadSprites, Renderer} = await loadPackage();
  const canvas = makeCanvas(side, side);
  const renderer = await Renderer.create(canvas);
  renderer.scale(scale);
  renderer.setSampling(filtered ? "bilinear" : "nearest");
  renderer.drawSprite(await loadSprites(url), frame, 0, 0);
  renderer.render([0, 0, 0, 0]);
  return rawPixels(canvas);
}

/** The same as NIGHT in test_package.py. Returns a function that draws it. */
async function night(canvas, folder, withEffects) {
  const {Camera, Character, labelFont, Light, loadLevel, loadSprites, Renderer} = await loadPackage();
  const [renderer, level, art, light, font] = await Promise.all([
    Renderer.create(canvas), loadLevel(`${folder}/land.map.json`), loadSprites(`${folder}/hero.atlas.json`),
    Light.create(), labelFont()]);
  const hero = Object.assign(new Character(art), {x: 9.5, y: 7.5});
  const other = Object.assign(new Character(art, {clip: "walk", facing: "left"}), {x: 8.5, y: 8.5});
  hero.send("meleeSwing");
  for (const each of [level, hero, other]) each.advance(250);
  const feet = level.pixelOf(hero);
  const camera = Object.assign(new Camera(canvas), {zoom: 2, center: feet});
  return () => {
    renderer.drawLevel(level, camera, [hero, other]);
    if (withEffects) {
      renderer.setLighting({ambient: [0x50, 0x58, 0x90]});
      renderer.push();
      renderer.useCamera(camera);
      renderer.drawLight(light, feet, {x: 110, y: 70}, [255, 176, 96]);
      renderer.setLayer("highlight");
      renderer.translate(feet.x, feet.y);
      renderer.drawEffect({kind: "shockwave", center: {x: 0, y: 0}, radius: 45, width: 24, strength: 3}, 1);
      renderer.translate(-70, 0);
      renderer.drawEffect({kind: "fire", rect: {x: -15, y: -40, width: 30, height: 40}, timeMs: 250, haze: 2, seed: 1});
      renderer.translate(140, 0);
      renderer.drawEffect({kind: "glass", rect: {x: -20, y: -20, width: 40, height: 40}}, 1);
      renderer.pop();
    }
    renderer.setLayer("overlay");
    renderer.drawText(font, "A swing\nin the dark", 8, 6);
    renderer.render([24, 28, 60]);
    return canvas.toDataURL();
  };
}

async function drawNight(folder, size, withEffects) {
  return (await night(makeCanvas(...size), folder, withEffects))();
}

/** The picture before a loss, and after each of two. Art is loaded and freed while it is lost. */
async function loseContext(folder, size) {
  const {loadSprites} = await loadPackage();
  const canvas = makeCanvas(...size);
  const draw = await night(canvas, folder, true);
  const pictures = [draw()];
  const gl = canvas.getContext("webgl2");
  const extension = gl.getExtension("WEBGL_lose_context");
  const next = (type) => new Promise((resolve) =>
    canvas.addEventListener(type, () => setTimeout(resolve), {once: true}));
  for (let round = 0; round < 2; ++round) {
    const lost = next("webglcontextlost");
    extension.loseContext();
    draw();
    await lost;
    (await loadSprites(`${folder}/hero.atlas.json`)).free();
    draw();
    const restored = next("webglcontextrestored");
    extension.restoreContext();
    await restored;
    pictures.push(draw());
  }
  return {pictures, glError: gl.getError()};
}

/** Two canvases share art. Returns their pictures, and the textures that each step leaves. */
async function shareAndFree(folder) {
  const {Character, loadSprites, Renderer} = await loadPackage();
  const art = await loadSprites(`${folder}/hero.atlas.json`);
  const hero = new Character(art);
  art.free();
  const canvases = [makeCanvas(64, 64), makeCanvas(64, 64)];
  const renderers = await Promise.all(canvases.map((canvas) => Renderer.create(canvas)));
  const gl = canvases[0].getContext("webgl2");
  const pages = [];
  gl.texStorage2D = (...all) => {
    pages.push(gl.getParameter(gl.TEXTURE_BINDING_2D));
    WebGL2RenderingContext.prototype.texStorage2D.apply(gl, all);
  };
  const pictures = [0, 1, 0].map((i) => {
    renderers[i].drawCharacter(hero, 32, 56);
    renderers[i].render([0, 0, 0, 0]);
    return canvases[i].toDataURL();
  });
  const alive = () => pages.filter((page) => gl.isTexture(page)).length;
  const before = alive();
  hero.free();
  renderers[0].render();
  return {pictures, textures: [before, alive()]};
}

async function loadFailure(url, gpuFormats = []) {
  const {loadSprites} = await loadPackage();
  return failure(() => loadSprites(url, {gpuFormats}));
}

async function drawingFailures(folder) {
  const {Camera, Character, loadLevel, loadSprites, Renderer} = await loadPackage();
  const canvas = makeCanvas(8, 8);
  const renderer = await Renderer.create(canvas);
  const art = await loadSprites(`${folder}/hero.atlas.json`);
  const level = await loadLevel(`${folder}/land.map.json`);
  const bare = await loadSprites(`${folder}/hero.atlas.json`, {pages: false});
  const doomed = await loadSprites(`${folder}/hero.atlas.json`);
  const flat = makeCanvas(8, 8);
  flat.getContext("2d");
  const draw = (sprites) => renderer.drawSprite(sprites, "idle/0", 0, 0);
  const results = {};
  for (const [name, action] of Object.entries({
    "no canvas": () => Renderer.create(null),
    "2d canvas": () => Renderer.create(flat),
    "by new": () => new Renderer(canvas),
    "frame": () => renderer.drawSprite(art, "idel/0", 0, 0),
    "level": () => renderer.drawLevel(art, new Camera(canvas)),
    "one character": () => renderer.drawLevel(level, new Camera(canvas), new Character(art)),
    "colour": () => renderer.setColor("#fff"),
    "layer": () => renderer.setLayer("top"),
    "push": () => [renderer.push(), renderer.render()],
    "no pages": () => [draw(bare), renderer.render()],
    "freed early": () => [draw(doomed), doomed.free(), renderer.render()],
    "recovers": () => renderer.render(),
    "freed": () => [renderer.free(), renderer.render()],
  })) results[name] = await failure(action);
  return results;
}

/** Plays steps of a machine, and has an engine draw a sprite after each, in cells of 80 px. */
async function driven(engine, folder, steps, background) {
  const {Character, loadSprites} = await loadPackage();
  const hero = new Character(await loadSprites(`${folder}/hero.atlas.json`, {pages: false}));
  const poses = steps.map((step) => {
    if (step.endsWith("ms")) hero.advance(parseFloat(step));
    else hero.send(...step.split(":"));
    return hero.pose;
  });
  const size = {width: 80 * steps.length, height: 80};
  return (engine === "pixi" ? drivePixi : drivePhaser)(engine, folder, poses, size, background);
}

async function drivePhaser(module, folder, poses, size, backgroundColor) {
  await loadScript(`/tests/node_modules/${module}/dist/phaser.js`);
  const scene = await new Promise((resolve) => new Phaser.Game({
    type: Phaser.WEBGL, ...size, backgroundColor, antialias: false, preserveDrawingBuffer: true,
    banner: false, audio: {noAudio: true},
    scene: {
      preload() { this.load.multiatlas("hero", `${folder}/hero.phaser.json`, folder); },
      create() { resolve(this); },
    },
  }));
  poses.forEach(({frame, origin, mirrored}, i) => {
    const sprite = scene.add.sprite(80 * i + 40, 56, "hero");
    sprite.setFrame(frame).setOrigin(origin.x, origin.y).setScale(mirrored ? -1 : 1, 1);
  });
  await new Promise((resolve) => scene.game.events.once("postrender", resolve));
  scene.game.loop.stop();
  return scene.game.canvas.toDataURL();
}

async function drivePixi(_, folder, poses, size, background) {
  await loadScript("/tests/node_modules/pixi.js/dist/pixi.js");
  const app = new PIXI.Application();
  await app.init({...size, background, preference: "webgl", autoStart: false, preserveDrawingBuffer: true});
  PIXI.TextureStyle.defaultOptions.scaleMode = "nearest";
  await PIXI.Assets.load(`${folder}/hero.pixi.json`);
  poses.forEach(({frame, origin, mirrored}, i) => {
    const sprite = app.stage.addChild(new PIXI.Sprite({x: 80 * i + 40, y: 56}));
    sprite.texture = PIXI.Assets.get(frame);
    sprite.anchor.copyFrom(origin);
    sprite.scale.x = mirrored ? -1 : 1;
  });
  app.render();
  return app.canvas.toDataURL();
}

/** Runs before a page's scripts: `await showFrames(n)` runs n frames of 20 ms, and gives the last. */
function steppedFrames() {
  let timeMs = 0;
  const waiting = [];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  const context = HTMLCanvasElement.prototype.getContext;
  HTMLCanvasElement.prototype.getContext = function (kind, attributes) {
    return context.call(this, kind, {...attributes, preserveDrawingBuffer: true});
  };
  const asked = async () => {
    while (waiting.length === 0) await new Promise((resolve) => setTimeout(resolve, 5));
  };
  window.showFrames = async (count) => {
    for (let i = 0; i < count; ++i) {
      await asked();
      waiting.shift()(timeMs += 20);
    }
    await asked();
    return document.querySelector("canvas").toDataURL();
  };
}
