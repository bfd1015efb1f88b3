"""Builds the packed files of tispack and tileconv without any of our C++."""

import io
import struct
import zlib

import numpy as np
from PIL import Image

from infinity_files import bc1_blocks, cut, palette_record

PALETTE, BC1, BC2, BC3, NOT_DEFLATED = 0, 1, 2, 3, 0x100


def jpeg(tile):
    """tispack's JPEGs have red and blue exchanged."""
    file = io.BytesIO()
    Image.fromarray(tile[..., 2::-1]).save(file, "JPEG", quality=90, subsampling=0, optimize=True)
    return file.getvalue()


def tispack_tile(tile, lossless=False):
    """A JPEG, with a mask if the tile has holes; or else its palette record."""
    if lossless:
        tag, data = b"TIL0", zlib.compress(palette_record(tile))
    elif tile[..., 3].all():
        tag, data = b"TIL2", jpeg(tile)
    else:
        mask = zlib.compress(bytes(768) + np.packbits(tile[..., 3] > 0).tobytes())
        tag, data = b"TIL1", struct.pack(">H", len(mask)) + mask + jpeg(tile)
    return struct.pack(">4sH", tag, len(data)) + data


def tiz(tiles, lossless=False):
    return struct.pack(">4sH2x", b"TIZ0", len(tiles)) + b"".join(
        tispack_tile(tile, lossless) for tile in tiles)


def moz(picture):
    return struct.pack(">4s2H", b"MOZ0", *picture.shape[1::-1]) + b"".join(
        map(tispack_tile, cut(picture)))


def blocks(tile, encoding):
    """Exact for a tile of `exact_noise`, also with holes."""
    padded = np.pad(tile, [(0, -side % 4) for side in tile.shape[:2]] + [(0, 0)], "edge")
    colors = np.frombuffer(bc1_blocks(padded), "<u8")
    if encoding == BC1:
        return colors.tobytes()
    shown = np.array([block[..., 3].ravel() > 0 for block in cut(padded, 4)], "u8")
    texel = np.arange(16, dtype="u8")
    # In BC3, the first two bytes make index 0 transparent and index 1 opaque.
    alphas = ((shown * 15 << 4 * texel).sum(axis=1) if encoding == BC2
              else (shown << 16 + 3 * texel).sum(axis=1) + np.uint64(0xFF00))
    return np.stack([alphas, colors], axis=1).astype("<u8").tobytes()


def tileconv_tiles(tiles, encoding):
    packed = b""
    for tile in tiles:
        codec = encoding & ~NOT_DEFLATED
        data = struct.pack("<2H", *tile.shape[1::-1]) + (
            palette_record(tile) if codec == PALETTE else blocks(tile, codec))
        data = data if encoding & NOT_DEFLATED else zlib.compress(data)
        packed += struct.pack("<I", len(data)) + data
    return packed


def tbc(tiles, encoding=BC1):
    return b"TBC V1.0" + struct.pack("<2I", encoding, len(tiles)) + tileconv_tiles(tiles, encoding)


def mbc(picture, encoding=BC1):
    return (b"MBC V1.0" + struct.pack("<3I", encoding, *picture.shape[1::-1])
            + tileconv_tiles(cut(picture), encoding))
