// Runs in Chromium, for test_crowd.py.

async function start() {
  const asset = await import("/node_modules/libasset/dist/index.js");
  const art = await asset.loadSprites("/crowd/hero.atlas.json");
  const canvas = Object.assign(document.createElement("canvas"), {width: 200, height: 150});
  const renderer = await asset.Renderer.create(canvas);
  const picture = (draw) => {
    draw();
    renderer.render([0, 0, 0]);
    return canvas.toDataURL();
  };
  return {...asset, art, renderer, picture};
}

// Changes a crowd and one character for each member alike, and returns both pictures and events.
async function againstCharacters(steps) {
  const {Crowd, Character, art, renderer, picture} = await start();
  let seed = 7;
  const below = (limit) => (seed = seed * 48271 % 0x7fffffff) % limit;
  const pick = (list) => list[below(list.length)];
  const depths = [-(2 ** 40), -(2 ** 32), -(2 ** 31) - 1, -1.5, -0.5, 0, 0.5, 1, 2 ** 31, 2 ** 32, 2 ** 52];
  const crowd = new Crowd(art, 200);
  const {x, y, z, rotation, scaleX, scaleY} = crowd;
  const twins = [];
  const changes = [
    (i) => {
      crowd.remove(i);
      twins[i] = twins.at(-1);
      twins.pop();
    },
    (i, clip = pick(art.clips)) => {
      crowd.play(i, clip);
      twins[i].character.play(clip);
      twins[i].character.restart();
    },
    (i, facing = pick(["left", "right"])) => {
      crowd.face(i, facing);
      twins[i].character.face(facing);
    },
    (i) => crowd.setSpeed(i, twins[i].character.speed = pick([0, 0.5, 3])),
    (i) => rotation[i] = twins[i].rotation = pick([90, 180]),
    (i) => [scaleX[i], scaleY[i]] = twins[i].scale = [pick([-1, 2]), pick([1, 2])],
  ];
  const results = [];
  for (let step = 0; step < steps; ++step) {
    for (let n = 0; n < 6; ++n) {
      const [clip, facing, startMs] = [pick(art.clips), pick(["e", "w"]), pick([0, 30, 450])];
      const twin = {character: new Character(art, {clip, facing}), rotation: 0, scale: [1, 1],
                    x: below(200), y: 30 + below(120), z: pick(depths)};
      const i = crowd.add(clip, facing);
      if (startMs > 0) {
        crowd.skip(i, startMs);
        twin.character.advance(startMs);
      }
      [x[i], y[i], z[i]] = [twin.x, twin.y, twin.z];
      twins.push(twin);
    }
    for (const change of changes) change(below(crowd.size));
    const ms = below(400);
    results.push({
      events: crowd.advance(ms).map(({index, marker}) => [index, marker ?? null]),
      expectedEvents: twins.map(({character}, i) => {
        const finishedBefore = character.pose.finished;
        const events = character.advance(ms).map((marker) => [i, marker]);
        return character.pose.finished && !finishedBefore ? [...events, [i, null]] : events;
      }).reverse().flat(),
      picture: picture(() => renderer.drawCrowd(crowd)),
      expectedPicture: picture(() => twins.forEach((twin) => {
        renderer.push();
        renderer.translate(twin.x, twin.y);
        renderer.rotate(twin.rotation);
        renderer.scale(...twin.scale);
        renderer.drawCharacter(twin.character, 0, 0, twin.z);
        renderer.pop();
      })),
    });
  }
  return results;
}

async function afterGrowthAndFree() {
  const {Crowd, Character, art, renderer, picture} = await start();
  const expected = picture(() => renderer.drawCharacter(new Character(art, {clip: "idle"}), 80, 90));
  const crowd = new Crowd(art, 1);
  const {x, y} = crowd;
  crowd.add("idle");
  const large = new Crowd(art, 500_000); // Many times the memory that the runtime starts with.
  while (large.size < large.capacity) large.add("idle");
  art.free();
  [x[0], y[0]] = [80, 90];
  return [picture(() => renderer.drawCrowd(crowd)), expected];
}

async function messagesOf(calls) {
  const {Crowd, art, renderer} = await start();
  return calls.map((call) => {
    const crowd = new Crowd(art, 2);
    crowd.add("idle");
    try {
      new Function("Crowd", "art", "renderer", "crowd", call)(Crowd, art, renderer, crowd);
      return "no error";
    } catch (error) {
      return error.message;
    }
  });
}
