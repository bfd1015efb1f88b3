"""Writes other tools' sprite files from their specifications, and what the tests of them share."""

import struct
import zlib

import numpy as np

from support import ToolTest

VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64
IMAGE, GROUP, TILEMAP = range(3)
FORWARD, REVERSE, PINGPONG, PINGPONG_REVERSE = range(4)
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def _text(text):
    return struct.pack("<H", len(text.encode())) + text.encode()


def chunk(kind, body):
    return struct.pack("<IH", len(body) + 6, kind) + body


def layer(name, flags=VISIBLE, kind=IMAGE, level=0, blend=0, opacity=255):
    return chunk(0x2004, struct.pack("<HHH4xHB3x", flags, kind, level, blend, opacity) + _text(name)
                 + (struct.pack("<I", 0) if kind == TILEMAP else b""))


def _cel(index, kind, body, x=0, y=0, opacity=255, z=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", index, x, y, opacity, kind, z) + body)


def cel(index, pixels, raw=False, **placing):
    pixels = np.asarray(pixels, np.uint8)
    data = pixels.tobytes() if raw else zlib.compress(pixels.tobytes())
    return _cel(index, 0 if raw else 2, struct.pack("<HH", *pixels.shape[1::-1]) + data, **placing)


def linked_cel(index, frame, **placing):
    return _cel(index, 1, struct.pack("<H", frame), **placing)


def tilemap_cel(index, values, **placing):
    values = np.asarray(values, "<u4")
    head = struct.pack("<HHH4I10x", *values.shape[::-1], 32, FLIP_DIAGONAL - 1, FLIP_X, FLIP_Y,
                       FLIP_DIAGONAL)
    return _cel(index, 3, head + zlib.compress(values.tobytes()), **placing)


def tileset(tiles, embedded=True):
    data = zlib.compress(np.concatenate(tiles).tobytes())
    head = struct.pack("<IIIHH16x", 0, 6 if embedded else 5, len(tiles), *tiles[0].shape[1::-1])
    return chunk(0x2023, head + _text("tiles")
                 + (struct.pack("<I", len(data)) + data if embedded else bytes(8)))


def palette(colors, first=0):
    return chunk(0x2019, struct.pack("<III8x", 256, first, first + len(colors) - 1)
                 + b"".join(struct.pack("<H4B", 0, *color) for color in colors))


def tags(*entries):
    """Each is a name, the first and last frame, and maybe a direction and a repeat."""
    def one(name, first, last, direction=FORWARD, repeat=0):
        return struct.pack("<HHBH10x", first, last, direction, repeat) + _text(name)
    return chunk(0x2018, struct.pack("<H8x", len(entries)) + b"".join(one(*e) for e in entries))


def slice_chunk(name, bounds_by_frame, centre=(), pivot=()):
    keys = b"".join(struct.pack(f"<{5 + len(centre) + len(pivot)}i", frame, *box, *centre, *pivot)
                    for frame, box in bounds_by_frame.items())
    flags = bool(centre) + 2 * bool(pivot)
    return chunk(0x2022, struct.pack("<II4x", len(bounds_by_frame), flags) + _text(name) + keys)


def user_data(text=None):
    return chunk(0x2020, struct.pack("<I", 1) + _text(text) if text else bytes(4))


def aseprite(size, *frames, depth=32, durations=None, flags=1, clear_index=0, aspect=(1, 1)):
    """Each frame is a list of chunks."""
    body = b""
    for chunks, duration in zip(frames, durations or [100] * len(frames)):
        data = b"".join(chunks)
        body += struct.pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), duration,
                            len(chunks)) + data
    return struct.pack("<IHHHHHIH8xB3xH2B92x", len(body) + 128, 0xA5E0, len(frames), *size, depth,
                       flags, 100, clear_index, 0, *aspect) + body


def box(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


def packer_frame(x, y, w, h, at=(0, 0), canvas=None, **more):
    width, height = canvas or (w, h)
    return {"frame": box(x, y, w, h), "rotated": False, "trimmed": bool(canvas),
            "spriteSourceSize": box(*at, w, h), "sourceSize": {"w": width, "h": height}, **more}


class ImportTest(ToolTest):
    def take(self, name, content, *flags):
        """Imports a file, which must give no warning."""
        return self.pack(self.write(name, content).relative_to(self.folder), "--strict", *flags)

    def faults(self, name, content, *flags, status=1):
        path = self.write(name, content).relative_to(self.folder)
        return self.diagnostics("pack", path, "-o", "out/a", *flags, status=status)

    def take_warned(self, name, content, *expected, flags=()):
        self.assert_faults(self.faults(name, content, *flags, status=0), *expected)
        return self.pack(name, *flags)

    def markers(self, atlas, clip):
        return [(each["name"], each["frame"]) for each in atlas.clips[clip].get("markers", [])]

    def playback(self, atlas, clip):
        entry = atlas.clips[clip]
        return entry.get("mode", "loop"), entry.get("reverse", False), entry.get("repeat", 0)
