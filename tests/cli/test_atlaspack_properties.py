"""Random sprites under random flags: nothing overlaps, and everything comes back."""

import os
import random

import numpy as np

from support import ToolTest, on_canvas, visible

SEEDS = int(os.environ.get("ASSET_TEST_SEEDS", 30))


def random_sprites(seed):
    pick, numbers = random.Random(seed), np.random.RandomState(seed)
    sprites = []
    for _ in range(pick.randint(1, 24)):
        if sprites and pick.random() < 0.3:
            sprites.append(pick.choice(sprites)[::pick.choice((1, -1)), ::pick.choice((1, -1))])
            continue
        width, height = pick.randint(1, 24), pick.randint(1, 24)
        pixels = numbers.randint(0, 256, (height, width, 4)).astype(np.uint8)
        pixels[numbers.rand(height, width) < pick.choice((0, 0, 0.5, 0.95, 1)), 3] = 0
        sprites.append(on_canvas(pixels, pick.randint(0, 3), pick.randint(0, 3), width + 3,
                                 height + 3))
    return {f"{pick.choice('abc')}_{i}": pixels for i, pixels in enumerate(sprites)}


def random_settings(seed):
    pick = random.Random(f"settings {seed}")
    settings = {key: pick.random() < 0.35 for key in ("pot", "square", "rotate", "mirror")}
    settings.update({key: pick.random() < 0.8 for key in ("trim", "merge")})
    settings.update({key: pick.choice((0, 0, 1, 2, 3)) for key in ("padding", "border", "extrude")})
    return {**settings, "align": pick.choice((1, 1, 4, 8) if settings["pot"] else (1, 1, 3, 4)),
            "maxSize": f"{pick.choice((64, 75, 200))}x{pick.choice((64, 90, 4096))}",
            "layout": pick.choice(("tight", "tight", "tight", "grid")),
            "alpha": pick.choice(("clear", "keep", "bleed")),
            "effort": pick.choice(("fast", "normal", "normal", "best"))}


class LayoutTest(ToolTest):
    def check_layout(self, atlas, settings, may_be_empty=False):
        for page, pixels in enumerate(atlas.pages):
            rects = {tuple(frame["rect"]) for frame in atlas.frames.values()
                     if frame["page"] == page}
            self.assertTrue(rects or may_be_empty)
            self.check_page_size(pixels.shape[1::-1], settings)
            self.check_page(pixels, rects, settings)

    def check_page_size(self, size, settings):
        for side, most in zip(size, settings["maxSize"].split("x")):
            self.assertLessEqual(side, int(most))
            self.assertEqual(side % settings["align"], 0)
            self.assertTrue(not settings["pot"] or side & (side - 1) == 0, size)
        self.assertTrue(not settings["square"] or size[0] == size[1], size)

    def check_page(self, page, rects, settings):
        padding, border, extrude = settings["padding"], settings["border"], settings["extrude"]
        taken = np.zeros((page.shape[0] + padding, page.shape[1] + padding), bool)
        stray = page[..., 3].copy()
        for x, y, width, height in rects:
            left, top = x - extrude, y - extrude
            right, bottom = x + width + extrude, y + height + extrude
            self.assertGreaterEqual(min(left, top, page.shape[1] - right, page.shape[0] - bottom),
                                    border)
            if settings["layout"] == "tight":
                self.assertEqual((left % settings["align"], top % settings["align"]), (0, 0))
            cell = taken[top:bottom + padding, left:right + padding]
            self.assertFalse(cell.any(), "two sprites are closer than the padding")
            cell[:] = True
            self.assert_pixels(page[top:bottom, left:right],
                               np.pad(page[y:y + height, x:x + width],
                                      ((extrude,), (extrude,), (0,)), "edge"))
            stray[top:bottom, left:right] = 0
        self.assertFalse(stray.any(), "something is visible between the sprites")


class Properties(LayoutTest):
    def test_random_sprites_under_random_settings(self):
        for seed in range(SEEDS):
            sprites, settings = random_sprites(seed), random_settings(seed)
            with self.subTest(seed=seed, **settings):
                for name, pixels in sprites.items():
                    self.write(f"{seed}/{name}.png", pixels)
                atlas = self.pack_recipe({"inputs": [str(seed)], **settings})
                self.assertCountEqual(atlas.frames, sprites)
                shown = np.asarray if settings["alpha"] == "keep" else visible
                for name, pixels in sprites.items():
                    self.assert_pixels(shown(atlas.restore(name)), shown(pixels))
                    self.assertTrue(settings["rotate"] or "rotated" not in atlas.frames[name])
                self.check_layout(atlas, settings)
                self.run_tool("atlaspack", "check", atlas.path)
