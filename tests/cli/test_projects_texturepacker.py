"""TexturePacker's projects, and the exports that they need."""

import json
import shutil
from xml.etree import ElementTree

from project_files import FileName, gdx_regions, tps
from support import ROOT, Atlas, ToolTest, load_rgba, noise, on_canvas, solid, validate
from test_atlaspack_exports import cut, read_packer_frame

VARIANTS = [{"scale": 1.0, "extension": "hd"}, {"scale": 0.5, "extension": "sd"}]


class ProjectTest(ToolTest):
    def run_project(self, text, *flags, status=0):
        return self.diagnostics("pack", self.write("ui.tps", text).name, *flags, status=status)

    def read(self, name="game/ui.json"):
        return json.loads((self.folder / name).read_text(encoding="utf-8"))


class Frames(ProjectTest):
    def test_each_data_format_gets_its_shape_of_json_and_its_key_for_the_pivot(self):
        self.write_sprites("a", width=650, height=7)
        sprites = {"writePivotPoints": True, "defaultPivotPoint": (0.478462, 1)}
        for name, frame_of, key in (
                ("json", lambda sheet: sheet["frames"]["a.png"], "pivot"),
                ("phaser-json-array", lambda sheet: sheet["frames"][0], "pivot"),
                ("pixijs4", lambda sheet: sheet["frames"]["a.png"], "anchor"),
                ("phaser", lambda sheet: sheet["textures"][0]["frames"][0], "anchor")):
            with self.subTest(name):
                self.assertEqual(self.run_project(tps(dataFormat=name, sprites=sprites)), [])
                frame = frame_of(self.read())
                self.assertEqual(frame.keys() & {"pivot", "anchor"}, {key})
                self.assertEqual(frame[key], {"x": 0.478462, "y": 1})
                self.assertCountEqual(self.snapshot("game"), ["ui.json", "ui.png", "ui.atlas.json"])
        self.run_project(tps())
        self.assertNotIn("pivot", self.read()["frames"]["a.png"])

    def test_names_follow_the_folders_and_the_ignore_list_and_leave_out_the_own_page(self):
        self.write_sprites("a", "sub/b", "old/c", "x[1]", "ui")
        self.write("art/a.ase", b"not read")
        self.write("loose/d.png", noise(2, 2, 1))
        project = tps("art/ui.json", ["art", "loose/d.png", "art/a.png"], trimSpriteNames=True,
                      prependSmartFolderName=True, ignoreFileList=["*/old/*"])
        self.assertEqual(self.run_project(project, "-o", "out/"), [])
        self.assertCountEqual(self.read("out/ui.json")["frames"],
                              ["art/a", "art/sub/b", "art/x[1]", "d"])

    def test_a_sprite_has_its_own_pivot_and_nine_slice(self):
        self.write_sprites("a", "b", width=10, height=8)
        own = {"pivotPoint": (0.25, 0), "scale9Enabled": True, "scale9Borders": (1, 2, 6, 5)}
        self.run_project(tps(dataFormat="pixijs4", sprites={"writePivotPoints": True},
                             individualSpriteSettings={"art/a.png": own, "art/gone.png": own}))
        frames = self.read()["frames"]
        self.assertEqual([frames[name]["anchor"] for name in ("a.png", "b.png")],
                         [{"x": 0.25, "y": 0}, {"x": 0.5, "y": 0.5}])
        self.assertEqual(frames["a.png"]["borders"], {"left": 1, "top": 2, "right": 3, "bottom": 1})

    def test_the_trim_modes_and_the_margin_decide_the_canvas(self):
        self.write("art/a.png", on_canvas(solid(2, 3), 0, 4, 10, 9))
        for sprites, box, size in (({"trimMode": "None"}, [0, 0, 10, 9], [10, 9]),
                                   ({"trimMargin": 1}, [0, 3, 3, 5], [10, 9]),
                                   ({"trimMode": "Crop", "trimMargin": 1}, [0, 0, 3, 5], [3, 5])):
            self.run_project(tps(sprites=sprites))
            frame = self.read()["frames"]["a.png"]
            self.assertEqual(list(frame["spriteSourceSize"].values()), box)
            self.assertEqual(list(frame["sourceSize"].values()), size)

    def test_animations_are_all_names_that_differ_in_a_number(self):
        self.write_sprites("icon_16", "icon_32", "go-n1", "go-n2", "go-s1", "go-s2", "alone1")
        faults = self.run_project(tps(dataFormat="pixijs4", autodetectAnimations=True,
                                      trimSpriteNames=True))
        self.assertEqual((faults, self.read()["animations"]), ([], {
            "icon": ["icon_16", "icon_32"], "go-n": ["go-n1", "go-n2"],
            "go-s": ["go-s1", "go-s2"]}))

    def test_normal_maps_get_a_page_that_ends_in_n(self):
        sprites = self.write_sprites("a", "a_n")
        self.write("game/ui_n.png", b"old")
        self.run_project(tps(dataFormat="phaser", packNormalMaps=True))
        texture, = self.read()["textures"]
        self.assertEqual((texture["normalMap"], len(texture["frames"])), ("ui_n.png", 1))
        self.assert_pixels(load_rgba(self.folder / "game/ui_n.png"), sprites["a_n"])
        self.assertEqual(self.snapshot("game")["ui_n.png.bak"], b"old")

    def test_libgdx_gets_indices_and_filters(self):
        self.write_sprites("walk_01", "walk_02")
        self.run_project(tps("game/ui.txt", dataFormat="libgdx",
                             libGdx={"filtering": {"x": "Linear", "y": "Nearest"}}))
        regions = gdx_regions(self.folder / "game/ui.txt")
        self.assertEqual(list(regions), [("walk", 1), ("walk", 2)])
        self.assertEqual(regions["walk", 1]["page"]["filter"], "Linear, Nearest")


class Files(ProjectTest):
    def test_each_variant_is_written_where_the_project_says_and_o_redirects_it(self):
        self.write_sprites("a", width=8, height=6)
        project = tps("data/{v}/meta.json", textureFileName=FileName("img/{v}/ui.png"),
                      autoSDSettings=VARIANTS, textureSubPath="sheets")
        self.run_project(project)
        sheet = self.read("data/sd/meta.json")
        self.assertEqual((sheet["meta"]["image"], sheet["meta"]["scale"]), ("sheets/ui.png", "0.5"))
        self.assertEqual(load_rgba(self.folder / "img/sd/ui.png").shape, (3, 4, 4))
        self.assertEqual(self.run_project(project), [])
        before = self.snapshot("data")
        self.run_project(project, "-o", "out/", "--padding", 5)
        self.assertCountEqual(self.snapshot("out"), [
            f"{size}/{name}" for size in ("hd", "sd")
            for name in ("meta.json", "ui.png", "ui.atlas.json")])
        self.assertEqual(self.snapshot("data"), before)

    def test_a_fault_in_one_variant_writes_none(self):
        self.write_sprites("a", width=40)
        small = {**VARIANTS[1], "maxTextureSize": {"width": 8, "height": 8}}
        faults = self.run_project(tps("game/{v}.json", autoSDSettings=[VARIANTS[0], small]),
                                  status=1)
        self.assert_faults(faults, ("A122", "a.png"))
        self.assertEqual(self.snapshot("game"), {})

    def test_several_projects_are_built_apart_and_an_ignored_folder_is_not_read(self):
        self.write_sprites("a", "old/b")
        self.write("art/old/logo.svg", "<svg/>")
        self.write("b.tps", tps("game/b.json", ["art/old/b.png"]))
        self.run_project(tps(ignoreFileList=[FileName("art/old")],
                             sprites={"writePivotPoints": True},
                             individualSpriteSettings={"art/old/b.png": {"pivotPoint": (0, 0)}}),
                         "b.tps")
        self.assertEqual([list(self.read(f"game/{name}.json")["frames"]) for name in ("ui", "b")],
                         [["a.png"], ["b.png"]])

    def test_only_multipack_may_take_a_second_page(self):
        self.write_sprites("a", "b")
        size = {"width": 4, "height": 4}
        self.assert_faults(self.run_project(tps(maxTextureSize=size), status=1),
                           ("A124", "2 pages", "ui.png"))
        self.run_project(tps("game/ui{n1}.json", maxTextureSize=size, multiPack=True))
        self.assertEqual(self.read("game/ui2.json")["meta"]["image"], "ui2.png")

    def test_the_old_outputs_are_kept_and_a_page_that_the_game_loads_stays(self):
        self.write_sprites("a")
        old = {f"ui-{n}.{kind}": f"old {n}".encode() for n in (0, 1) for kind in ("json", "png")}
        for name, content in old.items():
            self.write(f"game/{name}", content)
        project = tps("game/ui-{n}.json", multiPack=True)
        self.assert_faults(self.run_project(project), ("X121", "ui-1.json"), *[("F114",)] * 4)
        now = self.snapshot("game")
        self.assertEqual({name: now[f"{name}.bak"] for name in old}, old)
        self.assertEqual([list(self.read(f"game/ui-{n}.json")["frames"]) for n in (0, 1)],
                         [["a.png"], []])
        (self.folder / "game/ui-1.json").unlink()
        self.assertEqual(self.run_project(project), [])
        self.assertNotIn("ui-1.png", self.snapshot("game"))

    def test_an_output_on_another_computer_needs_o(self):
        self.write_sprites("a")
        project = tps("/no/such/home/game/ui.json")
        self.assertIn("-o", self.run_tool("atlaspack", "pack", self.write("ui.tps", project),
                                          status=1).stderr)
        self.run_project(project, "-o", "out/b")
        self.assertEqual(self.read("out/b.json")["meta"]["image"], "b.png")

    def test_the_recipe_builds_the_same_bytes_from_another_folder(self):
        self.write_sprites("a", "b_1", "b_2")
        self.run_project(tps("game/ui{v}.json", dataFormat="pixijs4", autoSDSettings=VARIANTS,
                             autodetectAnimations=True, sprites={"writePivotPoints": True},
                             individualSpriteSettings={"art/a.png": {"pivotPoint": (0, 1)}}))
        expected = self.snapshot("game")
        shutil.rmtree(self.folder / "game")
        self.run_tool("atlaspack", "recipe", "ui.tps", "-o", "recipes/ui")
        for recipe in ("recipes/ui-uihd.pack.json", "recipes/ui-uisd.pack.json"):
            validate(self.read(recipe), "pack")
            self.run_tool("atlaspack", "pack", recipe)
        self.assertEqual(self.snapshot("game"), expected)

    def test_a_stored_recipe_of_version_2_still_builds(self):
        atlas = self.pack(ROOT / "fixtures/v2/moved-in/ui.pack.json")
        self.assertEqual(atlas.manifest["pages"][0]["image"], "a.png")
        self.assertEqual(gdx_regions(self.folder / "out/a.atlas").popitem()[1]["page"]["filter"],
                         "Linear, Linear")


class Faults(ProjectTest):
    def test_what_the_game_would_see_is_an_error_with_its_line(self):
        self.write_sprites("a")
        for key, settings in (
                ("dataFormat", {"dataFormat": "cocos2d"}),
                ("textureFormat", {"textureFormat": "pvr3"}),
                ("trimMode", {"sprites": {"trimMode": "Polygon"}}),
                ("innerPadding", {"sprites": {"innerPadding": 1}}),
                ("scaleMode", {"sprites": {"scaleMode": "Hq2x", "scale": 2}}),
                ("commonDivisorY", {"commonDivisorY": 4}), ("replaceList", {"replaceList": ["a"]}),
                ("contentProtection", {"contentProtection": {"key": "1"}}),
                ("packNormalMaps", {"packNormalMaps": True}),
                ("spriteFilter", {"autoSDSettings": [{"spriteFilter": "x"}]}),
                ("spriteScale", {"individualSpriteSettings": {"art/a.png": {"spriteScale": 2}}})):
            with self.subTest(key):
                project = tps(**settings)
                fault, = self.run_project(project, status=1)
                self.assertEqual(fault["code"], "A140")
                self.assertIn(key, fault["cause"])
                self.assertIn(key, project.splitlines()[fault["line"] - 2])
        self.assertEqual(self.snapshot("game"), {})

    def test_what_it_would_not_see_is_a_warning_and_a_flag_settles_a_format(self):
        self.write_sprites("a")
        project = tps("game/ui.plist", dataFormat="cocos2d", textureFormat="pvr3", shapeDebug=True)
        self.assert_faults(self.run_project(project, "--export", "starling", "--format", "png"),
                           ("A141", "shapeDebug"))
        self.assertCountEqual(self.snapshot("game"), ["ui.xml", "ui.png", "ui.atlas.json"])

    def test_bad_files_are_named(self):
        self.write_sprites("a")
        self.write("vector/logo.svg", "<svg/>")
        for project, parts in ((tps(files=["gone"]), ("F101", "gone")),
                               (tps(files=["vector"]), ("A140", "logo.svg")),
                               (tps(shapePadding="wide"), ("A142", "shapePadding", "wide")),
                               (tps()[:200], ("B110",)), ("<data/>", ("F104",))):
            self.assert_faults(self.run_project(project, status=1), ("ui.tps", *parts))


class Exports(ProjectTest):
    def test_json_and_xml_give_back_each_picture_also_when_turned(self):
        sprites = {'a "<&>': on_canvas(noise(12, 3, 1), 1, 2, 15, 9), "b": noise(3, 12, 2),
                   "c": noise(3, 12, 3)}
        self.write("a.pack.json", {"inputs": [
            {"path": self.write(f"{n}.png", pixels).name, "name": name}
            for n, (name, pixels) in enumerate(sprites.items())]})
        atlas = self.pack("a.pack.json", "--export", "json-hash,json-array,starling", "--rotate",
                          "--max-size", "8x12", "--anchor", "1,2", "--strict")
        self.assertEqual(len(atlas.pages), 2)
        found = []
        for page, stem in zip(atlas.pages, ("out/a", "out/a-1")):
            by_name, listed = (self.read(f"{stem}.{kind}.json")["frames"]
                               for kind in ("hash", "array"))
            self.assertEqual({frame.pop("filename"): frame for frame in listed}, by_name)
            for item in ElementTree.parse(self.folder / f"{stem}.xml").getroot():
                name = item.get("name")
                x, y, width, height, left, top = (int(item.get(key, 0)) for key in (
                    "x", "y", "width", "height", "frameX", "frameY"))
                turned = item.get("rotated") == "true"
                pixels = cut(page, x, y, *((height, width) if turned else (width, height)), turned)
                canvas = on_canvas(pixels, -left, -top,
                                   int(item.get("frameWidth", pixels.shape[1])),
                                   int(item.get("frameHeight", pixels.shape[0])))
                self.assert_pixels(canvas, sprites[name])
                self.assert_pixels(read_packer_frame(page, by_name[name]), sprites[name])
                self.assertEqual((item.get("pivotX"), item.get("pivotY")), ("1", "2"))
                found.append(turned)
        self.assertEqual(sorted(found), [False, False, True])

    def test_patterns_name_the_pages_and_a_wrong_one_is_refused(self):
        self.write_sprites("a", "b")
        for pattern, names in (("p{n01}", ["p01.png", "p02.png"]),
                               ("{name}{more}.jpg", ["a.png", "a2.png"]),
                               ("a@2x{more}", ["a@2x.png", "a@2x-2.png"])):
            self.pack("art", "--max-size", 4, "--page-file", pattern)
            self.assertCountEqual(self.snapshot("out"), [*names, "a.atlas.json"])
            Atlas(self.folder / "out/a.atlas.json")
        for flags in (("--page-file", "{x}"), ("--page-file", "../a"), ("--data-file", "a.json")):
            self.run_tool("atlaspack", "pack", "art", "-o", "b", *flags, status=2)
