"""Builds and reads MOS and BAM files without any of our C++. Pictures are as in infinity_files."""

import itertools
import struct
import zlib
from dataclasses import dataclass

import numpy as np

from infinity_files import KEY, find_in_any_case, palette_record, read_pvrz


def compressed(data):
    """The MOSC or BAMC of a V1."""
    return data[:3] + b"CV1  " + struct.pack("<I", len(data)) + zlib.compress(data)


def inflated(data):
    return zlib.decompress(data[12:]) if data[3:4] == b"C" else data


def _packed(layout, rows):
    return b"".join(struct.pack(layout, *row) for row in rows)


def _table(layout, data, offset, count):
    return list(struct.iter_unpack(layout, data[offset:offset + count * struct.calcsize(layout)]))


def _colors(palette):
    return np.frombuffer(palette.ljust(1024, b"\0"), np.uint8).reshape(256, 4)[:, [2, 1, 0, 3]]


def _drawn(path, blocks, width, height, pages):
    canvas = np.zeros((height, width, 4), np.uint8)
    for page, u, v, w, h, x, y in blocks:
        if page not in pages:
            pages[page] = read_pvrz(find_in_any_case(path.parent, f"MOS{page:04}.PVRZ"))
        assert u + w <= pages[page].shape[1] and v + h <= pages[page].shape[0], (page, u, v)
        canvas[y:y + h, x:x + w] = pages[page][v:v + h, u:u + w]
    return canvas


def mos_v1(picture, spare_columns=0):
    height, width, _ = picture.shape
    columns, rows = -(-width // 64) + spare_columns, -(-height // 64)
    records = [palette_record(picture[64 * y:, 64 * x:][:64, :64])
               for y in range(rows) for x in range(columns)]
    offsets = itertools.accumulate([0] + [len(record) - 1024 for record in records[:-1]])
    return b"".join([b"MOS V1  ", struct.pack("<4H2I", width, height, columns, rows, 64, 24),
                     *(record[:1024] for record in records), _packed("<I", zip(offsets)),
                     *(record[1024:] for record in records)])


def mos_v2(width, height, blocks):
    """A block is (page, u, v, width, height, x, y)."""
    return b"MOS V2  " + struct.pack("<4I", width, height, len(blocks), 24) + _packed("<7I", blocks)


class Mos:
    def __init__(self, path):
        self.signature, data = path.read_bytes()[:6].decode(), inflated(path.read_bytes())
        self.blocks, self.pages = [], {}
        if self.signature == "MOS V2":
            width, height, count, at = struct.unpack_from("<4I", data, 8)
            self.blocks = _table("<7I", data, at, count)
            self.picture = _drawn(path, self.blocks, width, height, self.pages)
            return
        width, height, columns, rows, side, at = struct.unpack_from("<4H2I", data, 8)
        count = columns * rows
        self.picture = np.zeros((height, width, 4), np.uint8)
        for i, (offset,) in enumerate(_table("<I", data, at + 1024 * count, count)):
            colors = _colors(data[at + 1024 * i:][:1024])
            colors[:, 3] = 255
            colors[(colors[:, :3] == KEY).all(axis=1)] = 0
            block = self.picture[i // columns * side:, i % columns * side:][:side, :side]
            indices = np.frombuffer(data, np.uint8, block.size // 4, at + 1028 * count + offset)
            block[:] = colors[indices].reshape(block.shape)


@dataclass
class Frame:
    """For `bam_v1`. `data` overrides the stored bytes."""

    indices: np.ndarray
    center: tuple = (0, 0)
    raw: bool = False
    data: bytes | None = None


def _coded(indices, run_index):
    data = b""
    for index, run in itertools.groupby(indices.ravel().tolist()):
        count = len(list(run))
        if index != run_index:
            data += bytes([index] * count)
            continue
        data += b"".join(bytes([index, min(left, 256) - 1]) for left in range(count, 0, -256))
    return data


def bam_v1(frames, cycles, palette, run_index=0):
    """`palette` is up to 256 of (r, g, b) or (r, g, b, spare), and is stored that short."""
    palette_at = 24 + 12 * len(frames) + 4 * len(cycles)
    lookup_at, lookup = palette_at + 4 * len(palette), sum(cycles, [])
    entries, data = [], b""
    for frame in frames:
        entries.append((*frame.indices.shape[::-1], *frame.center,
                        lookup_at + 2 * len(lookup) + len(data) | frame.raw << 31))
        data += frame.data if frame.data is not None else (
            frame.indices.astype(np.uint8).tobytes() if frame.raw
            else _coded(frame.indices, run_index))
    starts = itertools.accumulate([0, *map(len, cycles)])
    return b"".join([
        b"BAM V1  ",
        struct.pack("<H2B3I", len(frames), len(cycles), run_index, 24, palette_at, lookup_at),
        _packed("<2H2hI", entries), _packed("<2H", zip(map(len, cycles), starts)),
        _packed("4B", [(*color[2::-1], *(color[3:] or [0])) for color in palette]),
        _packed("<H", zip(lookup)), data])


def bam_v2(frames, cycles, blocks):
    """A frame is (width, height, x, y, first block, blocks), and a cycle (count, first frame)."""
    cycles_at = 32 + 12 * len(frames)
    return b"".join([b"BAM V2  ", struct.pack("<6I", len(frames), len(cycles), len(blocks), 32,
                                              cycles_at, cycles_at + 4 * len(cycles)),
                     _packed("<2H2h2H", frames), _packed("<2H", cycles), _packed("<7I", blocks)])


class Bam:
    """`pictures`, `centers` and `cycles`; of a V1 also `indices`, `palette` and `run_index`."""

    def __init__(self, path):
        self.signature, data = path.read_bytes()[:6].decode(), inflated(path.read_bytes())
        self.pages = {}
        frames = self._read_v2(path, data) if self.signature == "BAM V2" else self._read_v1(data)
        self.centers = [frame[2:4] for frame in frames]
        self.cycles = [[number if number < len(frames) else None for number in cycle]
                       for cycle in self.cycles]

    def played(self):
        """For each cycle, what it shows."""
        return [[(self.centers[i], self.pictures[i].shape, self.pictures[i].tobytes())
                 for i in cycle] for cycle in self.cycles]

    def _read_v2(self, path, data):
        count, cycles, blocks, frames_at, cycles_at, blocks_at = struct.unpack_from("<6I", data, 8)
        frames = _table("<2H2h2H", data, frames_at, count)
        self.blocks = _table("<7I", data, blocks_at, blocks)
        self.pictures = [_drawn(path, self.blocks[first:first + used], width, height, self.pages)
                         for width, height, _, _, first, used in frames]
        self.cycles = [range(first, first + length)
                       for length, first in _table("<2H", data, cycles_at, cycles)]
        return frames

    def _read_v1(self, data):
        count, cycles, self.run_index, frames_at, palette_at, lookup_at = struct.unpack_from(
            "<H2B3I", data, 8)
        frames = _table("<2H2hI", data, frames_at, count)
        sections = [frames_at, lookup_at, *(frame[4] & 0x7FFFFFFF for frame in frames)]
        end = min([palette_at + 1024, *(at for at in sections if at > palette_at)])
        self.palette = _colors(data[palette_at:end])
        colors = self.palette.copy()
        colors[colors[:, 3] == 0, 3] = 255
        clear = int((colors[:, :3] == KEY).all(axis=1).argmax())
        colors[clear] = 0
        self.indices = [np.frombuffer(self._pixels(data, place, w * h).ljust(w * h, bytes([clear])),
                                      np.uint8).reshape(h, w) for w, h, _, _, place in frames]
        self.pictures = [colors[indices] for indices in self.indices]
        self.cycles = [[number for number, in _table("<H", data, lookup_at + 2 * first, length)]
                       for length, first in _table("<2H", data, frames_at + 12 * count, cycles)]
        return frames

    def _pixels(self, data, place, count):
        at = place & 0x7FFFFFFF
        if place >> 31:
            return data[at:at + count]
        pixels = bytearray()
        while len(pixels) < count and at < len(data):
            is_run = data[at] == self.run_index and at + 1 < len(data)
            pixels += data[at:at + 1] * (data[at + 1] + 1 if is_run else 1)
            at += 1 + is_run
        return bytes(pixels[:count])
