"""Conversions keep tile numbers, pixels and transparency, at every tile size."""

import numpy as np
from PIL import Image

from infinity_files import (Cell, cut, enlarged, exact_noise, join, palette_tis, plain_wed, pvrz,
                            pvrz_tileset, pvrz_tis, read_pvrz, read_wed)
from support import ROOT, load_rgba, noise, solid, visible
from tisconv_support import SIDES, TisconvTest, noise_tiles, psnr, small_area, with_hole

GLADE = ROOT / "fixtures/area/GLADE.TIS"


class Kinds(TisconvTest):
    def test_every_tile_survives_pvrz_and_back_at_each_size(self):
        for side in SIDES:
            with self.subTest(side):
                tiles, wed = small_area(side=side)
                source = self.write_tileset(f"{side}/AR0001", tiles, wed)
                paged = self.convert(source, f"{side}/ee/AR0001.TIS", "--to", "pvrz")
                self.assertEqual((paged.kind, paged.side), ("pvrz", side))
                self.assert_tiles(paged.tiles, tiles)
                faults = self.faults("convert", f"{side}/ee/AR0001.TIS", "-o", "B.TIS",
                                     "--to", "palette", status=0)
                self.assert_faults(faults, *[("T126", f"{side} px")] * (side > 64))
                self.assert_tiles(self.read("B.TIS").tiles, tiles)

    def test_a_tile_of_256_colours_or_of_255_and_a_hole_loses_nothing(self):
        colors = noise(256, 1, 1)[0]
        full = colors[np.random.RandomState(2).permutation(4096).reshape(64, 64) % 256]
        holed = full * (full != colors[0]).any(axis=2, keepdims=True)
        self.write("a.png", np.hstack([full, holed]))
        self.assertIsNone(self.tisconv("convert", "a.png", "-o", "A.TIS", "--to",
                                       "palette")["psnr"])
        self.assert_tiles(self.read("A.TIS").tiles, [full, holed])

    def test_holes_survive_colour_reduction_and_opaque_green_stays_opaque(self):
        tile = with_hole(noise(64, 64, 3))
        tile[40:50], tile[50:60] = (0, 255, 0, 255), (0, 250, 0, 255)
        self.write("a.png", np.hstack([tile, solid(64, 64, (0, 255, 0, 255))]))
        for kind in ("palette", "pvrz"):
            made = self.convert("a.png", "AB.TIS", "--to", kind)
            self.assert_pixels(made.tiles[0][..., 3], tile[..., 3])
            self.assertTrue(made.tiles[1][..., 3].all())

    def test_the_summary_gives_the_true_figures(self):
        report = self.tisconv("convert", GLADE, "-o", "ee/")
        made, source = self.read("ee/GLADE.TIS"), np.array(self.read(GLADE).tiles)
        shown = source[..., 3] > 0
        self.assertAlmostEqual(report["psnr"], psnr(np.array(made.tiles)[shown], source[shown]), 1)
        self.assertEqual((report["tiles"], report["pages"]), (len(source), len(made.pages)))
        self.assertEqual(report["bytes"], sum(map(len, self.snapshot("ee").values())))

    def test_more_effort_gives_more_quality(self):
        fast, normal, best = (
            self.tisconv("convert", GLADE, "-o", "ee/", "--quality", quality)["psnr"]
            for quality in ("fast", "normal", "best"))
        self.assertLess(fast, normal)
        self.assertLessEqual(normal, best)

    def test_bc3_keeps_partial_alpha(self):
        picture = exact_noise(64, 64, 1)
        picture[:32, :, 3] = 100
        self.write("a.png", picture)
        self.assert_tiles(self.convert("a.png", "AB.TIS", "--texture", "bc3").tiles, [picture])

    def test_targets_set_the_kind_and_the_size(self):
        source = self.write_tileset("AR0001", noise_tiles(2, 128), plain_wed("AR0001", 2, 1),
                                    "pvrz")
        for target, kind, side in (("classic", "palette", 64), ("ee", "pvrz", 64),
                                   ("ee-hd", "pvrz", 128)):
            done = self.run_tool("tisconv", "convert", source, "-o", f"{target}/", "--target",
                                 target)
            made = self.read(f"{target}/AR0001.TIS")
            self.assertEqual((made.kind, made.side), (kind, side))
            self.assertEqual("Enhancer" in done.stdout + done.stderr, side > 64)
            self.assert_faults(self.faults("check", target, "--target", target, status=0))
        self.assert_faults(self.faults("check", source, "--target", "classic"),
                           ("T125", "no PVRZ"), ("T125", "128 px"))

    def test_the_summary_says_when_there_was_no_wed(self):
        for flags in ([], ["--no-wed"]):
            done = self.run_tool("tisconv", "convert", GLADE, "-o", "ee/", *flags)
            self.assertEqual("no WED" in done.stdout + done.stderr, bool(flags))

    def test_a_header_is_given_to_a_tileset_without_one(self):
        tiles = noise_tiles(4, 256)
        files = pvrz_tileset("AR0001", tiles, 2, 2)
        self.write("A000100.PVRZ", files["A000100.PVRZ"])
        self.write("AR0001.TIS", files["AR0001.TIS"][24:])
        self.assert_tiles(self.convert("AR0001.TIS", "o/AR0001.TIS").tiles, tiles)
        self.write("AR0002.TIS", palette_tis(noise_tiles(3))[24:])
        self.assert_tiles(self.convert("AR0002.TIS", "o/AR0002.TIS").tiles, noise_tiles(3))

    def test_info_says_what_decided_the_tile_size(self):
        grid, bordered = [(0, 0, 0), (0, 128, 0)], [(0, 2, 2), (0, 130, 2), (0, 262, 2)]
        for records, field, side, source in ((grid, 256, 256, "header"), (grid, 192, 128, "table"),
                                             (bordered, 0, 128, "heuristic")):
            self.write("AB.TIS", pvrz_tis(records, field))
            info = self.tisconv("info", "AB.TIS")
            keys = ("kind", "tiles", "tileSize", "scale", "tileSizeFrom")
            self.assertEqual([info[key] for key in keys],
                             ["pvrz", len(records), side, side // 64, source])


class Pictures(TisconvTest):
    def test_the_picture_follows_the_wed_and_the_other_tiles_come_back(self):
        tiles, wed = small_area()
        self.tisconv("convert", self.write_tileset("AR0001", tiles, wed), "-o", "AR0001.png")
        self.assert_pixels(load_rgba(self.folder / "AR0001.png"), wed.picture(tiles))
        self.assert_tiles(self.convert("AR0001.png", "o/AR0001.TIS").tiles, tiles)
        for extra in self.folder.glob("*-extra.png"):
            extra.unlink()
        self.assert_faults(self.faults("convert", "AR0001.png", "-o", "o/"),
                           ("T129", "AR0001.WED", "tiles 7 to 12"))

    def test_columns_lay_out_all_tiles_in_file_order(self):
        tiles, wed = small_area()
        source = self.write_tileset("AR0001", tiles, wed, "pvrz")
        self.tisconv("convert", source, "-o", "a.png", "--columns", 5)
        self.assert_pixels(visible(load_rgba(self.folder / "a.png")), join(tiles, 5))

    def test_256_in_the_header_gives_a_large_picture_and_is_written_back(self):
        tiles, wed = noise_tiles(4, 256), plain_wed("AR0001", 2, 2)
        self.tisconv("convert", self.write_tileset("AR0001", tiles, wed, "pvrz"), "-o",
                     "AR0001.png")
        self.assert_pixels(load_rgba(self.folder / "AR0001.png"), join(tiles, 2))
        self.assert_tiles(self.convert("AR0001.png", "o/AR0001.TIS").tiles, tiles)
        self.assertEqual((self.folder / "AR0001.WED").read_bytes(), wed.to_bytes())

    def test_a_plain_wed_shows_the_picture_and_replaces_no_other(self):
        picture = exact_noise(384, 256, 1)
        self.write("a.png", picture)
        flags = ("--write-wed", "--tile-size", 128)
        made = self.convert("a.png", "XX0100.TIS", *flags)
        wed = read_wed(self.folder / "XX0100.WED")
        self.assertEqual((wed.base.tileset, wed.base.columns), ("XX0100", 3))
        self.assert_pixels(wed.picture(made.tiles), picture)
        self.write("XX0200.WED", small_area()[1].to_bytes())
        self.assert_faults(self.faults("convert", "a.png", "-o", "XX0200.TIS", *flags),
                           ("F113", "XX0200.WED"))

    def test_a_picture_too_large_to_hold_is_read_in_bands(self):
        small = exact_noise(192, 192, 1)
        Image.fromarray(enlarged(small, 16)).save(self.folder / "a.png", compress_level=1)
        made = self.convert("a.png", "AB.TIS", "--tile-size", 512, "--scale", 1, "--to", "palette")
        self.assert_tiles(made.tiles, cut(enlarged(small, 2)))

    def test_paint_that_a_shared_tile_cannot_hold_is_warned_of(self):
        wed, (first, second) = plain_wed("a", 2, 1), noise_tiles(2)
        wed.base.cells[1] = Cell([0])
        self.write("a.wed", wed.to_bytes())
        self.write("a.png", np.hstack([first, first]))
        self.assert_tiles(self.convert("a.png", "AB.TIS").tiles, [first])
        self.write("a.png", np.hstack([first, second]))
        self.assert_faults(self.faults("convert", "a.png", "-o", "AB.TIS", status=0),
                           ("T133", "a.png", "tile 0"))

    def test_a_lone_pvrz_goes_to_png_and_back(self):
        picture = with_hole(exact_noise(64, 64, 1))
        self.write("MOS1000.PVRZ", pvrz(picture))
        self.tisconv("convert", "MOS1000.PVRZ", "-o", "a.png")
        self.assert_pixels(load_rgba(self.folder / "a.png"), picture)
        self.tisconv("convert", "a.png", "-o", "a.pvrz")
        self.assert_pixels(read_pvrz(self.folder / "a.pvrz"), picture)


class Scaling(TisconvTest):
    def test_enlarging_equals_a_bicubic_filter_over_the_whole_area(self):
        picture = noise(192, 128, 1)
        source = self.write("a.png", picture)
        for factor in (2, 4, 8):
            self.tisconv("convert", source, "-o", "AB.TIS", "--to", "palette", "--write-wed")
            whole = np.pad(join(self.read("AB.TIS").tiles, 3), ((2, 2), (2, 2), (0, 0)), "edge")
            size = (whole.shape[1] * factor, whole.shape[0] * factor)
            expected = np.dstack([Image.fromarray(whole[..., channel].astype(np.float32)).resize(
                size, Image.BICUBIC) for channel in range(4)]).clip(0, 255)
            self.tisconv("convert", "AB.TIS", "-o", "big.png", "--scale", factor)
            inner = np.s_[2 * factor:-2 * factor]
            self.assertLess(abs(load_rgba(self.folder / "big.png") - expected[inner, inner]).max(),
                            0.7)

    def test_enlarging_keeps_holes_hard_and_black_tiles_black(self):
        tiles = [with_hole(solid(64, 64)), solid(64, 64, (0, 0, 0, 255))]
        source = self.write_tileset("AB", tiles)
        for factor in (2, 4, 8):
            self.assert_tiles(self.convert(source, "o/AB.TIS", "--scale", factor).tiles,
                              [enlarged(tile, factor) for tile in tiles])

    def test_every_way_to_reduce_undoes_an_enlargement(self):
        tiles, wed = small_area()
        source = self.write_tileset("AR0001", [enlarged(tile, 4) for tile in tiles], wed)
        for flags in (("--scale", 1), ("--scale", 0.25), ("--tile-size", 64),
                      ("--target", "classic")):
            self.assert_tiles(self.convert(source, "o/AR0001.TIS", *flags).tiles, tiles)
        self.assert_faults(self.faults("convert", source, "-o", "o/", "--scale", 0.125),
                           ("T120", "32 px"))
