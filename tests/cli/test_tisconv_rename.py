"""An area under another name, with nothing encoded anew."""

from infinity_files import plain_wed, read_wed
from packed_files import tiz
from support import ROOT
from tisconv_support import TisconvTest, noise_tiles, small_area


class Rename(TisconvTest):
    def setUp(self):
        super().setUp()
        self.write_tileset("mod/AR0001", *small_area(), "pvrz")
        self.write_tileset("mod/ar0001n", noise_tiles(2), plain_wed("AR0001N", 2, 1), "pvrz")
        self.write("mod/AR0001.MOS", b"minimap")
        self.write("mod/AR0001SR.bmp", b"search map")
        self.before = self.snapshot("mod")

    def assert_renamed(self, folder):
        self.assertEqual(self.snapshot(folder), {
            "XY12.TIS": self.before["AR0001.TIS"], "X1200.PVRZ": self.before["A000100.PVRZ"],
            "XY12n.TIS": self.before["ar0001n.TIS"], "X12n00.PVRZ": self.before["a0001n00.PVRZ"],
            "XY12.WED": small_area("XY12")[1].to_bytes(),
            "XY12n.WED": plain_wed("XY12N", 2, 1).to_bytes(),
            "XY12.MOS": b"minimap", "XY12SR.bmp": b"search map"})

    def test_day_and_night_move_with_their_pages(self):
        self.tisconv("rename", "mod/AR0001.TIS", "XY12")
        self.assert_renamed("mod")

    def test_with_a_folder_the_old_files_stay(self):
        self.tisconv("rename", "mod/AR0001.TIS", "XY12", "-o", "o")
        self.assert_renamed("o")
        self.assertEqual(self.snapshot("mod"), self.before)

    def test_a_name_with_the_same_page_names_loses_no_page(self):
        self.tisconv("rename", "mod/AR0001.TIS", "AG0001")
        self.assert_tiles(self.read("mod/AG0001.TIS").tiles, small_area()[0])

    def test_what_others_use_keeps_working(self):
        self.write("mod/AG0001.TIS", self.before["AR0001.TIS"])
        self.write("mod/OTHER.WED", plain_wed("ar0001", 1, 1).to_bytes())
        self.tisconv("rename", "mod/AR0001.TIS", "XY12")
        self.assert_tiles(self.read("mod/AG0001.TIS").tiles, small_area()[0])
        self.assertEqual(read_wed(self.folder / "mod/OTHER.WED").base.tileset, "XY12")

    def test_a_refusal_changes_nothing(self):
        self.write("mod/xy12.wed", b"somebody's")
        self.write("mod/Z1200.PVRZ", b"somebody's")
        before = self.snapshot("mod")
        for name, status, *said in (("XY12", 1, "F113", "xy12.wed"), ("ZZ12", 1, "F113"),
                                    ("XY12345", 1, "T121"), ("../XY", 2, "U101"),
                                    ("ar0001", 2, "U101")):
            self.assert_faults(self.faults("rename", "mod/AR0001.TIS", name, status=status), said)
            self.assertEqual(self.snapshot("mod"), before)
        (self.folder / "mod/a0001n00.PVRZ").unlink()
        self.assert_faults(self.faults("rename", "mod/AR0001.TIS", "QQ1"), ("T106", "a0001n00"))
        self.assertEqual(set(before) - set(self.snapshot("mod")), {"a0001n00.PVRZ"})

    def test_the_areas_wed_is_not_lost_to_another_that_has_the_new_name(self):
        self.write("mod/XY12.WED", plain_wed("AR0001", 1, 1).to_bytes())
        before = self.snapshot(".")
        for flag in ("--force", "--output=o"):
            self.assert_faults(self.faults("rename", "mod/AR0001.TIS", "XY12", flag),
                               ("F112", "XY12.WED"))
            self.assertEqual(self.snapshot("."), before)

    def test_an_area_that_an_earlier_run_wrote_is_not_replaced(self):
        self.tisconv("rename", "mod/AR0001.TIS", "XY12", "-o", "o")
        self.tisconv("rename", "mod/AR0001.TIS", "ZZ34", "-o", "o")
        before = self.snapshot("o")
        self.assert_faults(self.faults("rename", "o/XY12.TIS", "ZZ34"), ("T163", "ZZ34.TIS"))
        self.assertEqual(self.snapshot("o"), before)

    def test_a_liquid_does_not_take_the_name_of_its_areas_tileset(self):
        self.assert_faults(
            self.faults("rename", ROOT / "fixtures/area/POND.TIS", "GLADE", "-o", "o"),
            ("T163", "GLADE.WED", "another named GLADE"))

    def test_another_area_that_ends_in_n_is_no_night_version(self):
        for name in ("BAR", "BARN"):
            self.write_tileset(f"inn/{name}", noise_tiles(1), plain_wed(name, 1, 1))
            self.write(f"inn/{name}.MOS", b"minimap")
            self.write(f"inn/{name}SR.BMP", b"search map")
        self.tisconv("rename", "inn/BAR.TIS", "PUB")
        self.assertCountEqual(self.snapshot("inn"), [
            name + end for name in ("PUB", "BARN") for end in (".TIS", ".WED", ".MOS", "SR.BMP")])

    def test_pages_in_a_sibling_folder_are_renamed_there_and_kept_if_shared(self):
        for folder, name in (("tis", "AR0001.TIS"), ("wed", "AR0001.WED"),
                             ("pvrz", "A000100.PVRZ")):
            self.write(f"sorted/{folder}/{name}", self.before[name])
        self.tisconv("rename", "sorted/tis/AR0001.TIS", "XY12")
        self.assertCountEqual(self.snapshot("sorted"),
                              ["tis/XY12.TIS", "wed/XY12.WED", "pvrz/X1200.PVRZ"])
        self.write("sorted/tis/XZ12.TIS", self.before["AR0001.TIS"])
        self.tisconv("rename", "sorted/tis/XY12.TIS", "QQ34")
        self.assertEqual(self.snapshot("sorted/pvrz"), dict.fromkeys(
            ("X1200.PVRZ", "Q3400.PVRZ"), self.before["A000100.PVRZ"]))

    def test_pages_in_chooses_between_pages_that_suit_equally(self):
        for name in ("AR0001.TIS", "AR0001.WED"):
            self.write(f"sorted/tis/{name}", self.before[name])
        self.write("sorted/pvrz/a/A000100.PVRZ", b"another version")
        self.write("sorted/pvrz/b/A000100.PVRZ", self.before["A000100.PVRZ"])
        command = ("rename", "sorted/tis/AR0001.TIS", "XY12")
        self.assert_faults(self.faults(*command), ("T165", "A000100.PVRZ"))
        self.tisconv(*command, "--pages-in", "sorted/pvrz/b")
        self.assertCountEqual(self.snapshot("sorted/pvrz"), ["a/A000100.PVRZ", "b/X1200.PVRZ"])

    def write_sorted_mod(self):
        tiles, wed = small_area()
        self.write_tileset("sorted/pvrz/AR0001", tiles, kind="pvrz")
        self.write("sorted/tiz/AR0001.tiz", tiz(tiles, lossless=True))
        self.write_tileset("sorted/pvrz/alt/AR0001", noise_tiles(2), kind="pvrz")
        self.write("sorted/wed/AR0001.WED", wed.to_bytes())
        self.write("sorted/wed/OTHER.WED", wed.to_bytes())
        self.write("sorted/wed/alt/AR0001.WED", plain_wed("AR0001", 2, 1).to_bytes())
        self.write("sorted/backup/AR0001.WED", wed.to_bytes())

    def test_a_wed_in_a_sibling_folder_moves_with_the_tilesets_that_share_it(self):
        self.write_sorted_mod()
        self.tisconv("rename", "sorted/pvrz/AR0001.TIS", "XY12")
        files = self.snapshot("sorted")
        self.assertCountEqual(files, [
            "pvrz/XY12.TIS", "pvrz/X1200.PVRZ", "tiz/XY12.tiz", "wed/XY12.WED", "wed/OTHER.WED",
            "pvrz/alt/AR0001.TIS", "pvrz/alt/A000100.PVRZ", "wed/alt/AR0001.WED",
            "backup/AR0001.WED"])
        for name in ("wed/XY12.WED", "wed/OTHER.WED"):
            self.assertEqual(files[name], small_area("XY12")[1].to_bytes())
        self.write("sorted/mos/ee/AR0001.MOS", b"minimap")
        self.tisconv("rename", "sorted/pvrz/alt/AR0001.TIS", "ZZ34")
        self.assertLessEqual({"wed/alt/ZZ34.WED", "mos/ee/ZZ34.MOS"}, set(self.snapshot("sorted")))

    def test_a_copy_takes_the_wed_of_its_own_version(self):
        self.write_sorted_mod()
        self.tisconv("rename", "sorted/pvrz/alt/AR0001.TIS", "XY12", "-o", "o")
        self.assertCountEqual(self.snapshot("o"), ["XY12.TIS", "X1200.PVRZ", "XY12.WED"])
        self.assertEqual(self.snapshot("o")["XY12.WED"], plain_wed("XY12", 2, 1).to_bytes())

    def test_a_tileset_whose_wed_is_not_found_stays(self):
        self.write_tileset("lone/AR0001", noise_tiles(1))
        self.assert_faults(self.faults("rename", "lone/AR0001.TIS", "XY12"), ("T162", "AR0001"))
        self.assertEqual(self.snapshot("mod"), self.before)
        self.tisconv("rename", "lone/AR0001.TIS", "XY12", "--no-wed")
        self.assertCountEqual(self.snapshot("lone"), ["XY12.TIS"])

    def test_pages_can_start_at_another_number(self):
        flags = ("--to", "pvrz", "--first-tis-page")
        made = self.convert("mod/AR0001.TIS", "o/AR0001.TIS", *flags, 5)
        self.assertEqual({page for page, _, _ in made.records}, {-1, 5})
        self.assert_tiles(made.tiles, small_area()[0])
        self.assert_faults(self.faults("convert", "mod/AR0001.TIS", "-o", "o/", "--page-size", 128,
                                       *flags, 99), ("T122", "99"))
