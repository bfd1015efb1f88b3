"""Folders as published mods lay them out."""

import numpy as np

import packed_files as packed
from infinity_files import (BLACK, Cell, Overlay, Wed, enlarged, exact_noise, plain_wed, pvrz,
                            pvrz_tis, pvrz_tileset, read_wed)
from mos_bam_files import compressed, mos_v1
from support import load_rgba
from tisconv_support import TisconvTest, noise_tiles, small_area, with_hole

TILES = noise_tiles(2)
WIDE, TALL = plain_wed("AR01", 2, 1), plain_wed("AR01", 1, 2)
WATER = Overlay("WATER", 1, [Cell([0])])


def pond(*cells):
    return Wed([Overlay("AR01", len(cells), list(cells)), WATER])


# In the BG2 style. Its second cell is open water, which needs a new tile in the EE style.
POND_TILES = [*TILES, with_hole(TILES[0])]
POND = pond(Cell([0], 2, 2), Cell([1], None, 2))


class Pairing(TisconvTest):
    def test_each_version_finds_its_own_wed(self):
        for number, (first, second) in enumerate((
                (("tis", "wed"), ("tis/alt", "wed/alt")), (("tis", "areas"), ("pvrz", "areas/ee")),
                (("tis/old", "wed_bg2"), ("tis/ee", "wed_bgee")),
                (("tis/non-ee", "wed/classic"), ("pvrz", "wed/ee")),
                (("one/tis", "one/x"), ("two/tis", "two/y")), (("tis", "wed"), ("ee", "ee")))):
            for (tis, wed), layout, kind in ((first, WIDE, "palette"), (second, TALL, "pvrz")):
                self.write_tileset(f"{number}/{tis}/AR01", TILES, kind=kind)
                self.write(f"{number}/{wed}/ar01.wed", layout.to_bytes())
            self.tisconv("convert", number, "-o", f"o{number}", "--to", "png", "--strict")
            for (tis, _), layout in ((first, WIDE), (second, TALL)):
                self.assert_pixels(load_rgba(self.folder / f"o{number}/{tis}/AR01.png"),
                                   layout.picture(TILES))

    def test_two_weds_that_suit_equally_are_an_error_if_they_differ(self):
        self.write_tileset("mod/tis/AR01", TILES)
        self.write("mod/a/AR01.WED", WIDE.to_bytes())
        self.write("mod/b/AR01.WED", TALL.to_bytes())
        for command in (("convert", "mod", "-o", "o"), ("check", "mod")):
            self.assert_faults(self.faults(*command), ("T165", "mod/a/AR01.WED", "mod/b/AR01.WED"))
        for rival in (WIDE, plain_wed("AR01", 3, 1)):  # The same layout, and one that cannot fit.
            self.write("mod/b/AR01.WED", rival.to_bytes())
            self.tisconv("convert", "mod", "-o", "o", "--to", "png", "--strict")
            self.assert_pixels(load_rgba(self.folder / "o/tis/AR01.png"), WIDE.picture(TILES))

    def test_each_version_finds_its_own_pages(self):
        versions = {"": TILES, "/alt": TILES[::-1]}
        for sub, tiles in versions.items():
            files = pvrz_tileset("AR01", tiles)
            self.write(f"mod/tis{sub}/AR01.TIS", files["AR01.TIS"])
            self.write(f"mod/pvrz{sub}/A0100.PVRZ", files["A0100.PVRZ"])
        self.tisconv("convert", "mod", "-o", "o")
        for sub, tiles in versions.items():
            self.assert_tiles(self.read(f"o/tis{sub}/AR01.TIS").tiles, tiles)


class WholeMods(TisconvTest):
    def convert_mod(self, *faults, target="ee"):
        report = self.tisconv("convert", "mod", "-o", "o", "--target", target)
        self.assert_faults(report["diagnostics"], *faults)
        return report

    def assert_water_is_of_the_ee(self, tis, wed):
        tiles = self.read(tis).tiles
        for cell in read_wed(self.folder / wed).base.cells:
            land, water = tiles[cell.frames[0]][..., 3] > 0, tiles[cell.secondary][..., 3] > 0
            self.assertTrue(water.any() and np.array_equal(land, ~water))

    def test_every_file_arrives(self):
        tiles, wed = small_area()
        same = {"wed/AR0001.WED": wed.to_bytes(), "wed/GAME.WED": plain_wed("X", 1, 1).to_bytes(),
                "mos/A.MOS": mos_v1(TILES[0]), "mos/B.MOS": compressed(mos_v1(TILES[1])),
                "bmp/ar0001SR.bmp": b"search map", "A.PLT": b"paper doll"}
        for name, content in same.items():
            self.write(f"mod/{name}", content)
        self.write("mod/tiz/AR0001.TIZ", packed.tiz(tiles, lossless=True))
        self.write("mod/mos/c.mbc", packed.mbc(TILES[0]))
        self.write_tileset("mod/LONGNAME", TILES)
        report = self.convert_mod()
        made = self.snapshot("o")
        self.assertCountEqual(made, [*same, "tiz/AR0001.TIS", "tiz/A000100.PVRZ", "mos/c.mos",
                                     "LONGNAME.TIS"])
        self.assertEqual({name: made[name] for name in same}, same)
        self.assertEqual((len(report["weds"]), len(report["copied"])), (2, 2))
        self.assertEqual(self.tisconv("info", "o/tiz/AR0001.TIS", "--wed",
                                      "o/wed/AR0001.WED")["liquids"], "ee")

    def test_of_two_tilesets_in_one_folder_the_one_for_the_target_is_taken(self):
        self.write_tileset("mod/AR01", TILES, kind="pvrz")
        self.write("mod/AR01.tbc", packed.tbc(TILES[::-1]))
        self.convert_mod()
        self.assert_tiles(self.read("o/AR01.TIS").tiles, TILES)
        self.tisconv("convert", "mod", "-o", "classic", "--target", "classic")
        self.assert_tiles(self.read("classic/AR01.tis").tiles, TILES[::-1])

    def test_pages_that_would_have_to_be_encoded_again_stay(self):
        self.write("mod/AR01.TIS", pvrz_tis([(3, 2, 2), BLACK]))
        self.write("mod/A0103.PVRZ", pvrz(exact_noise(128, 128, 1)))
        self.assertTrue(self.convert_mod()["converted"][0]["lossless"])
        self.assertCountEqual(self.snapshot("o"), self.snapshot("mod"))
        self.assert_tiles(self.read("o/AR01.TIS").tiles, self.read("mod/AR01.TIS").tiles)

    def test_new_masks_suit_every_wed_of_the_tileset(self):
        self.write_tileset("mod/tis/AR01", POND_TILES + noise_tiles(1, seed=1))
        self.write("mod/wed/AR01.WED", POND.to_bytes())
        self.write("mod/wed/OTHER.WED", pond(Cell([3], None, 2), *POND.base.cells).to_bytes())
        self.write("mod/wed/ee/AR01.WED", POND.to_bytes())  # For another edition's tileset.
        self.assertEqual(self.convert_mod()["converted"][0]["wed"], "o/wed/AR01.WED")
        self.assertEqual(self.snapshot("o")["wed/ee/AR01.WED"], POND.to_bytes())
        for name in ("AR01", "OTHER"):
            self.assert_water_is_of_the_ee("o/tis/AR01.TIS", f"o/wed/{name}.WED")

    def test_a_shared_wed_is_split_only_when_the_versions_need_different_ones(self):
        self.write("mod/tbc/AR01.TBC", packed.tbc(POND_TILES))
        self.write_tileset("mod/pvrz/AR01", POND_TILES, kind="pvrz")
        self.write("mod/wed/AR01.WED", POND.to_bytes())
        self.assertEqual(self.convert_mod()["weds"], ["o/wed/AR01.WED"])
        for folder in ("tbc", "pvrz"):
            self.assert_water_is_of_the_ee(f"o/{folder}/AR01.TIS", "o/wed/AR01.WED")
        land = with_hole(TILES[0])
        self.write_tileset("mod/pvrz/AR01", [land, TILES[1], TILES[0] - land], kind="pvrz")
        self.convert_mod(("T167", "o/tbc/AR01.WED"))
        self.assert_water_is_of_the_ee("o/tbc/AR01.TIS", "o/tbc/AR01.WED")
        self.assertEqual(self.snapshot("o")["wed/AR01.WED"], POND.to_bytes())

    def test_masks_without_a_wed_are_warned_of(self):
        self.write_tileset("mod/AR01", POND_TILES)
        self.write_tileset("mod/WATER", TILES)
        self.convert_mod(("T166", "AR01.TIS"))
        flags = ("convert", "mod/AR01.TIS", "-o", "one/", "--target", "ee")
        self.assert_faults(self.faults(*flags, status=0), ("T166", "AR01.TIS"))
        self.assert_faults(self.faults(*flags, "--liquids", "keep", status=0))


class UpscaledPictures(TisconvTest):
    def setUp(self):
        super().setUp()
        self.tisconv("export", self.write_tileset("AR01", TILES, WIDE), "-o", "e")
        self.picture = load_rgba(self.folder / "e/area-00-00.png")

    def test_results_are_found_under_the_names_that_upscalers_give(self):
        for name in ("2x_area-00-00.png", "00001-area-00-00.png", "area-00-00.png.png",
                     "upscayl_png_remacri_2x/area-00-00.png", "out/2x/area-00-00_out.png"):
            self.write(f"e/{name}", enlarged(self.picture, 2))
            made = self.convert("e", "o/AR01.TIS", "--to", "pvrz", command="import")
            self.assert_tiles(made.tiles, [enlarged(tile, 2) for tile in TILES])
            (self.folder / "e" / name).unlink()

    def test_a_folder_of_results_can_be_named(self):
        for folder, picture in (("e/one", self.picture), ("e/two", self.picture[::-1])):
            self.write(f"{folder}/area-00-00.png", enlarged(picture, 2))
        self.assert_faults(self.faults("import", "e", "-o", "AB.TIS"), ("T130", "e/two"))
        self.write("results/area-00-00.png", self.picture[::-1])
        made = self.convert("e", "AB.TIS", "--pictures", "results", command="import")
        self.assert_tiles(made.tiles, [tile[::-1] for tile in TILES])

    def test_it_says_when_no_picture_changed(self):
        self.assertIn("no picture changed",
                      self.run_tool("tisconv", "import", "e", "-o", "AB.TIS").stdout)
        self.assert_faults(self.faults("import", "e", "-o", "AB.TIS", "--target", "ee-hd",
                                       status=0), ("T134", "no picture changed"))
        for name, content, cause in (("old/area-00-00.png", self.picture[::-1], "backup"),
                                     ("results/area-00-00.tif", b"II*\0", "format")):
            self.write(f"e/{name}", content)
            self.assert_faults(self.faults("import", "e", "-o", "AB.TIS", status=0),
                               ("T134", name, cause))
            self.assert_tiles(self.read("AB.TIS").tiles, TILES)
