// spine.mjs FILE: prints what Spine's runtime reads from a libGDX atlas.

import { readFileSync } from "node:fs";
import { TextureAtlas, TextureFilter, TextureWrap } from "@esotericsoftware/spine-core";

const atlas = new TextureAtlas(readFileSync(process.argv[2], "utf8"));
console.log(JSON.stringify(atlas.regions.map(({ page, texture, names, values, ...region }) => ({
  ...region,
  fields: Object.fromEntries((names ?? []).map((name, at) => [name, values[at]])),
  page: {
    name: page.name,
    size: [page.width, page.height],
    filter: [TextureFilter[page.minFilter], TextureFilter[page.magFilter]],
    wrap: [TextureWrap[page.uWrap], TextureWrap[page.vWrap]],
    pma: page.pma,
  },
}))));
