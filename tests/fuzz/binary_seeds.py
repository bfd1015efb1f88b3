"""Small files of each binary format, with most of its features."""

import struct
import zlib

import numpy as np

import archive_files
import infinity_files as ie
import mos_bam_files as mb
import packed_files as packed
import sprite_files as ase
from font_files import font, font_tables
from image_files import animation, encoded, gif, gif_frame, paletted_bmp, png, png_chunk, psd
from ktx2_files import ktx2
from support import noise, solid

PIXELS = noise(5, 4, 1)
PALETTE = [ie.KEY, (0, 0, 0), (200, 10, 10), (9, 9, 200, 128)]
TILE = solid(64, 64)
HOLED = np.vstack([solid(64, 32), solid(64, 32, (0, 0, 0, 0))])


def area():
    triangle = [(0, 0), (9, 0), (0, 9)]
    cells = [ie.Cell([0, 1], speed=5), ie.Cell([1], 2, 2), ie.Cell([0], 2), ie.Cell([2])]
    return ie.Wed([ie.Overlay("AREA", 2, cells), ie.Overlay("WATER", 1, [ie.Cell([0, 0])])],
                  [ie.Door("DOOR", [2], [triangle], [triangle])], [triangle]).to_bytes()


def palette_bam():
    indices = np.array([[0, 0, 0, 2], [1, 3, 0, 0]])
    frames = [mb.Frame(indices, (1, -2)), mb.Frame(indices[:, 1:], raw=True)]
    return mb.bam_v1(frames, [[0, 1, 0], [], [1]], PALETTE)


def files():
    return {"page.png": encoded(noise(16, 12, 1), "PNG"),
            "other.png": encoded(noise(8, 8, 2), "PNG"),
            "art/run_1.png": encoded(PIXELS, "PNG"), "art/run_2.png": encoded(PIXELS[::-1], "PNG"),
            "f.ttf": font(font_tables()), "layers.ase": layered_aseprite(),
            "AREA.TIS": ie.palette_tis([TILE, HOLED, TILE // 2 + 64]), "AREA.WED": area(),
            **ie.pvrz_tileset("WATER", [TILE], 1, 1),
            ie.page_name("INPUT", 0): ie.pvrz(np.hstack([TILE, HOLED])),
            "MOS0001.PVRZ": ie.pvrz(noise(16, 16, 3)), "SPRITE.BAM": palette_bam()}


def filtered(row_bytes, rows=5):
    """A row for each filter."""
    return b"".join(bytes([row % 5]) + np.random.RandomState(row).bytes(row_bytes)
                    for row in range(rows))


def pngs():
    return {"rgba.bin": png(9, 5, filtered(36)), "rgb.bin": png(7, 5, filtered(21), kind=2),
            "grey_alpha.bin": png(3, 5, filtered(6), kind=4),
            "one_bit.bin": png(13, 5, filtered(2), 1, 0),
            "indexed.bin": png(7, 5, filtered(2), 2, 3, PLTE=bytes(range(12)), tRNS=b"\0\x80"),
            "keyed.bin": png(2, 5, filtered(12), 16, 2, tRNS=bytes(6), tEXt=b"a\0b"),
            "interlaced.bin": png(2, 2, bytes(7), kind=0, interlaced=True),
            "deflated": encoded(solid(40, 30), "PNG")}


def apng():
    def control(number, x, side, disposal, blend):
        return struct.pack(">5I2H2B", number, side, side, x, 0, 1, 20, disposal, blend)
    still = png(3, 3, filtered(12, 3), acTL=struct.pack(">2I", 2, 3), fcTL=control(0, 0, 3, 1, 0))
    return (still[:-12] + png_chunk(b"fcTL", control(1, 1, 2, 2, 1))
            + png_chunk(b"fdAT", struct.pack(">I", 2) + zlib.compress(filtered(8, 2)))
            + still[-12:])


def layered_aseprite():
    return ase.aseprite(
        (6, 5),
        [ase.layer("group", kind=ase.GROUP, opacity=200), ase.layer("a", level=1),
         ase.layer("b", blend=3), ase.cel(1, PIXELS[:2, :2], x=-1), ase.user_data("step"),
         ase.cel(2, PIXELS[:1], raw=True, y=2, z=-1),
         ase.tags(("go", 0, 1, ase.PINGPONG, 2), ("stop", 1, 1)),
         ase.slice_chunk("hit", {0: (1, 1, 4, 4)}, (1, 1, 2, 2), (1, 2))],
        [ase.linked_cel(1, 0, x=1)], flags=3)


def aseprites():
    tiles = [np.zeros((2, 2), np.uint8), np.uint8([[1, 2], [2, 1]])]
    return {"layers.bin": layered_aseprite(),
            "tiles.bin": ase.aseprite((5, 4), [
                ase.palette([(9, 9, 9, 255)] * 3), ase.tileset(tiles),
                ase.layer("map", kind=ase.TILEMAP),
                ase.tilemap_cel(0, [[1, 1 | ase.FLIP_X], [0, 1 | ase.FLIP_DIAGONAL]])], depth=8),
            "grey.bin": ase.aseprite((3, 3), [
                ase.chunk(4, b"\1\0\0\1abc"), ase.layer("a", ase.VISIBLE | ase.BACKGROUND),
                ase.cel(0, PIXELS[..., :2])], depth=16)}


def infinity_seeds():
    records = ie.pvrz_tis([(0, 0, 0), ie.BLACK, (0, 64, 0)])
    bif, locators = archive_files.plain_bif({"A.BMP": records[24:], "A.TIS": records})
    blocks = [(1, 0, 0, 8, 4, 0, 0), (1, 3, 5, 4, 4, 4, 2)]
    mos = mb.mos_v1(solid(5, 3))
    return {
        "tileset": {"palette.bin": ie.palette_tis([HOLED]), "records.bin": records,
                    "bc1.bin": ie.pvrz(noise(8, 8, 1)),
                    "bc3.bin": ie.pvrz(ie.pvr(bytes(range(64)), 7, 5, ie.BC3)),
                    "bare": records[24:]},
        "packed": {"records.bin": packed.tiz([HOLED], lossless=True),
                   "jpeg.bin": packed.tiz([TILE, HOLED]), "moz.bin": packed.moz(PIXELS),
                   "tbc.bin": packed.tbc([TILE, HOLED]),
                   "raw_mbc": packed.mbc(PIXELS, packed.PALETTE | packed.NOT_DEFLATED),
                   **{f"mbc{codec}.bin": packed.mbc(PIXELS, codec | packed.NOT_DEFLATED)
                      for codec in (packed.BC1, packed.BC2, packed.BC3)},
                   **{f"etc{kind}.bin": ie.pvrz(ie.pvr(bytes(range(64)), 7, 5, kind))
                      for kind in (6, 23, 24)}},
        "wed": {"area.bin": area()},
        "archive": {"key.bin": archive_files.key({"data\\a.bif": locators}),
                    **{f"{kind}.bin": wrap(bif) for kind, wrap in archive_files.KINDS.items()}},
        "mos_bam": {"mos.bin": mos, "mosc.bin": mb.compressed(mos),
                    "mos_v2.bin": mb.mos_v2(9, 7, blocks), "bam.bin": palette_bam(),
                    "bamc.bin": mb.compressed(palette_bam()),
                    "bam_v2.bin": mb.bam_v2([(8, 6, 1, 2, 0, 2), (4, 4, 0, 0, 1, 1)], [(2, 0)],
                                            blocks)}}


def seeds():
    return {
        **infinity_seeds(), "png": pngs(), "aseprite": aseprites(),
        "animation": {
            "gif.bin": gif((3, 2), gif_frame(0, [[0, 1], [2, 3]], 2, interlaced=True),
                           gif_frame(1, [[1, 1]], 3), gif_frame(0, [[2]], 1)),
            "lzw.bin": animation("GIF", [PIXELS // 128 * 255, solid(5, 4)], loop=2, duration=50),
            "webp.bin": animation("WEBP", [PIXELS, solid(5, 4)], lossless=True),
            "apng.bin": apng(), "bam": palette_bam()},
        "ktx2": {"bc1.bin": ktx2(133, 5, 4, [bytes(range(16)), bytes(8)]),
                 "bc3.bin": ktx2(138, 4, 4, [bytes(range(16))]),
                 "bc7.bin": ktx2(146, 8, 3, [bytes(range(64, 96)), bytes(16)], zstd=True),
                 "astc.bin": ktx2(166, 6, 6, [b"\xfc\xfd" + b"\xff" * 14])},
        "font": {"truetype.bin": font(font_tables())},
        "psd": {"raw.bin": psd(PIXELS), "packed.bin": psd(PIXELS // 128 * 255, packed=True),
                "deep_grey.bin": psd(PIXELS[..., :2].astype("u2") * 257, mode=1),
                "indexed.bin": psd(PIXELS[..., :1], mode=2, palette=bytes(range(256)) * 3,
                                   resources={1057: b"\0\0\0\1\1", 1047: b"\0\1"})},
        "image": {"bmp.bin": encoded(PIXELS, "BMP", "RGB"),
                  "one_bit.bin": encoded(PIXELS, "BMP", "1"),
                  "tga.bin": encoded(PIXELS, "TGA", compression="tga_rle"),
                  "indexed_tga": encoded(PIXELS, "TGA", "P"),
                  "indexed_bmp": encoded(PIXELS, "BMP", "P"),
                  "rle.bin": paletted_bmp((4, 2), 8, PALETTE[1:3],
                                          bytes([0, 3, 1, 0, 1, 0, 0, 2, 0, 1, 1, 1, 0, 1]), 1),
                  "webp.bin": encoded(PIXELS, "WEBP"),
                  "exif.bin": encoded(PIXELS, "JPEG", "RGB", exif=b"Exif\0\0II*\0" + struct.pack(
                      "<I3H3I", 8, 1, 0x112, 3, 1, 6, 0)),
                  "gif.bin": gif((2, 2), gif_frame(0, [[0, 1], [2, 3]], 1)),
                  "jpeg.bin": encoded(PIXELS, "JPEG", "RGB", optimize=True),
                  "progressive.bin": encoded(PIXELS, "JPEG", "RGB", progressive=True)},
        "flare_heights": {"grey.bin": png(4, 2, bytes([0, 1, 2, 3, 4] * 2), kind=0),
                          "deep.bin": png(2, 1, bytes([0, 0, 1, 0, 2]), 16, 0)}}
