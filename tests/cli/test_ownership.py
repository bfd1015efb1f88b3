"""A foreign file and an edited file at every output of every command."""

import io
import json
import re
import shutil

import numpy as np
from PIL import Image

from archive_files import key
from support import RECORD, ROOT, ToolTest, noise

EXPORTS = "phaser,pixi,json-hash,json-array,starling,libgdx,godot,css,cpp,bam"
# Each writes into `out`. `{}` is where a second version of the input goes, 1 or 2.
COMMANDS = [
    f"atlaspack pack art{{}} -o out/a --export {EXPORTS}",
    "atlaspack pack art{} -o out/a --scale 1,0.5 --format png8",
    "atlaspack pack art{} -o out/a --format jpg --depfile out/a.d",
    "atlaspack pack gdx{} -o out/a",
    "atlaspack recipe gdx{} -o out/a.pack.json",
    "atlaspack unpack in/{}/a.atlas.json -o out",
    "atlaspack check in/1/a.atlas.json --machine player{}.machine.json --graph out/m.dot",
    "isobake bake map{}.tmj -o out/m",
    "isobake bake map{}.tmj -o out/m --binary --atlas out/shared/tiles",
    "isobake bake heights{}.csv -o out/h",
    "isobake bake land{}.world -o out/w",
    "tisconv convert area{}.png -o out/XX.TIS --write-wed --page-size 128",
    "tisconv convert area{}.png -o out/XX.MOS --to pvrz",
    "tisconv convert area{}.png -o out/XX.BAM",
    "tisconv convert area{}.png -o out/XX.PVRZ",
    "tisconv convert mod{}/XX.TIS -o out/XX.png",
    "tisconv convert mod{} -o out --target ee",
    "tisconv export mod{}/XX.TIS -o out",
    "tisconv export mod{} -o out",
    "tisconv import pictures{}/XX -o out/XX.TIS",
    "tisconv import pictures{}/YY -o out/YY.BAM",
    "tisconv area area{0}.png -o out/XX --night area{0}.png --page-size 128",
    "tisconv creature in/{}/a.atlas.json -o out/MBUG --type flying",
    "tisconv extract game{} * -o out",
    "tisconv rename mod{}/XX.TIS ZZ -o out",
    "tisconv renumber mod{}/WW.MOS -o out",
    "assetview atlas in/{}/a.atlas.json -o out/a.png",
    "assetview atlas in/{}/a.atlas.json -o out/a.html",
    "assetview show art{} -o out/a.png",
    "assetview clip in/{}/a.atlas.json walk -o out/a.gif",
    "assetview map in/m{}.map.json -o out/m.jpg",
    "assetview area mod{}/XX.WED -o out/x.bmp",
    "assetview scene s{}.scene.json -o out/s.png",
    "assetview trace in/{0}/a.atlas.json --machine player{0}.machine.json --script 100ms "
    "-o out/t.apng",
]
# These write no file. `play` saves screenshots only under names that are free.
READ_ONLY = {"atlaspack info", "isobake check", "isobake info", "isobake query", "tisconv check",
             "tisconv info", "assetview play"}
# A game's format cannot tell who wrote it, so the file that -o names is backed up and replaced.
NAMED_GAME_FILE = re.compile(r"-o out/(\w+\.(?:TIS|MOS|BAM|PVRZ))")


class Inputs(ToolTest):
    def run_line(self, line, version=1, status=0, *flags):
        return self.run_tool(*line.format(version).split(), *flags, status=status)

    def restore(self, files):
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        for name, content in files.items():
            self.write(f"out/{name}", content)

    def write_map(self, n):
        self.write(f"tile{n}.png", noise(8, 4, n))
        self.write(f"map{n}.tmj", {
            "type": "map", "orientation": "isometric", "width": n, "height": 1, "tilewidth": 8,
            "tileheight": 4,
            "layers": [{"type": "tilelayer", "name": "a", "width": n, "height": 1,
                        "data": [1] * n}],
            "tilesets": [{"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 4,
                          "image": f"tile{n}.png", "tilecount": 1, "columns": 1}]})

    def write_art(self, n):
        for frame in range(2):
            self.write(f"art{n}/walk_{frame}.png", noise(4 * n, 4, frame))


class EveryCommand(Inputs):
    def setUp(self):
        super().setUp()
        for n in (1, 2):
            self.write_art(n)
            self.write(f"gdx{n}/pack.json", f"{{paddingX: {n}, paddingY: {n}}}")
            self.write(f"gdx{n}/a.png", noise(4, 4, n))
            self.write_map(n)
            self.write(f"land{n}.world", {"maps": [{"fileName": f"map{n}.tmj"}]})
            self.write(f"heights{n}.csv", f"0,{n}\n1,0\n")
            self.write(f"area{n}.png", noise(64 * n, 64, n))
            self.write(f"player{n}.machine.json", {
                "rest": [f"s{n}"], "states": {f"s{n}": {"clip": "walk"}}})
            self.write(f"s{n}.scene.json", {"size": [8 * n, 8]})
            for line in ("atlaspack pack art{0} -o in/{0}/a", "isobake bake map{0}.tmj -o in/m{0}",
                         "tisconv convert area{0}.png -o mod{0}/XX.TIS --write-wed --to palette",
                         "tisconv convert area{0}.png -o mod{0}/YY.BAM",
                         "tisconv convert area{0}.png -o mod{0}/WW.MOS --to pvrz",
                         "tisconv export mod{0} -o pictures{0}"):
                self.run_line(line, n)
            self.write(f"game{n}/chitin.key", key({}))
            shutil.copytree(self.folder / f"mod{n}", self.folder / f"game{n}/override")

    def first_result(self, line):
        self.restore({})
        self.run_line(line)
        return self.snapshot("out", RECORD)

    def test_the_table_has_every_command(self):
        named = {" ".join(line.split()[:2]) for line in COMMANDS}
        self.assertEqual(named | READ_ONLY, {
            f"{tool} {command}" for tool in ("atlaspack", "isobake", "tisconv", "assetview")
            for command in re.findall(r"(?m)^  (\w\S*)", self.run_tool(tool, "--help").stdout
                                      .split("Commands:\n")[1].split("\n\n")[0])})

    def test_a_foreign_file_is_never_lost(self):
        for line in COMMANDS:
            outputs = [name for name in self.first_result(line) if not name.endswith(RECORD)]
            self.assertTrue(outputs)
            for name in outputs:
                with self.subTest(line=line, name=name):
                    self.restore({name: b"mine"})
                    if name in NAMED_GAME_FILE.findall(line):
                        self.assertIn("warning F114", self.run_line(line).stderr)
                        self.assertEqual(self.snapshot("out")[f"{name}.bak"], b"mine")
                    elif name.startswith("MOS1") and "extract" not in line:
                        self.run_line(line)  # It takes the next number.
                        self.assertEqual(self.snapshot("out")[name], b"mine")
                    elif name == "shared/tiles.atlas.json":
                        self.assertIn(name, self.run_line(line, 1, 1).stderr)  # It is read.
                        self.assertEqual(self.snapshot("out", RECORD), {name: b"mine"})
                    else:
                        self.assert_mentions(self.run_line(line, 1, 1).stderr, f"out/{name}",
                                             "F113", "--force")
                        self.assertEqual(self.snapshot("out", RECORD), {name: b"mine"})
                        self.run_line(line, 1, 0, "--force")
                        self.assertNotEqual(self.snapshot("out")[name], b"mine")

    def test_an_edited_output_is_kept_and_the_run_goes_on(self):
        for line in COMMANDS:
            first = self.first_result(line)
            # A shared atlas is read again, and its pages are held to their checksums then.
            for name in [name for name in first if not re.search(r"shared/.*png|\.asset-", name)]:
                with self.subTest(line=line, name=name):
                    edited = first[name] + b"\n"
                    if name.endswith(".png"):
                        with Image.open(io.BytesIO(first[name])) as image:
                            edited = self.write("edit.png", noise(*image.size, 9)).read_bytes()
                    self.restore({**first, name: edited})
                    said = self.run_line(line, 2).stderr
                    self.assert_mentions(said, f"out/{name}: warning F114")
                    self.assertEqual(self.snapshot("out")[f"{name}.bak"], edited)

    def test_a_rerun_on_changed_input_is_silent_and_leaves_no_litter(self):
        for line in COMMANDS:
            with self.subTest(line):
                first = self.first_result(line)
                self.assertNotRegex(self.run_line(line, 2).stderr, "F11[345]")
                self.assertNotEqual(self.snapshot("out", RECORD), first)
                self.assertNotRegex(self.run_line(line, 1).stderr, "F11[345]")
                if "--atlas" not in line:  # A shared atlas only grows.
                    self.assertEqual(self.snapshot("out", RECORD), first)


class Evidence(Inputs):
    PACK = "atlaspack pack art{} -o out/a --export css,godot --strict"

    def setUp(self):
        super().setUp()
        for n in (1, 2):
            self.write_art(n)
            self.write_map(n)

    def assert_replaced_freely(self, line):
        self.assertEqual(self.run_line(line, 2).stderr, "")
        got = self.snapshot("out", RECORD)
        self.restore({})
        self.run_line(line, 2)
        self.assertEqual(got, self.snapshot("out", RECORD))

    def test_an_optimiser_and_other_line_ends_are_no_change(self):
        self.run_line("atlaspack pack art1 -o in/1/a")
        self.run_line("atlaspack pack art2 -o in/2/a")
        for line in (self.PACK, "atlaspack unpack in/{}/a.atlas.json -o out",
                     "assetview atlas in/{}/a.atlas.json -o out/a.png"):
            self.restore({})
            self.run_line(line)
            for name, content in self.snapshot("out", RECORD).items():
                if name.endswith(".png"):
                    Image.open(io.BytesIO(content)).save(self.folder / "out" / name, optimize=True)
                else:
                    self.write(f"out/{name}", content.replace(b"\n", b"\r\n"))
            self.assert_replaced_freely(line)

    def test_manifests_tell_without_a_record(self):
        for n in (1, 2):
            self.write(f"heights{n}.csv", f"0,{n}\n")
            self.write(f"area{n}.png", noise(64 * n, 64, n))
            self.run_line("tisconv convert area{0}.png -o mod{0}/XX.TIS --write-wed", n)
        for line in (self.PACK, self.PACK + " --scale 1,0.5", "isobake bake map{}.tmj -o out/m",
                     "isobake bake heights{}.csv -o out/h --binary",
                     "tisconv export mod{}/XX.TIS -o out"):
            self.restore({})
            self.run_line(line)
            self.restore(self.snapshot("out"))
            self.assert_replaced_freely(line)

    def test_the_record_tells_without_a_manifest(self):
        self.run_line(self.PACK)
        (self.folder / "out/a.atlas.json").unlink()
        self.assert_replaced_freely(self.PACK)

    def test_a_record_with_a_merge_conflict_still_tells(self):
        self.run_line(self.PACK)
        (self.folder / "out/a.atlas.json").unlink()
        head, *lines = (self.folder / "out" / RECORD).read_text().splitlines()
        self.write(f"out/{RECORD}", "\n".join([head, "<<<<<<< a", *lines, "=======", ">>>>>>> b"]))
        self.assert_replaced_freely(self.PACK)

    def test_a_file_of_the_records_name_that_is_none_stays(self):
        self.restore({RECORD: b"mine", "a.atlas.json.replaced": b"mine"})
        self.run_line(self.PACK)
        self.assertEqual(self.run_line(self.PACK, 2).stderr, "")
        files = self.snapshot("out", RECORD)
        self.assertEqual((files[RECORD], files["a.atlas.json.replaced"]), (b"mine", b"mine"))

    def test_backups_never_replace_each_other_and_equal_ones_are_one(self):
        self.run_line(self.PACK)
        for text in ("one", "two", "one"):
            self.write("out/a.css", text)
            self.run_line(self.PACK)
        self.assertEqual({name: content for name, content in self.snapshot("out").items()
                          if name.endswith(".bak")}, {"a.css.bak": b"one", "a.css.2.bak": b"two"})

    def test_a_stale_output_goes_unless_it_was_edited(self):
        self.run_line(self.PACK)
        self.write("out/a.css", "mine")
        self.run_line("atlaspack pack art1 -o out/a")
        self.assertCountEqual(self.snapshot("out"), ["a.atlas.json", "a-0.png", "a.css.bak"])

    def test_unpacking_again_removes_the_frames_that_are_gone(self):
        self.write("out/mine.png", noise(2, 2, 0))
        for names in (("a", "sub/b"), ("a",)):
            shutil.rmtree(self.folder / "art", ignore_errors=True)
            self.write_sprites(*names)
            self.run_line("atlaspack pack art -o in/a")
            self.run_line("atlaspack unpack in/a.atlas.json -o out")
        self.assertCountEqual((path.name for path in (self.folder / "out").iterdir()),
                              ["a.png", "mine.png", RECORD])

    def test_unpacking_another_atlas_of_one_name_removes_nothing(self):
        for name in "ab":
            self.write(f"{name}/{name}.png", noise(2, 2, 0))
            self.run_line(f"atlaspack pack {name} -o in/{name}/s")
            self.run_line(f"atlaspack unpack in/{name}/s.atlas.json -o out")
        self.assertCountEqual(self.snapshot("out"), ["a.png", "b.png"])

    def test_the_record_of_a_folder_above_tells(self):
        for n in (1, 2):
            self.write(f"m{n}/sub/XX.png", noise(64, 64, n))
        self.run_line("tisconv convert m1 -o out")
        self.assertEqual(self.run_line("tisconv convert m2/sub -o out/sub").stderr, "")
        self.assertEqual(self.run_line("tisconv convert m1 -o out").stderr, "")

    def test_a_rebake_leaves_one_depth_table(self):
        self.write("h.csv", "0,1\n")
        for source in ("h.csv", "map1.tmj"):
            for flag, table in (("", "m.depth.json"), ("--binary", "m.depth.bin")) * 2:
                self.run_line(f"isobake bake {source} -o out/m {flag} --strict")
                self.assertEqual([name for name in self.snapshot("out") if "depth" in name],
                                 [table])

    def test_one_result_never_takes_a_file_of_another_even_by_force(self):
        for first, second in (
                ("atlaspack pack art1 -o out/a-1 --export pixi",
                 "atlaspack pack art2 -o out/a --export pixi --max-size 8x4 --no-clips"),
                ("isobake bake map1.tmj -o out/a", "atlaspack pack art1 -o out/a"),
                ("atlaspack pack art1 -o out/a", "isobake bake map1.tmj -o out/a"),
                ("isobake bake map1.tmj -o out/a", "isobake bake map2.tmj -o out/b --atlas out/a"),
                ("atlaspack pack art1 -o out/a", "tisconv convert tile1.png -o out/a-0.png")):
            with self.subTest(second):
                self.restore({})
                self.run_line(first)
                before = self.snapshot("out", RECORD)
                self.assertIn("F115", self.run_line(second, 1, 1, "--force").stderr)
                self.assertEqual(self.snapshot("out", RECORD), before)

    def test_a_shared_atlas_keeps_its_exports_up_to_date(self):
        self.run_line("atlaspack pack art1 -o out/t --export css,pixi")
        self.run_line("isobake bake map1.tmj -o out/m --atlas out/t --strict")
        self.run_line("atlaspack check out/t.atlas.json --strict")
        frames = [set(json.loads(self.snapshot("out")[f"t.{kind}.json"])["frames"])
                  for kind in ("atlas", "pixi")]
        self.assertEqual((len(frames[0]), frames[1]), (3, frames[0]))
        self.assertIn("t.css", self.snapshot("out"))

    def test_a_shared_atlas_with_other_sizes_is_refused(self):
        self.run_line("atlaspack pack art1 -o out/t --scale 1,0.5")
        before = self.snapshot("out")
        said = self.run_line("isobake bake map1.tmj -o out/m --atlas out/t", 1, 1).stderr
        self.assertIn("t@0.5x", said)
        self.assertEqual(self.snapshot("out"), before)


class Originals(Inputs):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "fixtures/area", self.folder / "mod", copy_function=shutil.copyfile)
        self.before = self.snapshot("mod")

    def test_a_tileset_is_not_replaced_so_that_its_wed_no_longer_fits(self):
        self.run_line("tisconv convert mod/GLADE.TIS -o painting.png")
        self.write("strip.png", noise(64, 64 * 400, 1) & 0xC0 | 0x3F)
        for picture, cause in (("painting", "tiles"), ("strip", "cells")):
            said = self.run_line(f"tisconv convert {picture}.png -o mod/GLADE.TIS", 1, 1).stderr
            self.assert_mentions(said, "T164", "GLADE.WED", cause)
        self.assertEqual(self.snapshot("mod"), self.before)

    def test_an_export_is_not_imported_onto_its_source_with_loss(self):
        self.run_line("tisconv export mod/GLADE.TIS -o e")
        self.assertIn("lossy", self.run_line("tisconv import e -o mod/GLADE.TIS", 1, 1).stderr)
        self.assertEqual(self.snapshot("mod"), self.before)

    def test_what_was_converted_in_place_is_still_the_users(self):
        self.run_line("tisconv convert mod -o copy --to palette")
        self.run_line("tisconv convert mod -o mod --liquids swap --force")
        self.assertIn("F113", self.run_line("tisconv convert copy -o mod --to pvrz", 1, 1).stderr)

    def test_writing_the_bytes_of_an_original_does_not_make_it_an_output(self):
        for line in ("mod -o copy --to palette", "copy -o mod --to palette", "mod -o ee --to pvrz"):
            self.run_line(f"tisconv convert {line}")
        self.assertIn("F113", self.run_line("tisconv convert ee -o mod --to pvrz", 1, 1).stderr)

    def test_a_liquid_and_a_renamed_tileset_must_fit_the_wed_too(self):
        self.write("one.png", noise(64, 64, 1))
        self.run_line("tisconv convert one.png -o in/YY.TIS --to palette")
        self.run_line("tisconv convert mod -o out --to palette")
        for line in ("convert one.png -o out/POND.TIS", "rename in/YY.TIS GLADE -o out"):
            self.assert_mentions(self.run_line(f"tisconv {line}", 1, 1).stderr, "T164", "GLADE.WED")

    def test_exporting_again_names_upscaled_copies_of_the_old_pictures(self):
        self.run_line("tisconv export mod/GLADE.TIS -o e")
        self.write("e/area-00-00_x2.png", "upscaled")
        self.run_line("tisconv export mod/GLADE.TIS -o e --strict")
        self.run_line("tisconv convert mod -o ee --to pvrz")
        self.assert_mentions(self.run_line("tisconv export ee/GLADE.TIS -o e").stderr,
                             "area-00-00_x2.png", "T130")

    def test_a_foreign_file_stops_a_folder_before_anything_is_written(self):
        self.write("mod/sub/A.TIS", self.before["POND.TIS"])
        self.restore({"POND.TIS": b"mine"})
        self.run_line("tisconv convert mod -o out --target ee", 1, 1)
        self.assertEqual([path.name for path in (self.folder / "out").iterdir()], ["POND.TIS"])


class PassedOver(Inputs):
    def passed_over(self, line):
        report = json.loads(self.run_line(line, 1, 0, "--json").stdout)
        return report.get("passedOver", 0), [
            fault["file"] for fault in report["diagnostics"] if fault["code"] == "F116"]

    def test_pack_names_unused_pictures_and_maps_and_counts_the_rest(self):
        self.write_sprites("hero")
        for name in ("hero.xcf", "walk.TIF", "level.tmx", "notes.txt", "old/x.kra", ".hidden.tif"):
            self.write(f"art/{name}", "x")
        line = "atlaspack pack art -o art/a --export css --exclude old"
        self.run_line(line, 1, 1, "--strict")
        self.assertFalse((self.folder / "art/a.atlas.json").exists())
        for _ in range(2):  # Its own outputs do not count.
            self.assertEqual(self.passed_over(line), (4, ["art/level.tmx", "art/walk.TIF"]))
        self.assertIn("4 files passed over", self.run_line(line).stdout)

    def test_tisconv_names_unused_game_files_and_pictures(self):
        shutil.copytree(ROOT / "fixtures/area", self.folder / "mod", copy_function=shutil.copyfile)
        self.write("a.png", noise(8, 8, 1))
        self.run_line("tisconv convert a.png -o mod/AR1.MOS --to pvrz")
        for name in ("AR2.BIF", "GLADE.ARE", "GLADESR.BMP", "KNIGHT.BMP", "setup.tp2"):
            self.write(f"mod/{name}", "x")
        self.assertEqual(self.passed_over("tisconv convert mod -o out --target ee"),
                         (4, ["mod/AR2.BIF", "mod/KNIGHT.BMP"]))
        self.assertIn("this search map", self.run_line("tisconv export mod -o pictures").stderr)
        self.assertIn("mod/AR1.MOS", self.passed_over("tisconv export mod -o pictures")[1])
        self.assertIn("mod/POND.TIS", self.passed_over("tisconv renumber mod -o numbered")[1])
        (self.folder / "mod/GLADESR.BMP").unlink()
        self.assertIn("mod/KNIGHT.BMP", self.passed_over("tisconv check mod")[1])
        self.write("pictures/POND/painted.png", noise(64, 64, 1))
        self.assertEqual(self.passed_over("tisconv import pictures/POND -o back/POND.TIS"),
                         (1, ["pictures/POND/painted.png"]))

    def test_art_that_was_saved_over_a_page_is_named(self):
        self.write_sprites("hero")
        self.run_line("atlaspack pack art/hero.png -o art/h")
        self.assertEqual(self.passed_over("atlaspack pack art -o out/a"), (0, []))
        self.write("art/h-0.png", noise(4, 4, 7))
        self.assertEqual(self.passed_over("atlaspack pack art -o out/a"), (1, ["art/h-0.png"]))

    def test_a_tileset_and_a_bam_of_one_name_share_their_export_folder(self):
        self.write("a.png", noise(64, 64, 1))
        for kind in ("TIS", "BAM"):
            self.run_line(f"tisconv convert a.png -o mod/AA.{kind}")
        self.run_line("tisconv export mod -o e")
        for kind in ("TIS", "BAM"):
            self.assertEqual(self.passed_over(f"tisconv import e/AA -o out/AA.{kind}"), (0, []))

    def test_tisconv_names_an_image_that_came_out_empty(self):
        self.write("ghost.png", noise(64, 64, 1) & np.uint8([255, 255, 255, 0]))
        self.write("blank.png", noise(64, 64, 1) & 0)
        for kind in ("TIS", "MOS", "BAM", "PVRZ"):
            said = self.run_line(f"tisconv convert ghost.png -o AA.{kind}").stderr
            self.assertIn("ghost.png: warning A130", said)
            self.run_line(f"tisconv convert blank.png -o BB.{kind} --strict")

    def test_tisconv_names_an_animation_whose_later_frames_it_drops(self):
        first, second = (Image.fromarray(noise(8, 8, n)) for n in (1, 2))
        for kind in ("gif", "png"):
            first.save(self.folder / f"one.{kind}")
            first.save(self.folder / f"two.{kind}", save_all=True, append_images=[second])
            self.run_line(f"tisconv convert one.{kind} -o A.BAM --strict")
            self.assert_mentions(self.run_line(f"tisconv convert two.{kind} -o A.BAM").stderr,
                                 f"two.{kind}: warning F116", "first of its 2 frames")

    def test_lossless_is_printed_only_when_nothing_changed(self):
        flat = noise(64, 64, 1)
        flat[...] = (8, 0, 0, 255)
        self.write("flat.png", flat)
        flat[0, 0, 3] = 200
        self.write("soft.png", flat)
        Image.new("P", (8, 8), 1).save(self.folder / "two.gif", save_all=True,
                                       append_images=[Image.new("RGB", (8, 8), "red")])
        self.write("CUT.TIS", (ROOT / "fixtures/area/GLADE.TIS").read_bytes()[:24 + 5120 * 3])
        for line, word in (("flat.png -o A1.TIS --to palette", "lossless"),
                           ("soft.png -o A2.TIS --to palette", "alpha changed"),
                           ("soft.png -o A2.MOS --to palette", "alpha changed"),
                           ("two.gif -o A.BAM", "no loss in encoding"),
                           ("CUT.TIS -o A5.TIS --to palette --lenient", "damaged"),
                           ("A1.TIS -o A3.TIS --scale 2", "resized"),
                           ("A1.TIS -o A4.MOS --columns 1", "resized")):
            summary = self.run_line(f"tisconv convert {line}").stdout
            self.assertIn(word, summary)
            self.assertEqual("lossless" in summary, word == "lossless")
