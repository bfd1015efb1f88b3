"""Plays the example game in Chromium, on the packed package, and natively with the same inputs."""

import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from browser import Browser, decode_picture
from installed import TARBALL
from support import BIN, ROOT

NATIVE_GAME = BIN.parent / "tests/lanterns_replay"
STEP_MS = 50
# Steering, the button that is pressed first, and steps. Pictures are compared after each line.
PLAY = [
    ((0, 0), None, 1),
    ((-1, -1), None, 18),  # Up to a bush.
    ((-1, -1), "swing", 3),
    ((0, 0), None, 7),
    ((-1, 1), None, 14),  # Off a cliff.
    ((1, -1), None, 6),  # Against it.
    ((1, -1), "jump", 5),
    ((1, 0), None, 10),
    ((0, 1), None, 3),
]
# The test gives the page its frames and their times.
MANUAL_FRAMES = """
  let pending, now = 0, start;
  window.started = new Promise((resolve) => start = resolve);
  window.requestAnimationFrame = (callback) => start(pending = callback);
  window.runFrames = (count, stepMs) => {
    for (let i = 0; i < count; ++i) pending(now += stepMs);
    return document.querySelector("canvas").toDataURL();
  };
"""


class Keys:
    def __init__(self, browser):
        self.browser = browser
        self.held = set()

    def steer(self, x, y):
        wanted = {key for key, on in [("ArrowLeft", x < 0), ("ArrowRight", x > 0),
                                      ("ArrowUp", y < 0), ("ArrowDown", y > 0)] if on}
        for key in sorted(wanted ^ self.held):
            self.browser.ask("key", name=key, down=key in wanted)
        self.held = wanted

    def press(self, button):
        for down in (True, False):
            self.browser.ask("key", name={"jump": "Space", "swing": "x"}[button], down=down)


class Thumbs:
    """One drags, not quite straight, while the other taps."""

    def __init__(self, browser):
        self.browser = browser
        self.dragging = None

    def touch(self, kind, *points):
        """Waits until the page has the event, which Chromium may queue."""
        event = {"touchStart": "pointerdown", "touchMove": "pointermove", "touchEnd": "pointerup"}
        self.browser.evaluate(f"""void (window.touched = new Promise(
          (resolve) => addEventListener("{event[kind]}", () => resolve(), {{once: true}})))""")
        self.browser.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=points)
        self.browser.evaluate("touched")

    def steer(self, x, y):
        if (x, y) == (0, 0):
            if self.dragging:
                self.touch("touchEnd")
            self.dragging = None
            return
        if not self.dragging:
            self.touch("touchStart", {"id": 0, "x": 80, "y": 200})
        point = {"id": 0, "x": 80 + 50 * x + 7, "y": 200 + 50 * y - 7}
        if point != self.dragging:
            self.touch("touchMove", point)
        self.dragging = point

    def press(self, button):
        box = self.browser.evaluate(f"{button}.getBoundingClientRect().toJSON()")
        tap = {"id": 1, "x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.touch("touchStart", self.dragging, tap)
        self.touch("touchEnd", tap)


class Game(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        for needed in (TARBALL, NATIVE_GAME):
            if not needed.exists():
                raise unittest.SkipTest(f"there is no {needed}; scripts/test-web builds it")
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.site = Path(scratch.name, "else where")
        subprocess.run([ROOT / "scripts/build-web-game", cls.site], check=True)
        cls.browser = Browser(cls.site)
        cls.addClassCleanup(cls.browser.close)

    def play_natively(self, width, height):
        steps = ["0 0 0 0 0 0"]
        for (x, y), button, count in PLAY:
            for i in range(count):
                jump, swing = (i == 0 and button == name for name in ("jump", "swing"))
                steps.append(f"{x} {y} {jump:d} {swing:d} {STEP_MS} {i == count - 1:d}")
        done = subprocess.run(
            [NATIVE_GAME, self.site / "data", str(width), str(height)],
            input="\n".join(steps).encode(), capture_output=True, check=True)
        bushes = list(map(int, done.stderr.split()))
        self.assertEqual(bushes[-1], bushes[0] - 1)
        return np.frombuffer(done.stdout, np.uint8).reshape(len(PLAY), height, width, 4)

    def play_in_page(self, player, **device):
        self.browser.open("/index.html", MANUAL_FRAMES, **device)
        self.browser.evaluate("started.then(() => runFrames(1, 0))")
        pictures = []
        for steering, button, count in PLAY:
            player.steer(*steering)
            if button:
                player.press(button)
            pictures.append(decode_picture(self.browser.evaluate(f"runFrames({count}, {STEP_MS})")))
        return np.array(pictures)

    def assert_alike(self, pictures, expected):
        self.assertEqual(pictures.shape, expected.shape)
        for line, difference in enumerate(abs(pictures.astype(int) - expected).max(axis=3)):
            with self.subTest(line=line):
                self.assertLessEqual(difference.max(), 4)  # The GPU rounds the light otherwise.

    def test_keys_give_the_frames_of_the_native_game(self):
        pictures = self.play_in_page(Keys(self.browser), viewport={"width": 480, "height": 272})
        self.assert_alike(pictures, self.play_natively(480, 272))

    def test_touch_gives_the_frames_of_the_native_game(self):
        pictures = self.play_in_page(Thumbs(self.browser), viewport={"width": 270, "height": 320},
                                     deviceScaleFactor=2, hasTouch=True, isMobile=True)
        hint = np.s_[32:52]  # The rows that name the controls.
        self.assert_alike(np.delete(pictures, hint, axis=1),
                          np.delete(self.play_natively(540, 640), hint, axis=1))

    def test_the_page_says_what_is_missing(self):
        self.browser.open("/index.html", """
          const fetchReally = fetch;
          fetch = (url) => String(url).endsWith("land.map.json")
            ? Promise.resolve(new Response("", {status: 404})) : fetchReally(url);""")
        text = self.browser.evaluate("import('./main.js').then(() => error.textContent)")
        self.assertRegex(text, r"land\.map\.json: error F101")
