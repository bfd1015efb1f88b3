"""Builds pictures and animations, also of the kinds that Pillow will not write."""

import io
import itertools
import struct
import zlib

from PIL import Image

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
# The layer section of a PSD, with one empty grey layer.
ONE_LAYER = struct.pack(">Ih16xH2xI8sB9x", 44, -1, 1, 2, b"8BIMnorm", 255)


def encoded(pixels, kind, mode="RGBA", **options):
    image = Image.fromarray(pixels)
    image = image.convert("RGB").quantize(64) if mode == "P" else image.convert(mode)
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def animation(kind, frames, **options):
    images = [each if isinstance(each, Image.Image) else Image.fromarray(each) for each in frames]
    file = io.BytesIO()
    images[0].save(file, kind, save_all=True, append_images=images[1:], **options)
    return file.getvalue()


def gif_frame(x, rows, disposal, delay=5, interlaced=False):
    """Each index follows a clear code, so that all codes have 8 bits. Index 3 is transparent."""
    codes = bytes(code for row in rows for index in row for code in (128, index)) + b"\x81"
    return (struct.pack("<3sBHBx", b"!\xf9\4", disposal << 2 | 1, delay, 3)
            + struct.pack("<c4H3B", b",", x, 0, len(rows[0]), len(rows), 0x40 * interlaced, 7,
                          len(codes)) + codes + b"\0")


def gif(size, *frames):
    colors = b"".join(bytes(color[:3]) for color in (RED, GREEN, BLUE, CLEAR))
    return struct.pack("<6s2H3B", b"GIF89a", *size, 0x81, 0, 0) + colors + b"".join(frames) + b";"


def pack_bits(row):
    runs = [(value, len(list(run))) for value, run in itertools.groupby(row)]
    if len(runs) == len(row):
        return bytes([len(row) - 1]) + row
    return b"".join(bytes([(1 - length) % 256, value]) for value, length in runs)


def psd(pixels, packed=False, mode=3, palette=b"", resources=None, layers=ONE_LAYER):
    """A document with only its merged picture, of 8 or 16 bits, raw or in PackBits. By default
    its count of layers is negative, which marks an extra channel as transparency."""
    def section(body):
        return struct.pack(">I", len(body)) + body

    height, width, channels = pixels.shape
    rows = [row.astype(f">u{pixels.itemsize}").tobytes()
            for plane in pixels.transpose(2, 0, 1) for row in plane]
    if packed:
        rows = [pack_bits(row) for row in rows]
        rows = [struct.pack(">H", len(row)) for row in rows] + rows
    blocks = b"".join(struct.pack(">4sH2x", b"8BIM", number) + section(body) + bytes(len(body) % 2)
                      for number, body in (resources or {}).items())
    return (struct.pack(">4sH6xHIIHH", b"8BPS", 1, channels, height, width, 8 * pixels.itemsize,
                        mode)
            + section(palette) + section(blocks) + section(layers) + struct.pack(">H", packed)
            + b"".join(rows))


def paletted_bmp(size, bits, colors, data, compression=0, os2=False, gap=0):
    header = (struct.pack("<I4H", 12, *size, 1, bits) if os2 else
              struct.pack("<I2i2H2I8xI4x", 40, *size, 1, bits, compression, len(data), len(colors)))
    header += b"".join(bytes(color[2::-1]) + bytes(not os2) for color in colors) + bytes(gap)
    start = 14 + len(header)
    return struct.pack("<2sI4xI", b"BM", start + len(data), start) + header + data


def png_chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png(width, height, rows, depth=8, kind=6, interlaced=False, **chunks):
    """`rows` are the filtered bytes, and `chunks` stand before them."""
    header = struct.pack(">2I5B", width, height, depth, kind, 0, 0, interlaced)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        png_chunk(name.encode(), body) for name, body in
        {"IHDR": header, **chunks, "IDAT": zlib.compress(rows), "IEND": b""}.items())
