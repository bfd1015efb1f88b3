"""Real engines load what we export and draw it. The pixels must be those of the source art."""

import tempfile
import unittest
from pathlib import Path

import numpy as np

from browser import HERE, Browser, decode_picture
from engine_scenes import ART, EngineTest
from support import load_rgba, solid
from test_atlaspack_page_formats import soft_ball


def setUpModule():
    global browser, served
    scratch = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(scratch.cleanup)
    served = Path(scratch.name)
    (served / "tests").symlink_to(HERE)
    browser = Browser(served)
    unittest.addModuleCleanup(browser.close)


class WebTest(EngineTest):
    def setUp(self):
        self.folder = served / self.id()
        self.folder.mkdir()
        self.address = f"/{self.id()}/out"
        browser.open("/tests/blank.html")

    def assert_draws(self, consumer, scene, *arguments, step=1):
        picture = browser.call("consumers", consumer, scene.request, *arguments)
        self.assert_shows(decode_picture(picture), scene, step)


class Phaser(WebTest):
    def test_phaser_webgl_draws_frames_clips_and_a_nine_slice(self):
        self.pack_art("--export", "phaser", "--rotate", "--mirror")
        for module in ("phaser-3.70", "phaser", "phaser-4"):
            with self.subTest(module):
                browser.open("/tests/blank.html")
                self.assert_draws("phaser", self.scene().add_nine_slice(), "WEBGL", module)

    def test_phaser_canvas_draws_frames_and_clips_from_webp(self):
        self.pack_art("--export", "phaser", "--format", "webp")
        self.assert_draws("phaser", self.scene(), "CANVAS", "phaser")

    def test_phaser_draws_every_frame_of_the_hero_from_png8(self):
        self.assert_draws("phaser", self.hero_scene("--export", "phaser", "--format", "png8"),
                          "WEBGL", "phaser-4")

    def test_phaser_centres_what_has_no_anchor_also_from_plain_json_and_xml(self):
        scene = self.plain_scene((0.5, 0.5), "--export", "phaser,json-hash,json-array,starling")
        for sheet in ("a.hash.json", "a.array.json"):
            scene.add(ART["class"][0], (16, 18), frame="still", texture=sheet)
        # Phaser misplaces the trimmed frames of XML.
        scene.add(ART["glass"][0], (8, 8), frame="glass", texture="a.xml")
        self.assert_draws("phaser", scene, "WEBGL", "phaser-4",
                          ["a.hash.json", "a.array.json", "a.xml"])

    def test_phaser_lights_sprites_by_their_normal_maps(self):
        for module in ("phaser", "phaser-4"):
            browser.open("/tests/blank.html")
            self.assert_lights_by_normals("phaser", lambda scene: decode_picture(
                browser.call("consumers", "phaser", scene.request, "WEBGL", module)))


class Pixi(WebTest):
    def test_pixi_draws_turned_frames_clips_and_a_nine_slice_with_two_pages_in_one_load(self):
        frames = self.pack_art("--export", "pixi", "--rotate")["frames"].values()
        self.assertTrue(any(frame.get("rotated") for frame in frames))
        self.assert_draws("pixi", self.scene().add_nine_slice(), 1, ["a-1.pixi.json"])

    def test_pixi_draws_the_half_size_in_the_same_places(self):
        self.pack_art("--export", "pixi", "--scale", "1,0.5", "--format", "webp", "--quality", 100)
        self.assert_draws("pixi", self.scene("a@0.5x").add_nine_slice(), 0.5, [], step=2)

    def test_pixi_puts_the_top_left_of_what_has_no_anchor_at_its_position(self):
        self.assert_draws("pixi", self.plain_scene((0, 0), "--export", "pixi"), 1, [])

    def test_pixi_draws_every_frame_of_the_hero(self):
        self.assert_draws("pixi", self.hero_scene("--export", "pixi"), 1, [])


class GpuPages(WebTest):
    def pack_pages(self, formats, *flags):
        """Returns the PNG page."""
        self.write("art/ball.png", soft_ball(60)[:45])
        self.write("art/tile.png", solid(20, 9, (200, 120, 30, 255)))
        self.run_tool("atlaspack", "pack", "art", "-o", "out/a", "--format", f"{formats},png",
                      "--mipmaps", 1, *flags)
        return load_rgba(self.folder / "out/a-0.png")

    def test_three_js_draws_each_format_and_its_mipmap(self):
        browser.call("gpu_pages", "mapImports")
        for formats, flags in (("bc7,astc,bc3", ["--zstd"]), ("astc6x6", [])):
            page = self.pack_pages(formats, *flags)
            shown = page[..., :3] * (page[..., 3:] / 255)
            half = shown.reshape(len(page) // 2, 2, -1, 2, 3).mean((1, 3))
            for name in formats.split(","):
                for level, expected in enumerate((shown, half)):
                    with self.subTest(name, level=level):
                        picture = decode_picture(browser.call(
                            "gpu_pages", "draw", f"{self.address}/a-0.{name}.ktx2", level))
                        error = np.mean((picture[..., :3] - expected) ** 2)
                        self.assertGreater(10 * np.log10(255 ** 2 / error), 30)

    def test_ktx_parse_reads_each_format(self):
        for flags in ([], ["--zstd", "--alpha", "premultiply"]):
            height, width, _ = self.pack_pages("bc1,bc3,bc7,astc,astc8x8", *flags).shape
            for name, vulkan, model, side, bits in (
                    ("bc1", "BC1_RGBA", 128, 4, 64), ("bc3", "BC3", 130, 4, 128),
                    ("bc7", "BC7", 134, 4, 128), ("astc", "ASTC_4x4", 162, 4, 128),
                    ("astc8x8", "ASTC_8x8", 162, 8, 128)):
                size = width * height // side ** 2 * bits // 8
                self.assertEqual(
                    browser.call("gpu_pages", "describe", f"{self.address}/a-0.{name}.ktx2"),
                    {"format": f"VK_FORMAT_{vulkan}_SRGB_BLOCK", "model": model,
                     "scheme": "KHR_SUPERCOMPRESSION_" + ("ZSTD" if flags else "NONE"),
                     "premultiplied": bool(flags) or name == "bc1", "block": [side, side, 1, 1],
                     "bits": bits, "levels": [size, size // 4], "writer": "libasset"})


class Css(WebTest):
    def assert_styles(self, scene, manifest):
        browser.call("consumers", "css", scene.request,
                     [page["image"] for page in manifest["pages"]])
        picture = browser.screenshot(scene.request["width"], scene.request["height"])
        self.assert_shows(picture, scene)

    def test_css_shows_frames_and_plays_clips(self):
        self.assert_styles(self.scene(), self.pack_art("--export", "css"))

    def test_css_shows_the_half_size_as_large_as_the_whole(self):
        manifest = self.pack_art("--export", "css", "--scale", "0.5,1", "--filter", "nearest")
        self.assert_styles(self.scene(), manifest)
