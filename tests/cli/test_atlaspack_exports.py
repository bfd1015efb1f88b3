"""Each export, read by a reader of the test's own. scripts/test-web has the real engines."""

import json
import os
import re
import shutil
import struct
import subprocess
import unittest

import numpy as np

from support import (COMPILER, HERO_RECIPE, ROOT, Atlas, ToolTest, load_rgba, noise, on_canvas,
                     solid, visible)

ALL = "phaser,pixi,libgdx,godot,css,cpp"
ODD_NAMES = ["a b", 'it\'s "so"', "</script>", "class", "герой/木", "7", "NULL", "x\\y", "..", "🙂"]


def cut(page, x, y, width, height, turned=False):
    page = visible(page)
    return np.rot90(page[y:y + width, x:x + height]) if turned else page[y:y + height, x:x + width]


def read_packer_frame(page, frame):
    at, size = frame["spriteSourceSize"], frame["sourceSize"]
    return on_canvas(cut(page, *(frame["frame"][key] for key in "xywh"), frame["rotated"]),
                     at["x"], at["y"], size["w"], size["h"])


def read_libgdx(path):
    """The regions, each with its name, fields and restored picture."""
    regions = []
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        image, *lines = block.splitlines()
        page, fields = load_rgba(path.parent / image), {}
        for line in lines:
            key, colon, values = line.strip().partition(":")
            if colon:
                fields[key] = [int(number) for number in re.findall(r"-?\d+", values)]
            else:
                regions.append(fields := {"name": line.strip(), "page": page})
    for region in regions:
        *_, width, height = region["bounds"]
        left, bottom, across, down = region.get("offsets", (0, 0, width, height))
        region["picture"] = on_canvas(cut(region["page"], *region["bounds"]), left,
                                      down - height - bottom, across, down)
    return regions


def read_godot(path):
    """The main resource. An AtlasTexture has the `picture` that Godot would draw."""
    resources = {}
    sections = re.findall(r"(?ms)^\[(\w+)(.*?)\]$(.*?)(?=^\[\w|\Z)", path.read_text("utf-8"))
    for kind, head, body in sections[1:]:
        keys = {key: json.loads(text) for key, text in re.findall(r'(\w+)=("(?:\\.|[^"])*")', head)}
        if kind == "ext_resource":
            resources[keys["id"]] = load_rgba(path.parent / keys["path"])
            continue
        fields = {}
        for key, text in re.findall(r"(?ms)^([\w/]+) = (.*?)(?=^[\w/]+ = |\Z)", body):
            text = re.sub(r'\w+Resource\(("\w+")\)', r"\1", text.replace(': &"', ': "'))
            fields[key] = json.loads(re.sub(r"^(?:Rect|Vector)2\((.*)\)", r"[\1]", text))
        if "region" in fields:
            (*_, width, height), (x, y, wider, taller) = fields["region"], fields["margin"]
            fields["picture"] = on_canvas(cut(resources[fields["atlas"]], *fields["region"]), x, y,
                                          width + wider, height + taller)
        resources[keys.get("id")] = fields
    assert f"load_steps={len(resources)} format=3" in sections[0][1]
    for clip in resources[None].get("animations", ()):
        clip["pictures"] = [resources[frame["texture"]]["picture"] for frame in clip["frames"]]
        clip["ms"] = [round(1000 * each["duration"] / clip["speed"], 3) for each in clip["frames"]]
    return {"type": re.search(r'type="(\w+)"', sections[0][1])[1], **resources[None]}


class ExportTest(ToolTest):
    def exported(self, suffix):
        return json.loads((self.folder / f"out/a{suffix}").read_text(encoding="utf-8"))

    def faults(self, *arguments, status=1):
        return self.diagnostics("pack", *arguments, "-o", "out/a", status=status)

    def write_named(self, names, **recipe):
        """Frames under any names, by way of a recipe. Returns their pixels."""
        sprites = {name: on_canvas(noise(3, 4, i), 1, 2, 6, 9) for i, name in enumerate(names)}
        for i, pixels in enumerate(sprites.values()):
            self.write(f"art/{i}.png", pixels)
        self.write("a.pack.json", {"inputs": [{"path": f"art/{i}.png", "name": name}
                                              for i, name in enumerate(names)], **recipe})
        return sprites

    def frames_of_each_export(self):
        out = self.folder / "out"
        sheets = [json.loads(file.read_text("utf-8")) for file in out.glob("*.pixi.json")]
        return {
            "phaser": {frame["filename"]: read_packer_frame(load_rgba(out / page["image"]), frame)
                       for page in self.exported(".phaser.json")["textures"]
                       for frame in page["frames"]},
            "pixi": {name: read_packer_frame(load_rgba(out / sheet["meta"]["image"]), frame)
                     for sheet in sheets for name, frame in sheet["frames"].items()},
            "libgdx": {region["name"]: region["picture"] for region in read_libgdx(out / "a.atlas")
                       if "index" not in region},
            "godot": {still["resource_name"]: still["picture"]
                      for still in map(read_godot, out.glob("a.sprites/**/*.tres"))}}


class Frames(ExportTest):
    def test_any_name_and_its_picture_survive_each_export(self):
        sprites = self.write_named(ODD_NAMES)
        faults = self.faults("a.pack.json", "--export", ALL, "--max-size", 12, "--extrude", 1,
                             status=0)
        self.assert_faults(faults, ("X120", "charset", "герой/木"))
        for export, frames in self.frames_of_each_export().items():
            with self.subTest(export):
                self.assertCountEqual(frames, sprites)
                for name, pixels in sprites.items():
                    self.assert_pixels(frames[name], pixels)
        self.assertEqual({path.name for path in self.folder.iterdir()},
                         {"art", "a.pack.json", "out"})
        self.assertNotIn("<", (self.folder / "out/a.css").read_text(encoding="utf-8"))

    def test_libgdx_counts_offsets_from_the_bottom_and_json_from_the_top(self):
        self.write("art/s.png", on_canvas(solid(2, 3), 1, 2, 10, 10))
        self.pack("art", "--export", ALL)
        self.assertEqual(read_libgdx(self.folder / "out/a.atlas")[0]["offsets"], [1, 5, 10, 10])
        self.assertEqual(self.exported(".pixi.json")["frames"]["s"]["spriteSourceSize"],
                         {"x": 1, "y": 2, "w": 2, "h": 3})
        for frames in self.frames_of_each_export().values():
            self.assert_pixels(frames["s"], on_canvas(solid(2, 3), 1, 2, 10, 10))

    def test_only_pixi_gets_turned_sprites_and_none_gets_mirrored_ones(self):
        sprite = noise(6, 4, 1)
        self.write("art/s.png", sprite)
        self.write("art/t.png", sprite[::-1])
        self.assert_faults(
            self.faults("art", "--rotate", "--mirror", "--export", "phaser,pixi", status=0),
            ("X101", "--rotate", "since phaser cannot"), ("X101", "--mirror", "phaser and pixi"))
        for frame in Atlas(self.folder / "out/a.atlas.json").frames.values():
            self.assertEqual(set(frame), {"page", "rect", "offset", "size"})
        atlas = self.pack("art/s.png", "--rotate", "--max-size", "4x6", "--export", "pixi")
        frame = self.exported(".pixi.json")["frames"]["s"]
        self.assertTrue(frame["rotated"])
        self.assert_pixels(read_packer_frame(atlas.pages[0], frame), sprite)

    def test_three_pages_are_one_phaser_file_and_only_the_first_pixi_file_lists_the_others(self):
        self.write_sprites("a", "b", "c", width=40, height=40)
        self.pack("art", "--max-size", 64, "--export", "phaser", "--export", "pixi")
        self.assertEqual([page["image"] for page in self.exported(".phaser.json")["textures"]],
                         ["a-0.png", "a-1.png", "a-2.png"])
        self.assertEqual([self.exported(f"{page}.pixi.json")["meta"].get("related_multi_packs")
                          for page in ("", "-1", "-2")],
                         [["a-1.pixi.json", "a-2.pixi.json"], [], []])

    def test_colour_is_bled_by_default_for_engines_that_filter_straight_alpha(self):
        self.write("art/s.png", np.uint8([[(200, 9, 9, 255), (0,) * 4, (200, 9, 9, 255)]]))
        for flags, red in (("--export godot", 200), ("--export phaser,libgdx", 200),
                           ("--export phaser,pixi,css", 0), ("--export godot --alpha clear", 0)):
            self.assertEqual(self.pack("art", *flags.split()).restore("s")[0, 1, 0], red, flags)

    def test_a_nine_slice_stays_upright_and_whole_and_has_its_borders(self):
        self.write("art/panel.png", on_canvas(noise(26, 8, 1), 2, 1, 30, 10))
        self.write_sprites("a", "b", "c", width=5, height=30)
        recipe = {"inputs": ["art"], "rotate": True,
                  "frames": {"panel": {"nineSlice": [4, 1, 6, 2]}}}
        self.pack_recipe(recipe, "--export", "pixi")
        frame = self.exported(".pixi.json")["frames"]["panel"]
        self.assertEqual((frame["rotated"], frame["trimmed"], frame["borders"]),
                         (False, False, {"left": 4, "top": 1, "right": 6, "bottom": 2}))
        atlas = self.pack_recipe(recipe, "--export", ALL)
        self.assertEqual(self.exported(".phaser.json")["textures"][0]["frames"][3]["scale9Borders"],
                         {"x": 4, "y": 1, "w": 20, "h": 7})
        self.assertEqual(read_libgdx(self.folder / "out/a.atlas")[3]["split"], [4, 6, 1, 2])
        box = read_godot(self.folder / "out/a.sprites/panel.tres")
        self.assertEqual((box["type"], box["region_rect"]),
                         ("StyleBoxTexture", atlas.frames["panel"]["rect"]))
        self.assertEqual([box[f"texture_margin_{side}"]
                          for side in ("left", "top", "right", "bottom")], [4, 1, 6, 2])


class Clips(ExportTest):
    def test_each_way_of_playing_is_written_out(self):
        sprites = list(self.write_named(["p", "q", "r"], clips={
            "loop": {"frames": ["p", "q", "r"], "durationMs": [10, 20, 35]},
            "back": {"frames": ["p", "q"], "reverse": True, "mode": "once"},
            "swing": {"frames": ["p", "q", "r"], "mode": "pingpong",
                      "markers": [{"name": "m", "frame": 1}, {"name": "n", "frame": 0}]},
            "thrice": {"frames": ["p", "q", "r"], "mode": "pingpong", "repeat": 3},
            "twice": {"frames": ["q", "r"], "repeat": 2},
            "walk": {"directions": {"n": "p", "s": ["q", "r"]}}}).values())
        self.pack("a.pack.json", "--export", ALL)
        expected = {"loop": ("pqr", True), "back": ("qp", False), "swing": ("pqrq", True),
                    "thrice": ("pqrqpqr", False), "twice": ("qrqr", False), "walk_n": ("p", True),
                    "walk_s": ("qr", True)}

        def letters(pictures):
            return "".join("pqr"[[np.array_equal(picture, each) for each in sprites].index(True)]
                           for picture in pictures)

        pixi = self.exported(".pixi.json")
        self.assertEqual({name: ("".join(frames), pixi["clips"][name]["loop"])
                          for name, frames in pixi["animations"].items()}, expected)
        phaser = {clip["key"]: clip for clip in self.exported(".anims.json")["anims"]}
        self.assertEqual({name: ("".join(frame["frame"] for frame in clip["frames"])
                                 * max(1, clip["repeat"] + 1), clip["repeat"] == -1)
                          for name, clip in phaser.items()}, expected)
        godot = {clip["name"]: clip
                 for clip in read_godot(self.folder / "out/a.tres")["animations"]}
        self.assertEqual({name: (letters(clip["pictures"]), clip["loop"])
                          for name, clip in godot.items()}, expected)
        libgdx = {}
        regions = read_libgdx(self.folder / "out/a.atlas")[3:]
        for region in sorted(regions, key=lambda each: each["index"]):
            libgdx.setdefault(region["name"], []).append(region)
        self.assertEqual({name: (letters(each["picture"] for each in clip), clip[0]["loop"] == [1])
                          for name, clip in libgdx.items()}, expected)
        for durations in (pixi["clips"]["loop"]["durationsMs"], godot["loop"]["ms"],
                          [frame["duration"] for frame in phaser["loop"]["frames"]],
                          [region["duration"][0] for region in libgdx["loop"]]):
            self.assertEqual(durations, [10, 20, 35])
        for clip in (pixi["clips"]["swing"], phaser["swing"]):
            self.assertEqual([tuple(marker.values()) for marker in clip["markers"]],
                             [("n", 0), ("m", 1), ("m", 3)])

    def test_an_empty_frame_keeps_its_place_and_clips_may_share_a_frame(self):
        self.write_named(["p", "q", "r"], clips={
            "all": {"frames": ["p", "q", "r"], "durationMs": [30, 60, 90]},
            "closed": {"frames": ["p", "q"]}, "open": {"frames": ["q", "r"]}})
        self.write("art/1.png", solid(6, 9, 0))
        self.pack("a.pack.json", "--export", ALL)
        clip = read_godot(self.folder / "out/a.tres")["animations"][0]
        self.assertEqual(clip["ms"], [30, 60, 90])
        self.assert_pixels(clip["pictures"][1], solid(6, 9, 0))
        regions = {(region["name"], *region.get("index", ())): region["bounds"]
                   for region in read_libgdx(self.folder / "out/a.atlas")}
        self.assertEqual([key[1] for key in regions if key[0] in ("closed", "open")], [0, 1, 0, 1])
        self.assertEqual(regions["closed", 1], regions["open", 0])
        self.assertEqual(regions["q", ][2:], [1, 1])

    def test_godots_margins_put_the_anchors_of_all_clips_at_the_centre(self):
        anchors = {"a_0": (2, 7), "a_1": (9, 3), "b_0": (1, 1), "b_1": (4, 12)}
        for i, (name, (x, y)) in enumerate(anchors.items()):
            self.write(f"art/{name}.png", on_canvas(solid(1, 1), x, y, 10 + i, 13 + 2 * i))
        self.pack_recipe({"inputs": ["art"], "export": "godot",
                          "frames": {name: {"anchor": list(at)} for name, at in anchors.items()}})
        frames = read_godot(self.folder / "out/a.tres")
        self.assertEqual(frames["metadata/anchor"], [11, 16])
        for clip in frames["animations"]:
            for picture in clip["pictures"]:
                self.assert_pixels(picture, on_canvas(solid(1, 1), 11, 16, 22, 32))

    def test_without_an_anchor_each_engine_keeps_its_origin_and_every_frame_is_a_still(self):
        sprites = {**self.write_sprites("run_0", width=5), **self.write_sprites("run_1", height=8)}
        self.pack("art", "--export", ALL)
        for name in (".phaser.json", ".pixi.json"):
            self.assertNotIn("anchor", json.dumps(self.exported(name)))
        (clip,) = read_godot(self.folder / "out/a.tres")["animations"]
        for picture, pixels in zip(clip["pictures"], sprites.values(), strict=True):
            self.assert_pixels(picture, pixels)
        self.assertIn("transform-origin: 2.5px 2px", (self.folder / "out/a.css").read_text())
        for export in ("phaser", "pixi", "godot"):
            self.assertCountEqual(self.frames_of_each_export()[export], sprites)

    def test_times_suit_godots_lower_limit_and_both_rules_of_phaser(self):
        times = {"blink": [8000, 40, 40], "even": [125] * 3}
        self.write_named("pqr", clips={name: {"frames": list("pqr"), "durationMs": each}
                                       for name, each in times.items()})
        self.pack("a.pack.json", "--export", "godot,phaser")
        for clip in read_godot(self.folder / "out/a.tres")["animations"]:
            self.assertEqual(clip["ms"], times[clip["name"]])
            self.assertGreaterEqual(min(frame["duration"] for frame in clip["frames"]), 0.01)
        for clip in self.exported(".anims.json")["anims"]:
            own, of_rate = [frame["duration"] for frame in clip["frames"]], 1000 / clip["frameRate"]
            for played in ([ms or of_rate for ms in own], [ms + of_rate for ms in own]):
                np.testing.assert_allclose(played, times[clip["key"]], atol=0.01)
        back = self.pack("out/a.phaser.json", "--strict", output="back/b")
        self.assertEqual({name.split("/")[1]: back.durations(name) for name in back.clips}, times)

    def test_one_sprite_frames_uses_all_pages(self):
        sprites = self.write_sprites(*(f"run_{n}" for n in range(30)), width=79, height=93)
        self.assertEqual(len(self.pack("art", "--max-size", 256, "--export", "godot").pages), 5)
        (clip,) = read_godot(self.folder / "out/a.tres")["animations"]
        self.assert_pixels(clip["pictures"], list(sprites.values()))

    def test_each_clip_lies_on_one_page_for_pixi_even_if_that_costs_a_page(self):
        for count, length, pages in ((2, 4, 2), (4, 3, 4)):
            shutil.rmtree(self.folder / "art", ignore_errors=True)
            self.write_sprites(*(f"{clip}_{n}" for clip in "abcd"[:count] for n in range(length)),
                               width=30, height=30)
            atlas = self.pack("art", "--max-size", 64, "--export", "pixi", "--strict")
            self.assertEqual(len(atlas.pages), pages)
            for page in range(pages):
                sheet = self.exported(f"-{page}.pixi.json" if page else ".pixi.json")
                self.assertEqual(list(sheet["animations"].values()), [list(sheet["frames"])])
        self.assertEqual(len(self.pack("art", "--max-size", 64).pages), 3)

    def test_a_clip_that_a_format_cannot_take_is_named(self):
        self.write_sprites("run", *(f"run_{n}" for n in range(5)), width=30, height=30)
        faults = self.faults("art", "--max-size", 64, "--export", "pixi,libgdx", "--indexes=none",
                             status=0)
        self.assert_faults(faults, ("A123", '"run"'), ("X105", "PixiJS", '"run"'),
                           ("X105", "libGDX"))
        self.assertEqual(self.exported(".pixi.json")["animations"], {})


class Bam(ExportTest):
    def test_a_bam_has_the_pixels_the_anchors_and_the_times_at_15_a_second(self):
        sprites = self.write_named(["p", "q"], anchor=[2, 7], rotate=True, clips={
            "walk": {"frames": ["q", "p"], "durationMs": [200, 66.667]}})
        self.pack("a.pack.json", "--export", "bam", "--strict")
        data = (self.folder / "out/a.bam").read_bytes()
        signature, frames, cycles, run_index, entries, palette, lookup = struct.unpack_from(
            "<8sHBBIII", data)
        self.assertEqual((signature, frames, cycles), (b"BAM V1  ", 2, 1))
        length, first = struct.unpack_from("<HH", data, entries + 12 * frames)
        self.assertEqual(struct.unpack_from(f"<{length}H", data, lookup + 2 * first), (1, 1, 1, 0))
        colors = np.frombuffer(data, np.uint8, 1024, palette).reshape(256, 4)[:, [2, 1, 0, 3]]
        colors[:, 3], colors[0] = 255, 0
        for number, pixels in enumerate(sprites.values()):
            width, height, x, y, at = struct.unpack_from("<HHhhI", data, entries + 12 * number)
            stream, indices = iter(data[at & 0x7FFFFFFF:]), []
            while len(indices) < width * height:
                index = next(stream)
                is_run = index == run_index and at < 2**31
                indices += [index] * (1 + next(stream) if is_run else 1)
            self.assertEqual((x, y), (2, 7))
            self.assert_pixels(colors[indices].reshape(height, width, 4), pixels)
        self.pack("a.pack.json")
        self.assertNotIn("a.bam", self.snapshot("out"))

    def test_what_a_bam_loses_is_named(self):
        self.write("art/a.png", noise(30, 30, 1))
        self.write("art/b.png", solid(2, 2, (200, 0, 0, 200)))
        self.write("a.pack.json", {"inputs": ["art"], "clips": {"c": {"frames": "a", "repeat": 2}}})
        self.assert_faults(self.faults("a.pack.json", "--export", "bam", status=0),
                           ("T142", "tisconv"), ("X102", "colours"), ("X102", "repeat", '"c"'))


class Refusals(ExportTest):
    def test_what_a_format_cannot_carry_is_named(self):
        self.write_named(["p", "q"], frames={"q": {"nineSlice": [1] * 4, "points": {"h": [1, 2]}}},
                         clips={"x": {"frames": "p", "markers": [{"name": "m", "frame": 0}]},
                                "y": {"directions": {"e": "p"}, "anchor": [0, 0]}})
        sided, marked = ("X102", "directions", '"y"'), ("X102", "markers", '"x"')
        anchored, boxed = ("X102", "anchor", '"y"'), ("X102", "points", '"q"')
        for export, expected in (
                ("phaser", (sided, anchored)), ("pixi", (sided, anchored)), ("cpp", ()),
                ("libgdx", (sided, marked, boxed)), ("godot", (sided, marked, boxed)),
                ("css", (sided, marked, boxed, ("X102", "nine-slice", '"q"')))):
            with self.subTest(export):
                self.assert_faults(self.faults("a.pack.json", "--export", export, status=0),
                                   *expected)

    def test_a_name_that_cannot_survive_is_refused_and_nothing_is_written(self):
        for names, export, *expected in (
                (["a:b", " c", "d\ne"], "libgdx", ("X103", "colon"), ("X103", "blank"),
                 ("X103", "line break")),
                (["__BASE", "__proto__"], "phaser", ("X103", "__BASE"), ("X103", "__proto__")),
                (["__proto__"], "pixi", ("X103", "PixiJS")),
                (["a b", "a.b"], "css", ("X104", '"a b" and "a.b"', "a-a-b")),
                (["a-b", "a/b"], "cpp", ("X104", '"a-b" and "a/b"', "a_b")),
                (["int", "int_"], "cpp", ("X104", "int_")),
                (["Key", "key"], "godot", ("X104", "key.tres"))):
            with self.subTest(names):
                self.write_named(names)
                self.assert_faults(self.faults("a.pack.json", "--export", export), *expected)
                self.assertEqual(self.snapshot("out"), {})

    def test_clips_that_collide_or_grow_too_long_are_refused(self):
        self.write_named(["p"], clips={"w": {"directions": {"n": "p"}}, "w_n": {"frames": "p"}})
        self.assert_faults(self.faults("a.pack.json", "--export", "css"), ("X104", '"w_n"'))
        self.write_named(["p"], clips={"w": {"frames": ["p"] * 16, "repeat": 65535}})
        self.assert_faults(self.faults("a.pack.json", "--export", "godot"), ('"w"', "limit"))

    def test_settings_that_an_export_cannot_follow_are_refused(self):
        self.write_sprites("a")
        for flags, part in (("--export pixy", 'did you mean "pixi"'),
                            ("--export css --alpha premultiply", "css would draw"),
                            ("--export libgdx --format webp", "libgdx cannot read")):
            self.assert_faults(self.faults("art", *flags.split(), status=2), ("U101", part))
        self.write("a.pack.json", {"inputs": ["art"], "export": "pixi", "alpha": "premultiply"})
        self.assert_faults(self.faults("a.pack.json"), ("A124", "a.pack.json"))
        self.pack("a.pack.json", "--export", "libgdx")
        self.assertIn("pma: true", (self.folder / "out/a.atlas").read_text())
        self.assert_faults(self.diagnostics("pack", "art", "-o", "out/a#1", "--export", "pixi"),
                           ("X103", "#"))


class Outputs(ExportTest):
    def test_a_recipe_says_what_the_flags_do_and_flags_override_it(self):
        self.write_sprites("a")
        recipe = {"inputs": ["art"], "export": ["css", "cpp"], "pageFormat": "png8", "quality": 2,
                  "scale": "1,2", "keepLayout": True}
        self.pack_recipe(recipe)
        self.pack(*"art --export css,cpp --format png8 --quality 2 --scale 1,2".split(),
                  output="other/a")
        self.assertEqual(self.snapshot("out"), self.snapshot("other"))
        self.write("b.pack.json", {"inputs": [], "export": "pixi"})
        self.assert_faults(self.faults("a.pack.json", "b.pack.json"), ("A124", "pixi", "css,cpp"))
        self.pack("a.pack.json", "b.pack.json", "--export", "none", "--scale", 1)
        self.assertEqual(set(self.snapshot("out")), {"a.atlas.json", "a-0.png"})
        self.write("b.pack.json", {"inputs": ["art"], "export": ["pixy", 1], "keepLayout": 1,
                                   "quality": 0, "pageFormat": {}})
        self.assert_faults(self.faults("b.pack.json"), ("export", '"pixi"'), ("export[1]",),
                           ("keepLayout",), ("quality",), ("pageFormat",))

    def test_outputs_lists_every_file_and_stale_ones_go(self):
        self.write_sprites("run_0", "run_1", "deep/er/still", width=40, height=40)
        bystanders = {"a.txt", "a-b.css", "b.css"}
        for name in bystanders:
            self.write(f"out/{name}", "mine")
        for flags in (f"--export {ALL} --max-size 90x50 --scale 1,0.5",
                      "--export godot --scale 1,2", "--export pixi --format jpg", ""):
            for changes in (True, False):
                report = json.loads(self.run_tool("atlaspack", "pack", "art", "-o", "out/a",
                                                  "--json", *flags.split()).stdout)
                self.assertEqual(report["changed"] > 0, changes)
                self.assertCountEqual(report["outputs"], {f"out/{name}" for name in
                                                          set(self.snapshot("out")) - bystanders})
        self.assertEqual({path.name for path in (self.folder / "out").iterdir()},
                         bystanders | {"a.atlas.json", "a-0.png", ".asset-outputs"})

    def test_a_manifest_that_was_copied_removes_nothing_of_the_original(self):
        self.write_sprites("still")
        self.pack("art", "--export", ALL, "--scale", "1,0.5", output="out/a-b")
        before = self.snapshot("out")
        self.write("out/a.atlas.json", before["a-b.atlas.json"])
        self.pack("art", "--force")
        self.assertLessEqual(before.items(), self.snapshot("out").items())

    def test_check_finds_an_export_of_another_run(self):
        self.write_sprites("a")
        self.pack("art", "--export", "css,libgdx")
        (self.folder / "out/a.atlas").unlink()
        sheet = (self.folder / "out/a.css").read_bytes()
        self.write("out/a.css", sheet.replace(b"\n", b"\r\n"))
        self.run_tool("atlaspack", "check", "out/a.atlas.json", "--strict")
        self.write("out/a.css", sheet.replace(b"4px", b"5px"))
        self.assert_faults(self.diagnostics("check", "out/a.atlas.json"), ("a.css", "crc32"))
        self.run_tool("atlaspack", "check", "out/a.atlas.json", "--no-verify")

    def test_the_bytes_depend_on_neither_threads_nor_the_order_of_the_list(self):
        self.pack(HERO_RECIPE, "--export", ALL, "--scale", "1,0.5", "-j", 1)
        self.pack(HERO_RECIPE, "--export", ",".join(ALL.split(",")[::-1]), "--scale", "1,0.5",
                  output="other/a")
        self.assertEqual(self.snapshot("out"), self.snapshot("other"))

    def test_each_export_that_we_import_comes_back_to_the_same_frames(self):
        original = self.pack(HERO_RECIPE, "--export", ALL, "--max-size", 200)
        self.assertGreater(len(original.pages), 1)
        for file in ("a.phaser.json", "a.pixi.json", "a.atlas"):
            with self.subTest(file):
                atlas = self.pack(f"out/{file}", output="back/b")
                prefix = os.path.commonprefix(list(atlas.frames))
                for name in original.frames:
                    self.assert_pixels(atlas.restore(prefix + name),
                                       visible(original.restore(name)))


@unittest.skipUnless(COMPILER, "there is no C++ compiler")
class Header(ExportTest):
    def compile(self, source, *flags):
        self.write("main.cpp", source)
        return subprocess.run([COMPILER, "-std=c++20", "-Wall", "-Wextra", "-Wshadow", "-Wpedantic",
                               "-Werror", f"-I{ROOT}/libasset/include", "main.cpp", *flags],
                              cwd=self.folder, capture_output=True, encoding="utf-8")

    def test_odd_names_compile_to_their_ranks_and_a_misspelt_one_does_not(self):
        spellings = dict(zip(ODD_NAMES, ["a_b", "it_s_so_", "script_", "class_", "герой_木", "_7",
                                         "NULL_", "x_y", "_", "u1F642"]), errno="errno_", A="A")
        self.write_named(list(spellings))
        self.pack("a.pack.json", "--export", "cpp", output="out/2 d")
        lines = [f"static_assert(_2_d_ids::frames::{spellings[name]} == asset::FrameId{{{rank}}});"
                 for rank, name in enumerate(sorted(spellings, key=str.encode))]
        done = self.compile("\n".join(['#include "out/2 d.ids.hpp"', *lines,
                                       "auto wrong = _2_d_ids::frames::a_c;"]), "-fsyntax-only")
        (error,) = re.findall(r"error: .*", done.stderr)
        self.assertIn("a_c", error)

    def test_repainting_leaves_the_header_untouched(self):
        self.write_sprites("a", "b")
        self.pack("art", "--export", "cpp")
        before = self.snapshot("out")
        self.write("art/a.png", noise(9, 9, 1))
        self.pack("art", "--export", "cpp")
        self.assertEqual(self.snapshot("out")["a.ids.hpp"], before["a.ids.hpp"])
