"""MOS files, minimaps, and the pages that MOS and BAM files share."""

import numpy as np

from infinity_files import exact_noise, pvrz
from mos_bam_files import Bam, Mos, bam_v2, compressed, inflated, mos_v1, mos_v2
from support import load_rgba, noise, solid
from tisconv_support import TisconvTest, small_area, with_hole

PICTURE = exact_noise(132, 72, 1)[:70, :131].copy()
PICTURE[5:30, 50:70] = 0


class Pictures(TisconvTest):
    def made(self, source, output, *flags):
        self.assert_faults(self.faults("convert", source, "-o", output, *flags, status=0))
        return Mos(self.folder / output)

    def test_each_kind_goes_to_each_other_and_to_png(self):
        self.write("a.png", PICTURE)
        kinds = {"MOS V1": ["--to", "palette"], "MOSCV1": ["--compress"],
                 "MOS V2": ["--to", "pvrz"]}
        for i, flags in enumerate(kinds.values()):
            self.made("a.png", f"{i}/a.mos", *flags)
            self.tisconv("convert", f"{i}/a.mos", "-o", "back.png")
            self.assert_pixels(load_rgba(self.folder / "back.png"), PICTURE)
            for signature, others in kinds.items():
                mos = self.made(f"{i}/a.mos", "o/b.mos", *others)
                self.assertEqual(mos.signature, signature)
                self.assert_pixels(mos.picture, PICTURE)

    def test_a_mos_becomes_the_other_kind_unless_a_target_says(self):
        self.write("a.mos", compressed(mos_v1(PICTURE)))
        for source, output, flags, signature in (("a", "b", "", "MOS V2"), ("b", "c", "", "MOS V1"),
                                                 ("a", "d", "--target classic", "MOSCV1"),
                                                 ("b", "e", "--target classic", "MOS V1"),
                                                 ("b", "f", "--target ee", "MOS V2")):
            self.assertEqual(self.made(f"{source}.mos", f"{output}.mos", *flags.split()).signature,
                             signature)

    def test_a_spare_column_is_read_and_compressing_changes_no_byte(self):
        data = self.write("a.mos", mos_v1(PICTURE, spare_columns=1)).read_bytes()
        self.assert_pixels(self.made("a.mos", "b.mos", "--to", "pvrz").picture, PICTURE)
        self.made("a.mos", "c.mos", "--compress")
        self.assertEqual(inflated((self.folder / "c.mos").read_bytes()), data)

    def test_the_key_is_a_hole_at_any_index_and_opaque_green_stays_opaque(self):
        picture = np.hstack([solid(2, 2, (0, 0, 9, 255)), solid(2, 2, (0, 255, 0, 255))])
        self.write("a.mos", mos_v1(picture))
        self.tisconv("convert", "a.mos", "-o", "a.png")
        self.assert_pixels(load_rgba(self.folder / "a.png")[0, :, 3], [255, 255, 0, 0])
        self.write("b.png", picture)
        self.assert_pixels(self.made("b.png", "b.mos").picture[0, 3], (0, 254, 0, 255))

    def test_partial_alpha_needs_a_v2(self):
        self.write("a.png", solid(8, 8, (255, 0, 0, 200)))
        self.assert_faults(self.faults("convert", "a.png", "-o", "a.mos", status=0), ("T142",))
        self.assert_pixels(self.made("a.png", "a.mos", "--to", "pvrz").picture[..., 3], 200)

    def test_info_and_check(self):
        self.write("a.mos", mos_v2(70, 8, [(7, 0, 0, 8, 8, 0, 0), (8, 60, 0, 8, 8, 8, 0),
                                           (9, 0, 0, 8, 8, 16, 0)]))
        self.write("mos0008.pvrz", pvrz(exact_noise(64, 64, 0)))
        self.write("MOS0009.PVRZ", pvrz(exact_noise(64, 64, 0))[:-9])
        self.assertLessEqual({"kind": "mos", "format": "MOS V2", "width": 70}.items(),
                             self.tisconv("info", "a.mos").items())
        defects = (("T106", "MOS0007.PVRZ", "block 0"), ("T108", "mos0008.pvrz", "block 1"),
                   ("T101", "MOS0009.PVRZ", "block 2 of a.mos"))
        self.assert_faults(self.faults("check", "."), *defects)
        self.assert_faults(self.faults("check", "a.mos", "--target", "classic"), ("T125",),
                           *defects)
        self.assert_faults(self.faults("convert", "a.mos", "-o", "a.png"), *defects)
        self.assert_faults(self.faults("convert", "a.mos", "-o", "a.png", "--lenient", status=0),
                           *defects)

    def test_a_folder_keeps_a_minimap_apart_from_its_tileset(self):
        self.write_tileset("mod/AR0001", *small_area())
        self.write("mod/AR0001.MOS", mos_v1(PICTURE))
        self.tisconv("convert", "mod", "-o", "pictures", "--to", "png")
        self.tisconv("convert", "pictures", "-o", "back", "--to", "palette")
        self.assertCountEqual(self.snapshot("back"), ["AR0001.tis", "AR0001.WED", "AR0001.MOS"])
        self.assert_pixels(Mos(self.folder / "back/AR0001.MOS").picture, PICTURE)

    def test_a_minimap_is_the_mean_of_the_area_with_its_liquid_painted_in(self):
        tiles, wed = small_area()
        expected = wed.picture(tiles).reshape(16, 8, 24, 8, 4).mean(axis=(1, 3))
        tiles[3], tiles[9] = with_hole(tiles[3]), tiles[3] - with_hole(tiles[3])
        source = self.write_tileset("AR0001", tiles, wed)
        got = self.made(source, "a.mos", "--cell-size", 8).picture
        self.assertLess(np.abs(got - expected).mean(), 1.5)
        self.assertLess(np.abs(got - expected)[:8, 16:].max(), 8)
        self.assertEqual(self.made(source, "a.mos").picture.shape, (12, 18, 4))
        self.assertEqual(self.made(source, "a.mos", "--target", "ee").picture.shape, (20, 30, 4))
        self.assert_faults(self.faults("convert", source, "-o", "a.mos", "--no-wed"), ("T162",))

    def test_flags_that_would_do_nothing_are_refused(self):
        self.write("a.png", PICTURE)
        for flags in ("--scale 2", "--liquids ee", "--fps 15", "--cell-size 6",
                      "--palette-from a.bam", "--compress --to pvrz"):
            self.assert_faults(self.faults("convert", "a.png", "-o", "a.mos", *flags.split(),
                                           status=2), ("U101", flags.split()[0]))


class SharedPages(TisconvTest):
    def write_bam(self, path, seed, page=1000):
        """Returns the bytes of its page."""
        self.write(path, bam_v2([(8, 8, 1, 2, 0, 1)], [(1, 0)], [(page, 4, 4, 8, 8, 0, 0)]))
        return self.write(f"{path.rpartition('/')[0]}/MOS{page}.PVRZ",
                          pvrz(noise(64, 64, seed))).read_bytes()

    def pages(self, *arguments):
        return self.tisconv("convert", *arguments, "--to", "pvrz")["pageNumbers"]

    def test_two_files_on_one_number_get_their_own_without_being_encoded_anew(self):
        pages = [self.write_bam(f"{name}/{name}.BAM", seed) for seed, name in enumerate("AB")]
        self.tisconv("renumber", "A/A.BAM", "B", "-o", "o", "--first-page", 4200)
        made = self.snapshot("o")
        self.assertCountEqual(made, ["A.BAM", "B.BAM", "MOS4200.PVRZ", "MOS4201.PVRZ"])
        self.assertEqual([made["MOS4200.PVRZ"], made["MOS4201.PVRZ"]], pages)
        for name in "AB":
            self.assertEqual(Bam(self.folder / f"o/{name}.BAM").played(),
                             Bam(self.folder / f"{name}/{name}.BAM").played())
        self.tisconv("renumber", "A/A.BAM", "B", "-o", "o", "--first-page", 4200)
        self.assertEqual(self.snapshot("o"), made)

    def test_a_later_input_is_not_replaced_before_it_is_read(self):
        self.write_bam("one/A.BAM", 0)
        self.write_bam("two/A.BAM", 1)
        before = self.snapshot("two")
        self.assert_faults(self.faults("renumber", "one", "two", "-o", "two"),
                           ("F113", "two/A.BAM"), ("T163", "two/A.BAM"), ("F116", "two/MOS1000"))
        self.assertEqual(self.snapshot("two"), before)

    def test_an_unchanged_page_stays_in_the_depfile(self):
        self.write("a.png", PICTURE)
        for _ in range(2):
            self.pages("a.png", "-o", "o/A.MOS", "--depfile=d", "--stamp=s", "--remake-missing")
            self.assertIn("o/MOS1000.PVRZ", (self.folder / "d").read_text())

    def test_files_that_shared_a_page_still_do(self):
        self.write_bam("mod/A.BAM", 0)
        self.write_bam("mod/B.BAM", 0)
        self.tisconv("renumber", "mod", "-o", "o", "--first-page", 7)
        self.assertCountEqual(self.snapshot("o"), ["A.BAM", "B.BAM", "MOS0007.PVRZ"])

    def test_a_copy_keeps_its_number_while_that_is_free(self):
        self.write_bam("A/A.BAM", 0, page=2000)
        self.write_bam("B/B.BAM", 1, page=2000)
        self.assertEqual(self.pages("A/A.BAM", "-o", "o/"), [2000])
        self.assertEqual(self.pages("B/B.BAM", "-o", "o/"), [1000])

    def test_no_page_is_overwritten_unasked(self):
        theirs = self.write_bam("o/A.BAM", 0)
        self.write("o/mos1001.pvrz", b"somebody's")
        self.write("o/B.MOS", mos_v2(4, 4, [(1002, 0, 0, 4, 4, 0, 0)]))
        self.write("a.png", PICTURE)
        self.assertEqual(self.pages("a.png", "-o", "o/C.MOS", "--force"), [1003])
        self.assertEqual(self.snapshot("o")["MOS1000.PVRZ"], theirs)
        self.assert_faults(self.faults("convert", "a.png", "-o", "o/C.MOS", "--first-page", 1000,
                                       "--replace-pages", status=0), ("T123", "A.BAM", "1000"))
        self.assert_pixels(Mos(self.folder / "o/C.MOS").picture, PICTURE)

    def test_a_files_own_pages_are_replaced_and_the_stale_removed(self):
        self.write("a.png", PICTURE)
        self.assertGreater(len(self.pages("a.png", "-o", "o/A.MOS", "--page-size", 64)), 2)
        self.assert_pixels(Mos(self.folder / "o/A.MOS").picture, PICTURE)
        self.assertEqual(self.pages("a.png", "-o", "o/A.MOS"), [1000])
        self.assertCountEqual(self.snapshot("o"), ["A.MOS", "MOS1000.PVRZ"])

    def test_numbers_are_unique_across_the_folders_of_a_mod(self):
        self.write("mod/x/A.MOS", mos_v1(PICTURE))
        self.write("mod/y/B.MOS", mos_v1(PICTURE[::-1]))
        self.tisconv("convert", "mod", "-o", "o", "--to", "pvrz")
        self.assertCountEqual(self.snapshot("o"),
                              ["x/A.MOS", "x/MOS1000.PVRZ", "y/B.MOS", "y/MOS1001.PVRZ"])

    def test_the_numbers_can_run_out(self):
        self.write("a.png", PICTURE)
        self.assert_faults(self.faults("convert", "a.png", "-o", "o/A.MOS", "--page-size", 64,
                                       "--first-page", 99999), ("T143",))
        self.assertEqual(self.snapshot("o"), {})
