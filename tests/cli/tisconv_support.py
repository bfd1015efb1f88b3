"""What the tests of tisconv share."""

import json

import numpy as np

from infinity_files import (Cell, Door, Overlay, Tis, Wed, cut, enlarged, exact_noise, palette_tis,
                            pvrz_tileset)
from support import ToolTest, solid

SIDES = (64, 128, 256, 512)
OPAQUE_BLACK = (0, 0, 0, 255)


def noise_tiles(count, side=64, seed=0):
    """Distinct, and held by both kinds of TIS without loss."""
    return cut(exact_noise(side * count, side, seed), side)


def black_tile(side=64):
    return solid(side, side, OPAQUE_BLACK)


def with_hole(tile):
    """Its edges lie inside blocks."""
    tile = tile.copy()
    tile[enlarged(np.pad(np.ones((21, 30), bool), ((10, 33), (5, 29))), len(tile) // 64)] = 0
    return tile


def small_area(name="AR0001", side=64):
    """Tiles and a WED of 3 x 2 cells, which has all that an area can have.

    Cells 0 and 1 are a door, 2 has a liquid, 4 and 5 are animated, and 3 is black. The tiles are
    out of order. Tiles 6 and 13 are unused, and 14 is unused and wholly transparent.
    """
    tiles = noise_tiles(15, side)
    tiles[2], tiles[9], tiles[14] = black_tile(side), with_hole(tiles[3]), tiles[14] * 0
    tiles[7] = np.vstack([tiles[5][:side // 2], tiles[7][side // 2:]])
    cells = [Cell([5], 7), Cell([4], 8), Cell([3], 9, overlay_mask=2),
             Cell([2]), Cell([1, 10, 12]), Cell([0, 11])]
    liquid = Overlay("WATER", 1, [Cell([0])])
    return tiles, Wed([Overlay(name, 3, cells), liquid], [Door("GATE", [0, 1])])


def psnr(got, expected):
    error = np.mean((np.array(got, np.float32)[..., :3] - np.array(expected)[..., :3]) ** 2)
    return 10 * np.log10(255 ** 2 / max(error, 1e-9))


class TisconvTest(ToolTest):
    def tisconv(self, *arguments, status=0):
        """What `--json` reports."""
        report = json.loads(self.run_tool("tisconv", *arguments, "--json", status=status).stdout)
        self.assertEqual(report["ok"], status == 0)
        return report

    def faults(self, *arguments, status=1):
        return self.tisconv(*arguments, status=status)["diagnostics"]

    def write_tileset(self, path, tiles, wed=None, kind="palette"):
        """`path` has no extension. Returns that of the TIS."""
        folder, _, name = path.rpartition("/")
        files = pvrz_tileset(name, tiles) if kind == "pvrz" else {f"{name}.TIS": palette_tis(tiles)}
        if wed:
            files[f"{name}.WED"] = wed.to_bytes()
        for file, data in files.items():
            self.write(f"{folder or '.'}/{file}", data)
        return f"{path}.TIS"

    def convert(self, source, output, *flags, command="convert"):
        """Requires that nothing is warned of."""
        self.assert_faults(self.faults(command, source, "-o", output, *flags, status=0))
        return self.read(output)

    def read(self, path):
        return Tis(self.folder / path)

    def assert_tiles(self, got, expected):
        self.assertEqual(len(got), len(expected))
        wrong = [i for i, pair in enumerate(zip(got, expected)) if not np.array_equal(*pair)]
        self.assertEqual(wrong, [], "these tiles differ")
