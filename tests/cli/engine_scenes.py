"""Art, clips and scenes for real engines to draw, and the pictures that they must give."""

import json
import re

import numpy as np
from PIL import Image

from support import HERO_RECIPE, ToolTest, load_rgba, noise, on_canvas, solid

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


class EngineTest(ToolTest):
    maxDiff = None
    address = None  # Where the engine finds the folder `out`.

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

    def assert_lights_by_normals(self, export, draw):
        """A ridge and a valley of one colour, with the light on their left."""
        white, left, right = (255,) * 4, (20, 128, 195, 255), (235, 128, 195, 255)
        scene = Scene(self.address)
        for name, halves in (("ridge", (left, right)), ("valley", (right, left))):
            self.write(f"art/{name}.png", np.full((8, 8, 4), white, np.uint8))
            self.write(f"art/{name}_n.png", np.array([halves] * 8, np.uint8).repeat(4, 1))
            scene.add(np.full((8, 8, 4), white, np.uint8), (4, 4), frame=name)
        self.run_tool("atlaspack", "pack", "art", "-o", "out/a", "--export", export, "--strict",
                      "--companions", "normal=_n")
        scene.request["light"] = [-200, scene.request["items"][0]["y"]]
        picture = draw(scene).astype(int)
        ridge, valley = (picture[item["y"], item["x"] - 2, 0] - picture[item["y"], item["x"] + 2, 0]
                         for item in scene.request["items"])
        self.assertGreater(ridge, 40)
        self.assertLess(valley, -40)

    def plain_scene(self, origin, *flags):
        """With no anchor stated. `origin` is the engine's own, as fractions of the canvas."""
        names = ["glass", "still", "step/0", "step/1", "step/2"]
        for name in names:
            self.write(f"plain/{name}.png", ART.get(name, ART["class"])[0])
        self.run_tool("atlaspack", "pack", "plain", "-o", "out/a", "--strict", *flags)
        scene = Scene(self.address)
        for number, name in enumerate(names):
            pixels = ART.get(name, ART["class"])[0]
            anchor = [int(side * part) for side, part in zip(pixels.shape[1::-1], origin)]
            scene.add(pixels, anchor, frame=name)
            if number > 1:
                scene.add(pixels, anchor, clip="step", timeMs=100 * number - 150)
        return scene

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
