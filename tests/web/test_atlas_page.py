"""The page of `assetview atlas -o FILE.html`, worked by mouse, keyboard and touch."""

import json
import re
import tempfile
import unittest
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import numpy as np
from PIL import Image

from browser import Browser, decode_picture
from engine_scenes import ART, CLIPS, TIMES_MS, EngineTest, blocks, frame_at
from support import HERO_RECIPE, ROOT, load_rgba, noise, on_canvas, solid, visible

ATLAS = "out/a.atlas.json"
DESKTOP = {"viewport": {"width": 1200, "height": 640}}
PHONE = {"viewport": {"width": 390, "height": 720}, "deviceScaleFactor": 2, "hasTouch": True,
         "isMobile": True}
PHONE_ON_ITS_SIDE = {**PHONE, "viewport": {"width": 780, "height": 360}}


def setUpModule():
    global browser, served
    scratch = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(scratch.cleanup)
    served = Path(scratch.name)
    browser = Browser(served, webgl=False)
    unittest.addModuleCleanup(browser.close)


def cropped(picture):
    """What is not transparent, and its top left."""
    left, top, right, bottom = Image.fromarray(picture[..., 3]).getbbox()
    return visible(picture[top:bottom, left:right]), np.array([left, top])


def look(function, *arguments):
    return browser.call("atlas_page", function, *arguments)


def point_in(selector, across=0.5, down=0.5, text=None):
    x, y, width, height = look("box", selector, text)
    return {"x": x + across * width, "y": y + down * height}


def mouse(kind, point, **more):
    browser.devtools("Input.dispatchMouseEvent", type=f"mouse{kind}", **point, **more)


def drag(start, *points):
    mouse("Pressed", start, button="left", clickCount=1)
    for point in points:
        mouse("Moved", point, button="left")
    mouse("Released", (start, *points)[-1], button="left", clickCount=1)


def click(selector, text=None):
    drag(point_in(selector, text=text))


def touch(kind, *points):
    browser.devtools("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=points)


def tap(selector, across=0.5, text=None):
    touch("Start", point_in(selector, across, text=text))
    touch("End")


def press(*keys):
    for key in keys:
        for down in (True, False):
            browser.ask("key", name=key, down=down)


def search(text):
    press("/")
    browser.devtools("Input.insertText", text=text)
    press("Enter")


def readout():
    return look("texts", "#readout > *")


def address():
    return dict(parse_qsl(browser.evaluate("location.hash")[1:]))


def layer(name="art"):
    return decode_picture(look("picture", name))


class PageTest(EngineTest):
    def setUp(self):
        self.folder = served / self.id()
        self.folder.mkdir()

    def open(self, device=DESKTOP, **state):
        """The page starts paused, since the browser asks for reduced motion."""
        self.run_tool("assetview", "atlas", ATLAS, "-o", "out/a.html")
        browser.open(f"/{self.id()}/out/a.html#{urlencode(state)}", **device)

    def go(self, **state):
        look("go", urlencode(state))

    def pack_fixture(self, recipe=HERO_RECIPE, *flags):
        self.run_tool("atlaspack", "pack", recipe, "-o", "out/a", *flags)

    def drawn_by_assetview(self, clip, *flags):
        """The picture, and its anchor."""
        done = self.run_tool("assetview", "clip", ATLAS, clip, "-o", "c.png", "--json", *flags)
        return load_rgba(self.folder / "c.png"), json.loads(done.stdout)["anchor"]

    def anchor_on(self, stage, pixels, anchor=(0, 0)):
        """Where the anchor is on a stage, which must show these pixels and nothing else."""
        (shown, at), (wanted, offset) = cropped(stage), cropped(pixels)
        self.assertEqual(shown.shape, wanted.shape)
        self.assert_pixels(shown[..., 3:], wanted[..., 3:])
        # Both premultiply, and each rounds in its own way.
        error = np.abs(shown[..., :3].astype(int) - wanted[..., :3]) * (wanted[..., 3:] / 255)
        self.assertLess(error.max(), 1)
        return tuple(at - offset + anchor)


class Pictures(PageTest):
    def test_every_frame_is_restored_also_if_turned_mirrored_or_oddly_named(self):
        frames = self.pack_art("--rotate", "--mirror")["frames"].values()
        self.assertLessEqual({"rotated", "flipX"}, {key for frame in frames for key in frame})
        self.open()
        for name, (pixels, _) in ART.items():
            with self.subTest(name):
                self.go(frame=name, zoom=3)
                self.assertEqual(readout()[0], name)
                if pixels.any():
                    self.anchor_on(layer(), blocks(pixels, 3))

    def test_all_eight_ways_to_store_a_frame_are_drawn_as_assetview_draws_them(self):
        self.write("out/a.png", noise(5, 3, 1))
        frames = {f"{n}": {"page": 0, "rect": [0, 0, 5, 3], "offset": [1, 2], "size": [8, 8],
                           "rotated": bool(n & 1), "flipX": bool(n & 2), "flipY": bool(n & 4)}
                  for n in range(8)}
        self.write(ATLAS, {
            "format": "libasset.atlas", "version": 1, "frames": frames,
            "pages": [{"image": "a.png", "width": 5, "height": 3}],
            "clips": {"__proto__": {"frames": [{"frame": n, "durationMs": 10} for n in frames]}}})
        self.open(zoom=2)
        strip, anchor = self.drawn_by_assetview("__proto__", "--zoom", 2)
        anchors = set()
        for cell in np.hsplit(strip, 8):
            anchors.add(self.anchor_on(layer(), cell, anchor))
            press("ArrowRight")
        self.assertEqual(len(anchors), 1)

    def test_clips_play_about_their_anchors_in_the_order_and_time_of_assetview(self):
        self.pack_art("--rotate", "--mirror")
        for clip in CLIPS:
            self.open({"viewport": {"width": 400, "height": 400}}, clip=clip, zoom=1)
            if CLIPS[clip][0].get("reverse"):
                press("End")
            anchors = set()
            for time_ms, stage in zip(TIMES_MS, map(decode_picture, look("play", list(TIMES_MS)))):
                anchors.add(self.anchor_on(stage, *ART[frame_at(clip, time_ms)]))
                drawn = self.drawn_by_assetview(clip, "--time", time_ms)
                anchors.add(self.anchor_on(stage, *drawn))
            self.assertEqual(len(anchors), 1, clip)

    def test_the_beetle_has_all_eight_directions_as_assetview_draws_them(self):
        self.pack_fixture(ROOT / "fixtures/beetle/beetle.pack.json", "--rotate")
        self.open(clip="walk", at=2, zoom=2)
        directions = "n ne e se s sw w nw".split()
        self.assertCountEqual(look("texts", "#compass button"), [*directions, "all"])
        anchors, area = set(), 0
        for direction in directions:
            click("#compass button", direction)
            drawn = self.drawn_by_assetview("walk", "--time", 170, "--zoom", 2,
                                            "--facing", direction)
            anchors.add(self.anchor_on(layer(), *drawn))
            area += np.count_nonzero(drawn[0][..., 3])
        self.assertEqual(len(anchors), 1)
        click("#compass button", "all")
        self.assertEqual(np.count_nonzero(layer()[..., 3]), area)

    def test_a_clip_without_directions_faces_left_and_right(self):
        self.pack_fixture()
        self.open(clip="melee", zoom=2)
        for side in ("left", "right"):
            click("#compass button", side)
            self.anchor_on(layer(), *self.drawn_by_assetview(
                "melee", "--time", 0, "--zoom", 2, "--facing", side))

    def test_every_page_format_is_shown_as_assetview_draws_it(self):
        glass = noise(16, 16, 1)
        glass[..., 3] = np.arange(256).reshape(16, 16) | 64
        self.write("art/run_0.png", glass)
        self.write("art/run_1.png", noise(16, 16, 2))
        for flags in (["png8"], ["webp"], ["jpg"], ["bc7"], ["png", "--alpha", "premultiply"]):
            with self.subTest(flags):
                self.pack_fixture("art", "--format", *flags)
                self.open()
                self.go(zoom=2)
                self.anchor_on(layer(), *self.drawn_by_assetview("run", "--time", 0, "--zoom", 2))

    def test_a_cut_frame_equals_the_whole_one_and_shared_pieces_count_once(self):
        page = noise(20, 10, 3)
        page[..., 3] = 160
        self.write("out/a.png", page)
        whole = {"page": 0, "rect": [1, 1, 10, 8], "offset": [0, 0], "size": [10, 8]}
        pieces = [{"page": 0, "rect": [1 + x, 1 + y, width, height], "offset": [x, y]}
                  for x, y, width, height in ((0, 0, 10, 3), (0, 3, 3, 5), (3, 3, 7, 5))]
        self.write(ATLAS, {"format": "libasset.atlas", "version": 3,
                           "pages": [{"image": "a.png", "width": 20, "height": 10}],
                           "frames": {"whole": whole, "cut": {"size": [10, 8], "pieces": pieces}}})
        self.open()
        for zoom in (0.7, 2.37, 8):
            self.go(frame="whole", zoom=zoom)
            expected = layer()
            self.go(frame="cut", zoom=zoom)
            self.assert_pixels(layer(), expected)
        self.assertIn("3 pieces · 3 shared", look("texts", "#frame-facts dd"))
        press("p")
        self.assertEqual(look("texts", ".legend"), [
            "Art40%", "Transparent, inside sprites0%", "Padding and free space60%"])

    def test_the_anchor_shows_on_every_backdrop_and_boxes_and_points_have_names(self):
        self.pack_fixture()
        self.open()
        self.assertEqual(look("labels", "marks", "clip=melee&at=2"), ["hit", "hand"])
        self.assertLessEqual({"22 × 32 at 38, 11", "41, 40"}, set(look("texts", "#frame-facts dd")))
        self.go(clip="idle", zoom=4)
        x, y = self.anchor_on(layer(), *self.drawn_by_assetview("idle", "--time", 0, "--zoom", 4))
        left, top, _, _ = look("box", "#stage", None)
        x, y = int(x + left), int(y + top)
        backdrops = set()
        for _ in range(3):
            press("b")
            readout()
            screen = browser.screenshot(x + 20, y + 20)
            backdrops.add(tuple(screen[-1, -1]))
            across_its_foot = screen[y + 6, x - 3:x + 3, :3].mean(1)
            self.assertGreater(np.ptp(across_its_foot), 200)
        self.assertEqual(len(backdrops), 3)

    def test_the_onion_skin_adds_both_neighbours_behind_the_frame(self):
        for number in range(3):
            self.write(f"art/run_{number}.png",
                       on_canvas(noise(4, 4, number), 4 * number, 0, 12, 4))
        self.pack_fixture("art")
        self.open(at=1, zoom=1)
        press("o")
        before, shown, after = np.hsplit(cropped(layer())[0].astype(int), 3)
        self.assert_pixels(shown, noise(4, 4, 1))
        self.assertTrue((before[..., 0] > before[..., 2] + 100).all())
        self.assertTrue((after[..., 2] > after[..., 0] + 100).all())


class Desktop(PageTest):
    def test_a_clicked_frame_stays_with_its_facts_and_keys_step_from_it(self):
        self.pack_fixture(ROOT / "fixtures/beetle/beetle.pack.json")
        self.open(clip="bite", paused=0)
        drag(point_in("#strip", 0.01), point_in("#strip", 0.2), point_in("#strip", 0.999, -3))
        mouse("Moved", point_in("#stage"))
        self.assertEqual(readout(), ["#4", "bite/14", "90 ms", "recover"])
        press("ArrowLeft", "ArrowLeft")
        self.assertEqual(readout(), ["#2", "bite/12", "60 ms", "snap"])
        press("Home", "ArrowLeft", "d")
        self.assertEqual(readout()[:2], ["#4", "bite/19"])
        press("ArrowDown")
        self.assertEqual(look("texts", "[aria-selected=true] .name"), ["burrow"])
        press("Space")
        self.assertEqual(address()["paused"], "0")

    def test_tab_reaches_the_strip_and_the_list(self):
        self.pack_fixture()
        self.open()
        reached = []
        for _ in range(20):
            press("Tab")
            reached.append(browser.evaluate("document.activeElement.id"))
        self.assertLessEqual({"search", "list", "zoom", "play", "strip"}, set(reached))

    def test_a_zoom_beyond_the_stage_pans_to_the_head_and_the_feet(self):
        self.pack_fixture()
        self.open(clip="idle", zoom=16)
        art = cropped(self.drawn_by_assetview("idle", "--time", 0, "--zoom", 16)[0])[0]
        self.assertGreater(len(art), len(layer()))
        for start, end, rows in ((0.5, 0.6, np.s_[:40]), (0.9, 0.1, np.s_[-40:])):
            drag(point_in("#stage", down=start), point_in("#stage", down=end))
            self.assert_pixels(cropped(cropped(layer())[0][rows])[0], cropped(art[rows])[0])
        mouse("Wheel", point_in("#stage"), deltaX=0, deltaY=100)
        self.assertLess(len(cropped(layer())[0]), len(art))
        press("0")
        self.assertFalse(layer()[[0, -1]].any())

    def test_the_search_matches_words_counts_and_shows_a_lone_frame_large(self):
        names = ["elves-wood/Archer", "elves-wood/lord", "orcs/archer", "élves/archér+female",
                 "dwarves/warlord"]
        for seed, name in enumerate(names):
            self.write(f"art/{name}.png", noise(12, 18, seed))
        self.pack_fixture("art")
        self.open()
        search("archer  elves ")
        self.assertCountEqual(look("texts", ".row .name"), [names[0], names[3]])
        self.assertEqual(look("texts", "#found"), ["0 clips and 2 frames match"])
        search("lord")
        self.assertEqual(look("texts", ".row .name"), [names[1], names[4]])
        self.anchor_on(layer(), blocks(noise(12, 18, 1), 16))
        search("dragon")
        self.assertEqual(look("texts", "#found, .row"), ["No name has all of these words."])

    def test_a_long_list_has_few_rows_and_scrolls_to_the_choice(self):
        self.pack_fixture()
        self.open(frame="walk/3", list="frames")
        self.assertEqual(look("texts", "[aria-selected=true] .name"), ["walk/3"])
        self.assertLess(len(look("texts", ".row")), 15)

    def test_on_the_pages_the_search_dims_the_rest_and_leaves_its_matches_as_they_are(self):
        self.write("art/red.png", solid(20, 20, (250, 0, 0, 255)))
        self.write("art/blue.png", solid(20, 20, (0, 0, 250, 255)))
        self.pack_fixture("art")
        self.open(view="pages", search="red", frame="red", pagesZoom=4)
        left, top, width, height = map(int, look("box", "#stage", None))
        screen = browser.screenshot(left + width, top + height)[top:, left:].astype(int)
        self.assertEqual(np.count_nonzero((screen == (250, 0, 0, 255)).all(2)), 80 * 80)
        blue = screen[screen[..., 2] > screen[..., 1] + 30]
        self.assertGreater(len(blue), 70 * 70)
        self.assertLess(blue.max(0)[2], 80)

    def test_one_step_leads_from_a_clip_to_its_frames_on_the_pages_and_one_leads_back(self):
        self.pack_art()
        self.open()
        self.assertCountEqual(look("labels", "marks", "clip=twice&view=pages"), ["0", "1"])
        self.go(frame="step/2", zoom=3)
        click("#view-pages")
        outline, corner = cropped(layer("marks"))
        x, y = corner + np.array(outline.shape[1::-1]) / 2 + look("box", "#stage", None)[:2]
        drag({"x": x, "y": y})
        self.assertEqual(readout()[:2], ["#2", "step/2"])
        self.assertEqual(address()["clip"], "<b>swing</b>")
        click("#inset")
        self.anchor_on(layer(), blocks(ART["step/2"][0], 3))

    def test_the_pages_rank_the_sprites_and_count_a_duplicate_once(self):
        ring = solid(30, 30)
        ring[5:25, 5:25] = 0
        for name, pixels in {"a/big": noise(40, 30, 1), "a/copy": noise(40, 30, 1), "b/ring": ring,
                             "b/dot": noise(10, 10, 2)}.items():
            self.write(f"art/{name}.png", pixels)
        self.pack_fixture("art")
        self.open(view="pages")
        area = load_rgba(self.folder / "out/a-0.png")[..., 0].size
        for line, texels in zip(look("texts", ".legend"), (1800, 400, area - 2200), strict=True):
            self.assertAlmostEqual(float(re.search(r"([\d.]+)%", line)[1]), 100 * texels / area,
                                   delta=0.5)
        self.assertEqual(look("texts", "#largest button"), ["a/big1,200", "b/ring900", "b/dot100"])
        self.assertEqual(look("texts", "#emptiest button"), ["b/ring400"])
        self.assertEqual(look("texts", "#folders button"), ["a1,200", "b1,000"])
        self.go(view="pages", waste=1, pagesZoom=1)
        colors, counts = np.unique(cropped(layer())[0].reshape(-1, 4), axis=0, return_counts=True)
        self.assertCountEqual(counts[colors[:, 0] > 200], [400, area - 2200])

    def test_reload_and_back_restore_the_picture_and_the_controls(self):
        def seen():
            return (look("picture", "art"), readout(), look("texts", "[aria-pressed=true]"),
                    browser.evaluate("[search.value, zoom.value, document.body.dataset.backdrop]"))

        self.pack_art()
        self.open()
        search("<b> &#=+%")
        search("<b>")
        press("ArrowRight", "+", "-", "-", "b", "o", "d")
        drag(point_in("#stage"), point_in("#stage", 0.55))
        before = seen()
        browser.ask("back_and_reload", away="/")
        self.assertEqual(seen(), before)
        click("#view-pages")
        self.assertNotEqual(seen(), before)
        browser.evaluate("new Promise((back) => { onpopstate = () => back(); history.back(); })")
        self.assertEqual(seen(), before)

    def test_a_damaged_address_and_an_empty_atlas_still_open(self):
        self.pack_art()
        self.open(clip="constructor", at=1e9, zoom="x", backdrop="__proto__", speed=-1, facing="up")
        self.assertEqual(readout()[:2], ["#3", "step/3"])
        self.write(ATLAS, {"format": "libasset.atlas", "version": 1, "pages": [], "frames": {}})
        self.open()
        press("ArrowRight", "p", "+", "Space")
        self.assertEqual(look("texts", "#notice"), ["This atlas has no frames."])


class Phone(PageTest):
    def setUp(self):
        super().setUp()
        self.pack_fixture(ROOT / "fixtures/beetle/beetle.pack.json")

    def test_the_art_has_most_of_the_screen_and_every_control_is_on_it(self):
        for device in (PHONE, PHONE_ON_ITS_SIDE):
            self.open(device)
            screen = device["viewport"]
            _, _, width, height = look("box", "#stage", None)
            self.assertGreater(width * height / (screen["width"] * screen["height"]), 0.66)
            self.assertEqual(browser.evaluate("""[...document.querySelectorAll("main button")]
                .filter((each) => each.getBoundingClientRect().right > innerWidth).length"""), 0)

    def test_a_finger_chooses_a_clip_and_drags_along_its_frames(self):
        self.open(PHONE, paused=0)
        tap("#open-library")
        tap(".row .name", text="walk")
        tap("#strip", 0.4)
        self.assertEqual(readout(), ["#2", "walk/14", "80 ms", "step"])
        entries = browser.evaluate("history.length")
        touch("Start", point_in("#strip", 0.01))
        for number in range(6):
            touch("Move", point_in("#strip", (number + 0.7) / 6))
            self.assertEqual(readout()[0], f"#{number}")
        touch("End")
        tap("#compass button", text="nw")
        tap("#details")
        self.assertIn("nw, the mirror image of ne", look("texts", "#clip-facts dd"))
        self.assertEqual(readout()[:2], ["#5", "walk/11"])
        self.assertEqual(browser.evaluate("history.length"), entries)

    def test_two_fingers_zoom_and_one_pans(self):
        self.open(PHONE, zoom=2)
        art, corner = cropped(layer())
        touch("Start", point_in("#stage"))
        touch("Move", point_in("#stage", 0.6))
        touch("End")
        self.assertEqual(tuple(cropped(layer())[1] - corner), (78, 0))
        touch("Start", point_in("#stage", 0.4), point_in("#stage", 0.6))
        touch("Move", point_in("#stage", 0.3), point_in("#stage", 0.7))
        touch("End")
        self.assertAlmostEqual(len(cropped(layer())[0]) / len(art), 2, delta=0.05)


if __name__ == "__main__":
    unittest.main()
