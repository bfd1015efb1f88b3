"""`assetview scene`, on scenes whose pixels can be worked out by hand."""

import json
import re

import numpy as np
from PIL import Image, ImageSequence

from support import FONT, HERO_RECIPE, ROOT, ToolTest, load_rgba, noise, solid, validate

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
WHITE, BLACK = (255, 255, 255, 255), (0, 0, 0, 255)
MACHINE = {
    "flags": ["moving"],
    "rest": [{"if": "moving", "to": "green"}, "red"],
    "states": {"red": {}, "green": {}, "flash": {"onMarker": {"peak": {"emit": "bang"}}}},
    "events": {"go": {"set": "moving", "face": True}, "stop": {"clear": "moving"},
               "strike": "flash"}}


def box_of(mask):
    """Left, top, right and bottom."""
    rows, columns = np.nonzero(mask)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def has_color(pixels, color):
    return (pixels == color).all(axis=-1)


def actor(clip, *at, **more):
    return {"atlas": "out/a.atlas.json", "clip": clip, "at": list(at), **more}


def machine_actor(*at, **more):
    return {"atlas": "out/a.atlas.json", "machine": "m.machine.json", "at": list(at), **more}


class SceneTest(ToolTest):
    """Has an atlas of 4 x 4 px sprites, whose anchors are at their bottom centres."""

    def setUp(self):
        super().setUp()
        self.speckled = noise(4, 4, 1)
        self.write("m.machine.json", MACHINE)
        for name, pixels in (("red", solid(4, 4, RED)), ("green", solid(4, 4, GREEN)),
                             ("blue", solid(4, 4, BLUE)), ("speckled", self.speckled)):
            self.write(f"art/{name}.png", pixels)
        clips = {name: {"frames": [name]} for name in ("red", "green", "speckled")}
        clips["flash"] = {"frames": ["green", "blue"], "mode": "once", "durationMs": 100,
                          "markers": [{"name": "peak", "frame": 1}]}
        self.pack_recipe({"inputs": ["art"], "clips": clips})

    def write_scene(self, scene):
        scene = {"size": [40, 30], **scene}
        validate(scene, "scene")
        return self.write("s.scene.json", scene).name

    def draw(self, scene, *flags):
        self.run_tool("assetview", "scene", self.write_scene(scene), "-o", "s.png", *flags)
        return load_rgba(self.folder / "s.png")


class Actors(SceneTest):
    def test_an_actor_stands_with_its_anchor_on_its_position(self):
        expected = solid(40, 30, (0, 0, 0, 0))
        expected[16:20, 8:12] = self.speckled
        self.assert_pixels(self.draw({"actors": {"a": actor("speckled", 10, 20)}}), expected)

    def test_facing_mirrors_and_then_rotation_turns_clockwise(self):
        pixels = self.draw({"actors": {"a": actor("speckled", 10, 20, facing="left", rotation=90)}})
        self.assert_pixels(pixels[18:22, 10:14], np.rot90(self.speckled[:, ::-1], -1))

    def test_the_lower_actor_is_in_front_whatever_their_order(self):
        pixels = self.draw({"actors": {"a": actor("red", 10, 21), "b": actor("green", 10, 20)}})
        self.assertEqual(box_of(has_color(pixels, GREEN)), (8, 16, 12, 17))

    def test_a_path_has_legs_waits_and_jumps(self):
        path = [[20, 20], {"wait": "1s"}, {"to": [30, 20], "duration": "2s", "jump": 8}]
        scene = {"actors": {"a": machine_actor(10, 20, path=path, speed=10, onWalk="go",
                                               onStop="stop")}}
        for time, color, x, y in (("0.5s", GREEN, 15, 20), ("1.5s", RED, 20, 20),
                                  ("3s", GREEN, 25, 12), ("9s", RED, 30, 20)):
            with self.subTest(time):
                self.assertEqual(box_of(has_color(self.draw(scene, "--time", time), color)),
                                 (x - 2, y - 4, x + 2, y))

    def test_a_clip_faces_the_way_that_it_walks(self):
        scene = {"actors": {"a": actor("speckled", 20, 20, path=[[10, 20]])}}
        self.assert_pixels(self.draw(scene, "--time", "1s")[16:20, 8:12], self.speckled[:, ::-1])

    def test_a_script_plays_on_time(self):
        scene = {"actors": {"a": machine_actor(10, 20, script=["300ms strike", "finish 50ms go"])}}
        for time, color in ((299, RED), (300, GREEN), (400, BLUE), (549, RED), (550, GREEN)):
            self.assert_pixels(self.draw(scene, "--time", time)[18, 10], color)

    def test_the_camera_follows_an_actor_and_zoom_scales_the_whole(self):
        scene = {"actors": {"a": actor("red", 500, 70, path=[[900, 70]])}, "camera": "a", "zoom": 2}
        pixels = self.draw(scene, "--time", "1s", "--zoom", 3)
        self.assertEqual(pixels.shape[:2], (90, 120))
        self.assertEqual(box_of(pixels[..., 3]), (48, 21, 72, 45))

    def test_a_rope_holds_a_swinging_actor(self):
        swing = {"length": 10, "angle": 90, "period": "4s"}
        scene = {"actors": {"a": actor("red", 20, 10, swing=swing)},
                 "ropes": {"from": [20, 10], "to": "a", "color": "#00ff00"}}
        pixels = self.draw(scene, "--time", "1s")
        self.assertEqual(box_of(has_color(pixels, RED)), (10, 8, 14, 12))
        self.assertEqual(box_of(pixels[..., 1]), (14, 9, 20, 11))


class Dressing(SceneTest):
    def test_the_picture_is_colour_times_light_plus_glow(self):
        disc = {"at": [20, 15], "radius": 6, "softness": 0}
        pixels = self.draw({"background": "200,100,50", "ambient": "51,51,51",
                            "lights": {**disc, "color": "102,51,0"},
                            "glows": {**disc, "color": "1,2,30"}})
        self.assert_pixels(pixels[0, 0], (40, 20, 10, 255))
        self.assert_pixels(pixels[15, 20], (121, 42, 40, 255))

    def test_the_sky_is_unlit_and_stars_lie_behind_the_actors(self):
        pixels = self.draw({"sky": "#0000ff", "ambient": "#000000",
                            "actors": {"a": actor("red", 20, 17)},
                            "glows": {"at": [20, 15], "radius": 8, "softness": 0, "behind": True}})
        self.assert_pixels(pixels[15, [0, 14, 20]], (BLUE, WHITE, BLACK))

    def test_a_signal_starts_a_glow_at_its_exact_time(self):
        glow = {"at": "a", "offset": [10, 0], "radius": 3, "softness": 0, "on": "a.bang",
                "duration": 200, "fade": [0, 100]}
        scene = {"background": "#000000", "glows": glow,
                 "actors": {"a": machine_actor(20, 20, script="1s strike", facing="left")}}
        for time, level in ((1099, 0), (1100, 255), (1280, 51), (1300, 0)):
            self.assertEqual(self.draw(scene, "--time", time)[20, 10, 0], level, time)

    def test_spots_lie_along_a_sagging_rope_and_within_a_scatter(self):
        rope = {"name": "r", "from": [0, 4], "to": [40, 4], "sag": 8, "width": 0}
        pixels = self.draw({"background": "#000000", "ropes": rope, "glows": [
            {"along": "r", "count": 3, "radius": 1, "softness": 0, "color": "#ff0000"},
            {"scatter": [10, 20, 20, 6], "count": 500, "radius": 1, "color": "#00ff00"}]})
        self.assertEqual(box_of(pixels[..., 0]), (9, 9, 31, 13))
        np.testing.assert_allclose(box_of(pixels[..., 1]), (10, 20, 30, 26), atol=1)

    def test_flickering_repeats_with_the_scene(self):
        scene = {"duration": "700ms", "background": "#ffffff",
                 "lights": {"at": [20, 15], "radius": 20, "flicker": 0.5}}
        levels = [self.draw(scene, "--time", time)[15, 20, 0] for time in (0, 200, 400, 700)]
        self.assertEqual(levels[0], levels[3])
        self.assertEqual(len(set(levels)), 3)
        self.assertGreaterEqual(min(levels), 126)

    def test_each_effect_acts_only_where_and_while_it_should(self):
        plain = {"background": "#406080"}
        before = self.draw(plain)
        for effect, reach in (({"kind": "shockwave", "radius": 8, "width": 4}, (10, 5, 30, 25)),
                              ({"kind": "glass", "size": [12, 8]}, (14, 11, 26, 19)),
                              ({"kind": "fire", "size": [10, 12]}, (15, 3, 25, 15))):
            scene = {**plain, "effects": {**effect, "at": [20, 15], "start": 100, "duration": 200}}
            with self.subTest(effect["kind"]):
                self.assert_pixels(self.draw(scene, "--time", 99), before)
                self.assert_pixels(self.draw(scene, "--time", 300), before)
                changed = (self.draw(scene, "--time", 200) != before).any(axis=-1)
                self.assertGreater(changed.sum(), 20)
                self.assertEqual(changed.sum(), changed[reach[1]:reach[3], reach[0]:reach[2]].sum())

    def test_a_caption_lies_in_its_corner_and_is_not_lit(self):
        pixels = self.draw({"size": [80, 60], "ambient": "#000000", "texts": {
            "text": "Hi", "place": "bottomRight", "offset": [-2, -3], "scale": 2,
            "color": "#00ff00", "panel": {"color": "#ff0000", "padding": 1}}})
        # Two letters of 6 x 9 px, without the gap between lines.
        self.assertEqual(box_of(has_color(pixels, RED)), (78 - 28, 57 - 22, 78, 57))
        self.assertTrue(has_color(pixels, GREEN).any())

    def test_a_panel_may_be_a_frame_and_a_label_follows_its_actor(self):
        panel = {"atlas": "out/a.atlas.json", "frame": "blue", "padding": 0}
        pixels = self.draw({"actors": {"a": actor("red", 20, 20)},
                            "texts": {"text": "..", "at": "a", "offset": [0, -5], "panel": panel}})
        self.assertEqual(box_of(has_color(pixels, BLUE)), (14, 6, 26, 15))

    def test_a_baked_font_has_what_the_built_in_one_lacks(self):
        if not FONT.exists():
            self.skipTest("install fonts-dejavu-core")
        self.pack(FONT, "--font-size", 12, output="out/font")
        scene = self.write_scene({"texts": {"text": "Grüße"}})
        lacking = self.run_tool("assetview", "scene", scene, "-o", "s.png", "--strict", status=1)
        self.assert_mentions(lacking.stderr, "V103", "2 characters")
        baked = self.draw({"texts": {"text": "Grüße", "atlas": "out/font.atlas.json"}}, "--strict")
        self.assertTrue(baked.any())


class Files(SceneTest):
    def test_an_animation_has_the_stills_of_its_times(self):
        scene = {"duration": "0.5s", "fps": 10, "background": "#000000",
                 "actors": {"a": machine_actor(5, 20, script="100ms strike", path=[[35, 20]])}}
        stills = [self.draw(scene, "--time", time) for time in range(0, 500, 100)]
        for name in ("s.apng", "s.gif"):
            self.run_tool("assetview", "scene", "s.scene.json", "-o", name)
            with Image.open(self.folder / name) as film:
                frames = [(np.array(frame.convert("RGBA")), frame.info["duration"])
                          for frame in ImageSequence.Iterator(film)]
            self.assert_pixels([pixels for pixels, _ in frames], stills)
            self.assertEqual([duration for _, duration in frames], [100] * 5)

    def test_paths_start_at_the_file_or_at_assets(self):
        text = '\ufeff{"actors": {"a": {"atlas": "%s", "frame": "red", "at": [9, 9],},}, // c\n}'
        for atlas, flags in ((r"..\\out\\a.atlas.json", ()), ("a.atlas.json", ("--assets", "out"))):
            self.write("source/s.scene.json", text % atlas)
            self.run_tool("assetview", "scene", "source/s.scene.json", "-o", "s.png", *flags,
                          "--depfile", "s.d")
            self.assert_pixels(load_rgba(self.folder / "s.png")[7, 9], RED)
            self.assertIn("a.atlas.json", (self.folder / "s.d").read_text())

    def faults(self, text, *flags, output="s.png", status=1):
        done = self.run_tool("assetview", "scene", self.write("s.scene.json", text).name, "-o",
                             output, "--json", *flags, status=status)
        self.assertFalse((self.folder / output).exists())
        return json.loads(done.stdout)["diagnostics"]

    def test_one_run_names_every_fault_with_its_line(self):
        lines = (
            ('{"zooom": 2,', "J104", '"zoom"'),
            ('"duration": "long",', "J103", "a time"),
            ('"actors": {"a": {"atlas": "out/a.atlas.json", "clip": "gren", "at": [0, 0]},',
             "green"),
            ('"b": {"atlas": "out/a.atlas.json", "at": [0, 0]},', "J102", "machine, clip, frame"),
            ('"c": {"atlas": "out/a.atlas.json", "machine": "m.machine.json", "at": [1e30, 0],',
             "J103"),
            ('"script": "1s strke",', "step 2", "strike"),
            ('"keys": {"f9": "go",', "J103", "a key"),
            ('"g": "go 1s"}}},', "J103", "no time passes"),
            ('"lights": [{"at": "d", "radius": 5},', "V101", '"d"'),
            ('{"at": "a", "radius": 5, "on": "bangg"},', "V101", '"bang"'),
            ('{"tiles": "torch", "radius": 5},', "V101", "torch"),
            ('{"at": "a", "pixel": [0, 0], "radius": 5},', "V102", "pixel"),
            ('{"at": "a", "radius": 5, "color": "red"}],', "J103", "a colour"),
            ('"effects": {"kind": "fire", "at": "a", "size": 4, "bevel": 2},', "J104", "bevel"),
            ('"texts": {"text": "x", "atlas": "out/a.atlas.json"}}', "V101", "no font"))
        self.assert_faults(self.faults("\n".join(line[0] for line in lines)),
                           *((f"s.scene.json {number} ", *line[1:])
                             for number, line in enumerate(lines, 1)))

    def test_a_missing_file_is_one_fault_of_the_line_that_names_it(self):
        text = '{"lights": {"tiles": "torch", "radius": 1},\n"map": "gone.map.json"}'
        self.assert_faults(self.faults(text), ("F101", "s.scene.json 2 ", "gone.map.json"))

    def test_what_is_too_large_is_refused_before_it_is_drawn(self):
        self.assert_faults(self.faults('{"size": [99999, 99999]}'), ("F105",))
        self.assert_faults(self.faults('{"duration": "3600s"}', output="s.gif"), ("F105", "90000"))
        self.assert_faults(self.faults("{}", "--time", "9999s", status=2), ("U101", "an hour"))

    def test_extreme_numbers_draw_harmlessly(self):
        far = [1e6, -1e6]
        pixels = self.draw({
            "zoom": 64, "camera": far, "background": "#ffffff", "ambient": "#ffffff",
            "actors": {"a": actor("red", 0, 0, scale=64, path=[far], speed=0.01, spin=36000)},
            "ropes": [{"from": "a", "to": "a"}, {"from": [0, 0], "to": far, "sag": 1e6}],
            "lights": [{"at": "a", "radius": 0}, {"at": far, "radius": 1e6}],
            "effects": [{"kind": "shockwave", "at": far, "radius": [0, 1e6], "duration": "3600s"},
                        {"kind": "fire", "at": far, "size": 0}]}, "--time", "1800s")
        self.assertTrue((pixels[..., 3] == 255).all())


class Grounds(ToolTest):
    def picture(self, *arguments):
        self.run_tool("assetview", *arguments, "-o", "p.png")
        return load_rgba(self.folder / "p.png")

    def build_night(self):
        self.run_tool("isobake", "bake", ROOT / "fixtures/landscape/landscape.tmx", "-o",
                      "landscape")
        self.pack(HERO_RECIPE, output="hero")

    def test_an_area_is_drawn_as_its_own_command_draws_it(self):
        wed = ROOT / "fixtures/area/GLADE.WED"
        self.write("s.scene.json", {"area": str(wed), "doors": "closed"})
        self.assert_pixels(self.picture("scene", "s.scene.json", "--time", 300),
                           self.picture("area", wed, "--doors", "closed", "--time", 300))

    def test_an_actor_on_a_map_is_sorted_as_its_own_command_sorts_it(self):
        self.build_night()
        spots = ([9.5, 7.5], [5.2, 4.2], [4.5, 7.5])
        self.write("s.scene.json", {"map": "landscape.map.json", "actors": {
            str(at): {"atlas": "hero.atlas.json", "clip": "idle", "at": at} for at in spots}})
        self.assert_pixels(self.picture("scene", "s.scene.json"),
                           self.picture("map", "landscape.map.json", "--sprites", "hero.atlas.json",
                                        *(f"--actor=idle@{x},{y}" for x, y in spots)))

    def test_the_night_scene_draws_without_a_warning_and_fits_the_schema(self):
        scene = ROOT / "fixtures/night/night.scene.json"
        uncommented = re.sub(r"(?m)^\s*//.*", "", scene.read_text(encoding="utf-8"))
        validate(json.loads(uncommented), "scene")
        lit, unlit = (self.picture("scene", scene, "--strict", "--zoom", 0.5,
                                   "--overlay", overlay) for overlay in ("none", "unlit"))
        self.assertLess(lit[..., :3].mean(), 0.8 * unlit[..., :3].mean())
