"""The npm package in Chromium. Its pictures must be the art's, and the software backend's."""

import base64
import io
import json
import shutil
import subprocess
import unittest
import zlib

import numpy as np
from PIL import Image, PngImagePlugin

from browser import HERE, Browser, decode_picture
from engine_scenes import BACKGROUND, EngineTest, hero_art
from installed import project
from support import HERO_RECIPE, ROOT, load_rgba, noise, visible

LANDSCAPE = ROOT / "fixtures/landscape/landscape.tmx"
SIZE = [480, 320]
DAY = {
    "map": "land.map.json", "size": SIZE, "zoom": 2, "camera": "hero", "background": "24,28,60",
    "actors": {
        "hero": {"atlas": "hero.atlas.json", "machine": "hero.machine.json", "at": [9.5, 7.5],
                 "script": "meleeSwing"},
        "other": {"atlas": "hero.atlas.json", "clip": "walk", "facing": "left", "at": [8.5, 8.5]}},
    "texts": {"text": "A swing\nin the dark", "place": "topLeft", "offset": [8, 6]}}
NIGHT = {
    **DAY, "ambient": "#505890", "lights": {"at": "hero", "radius": [110, 70], "color": "#ffb060"},
    # Half-way through, the ring has three quarters of its radius and of its strength.
    "effects": [{"kind": "shockwave", "at": "hero", "radius": 60, "strength": 4, "duration": 500},
                {"kind": "fire", "at": "hero", "offset": [-70, 0], "size": [30, 40]},
                {"kind": "glass", "at": "hero", "offset": [70, 0], "size": 40}]}


def setUpModule():
    global browser, served
    served = project()
    if not (served / "tests").exists():
        (served / "tests").symlink_to(HERE)
    browser = Browser(served)
    unittest.addModuleCleanup(browser.close)


def call(function, *arguments):
    return browser.call("package_pages", function, *arguments)


class PackageTest(EngineTest):
    def setUp(self):
        self.folder = served / self.id()
        self.folder.mkdir()
        self.address = f"/{self.id()}/out"
        browser.open("/tests/blank.html")

    def build_game(self, *flags, out="out"):
        """Returns the name of the hero's machine file."""
        self.run_tool("atlaspack", "pack", HERO_RECIPE, "-o", f"{out}/hero", *flags)
        self.run_tool("isobake", "bake", LANDSCAPE, "-o", f"{out}/land")
        return next((self.folder / out).glob("*.machine.json")).name

    def software_picture(self, scene, time, out="out"):
        machine = next((self.folder / out).glob("*.machine.json")).name
        self.write(f"{out}/a.scene.json", json.dumps(scene).replace("hero.machine.json", machine))
        self.run_tool("assetview", "scene", f"{out}/a.scene.json", "-o", "native.png",
                      "--time", time)
        return load_rgba(self.folder / "native.png")

    def texels(self, frame, side, *drawing):
        raw = base64.b64decode(
            call("texels", f"{self.address}/a.atlas.json", frame, side, *drawing))
        return np.frombuffer(raw, np.uint8).reshape(side, side, 4)[::-1]


class Frames(PackageTest):
    def assert_draws(self, scene):
        self.assert_shows(decode_picture(call("frames", scene.request, BACKGROUND)), scene)

    def test_turned_and_mirrored_frames_clips_and_a_nine_slice_are_the_art(self):
        self.pack_art("--rotate", "--mirror")
        self.assert_draws(self.scene().add_nine_slice())

    def test_webp_and_png8_pages_are_the_art(self):
        for name in ("webp", "png8"):
            with self.subTest(name):
                self.assert_draws(self.hero_scene("--format", name))

    def test_frames_that_are_cut_into_pieces_are_the_art(self):
        scene = self.hero_scene("--layout", "pieces")
        self.assertIn('"pieces"', (self.folder / "out/hero.atlas.json").read_text())
        self.assert_draws(scene)

    def test_filtering_does_not_blur_pieces_that_lie_on_whole_pixels(self):
        pixels = noise(64, 64, 1)
        pixels[:24, :24] = pixels[40:, 40:] = 0
        self.write("art/step.png", pixels)
        self.run_tool("atlaspack", "pack", "art", "-o", "out/a", "--layout", "pieces")
        self.assertIn('"pieces"', (self.folder / "out/a.atlas.json").read_text())
        self.assertLessEqual(np.abs(self.texels("step", 64, 1, True) - pixels.astype(int)).max(), 1)

    def test_every_level_and_alpha_is_premultiplied_exactly_whatever_gamma_the_file_claims(self):
        level, alpha = np.meshgrid(np.arange(256), np.arange(256))
        straight = np.dstack([level, 255 - level, level ^ 85, alpha]).astype(np.uint8)
        expected = np.dstack([(straight[..., :3] * alpha[..., None] + 127) // 255, alpha])
        self.write("art/all.png", straight)
        for mode in ("keep", "premultiply"):
            with self.subTest(mode):
                self.run_tool("atlaspack", "pack", "art", "-o", "out/a", "--alpha", mode)
                page = next((self.folder / "out").glob("*.png"))
                chunks = PngImagePlugin.PngInfo()
                chunks.add(b"gAMA", (100000).to_bytes(4, "big"))
                Image.fromarray(load_rgba(page)).save(page, pnginfo=chunks)
                self.assert_pixels(self.texels("all", 256), expected)
                shutil.rmtree(self.folder / "out")

    def test_mipmaps_average_what_shrinks(self):
        pixels = noise(64, 64, 1)
        self.write("art/grain.png", pixels)
        self.run_tool("atlaspack", "pack", "art", "-o", "out/a", "--mipmaps", "2")
        means = pixels.reshape(16, 4, 16, 4, 4).mean((1, 3))
        self.assertLessEqual(np.abs(self.texels("grain", 16, 0.25) - means).max(), 2)

    def test_blocks_are_loaded_only_for_a_renderer_that_takes_them(self):
        scene = self.hero_scene("--format", "bc7,png", "--alpha", "premultiply")
        self.assert_draws(scene)
        for page in (self.folder / "out").glob("*.png"):
            page.unlink()
        picture = decode_picture(call("frames", scene.request, BACKGROUND, True))
        error = np.abs(picture.astype(int) - scene.expected()[0])
        self.assertLess(error.mean(), 0.5)
        self.assertLess((error > 48).mean(), 0.001)


class Maps(PackageTest):
    def test_a_map_with_characters_and_text_equals_the_software_backends(self):
        self.build_game()
        self.assert_pixels(decode_picture(call("drawNight", self.address, SIZE, False)),
                           self.software_picture(DAY, "250ms"))

    def test_lights_and_effects_agree_with_the_software_backend(self):
        self.build_game()
        picture = decode_picture(call("drawNight", self.address, SIZE, True))
        error = np.abs(picture.astype(int) - self.software_picture(NIGHT, "250ms"))
        self.assertLessEqual(error.max(), 4)

    def test_the_picture_returns_after_each_lost_context(self):
        self.build_game()
        result = call("loseContext", self.address, SIZE)
        first, *later = map(decode_picture, result["pictures"])
        self.assertGreater(len(np.unique(first[..., 0])), 100)
        self.assert_pixels(later, [first, first])
        self.assertEqual(result["glError"], 0)

    def test_two_canvases_share_art_whose_textures_go_with_its_last_user(self):
        self.build_game()
        result = call("shareAndFree", self.address)
        expected = np.pad(visible(hero_art()["idle/0"][0]), ((10, 6), (8, 8), (0, 0)))
        self.assert_pixels(list(map(decode_picture, result["pictures"])), [expected] * 3)
        self.assertEqual(result["textures"], [1, 0])


class Faults(PackageTest):
    def test_a_bad_page_is_named_with_its_fault(self):
        def smaller(_):
            file = io.BytesIO()
            Image.new("RGBA", (3, 5)).save(file, "png")
            return file.getvalue()

        def half(content):
            return content[:len(content) // 2]

        self.write("art/a.png", noise(32, 32, 1))
        for number, (flags, damage, *parts) in enumerate([
                (["png"], half, "F104", "a-0.png", "damaged"),
                (["png"], lambda _: b"<!DOCTYPE html>", "F104", "a-0.png", "not a picture"),
                (["png"], smaller, "A112", "a-0.png", "3 x 5"),
                (["webp"], half, "F108", "a-0.webp", "crc32"),
                (["bc7"], half, "F108", ".ktx2", "crc32"),
                (["bc7", "--zstd"], bytes, "I103", ".ktx2", "--zstd"),
                (["bc3"], bytes, "I103", "only in bc3", "add png")]):
            with self.subTest(flags=flags, code=parts[0]):
                self.run_tool("atlaspack", "pack", "art", "-o", f"out/{number}/a",
                              "--format", *flags)
                page = next((self.folder / f"out/{number}").glob("a-0.*"))
                page.write_bytes(damage(page.read_bytes()))
                text = call("loadFailure", f"{self.address}/{number}/a.atlas.json", ["bc7"])
                self.assert_mentions(text, f"AssetError {parts[0]}", *parts)
                if "crc32" in parts:
                    self.assertIn(str(zlib.crc32(page.read_bytes())), text)

    def test_a_wrong_drawing_call_says_what_is_wrong(self):
        self.build_game()
        results = call("drawingFailures", self.address)
        for name, parts in {
                "no canvas": ["TypeError", "must be a canvas, but is null"],
                "2d canvas": ["D109", "another kind"],
                "by new": ["TypeError", "Renderer.create"],
                "frame": ["AssetError", '"idel/0"', 'did you mean "idle/0"'],
                "level": ["level must be an instance of Level, but is an instance of Sprites"],
                "one character": ["characters must be an array"],
                "colour": ["[red, green, blue]", '"#fff"'],
                "layer": ["one of color, light, highlight, overlay", '"top"'],
                "push": ["AssetError", "pop"],
                "no pages": ["hero.atlas.json", "pages: false"],
                "freed early": ["freed", "before render()"],
                "recovers": ["no error"],
                "freed": ["C101", "Renderer is used after its free()"]}.items():
            with self.subTest(name):
                self.assert_mentions(results[name], *parts)


class Engines(PackageTest):
    def test_a_machine_drives_the_sprites_of_phaser_and_pixi(self):
        machine = self.build_game("--export", "phaser,pixi")
        script = "walk:right 250ms walk:left 130ms meleeSwing 170ms 400ms dashStart:right 70ms"
        steps = script.split()
        trace = self.run_tool("assetview", "trace", "out/hero.atlas.json", "--machine",
                              f"out/{machine}", "--script", script, "--json").stdout
        expected = Image.new("RGBA", (80 * len(steps), 80), BACKGROUND)
        art = hero_art()
        for i, line in enumerate(map(json.loads, trace.splitlines())):
            pixels, (x, y) = art[f"{line['clip']}/{line['frame']}"]
            if line["facing"] == "left":
                pixels, x = pixels[:, ::-1], pixels.shape[1] - x
            expected.alpha_composite(Image.fromarray(pixels), (80 * i + 40 - x, 56 - y))
        for engine in ("phaser", "phaser-4", "pixi"):
            with self.subTest(engine):
                browser.open("/tests/blank.html")
                picture = decode_picture(call("driven", engine, self.address, steps, "#2060a0"))
                self.assertLessEqual(np.abs(picture.astype(int) - np.array(expected)).max(), 2)


class Example(PackageTest):
    def assert_plays(self, path, data):
        source = (HERE / "package_pages.js").read_text(encoding="utf-8")
        browser.open(path, prelude=f"(() => {{{source}\nsteppedFrames();}})()")
        first = decode_picture(browser.evaluate("showFrames(2)"))
        scene = {**DAY, "size": [960, 540], "texts": [],
                 "actors": {"hero": {**DAY["actors"]["hero"], "script": "walkStop"}}}
        self.assert_pixels(first, self.software_picture(scene, "20ms", data))
        # Two frames of 2 px, at a zoom of 2.
        browser.ask("key", name="ArrowRight", down=True)
        walked = decode_picture(browser.evaluate("showFrames(2)"))
        self.assert_pixels(walked[400:, :-8], first[400:, 8:])

    def test_the_example_plays_by_an_import_map(self):
        self.build_game(out="data")
        shutil.copy(ROOT / "examples/web/index.html", self.folder)
        (self.folder / "node_modules").symlink_to(served / "node_modules")
        self.assert_plays(f"/{self.id()}/index.html", "data")

    def test_the_example_plays_after_vite_has_bundled_it(self):
        self.build_game(out="public/data")
        shutil.copy(ROOT / "examples/web/index.html", self.folder)
        vite = HERE / "node_modules/.bin/vite"
        built = subprocess.run([vite, "build", "--base=./", "--logLevel=warn"],
                               cwd=self.folder, capture_output=True, encoding="utf-8")
        self.assertEqual((built.returncode, built.stdout + built.stderr), (0, ""))
        self.assert_plays(f"/{self.id()}/dist/index.html", "public/data")
