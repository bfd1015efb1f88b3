// Each consumer loads an atlas as its users would, and draws a scene: on `width` x `height` pixels
// of `background`, each of `items` with its anchor at `x`, `y`. An item is a `frame`, which is
// stretched as a nine-slice if it has a `size`, or a `clip` as it is after `timeMs`.

const loadElement = (tag, properties) => new Promise((onload, onerror) =>
  document.head.append(Object.assign(document.createElement(tag), properties, {onload, onerror})));

// An item may name another `texture`: one of `plainSheets`, which are files for the first page.
async function phaser({folder, stem, name, width, height, background, items, light}, renderer,
  module, plainSheets = []) {
  await loadElement("script", {src: `/tests/node_modules/${module}/dist/phaser.js`});
  const scene = await new Promise((resolve) => new Phaser.Game({
    type: Phaser[renderer], width, height, backgroundColor: background, antialias: false,
    preserveDrawingBuffer: true, banner: false, audio: {noAudio: true},
    scene: {
      preload() {
        this.load.multiatlas(name, `${folder}/${stem}.phaser.json`, folder);
        this.load.animation(`${name}-anims`, `${folder}/${stem}.anims.json`);
        for (const file of plainSheets) {
          this.load[file.endsWith(".xml") ? "atlasXML" : "atlas"](
            file, `${folder}/${stem}-0.png`, `${folder}/${file}`);
        }
      },
      create() { resolve(this); },
    },
  }));
  for (const {x, y, frame, size, clip, timeMs, texture = name} of items) {
    if (size) {
      scene.add.nineslice(x, y, name, frame, ...size).setSize(...size).setOrigin(0);
    } else if (clip === undefined) {
      scene.add.image(x, y, texture, frame);
    } else {
      const sprite = scene.add.sprite(x, y, name).play(clip);
      for (let time = 0; time < timeMs; ++time) sprite.anims.update(time, 1);
      sprite.setActive(false);
    }
  }
  if (light) {
    scene.lights.enable().setAmbientColor(0).addLight(...light, 2000, 0xffffff, 1);
    for (const image of scene.children.list) {
      if (image.setLighting) image.setLighting(true);
      else image.setPipeline("Light2D");
    }
  }
  await new Promise((resolve) => scene.game.events.once("postrender", resolve));
  scene.game.loop.stop();
  return scene.game.canvas.toDataURL();
}

async function pixi({folder, stem, width, height, background, items}, resolution, alsoLoad) {
  await loadElement("script", {src: "/tests/node_modules/pixi.js/dist/pixi.js"});
  const app = new PIXI.Application();
  await app.init({width, height, background, resolution, preference: "webgl", autoStart: false,
    preserveDrawingBuffer: true});
  PIXI.TextureStyle.defaultOptions.scaleMode = "nearest";
  const url = `${folder}/${stem}.pixi.json`;
  const first = (await PIXI.Assets.load([url, ...alsoLoad.map((file) => `${folder}/${file}`)]))[url];
  const sheets = [first, ...first.linkedSheets];
  for (const {x, y, frame, size, clip, timeMs} of items) {
    let sprite;
    if (size) {
      sprite = new PIXI.NineSliceSprite({texture: PIXI.Assets.get(frame), width: size[0],
        height: size[1]});
      sprite.anchor.set(0);
    } else if (clip === undefined) {
      sprite = PIXI.Sprite.from(frame);
    } else {
      const sheet = sheets.find((each) => clip in each.animations);
      const {loop, durationsMs} = sheet.data.clips[clip];
      sprite = new PIXI.AnimatedSprite({
        textures: sheet.animations[clip].map((texture, i) => ({texture, time: durationsMs[i]})),
        loop, updateAnchor: true, autoUpdate: false});
      sprite.play();
      for (let time = 0; time < timeMs; ++time) sprite.update({deltaTime: 60 / 1000});
    }
    app.stage.addChild(sprite).position.set(x, y);
  }
  app.render();
  return app.canvas.toDataURL();
}

// A style sheet has no anchors, so an item also has the `corner` of its canvas and its `className`.
async function css({folder, stem, background, items}, pages) {
  await loadElement("link", {rel: "stylesheet", href: `${folder}/${stem}.css`});
  document.body.style.background = background;
  for (const {corner, className, timeMs} of items) {
    const box = document.body.appendChild(document.createElement("div"));
    box.style.cssText = `position: absolute; display: flex; left: ${corner[0]}px; top: ${corner[1]}px`;
    const sprite = Object.assign(box.appendChild(document.createElement("i")), {className});
    for (const animation of sprite.getAnimations()) {
      animation.pause();
      animation.currentTime = timeMs;
    }
  }
  const loaded = (page) => performance.getEntriesByType("resource")
    .some((entry) => decodeURIComponent(entry.name).endsWith(page));
  while (!pages.every(loaded)) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}
