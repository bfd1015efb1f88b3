"""libGDX's projects, nine-patches and atlas fields. The expected values follow libGDX's packer."""

import shutil

from project_files import button, gdx_regions, nine_patch
from support import ToolTest, noise, on_canvas, solid

TPPROJ = """name=ui
filename=
output=game

filterMin=Linear
maxWidth=64
scaleFactors=[{suffix:"",factor:1,resampling:bicubic},{suffix:@2x,factor:2,resampling:nearest}]
inputFiles=[{path:art,type:Input,dirFilePrefix:p/,recursive:false,flattenPaths:false},\
{path:art/b.png,type:Ignore},\
{path:art/a.png,type:Input,regionName:p/a,ninepatch:{splits:[1,2,0,1],pads:[0,1,2,1]}}]

---

name=world
filename=w.pack
output=game
inputFiles=[{path:art,type:Input,dirFilePrefix:null,recursive:true,flattenPaths:true}]

-PROJ-

version=4.12.0
fileTypeType=png
fileTypeData={encoding:RGBA4444}
"""


class GdxTest(ToolTest):
    def regions(self, *arguments):
        self.pack(*arguments)
        return gdx_regions(self.folder / "out/a.atlas")

    def faults(self, *arguments, status=1):
        return self.diagnostics("pack", *arguments, "-o", "out/a", status=status)


class NinePatches(GdxTest):
    def test_the_guides_become_geometry_and_leave_the_picture_and_the_name(self):
        self.write("art/button.9.png", button())
        self.write("art/button.png", solid(3, 3))
        atlas = self.pack("art", "--export", "libgdx", "--strict")
        (name, frame), = atlas.frames.items()
        self.assertEqual((name, frame["nineSlice"], frame["boxes"]),
                         ("button", [3, 2, 4, 4], {"content": [1, 1, 9, 6]}))
        self.assert_pixels(atlas.restore("button"), noise(12, 10, 1))
        for scale, sides in ((1, ("3, 4, 2, 4", "1, 2, 1, 3")), (2, ("6, 8, 4, 8", "2, 4, 2, 6"))):
            region = self.regions("art", "--export", "libgdx", "--scale", scale)["button", -1]
            self.assertEqual((region["split"], region["pad"]), sides)

    def test_missing_guides_are_spelt_as_libgdx_spells_them(self):
        cases = {"none": ({}, None, None),
                 "wide": ({"top": (2, 5)}, "2, 3, 0, 6", None),
                 "same": (dict(top=(1, 2), left=(1, 2), bottom=(1, 2), right=(1, 2)),
                          "1, 6, 1, 4", None),
                 "half": (dict(top=(1, 2), left=(1, 2), right=(2, 3)),
                          "1, 6, 1, 4", "-1, -1, 2, 3"),
                 "pads": ({"bottom": (1, 7), "right": (0, 6)}, "0, 0, 0, 0", "1, 1, 0, 0")}
        for name, (guides, _, _) in cases.items():
            self.write(f"art/{name}.9.png", nine_patch(noise(8, 6, 1), **guides))
        first = self.regions("art", "--export", "libgdx")
        shutil.move(self.folder / "out", self.folder / "old")
        self.write("a.pack.json", {"inputs": [{"path": "old/a.atlas", "name": "."}]})
        for regions in (first, self.regions("a.pack.json", "--export", "libgdx")):
            self.assertEqual({name: (each.get("split"), each.get("pad"))
                              for (name, _), each in regions.items()},
                             {name: case[1:] for name, case in cases.items()})

    def test_a_ninth_frame_is_no_patch_and_a_bad_border_is_named(self):
        self.write_sprites("walk.8", "walk.9")
        self.assertEqual(self.pack("art").frames["walk.9"]["size"], [4, 4])
        self.write("bad/a.9.png", solid(4, 4, (9, 9, 9, 255)))
        self.write("bad/b.9.png", solid(2, 4))
        self.assert_faults(self.faults("bad"), ("a.9.png", "1, 0"), ("b.9.png", "2 x 4"))
        twice = button()
        twice[0, 11] = (0, 0, 0, 255)
        self.assert_faults(self.faults(self.write("c.9.png", twice), status=0), ("second guide",))


class Export(GdxTest):
    def test_a_number_after_an_underscore_is_the_index(self):
        self.write_sprites("run_01", "run_3", "dead_0", "jump-1", "_5")
        stills = [(name, -1) for name in ("run_01", "run_3", "dead_0")]
        others, indexed = [("jump-1", -1), ("_5", -1)], [("run", 1), ("run", 3), ("dead", 0)]
        for flags, expected in (((), stills + indexed), (("--indexes", "only"), indexed),
                                (("--indexes", "none", "--no-clips"), stills)):
            self.assertCountEqual(self.regions("art", "--export", "libgdx", *flags),
                                  expected + others)

    def test_an_imported_atlas_keeps_its_indices_and_the_settings_of_each_page(self):
        self.write("p.png", noise(4, 4, 1))
        self.write("old.atlas", "p.png\nfilter: MipMap, Linear\nrepeat: x\nformat: RGB565\n"
                   "a\nbounds: 0,0,4,4\nindex: 7\n\np.png\nsize: 4,4\ntile_2\nbounds: 0,0,4,4\n")
        regions = self.regions("old.atlas", "--export", "libgdx")
        self.assertEqual({key: [each["page"][field] for field in ("filter", "repeat", "format")]
                          for key, each in regions.items()},
                         {("old/a", 7): ["MipMap, Linear", "x", "RGB565"],
                          ("old/a_7", -1): ["MipMap, Linear", "x", "RGB565"],
                          ("old/tile_2", -1): ["Nearest, Nearest", "none", "RGBA8888"]})
        regions = self.regions("old.atlas", "--export", "libgdx", "--texture-filter", "Linear")
        self.assertEqual({each["page"]["filter"] for each in regions.values()}, {"Linear, Linear"})

    def test_premultiplied_pages_get_a_warning(self):
        self.write_sprites("a")
        faults = self.faults("art", "--export", "libgdx", "--alpha", "premultiply", status=0)
        self.assert_faults(faults, ("X120", "blend"))


class PackJson(GdxTest):
    def test_the_defaults_give_the_file_that_old_versions_read(self):
        self.write("art/sub/a_2.PNG", on_canvas(solid(1, 1), 1, 1, 5, 3))
        self.write("art/b.gif", noise(2, 2, 1))
        self.write("art/pack.json", "")
        self.run_tool("atlaspack", "pack", "art", "--strict")
        self.assertEqual((self.folder / "art-packed/pack.atlas").read_text(), (
            "\npack.png\nsize: 16, 8\nformat: RGBA8888\nfilter: Nearest, Nearest\nrepeat: none\n"
            "sub/a\n  rotate: false\n  xy: 2, 2\n  size: 5, 3\n  orig: 5, 3\n  offset: 0, 0\n"
            "  index: 2\n"))

    def test_a_subfolder_inherits_and_overrides(self):
        for name in ("a", "in/b", "in/deep/c_1", "in2/d", "off/e", "off/on/f"):
            self.write(f"art/{name}.png", on_canvas(solid(1, 1), 1, 2, 5, 5))
        self.write("art/in/blank.png", solid(2, 2, 0))
        self.write("art/pack.json",
                   '// All.\n{ stripWhitespaceX: true /* x */\n "filterMin": linear,\n}')
        self.write("art/in/pack.json", "{stripWhitespaceY:true,flattenPaths:true,useIndexes:false}")
        self.write("art/off/pack.json", "{ignore: true, wrapX: Repeat}")
        self.write("art/off/on/pack.json", "{ignore: false}")
        for given in ("art", "art/pack.json"):
            regions = self.regions(given, "--strict")
            self.assertEqual({key: (each["size"], each["page"]["name"], each["page"]["repeat"])
                              for key, each in regions.items()},
                             {("a", -1): ("1, 5", "a.png", "none"),
                              ("b", -1): ("1, 1", "a.png", "none"),
                              ("c_1", -1): ("1, 1", "a.png", "none"),
                              ("in2/d", -1): ("1, 5", "a.png", "none"),
                              ("off/on/f", -1): ("1, 5", "a2.png", "x")})
            self.assertEqual(regions["b", -1]["page"]["filter"], "Linear, Nearest")
        overridden = self.regions("art", "--texture-filter", "Nearest")
        self.assertEqual(overridden["b", -1]["page"]["filter"], "Nearest, Nearest")
        self.pack("art")
        expected = self.snapshot("out")
        self.run_tool("atlaspack", "recipe", "art/pack.json")
        self.pack("art.pack.json", output="again/a")
        self.assertEqual(self.snapshot("again"), expected)

    def test_scales_without_a_suffix_get_folders(self):
        self.write_sprites("a")
        self.write("art/pack.json", "{scale: [1, 0.5], scaleSuffix: [\"\", \"\"], pot: false}")
        self.run_tool("atlaspack", "pack", "art", "-o", "out/ui")
        self.assertEqual([gdx_regions(self.folder / f"out/{scale}/ui.atlas")["a", -1]["orig"]
                          for scale in (1, 0.5)], ["4, 4", "2, 2"])

    def test_o_takes_over_an_old_atlas_with_all_its_pages(self):
        self.write_sprites("a")
        self.write("art/pack.json", "{}")
        old = {"a.atlas": b"\na.png\nsize: 1,1\n\na2.png\n", "a.png": b"1", "a2.png": b"2"}
        for name, content in {**old, "a3.png": b"mine"}.items():
            self.write(f"out/{name}", content)
        self.assert_faults(self.faults("art", status=0), *[("F114",)] * 3)
        now = self.snapshot("out")
        self.assertEqual({name: now[f"{name}.bak"] for name in old}, old)
        self.assertEqual((now["a3.png"], "a2.png" in now), (b"mine", False))

    def test_other_files_of_that_name_are_not_taken_for_one(self):
        self.write_sprites("a")
        for content in ({"inputs": ["."], "pot": True}, {"level1": {"files": []}}):
            self.write("art/pack.json", content)
            self.assertNotIn("exports", self.pack("art").manifest)
        self.write("art/pack.json", {"inputs": ["."], "pot": True})
        self.assertNotIn("exports", self.pack("art/pack.json").manifest)

    def test_faults_have_their_lines(self):
        self.write_sprites("a", "in/b")
        self.write("art/pack.json",
                   "{\npot: maybe\nfilterMin: Lineer\nrotation: true\npading: 1\n}")
        self.write("art/in/pack.json", "{scale: [2]}")
        faults = self.faults("art")
        self.assertEqual([(each["code"], each.get("line")) for each in faults],
                         [("A142", 2), ("A142", 3), ("A141", 4), ("A141", 5), ("A140", None)])
        self.write("art/pack.json", "{\npot: true\nscale: [1\n")
        self.assert_faults(self.faults("art"), ("J101", "pack.json"))

    def test_the_depfile_and_a_kept_layout_follow_the_project(self):
        self.write_sprites("a", "b", "c")
        self.write("art/pack.json", "{maxWidth: 8, maxHeight: 8, edgePadding: false}")
        before = self.pack("art", "--depfile", "a.d")
        self.assert_mentions((self.folder / "a.d").read_text(), "art/pack.json", "art/b.png")
        (self.folder / "art/c.png").unlink()
        after = self.pack("art", "--keep-layout")
        self.assertEqual(list(map(after.place, "ab")), list(map(before.place, "ab")))


class Tpproj(GdxTest):
    def test_each_pack_and_scale_is_written(self):
        self.write_sprites("a", "b", "c", "sub/d")
        self.run_tool("atlaspack", "pack", self.write("game.tpproj", TPPROJ), "--strict")
        ui, large, world = (gdx_regions(self.folder / "game" / name)
                            for name in ("ui.atlas", "ui@2x.atlas", "w.pack"))
        self.assertEqual([[name for name, _ in each] for each in (ui, large, world)],
                         [["p/a", "p/c"], ["p/a", "p/c"], list("abcd")])
        patch = ui["p/a", -1]
        self.assertEqual((patch["split"], patch["pad"], patch["page"]["filter"],
                          patch["page"]["format"]),
                         ("1, 2, 0, 1", "0, 1, 2, 1", "Linear, Nearest", "RGBA4444"))
        self.assertEqual(large["p/c", -1]["orig"], "8, 8")

    def test_faults_have_their_lines(self):
        self.write_sprites("a", "b")
        for old, new, code, line in (("=png", "=basis", "A140", 20),
                                     ("maxWidth=64", "what", "A142", 6),
                                     ("pads:[0,1,2,1]", "pads:[0]", "J103", 8)):
            self.write("game.tpproj", TPPROJ.replace(old, new))
            fault, = self.faults("game.tpproj")
            self.assertEqual((fault["code"], fault["line"]), (code, line))
