"""Each defect is named by file, tile, cell or door, and costs no earlier result."""

import numpy as np

from infinity_files import (bc1_blocks, exact_noise, palette_tis, plain_wed, pvr, pvrz, pvrz_tis,
                            tis_header)
from support import solid
from tisconv_support import TisconvTest, black_tile, noise_tiles, small_area, with_hole

PAGE = exact_noise(128, 64, 1)
TEXTURE = pvr(bc1_blocks(PAGE), 128, 64)


class Defects(TisconvTest):
    def assert_refused(self, *expected):
        """By `check`, `convert` and `export` alike, which write nothing."""
        for command in (["check"], ["convert", "-o", "o/"], ["export", "-o", "o"]):
            self.assert_faults(self.faults(*command, "AR0001.TIS"), *expected)
        self.assertEqual(self.snapshot("o"), {})

    def test_each_bad_record_is_named_in_one_run(self):
        self.write("A000100.PVRZ", pvrz(PAGE))
        self.write("AR0001.TIS", pvrz_tis([(0, 64, 0), (3, 0, 0), (255, 0, 0), (0, 68, 0)]))
        self.assert_refused(("T106", "AR0001.TIS", "A000103.PVRZ", "tile 1", "--pages-in"),
                            ("T107", "page 255", "tile 2"), ("T108", "A000100.PVRZ", "tile 3"))
        faults = self.faults("convert", "AR0001.TIS", "-o", "o/", "--lenient", status=0)
        self.assertEqual([fault["severity"] for fault in faults], ["warning"] * 3)
        self.assert_tiles(self.read("o/AR0001.TIS").tiles, [PAGE[:, 64:]] + [black_tile()] * 3)

    def test_a_name_that_no_game_can_load_is_warned_of_for_a_target(self):
        self.write("ABCDEFGHI.TIS", palette_tis(noise_tiles(1)))
        self.assert_faults(self.faults("check", "ABCDEFGHI.TIS", status=0))
        self.assert_faults(self.faults("check", "ABCDEFGHI.TIS", "--target", "classic", status=0),
                           ("T121", "ABCDEFGHI", "eight"))

    def test_a_damaged_page_is_named_with_its_tiles(self):
        self.write("AR0001.TIS", pvrz_tis([(0, 0, 0), (0, 64, 0)]))
        for cause, page in (("cut", pvrz(TEXTURE)[:-40]),
                            ("declared too long", pvrz(TEXTURE, len(TEXTURE) + 8)),
                            ("does not inflate", pvrz(TEXTURE + bytes(1 << 20), len(TEXTURE))),
                            ("too few blocks", pvrz(TEXTURE[:-8]))):
            with self.subTest(cause):
                self.write("a000100.pvrz", page)
                self.assert_refused(("error T10", "a000100.pvrz", "tiles 0, 1 of AR0001.TIS"))

    def test_a_truncated_tileset_fails_the_check_and_converts_as_far_as_it_goes(self):
        tiles = noise_tiles(3)
        self.write("AR0001.TIS", palette_tis(tiles)[:-1])
        self.assert_faults(self.faults("check", "AR0001.TIS"), ("error T101", "2 whole tiles"))
        self.assert_faults(self.faults("convert", "AR0001.TIS", "-o", "o/", status=0),
                           ("warning T101", "AR0001.TIS"))
        self.assert_tiles(self.read("o/AR0001.TIS").tiles, tiles[:2])

    def test_a_truncated_header_wed_or_picture(self):
        self.write("AR0001.TIS", tis_header(1, 12, 64)[:20])
        self.assert_refused(("T101", "AR0001.TIS"))
        tiles, wed = small_area()
        self.write_tileset("AR0001", tiles)
        self.write("AR0001.WED", wed.to_bytes()[:60])
        self.assert_refused(("T101", "AR0001.WED"))
        self.write("a.png", self.write("a.png", PAGE).read_bytes()[:-200])
        self.assert_faults(self.faults("convert", "a.png", "-o", "AB.TIS"), ("I101", "a.png"))

    def test_a_record_length_that_contradicts_the_tile_size(self):
        self.write("AR0001.TIS", palette_tis(noise_tiles(1), size_field=128))
        self.assert_refused(("T102", "128 px", "5120"))

    def test_a_tile_beyond_the_tileset_is_named_by_door_and_cell_for_day_and_night(self):
        for name, tile in (("AR0001", 15), ("AR0001N", 99)):
            tiles, wed = small_area(name)
            wed.base.cells[1].secondary = tile
            self.write_tileset(name, tiles, wed)
        day = ("T109", "AR0001.WED", "cell 1", "GATE", "tile 15")
        self.assert_refused(day)
        self.assert_faults(self.faults("check", "AR0001.WED"), day)
        self.assert_faults(self.faults("check", "."), day,
                           ("T109", "AR0001N.WED", "GATE", "tile 99"))

    def test_cells_whose_holes_and_overlay_bits_disagree_are_listed(self):
        tiles, wed = small_area()
        self.assert_faults(self.faults("check", self.write_tileset("AR0001", tiles, wed), status=0))
        tiles[0], wed.base.cells[3].overlay_mask = with_hole(tiles[0]), 2
        self.assert_faults(self.faults("check", self.write_tileset("AR0001", tiles, wed),
                                       "--strict"),
                           ("T128", "no overlay", "cell 5"), ("T128", "no transparent", "cell 3"))

    def test_a_green_near_the_key_is_a_hole_only_on_request_and_in_mask_tiles(self):
        green = solid(64, 64, (4, 226, 4, 255))
        source = self.write_tileset("AB", [green, with_hole(green)])
        self.assert_faults(self.faults("convert", source, "-o", "a.tis", "--to", "palette",
                                       status=0),
                           ("T127", "tile 1"))
        self.assert_tiles(self.read("a.tis").tiles, [green, with_hole(green)])
        self.assert_tiles(self.convert(source, "a.tis", "--to", "palette", "--loose-key").tiles,
                          [solid(64, 64, (4, 226, 5, 255)), green * 0])

    def test_the_key_at_another_index_is_warned_of_once(self):
        tile = np.vstack([solid(64, 32, (0, 0, 9, 255)), solid(64, 32, (0, 255, 0, 255))])
        self.assert_faults(self.faults("check", self.write_tileset("AB", [tile]), status=0),
                           ("T112", "tile 0"))


class Refusals(TisconvTest):
    def test_a_picture_that_is_no_whole_number_of_tiles(self):
        self.write("a.png", solid(100, 64))
        self.assert_faults(self.faults("convert", "a.png", "-o", "AB.TIS"),
                           ("T120", "a.png", "100 x 64", "128 x 64"))
        self.write("a.wed", plain_wed("a", 3, 1).to_bytes())
        self.assert_faults(self.faults("convert", "a.png", "-o", "AB.TIS"),
                           ("T120", "a.wed", "192 x 64"))

    def test_a_name_that_pages_cannot_have(self):
        source = self.write_tileset("AR0001", noise_tiles(1))
        for name in ("AR0001XY", "A", "ÄR01"):
            self.assert_faults(self.faults("convert", source, "-o", f"o/{name}.TIS"),
                               ("T121", name))
        self.assertEqual(self.snapshot("o"), {})
        self.convert(source, "o/AR0001XY.TIS", "--to", "palette")

    def test_more_tiles_than_100_of_the_largest_pages_hold(self):
        self.write("A000100.PVRZ", pvrz(PAGE))
        self.write("AR0001.TIS", pvrz_tis([(0, 0, 0)] * (100 * 15 * 15 + 1)))
        self.assert_faults(self.faults("convert", "AR0001.TIS", "-o", "o/", "--scale", 8),
                           ("T122", "AR0001.TIS", "22501 tiles", "100 pages"))

    def test_files_of_other_kinds_are_named(self):
        for name, content, *said in (("a.tis", b"", "F102"),
                                     ("a.tis", b"TISCV1  " + bytes(40), "TISC"),
                                     ("a.wed", plain_wed("a", 1, 1).to_bytes(), "F104", "its TIS")):
            self.write(name, content)
            self.assert_faults(self.faults("convert", name, "-o", "AB.TIS"), (name, *said))

    def test_contradicting_flags(self):
        source = self.write_tileset("AR0001", noise_tiles(1))
        for flags in ("--target classic --to pvrz", "--target ee --scale 2", "--columns 2 --no-wed",
                      "--target ee --tile-size 128", "--scale 4 --tile-size 128", "--tile-size 192",
                      "--page-size 1000", "--scale 3", "--write-wed"):
            with self.subTest(flags):
                self.assert_faults(self.faults("convert", source, "-o", "o/", *flags.split(),
                                               status=2),
                                   ("U101", flags.split()[0]))

    def test_a_failure_after_some_pages_leaves_the_old_result(self):
        self.convert(self.write_tileset("AB", noise_tiles(2)), "o/AB.TIS", "--page-size", 128)
        self.write("o/A03.PVRZ", b"somebody else's")
        before = self.snapshot("o")
        source = self.write_tileset("AB", noise_tiles(4, seed=1))
        self.assert_faults(self.faults("convert", source, "-o", "o/", "--page-size", 128),
                           ("F113", "A03.PVRZ"))
        self.assert_faults(self.faults("convert", source, "-o", "o/", "--page-size", 64, "--strict",
                                       "--force"), ("T124",))
        self.assertTrue(self.snapshot("o") == before)
