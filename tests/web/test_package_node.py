"""The npm package in Node, without a canvas: machines, maps, loading, misuse and types."""

import functools
import http.server
import json
import random
import re
import subprocess
import threading
import xml.etree.ElementTree as ElementTree

from browser import Files
from installed import project
from support import HERO_RECIPE, ROOT, ToolTest, noise

LANDSCAPE = ROOT / "fixtures/landscape/landscape.tmx"
PRELUDE = """
import {Camera, Character, directionOf, init, labelFont, Level, Light, loadLevel, loadMachine,
        loadSprites} from "libasset";
const input = JSON.parse(process.argv[2]);
const failure = (action) => (async () => action())().then(
  () => "no error", (error) => `${error.name} ${error.code}: ${error.message}`);
"""


class NodeTest(ToolTest):
    maxDiff = None

    def setUp(self):
        self.folder = project() / self.id()
        self.folder.mkdir()

    def node(self, body, given=None, flags=()):
        """Returns what the body of an async function returns."""
        result = f"await (async () => {{{body}}})()"
        self.write("main.js", f"{PRELUDE}console.log(JSON.stringify({result}));")
        done = subprocess.run(["node", *flags, "main.js", json.dumps(given)], cwd=self.folder,
                              capture_output=True, encoding="utf-8", timeout=120)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def pack_hero(self, stem="out/hero"):
        self.run_tool("atlaspack", "pack", HERO_RECIPE, "-o", stem)
        return next((self.folder / stem).parent.glob("*.machine.json"))

    def bake_land(self, stem="out/land"):
        self.run_tool("isobake", "bake", LANDSCAPE, "-o", stem)

    def assert_failures(self, setup, cases):
        """`cases` has, for each expression, parts of its error."""
        actions = "".join(f"await failure(() => {code})," for code in cases)
        for (code, parts), text in zip(cases.items(), self.node(f"{setup} return [{actions}];")):
            with self.subTest(code):
                self.assert_mentions(text, *parts)


class Machines(NodeTest):
    def test_a_long_random_trace_is_that_of_assetview(self):
        file = self.pack_hero()
        machine = json.loads(re.sub(r"//.*", "", file.read_text(encoding="utf-8")))
        flags = sorted(re.findall(r"\w+", str(machine["flags"])))
        events = sorted(set(machine["events"]) - {"death", "pause", "resume"})
        choose = random.Random(1)
        steps = [choose.choice([f"{choose.randrange(900_000) / 1000}ms", choose.choice(events)
                                + choose.choice(["", ":left", ":right"])]) for _ in range(1500)]
        steps += ["death", "2000ms"]
        native = self.run_tool("assetview", "trace", "out/hero.atlas.json", "--machine", file,
                               "--script", " ".join(steps), "--json").stdout.splitlines()
        trace = self.node("""
            const hero = new Character(await loadSprites("out/hero.atlas.json"));
            return input.steps.map((step) => {
              const emitted = /^\\d/.test(step) ? hero.advance(parseFloat(step))
                                                : hero.send(...step.split(":"));
              const {clip, frameIndex, mirrored} = hero.pose;
              return {step, clip, frame: frameIndex, facing: mirrored ? "left" : "right", emitted,
                      state: hero.state, flags: input.flags.filter((flag) => hero.isSet(flag))};
            });""", {"steps": steps, "flags": flags})
        self.assertEqual(len(trace), len(native))
        for ours, line in zip(trace, native):
            self.assertEqual(ours, json.loads(line))
        self.assertEqual({line["state"] for line in trace}, set(machine["states"]))

    def test_a_loaded_machine_gives_boxes_and_tags_and_its_save_restores(self):
        file = self.pack_hero()
        self.assertEqual(self.node("""
            const art = await loadSprites("out/hero.atlas.json");
            const hero = new Character(art, {machine: await loadMachine(input), facing: "left"});
            hero.speed = 0.1 + 0.2;
            hero.send("meleeSwing");
            const signals = hero.advance(600);
            hero.paused = true;
            const copy = new Character(art);
            copy.restore(hero.save());
            const {frame, anchor, origin} = copy.pose;
            return [signals, frame, anchor, Math.round(72 * origin.x), copy.boxes, copy.points,
                    copy.hasTag("busy"), copy.facing, copy.speed, copy.paused];""", str(file)), [
            ["meleeHit"], "melee/2", {"x": 30, "y": 52}, 30,
            [{"name": "hit", "x": 30 - 60, "y": 11 - 52, "width": 22, "height": 32}],
            [{"name": "hand", "x": 30 - 41, "y": 40 - 52}], True, "w", 0.3, True])

    def test_a_clip_gives_its_markers(self):
        self.pack_hero()
        found = self.node("""
            const hero = new Character(await loadSprites("out/hero.atlas.json"), {clip: "walk"});
            const steps = hero.advance(850);
            hero.play("melee");
            hero.face(directionOf(-1, 0));
            const hits = hero.advance(1000);
            const {finished, mirrored} = hero.pose;
            hero.restart();
            const size = (await labelFont()).measureText("abc\\nd").width;
            return [steps, hits, finished, mirrored, hero.pose.frame, size];""")
        self.assertEqual(found, [["step"] * 3, ["hit"], True, True, "melee/0", 3 * 6])


class Levels(NodeTest):
    def test_cells_tiles_and_objects_are_those_of_the_tiled_file(self):
        self.bake_land()
        source = ElementTree.parse(LANDSCAPE)
        props = [int(cell) & 0xFFFFFFF for cell in
                 source.find("layer[@name='props']/data").text.split(",")]
        found = self.node("""
            const level = await loadLevel("out/land.map.json");
            const cells = Array.from({length: 14 * 14}, (_, i) => [i % 14, Math.floor(i / 14)]);
            const ids = cells.map((cell) => level.cell("props", ...cell));
            const torch = cells.find((at) => level.tileAt("props", ...at)?.className === "torch");
            const {properties} = level.tileAt("props", ...torch);
            level.setCell("props", ...torch, null);
            const objects = level.objects("objects");
            const {name, className, shape, x, y} = objects.find(({id}) => id === 2);
            const height = level.heightUnder({x, y});
            const pixel = level.pixelOf({x, y});
            const picked = level.pick(pixel);
            level.setHeight(9, 7, height + 2);
            level.showLayer("props", false);
            const camera = Object.assign(new Camera({width: 200, height: 100}), {zoom: 2});
            return {ids, properties, cleared: level.tileAt("props", ...torch) === undefined,
                    object: [name, className, shape, x, y], picked, tileSize: level.tileSize,
                    raised: pixel.y - level.pixelOf({x, y}).y, cells: level.cells("ground"),
                    step: level.toCells({x: 32, y: 16}), corner: camera.toLevel({x: 0, y: 0}),
                    layer: [level.layer("props").kind, level.layer("props").visible]};""")
        self.assertEqual(found, {
            "ids": props, "properties": {"flameHeight": 32, "solid": True}, "cleared": True,
            "object": ["hero", "start", "point", 304 / 32, 240 / 32],
            "picked": {"x": 9, "y": 7, "onTop": True}, "tileSize": {"width": 64, "height": 32},
            "raised": 32, "cells": {"x": 0, "y": 0, "width": 16, "height": 16},
            "step": {"x": 1, "y": 0}, "corner": {"x": -50, "y": -25}, "layer": ["tiles", False]})


class Loading(NodeTest):
    def serve(self):
        server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(Files, directory=self.folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}"

    def test_odd_names_load_over_http_each_once_and_with_the_query(self):
        self.bake_land("é 木/a#b?c%20")
        stem = "/%C3%A9%20%E6%9C%A8/a%23b%3Fc%2520"
        asked = self.node("""
            const asked = [];
            const note = (url) => (asked.push(url.pathname + url.search), fetch(url));
            await loadLevel(input, {fetch: note});
            return asked.sort();""", f"{self.serve()}{stem}.map.json?v=2")
        self.assertEqual(asked, [f"{stem}.{kind}.json?v=2" for kind in ("atlas", "depth", "map")])

    def test_the_files_beside_a_manifest_keep_the_escapes_of_its_folder(self):
        self.bake_land()
        asked = self.node("""
            const asked = [];
            const note = (url) => {
              asked.push(url.pathname);
              return fetch(url.href.replace("/v%2B1/a%2F", "/out/"));
            };
            await loadLevel(input, {fetch: note});
            return asked.sort();""", f"{self.serve()}/v%2B1/a%2Fland.map.json")
        self.assertEqual(asked, [f"/v%2B1/a%2Fland.{kind}.json"
                                 for kind in ("atlas", "depth", "map")])

    def test_a_missing_or_damaged_file_is_named_and_later_loads_work(self):
        self.pack_hero()
        self.pack_hero("bare/hero").unlink()
        self.bake_land()
        self.bake_land("stale/land")
        with (self.folder / "stale/land.depth.json").open("a") as file:
            file.write(" ")
        self.write("cut.atlas.json", (self.folder / "out/hero.atlas.json").read_bytes()[:900])
        self.write("page.atlas.json", "<!DOCTYPE html><html></html>")
        origin = self.serve()
        self.assert_failures("", {
            'directionOf(1, 0)': ["C101", "has not started"],
            'init({wasmUrl: "page.atlas.json"})': ["F104", "page.atlas.json", "WebAssembly"],
            f'loadSprites("{origin}/no.atlas.json?key=secret")':
                [f"AssetError F101: {origin}/no.atlas.json: ", "404"],
            f'loadSprites("{origin}/bare/hero.atlas.json")': ["F101", ".machine.json", "404"],
            'loadSprites("no.atlas.json")': ["F101", "no.atlas.json", "no such file"],
            'loadSprites("cut.atlas.json")': ["J101", "cut.atlas.json:"],
            'loadSprites("page.atlas.json")': ["AssetError", "page.atlas.json"],
            'loadSprites("out/land.map.json")': ["F104", "land.map.json"],
            'loadLevel("stale/land.map.json")': ["F108", "land.depth.json"],
            'loadSprites("a.atlas.json", {fetch: () => Promise.reject(new Error("offline"))})':
                ["S101", "a.atlas.json", "offline"],
            'loadLevel("out/land.map.json")': ["no error"]})

    def test_numbers_are_read_exactly(self):
        self.write("art/a.png", noise(4, 4, 1))
        self.run_tool("atlaspack", "pack", "art", "-o", "out/a")
        manifest = json.loads((self.folder / "out/a.atlas.json").read_text())
        manifest["frames"]["a"]["anchor"] = "@"
        self.write("out/a.atlas.json", json.dumps(manifest).replace('"@"', "[-1.25E+1, 3.0625e-0]"))
        self.assertEqual(self.node('return (await loadSprites("out/a.atlas.json")).frame("a");'),
                         {"width": 4, "height": 4, "anchor": {"x": -12.5, "y": 3.0625}})

    def test_freed_failed_and_abandoned_loads_leave_no_memory_behind(self):
        self.pack_hero()
        self.bake_land()
        sizes = self.node("""
            let memory; // Of the module that imports from "a", as Emscripten's does.
            const {instantiate} = WebAssembly;
            WebAssembly.instantiate = async (...all) => {
              const made = await instantiate(...all);
              if (all[1].a) memory = Object.values(made.exports).find((each) => each.buffer);
              return made;
            };
            const sizes = [];
            for (let round = 0; round < 80; ++round) {
              const art = await loadSprites("out/hero.atlas.json");
              for (let i = 0; i < 200; ++i) new Character(art);
              (await loadLevel("out/land.map.json")).free();
              await failure(() => loadLevel("out/hero.atlas.json"));
              if (round % 4 === 0) gc();
              sizes.push(memory.buffer.byteLength);
            }
            return sizes;""", flags=["--expose-gc"])
        self.assertEqual(sizes[-1], sizes[15])


class Misuse(NodeTest):
    def test_each_mistake_throws_an_error_that_says_what_is_wrong(self):
        self.pack_hero()
        self.bake_land()
        self.assert_failures("""
            const art = await loadSprites("out/hero.atlas.json");
            const level = await loadLevel("out/land.map.json");
            const hero = new Character(art);
            const freed = new Character(art);
            freed.free();""", {
            'freed.advance(1)': ["AssetError C101", "this Character is used after its free()"],
            'freed.free()': ["no error"],
            'hero.send("wlak")': ["AssetError M", '"wlak"', 'did you mean "walk"'],
            'hero.send("walk", "up")': ["TypeError", "direction must be one of n, nne", '"up"'],
            'hero.send(3)': ["TypeError", "event must be a string", "but is 3"],
            'hero.advance()': ["TypeError", "ms must be a finite number, but is undefined"],
            'hero.advance("16")': ["TypeError", 'but is "16"'],
            'hero.advance(Date.now())': ["C101", "more than a day"],
            'hero.x = NaN': ["TypeError", "x must be a finite number, but is NaN"],
            'hero.y = 1e300': ["C101"],
            'hero.isSet("flying")': ["AssetError", '"flying"'],
            'hero.restore("{")': ["AssetError J101"],
            'new Character(art, {clip: "wlak"})': ["AssetError", 'did you mean "walk"'],
            'new Character(art, {clips: "walk"})': ["TypeError", "one of machine", '"clips"'],
            'new Character(art, {machine: "orc"})': ["AssetError", '"orc"', '"player"'],
            'new Character(art, {clip: "walk"}).send("walk")': ["M111"],
            'new Character(level)': ["sprites must be an instance of Sprites", "of Level"],
            'new Character(loadSprites("out/hero.atlas.json"))': ["Promise that was not awaited"],
            'new Level("out/land.map.json")': ["TypeError", "Level is not made by `new`"],
            'new Light(1)': ["TypeError", "Light is not made by `new`"],
            'level.objects("object")': ["AssetError", 'did you mean "objects"'],
            'level.objects(99)': ["C101", "layer", "99"],
            'level.tileAt("props", 1.5, 0)': ["x must be a whole number", "1.5"],
            'level.setCell("props", 1, 1, 98765)': ["AssetError", "98765"],
            'level.pixelOf(1, 2)': ["position must be {x, y}"],
            'loadSprites()': ["url must be a string or a URL"],
            '[art.free(), hero.send("walk"), hero.advance(500), hero.pose]': ["no error"],
            'new Character(art)': ["this Sprites is used after its free()"]})


class Types(NodeTest):
    def test_the_types_accept_the_example_and_refuse_mistakes(self):
        self.write("main.ts", """
            import {Camera, Character, directionOf, loadLevel, loadSprites, Renderer}
              from "libasset";
            const canvas = document.createElement("canvas");
            const [renderer, level, art] =
              await Promise.all([Renderer.create(canvas), loadLevel("a"), loadSprites("b")]);
            const hero = new Character(art);
            export const signals: readonly string[] = hero.send("walk", directionOf(1, 0));
            renderer.drawLevel(level, new Camera(canvas), [hero]);
            // @ts-expect-error
            hero.send("walk", "up");
            // @ts-expect-error
            new Character(level);
            // @ts-expect-error
            hero.pointer;
            """)
        done = subprocess.run([ROOT / "web/node_modules/.bin/tsc", "--noEmit", "--strict",
                               "--module", "nodenext", "--target", "es2022", "main.ts"],
                              cwd=self.folder, capture_output=True, encoding="utf-8")
        self.assertEqual((done.returncode, done.stdout), (0, ""))
