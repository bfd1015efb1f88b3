"""Builds a small TrueType font from the specification."""

import itertools
import struct


def outline(*points):
    """A glyph of one contour. A point is x, y and whether it lies on the curve."""
    xs, ys, flags = zip(*points)

    def steps(values):
        return b"".join(struct.pack(">h", b - a) for a, b in zip((0, *values), values))

    return (struct.pack(">5h2H", 1, min(xs), min(ys), max(xs), max(ys), len(points) - 1, 0)
            + bytes(flags) + steps(xs) + steps(ys))


def composite(*glyphs):
    """Other glyphs, on top of each other."""
    return struct.pack(">5h", -1, 0, 0, 600, 700) + b"".join(
        struct.pack(">2H2h", 3 | 32 * (i + 1 < len(glyphs)), glyph, 0, 0)
        for i, glyph in enumerate(glyphs))


TRIANGLE = outline((0, 0, 1), (300, 700, 1), (600, 0, 1))
BOWL = outline((0, 700, 1), (600, 700, 1), (600, 0, 0), (0, 0, 0))


def font_tables(glyphs=(TRIANGLE, BOWL, composite(1, 2))):
    """The glyphs are those of A, B and so on, and are numbered from 1. A and B are kerned."""
    data = [b""] + [glyph + bytes(len(glyph) % 2) for glyph in glyphs]
    return {
        "cmap": struct.pack(">4HI", 0, 1, 3, 1, 12) + struct.pack(
            ">12H2h2H", 4, 32, 0, 4, 4, 1, 0, 64 + len(glyphs), 0xFFFF, 0, 65, 0xFFFF,
            -64, 1, 0, 0),
        "glyf": b"".join(data),
        "head": struct.pack(">4I2H16x4h2H3h", 1 << 16, 0, 0, 0x5F0F3CF5, 0, 1000, 0, 0, 600, 700,
                            0, 8, 2, 0, 0),
        "hhea": struct.pack(">I3h24xH", 1 << 16, 800, -200, 0, len(data)),
        "hmtx": struct.pack(">Hh", 650, 0) * len(data),
        "kern": struct.pack(">11Hh", 0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, -120),
        "loca": b"".join(struct.pack(">H", at // 2)
                         for at in itertools.accumulate([0, *map(len, data)])),
        "maxp": struct.pack(">I14H", 1 << 16, len(data), 16, 4, 16, 4, 2, 0, 0, 0, 0, 0, 0, 4, 4)}


def font(tables):
    """With the right checksums."""
    start, directory, body = 12 + 16 * len(tables), b"", b""
    for tag, table in tables.items():
        padded = table + bytes(-len(table) % 4)
        checksum = sum(word for word, in struct.iter_unpack(">I", padded)) % 2**32
        directory += struct.pack(">4s3I", tag.encode(), checksum, start + len(body), len(table))
        body += padded
    return struct.pack(">IH6x", 1 << 16, len(tables)) + directory + body
