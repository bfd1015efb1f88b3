"""examples/hello in a window on a private X server."""

import time

import numpy as np
from PIL import ImageGrab

from support import BIN, HERO_RECIPE, ROOT, load_rgba
from test_assetview_play import PATIENCE_S, WindowTest

HELLO = BIN.parent / "examples/hello"


class ExampleTest(WindowTest):
    screen = (1060, 640)

    def window_once(self, wanted):
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            shot = ImageGrab.grab((100, 100, *self.screen), xdisplay=self.display)
            if wanted(pixels := np.asarray(shot.convert("RGB"), int)):
                return pixels
            time.sleep(0.1)
        self.fail("the window never showed it")

    def assert_starts_as_and_walks(self, program, start):
        def likeness(pixels, part=np.s_[:]):
            return (abs(pixels - start)[part].max(axis=-1) <= 8).mean()

        game = self.start([program], env=self.env)
        # Water and torches are animated, and so is the hero in the middle.
        self.window_once(lambda pixels: likeness(pixels) > 0.9
                         and likeness(pixels, np.s_[190:270, 450:510]) > 0.85)
        self.xdotool("mousemove", 500, 300, "keydown", "Left")
        self.window_once(lambda pixels: likeness(pixels) < 0.6)
        game.terminate()
        self.assertEqual(game.wait(PATIENCE_S), 0)


class Hello(ExampleTest):
    def test_it_is_short(self):
        self.assertLessEqual((ROOT / "examples/hello/main.cpp").read_bytes().count(b"\n"), 35)

    def test_it_shows_what_assetview_draws_and_the_hero_walks(self):
        if not HELLO.exists():
            self.skipTest("it was not built, since SDL2 was not found")
        self.run_tool("atlaspack", "pack", HERO_RECIPE, "-o", "hero")
        self.run_tool("isobake", "bake", ROOT / "fixtures/landscape/landscape.tmx", "-o", "land")
        self.write("s.scene.json", {
            "map": "land.map.json", "size": [960, 540], "zoom": 2, "camera": "hero",
            "background": "#000000",
            "actors": {"hero": {"atlas": "hero.atlas.json", "clip": "idle", "at": [9.5, 7.5]}}})
        self.run_tool("assetview", "scene", "s.scene.json", "-o", "s.png")
        start = load_rgba(self.folder / "s.png")[..., :3].astype(int)
        self.assert_starts_as_and_walks(HELLO, start)
