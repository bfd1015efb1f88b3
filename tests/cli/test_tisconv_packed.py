"""The files that mods and the Android editions ship, and that no desktop game loads."""

import io
import struct

import numpy as np
from PIL import Image

import mos_bam_files as mb
import packed_files as packed
from infinity_files import exact_noise, palette_tis, plain_wed, pvr, pvrz, pvrz_tis, read_pvrz
from support import load_rgba, solid
from tisconv_support import TisconvTest, noise_tiles, psnr, small_area, with_hole

ENCODINGS = (packed.PALETTE, packed.BC1, packed.BC2, packed.BC3, packed.BC1 | packed.NOT_DEFLATED)
RAMP = np.dstack([*np.mgrid[:64, :64] * 3, np.full((64, 64), 90), np.full((64, 64), 255)]).astype(
    np.uint8)
# An individual block with the base colour (0x88, 0x44, 0x22), in which each texel adds 2.
ETC_BLOCK, ETC_COLOR = bytes([0x88, 0x44, 0x22]) + bytes(5), (0x8A, 0x46, 0x24, 255)


class Packed(TisconvTest):
    def test_every_encoding_of_a_tbc_becomes_either_kind_without_loss(self):
        tiles = [*noise_tiles(2), with_hole(noise_tiles(1)[0])]
        for encoding in ENCODINGS:
            self.write("AR01.TBC", packed.tbc(tiles, encoding))
            for flags, kind in (((), "palette"), (("--to", "pvrz"), "pvrz")):
                report = self.tisconv("convert", "AR01.TBC", "-o", "o/", *flags)
                self.assertEqual((report["kind"], report["lossless"]), (kind, True))
                self.assert_tiles(self.read("o/AR01.TIS").tiles, tiles)

    def test_the_blocks_of_a_tbc_are_not_encoded_again(self):
        blocks = np.random.RandomState(1).bytes(2048)
        tile = struct.pack("<I2H", 2052, 64, 64) + blocks
        self.write("a1.tbc", b"TBC V1.0" + struct.pack("<2I", 0x101, 1) + tile)
        self.write("page.pvrz", pvrz(pvr(blocks, 64, 64)))
        self.assert_tiles(self.convert("a1.tbc", "a1.tis", "--to", "pvrz").tiles,
                          [read_pvrz(self.folder / "page.pvrz")])

    def test_a_tiz_gives_its_records_its_jpegs_and_its_masks(self):
        green = solid(64, 64, (2, 200, 3, 255))
        self.write("a.tiz", packed.tiz([green, *noise_tiles(1)], lossless=True))
        self.convert("a.tiz", "a.tis")
        self.assertEqual((self.folder / "a.tis").read_bytes(),
                         palette_tis([green, *noise_tiles(1)]))
        tiles = [RAMP, with_hole(RAMP)]
        self.write("b.tiz", packed.tiz(tiles))
        self.tisconv("convert", "b.tiz", "-o", "b.png", "--columns", 1)
        got, shown = load_rgba(self.folder / "b.png"), np.vstack(tiles)[..., 3] > 0
        expected = np.vstack([np.array(Image.open(io.BytesIO(packed.jpeg(t)))) for t in tiles])
        self.assertTrue(np.array_equal(got[..., 3] > 0, shown))
        self.assertGreater(psnr(got[shown], expected[shown][:, ::-1]), 48)

    def test_a_packed_picture_becomes_a_mos_v1(self):
        picture = exact_noise(72, 68, 1)[:66, :70]
        picture[60:65, 3:67] = 0
        for encoding in ENCODINGS:
            self.write("MAP.MBC", packed.mbc(picture, encoding))
            report = self.tisconv("convert", "MAP.MBC", "-o", "o/", "--target", "ee")
            self.assertEqual((report["output"], report["format"]), ("o/MAP.MOS", "MOS V1"))
            self.tisconv("convert", "o/MAP.MOS", "-o", "map.png")
            self.assert_pixels(load_rgba(self.folder / "map.png"), picture)
        wide = np.hstack([RAMP, RAMP[:, ::-1]])[:50, :100]
        self.write("a.moz", packed.moz(wide))
        self.tisconv("convert", "a.moz", "-o", "a.png")
        self.assertGreater(psnr(load_rgba(self.folder / "a.png"), wide), 40)

    def test_every_command_reads_a_packed_area(self):
        tiles, wed = small_area()
        self.write_tileset("plain/AR0001", tiles, wed)
        self.write_tileset("plain/WATER", noise_tiles(1))
        self.write("mod/AR0001.WED", wed.to_bytes())
        self.write("mod/ar0001.tiz", packed.tiz(tiles, lossless=True))
        self.write("mod/water.tbc", packed.tbc(noise_tiles(1)))
        report = self.tisconv("info", "mod/ar0001.tiz")
        self.assertEqual((report["packed"], report["tiles"], report["liquids"]), ("TIZ", 15, "bg2"))
        self.assert_faults(self.faults("check", "mod/AR0001.WED", status=0))
        self.assert_faults(self.faults("check", "mod/water.tbc", "--target", "ee"),
                           ("T125", "packed"))
        self.tisconv("export", "mod/ar0001.tiz", "-o", "e")
        self.assert_tiles(self.convert("e", "AR0001.TIS", command="import").tiles, tiles)
        for folder in ("plain", "mod"):
            self.run_tool("assetview", "area", f"{folder}/AR0001.WED", "-o", f"{folder}.png")
        self.assert_pixels(load_rgba(self.folder / "mod.png"), load_rgba(self.folder / "plain.png"))

    def test_damage_is_named_by_tile(self):
        tbc, tiz = packed.tbc(noise_tiles(2)), packed.tiz([RAMP, RAMP])
        for content, *said in (
                (tbc[:-1], "T101", "tile 1"), (tbc[:-1] + b"x", "T102", "tile 1"),
                (tbc[:8] + b"\7" + tbc[9:], "T102", "encoding is 7"),
                (tbc[:12] + struct.pack("<I", 65536) + tbc[16:], "F105", "65535"),
                (tiz.replace(b"TIL2", b"TIL3"), "T102", "TIL3"),
                (packed.tiz([RAMP, RAMP[:32]]), "T102", "tile 1", "64 x 64")):
            self.write("a.tiz", content)
            self.assert_faults(self.faults("convert", "a.tiz", "-o", "o/"), ("a.tiz", *said))

    def test_etc_pages_are_read_and_become_dxt_for_a_target(self):
        page = pvrz(pvr(ETC_BLOCK * 256, 64, 64, 6))
        self.write("mod/A0100.PVRZ", page)
        self.write("mod/MOS0001.PVRZ", page)
        self.write("mod/AR01.TIS", pvrz_tis([(0, 0, 0)]))
        self.write("mod/AR01.WED", plain_wed("AR01", 1, 1).to_bytes())
        self.write("mod/MAP.MOS", mb.mos_v2(64, 64, [(1, 0, 0, 64, 64, 0, 0)]))
        for name in ("A0100.PVRZ", "AR01.TIS", "MAP.MOS"):
            self.tisconv("convert", f"mod/{name}", "-o", "a.png")
            self.assert_pixels(load_rgba(self.folder / "a.png"), solid(64, 64, ETC_COLOR))
        self.assert_faults(self.faults("check", "mod", "--target", "ee", status=0),
                           ("T125", "AR01.TIS", "ETC"), ("T125", "MAP.MOS", "ETC"))
        self.tisconv("convert", "mod", "-o", "o", "--target", "ee")
        for name in ("A0100.PVRZ", "MOS1000.PVRZ"):
            self.assertGreater(psnr(read_pvrz(self.folder / "o" / name)[8, 8], ETC_COLOR), 45)

    def test_a_plt_and_a_search_map_are_named(self):
        self.write("A.PLT", b"PLT V1  " + struct.pack("<4I", 8, 0, 3, 2) + bytes(12))
        Image.new("P", (8, 6)).save(self.folder / "AR01SR.bmp")
        self.assertIn("PLT paper doll, 3 x 2", self.run_tool("tisconv", "info", "A.PLT").stdout)
        self.assertIn("search map, 8 x 6", self.run_tool("tisconv", "info", "AR01SR.bmp").stdout)
        self.assert_faults(self.faults("convert", "A.PLT", "-o", "a.png"), ("F104", "paper doll"))


class Colors(TisconvTest):
    def test_no_palette_of_a_tileset_has_a_green_that_gemrb_takes_for_a_hole(self):
        greens = np.array([(r, g, b, 255) for r in (0, 4, 5) for b in (0, 3, 5)
                           for g in (77, 78, 80, 200, 255)], np.uint8)
        tile = with_hole(greens[np.arange(4096) % len(greens)].reshape(64, 64, 4))
        self.write("a.png", tile)
        got = self.convert("a.png", "a.tis", "--to", "palette").tiles[0]

        def is_near_key(pixels):
            return (pixels[..., [0, 2]].max(axis=-1) <= 4) & (pixels[..., 1] >= 78)

        self.assertFalse(is_near_key(got).any())
        change = abs(got.astype(int) - tile).sum(axis=-1)
        self.assertEqual((change[~is_near_key(tile)].max(), change.max()), (0, 5))

    def test_the_loss_of_partial_alpha_is_named_unless_it_was_asked_for(self):
        self.write("a.png", solid(64, 64, (200, 10, 10, 180)))
        for flags in ((), ("--target", "ee")):
            self.assert_faults(self.faults("convert", "a.png", "-o", "a1.tis", *flags, status=0),
                               ("T142", "a1.tis"))
        for flags in (("--texture", "bc1"), ("--texture", "bc3"), ("--to", "palette")):
            self.convert("a.png", "a1.tis", *flags)
