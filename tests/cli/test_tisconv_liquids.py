"""The masks of water, between the styles of BG1, classic BG2 and the Enhanced Editions."""

import itertools
import struct

import numpy as np

from infinity_files import Cell, Door, Overlay, Wed, enlarged, read_wed
from support import load_rgba, solid
from tisconv_support import TisconvTest, noise_tiles, with_hole

SHORE, DOOR_OPEN, DOOR_SHUT, DRY = noise_tiles(4)
WATER = solid(64, 64, (0, 0, 255, 255))
LAND = with_hole(SHORE)
WET = LAND[..., 3:] == 0
PAIRS = {"bg1": [LAND, LAND], "bg2": [SHORE, LAND], "ee": [LAND, SHORE * WET]}


def layout(*cells, doors=()):
    return Wed([Overlay("AR0001", len(cells), list(cells)), Overlay("WATER", 1, [Cell([0])])],
               list(doors))


class Liquids(TisconvTest):
    def write_area(self, style, kind="palette"):
        self.write_tileset("mod/WATER", [WATER])
        wed = layout(Cell([0], 1, 2), Cell([2], 3), Cell([4]), doors=[Door("GATE", [1])])
        tiles = [*PAIRS[style], DOOR_OPEN, DOOR_SHUT, DRY]
        return self.write_tileset("mod/AR0001", tiles, wed, kind)

    def test_each_style_becomes_each_other_and_nothing_else_changes(self):
        for kind, old, new in itertools.product(("palette", "pvrz"), PAIRS, PAIRS):
            with self.subTest(kind=kind, old=old, new=new):
                output = f"{kind}-{old}-{new}/AR0001.TIS"
                made = self.convert(self.write_area(old, kind), output, "--liquids", new)
                self.assertEqual(made.kind, kind)
                self.assert_tiles(made.tiles[2:], [DOOR_OPEN, DOOR_SHUT, DRY])
                self.assert_pixels(np.array(made.tiles[:2])[..., 3], np.array(PAIRS[new])[..., 3])
                if old != "bg1":
                    self.assert_tiles(made.tiles[:2], PAIRS[new])
                self.assertEqual(self.tisconv("info", output, "--wed", "mod/AR0001.WED")["liquids"],
                                 new)
                self.assertNotIn("AR0001.WED", self.snapshot(output.partition("/")[0]))

    def test_the_target_chooses_the_style_unless_told(self):
        for old, flags, new in (("bg2", "--target ee", "ee"), ("ee", "--target classic", "bg2"),
                                ("bg2", "--target ee --liquids keep", "bg2"),
                                ("ee", "--target classic --liquids bg1", "bg1"), ("bg2", "", "bg2"),
                                ("ee", "--liquids swap", "bg2"), ("bg2", "--liquids swap", "ee")):
            made = self.convert(self.write_area(old), "o/AR0001.TIS", *flags.split())
            self.assert_tiles(made.tiles[:2], PAIRS[new])
        self.assert_faults(self.faults("check", "mod", "--target", "ee", status=0), ("T161", "bg2"))
        self.assert_faults(self.faults("convert", "mod/AR0001.TIS", "-o", "o/", "--no-wed",
                                       "--liquids", "ee"), ("T162",))

    def test_pictures_and_enlarged_tiles_get_the_targets_style_too(self):
        source = self.write_area("bg2")
        self.tisconv("export", source, "-o", "pictures")
        self.tisconv("convert", "mod", "-o", "png", "--to", "png")
        for source, command in (("pictures", "import"), ("png/AR0001.png", "convert")):
            made = self.convert(source, "o/AR0001.TIS", "--target", "ee", command=command)
            self.assert_tiles(made.tiles[:2], PAIRS["ee"])
        made = self.convert("mod/AR0001.TIS", "hd/AR0001.TIS", "--target", "ee-hd", "--scale", 2)
        for got, expected in zip(made.tiles, PAIRS["ee"]):
            self.assert_pixels(got[..., 3], enlarged(expected, 2)[..., 3])

    def test_a_bg1_cell_gets_a_secondary_tile_and_a_new_wed(self):
        wed = layout(Cell([0]), Cell([1], None, 2))
        source = self.write_tileset("mod/AR0001", [DRY, LAND], wed)
        self.assert_faults(self.faults("convert", source, "-o", "x/", "--liquids", "bg2", status=0),
                           ("T110", "WATER"))
        self.write_tileset("mod/WATER", [WATER])
        for style, pair in (("bg2", [LAND + WATER * WET, LAND]), ("ee", [LAND, WATER * WET])):
            report = self.tisconv("convert", source, "-o", f"{style}/XX01.TIS", "--liquids", style)
            self.assert_tiles(self.read(f"{style}/XX01.TIS").tiles, [DRY, *pair])
            base = read_wed(self.folder / report["wed"]).base
            self.assertEqual((base.tileset, base.cells, base.flags),
                             ("XX01", [Cell([0]), Cell([1], 2, 2)], 2 * (style == "ee")))
        self.tisconv("convert", "mod", "-o", "all", "--liquids", "ee")
        self.assertEqual(read_wed(self.folder / "all/AR0001.WED").base.cells[1].secondary, 2)

    def test_a_tile_that_other_cells_need_is_split_off(self):
        empty = SHORE * 0
        wed = layout(Cell([0]), Cell([0], 1, 2), Cell([2], 3, 2), Cell([4, 5], 3, 2))
        source = self.write_tileset("AR0001", [SHORE, LAND, DRY, empty, DOOR_OPEN, DOOR_SHUT], wed)
        sharing = bytearray(wed.to_bytes())  # Cells 0 and 1 also share their lookup entry.
        struct.pack_into("<H", sharing, 32 + 10, 0)
        for data in (wed.to_bytes(), bytes(sharing)):
            self.write("AR0001.WED", data)
            tiles = self.convert(source, "o/AR0001.TIS", "--liquids", "ee", "--force").tiles
            shown = [tiles[tile] for cell in read_wed(self.folder / "o/AR0001.WED").base.cells
                     for tile in [*cell.frames, cell.secondary] if tile is not None]
            self.assert_tiles(shown, [SHORE, *PAIRS["ee"], empty, DRY, empty, empty, DOOR_OPEN])

    def test_a_door_in_a_liquid_is_left_alone_and_warned_of(self):
        wed = layout(Cell([0], 1, 2), Cell([2], 3, 2), doors=[Door("GATE", [1])])
        source = self.write_tileset("AR0001", PAIRS["bg2"] * 2, wed)
        self.assert_faults(self.faults("convert", source, "-o", "o/", "--liquids", "ee", status=0),
                           ("T160", "GATE", "cell 1"))
        self.assert_tiles(self.read("o/AR0001.TIS").tiles, PAIRS["ee"] + PAIRS["bg2"])

    def test_the_viewer_shows_the_same_picture_in_both_styles(self):
        self.write_area("bg2")
        self.tisconv("convert", "mod", "-o", "ee", "--liquids", "ee")
        for folder in ("mod", "ee"):
            self.run_tool("assetview", "area", f"{folder}/AR0001.WED", "-o", f"{folder}.png")
        classic, enhanced = (load_rgba(self.folder / f"{name}.png") for name in ("mod", "ee"))
        self.assertLessEqual(np.abs(classic.astype(int) - enhanced).max(), 2)
