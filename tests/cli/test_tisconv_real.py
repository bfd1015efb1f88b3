"""Files that mods have shipped."""

import json

import numpy as np

from infinity_files import join, palette_tis, read_pvrz, read_wed
from mos_bam_files import Bam, Mos
from support import load_rgba, outside_data, solid, validate, visible
from tisconv_support import TisconvTest, psnr


class RealFiles(TisconvTest):
    def test_shipped_defects_are_named(self):
        for name, *said in (("bad-page-255-ar5202", "T107", "page 255"),
                            ("bad-page-missing-ar3520n", "T106", "A3520N03.PVRZ"),
                            ("bad-tile-outside-page-ar3549", "T108", "321"),
                            ("bad-wed-index-ar4325", "T109", "DOOR01", "1206")):
            self.assert_mentions(str(self.faults("check", outside_data(f"infinity/{name}"))), *said)

    def test_sound_tilesets_have_no_errors(self):
        self.assertEqual(self.tisconv("check", *outside_data("infinity").glob("p*"))["defective"],
                         0)

    def test_an_outdoor_area_comes_out_as_well_as_from_tile2ee(self):
        source = outside_data("infinity/pal-outdoor-ar0100/ar0100.tis")
        paged = self.convert(source, "ar0100.tis").tiles
        self.assertGreaterEqual(psnr(paged, self.read(source).tiles), 35.28)
        self.assertGreaterEqual(psnr(self.convert("ar0100.tis", "back.tis").tiles, paged), 51.97)

    def test_export_and_import_lose_nothing(self):
        for name in ("pal-water-ys0123/ys0123.tis", "pal-doors-ys0118/YS0118.TIS"):
            source = outside_data(f"infinity/{name}")
            self.tisconv("export", source, "-o", source.stem, "--piece", 512)
            validate(json.loads((self.folder / source.stem / "tileset.json").read_bytes()),
                     "tileset")
            made = self.convert(source.stem, "a.tis", "--to", "palette", command="import")
            np.testing.assert_array_equal(made.tiles, self.read(source).tiles)

    def test_the_one_bad_door_of_an_area_is_one_line(self):
        faults = self.faults("check", outside_data("infinity/bad-wed-index-ar4325"))
        self.assertEqual([fault["code"] for fault in faults].count("T109"), 1)

    def test_water_goes_to_the_other_style_and_back_with_its_shoreline(self):
        folder = outside_data("infinity/pal-water-ys0123")
        wed = read_wed(folder / "YS0123.WED")
        self.write("liquid/WTRIV2.TIS", palette_tis([solid(64, 64, (255, 0, 255, 255))] * 8))
        self.tisconv("convert", folder, "-o", "ee", "--liquids", "ee")
        self.tisconv("convert", "ee", "-o", "back", "--liquids", "bg2")
        self.assertEqual(self.tisconv("info", "ee/ys0123.tis")["liquids"], "ee")
        before, after = self.read(folder / "ys0123.tis").tiles, self.read("back/ys0123.tis").tiles
        self.assert_pixels(wed.picture(after), wed.picture(before))
        self.assert_pixels(np.array(after)[..., 3], np.array(before)[..., 3])
        masks = [before[cell.secondary if cell.overlay_mask > 1 else cell.frames[0]]
                 for cell in wed.base.cells]
        wet = join(masks, wed.base.columns)[..., 3] == 0
        self.assertTrue(wet.any())
        for area in (folder, "ee", "back"):
            self.run_tool("assetview", "area", f"{area}/YS0123.WED", "--pages-in", "liquid", "-o",
                          "a.png")
            red, green, blue, _ = np.moveaxis(load_rgba(self.folder / "a.png").astype(int), -1, 0)
            self.assert_pixels(np.minimum(red, blue) - green > 70, wet)


class RealPictures(TisconvTest):
    def files(self, extension):
        found = [path for path in sorted(outside_data("infinity").rglob("*"))
                 if path.suffix.lower() == extension]
        self.assertTrue(found)
        return found

    def assert_close(self, got, expected):
        """As close as the block encoder comes on one texture that holds the same blocks."""
        def quality(pictures):
            flat = [np.concatenate([each.reshape(-1, 4) for each in side]) / 1.0
                    for side in (pictures, expected)]
            a, b = (np.hstack([each[:, :3] * each[:, 3:] / 255, each[:, 3:]]) for each in flat)
            return 10 * np.log10(255 ** 2 / max(np.mean((a - b) ** 2), 1e-9))

        sizes = [picture.shape[:2] for picture in expected]
        height, width = -(-np.max(sizes, axis=0) // 4) * 4
        self.write("whole.png", np.vstack([
            np.pad(picture, ((0, height - h), (0, width - w), (0, 0)), "edge")
            for picture, (h, w) in zip(expected, sizes)]))
        self.tisconv("convert", "whole.png", "-o", "whole.pvrz")
        texture = read_pvrz(self.folder / "whole.pvrz")
        lone = [texture[i * height:][:h, :w] for i, (h, w) in enumerate(sizes)]
        self.assertGreater(quality(got), max(quality(lone) - 0.5, 30))

    def test_each_mos_is_read_exactly_and_survives_a_png(self):
        for path in self.files(".mos"):
            with self.subTest(path.name):
                before = Mos(path)
                self.tisconv("convert", path, "-o", "a.png", "--quality", "fast")
                self.assert_pixels(visible(load_rgba(self.folder / "a.png")),
                                   visible(before.picture))
                self.tisconv("convert", "a.png", "-o", "a.mos", "--to",
                             "pvrz" if before.pages else "palette")
                after = Mos(self.folder / "a.mos")
                if before.pages:
                    self.assert_close([after.picture], [before.picture])
                else:
                    self.assert_pixels(after.picture, before.picture)

    def test_each_bam_is_read_exactly_and_survives_export_and_import(self):
        for number, path in enumerate(self.files(".bam")):
            with self.subTest(path.name):
                before = Bam(path)
                self.tisconv("export", path, "-o", number)
                pngs = sorted(self.folder.glob(f"{number}/*.png"))
                self.assert_tiles(
                    [visible(load_rgba(png)) for png in pngs],
                    [visible(picture) for picture in before.pictures if picture.size])
                self.tisconv("import", number, "-o", "a.bam")
                after = Bam(self.folder / "a.bam")
                exact = () if before.pages else ("palette", "run_index", "indices")
                for field in ("signature", "centers", "cycles", *exact):
                    np.testing.assert_equal(getattr(after, field), getattr(before, field), field)
                if before.pages:
                    self.assert_close(after.pictures, before.pictures)

    def test_a_key_is_listed(self):
        self.assertIn("AR0100.WED", str(self.tisconv("extract", outside_data("infinity/key"))))
