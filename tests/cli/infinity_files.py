"""Builds and reads the Infinity Engine's TIS, PVRZ and WED files without any of our C++.

Pictures are uint8 arrays of (height, width, 4), with straight alpha; a hole is (0, 0, 0, 0).
"""

import struct
import zlib
from dataclasses import dataclass, field

import numpy as np

KEY = (0, 255, 0)
BLACK = (-1, 0, 0)  # The record of an opaque black tile.
BC1, BC3 = 7, 11  # PVR's pixel formats.
NO_TILE = 0xFFFF


# Pictures


def cut(picture, side=64):
    """Its tiles, row by row."""
    return [picture[y:y + side, x:x + side]
            for y in range(0, picture.shape[0], side) for x in range(0, picture.shape[1], side)]


def join(tiles, columns):
    """The reverse of `cut`."""
    return np.vstack([np.hstack(tiles[i:i + columns]) for i in range(0, len(tiles), columns)])


def enlarged(picture, factor):
    return picture.repeat(factor, axis=0).repeat(factor, axis=1)


def exact_noise(width, height, seed):
    """Opaque noise that both kinds of TIS hold without loss: 200 colours, two in each block."""
    random = np.random.RandomState(seed)
    colors = _widened(random.choice(np.arange(0x0800, 0x10000), 200, replace=False))
    pairs = enlarged(random.randint(0, 100, (height // 4, width // 4)), 4)
    return colors[2 * pairs + random.randint(0, 2, (height, width))].astype(np.uint8)


# PVRZ


def _widened(packed):
    red, green, blue = packed >> 11, packed >> 5 & 63, packed & 31
    return np.stack([red * 33 // 4, green * 65 // 16, blue * 33 // 4, packed * 0 + 255], axis=-1)


def bc1_blocks(picture):
    """Exact where a block has holes and at most two colours of 16 bits; crude elsewhere."""
    height, width, _ = picture.shape
    texels = picture.reshape(height // 4, 4, width // 4, 4, 4).swapaxes(1, 2).reshape(-1, 16, 4)
    red, green, blue, alpha = np.moveaxis(texels.astype(np.int32), -1, 0)
    packed, holes = red >> 3 << 11 | green >> 2 << 5 | blue >> 3, alpha < 128
    high = np.where(holes, 0, packed).max(axis=1)
    low = np.where(holes, high[:, None], packed).min(axis=1)
    codes = np.where(holes, 3, packed != low[:, None]).astype(np.int64)
    indices = (codes << 2 * np.arange(16)).sum(axis=1)
    return np.stack([low | high.astype(np.int64) << 16, indices], axis=1).astype("<u4").tobytes()


def pvr(blocks, width, height, pixel_format=BC1):
    return b"PVR\3" + struct.pack("<IQ9I", 0, pixel_format, 0, 0, height, width,
                                  1, 1, 1, 1, 0) + blocks


def pvrz(texture, declared=None):
    """`texture` is a picture, or what `pvr` gives. `declared` overrides the stated length."""
    if isinstance(texture, np.ndarray):
        texture = pvr(bc1_blocks(texture), texture.shape[1], texture.shape[0])
    return struct.pack("<I", len(texture) if declared is None else declared) + zlib.compress(
        texture, 1)


def _fields(words, bits):
    return words[:, None] >> bits * np.arange(16) & (1 << bits) - 1


def _colors(words, may_have_holes):
    """The 16 texels of each colour block, given as its two 32-bit words."""
    first, second = words[:, 0] & 0xFFFF, words[:, 0] >> 16
    a, b = _widened(first), _widened(second)
    choices = np.stack([a, b, (2 * a + b) // 3, (a + 2 * b) // 3], axis=1)
    if may_have_holes:
        holed = first <= second
        choices[holed, 2], choices[holed, 3] = (a + b)[holed] // 2, 0
    return np.take_along_axis(choices.astype(np.uint8), _fields(words[:, 1], 2)[..., None], axis=1)


def _alphas(words):
    a, b = words[:, :1] & 255, words[:, :1] >> 8 & 255
    k = _fields(words[:, 0] >> 16 | words[:, 1] << 16, 3)
    return np.select([k == 0, k == 1, a > b, k == 6, k == 7],
                     [a, b, ((8 - k) * a + (k - 1) * b) // 7, 0, 255],
                     ((6 - k) * a + (k - 1) * b) // 5)


def read_pvrz(path):
    """The picture. Asserts what the games need of the header."""
    data = path.read_bytes()
    texture = zlib.decompress(data[4:])
    assert struct.unpack_from("<I", data) == (len(texture),), "the declared length is wrong"
    assert texture[:4] == b"PVR\3"
    pixel_format, height, width, *counts, skipped = struct.unpack_from("<Q8x7I", texture, 8)
    assert pixel_format in (BC1, BC3) and counts == [1] * 4, (pixel_format, counts)
    rows, columns, length = -(-height // 4), -(-width // 4), 2 if pixel_format == BC1 else 4
    words = np.frombuffer(texture, "<u4", rows * columns * length, 52 + skipped)
    words = words.astype(np.int64).reshape(-1, length)
    texels = _colors(words[:, -2:], pixel_format == BC1)
    if pixel_format == BC3:
        texels[..., 3] = _alphas(words)
    picture = texels.reshape(rows, columns, 4, 4, 4).swapaxes(1, 2).reshape(4 * rows, -1, 4)
    return picture[:height, :width]


# TIS


def tis_header(count, record_bytes, size_field):
    return b"TIS V1  " + struct.pack("<4I", count, record_bytes, 24, size_field)


def palette_record(tile):
    """Requires at most 256 colours, a hole counting as one."""
    red, green, blue, alpha = tile.reshape(-1, 4).astype(np.int32).T
    colors, indices = np.unique(np.where(alpha < 128, -1, red << 16 | green << 8 | blue),
                                return_inverse=True)
    palette = np.zeros(256, "<u4")
    palette[:len(colors)] = np.where(colors < 0, 0x00FF00, colors)
    return palette.tobytes() + indices.astype(np.uint8).tobytes()


def palette_tis(tiles, size_field=None):
    """Without its first 24 bytes, it is what an archive holds."""
    side = len(tiles[0])
    header = tis_header(len(tiles), 1024 + side * side, side if size_field is None else size_field)
    return header + b"".join(map(palette_record, tiles))


def pvrz_tis(records, size_field=64):
    """Each record is (page, u, v)."""
    return tis_header(len(records), 12, size_field) + np.array(records, "<i4").tobytes()


def page_name(tileset, page):
    return f"{tileset[0]}{tileset[2:]}{page:02}.PVRZ"


def pvrz_tileset(name, tiles, columns=4, rows=4):
    """The files by name: NAME.TIS, and pages of tiles in their order with no borders."""
    side, a_page = len(tiles[0]), columns * rows
    records = [(i // a_page, i % columns * side, i % a_page // columns * side)
               for i in range(len(tiles))]
    files = {f"{name}.TIS": pvrz_tis(records, side)}
    padded = list(tiles) + [np.zeros_like(tiles[0])] * (-len(tiles) % a_page)
    for page in range(len(padded) // a_page):
        files[page_name(name, page)] = pvrz(join(padded[page * a_page:][:a_page], columns))
    return files


def find_in_any_case(folder, name):
    (path,) = (path for path in folder.iterdir() if path.name.lower() == name.lower())
    return path


class Tis:
    """A TIS that has a header. `records` and `pages` are those of the PVRZ kind."""

    def __init__(self, path):
        data = path.read_bytes()
        assert data[:8].replace(b"\0", b" ") == b"TIS V1  "
        count, length, start, self.side = struct.unpack_from("<4I", data, 8)
        body = np.frombuffer(data, np.uint8, count * length, start).reshape(count, length)
        self.kind = "pvrz" if length == 12 else "palette"
        self.records, self.pages = [], {}
        if self.kind == "palette":
            self.tiles = [self._palette_tile(record) for record in body]
            return
        self.records = list(struct.iter_unpack("<3i", body.tobytes()))
        self.pages = {page: read_pvrz(find_in_any_case(path.parent, page_name(path.stem, page)))
                      for page in {page for page, _, _ in self.records} - {-1}}
        self.tiles = [self._paged_tile(*record) for record in self.records]

    def _palette_tile(self, record):
        colors = np.full((256, 4), 255, np.uint8)
        colors[:, :3] = record[:1024].reshape(256, 4)[:, 2::-1]
        if tuple(colors[0, :3]) == KEY:
            colors[0] = 0
        return colors[record[1024:].reshape(self.side, self.side)]

    def _paged_tile(self, page, u, v):
        if page == -1:
            return np.full((self.side, self.side, 4), (0, 0, 0, 255), np.uint8)
        tile = self.pages[page][v:v + self.side, u:u + self.side]
        assert min(u, v) >= 0 and tile.shape[:2] == (self.side, self.side), (page, u, v)
        return tile


# WED


@dataclass
class Cell:
    frames: list
    secondary: int | None = None
    overlay_mask: int = 0  # Bit k shows overlay k.
    speed: int = 0


@dataclass
class Overlay:
    tileset: str
    columns: int
    cells: list
    flags: int = 0


@dataclass
class Door:
    name: str
    cells: list
    open: list = field(default_factory=list)  # Polygons, each a list of (x, y).
    closed: list = field(default_factory=list)


@dataclass
class Wed:
    overlays: list
    doors: list = field(default_factory=list)
    walls: list = field(default_factory=list)

    @property
    def base(self):
        return self.overlays[0]

    def picture(self, tiles, frame=0, closed=False):
        """The base with no liquids, its doors all open or all closed."""
        shut = {cell for door in self.doors for cell in door.cells} if closed else set()
        numbers = [cell.secondary if index in shut and cell.secondary is not None
                   else cell.frames[frame % len(cell.frames)]
                   for index, cell in enumerate(self.base.cells)]
        return join([tiles[number] for number in numbers], self.base.columns)

    def to_bytes(self):
        """Each table is appended before the one that points to it. There are no wall groups."""
        data, vertices = bytearray(32), []

        def append(layout, rows):
            offset = len(data)
            data.extend(b"".join(struct.pack(layout, *row) for row in rows))
            return offset

        def append_polygons(polygons, flags):
            rows = []
            for polygon in polygons:
                xs, ys = zip(*polygon)
                rows.append((len(vertices), len(xs), flags, min(xs), max(xs), min(ys), max(ys)))
                vertices.extend(polygon)
            return append("<2IBx4h", rows)

        overlays = []
        for overlay in self.overlays:
            lookup, cells = [], []
            for cell in overlay.cells:
                cells.append((len(lookup), len(cell.frames),
                              NO_TILE if cell.secondary is None else cell.secondary,
                              cell.overlay_mask, cell.speed))
                lookup += cell.frames
            overlays.append((overlay.columns, len(cells) // max(overlay.columns, 1),
                             overlay.tileset.encode(), overlay.flags, append("<3H2B2x", cells),
                             append("<H", zip(lookup))))
        walls_at = append_polygons(self.walls, 0x01)
        doors, door_cells = [], []
        for door in self.doors:
            doors.append((door.name.encode(), 1, len(door_cells), len(door.cells), len(door.open),
                          len(door.closed), append_polygons(door.open, 0x81),
                          append_polygons(door.closed, 0x81)))
            door_cells += door.cells
        polygon_header = (len(self.walls), walls_at, append("<2h", vertices), len(data), len(data))
        offsets = (append("<2H8s2xH2I", overlays), append("<5I", [polygon_header]),
                   append("<8s5H2I", doors), append("<H", zip(door_cells)))
        data[:32] = b"WED V1.3" + struct.pack("<6I", len(overlays), len(doors), *offsets)
        return bytes(data)


def plain_wed(tileset, columns, rows):
    """Cell i shows tile i."""
    return Wed([Overlay(tileset, columns, [Cell([i]) for i in range(columns * rows)])])


def read_wed(path):
    data = path.read_bytes()
    assert data[:8] == b"WED V1.3"

    def table(layout, offset, count, first=0):
        size = struct.calcsize(layout)
        return [struct.unpack_from(layout, data, offset + size * (first + i)) for i in range(count)]

    def numbers(offset, first, count):
        return [number for number, in table("<H", offset, count, first)]

    def name_of(resref):
        return resref.partition(b"\0")[0].decode("latin-1")

    def polygons(offset, count):
        return [table("<2h", vertices_at, corners, first)
                for first, corners in table("<2I10x", offset, count)]

    overlay_count, door_count, overlays_at, polygons_at, doors_at, door_cells_at = (
        struct.unpack_from("<6I", data, 8))
    wall_count, walls_at, vertices_at = struct.unpack_from("<3I", data, polygons_at)
    wed = Wed([], [], polygons(walls_at, wall_count))
    for columns, rows, name, flags, cells_at, lookup_at in table("<2H8s2xH2I", overlays_at,
                                                                 overlay_count):
        cells = [Cell(numbers(lookup_at, first, count), None if other == NO_TILE else other, *rest)
                 for first, count, other, *rest in table("<3H2B2x", cells_at, columns * rows)]
        wed.overlays.append(Overlay(name_of(name), columns, cells, flags))
    for name, first, count, opens, closeds, open_at, closed_at in table("<8s2x4H2I", doors_at,
                                                                        door_count):
        wed.doors.append(Door(name_of(name), numbers(door_cells_at, first, count),
                              polygons(open_at, opens), polygons(closed_at, closeds)))
    return wed
