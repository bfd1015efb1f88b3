"""assetview's pictures, held against the art that was packed."""

import base64
import io
import json
import unittest
from html.parser import HTMLParser

import numpy as np
from PIL import Image, ImageSequence

from support import HERO_RECIPE, ToolTest, load_rgba, noise, on_canvas, solid

ATLAS = "out/a.atlas.json"
ART = [on_canvas(noise(5, 3 + number, number), number, 1, 8, 8) for number in range(3)]


def over(pixels, color):
    ground = Image.new("RGBA", pixels.shape[1::-1], color)
    return np.array(Image.alpha_composite(ground, Image.fromarray(pixels)))


def zoomed(pixels, zoom):
    return pixels.repeat(zoom, 0).repeat(zoom, 1)


class ViewTest(ToolTest):
    def pack_clip(self, **clip):
        """ART as the clip `c`, at 100, 250 and 40 ms."""
        for number, pixels in enumerate(ART):
            self.write(f"art/{number}.png", pixels)
        clip = {"frames": ["0", "1", "2"], "durationMs": [100, 250, 40], **clip}
        clip = {key: value for key, value in clip.items() if value is not None}
        recipe = self.write("a.pack.json", {"inputs": ["art"], "clips": {"c": clip}})
        return self.pack(recipe, "--no-clips")

    def view(self, *arguments, output="view.png"):
        self.run_tool("assetview", *arguments, "-o", output)
        return self.folder / output

    def picture(self, *arguments, output="view.png"):
        return load_rgba(self.view(*arguments, output=output))


class StillTest(ViewTest):
    def test_a_strip_of_the_hero_is_its_source_sheet(self):
        for flags in [], ["--rotate", "--mirror"]:
            self.pack(HERO_RECIPE, *flags)
            for clip in "walk", "melee", "bow_shoot":
                with self.subTest(clip=clip, flags=flags):
                    ground = (32, 36, 46, 255)
                    sheet = over(load_rgba(HERO_RECIPE.parent / f"{clip}.png"), ground)
                    strip = self.picture("clip", ATLAS, clip, "--background", "20242e")
                    # Pillow rounds once where a premultiplied blend rounds twice.
                    np.testing.assert_allclose(strip.astype(int), sheet, atol=1, rtol=0)

    def test_time_picks_the_frame(self):
        self.pack_clip()
        for time, number in ("0", 0), ("99.999ms", 0), ("100ms", 1), ("0.35s", 2), ("3900.1s", 1):
            with self.subTest(time):
                self.assert_pixels(self.picture("clip", ATLAS, "c", "--time", time), ART[number])

    def test_facing_left_mirrors_each_frame_and_its_anchor(self):
        self.pack_clip(anchor=[2.5, 7])
        done = self.run_tool("assetview", "clip", ATLAS, "c", "-o", "left.png", "--facing", "left",
                             "--zoom", 3, "--json")
        self.assert_pixels(load_rgba(self.folder / "left.png"),
                           zoomed(np.hstack([art[:, ::-1] for art in ART]), 3))
        report = json.loads(done.stdout)
        self.assertEqual((report["size"], report["frames"], report["anchor"]),
                         ([72, 24], 3, [16.5, 21]))

    def test_a_direction_shows_its_own_art_or_the_mirror_of_the_other_side(self):
        self.pack_clip(frames=None, durationMs=100, directions={"n": ["0"], "se": ["1"]})
        self.assert_pixels(self.picture("clip", ATLAS, "c", "--facing", "n"), ART[0])
        self.assert_pixels(self.picture("clip", ATLAS, "c", "--facing", "sw"), ART[1][:, ::-1])

    def test_canvases_of_different_sizes_stand_on_one_spot(self):
        self.write("art/c_0.png", noise(2, 2, 1))
        self.write("art/c_1.png", noise(6, 4, 2))
        self.pack("art")
        self.assert_pixels(self.picture("clip", ATLAS, "c"),
                           np.hstack([on_canvas(noise(2, 2, 1), 2, 2, 6, 4), noise(6, 4, 2)]))

    def test_an_anchor_outside_the_canvas_is_marked_too(self):
        self.pack_clip(anchor=[20, 4])
        picture = self.picture("clip", ATLAS, "c", "--time", "0", "--anchors")
        self.assert_pixels(picture[:, :8], ART[0])
        rows, columns = np.nonzero(picture[:, 8:, 3])
        self.assertEqual((columns.mean() + 8.5, rows.mean() + 0.5), (20, 4))

    def test_other_formats_hold_the_same_picture(self):
        self.pack_clip()
        strip = np.hstack(ART)
        for name in "view.tga", "view.BMP":
            self.assert_pixels(self.picture("clip", ATLAS, "c", output=name), strip)
        jpeg = self.picture("clip", ATLAS, "c", "--zoom", 8, output="view.jpg")
        np.testing.assert_allclose(jpeg.astype(int), zoomed(over(strip, "white"), 8), atol=3)


class AnimationTest(ViewTest):
    def assert_plays(self, path, numbers, plays):
        with Image.open(path) as animation:
            self.assertEqual(animation.info["loop"], plays)
            self.assertEqual(animation.n_frames, len(numbers))
            for frame, number in zip(ImageSequence.Iterator(animation), numbers):
                self.assert_pixels(np.array(frame), ART[number])
                self.assertAlmostEqual(frame.info["duration"], [100, 250, 40][number])

    def test_an_apng_plays_as_its_clip(self):
        for clip, numbers, plays in [({}, [0, 1, 2], 0),
                                     ({"mode": "once", "reverse": True}, [2, 1, 0], 1),
                                     ({"repeat": 4}, [0, 1, 2], 4),
                                     ({"mode": "pingpong"}, [0, 1, 2, 1], 0),
                                     ({"mode": "pingpong", "repeat": 3}, [0, 1, 2, 1, 0, 1, 2], 1),
                                     ({"frames": ["1", "1"], "durationMs": 250}, [1, 1], 0)]:
            with self.subTest(clip):
                self.pack_clip(**clip)
                self.assert_plays(self.view("clip", ATLAS, "c", output="c.apng"), numbers, plays)

    def test_loop_repeats_a_clip_that_ends(self):
        self.pack_clip(mode="once")
        self.assert_plays(self.view("clip", ATLAS, "c", "--loop", output="c.apng"), [0, 1, 2], 0)

    def test_extreme_durations_come_as_near_as_the_format_allows(self):
        durations = [0.001, 16.667, 3600000]
        self.pack_clip(durationMs=durations)
        with Image.open(self.view("clip", ATLAS, "c", output="c.apng")) as animation:
            found = [frame.info["duration"] for frame in ImageSequence.Iterator(animation)]
        np.testing.assert_allclose(found, durations, atol=1000 / 65535, rtol=0)
        self.assertGreater(found[0], 0)


class WebPage(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags = []
        self.attributes = set()
        self.atlas_text = None
        self.feed(path.read_text(encoding="utf-8"))
        self.atlas = json.loads(self.atlas_text)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        if self.atlas_text is None and self.tags[-1:] == ["script"]:
            self.atlas_text = data


class AtlasTest(ViewTest):
    def test_the_picture_shows_every_page_with_its_frames_outlined(self):
        for number in range(3):
            self.write(f"art/{'abc'[number]}.png", noise(10, 10, number))
        atlas = self.pack("art", "--max-size", 16, "--border", 3)
        picture = self.picture("atlas", ATLAS, "--zoom", 2)
        self.assertEqual(picture.shape, (88, 88, 4))
        for page, (left, top) in zip(atlas.pages, [(8, 8), (48, 8), (8, 48)], strict=True):
            expected = zoomed(page, 2)
            expected[5:27, [5, 26]] = expected[[5, 26], 5:27] = (32, 190, 160, 255)
            self.assert_pixels(picture[top:top + 32, left:left + 32], expected)

    def test_the_web_page_holds_the_pages_and_clips_and_names_no_other_file(self):
        atlas = self.pack_clip(mode="pingpong", markers=[{"name": "m", "frame": 1}])
        page = WebPage(self.view("atlas", ATLAS, output="a.html"))
        self.assertFalse(page.attributes & {"src", "href"})
        png = base64.b64decode(page.atlas["pages"][0]["png"], validate=True)
        self.assert_pixels(load_rgba(io.BytesIO(png)), atlas.pages[0])
        [clip] = page.atlas["clips"]
        self.assertEqual((clip["mode"], clip["markers"]), ("pingpong", [{"name": "m", "frame": 1}]))
        [track] = clip["tracks"]
        self.assertEqual([step["us"] for step in track["steps"]], [100000, 250000, 40000])
        self.assertEqual((track["lead"], track["cycle"], track["lengthUs"]),
                         ([0, 1, 2], [1, 0, 1, 2], 0))

    def test_the_web_page_holds_many_repeats_as_a_length(self):
        self.pack_clip(mode="pingpong", reverse=True, repeat=65535)
        [track] = WebPage(self.view("atlas", ATLAS, output="a.html")).atlas["clips"][0]["tracks"]
        self.assertEqual((track["lead"], track["cycle"], track["lengthUs"]),
                         ([2, 1, 0], [1, 2, 1, 0], 390000 + 32767 * (290000 + 350000)))

    def test_names_stay_text_in_the_web_page(self):
        self.pack_clip()
        plain = WebPage(self.view("atlas", ATLAS, output="plain.html"))
        name = "</script><!--<script><b a='\"'>&amp; \\ {{script}} 勇者 \u2028 🗡"
        manifest = json.loads((self.folder / ATLAS).read_text())
        manifest["frames"][name] = manifest["frames"]["0"]
        manifest["clips"] = {name: {"frames": [{"frame": name, "durationMs": 1}],
                                    "markers": [{"name": name, "frame": 0}]}}
        page = WebPage(self.view("atlas", self.write("out/герой&'.atlas.json", manifest),
                                 output="a.html"))
        self.assertEqual(page.tags, plain.tags)
        self.assertNotIn("<", page.atlas_text)
        [clip] = page.atlas["clips"]
        self.assertEqual([clip["name"], clip["markers"][0]["name"], page.atlas["frames"][3]["name"],
                          page.atlas["title"]], [name, name, name, "герой&'"])


class RunTest(ViewTest):
    def test_outputs_do_not_depend_on_the_threads(self):
        self.pack(HERO_RECIPE)
        for output, *command in [("a.apng", "clip", ATLAS, "melee", "--zoom", 16),
                                 ("a.png", "atlas", ATLAS, "--zoom", 4),
                                 ("a.html", "atlas", ATLAS)]:
            self.assertEqual(self.view(*command, "-j", 1, output="1" + output).read_bytes(),
                             self.view(*command, "-j", 8, output="8" + output).read_bytes())

    def test_the_depfile_lists_the_manifest_and_its_pages(self):
        self.pack_clip()
        self.view("clip", ATLAS, "c", "--depfile", "view.d")
        self.assert_mentions((self.folder / "view.d").read_text(), "view.png:", ATLAS, "a-0.png")

    def test_a_wrong_command_line_is_explained(self):
        self.pack_clip()
        for words, *arguments in [(".avi", "clip", ATLAS, "c", "-o", "x.avi"),
                                  ("no extension", "atlas", ATLAS, "-o", "x"),
                                  ("--time", "clip", ATLAS, "c", "-o", "x.apng", "--time", "1s"),
                                  ("--loop", "clip", ATLAS, "c", "-o", "x.png", "--loop"),
                                  ('"soon"', "clip", ATLAS, "c", "-o", "x.png", "--time", "soon"),
                                  ('"nan"', "clip", ATLAS, "c", "-o", "x.png", "--time", "nan"),
                                  ('"left"', "clip", ATLAS, "c", "-o", "x.png", "--facing", "lefr"),
                                  ("--zoom", "atlas", ATLAS, "-o", "x.html", "--zoom", 2)]:
            with self.subTest(words):
                self.assert_mentions(self.run_tool("assetview", *arguments, status=2).stderr,
                                     "U101", words)

    def test_a_failure_leaves_the_previous_picture(self):
        self.pack(HERO_RECIPE)
        before = self.view("clip", ATLAS, "walk").read_bytes()
        done = self.run_tool("assetview", "clip", ATLAS, "wlak", "-o", "view.png", status=1)
        self.assert_mentions(done.stderr, ATLAS, "A114", 'did you mean "walk"')
        self.assertEqual((self.folder / "view.png").read_bytes(), before)

    def test_a_page_is_not_overwritten(self):
        self.pack_clip()
        done = self.run_tool("assetview", "atlas", ATLAS, "-o", "out/a-0.png", status=1)
        self.assertIn("F109", done.stderr)

    def test_a_changed_page_needs_no_verify(self):
        height, width, _ = self.pack_clip().pages[0].shape
        self.write("out/a-0.png", solid(width, height))
        done = self.run_tool("assetview", "clip", ATLAS, "c", "-o", "view.png", status=1)
        self.assertIn("F108", done.stderr)
        self.assert_pixels(self.picture("clip", ATLAS, "c", "--time", "0", "--no-verify"),
                           on_canvas(solid(5, 3), 0, 1, 8, 8))

    def test_a_picture_too_large_is_refused_before_it_is_drawn(self):
        manifest = self.pack_clip(mode="pingpong", repeat=65535).manifest
        done = self.run_tool("assetview", "clip", ATLAS, "c", "-o", "x.apng", "--zoom", 64,
                             status=1)
        self.assert_mentions(done.stderr, "F105", "131071 frames")
        manifest["frames"]["0"]["size"] = [1 << 24, 1 << 24]
        self.write(ATLAS, manifest)
        done = self.run_tool("assetview", "clip", ATLAS, "c", "-o", "x.png", status=1)
        self.assert_mentions(done.stderr, "x.png", "F105", "50331648 x 16777216")


if __name__ == "__main__":
    unittest.main()
