"""Builds pictures and animations, also of the kinds that Pillow will not write."""

import io
import struct
import zlib

from PIL import Image

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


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


def psd(pixels, packed=False):
    """A document with only its merged picture, raw or in PackBits runs of literals."""
    height, width, channels = pixels.shape
    rows = [row.tobytes() for plane in pixels.transpose(2, 0, 1) for row in plane]
    if packed:
        rows = [struct.pack(">H", width + 1) * len(rows)] + [bytes([width - 1]) + r for r in rows]
    return struct.pack(">4sH6xHIIHH12xH", b"8BPS", 1, channels, height, width, 8, 3,
                       packed) + b"".join(rows)


def png_chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png(width, height, rows, depth=8, kind=6, interlaced=False, **chunks):
    """`rows` are the filtered bytes, and `chunks` stand before them."""
    header = struct.pack(">2I5B", width, height, depth, kind, 0, 0, interlaced)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        png_chunk(name.encode(), body) for name, body in
        {"IHDR": header, **chunks, "IDAT": zlib.compress(rows), "IEND": b""}.items())
