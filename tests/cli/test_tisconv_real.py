"""Tilesets that mods have shipped."""

import json

import numpy as np

from support import outside_data, validate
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
