"""Games built from the descriptions of KEY and BIF."""

from archive_files import KINDS, key, plain_bif
from infinity_files import palette_tis, plain_wed, pvrz_tileset, pvrz_tis
from mos_bam_files import mos_v2
from tisconv_support import TisconvTest, noise_tiles, small_area

AREA = {**pvrz_tileset("AR0001", small_area()[0]), "AR0001.WED": small_area()[1].to_bytes(),
        "AR0001N.TIS": palette_tis(noise_tiles(2)),
        "AR0001N.WED": plain_wed("ar0001n", 2, 1).to_bytes(), "AR0001SR.BMP": b"search map",
        "AR0001.MOS": mos_v2(4, 4, [(12, 0, 0, 4, 4, 0, 0)])}
COMMON = {"WATER.TIS": palette_tis(noise_tiles(1)), "MOS0012.PVRZ": b"page",
          "WATERR.TIS": palette_tis(noise_tiles(1, seed=2))}
OTHERS = {"A7#ICON!.BAM": b"icon", "EMPTY.BAM": b""}


class Extract(TisconvTest):
    def write_game(self, archives, kind="plain"):
        """The files of each archive, by its path in the KEY. Only those in data are made."""
        locators = {}
        for path, files in archives.items():
            bif, locators[path] = plain_bif(files)
            if path.startswith("data\\"):
                self.write(f"game/DATA/{path[5:].lower()}", KINDS[kind](bif))
        self.write("game/CHITIN.KEY", key(locators))

    def test_each_kind_of_archive_extracts_exactly(self):
        for kind in KINDS:
            self.write_game({"data\\Area.bif": AREA,
                             "data\\Rest.bif": {**COMMON, **OTHERS, "SWORD.ITM": b"x"}}, kind)
            self.assert_faults(self.faults("extract", "game", "*", "-o", kind, status=0))
            self.assertTrue(self.snapshot(kind) == {**AREA, **COMMON, **OTHERS}, kind)

    def test_an_area_comes_with_all_that_it_needs(self):
        self.write_game({"data\\a.bif": AREA, "data\\b.bif": {**COMMON, **OTHERS}})
        self.tisconv("extract", "game", "--area", "ar0001", "-o", "o")
        self.assertCountEqual(self.snapshot("o"), [*AREA, *COMMON])
        self.assert_faults(self.faults("extract", "game", "--area", "AR001", "-o", "o"),
                           ("T150", 'mean "AR0001"'))

    def test_a_table_gets_its_count_and_length_from_the_entry_and_its_size_from_its_steps(self):
        for side in (64, 256):
            tis = pvrz_tis([(0, side * i, 0) for i in range(4)], side)
            self.write_game({"data\\a.bif": {"AB.TIS": tis, "A00.PVRZ": b"page"}})
            self.tisconv("extract", "game", "ab", "-o", side)
            self.assertEqual(self.snapshot(str(side)), {"AB.TIS": tis, "A00.PVRZ": b"page"})

    def test_an_unchanged_file_stays_in_the_depfile(self):
        self.write_game({"data\\a.bif": COMMON})
        for _ in range(2):
            self.tisconv("extract", "game", "water", "-o", "o", "--depfile=d", "--stamp=s",
                         "--remake-missing")
            self.assertIn("o/WATER.TIS", (self.folder / "d").read_text())

    def test_override_wins_and_is_listed(self):
        self.write_game({"data\\a.bif": {**COMMON, **OTHERS}})
        loose = palette_tis(noise_tiles(3))
        self.write("game/Override/water.tis", loose[24:])
        self.write("game/Override/wave.bam", b"new")
        self.assertEqual(self.tisconv("extract", "game", "wa*")["resources"],
                         [{"name": "WATER.TIS", "source": "override"},
                          {"name": "WATERR.TIS", "source": "data\\a.bif"},
                          {"name": "WAVE.BAM", "source": "override"}])
        self.tisconv("extract", "game", "water.tis", "-o", "o")
        self.assertTrue(self.snapshot("o") == {"WATER.TIS": loose})
        self.assert_faults(self.faults("extract", "game", "*.wed"), ("T150", "*.wed"))

    def test_an_archive_is_found_in_a_discs_folder_as_a_cbf(self):
        self.write_game({"\\data/a.bif": OTHERS})
        self.write("game/cd2/Data/A.cbf", KINDS["whole"](plain_bif(OTHERS)[0]))
        self.tisconv("extract", "game", "*", "-o", "o")
        self.assertEqual(self.snapshot("o"), OTHERS)

    def test_damage_is_named_and_the_rest_go_on(self):
        self.write_game({"data\\a.bif": {"CUT.BAM": b"12345", "WHOLE.BAM": b"1"},
                         "data\\b.bif": {"B1.BAM": b"", "B2.BAM": b""}, "gone.bif": {"C.BAM": b""},
                         "data\\d.bif": OTHERS})
        self.write("game/DATA/a.bif", self.snapshot("game")["DATA/a.bif"][:-1])
        self.write("game/DATA/b.bif", KINDS["chunked"](bytes(99))[:-3])
        self.assert_faults(self.faults("extract", "game", "*", "-o", "o"),
                           ("T101", "a.bif", "CUT.BAM"), ("T101", "b.bif", "B1.BAM, B2.BAM"),
                           ("T151", "gone.bif", "C.BAM"))
        self.assertEqual(self.snapshot("o"), {"WHOLE.BAM": b"1", **OTHERS})

    def test_no_name_leads_out_of_either_folder(self):
        outside = self.write("outside.bif", plain_bif({"A.BAM": b"secret"})[0])
        self.write_game({"..\\outside.bif": {"A.BAM": b""}, str(outside): {"B.BAM": b""},
                         "C:\\outside.bif": {"C.BAM": b""},
                         "data\\a.bif": {"../UP.BAM": b"1", "..\\UP.BAM": b"2", **OTHERS}})
        self.assert_faults(self.faults("extract", "game", "*", "-o", "deep/o"), ("F107", "A.BAM"),
                           ("T151", "B.BAM"), ("F107", "C.BAM"),
                           ("F107", "../UP.BAM", "..\\UP.BAM"))
        self.assertCountEqual(self.snapshot("deep"), [f"o/{name}" for name in OTHERS])

    def test_a_changed_file_is_replaced_only_by_force(self):
        self.write_game({"data\\a.bif": OTHERS})
        self.write("o/empty.bam", b"painted")
        self.assert_faults(self.faults("extract", "game", "*", "-o", "o"), ("F113", "empty.bam"))
        self.assertEqual(self.snapshot("o")["empty.bam"], b"painted")
        self.tisconv("extract", "game", "*", "-o", "o", "--force")
        self.assertEqual(self.snapshot("o")["empty.bam"], b"")

    def test_a_folder_that_is_no_game(self):
        self.write("game/readme.txt", "hello")
        self.assert_faults(self.faults("extract", "game"), ("F101", "chitin.key"))
