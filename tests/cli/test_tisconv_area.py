"""tisconv area: new areas from paintings, doors and nights for old ones, and the three maps."""

import struct

import numpy as np
from PIL import Image

from infinity_files import Door, cut, enlarged, exact_noise, join, palette_tis, plain_wed, read_wed
from support import load_rgba, solid
from tisconv_support import OPAQUE_BLACK, TisconvTest, noise_tiles, psnr, small_area

BROWN = (132, 65, 33, 255)


def painted(picture, *boxes, color=BROWN):
    """Boxes are x, y, width and height."""
    picture = picture.copy()
    for x, y, width, height in boxes:
        picture[y:y + height, x:x + width] = color
    return picture


def halved(picture):
    return np.dstack([picture[..., :3] // 2, picture[..., 3]])


class AreaTest(TisconvTest):
    def setUp(self):
        super().setUp()
        self.day = enlarged(exact_noise(48, 32, 1), 8)  # 6 x 4 cells
        self.write("day.png", self.day)

    def make(self, *flags, source="day.png", output="out/XX0100.WED", faults=(), status=0):
        if "--target" not in flags and source.endswith(".png"):
            flags += ("--target", "classic")
        report = self.tisconv("area", source, "-o", output, *flags, status=status)
        self.assert_faults(report["diagnostics"], *faults)
        return report

    def area(self, name="out/XX0100"):
        return read_wed(self.folder / f"{name}.WED"), self.read(f"{name}.TIS").tiles

    def doors(self, *flags, **options):
        self.make("--closed", "closed.png", *flags, **options)
        return {door.name: door.cells for door in self.area()[0].doors}

    def bitmap(self, ending):
        """Its bits a pixel, its indices and its colours."""
        path = self.folder / f"out/XX0100{ending}.BMP"
        with Image.open(path) as image:
            return path.read_bytes()[28], np.array(image), np.array(image.convert("RGB"))


class NewArea(AreaTest):
    def test_every_file_is_written_for_both_engines(self):
        closed, wet = painted(self.day, (250, 70, 20, 40)), np.zeros((256, 384), bool)
        wet[130:200, 10:100] = True
        self.write("closed.png", closed)
        self.write("night.png", halved(self.day))
        self.write("night-closed.png", halved(closed))
        self.write("water.png", wet.astype(np.uint8) * 255)
        for target, pages in (("classic", []), ("ee", ["X010000.PVRZ", "X0100N00.PVRZ"])):
            self.make("--closed", "closed.png", "--night", "night.png", "--water", "water.png",
                      "--night-closed", "night-closed.png", "--door", "gate=260,90",
                      "--target", target, output=f"{target}/XX0100")
            self.assertCountEqual(self.snapshot(target), pages + ["XX0100" + ending for ending in (
                ".TIS", ".WED", ".MOS", "N.TIS", "N.WED", "N.MOS", "SR.BMP", "LM.BMP", "LN.BMP",
                "HT.BMP")])
            self.assert_faults(self.faults("check", target, "--target", target, status=0))
            for name, light in (("XX0100", np.copy), ("XX0100N", halved)):
                wed, tiles = self.area(f"{target}/{name}")
                self.assertEqual((wed.base.tileset, wed.doors), (name, [Door("GATE", [9, 10])]))
                self.assertEqual(wed.base.flags, 2 if target == "ee" else 0)
                liquid = wed.overlays[1]
                self.assertEqual((liquid.tileset, liquid.cells[0].frames), ("WTLAKE", [*range(6)]))
                self.assertEqual([i for i, cell in enumerate(wed.base.cells)
                                  if cell.overlay_mask == 2], [12, 13, 18, 19])
                primary = wed.picture(tiles, closed=True)
                second = join([tiles[cell.secondary if cell.overlay_mask else 0]
                               for cell in wed.base.cells], 6)
                self.assert_pixels(primary[..., 3] == 0, wet & (target == "ee"))
                self.assert_pixels(second[128:, :128, 3] == 0, wet[128:, :128] ^ (target == "ee"))
                whole = np.where(primary[..., 3:] == 0, second, primary)
                self.assertGreater(psnr(whole, light(closed)), 40)

    def test_another_area_that_ends_in_n_is_no_night_version(self):
        self.make(output="out/BARN.WED")
        barn = self.snapshot("out")
        self.make(output="out/BAR.WED")
        self.make("--night", "day.png", output="out/BAR.WED", faults=[("T163", "BARN")], status=1)
        self.assertLessEqual(barn.items(), self.snapshot("out").items())
        self.assertFalse(self.make(source="out/BAR.WED", output="copy/")["night"])

    def test_a_new_area_does_not_replace_the_night_version_of_another(self):
        self.make("--night", "day.png", output="out/BAR.WED")
        before = self.snapshot("out")
        self.make(output="out/BARN.WED", faults=[("T163", "night version")], status=1)
        self.assertEqual(self.snapshot("out"), before)
        self.make(output="out/BAR.WED")
        for _ in range(2):
            self.make(output="out/BARN.WED")

    def test_a_run_without_night_removes_the_earlier_one(self):
        self.make("--night", "day.png")
        self.make()
        self.assertEqual([name for name in self.snapshot("out") if "N." in name], [])

    def test_an_area_in_sorted_folders_is_extended_with_all_its_files(self):
        clear = np.zeros_like(self.day)
        self.write("walls.png", painted(clear, (0, 0, 64, 48), color=OPAQUE_BLACK))
        self.write("none.png", clear)
        self.make("--night", "day.png", "--search", "walls.png", "--target", "ee")
        files = self.snapshot("out")
        for name, data in files.items():
            self.write(f"mod/{name.split('.')[1].lower()}/{name}", data)
        for kind in ("wed", "tis"):
            self.make("--search", "none.png", source=f"mod/{kind}/XX0100.{kind.upper()}",
                      output=f"from-{kind}/")
            self.assertEqual(self.snapshot(f"from-{kind}"), files)
        self.write("mod/tiles/XX0100.TIS", palette_tis(noise_tiles(24)))
        self.make(source="mod/wed/XX0100.WED", output="two/", status=1,
                  faults=[("T165", "name the tileset")])

    def test_the_copy_of_a_minimap_takes_no_page_of_another_file(self):
        self.make()
        self.tisconv("convert", "out/XX0100.TIS", "-o", "out/XX0100.MOS", "--to", "pvrz")
        self.write("icon.png", solid(8, 8, BROWN))
        self.write("closed.png", painted(self.day, (250, 70, 20, 40)))

        def picture(mos):
            self.tisconv("convert", mos, "-o", "view.png")
            return load_rgba(self.folder / "view.png")

        for folder, name, *command in (("a", "XX0100", "area", "out/XX0100.WED", "--closed",
                                        "closed.png"),
                                       ("b", "YY01", "rename", "out/XX0100.TIS", "YY01")):
            self.tisconv("convert", "icon.png", "-o", f"{folder}/ICON.MOS", "--to", "pvrz")
            for _ in range(2):
                self.assert_faults(self.faults(*command, "-o", f"{folder}/", status=0))
            self.assert_pixels(picture(f"{folder}/ICON.MOS"), solid(8, 8, BROWN))
            self.assert_pixels(picture(f"{folder}/{name}.MOS"), picture("out/XX0100.MOS"))
            self.assertEqual(sum(file.startswith("MOS") for file in self.snapshot(folder)), 2)
        (self.folder / "out/MOS1000.PVRZ").unlink()
        self.assert_faults(self.faults("rename", "out/XX0100.TIS", "YY01", "-o", "c/", status=0),
                           ("T106", "warning", "without its pages"))

    def test_water_does_not_reach_beyond_the_painting(self):
        self.write("odd.png", self.day[:100, :70])
        self.write("water.png", painted(np.zeros_like(self.day[:100, :70]), (20, 70, 30, 20)))
        self.make("--water", "water.png", "--night", "odd.png", source="odd.png")
        for name in ("out/XX0100", "out/XX0100N"):
            wed, tiles = self.area(name)
            self.assert_pixels(wed.picture(tiles)[100:], solid(128, 28, OPAQUE_BLACK))

    def test_black_is_land_in_a_white_on_black_mask_with_a_transparent_margin(self):
        land = painted(np.zeros_like(self.day), (0, 0, 384, 250), color=OPAQUE_BLACK)
        self.write("water.png", painted(land, (10, 10, 20, 20), color=(255, 255, 255, 255)))
        self.assertEqual(self.make("--water", "water.png")["liquidCells"], 1)

    def test_a_door_at_night_is_dimmed_like_its_cell(self):
        self.write("closed.png", painted(self.day, (250, 70, 20, 40)))
        self.write("night.png", halved(self.day))
        self.make("--closed", "closed.png", "--night", "night.png")
        wed, tiles = self.area("out/XX0100N")
        self.assertGreater(psnr(wed.picture(tiles, closed=True),
                                halved(load_rgba(self.folder / "closed.png"))), 45)
        self.make()
        self.assertFalse([name for name in self.snapshot("out") if "N." in name])

    def test_a_painting_is_extended_to_whole_cells_and_may_be_large(self):
        self.write("odd.png", self.day[:100, :70])
        self.make(source="odd.png")
        wed, tiles = self.area()
        expected = solid(128, 128, OPAQUE_BLACK)
        expected[:100, :70] = self.day[:100, :70]
        self.assert_pixels(wed.picture(tiles), expected)
        self.write("closed.png", painted(self.day, (260, 10, 20, 40)))
        self.assertEqual(self.doors("--tile-size", 128, "--target", "ee-hd"), {"DOOR01": [2]})
        self.assertEqual((len(self.area()[1][0]), self.bitmap("SR")[1].shape), (128, (11, 12)))

    def test_a_liquid_of_ones_own_is_copied_and_a_mask_may_be_a_layer(self):
        self.write("art/goo.tis", palette_tis(noise_tiles(3)))
        self.write("water.png", painted(self.day * 0, (0, 0, 70, 9), color=(0, 0, 40, 255)))
        report = self.make("--water", "water.png", "--water-tileset", "art/goo.tis")
        liquid = self.area()[0].overlays[1]
        self.assertEqual((liquid.tileset, liquid.cells[0].frames), ("GOO", [0, 1, 2]))
        self.assertEqual(report["liquidCells"], 2)
        self.assertEqual(self.snapshot("out")["goo.tis"], self.snapshot("art")["goo.tis"])

    def test_bad_input_is_named_and_nothing_is_written(self):
        self.write("small.png", self.day[:200])
        self.write("black.png", solid(384, 256, OPAQUE_BLACK))
        for flags, status, fault in (
                (["--night", "small.png"], 1, ("T181", "small.png", "384 x 200", "384 x 256")),
                (["--search", "small.png"], 1, ("T181", "small.png", "24 x 22")),
                (["--water", "black.png"], 1, ("T183", "no water")),
                (["--closed", "day.png"], 1, ("T184", "does not differ")),
                (["--closed", "black.png"], 1, ("T184", "24 of 24 cells")),
                (["--closed", "day.png", "--door", "A=1"], 2, ("--door", "NAME=X,Y")),
                (["--door", "A=1,1"], 2, ("--door needs --closed",)),
                (["--night-closed", "day.png"], 2, ("--night-closed",))):
            self.make(*flags, status=status, faults=[fault])
        self.make(output="out/TOOLONG.WED", status=1, faults=[("T121", "2 to 6")])
        self.assertEqual(self.snapshot("out"), {})
        self.write("holed.png", painted(self.day, (70, 0, 1, 1), color=0))
        self.make(source="holed.png", faults=[("T182", "holed.png", "64, 0")])


class Doors(AreaTest):
    def test_doors_in_neighbouring_cells_stay_apart_unless_their_changes_meet(self):
        self.write("closed.png", painted(self.day, (4, 4, 16, 16), (100, 4, 16, 16),
                                         (300, 170, 16, 16), (324, 194, 16, 16)))
        self.assertEqual(self.doors(), {"DOOR01": [0], "DOOR02": [1], "DOOR03": [16, 23]})
        self.assertEqual(self.doors("--door", "A=310,180", "--door", "B=330,200",
                                    "--door", "C=0,0,128,9"), {"A": [16], "B": [23], "C": [0, 1]})
        self.assertEqual(self.doors("--door", "A=5,5", "--door", "A=310,180",
                                    faults=[("T186", "[64, 0, 64, 64]")]), {"A": [0, 16, 23]})
        self.make("--closed", "closed.png", "--door", "A=200,100", status=1,
                  faults=[("T186",), ("T184", '"A"', "200, 100")])
        self.make("--closed", "closed.png", "--door", "A=0,0,9,9", "--door", "B=9,9,9,9", status=1,
                  faults=[("T185", '"A" and "B"')])

    def test_noise_is_no_door_but_a_faint_shadow_in_a_clean_picture_is(self):
        closed = painted(self.day, (250, 70, 20, 40))
        closed[130, 260, 0] ^= 1
        self.write("closed.png", closed)
        self.assertEqual(self.doors(), {"DOOR01": [9, 10, 16]})
        grain = np.random.default_rng(1).integers(-6, 7, closed.shape) * (1, 1, 1, 0)
        self.write("closed.png", np.clip(closed + grain, 0, 255).astype(np.uint8))
        self.assertEqual(self.doors("--quality", "fast"), {"DOOR01": [9, 10]})

    def test_a_door_stills_the_water_of_its_cells(self):
        self.write("closed.png", painted(self.day, (4, 4, 16, 16)))
        self.write("water.png", painted(self.day * 0, (0, 0, 128, 30)))
        self.doors("--water", "water.png", faults=[("T160", "DOOR01", "cell 0")])
        wed, tiles = self.area()
        self.assertEqual(([cell.overlay_mask for cell in wed.base.cells[:2]], len(tiles)),
                         ([0, 2], 26))
        self.assert_pixels(wed.picture(tiles, closed=True), load_rgba(self.folder / "closed.png"))


class Maps(AreaTest):
    def test_the_starting_maps_follow_the_paintings(self):
        day = painted(self.day | 128, (0, 0, 32, 24), color=OPAQUE_BLACK)
        self.write("day.png", day)
        self.write("night.png", halved(day))
        self.write("water.png", painted(day * 0, (64, 120, 48, 36)))
        self.make("--water", "water.png", "--night", "night.png", "--quality", "fast")
        expected = np.full((22, 24), 7)
        expected[:2, :2], expected[10:13, 4:7] = 0, 12
        self.assertEqual([self.bitmap(each)[0] for each in ("SR", "HT", "LM", "LN")], [4, 4, 8, 8])
        self.assert_pixels(self.bitmap("SR")[1], expected)
        self.assert_pixels(self.bitmap("HT")[2], 128)
        self.assert_pixels(self.bitmap("LM")[2], 255)
        self.assertLess(np.abs(self.bitmap("LN")[2][2:].astype(int) - 128).max(), 5)
        self.write("day.png", painted(day, (128, 0, 256, 256), color=(28, 28, 28, 255)))
        self.make("--quality", "fast")
        self.assert_pixels(self.bitmap("LM")[2][9, [0, 23], 0], [255, 128])

    def test_masks_of_either_size_are_drawn_over_the_starting_maps(self):
        self.write("search.png", painted(self.day * 0, (16, 12, 42, 12), color=(128, 0, 128, 255)))
        self.write("light.png", solid(24, 22, (200, 100, 50, 255)))
        self.write("height.png", painted(self.day * 0, (0, 0, 16, 12), color=(32, 32, 32, 255)))
        self.make("--search", "search.png", "--light", "light.png", "--height", "height.png")
        self.assert_pixels(self.bitmap("SR")[1][1, :5], [7, 5, 5, 5, 7])
        self.assert_pixels(self.bitmap("LM")[2][21, 23], (200, 100, 50))
        self.assert_pixels(self.bitmap("HT")[1][0, :2], [2, 8])
        self.make("--search", "light.png", faults=[("T183", "(200, 100, 50)")])
        # The indices of a finished map count, and not its colours.
        finished = self.write("mine.bmp", self.snapshot("out")["XX0100HT.BMP"])
        self.make("--search", "mine.bmp")
        self.assertEqual(self.snapshot("out")["XX0100SR.BMP"], finished.read_bytes())

    def test_check_knows_their_sizes(self):
        self.make()
        self.write("out/maps/xx0100ln.bmp", np.zeros((21, 24), np.uint8))
        self.assert_faults(self.faults("check", "out", status=0))
        self.write("out/maps/xx0100ln.bmp", np.zeros((16, 24), np.uint8))
        self.assert_faults(self.faults("check", "out", status=0),
                           ("T180", "xx0100ln.bmp", "24 x 16", "24 x 22"))
        self.write("out/XX0100SR.BMP", np.zeros((22, 24, 3), np.uint8))
        for name in ("XX0100.WED", "XX0100.TIS", "XX0100SR.BMP"):
            self.assert_faults(self.faults("check", f"out/{name}", status=0),
                               ("T180", "16 colours"))
        self.write("out/XX0100SR.BMP", b"BM")
        self.assertIn("XX0100SR.BMP", str(self.faults("check", "out/XX0100.WED")))

    def test_assetview_lays_them_over_the_area(self):
        self.write("day.png", solid(64, 64, (100, 100, 100, 255)))
        self.write("night.png", solid(64, 64, OPAQUE_BLACK))
        self.write("search.png", painted(solid(4, 6, 0), (1, 1, 1, 1), color=(255, 0, 0, 255)))
        self.make("--search", "search.png", "--night", "night.png")

        def shown(name, overlay, status=0):
            self.run_tool("assetview", "area", f"out/{name}.WED", "--overlay", overlay,
                          "-o", "a.png", status=status)
            return load_rgba(self.folder / "a.png")[..., :3].astype(int)

        expected = np.full((64, 64, 3), 146)
        expected[12:24, 16:32] = (178, 50, 50)
        for got, wanted in ((shown("XX0100", "search"), expected), (shown("XX0100", "light"), 172),
                            (shown("XX0100", "height"), 114), (shown("XX0100N", "light"), 3)):
            self.assertLessEqual(np.abs(got - wanted).max(), 1)
        (self.folder / "out/XX0100HT.BMP").unlink()
        shown("XX0100", "height", status=1)


class ExistingArea(AreaTest):
    def setUp(self):
        super().setUp()
        self.tiles, self.wed = small_area()
        self.wed.walls = [[(1, 2), (30, 4), (5, 60)]]
        self.wed.doors[0].closed = [[(7, 8), (9, 10), (11, 2)]]
        self.write_tileset("mod/AR0001", self.tiles, self.wed)
        self.write("closed.png", painted(solid(192, 128, 0), (10, 70, 20, 20)))

    def extend(self, *flags, output="out/", **options):
        return self.make(*flags, source="mod/AR0001.WED", output=output, **options)

    def test_a_new_door_changes_nothing_else_by_day_or_night(self):
        self.write_tileset("mod/AR0001N", [halved(tile) for tile in self.tiles], self.wed, "pvrz")
        self.write("mod/AR0001.MOS", b"minimap")
        self.extend("--closed", "closed.png", "--door", "TRAP=15,75")
        self.wed.doors.append(Door("TRAP", [3]))
        self.wed.base.cells[3].secondary = 15
        wed, tiles = self.area("out/AR0001")
        self.assertEqual(wed, self.wed)
        self.assert_tiles(tiles, self.tiles + [painted(self.tiles[2], (10, 6, 20, 20))])
        self.wed.base.tileset = "AR0001N"
        wed, tiles = self.area("out/AR0001N")
        self.assertEqual(wed, self.wed)
        self.assert_tiles(tiles[:15], self.read("mod/AR0001N.TIS").tiles)
        self.assertEqual(self.snapshot("out")["AR0001.MOS"], b"minimap")
        self.assertFalse([name for name in self.snapshot("out") if name.endswith("BMP")])

    def test_the_tables_keep_their_order_as_doors_are_added_one_by_one(self):
        self.make(output="mod/AR0002")
        for number, box in enumerate([(4, 4, 9, 9), (200, 130, 9, 9)], 1):
            self.write("closed.png", painted(self.day * 0, box))
            flags = dict(source="mod/AR0002.TIS", output="mod")
            self.assertIn("--force", str(self.faults("area", "mod/AR0002.TIS", "-o", "mod",
                                                     "--closed", "closed.png")))
            self.make("--closed", "closed.png", "--force", **flags)
            data = self.snapshot("mod")["AR0002.WED"]
            header, doors, door_cells = struct.unpack_from("<3I", data, 20)
            cells, lookup = struct.unpack_from("<2I", data, 48)
            polygons, _, groups, _ = struct.unpack_from("<4I", data, header + 4)
            self.assertEqual(list(np.diff([header, doors, cells, door_cells, lookup, groups,
                                           polygons, len(data)])),
                             [20, 26 * number, 240, 2 * number, 48, 4, 0])
        self.assertEqual(self.area("mod/AR0002")[0].doors,
                         [Door("DOOR01", [0]), Door("DOOR02", [15])])

    def test_old_doors_may_be_shown_closed_but_not_overlapped(self):
        closed = painted(self.wed.picture(self.tiles, closed=True), (10, 70, 20, 20))
        self.write("closed.png", closed)
        self.assertEqual(self.extend("--closed", "closed.png")["doors"],
                         [{"name": "DOOR01", "cells": 1, "bounds": [0, 64, 64, 64]}])
        self.extend("--closed", "closed.png", "--door", "gate=15,75", status=1,
                    faults=[("T185", "already has")])
        self.write("closed.png", painted(closed, (10, 50, 20, 20)))
        self.extend("--closed", "closed.png", status=1, faults=[("T185", '"GATE"')])

    def test_a_door_may_lie_over_water_but_moving_water_is_no_door(self):
        self.write("water.png", painted(self.day * 0, (0, 0, 384, 64)))
        self.make("--water", "water.png", output="mod/XX0100")
        source = dict(source="mod/XX0100.WED", output="out/")
        self.write("closed.png", painted(self.day * 0, (4, 50, 16, 30)))
        self.assertEqual(self.doors(**source, faults=[("T160", "cell 0")]), {"DOOR01": [0, 6]})
        self.write("closed.png", painted(self.day, (0, 0, 384, 64), (4, 70, 16, 16)))
        self.assertEqual(self.doors(**source), {"DOOR01": [6]})

    def test_a_night_keeps_the_layout_and_holes_and_leaves_the_day_alone(self):
        before = self.snapshot("mod")
        self.write("night.png", halved(self.wed.picture(self.tiles)))
        self.extend("--night", "night.png", output="mod")
        after = self.snapshot("mod")
        self.assertEqual({name: after[name] for name in before}, before)
        self.assertCountEqual(set(after) - set(before),
                              ["AR0001N.TIS", "AR0001N.WED", "AR0001N.MOS", "AR0001LN.BMP"])
        self.assertEqual(after["AR0001N.WED"], before["AR0001.WED"].replace(b"0001\0", b"0001N"))
        for number, (got, day) in enumerate(zip(self.area("mod/AR0001N")[1], self.tiles)):
            self.assert_pixels(got[..., 3], day[..., 3])
            self.assertGreater(psnr(got, day if number in (6, 13) else halved(day)), 38, number)

    def test_cells_that_share_a_tile_by_day_may_differ_by_night(self):
        wed = plain_wed("AR0001", 3, 1)
        for cell in wed.base.cells:
            cell.frames = [0]
        self.write_tileset("mod/AR0001", self.tiles[:1], wed)
        first, second = cut(exact_noise(128, 64, 7))
        night = join([first, second, first], 3)
        self.write("night.png", night)
        self.extend("--night", "night.png")
        wed, tiles = self.area("out/AR0001N")
        self.assert_pixels(wed.picture(tiles), night)
        self.assertEqual(len(tiles), 2)
