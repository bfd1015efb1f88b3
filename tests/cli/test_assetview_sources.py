"""assetview on sources: it draws what it draws of the built files, and writes only its output."""

import json
import shlex
import shutil

import numpy as np
from PIL import Image, ImageSequence

from isobake_support import composed
from project_files import tps
from sprite_files import aseprite, cel, layer, packer_frame, tags
from support import HERO_RECIPE, RECORD, ROOT, Atlas, ToolTest, load_rgba, noise, solid
from test_assetview_scene import BLUE, GREEN, MACHINE, RED, box_of, has_color
from test_isobake_worlds import WorldTest, room

LANDSCAPE = ROOT / "fixtures/landscape/landscape.tmx"
TWO_PACKS = """name=ui
output=game
inputFiles=[{path:art/red.png,type:Input}]
---
name=world
output=game
inputFiles=[{path:art/blue.png,type:Input}]
"""


def two_clips(idle=RED, walk=(GREEN, BLUE), size=(4, 4)):
    """An Aseprite file with `idle` of one frame, and `walk` of two, each 100 ms long."""
    first, *others = (cel(0, solid(*size, color)) for color in (idle, *walk))
    return aseprite(size, [layer("a"), tags(("idle", 0, 0), ("walk", 1, 2)), first],
                    *([each] for each in others))


class SourceTest(ToolTest):
    def entries(self):
        return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
                for path in self.folder.rglob("*") if "seen" not in path.parts}

    def seen(self, *arguments, name="a.png"):
        """The output's bytes. Nothing else may change, not even a folder's time."""
        before = self.entries()
        self.run_tool("assetview", *arguments, "-o", f"seen/{name}")
        self.assertEqual(self.entries(), before)
        self.assertEqual(set(self.snapshot("seen", RECORD)), {name, RECORD})
        made = (self.folder / "seen" / name).read_bytes()
        shutil.rmtree(self.folder / "seen")
        return made

    def pixels(self, *arguments):
        return load_rgba(self.write("seen.png", self.seen(*arguments)))

    def refusal(self, *arguments, status=1):
        return self.run_tool("assetview", *arguments, status=status).stderr


class Sprites(SourceTest):
    def assert_as_packed(self, source, *flags, name="a", outputs=("a.png", "a.html")):
        of_source = [self.seen("atlas", source, *flags, name=output) for output in outputs]
        self.run_tool("atlaspack", "pack", source, *flags, "-o", f"out/{name}")
        self.assertEqual(of_source, [self.seen("atlas", f"out/{name}.atlas.json", name=output)
                                     for output in outputs])

    def test_each_kind_is_drawn_as_if_it_was_packed_first(self):
        self.write_sprites("run_1", "run_2", "sub/box", width=5)
        self.write("hero.aseprite", two_clips())
        self.write("sheet.png", noise(8, 4, 1))
        frames = [Image.fromarray(solid(4, 4, color)) for color in (RED, BLUE)]
        frames[0].save(self.folder / "fire.gif", save_all=True, append_images=frames[1:])
        self.write("old.atlas", "sheet.png\nsize: 8, 4\nb\nbounds: 0, 0, 2, 2\n")
        self.write("other.atlas.json", {"frames": {"a": packer_frame(0, 0, 4, 4)},
                                        "meta": {"image": "sheet.png"}})
        self.write("r.pack.json", {"inputs": ["art"], "padding": 5, "output": "game/r"})
        for source, name, *flags in (("hero.aseprite", "hero"), ("fire.gif", "fire"),
                                     ("art", "art"), ("art/", "art"), ("art/sub/..", "art"),
                                     ("old.atlas", "old"), ("r.pack.json", "r"),
                                     ("sheet.png", "sheet", "--grid", "4x4", "--fps", 5)):
            with self.subTest(source):
                self.assert_as_packed(source, *flags, name=name)
        self.assert_as_packed("other.atlas.json", outputs=["a.png"])
        maps = "<key>individualSpriteSettings</key><map></map><key>fileList"
        self.write("ui.tps", tps().replace("<key>fileList", maps))
        self.write("art/pack.json", "{paddingX: 4, paddingY: 4}")
        for project in ("ui.tps", "art/pack.json", "art"):
            with self.subTest(project):
                self.assert_as_packed(project, name="p", outputs=["a.png"])

    def test_a_recipes_formats_scales_and_exports_shape_the_pages_as_in_packing(self):
        self.write_sprites("a", "b", "c", width=19, height=17)
        for settings in ({"pageFormat": "bc7"}, {"pageFormat": "bc1,png8", "quality": 5},
                         {"scale": "1,0.5"}, {"export": "css", "rotate": True},
                         {"pageFile": "page{n}.png", "maxSize": 24}):
            with self.subTest(settings):
                self.write("a.pack.json", {"inputs": ["art"], **settings})
                self.assert_as_packed("a.pack.json", outputs=["a.png"])

    def test_a_kept_layout_is_that_of_the_recipes_output(self):
        self.write_sprites("b", "c")
        self.write("a.pack.json", {"inputs": ["art"], "keepLayout": True, "output": "out/a"})
        self.run_tool("atlaspack", "pack", "a.pack.json")
        self.write_sprites("a", width=9, height=9)
        self.assert_as_packed("a.pack.json", outputs=["a.png"])

    def test_clips_traces_and_losses_are_those_of_the_packed_atlas(self):
        self.pack(HERO_RECIPE, "--format", "png,bc1")
        machine = ROOT / "fixtures/hero/player.machine.json"
        for command, *more in (("clip", "melee", "--anchors"), ("atlas", "--loss", "bc1"),
                               ("trace", "--machine", machine, "--script", "walk:left 250ms")):
            self.assertEqual(self.seen(command, HERO_RECIPE, *more, "--format", "png,bc1"),
                             self.seen(command, "out/a.atlas.json", *more))

    def test_of_several_atlases_the_first_is_shown_and_the_others_are_named(self):
        self.write("art/red.png", solid(4, 4, RED))
        self.write("art/blue.png", solid(4, 4, BLUE))
        self.write("g.tpproj", TWO_PACKS)
        self.assertEqual([has_color(self.pixels("atlas", "g.tpproj", *flags), BLUE).any()
                          for flags in ([], ["--atlas", "world", "--strict"])], [False, True])
        self.assert_mentions(self.refusal("atlas", "g.tpproj", "-o", "a.png", status=0),
                             "warning V105", "--atlas: ui, world")
        self.assertIn("world", self.refusal("g.tpproj", "--atlas", "wold", "-o", "a.png", status=2))

    def test_an_animation_of_the_atlas_plays_its_clips_side_by_side(self):
        self.write("hero.aseprite", two_clips())
        with Image.open(self.write("all.apng", self.seen("hero.aseprite", name="a.apng"))) as made:
            frames = [(np.array(frame.convert("RGBA")), frame.info["duration"])
                      for frame in ImageSequence.Iterator(made)]
        self.assertEqual([([has_color(pixels, color).sum() for color in (RED, GREEN, BLUE)], ms)
                          for pixels, ms in frames], [([16, 16, 0], 100), ([16, 0, 16], 100)])

    def test_a_clip_needs_its_name_only_among_several(self):
        strip = noise(8, 4, 1)
        self.assert_pixels(self.pixels("clip", self.write("s.png", strip), "--grid", "4x4"), strip)
        self.write("h.aseprite", two_clips())
        self.assertIn("h/idle, h/walk", self.refusal("clip", "h.aseprite", "-o", "a.png", status=2))

    def test_a_clips_short_name_must_fit_only_one(self):
        self.write("art/hero.aseprite", two_clips())
        self.assertEqual(self.seen("art", "walk"), self.seen("art", "hero/walk"))
        self.write("art/orc.aseprite", two_clips())
        self.assertIn("A114", self.refusal("art", "walk", "-o", "a.png"))

    def test_no_output_replaces_a_source_even_when_forced(self):
        self.pack(self.write("run_1.png", noise(4, 4, 1)))
        self.run_tool("atlaspack", "unpack", "out/a.atlas.json", "-o", "art")
        self.write("s.scene.json", {"actors": {"a": {"atlas": "art", "frame": "run_1",
                                                     "at": [0, 0]}}})
        shutil.copytree(LANDSCAPE.parent, self.folder / "land")
        tiles = next((self.folder / "land").glob("*.png"))
        before = self.entries()
        for file, output in (("run_1.png", "./run_1.png"), ("art", "art/run_1.png"),
                             ("s.scene.json", "art/run_1.png"), ("land/landscape.tmx", tiles)):
            for flags in ([], ["--force"]):
                self.assertIn("F109", self.refusal(file, "-o", output, *flags))
        self.assertEqual(self.entries(), before)

    def test_a_preview_in_a_folder_is_not_art_until_it_is_edited(self):
        self.write_sprites("run_1", "run_2")
        plain = self.seen("art")
        for output in ("sheet.png", "sheet.png", "sub/all.gif", "page.html"):
            done = self.run_tool("assetview", "art", "-o", f"art/{output}", "--strict")
            self.assertNotIn("passed over", done.stdout)
        self.assertEqual((self.folder / "art/sheet.png").read_bytes(), plain)
        self.write_sprites("run_3")
        self.run_tool("assetview", "art", "-o", "art/sheet.png")
        self.seen("art/sheet.png")
        # A script may draw a picture in order to pack it.
        self.run_tool("atlaspack", "pack", "art", "-o", "out/a")
        self.assertIn("sheet", Atlas(self.folder / "out/a.atlas.json").frames)

        unedited = self.seen("art")
        self.write("art/sheet.png", noise(5, 5, 9))
        self.assertNotEqual(self.seen("art"), unedited)
        self.assertIn("F109", self.refusal("art", "-o", "art/sheet.png"))

    def test_an_output_replaces_its_last_version_but_no_picture_of_the_artists(self):
        self.write("hero.png", noise(4, 4, 1))
        for color in (RED, GREEN):
            self.write("hero.aseprite", two_clips(idle=color))
            self.run_tool("assetview", "hero.aseprite", "idle", "-o", "idle.png")
            self.assert_pixels(load_rgba(self.folder / "idle.png"), solid(4, 4, color))
        self.assertIn("F113", self.refusal("hero.aseprite", "-o", "hero.png"))

    def test_the_depfile_lists_the_sources(self):
        self.write_sprites("a")
        self.run_tool("assetview", "art", "-o", "a.png", "--depfile", "a.d")
        self.assertEqual(set((self.folder / "a.d").read_text().replace(":", "").split()),
                         {"a.png", "\\", "art", "art/a.png"})

    def test_faults_name_the_source(self):
        self.write("hero.aseprite", two_clips())
        self.write("half.aseprite", two_clips()[:150])
        self.write("m.machine.json", MACHINE)
        self.write("half.json", '{"layers": [')
        self.write("heights.csv", "1,2\n3,4\n")
        self.pack("hero.aseprite")
        for line, status, *parts in (
                ("clip hero.aseprite hero/wakl", 1, "hero.aseprite: error", 'mean "hero/walk"'),
                ("half.aseprite", 1, "half.aseprite"), ("gone.png", 1, "gone.png: error F101"),
                ("m.machine.json", 1, "m.machine.json"), ("heights.csv", 1, "only heights"),
                (f"atlas {LANDSCAPE}", 1, "this is a map, not sprites"),
                ("map hero.aseprite", 1, "a file of sprites, not a map"),
                ("map half.json", 1, "half.json:1: error J"),
                ("atlas out/a.atlas.json --fps 3", 2, "--fps does not apply to a built file")):
            self.assert_mentions(self.refusal(*line.split(), "-o", "x.png", status=status), *parts)


class Maps(SourceTest, WorldTest):
    def assert_as_baked(self, source, *flags, built="map"):
        of_source = self.seen(source, *flags)
        self.run_tool("isobake", "bake", source, *flags, "-o", f"{built}/m")
        self.assertEqual(of_source, self.seen("map", f"{built}/m.{built}.json"))

    def test_each_kind_is_drawn_as_if_it_was_baked_first(self):
        project = self.write_project(room("A", -4, 0), room("B", 0, 2, 4))
        self.write("m.json", {
            "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 4, "tileheight": 4,
            "layers": [{"type": "tilelayer", "name": "a", "width": 2, "height": 1, "data": [2, 1]}],
            "tilesets": [{"firstgid": 1, "name": "t", "image": "sheet.png", "tilewidth": 4,
                          "tileheight": 4, "columns": 2, "tilecount": 2}]})
        self.write("w.world", {"type": "world", "maps": [
            {"fileName": "m.json", "x": x, "y": x} for x in (0, 8)]})
        for name, text in (("engine/tileset_config.txt", "tile_size=8,4"), ("settings.txt", ""),
                           ("t.txt", "img=t.png\ntile=1,0,0,8,4,4,2"), ("t.png", noise(8, 4, 1)),
                           ("maps/m.txt", "[header]\nwidth=2\nheight=1\ntileset=t.txt\n"
                                          "[layer]\ntype=object\ndata=\n1,1\n")):
            self.write(f"mods/game/{name}", text)
        for source, *flags in ([LANDSCAPE], ["m.json"], ["mods/game/maps/m.txt"],
                               [project, "--level", "B"]):
            with self.subTest(source):
                self.assert_as_baked(source, *flags)
        for source in (project, "w.world"):
            with self.subTest(source):
                self.assert_as_baked(source, built="world")

    def test_a_level_in_a_file_of_its_own_is_drawn_from_its_project(self):
        whole = room("B", 0, 2, 4)
        self.write("p/0001-B.ldtkl", whole)
        self.write_project(room("A", -4, 0), {**whole, "layerInstances": None,
                                              "externalRelPath": "p/0001-B.ldtkl"})
        self.assertEqual(self.seen("p/0001-B.ldtkl"), self.seen("p.ldtk", "--level", "B"))
        self.write("lost/B.ldtkl", whole)
        self.assertIn("--level B", self.refusal("lost/B.ldtkl", "-o", "a.png"))

    def test_actors_may_come_from_a_source(self):
        self.write("hero.aseprite", two_clips(idle=GREEN))
        self.write_project(room("A", 0, 0), room("B", 4, 0, 4, size=(8, 4)))
        drawn = self.pixels("p.ldtk", "--level", "B", "--sprites", "hero.aseprite",
                            "--actor", "idle@1.5,1")
        self.assert_pixels(drawn, composed((8, 4), (solid(4, 4, BLUE), 0, 0),
                                           (solid(4, 4, GREEN), 4, 0)))

    def test_a_scene_names_sources_and_a_level(self):
        self.write("hero.aseprite", two_clips(idle=GREEN))
        self.write_project(room("A", 0, 0), room("B", 4, 0, 4, size=(8, 4)))
        scene = {"map": "p.ldtk", "actors": {"a": {"atlas": "hero.aseprite", "clip": "hero/idle",
                                                   "at": [1.5, 1]}}}
        self.write("s.scene.json", scene)
        self.assert_mentions(self.refusal("s.scene.json", "-o", "a.png"), "s.scene.json:2: error",
                             '"level" to one of A, B')
        self.write("s.scene.json", {**scene, "level": "B"})
        drawn = self.pixels("s.scene.json")
        self.assertEqual([box_of(has_color(drawn, color)) for color in (BLUE, GREEN)],
                         [(0, 0, 4, 4), (4, 0, 8, 4)])

    def test_a_scene_reports_the_faults_of_each_source(self):
        self.write("one.aseprite", two_clips()[:150])
        self.write("two.ldtk", "{")
        self.write("s.scene.json", {"map": "two.ldtk", "actors": {
            "a": {"atlas": "one.aseprite", "clip": "idle", "at": [0, 0]}}})
        report = self.run_tool("assetview", "s.scene.json", "-o", "a.png", "--json", status=1)
        self.assertCountEqual([each["file"] for each in json.loads(report.stdout)["diagnostics"]],
                              ["one.aseprite", "two.ldtk"])


class WithoutCommand(SourceTest):
    def test_the_file_and_the_output_choose_the_command(self):
        self.write("hero.aseprite", two_clips())
        self.write("plain.json", {"size": [8, 8], "actors": {}})
        self.write("land.xml", LANDSCAPE.read_text(encoding="utf-8"))
        shutil.copytree(LANDSCAPE.parent, self.folder, dirs_exist_ok=True)
        for command, name, *words in (
                ("atlas", "a.html", "hero.aseprite"), ("atlas", "a.png", "hero.aseprite"),
                ("clip", "a.gif", "hero.aseprite", "walk", "--zoom", 2),
                ("map", "a.png", "land.xml", "--crop", "0,0,40,40"),
                ("scene", "a.png", "plain.json"),
                ("area", "a.png", ROOT / "fixtures/area/GLADE.WED", "--crop", "0,0,40,40")):
            self.assertEqual(self.seen(*words, name=name), self.seen(command, *words, name=name))

    def test_a_file_that_is_not_shown_by_itself_gets_advice_that_works(self):
        shutil.copytree(ROOT / "fixtures/area", self.folder / "my mod")
        self.run_tool("tisconv", "convert", self.write("s.png", noise(8, 8, 1)), "-o", "A.MOS")
        for file, advice in (("my mod/GLADE.TIS", 'assetview "my mod/GLADE.WED"'),
                             ("my mod/POND.TIS",
                              'tisconv convert "my mod/POND.TIS" -o "my mod/POND.png"'),
                             ("A.MOS", "tisconv convert A.MOS -o A.png")):
            self.assertIn(f"run `{advice}`", self.refusal(file, "-o", "x.png"))
            self.run_tool(*shlex.split(advice), *([] if " -o " in advice else ["-o", "x.png"]))
        self.assertIn("a map that uses it",
                      self.refusal(LANDSCAPE.with_name("props.tsx"), "-o", "x.png"))

    def test_a_mistyped_command_and_a_flag_of_another_kind_are_refused(self):
        self.write("hero.aseprite", two_clips())
        for line, cause in (("atlsa hero.aseprite", 'did you mean "atlas"'),
                            ("hero.aseprite -o a.png --doors open", "--doors does not apply"),
                            ("hero.aseprite -o a.png --size 9x9", "--size does not apply"),
                            ("hero.aseprite --anchors", "--anchors does not apply"),
                            (f"{LANDSCAPE} walk -o a.png", "does not apply to a map")):
            self.assertIn(cause, self.refusal(*line.split(), status=2))
