"""Every key of a recipe, and that the schema and the tool agree on what is one."""

import json
import re

import jsonschema
import numpy as np

from support import HERO_RECIPE, ToolTest, load_rgba, noise, on_canvas, schema_of, solid, validate

# Each key with a value, the flags that say the same, and flags without which it would do nothing.
SETTINGS = [
    ("padding", 5, "--padding 5", ""), ("border", 3, "--border 3", ""),
    ("extrude", 1, "--extrude 1", ""), ("maxSize", 12, "--max-size 12", ""),
    ("maxSize", "64x14", "--max-size 64x14", ""), ("pot", True, "--pot", ""),
    ("square", True, "--square", "--max-size 20"), ("align", 7, "--align 7", ""),
    ("trim", False, "--no-trim", ""), ("merge", False, "--no-merge", ""),
    ("rotate", True, "--rotate", "--max-size 200x14"), ("mirror", True, "--mirror", ""),
    ("layout", "grid", "--layout grid", ""), ("grid", "2x2", "--grid 2x2", ""),
    ("alpha", "bleed", "--alpha bleed", ""), ("colorKey", "corner", "--color-key", ""),
    ("scale", 1.5, "--scale 1.5", ""), ("filter", "nearest", "--filter nearest", "--scale 2"),
    ("effort", "fast", "--effort fast", "--scale 8"), ("fps", 25, "--fps 25", ""),
    ("findClips", False, "--no-clips", ""), ("anchor", [1, 2], "--anchor 1,2", ""),
    ("anchor", "1,2", "--anchor 1,2", ""), ("exclude", "a*", "--exclude a*", ""),
    ("exclude", ["a*", "b*"], "--exclude a* --exclude b*", ""), ("prefix", "x", "--prefix x", ""),
    ("keepExtension", True, "--keep-extension", ""),
]


class Settings(ToolTest):
    def test_each_setting_does_what_its_flag_does(self):
        pixels = noise(4, 12, 1)
        for name, sprite in (("a_0", pixels), ("a_1", pixels), ("b", pixels[::-1]),
                             ("c", on_canvas(noise(12, 2, 2), 1, 1, 14, 4))):
            self.write(f"art/{name}.png", sprite)

        def packed(*arguments):
            self.run_tool("atlaspack", "pack", *arguments, "-o", "out/a")
            return self.snapshot("out")

        for key, value, flags, context in SETTINGS:
            with self.subTest(key):
                validate({"inputs": ["art"], key: value}, "pack")
                recipe = self.write("a.pack.json", {"inputs": ["art"], key: value})
                by_key = packed(recipe, *context.split())
                self.assertEqual(by_key, packed("art", *flags.split(), *context.split()))
                self.assertNotEqual(by_key, packed("art", *context.split()))

    def test_flags_override_the_top_level_and_an_input_overrides_both(self):
        self.write_sprites("a/x_0", "a/x_1", "b/y_0", "b/y_1")
        recipe = {"fps": 1, "inputs": ["art/a", {"path": "art/b", "fps": 4}]}
        for flags, duration in (((), 1000), (("--fps", 2), 500)):
            atlas = self.pack_recipe(recipe, *flags)
            self.assertEqual((atlas.durations("x")[0], atlas.durations("y")[0]), (duration, 250))

    def test_an_inputs_settings_are_its_own(self):
        for name in ("a/x_0", "a/x_1", "a/y", "b"):
            self.write(f"{name}.png", on_canvas(solid(2, 2), 0, 0, 4, 4))
        atlas = self.pack_recipe({"grid": "4x4", "colorKey": "ff0000", "inputs": ["b.png", {
            "path": "a", "grid": "none", "colorKey": "none", "trim": False, "findClips": False,
            "exclude": "y*", "prefix": "p/", "keepExtension": True, "anchor": [1, 1]}]})
        self.assertEqual({name: (frame["rect"][2], frame.get("anchor"))
                          for name, frame in atlas.frames.items()},
                         {"b/0": (1, None), "p/x_0.png": (4, [1, 1]), "p/x_1.png": (4, [1, 1])})
        self.assertEqual(atlas.clips, {})

    def test_a_typed_recipe_has_its_liberties_and_paths_from_its_own_folder(self):
        self.write_sprites("sub/a")
        self.write("r/a.pack.json", '\ufeff// Note\r\n{"$schema": "x", "format": "libasset.pack",'
                   '"version": 1, /* where */ "output": "../out/b",\r\n'
                   '"inputs": ["..\\\\art\\\\sub",],}')
        self.run_tool("atlaspack", "pack", "r/a.pack.json")
        self.assertEqual(set(self.snapshot("out")), {"b.atlas.json", "b-0.png"})

    def test_two_recipes_must_agree_where_no_flag_decides(self):
        self.write_sprites("a", "b")
        for name, padding in (("a", 1), ("b", 3)):
            self.write(f"{name}.pack.json",
                       {"inputs": [f"art/{name}.png"], "padding": padding, "output": name})
        self.assert_faults(self.diagnostics("pack", "a.pack.json", "b.pack.json"),
                           ("A124", "padding", "3", "says 1"), ("A124", "output"))
        self.assertEqual(list(self.pack("a.pack.json", "b.pack.json", "--padding", 2).frames),
                         ["a", "b"])


class Frames(ToolTest):
    def test_name_replaces_a_files_and_stands_before_a_folders(self):
        self.write_sprites("a", "ui/b")
        atlas = self.pack_recipe({"inputs": [{"path": "art/a.png", "name": "logo"},
                                             {"path": "art/ui", "name": "menu"}]})
        self.assertEqual(list(atlas.frames), ["logo", "menu/b"])

    def test_a_grid_needs_the_size_or_the_count_along_each_axis(self):
        sheet = self.write_sprites("s", width=16, height=9)["s"]
        for grid in ({"columns": 3, "rows": 2}, {"frameWidth": 4, "frameHeight": 3},
                     {"columns": 3, "frameHeight": 3}):
            atlas = self.pack_recipe({"inputs": ["art"], "grid": {
                **grid, "frameSpacing": 1, "sheetBorder": 1, "frames": 5}})
            self.assertEqual(len(atlas.frames), 5)
            self.assert_pixels(atlas.restore("s/4"), sheet[5:8, 6:10])

    def test_names_name_and_drop_cells(self):
        sheet = self.write_sprites("s", width=16)["s"]
        atlas = self.pack_recipe({"inputs": [
            {"path": "art/s.png", "grid": "4x4", "names": ["key", None, "gem"]}]})
        self.assertEqual(list(atlas.frames), ["gem", "key"])
        self.assert_pixels(atlas.restore("gem"), sheet[:, 8:12])

    def test_geometry_comes_from_the_input_then_from_frames_and_is_scaled(self):
        self.write_sprites("a", "b", width=8, height=8)
        atlas = self.pack_recipe({
            "scale": 2,
            "inputs": [{"path": "art", "boxes": {"hit": [0, 1, 2, 3]}, "points": {"eye": [1, 1]}}],
            "frames": {"*": {"anchor": [1, 2]},
                       "b": {"anchor": [3, 0.25], "nineSlice": [1, 2, 3, 4],
                             "boxes": {"hit": [4, 4, 1, 1]}, "points": {"hand": [5, 6]}}}})
        keys = ("anchor", "nineSlice", "boxes", "points")
        self.assertEqual([atlas.frames["a"].get(key) for key in keys],
                         [[2, 4], None, {"hit": [0, 2, 4, 6]}, {"eye": [2, 2]}])
        self.assertEqual([atlas.frames["b"].get(key) for key in keys],
                         [[6, 0.5], [2, 4, 6, 8], {"hit": [8, 8, 2, 2]},
                          {"eye": [2, 2], "hand": [10, 12]}])

    def test_a_nine_slice_stays_upright_and_untrimmed(self):
        self.write_sprites("a", "b", width=10, height=60)
        self.write("panel.png", on_canvas(noise(26, 6, 1), 2, 2, 30, 10))
        recipe = {"rotate": True, "inputs": ["art", {"path": "panel.png", "nineSlice": [3] * 4}]}
        frame = self.pack_recipe(recipe, "--max-size", "34x60").frames["panel"]
        self.assertEqual((frame["rect"][2:], frame["offset"], frame.get("rotated")),
                         ([30, 10], [0, 0], None))
        self.assert_faults(self.diagnostics("pack", "a.pack.json", "--max-size", "20x60", "-o",
                                            "a"), ("A122", "panel"))


class Clips(ToolTest):
    def sheet_with(self, clips, **keys):
        self.write("s.png", np.hstack([noise(4, 4, 1), solid(4, 4, 0), noise(4, 4, 2)]))
        return self.pack_recipe({"inputs": [
            {"path": "s.png", "grid": "4x4", "clips": clips, **keys}]})

    def test_an_empty_frame_keeps_its_place_and_duration(self):
        atlas = self.sheet_with({"blink": {"durationMs": [10, 20, 30.5]}})
        self.assertEqual(list(atlas.clips), ["blink"])
        self.assertEqual(atlas.clip_frames("blink"), ["s/0", "s/1", "s/2"])
        self.assertEqual(atlas.durations("blink"), [10, 20, 30.5])
        self.assert_pixels(atlas.restore("s/1"), solid(4, 4, 0))

    def test_clips_share_frames_by_number_range_and_name(self):
        atlas = self.sheet_with({"closed": {"frames": "0-1"}, "broken": {"frames": [1, "s/2"]},
                                 "back": {"frames": "2-0"}}, prefix="p/")
        self.assertEqual({name: atlas.clip_frames(name) for name in atlas.clips},
                         {"p/closed": ["p/s/0", "p/s/1"], "p/broken": ["p/s/1", "p/s/2"],
                          "p/back": ["p/s/2", "p/s/1", "p/s/0"]})

    def test_playback_keys_reach_the_manifest(self):
        playback = {"mode": "pingpong", "reverse": True, "repeat": 3, "anchor": [1, 2],
                    "markers": [{"name": "hit", "frame": 1}]}
        atlas = self.sheet_with({"c": {**playback, "fps": 20,
                                       "frames": [2, {"frame": 0, "durationMs": 7}]}})
        self.assertEqual(atlas.clips["c"], {**playback, "frames": [
            {"frame": "s/2", "durationMs": 50}, {"frame": "s/0", "durationMs": 7}]})

    def test_directions(self):
        atlas = self.sheet_with({"c": {"directions": {"s": 2, "n": [0]}, "durationMs": 5}})
        self.assertEqual(atlas.clips["c"]["directions"], {"n": [{"frame": "s/0", "durationMs": 5}],
                                                          "s": [{"frame": "s/2", "durationMs": 5}]})

    def test_a_glob_gives_its_frames_in_numeric_order(self):
        self.write_sprites("a10x", "a9x", "b")
        atlas = self.pack_recipe({"inputs": ["art"], "clips": {"c": {"frames": ["b", "a*"]}}})
        self.assertEqual(atlas.clip_frames("c"), ["b", "a9x", "a10x"])

    def test_a_clip_without_frames_refines_the_one_found_by_name(self):
        names = [f"{clip}_{i}" for clip in ("walk", "idle", "run_n", "run_s") for i in (0, 1)]
        self.write_sprites(*names)
        self.write("s.png", noise(32, 4, 1))
        clips = {"walk": {"fps": 4}, "run": {"mode": "once"}}
        for recipe in ({"inputs": ["art"], "clips": clips},
                       {"inputs": [{"path": "art", "clips": clips}]},
                       {"inputs": [{"path": "s.png", "grid": "4x4", "names": names,
                                    "clips": clips}]}):
            atlas = self.pack_recipe(recipe)
            self.assertEqual(list(atlas.clips), ["idle", "run", "walk"])
            self.assertEqual((atlas.clip_frames("walk"), atlas.durations("walk")),
                             (["walk_0", "walk_1"], [250, 250]))
            self.assertEqual((atlas.clips["run"]["mode"], list(atlas.clips["run"]["directions"])),
                             ("once", ["n", "s"]))

    def test_refining_one_sheet_of_a_folder_keeps_the_clips_of_the_others(self):
        self.write_sprites("walk", "idle", width=8)
        atlas = self.pack_recipe({"inputs": [
            {"path": "art", "grid": "4x4", "clips": {"walk": {"mode": "once"}}}]})
        self.assertEqual({name: (clip["mode"], len(clip["frames"]))
                          for name, clip in atlas.clips.items()},
                         {"idle": ("loop", 2), "walk": ("once", 2)})

    def test_the_default_anchor_does_not_hide_a_clips(self):
        atlas = self.sheet_with({"c": {"frames": "0-1", "anchor": [3, 3]}}, anchor=[1, 1])
        self.assertEqual([atlas.frames[f"s/{i}"].get("anchor") for i in range(3)],
                         [None, None, [1, 1]])


class ClipGlobs(ToolTest):
    def setUp(self):
        super().setUp()
        self.write_sprites(*(f"{clip}_{i}" for i in range(2) for clip in (
            "orc/attack", "orc/walk", "elf/attack_n", "elf/attack_s", "boss/attack")))

    def modes(self, atlas):
        return {name: clip["mode"] for name, clip in atlas.clips.items()}

    def faults_of(self, recipe, status=1):
        self.write("a.pack.json", recipe)
        return self.diagnostics("pack", "a.pack.json", "-o", "out/a", status=status)

    def test_a_glob_equals_an_entry_for_each_clip_that_it_matches(self):
        keys = {"mode": "once", "reverse": True, "anchor": [1, 2], "durationMs": [30, 40],
                "markers": [{"name": "hit", "frame": 1}]}
        named = self.pack_recipe({"inputs": ["art"], "clips": {
            f"{unit}/attack": keys for unit in ("orc", "elf", "boss")}})
        self.assertEqual(self.modes(named)["orc/walk"], "loop")
        for recipe in ({"inputs": ["art"], "clips": {"*/attack": keys}},
                       {"inputs": [{"path": "art", "clips": {"**/a?t[a-c]ck": keys}}]}):
            self.assertEqual(self.pack_recipe(recipe).manifest, named.manifest)

    def test_a_name_overrides_a_glob_and_a_later_glob_an_earlier_one(self):
        atlas = self.pack_recipe({"inputs": ["art"], "clips": {
            "boss/attack": {"mode": "loop"},
            "orc/jab": {"frames": ["orc/walk_0", {"frame": "orc/walk_1", "durationMs": 7}]},
            "**": {"mode": "pingpong", "fps": 20}, "*/attack": {"mode": "once"}}})
        self.assertEqual(self.modes(atlas), {
            "boss/attack": "loop", "elf/attack": "once", "orc/attack": "once",
            "orc/jab": "pingpong", "orc/walk": "pingpong"})
        self.assertEqual(atlas.durations("boss/attack"), [50, 50])
        self.assertEqual(atlas.durations("orc/jab"), [50, 7])

    def test_an_inputs_glob_stays_in_that_input_and_overrides_the_top_level(self):
        self.write("door.png", noise(12, 4, 1))
        atlas = self.pack_recipe({"clips": {"**": {"mode": "pingpong"}}, "inputs": [
            {"path": "art/orc", "name": "orc", "prefix": "p_", "clips": {"a*": {"mode": "once"}}},
            {"path": "door.png", "grid": "4x4",
             "clips": {"*": {"mode": "once"}, "open": {"frames": "0-2"}}},
            "art/boss"]})
        self.assertEqual(self.modes(atlas), {"p_orc/attack": "once", "p_orc/walk": "pingpong",
                                             "open": "once", "attack": "pingpong"})

    def test_a_name_that_looks_like_a_glob_is_still_a_name(self):
        self.write_sprites("hit[1]_0", "hit[1]_1", "hit1_0", "hit1_1")
        self.write("s.png", noise(8, 4, 1))
        atlas = self.pack_recipe({
            "inputs": ["art", {"path": "s.png", "grid": "4x4", "clips": {"s?": {"mode": "once"}}}],
            "clips": {"hit[1]": {"mode": "once"}, "orc/*": {"frames": "orc/walk_0"}}}, "--strict")
        self.assertEqual([self.modes(atlas)[name] for name in ("hit[1]", "hit1", "s?", "orc/*")],
                         ["once", "loop", "once", "loop"])

    def test_faults_are_reported_once_and_name_the_clip(self):
        self.assert_faults(
            self.faults_of({"inputs": ["art"], "clips": {
                "*/atack": {"mode": "once"}, "**": {"mode": "onse"},
                "b*/*": {"durationMs": [1, 2, 3], "markers": [{"name": "hit", "frame": 2}]}}}),
            ('no clip matches "*/atack"',), ('"onse"',), ('"boss/attack" has 2 frames',),
            ('the frames of "boss/attack" are 0 to 1',))
        self.assert_faults(
            self.faults_of({"inputs": [{"path": "art", "clips": {"*/atack": {}}}]}, status=0),
            ("warning", 'matches "*/atack"'))


class Schema(ToolTest):
    def test_the_hero_recipe_is_valid_and_gives_its_strips_back(self):
        recipe = json.loads(re.sub(r"(?m)^\s*//.*", "", HERO_RECIPE.read_text()))
        validate(recipe, "pack")
        atlas = self.pack(HERO_RECIPE, "--strict")
        self.assertCountEqual(atlas.clips, recipe["require"]["clips"])
        for name in atlas.clips:
            self.assert_pixels(np.hstack([atlas.restore(f) for f in atlas.clip_frames(name)]),
                               load_rgba(HERO_RECIPE.parent / f"{name}.png"))

    def test_the_schema_and_the_tool_know_the_same_keys_and_refuse_others(self):
        self.write_sprites("a")
        top, parts = schema_of("pack"), schema_of("pack")["definitions"]
        odd = {"z" * 30: 1}
        for schema, keys in (
                (top, odd),
                (parts["input"], {"inputs": [{"path": "art", **odd}]}),
                (parts["grid"], {"grid": odd}),
                (top["properties"]["require"], {"require": odd}),
                (top["properties"]["frames"]["additionalProperties"], {"frames": {"a": odd}}),
                (parts["clip"], {"clips": {"c": {"frames": "a", **odd}}}),
                (parts["trackEntry"]["then"], {"clips": {"c": {"frames": {"frame": "a", **odd}}}}),
                (parts["clip"]["properties"]["markers"]["items"], {"clips": {"c": {
                    "frames": "a", "markers": [{"name": "m", "frame": 0, **odd}]}}})):
            recipe = {"inputs": ["art"], **keys}
            self.assertRaises(jsonschema.ValidationError, validate, recipe, "pack")
            fault, = self.diagnostics("pack", self.write("a.pack.json", recipe), "-o", "a")
            self.assertCountEqual(fault["remedy"].removeprefix("the keys here are ").split(", "),
                                  schema["properties"])

    def test_the_schema_and_the_tool_refuse_the_same_values(self):
        self.write_sprites("a")
        for key, value in (("padding", -1), ("padding", 1.5), ("border", 1025), ("align", 0),
                           ("maxSize", 32769), ("maxSize", [64, 64]), ("pot", 1), ("scale", 0),
                           ("scale", None), ("alpha", "bled"), ("grid", "32"), ("fps", 1001),
                           ("colorKey", True), ("anchor", [1]), ("exclude", [[]]), ("version", 3),
                           ("inputs", "art"), ("inputs", [{"path": "art/a.png", "name": ""}])):
            recipe = {"inputs": ["art"], key: value}
            self.assertRaises(jsonschema.ValidationError, validate, recipe, "pack")
            fault, = self.diagnostics("pack", self.write("a.pack.json", recipe), "-o", "a")
            self.assertTrue(fault["path"].startswith(key), fault)
