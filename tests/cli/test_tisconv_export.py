"""Export, some outside program, and import."""

import json

import numpy as np
from PIL import Image

from infinity_files import Cell, enlarged, plain_wed
from support import load_rgba, solid, validate, visible
from tisconv_support import SIDES, TisconvTest, noise_tiles, small_area, with_hole

RED = (255, 0, 0, 255)


class ExportTest(TisconvTest):
    def export(self, tiles, wed, *flags, folder="p"):
        self.pictures = self.folder / folder
        self.tisconv("export", self.write_tileset("AR0001", tiles, wed), "-o", folder, *flags)
        self.manifest = json.loads((self.pictures / "tileset.json").read_text(encoding="utf-8"))
        validate(self.manifest, "tileset")

    def change(self, how, pattern="*.png", suffix=""):
        for path in list(self.pictures.glob(pattern)):
            Image.fromarray(how(load_rgba(path))).save(path.with_stem(path.stem + suffix),
                                                       compress_level=1)

    def paint(self, pattern, where, suffix=""):
        def how(pixels):
            pixels[where] = RED
            return pixels
        self.change(how, pattern, suffix)

    def imported(self, *flags):
        return self.convert(self.pictures, "o/AR0001.TIS", *flags, command="import").tiles


class Export(ExportTest):
    def test_the_pictures_are_the_area_its_secondary_tiles_its_frames_and_the_rest(self):
        tiles, wed = small_area()
        self.export(tiles, wed)
        self.assertEqual([picture["file"] for picture in self.manifest["pictures"]],
                         ["area-00-00.png", "secondary-00-00.png", "frame01-00-00.png",
                          "frame02-00-00.png", "unused-00.png"])
        self.assert_pixels(load_rgba(self.pictures / "area-00-00.png"), wed.picture(tiles))
        self.assert_pixels(visible(load_rgba(self.pictures / "secondary-00-00.png"))[:64],
                           np.hstack(tiles[7:10]))

    def test_pieces_overlap_and_stay_within_their_size(self):
        tiles, wed = noise_tiles(35), plain_wed("AR0001", 7, 5)
        self.export(tiles, wed, "--piece", 256)
        whole = wed.picture(tiles)
        for picture in self.manifest["pictures"]:
            pixels = load_rgba(self.pictures / picture["file"])
            y, x = divmod(picture["tiles"][0], 7)
            self.assertLessEqual(max(pixels.shape), 256)
            self.assertEqual(picture["origin"], [32 * (x > 0), 32 * (y > 0)])
            left, top = np.subtract((64 * x, 64 * y), picture["origin"])
            self.assert_pixels(pixels, whole[top:, left:][:len(pixels), :pixels.shape[1]])
        self.assert_tiles(self.imported(), tiles)

    def test_colour_is_bled_under_holes(self):
        self.export([with_hole(solid(64, 64))], plain_wed("AR0001", 1, 1))
        self.assert_pixels(load_rgba(self.pictures / "area-00-00.png")[..., :3],
                           solid(64, 64)[..., :3])

    def test_painted_pictures_are_kept_as_backups(self):
        self.export(*small_area())
        self.export(*small_area())
        self.paint("area*", np.s_[:4])
        before = self.snapshot("p")
        self.assert_faults(self.faults("export", "AR0001.TIS", "-o", "p", status=0),
                           ("F114", "area-00-00.png"))
        self.assertTrue(self.snapshot("p")["area-00-00.png.bak"] == before["area-00-00.png"])
        self.export(*small_area(), "--no-wed")
        self.assertEqual([path.name for path in self.pictures.glob("*.png")], ["tiles-00.png"])

    def test_an_edited_layout_is_kept_as_a_backup(self):
        tiles, wed = small_area()
        self.export(tiles, wed)
        self.export(tiles, small_area("OTHER")[1])
        edited = self.write("p/layout.wed", wed.to_bytes())
        self.assert_faults(self.faults("export", "AR0001.TIS", "-o", "p", status=0),
                           ("F114", "layout.wed"))
        self.assertEqual(self.snapshot("p")["layout.wed.bak"], wed.to_bytes())
        self.assertEqual(edited.read_bytes(), small_area("OTHER")[1].to_bytes())


class Import(ExportTest):
    def test_untouched_pictures_give_the_same_tiles_with_any_layout(self):
        layouts = (["--columns", 4], ["--no-wed"], ["--piece", 600], ["--piece", 0])
        for side, flags in zip(SIDES, layouts):
            with self.subTest(side):
                tiles, wed = small_area(side=side)
                self.export(tiles, wed, *flags, "--quality", "fast", folder=str(side))
                self.assert_tiles(self.imported(), tiles)

    def test_an_upscaler_may_drop_alpha_and_rename(self):
        tiles, wed = small_area()
        for factor, suffix in ((2, "_out"), (4, "-4x"), (8, " (upscaled)")):
            with self.subTest(factor):
                self.export(tiles, wed, "--piece", 192, folder=str(factor))
                self.change(lambda pixels: enlarged(pixels[..., :3], factor), suffix=suffix)
                self.assert_tiles(self.imported(), [enlarged(tile, factor) for tile in tiles])
        self.assert_tiles(self.imported("--target", "classic"), tiles)

    def test_an_upscaler_may_write_another_format(self):
        tiles, wed = small_area()
        self.export(tiles, wed)
        for path in list(self.pictures.glob("*.png")):
            self.write(path.with_suffix(".bmp"), enlarged(load_rgba(path)[..., :3], 2))
        self.assert_tiles(self.imported(), [enlarged(tile, 2) for tile in tiles])

    def test_keep_alpha_lets_paint_fill_a_hole(self):
        self.export([with_hole(solid(64, 64))], plain_wed("AR0001", 1, 1))
        self.paint("area*", np.s_[:])
        self.assert_tiles(self.imported(), [with_hole(solid(64, 64))])
        self.assert_tiles(self.imported("--keep-alpha"), [solid(64, 64)])

    def test_paint_fills_a_hole_when_the_picture_has_others_left(self):
        tile = with_hole(solid(64, 64))
        self.export([tile, tile], plain_wed("AR0001", 2, 1))
        self.paint("area*", np.s_[:, :64])
        self.assert_tiles(self.imported(), [solid(64, 64), tile])

    def test_a_secondary_tile_follows_its_primary_where_it_equalled_it(self):
        tiles, wed = small_area()
        self.export(tiles, wed)
        self.paint("area*", np.s_[:64, :8])
        tiles[5][:, :8] = tiles[7][:32, :8] = RED
        self.assert_tiles(self.imported("--to", "palette"), tiles)

    def test_a_secondary_tile_can_be_painted_alone(self):
        tiles, wed = small_area()
        self.export(tiles, wed)
        self.paint("secondary*", np.s_[:64, :8])
        tiles[7][:, :8] = RED
        self.assert_tiles(self.imported("--to", "palette"), tiles)

    def test_the_changed_picture_is_taken_among_originals_backups_and_working_files(self):
        self.export(noise_tiles(1), plain_wed("AR0001", 1, 1))
        original = (self.pictures / "area-00-00.png").read_bytes()
        painted = self.write("p/area-00-00_painted.png", solid(64, 64))
        self.assert_tiles(self.imported(), [solid(64, 64)])
        painted.replace(self.pictures / "area-00-00.png")
        self.write("p/area-00-00 - Copy.png", original)
        self.write("p/area-00-00.tga", noise_tiles(1, seed=1)[0])
        self.assert_tiles(self.imported(), [solid(64, 64)])
        self.write("p/area-00-00_v2.png", noise_tiles(1, seed=2)[0])
        self.assert_faults(self.faults("import", "p", "-o", "AB.TIS"),
                           ("T130", "area-00-00_v2.png"))

    def test_paint_on_a_repeated_tile_is_warned_of(self):
        wed = plain_wed("AR0001", 2, 1)
        wed.base.cells[1] = Cell([0])
        self.export(noise_tiles(1), wed)
        self.assert_tiles(self.imported(), noise_tiles(1))
        self.paint("area*", np.s_[:, 100:])
        self.assert_faults(self.faults("import", "p", "-o", "AB.TIS", status=0), ("T133", "tile 0"))

    def test_every_missing_or_misfit_picture_is_named(self):
        self.export(*small_area())
        self.change(lambda pixels: enlarged(pixels, 2), "secondary*")
        self.change(lambda pixels: enlarged(pixels, 3), "frame01*")
        (self.pictures / "unused-00.png").unlink()
        self.assert_faults(self.faults("import", "p", "-o", "o/AB.TIS"), ("F101", "unused-00.png"),
                           ("T120", "secondary-00-00.png", "128 px"), ("T120", "frame01-00-00.png"))
        self.assertEqual(self.snapshot("o"), {})

    def test_a_damaged_manifest_is_refused(self):
        self.export(*small_area())
        text = (self.pictures / "tileset.json").read_text(encoding="utf-8")
        for old, new, *said in (('"version": 1', '"version": 2', "F106"),
                                ('"tiles": 15', '"tiles": 16', "J103", "tile 15"),
                                ('"unused-00.png"', '"../unused-00.png"', "F107"),
                                ('"origin": [8, 8]', '"origin": [800, 8]', "J103",
                                 "leave the picture")):
            self.write("p/tileset.json", text.replace(old, new))
            self.assert_faults(self.faults("import", "p", "-o", "AB.TIS"), ("tileset.json", *said))
        self.write("p/tileset.json", text)
        self.write("p/layout.wed", plain_wed("AR0001", 3, 2).to_bytes())
        self.assert_faults(self.faults("import", "p", "-o", "AB.TIS"), ("F108", "layout.wed"))
