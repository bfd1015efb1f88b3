"""The npm package's crowds in Chromium, against one character for each member."""

import subprocess
import unittest

import numpy as np
from browser import Browser, decode_picture
from installed import project
from support import BIN, HERO_RECIPE


class Crowds(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        subprocess.run([BIN / "atlaspack", "pack", HERO_RECIPE, "-o", "crowd/hero", "-q"],
                       cwd=project(), check=True)
        (project() / "crowd/index.html").write_text("<!doctype html>")
        cls.browser = Browser(project())
        cls.addClassCleanup(cls.browser.close)
        cls.browser.open("/crowd/index.html")

    def assert_same_picture(self, text, expected_text):
        expected = decode_picture(expected_text)
        self.assertTrue(expected[..., :3].any())
        np.testing.assert_array_equal(decode_picture(text), expected)

    def test_members_play_and_are_drawn_as_characters_are(self):
        steps = self.browser.call("crowd", "againstCharacters", 20)
        for step in steps:
            self.assertEqual(step["events"], step["expectedEvents"])
            self.assert_same_picture(step["picture"], step["expectedPicture"])
        markers = {marker for step in steps for _, marker in step["events"]}
        self.assertLessEqual({None, "step"}, markers)

    def test_arrays_outlast_the_growth_of_memory_and_freed_sprites(self):
        self.assert_same_picture(*self.browser.call("crowd", "afterGrowthAndFree"))

    def test_misuse_says_what_is_wrong(self):
        expected = {
            "new Crowd(art)": "capacity must be a whole number",
            "new Crowd(art, -1)": "capacity must be from 0",
            "new Crowd('hero', 1)": "sprites must be an instance of Sprites",
            "crowd.add('wlak')": '"wlak".*"walk"',
            "crowd.add('idle', 'up')": "facing must be one of",
            "crowd.add('idle'); crowd.add('idle')": "full.*above 2",
            "crowd.play(1, 'idle')": "index",
            "crowd.remove(-1)": "index",
            "crowd.face(0.5, 'e')": "index must be a whole number",
            "crowd.setSpeed(0, -1)": "negative",
            "crowd.advance()": "time in ms must be a finite number",
            "crowd.z[0] = NaN; renderer.drawCrowd(crowd)": r"z\[0\] must be .* but is NaN",
            "crowd.x[0] = NaN; renderer.drawCrowd(crowd); renderer.render()": "NaN or infinite",
            "crowd.free(); renderer.drawCrowd(crowd)": r"Crowd is used after its free\(\)",
        }
        messages = self.browser.call("crowd", "messagesOf", list(expected))
        for (call, pattern), message in zip(expected.items(), messages, strict=True):
            with self.subTest(call):
                self.assertRegex(message, pattern)
