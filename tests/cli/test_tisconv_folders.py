"""A whole mod at once."""

from infinity_files import plain_wed, pvrz, pvrz_tileset
from support import load_rgba
from tisconv_support import TisconvTest, noise_tiles, small_area


class Folders(TisconvTest):
    def test_a_bad_tileset_does_not_stop_the_others(self):
        tiles, wed = small_area()
        self.write("mod/AA0001.TIS", b"TIS V1  \1")
        self.write_tileset("mod/deep/AR0001", tiles, wed)
        report = self.tisconv("convert", "mod", "-o", "ee", "--to", "pvrz", status=1)
        self.assert_faults(report["diagnostics"], ("T101", "AA0001.TIS"))
        self.assertEqual(report["failed"], ["mod/AA0001.TIS"])
        self.assert_tiles(self.read("ee/deep/AR0001.TIS").tiles, tiles)
        self.assertEqual(self.snapshot("ee")["deep/AR0001.WED"], wed.to_bytes())

    def test_pages_and_weds_are_found_in_other_folders_and_any_case(self):
        tiles, wed = small_area()
        files = pvrz_tileset("AR0001", tiles)
        self.write("mod/tis/ar0001.tis", files["AR0001.TIS"])
        self.write("mod/pages/A000100.Pvrz", files["A000100.PVRZ"])
        self.write("mod/wed/other.wed", wed.to_bytes())
        self.assert_faults(self.faults("check", "mod", status=0))
        self.tisconv("convert", "mod", "-o", "o", "--to", "png")
        self.assert_pixels(load_rgba(self.folder / "o/tis/ar0001.png"), wed.picture(tiles))
        self.assert_faults(self.faults("check", "mod/tis/ar0001.tis"), ("T106", "a000100.PVRZ"))
        made = self.convert("mod/tis/ar0001.tis", "a.tis", "--pages-in", "mod/pages")
        self.assert_tiles(made.tiles, tiles)

    def test_a_flag_that_no_tileset_takes_stops_the_run_before_it_writes(self):
        self.write_tileset("mod/AR0001", *small_area())
        self.assert_faults(self.faults("convert", "mod", "-o", "o", "--write-wed", status=2),
                           ("U101", "--write-wed"))
        self.assertFalse((self.folder / "o").exists())

    def test_files_whose_names_differ_in_case_share_one_file_of_a_page(self):
        self.write("icon.png", noise_tiles(1)[0])
        for name in ("a.bam", "B.BAM"):
            self.tisconv("convert", "icon.png", "-o", f"mod/{name}")
        self.tisconv("convert", "mod", "-o", "o", "--to", "pvrz")
        self.assertEqual(sorted(map(str.lower, self.snapshot("o"))),
                         ["a.bam", "b.bam", "mos1000.pvrz"])

    def test_day_and_night_keep_their_own_pages(self):
        areas = {"AR0001": noise_tiles(2, seed=1), "AR0001N": noise_tiles(2, seed=2)}
        for name, tiles in areas.items():
            self.write_tileset(f"mod/{name}", tiles, plain_wed(name, 2, 1), "pvrz")
        self.tisconv("convert", "mod", "-o", "o", "--target", "ee")
        for name, tiles in areas.items():
            self.assert_tiles(self.read(f"o/{name}.TIS").tiles, tiles)

    def test_an_output_inside_the_folder_is_no_input(self):
        self.write_tileset("mod/AR0001", *small_area())
        for _ in range(2):
            self.assertEqual(len(self.tisconv("convert", "mod", "-o", "mod/ee")["converted"]), 1)

    def test_an_output_above_the_folder_replaces_no_later_input(self):
        self.write_tileset("mod/A/A/ZZ0001", *small_area())
        self.write_tileset("mod/A/ZZ0001", noise_tiles(2), plain_wed("ZZ0001", 2, 1))
        before = self.snapshot("mod/A")
        self.assert_faults(self.faults("convert", "mod/A", "-o", "mod", "--target", "classic"),
                           ("F109", "mod/A/ZZ0001.WED"))
        self.assertEqual(self.snapshot("mod/A"), before)

    def test_a_folder_goes_to_pictures_and_back(self):
        tiles, wed = small_area()
        self.write_tileset("mod/AR0001", tiles, wed, "pvrz")
        self.tisconv("convert", "mod", "-o", "pictures", "--to", "png")
        self.tisconv("convert", "pictures", "-o", "back", "--to", "palette")
        self.assertCountEqual(self.snapshot("back"), ["AR0001.tis", "AR0001.WED"])
        self.assert_tiles(self.read("back/AR0001.tis").tiles, tiles)

    def test_only_a_pvrz_that_is_no_page_becomes_a_picture_of_its_own(self):
        self.write_tileset("mod/AR0001", noise_tiles(1), kind="pvrz")
        self.write("mod/MOS1000.PVRZ", pvrz(noise_tiles(1)[0]))
        self.tisconv("convert", "mod", "-o", "o", "--to", "png")
        self.assertCountEqual(self.snapshot("o"), ["AR0001.png", "MOS1000.png"])

    def test_one_files_result_is_not_replaced_by_anothers(self):
        tiles, wed = small_area()
        self.write_tileset("mod/AR0001", tiles, wed)
        self.write("mod/AR0001.PVRZ", pvrz(tiles[0]))
        self.assert_faults(self.faults("convert", "mod", "-o", "o", "--to", "png"),
                           ("F112", "AR0001.png"))
        self.assert_pixels(load_rgba(self.folder / "o/AR0001.png"), wed.picture(tiles))

    def test_extra_tiles_of_an_earlier_result_go_and_other_ones_are_warned_of(self):
        self.write_tileset("mod/AR0001", *small_area())
        self.tisconv("convert", "mod", "-o", "o", "--to", "png")
        self.write_tileset("mod/AR0001", noise_tiles(2), plain_wed("AR0001", 2, 1))
        self.tisconv("convert", "mod", "-o", "o", "--to", "png", "--strict")
        self.assertNotIn("AR0001-extra.png", self.snapshot("o"))
        self.write("o/AR0001-extra.png", b"mine")
        self.assert_faults(self.faults("convert", "mod", "-o", "o", "--to", "png", status=0),
                           ("T163", "AR0001-extra.png"))

    def test_a_folder_with_nothing_to_do_is_an_error(self):
        self.write("mod/readme.txt", "hello")
        self.assert_faults(self.faults("convert", "mod", "-o", "o"), ("T131", "mod"))
        self.assert_faults(self.faults("check", "mod"), ("T131", "mod"))
