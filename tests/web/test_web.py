"""Real engines load what we export and draw it. The pixels must be those of the source art."""

import json
import re
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from browser import HERE, Browser, decode_picture
from support import HERO_RECIPE, ROOT, ToolTest, load_rgba, noise, on_canvas, solid, visible

BACKGROUND = (32, 96, 160, 255)
CELL, COLUMNS, ANCHOR_IN_CELL = 80, 16, (40, 56)
ODD_NAMES = ("a b", "it's \"so\"", "</script>", "class", "герой/木", "0", "constructor", "a:b#c?%20")

# Each clip as a recipe states it, the milliseconds for which it then shows each of `step/N`, and
# whether that starts over.
CLIPS = {
    "loop": ({"frames": "step/[0-2]", "durationMs": [40, 120, 80]},
             [(0, 40), (1, 120), (2, 80)], True),
    "back once": ({"frames": "step/[0-2]", "mode": "once", "reverse": True, "durationMs": 60},
                  [(2, 60), (1, 60), (0, 60)], False),
    "twice": ({"frames": "step/[13]", "repeat": 2, "durationMs": 80},
              [(1, 80), (3, 80)] * 2, False),
    "<b>swing</b>": ({"frames": "step/*", "mode": "pingpong", "durationMs": [40, 80, 40, 60]},
                     [(0, 40), (1, 80), (2, 40), (3, 60), (2, 40), (1, 80)], True),
    "three ways": ({"frames": "step/[0-2]", "mode": "pingpong", "repeat": 3, "durationMs": 40},
                   [(n, 40) for n in (0, 1, 2, 1, 0, 1, 2)], False),
}
TIMES_MS = range(10, 700, 40)


def frame_at(clip, time_ms):
    _, shown, loops = CLIPS[clip]
    if loops:
        time_ms %= sum(duration for _, duration in shown)
    for number, duration in shown:
        time_ms -= duration
        if time_ms < 0:
            break
    return f"step/{number}"


def blocks(pixels, side):
    return pixels.repeat(side, 0).repeat(side, 1)


def make_art():
    """Pixels and anchor by name. All is drawn in blocks of 2 x 2, so half its size is exact."""
    art = {f"step/{n}": (on_canvas(noise(4 + n, 9 - n, n), n, 1, 8 + n, 11), anchor)
           for n, anchor in enumerate([(2, 10), (5, 7), (0, 0), (6, 12)])}
    for seed, name in enumerate(ODD_NAMES, 10):
        size = (14, 3) if seed % 2 else (3, 14)
        art[name] = (on_canvas(noise(*size, seed), 1, 2, 16, 18), (8, 18))
    glass = noise(8, 8, 5)
    glass[..., 3] = np.arange(0, 256, 4).reshape(8, 8)
    art.update(glass=(glass, (4, 8)), blank=(solid(6, 6, 0), (3, 6)), twin=art["a b"],
               mirrored=(art["class"][0][:, ::-1], (8, 18)), panel=(noise(6, 5, 6), (3, 5)))
    # The middle of a nine-slice is even along each way that it stretches.
    panel = art["panel"][0]
    panel[:, 2:4] = panel[:, 1:2]
    panel[2] = panel[1]
    return {name: (blocks(pixels, 2), (2 * x, 2 * y)) for name, (pixels, (x, y)) in art.items()}


ART = make_art()
STRETCHED_PANEL = ART["panel"][0][np.r_[0:4, [4] * 10, 4:10]][:, np.r_[0:4, [4] * 20, 4:12]]


def hero_art():
    art = {}
    recipe = json.loads(re.sub(r"//.*", "", HERO_RECIPE.read_text(encoding="utf-8")))
    for stated in ({**recipe, **each} for each in recipe["inputs"]):
        sheet = HERO_RECIPE.parent / stated["path"]
        pixels = load_rgba(sheet)
        cells = np.hsplit(pixels, pixels.shape[1] // int(stated["grid"].split("x")[0]))
        art.update({f"{sheet.stem}/{n}": (cell, stated["anchor"]) for n, cell in enumerate(cells)})
    return art


def setUpModule():
    global browser, served
    scratch = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(scratch.cleanup)
    served = Path(scratch.name)
    (served / "tests").symlink_to(HERE)
    (served / "example").symlink_to(ROOT / "examples/web")
    browser = Browser(served)
    unittest.addModuleCleanup(browser.close)


class Scene:
    """What a consumer is to draw, and the picture that this must give."""

    def __init__(self, folder, stem="a"):
        self.request = {"folder": folder, "stem": stem, "name": stem.split("@")[0], "items": [],
                        "background": "#{:02x}{:02x}{:02x}".format(*BACKGROUND)}
        self.pictures = []

    def add(self, pixels, anchor, canvas_anchor=None, **item):
        row, column = divmod(len(self.pictures), COLUMNS)
        x, y = column * CELL + ANCHOR_IN_CELL[0], row * CELL + ANCHOR_IN_CELL[1]
        left, top = canvas_anchor or anchor
        word = re.sub(r"[^\w]", "-", item["frame"] if "frame" in item else "-" + item["clip"])
        self.request["items"].append({**item, "x": x, "y": y, "corner": [x - left, y - top],
                                      "className": f"{self.request['name']}-{word}"})
        self.request.update(width=COLUMNS * CELL, height=(row + 1) * CELL)
        self.pictures.append((pixels, (x - anchor[0], y - anchor[1])))

    def add_frames(self, art):
        for name, (pixels, anchor) in art.items():
            self.add(pixels, anchor, frame=name)
        return self

    def add_clips(self):
        for clip, (_, shown, _) in CLIPS.items():
            shared = np.max([ART[f"step/{number}"][1] for number, _ in shown], axis=0).tolist()
            for time_ms in TIMES_MS:
                self.add(*ART[frame_at(clip, time_ms)], shared, clip=clip, timeMs=time_ms)
        return self

    def add_nine_slice(self):
        self.add(STRETCHED_PANEL, (0, 0), frame="panel", size=STRETCHED_PANEL.shape[1::-1])
        return self

    def expected(self):
        """The pixels, and where they are blended, which consumers round in their own ways."""
        layer = Image.new("RGBA", (self.request["width"], self.request["height"]))
        for pixels, corner in self.pictures:
            layer.alpha_composite(Image.fromarray(pixels), corner)
        alpha = np.array(layer)[..., 3:]
        whole = Image.alpha_composite(Image.new("RGBA", layer.size, BACKGROUND), layer)
        return np.array(whole), (alpha > 0) & (alpha < 255)


class WebTest(ToolTest):
    def setUp(self):
        self.folder = served / self.id()
        self.folder.mkdir()
        self.address = f"/{self.id()}/out"
        browser.open("/tests/blank.html")

    def pack_art(self, *flags):
        """On several pages."""
        inputs = []
        for number, (name, (pixels, anchor)) in enumerate(ART.items()):
            self.write(f"art/{number}.png", pixels)
            inputs.append({"path": f"art/{number}.png", "name": name, "anchor": anchor})
        self.write("a.pack.json", {
            "inputs": inputs, "findClips": False, "maxSize": 56,
            "frames": {"panel": {"nineSlice": [2, 2, 4, 4]}},
            "clips": {name: stated for name, (stated, _, _) in CLIPS.items()}})
        self.run_tool("atlaspack", "pack", "a.pack.json", "-o", "out/a", *flags)
        manifest = json.loads((self.folder / "out/a.atlas.json").read_text(encoding="utf-8"))
        self.assertGreater(len(manifest["pages"]), 1)
        return manifest

    def scene(self, stem="a"):
        return Scene(self.address, stem).add_frames(ART).add_clips()

    def hero_scene(self, *flags):
        self.run_tool("atlaspack", "pack", HERO_RECIPE, "-o", "out/hero", *flags)
        return Scene(self.address, "hero").add_frames(hero_art())

    def assert_shows(self, picture, scene, step=1):
        """`step` takes every so many pixels of what is expected."""
        expected, blended = (each[::step, ::step] for each in scene.expected())
        self.assertEqual(picture.shape, expected.shape)
        wrong = (np.abs(picture.astype(int) - expected) > 2 * blended).any(2)
        cells = {y * step // CELL * COLUMNS + x * step // CELL for y, x in np.argwhere(wrong)}
        self.assertEqual([scene.request["items"][cell] for cell in sorted(cells)], [])

    def assert_draws(self, consumer, scene, *arguments, step=1):
        picture = browser.call("consumers", consumer, scene.request, *arguments)
        self.assert_shows(decode_picture(picture), scene, step)


class Phaser(WebTest):
    def test_phaser_webgl_draws_frames_clips_and_a_nine_slice(self):
        self.pack_art("--export", "phaser", "--rotate", "--mirror")
        self.assert_draws("phaser", self.scene().add_nine_slice(), "WEBGL")

    def test_phaser_canvas_draws_frames_and_clips_from_webp(self):
        self.pack_art("--export", "phaser", "--format", "webp", "--quality", 100)
        self.assert_draws("phaser", self.scene(), "CANVAS")

    def test_phaser_draws_every_frame_of_the_hero_from_png8(self):
        self.assert_draws("phaser", self.hero_scene("--export", "phaser", "--format", "png8"),
                          "WEBGL")


class Pixi(WebTest):
    def test_pixi_draws_turned_frames_clips_and_a_nine_slice_with_two_pages_in_one_load(self):
        frames = self.pack_art("--export", "pixi", "--rotate")["frames"].values()
        self.assertTrue(any(frame.get("rotated") for frame in frames))
        self.assert_draws("pixi", self.scene().add_nine_slice(), 1, ["a-1.pixi.json"])

    def test_pixi_draws_the_half_size_in_the_same_places(self):
        self.pack_art("--export", "pixi", "--scale", "1,0.5", "--format", "webp", "--quality", 100)
        self.assert_draws("pixi", self.scene("a@0.5x").add_nine_slice(), 0.5, [], step=2)

    def test_pixi_draws_every_frame_of_the_hero(self):
        self.assert_draws("pixi", self.hero_scene("--export", "pixi"), 1, [])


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


class Example(WebTest):
    def test_the_example_draws_turned_and_mirrored_frames_and_plays_clips(self):
        frames = self.pack_art("--rotate", "--mirror")["frames"].values()
        self.assertLessEqual({"rotated", "flipX"}, {key for frame in frames for key in frame})
        self.assert_draws("example", self.scene())

    def test_the_examples_page_shows_the_hero(self):
        self.hero_scene()
        for file in (ROOT / "examples/web").iterdir():
            self.write(f"out/{file.name}", file.read_bytes())
        browser.open(f"{self.address}/index.html")
        first_cell = decode_picture(browser.call("consumers", "examplePage"))[10:58, 0:56]
        self.assertTrue(any(np.array_equal(first_cell[..., 3], pixels[:, 8:, 3])
                            for name, (pixels, _) in hero_art().items()
                            if name.startswith("air_dash/")))


class Preview(WebTest):
    def setUp(self):
        super().setUp()
        self.pack_art("--rotate", "--mirror")
        self.run_tool("assetview", "atlas", "out/a.atlas.json", "-o", "out/a.html")
        browser.open(f"{self.address}/a.html")
        browser.call("preview", "set", "zoom", "1")

    def anchor_on(self, stage, pixels, anchor):
        """Where the anchor is on a stage, which must show these pixels and nothing else."""
        def cropped(picture):
            left, top, right, bottom = Image.fromarray(picture[..., 3]).getbbox()
            return visible(picture[top:bottom, left:right]), np.array([left, top])

        (shown, at), (wanted, offset) = cropped(decode_picture(stage)), cropped(pixels)
        self.assert_pixels(shown, wanted)
        return tuple(at - offset + anchor)

    def test_the_preview_plays_each_clip_about_its_anchor(self):
        moments = browser.call("preview", "play", list(CLIPS), list(TIMES_MS))
        for clip, stages in zip(CLIPS, zip(*moments)):
            anchors = {self.anchor_on(stage, *ART[frame_at(clip, time_ms)])
                       for time_ms, stage in zip(TIMES_MS, stages)}
            self.assertEqual(len(anchors), 1, clip)

    def test_the_previews_controls_filter_hold_zoom_and_mirror(self):
        self.assertEqual(browser.call("preview", "shownClips"), sorted(CLIPS))
        browser.call("preview", "set", "filter", "</")
        self.assertEqual(browser.call("preview", "shownClips"), ["<b>swing</b>"])
        self.assertEqual(browser.call("preview", "foundFrames"), ["</script>"])
        browser.call("preview", "set", "zoom", "2")
        browser.call("preview", "set", "mirror", True)
        self.anchor_on(browser.call("preview", "hold", "<b>swing</b>", 3),
                       blocks(ART["step/3"][0], 2)[:, ::-1], (0, 0))
