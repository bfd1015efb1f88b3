"""assetview's pictures of areas, held against ones put together here from the same tiles."""

import json

import numpy as np
from PIL import Image, ImageSequence

from infinity_files import (Cell, Door, Overlay, Tis, Wed, cut, enlarged, exact_noise,
                            find_in_any_case, join, page_name, palette_tis, plain_wed, pvrz,
                            pvrz_tis, pvrz_tileset, read_wed)
from support import ROOT, ToolTest, load_rgba, outside_data, solid

GLADE = ROOT / "fixtures/area/GLADE.WED"
WALL, DOOR = (255, 214, 64, 255), (255, 64, 160, 255)


def noise_tiles(count, side=64, seed=1):
    return cut(exact_noise(count * side, side, seed), side)


def stacked(*layers):
    """Each layer is opaque or a hole in each pixel, and comes with its strength."""
    picture = np.zeros(layers[0][0].shape)
    for pixels, strength in layers:
        picture += (pixels - picture) * strength * (pixels[..., 3:] / 255)
    return picture


def with_liquid(wed, tiles, liquid, style, frame=0):
    """The area with open doors, whose overlay 1 shows the tile `liquid`."""
    def cell_picture(cell):
        primary = tiles[cell.frames[frame % len(cell.frames)]]
        secondary = 0 * primary if cell.secondary is None else tiles[cell.secondary]
        if not cell.overlay_mask & 2:
            return primary
        return stacked(*{"bg1": [(liquid, 1), (primary, 1)],
                         "bg2": [(primary, 1), (liquid, 0.5), (secondary, 1)],
                         "ee": [(liquid, 1), (primary, 1), (secondary, 0.5)]}[style])
    return join([cell_picture(cell) for cell in wed.base.cells], wed.base.columns)


def reduced(picture, factor):
    height, width, _ = picture.shape
    return picture.reshape(height // factor, factor, width // factor, factor, 4).mean(axis=(1, 3))


class AreaTest(ToolTest):
    def write_area(self, wed, tiles, paged=False):
        self.write("AREA.WED", wed.to_bytes())
        files = pvrz_tileset("AREA", tiles) if paged else {"AREA.TIS": palette_tis(tiles)}
        for name, content in files.items():
            self.write(name, content)

    def report(self, *flags, wed="AREA.WED", output="view.png", status=0):
        return json.loads(self.run_tool("assetview", "area", wed, "-o", output, "--json", *flags,
                                        status=status).stdout)

    def picture(self, *flags, wed="AREA.WED", output="view.png"):
        self.facts = self.report(*flags, wed=wed, output=output)
        return load_rgba(self.folder / output)

    def assert_close(self, got, expected, tolerance=1):
        self.assertEqual(got.shape, expected.shape)
        self.assertLessEqual(np.abs(got.astype(float) - expected).max(), tolerance)


class StillTest(AreaTest):
    def test_doors_and_frames_in_both_kinds_of_tileset(self):
        tiles = noise_tiles(7)
        wed = Wed([Overlay("AREA", 2, [Cell([3], 4), Cell([2, 5, 6]), Cell([1], 4), Cell([0])])],
                  [Door("GATE", [0, 3])])
        for paged in False, True:
            self.write_area(wed, tiles, paged)
            self.assert_pixels(self.picture(), wed.picture(tiles))
            self.assert_pixels(self.picture("--doors", "closed"), wed.picture(tiles, closed=True))
            for time, frame in ("66", 0), ("67ms", 1), ("0.15s", 2), ("200", 0):
                self.assert_pixels(self.picture("--time", time), wed.picture(tiles, frame))
        self.assertEqual(self.facts, {
            "ok": True, "output": "view.png", "size": [128, 128], "frames": 1, "cells": [2, 2],
            "tileSize": 64, "doors": 1, "liquids": "none", "diagnostics": []})

    def test_large_tiles_are_averaged_into_their_cells_and_whole_at_their_scale(self):
        for scale in 2, 4, 8:
            with self.subTest(scale):
                tiles = noise_tiles(4, 64 * scale)
                self.write_area(plain_wed("AREA", 2, 2), tiles, paged=True)
                self.assert_close(self.picture(), reduced(join(tiles, 2), scale), 0.5)
                self.assert_pixels(self.picture("--zoom", scale), join(tiles, 2))

    def test_zoom_and_crop(self):
        tiles = noise_tiles(6)
        self.write_area(plain_wed("AREA", 3, 2), tiles)
        whole = join(tiles, 3)
        self.assert_close(self.picture("--zoom", 0.25), reduced(whole, 4), 0.5)
        self.assert_pixels(self.picture("--crop", "50,7,999,90", "--zoom", 3),
                           enlarged(whole[7:97, 50:], 3))
        self.assert_pixels(self.picture(output="view.tga"), whole)

    def test_no_crack_opens_at_any_zoom(self):
        self.write_area(Wed([Overlay("AREA", 40, [Cell([0])] * 120)]), [solid(64, 64)])
        for zoom, size in (0.07, (179, 13)), (0.29, (742, 55)), (1.3, (3328, 249)):
            self.assert_pixels(self.picture("--zoom", zoom), solid(*size))

    def test_threads_change_no_byte(self):
        self.write_area(Wed([Overlay("AREA", 3, [Cell([i % 7]) for i in range(27)])]),
                        noise_tiles(7, 128), paged=True)
        for zoom in (0.3, 1, 6):
            for threads in (1, 5):
                self.report("--zoom", zoom, "-j", threads, output=f"{threads}.png")
            self.assertEqual(*((self.folder / f"{n}.png").read_bytes() for n in (1, 5)))

    def test_each_liquid_style_under_a_base_of_either_size(self):
        water = noise_tiles(2, seed=2)
        self.write("game/water.tis", palette_tis(water))
        wed = Wed([Overlay("AREA", 2, [Cell([0], 1, overlay_mask=2), Cell([2])]),
                   Overlay("WATER", 1, [Cell([0, 1])])])
        for scale in 1, 4:
            whole, dry = noise_tiles(2, 64 * scale)
            land = enlarged(np.tri(16, dtype=np.uint8), 4 * scale)[..., None]
            for style, pair in (("bg1", [whole * land, whole * 0]), ("bg2", [whole, whole * land]),
                                ("ee", [whole * land, whole * (1 - land)])):
                with self.subTest(scale=scale, style=style):
                    self.write_area(wed, [*pair, dry], paged=True)
                    self.assert_close(
                        self.picture("--pages-in", "game", "--zoom", scale, "--time", 70),
                        with_liquid(wed, [*pair, dry], enlarged(water[1], scale), style), 1.5)
                    self.assertEqual(self.facts["liquids"], style)

    def test_the_background_shows_through_holes(self):
        self.write_area(plain_wed("AREA", 2, 1), [solid(64, 64), solid(64, 64, 0)])
        self.assert_pixels(self.picture("--background", "102030"),
                           join([solid(64, 64), solid(64, 64, (16, 32, 48, 255))], 2))

    def test_walls_doors_and_the_grid_are_marked(self):
        def box(left, top):
            return [(left, top), (left + 20, top), (left + 20, top + 20), (left, top + 20)]

        def outline(picture, left, top, color):
            inside = picture[top + 1:top + 19, left + 1:left + 19].copy()
            picture[top - 1:top + 21, left - 1:left + 21] = color
            picture[top + 1:top + 19, left + 1:left + 19] = inside

        ground = solid(128, 64, (0, 0, 0, 255))
        wed = plain_wed("AREA", 2, 1)
        wed.walls, wed.doors = [box(50, 10)], [Door("GATE", [], [box(5, 5)], [box(90, 30)])]
        self.write_area(wed, cut(ground))
        for state, corner in ("open", (5, 5)), ("closed", (90, 30)):
            expected = ground.copy()
            outline(expected, 50, 10, WALL)
            outline(expected, *corner, DOOR)
            self.assert_pixels(self.picture("--overlay", "walls", "--doors", state), expected)
        ground[0, :, :3] = ground[:, ::64, :3] = 112
        self.assert_pixels(self.picture("--overlay", "grid"), ground)

    def test_the_fixture_is_drawn_without_a_warning(self):
        expected = with_liquid(read_wed(GLADE), Tis(GLADE.with_suffix(".TIS")).tiles,
                               Tis(GLADE.with_name("POND.TIS")).tiles[3], "bg2", frame=3)
        self.assert_close(self.picture("--time", 200, "--strict", wed=GLADE), expected, 1.5)


class AnimationTest(AreaTest):
    def test_a_loop_lasts_until_all_cycles_end_at_once(self):
        tiles = noise_tiles(3)
        wed = Wed([Overlay("AREA", 2, [Cell([0, 1], speed=10), Cell([0, 1, 2], speed=10)])])
        self.write_area(wed, tiles)
        for output in "loop.apng", "loop.gif":
            self.assertEqual(self.report(output=output)["frames"], 6)
            with Image.open(self.folder / output) as loop:
                self.assertEqual((loop.n_frames, loop.info["loop"]), (6, 0))
                for number, frame in enumerate(ImageSequence.Iterator(loop)):
                    self.assert_pixels(np.array(frame.convert("RGBA")), wed.picture(tiles, number))
                    self.assertEqual(frame.info["duration"], 100)
        self.assertEqual(self.report("--crop", "0,0,64,64", output="loop.gif")["frames"], 2)

    def test_a_still_area_is_one_frame(self):
        self.write_area(plain_wed("AREA", 1, 1), noise_tiles(1))
        self.assert_pixels(self.picture(output="loop.gif"), noise_tiles(1)[0])
        self.assertEqual(self.facts["frames"], 1)


class BadInputTest(AreaTest):
    def test_a_missing_page_fails_unless_lenient(self):
        (tile,) = noise_tiles(1)
        self.write("AREA.WED", plain_wed("AREA", 2, 1).to_bytes())
        self.write("AREA.TIS", pvrz_tis([(0, 0, 0), (1, 0, 0)]))
        self.write(page_name("AREA", 0), pvrz(tile))
        self.assert_faults(self.report(status=1)["diagnostics"], ("T106", "AEA01.PVRZ", "tile 1"))
        self.assertFalse((self.folder / "view.png").exists())
        self.assert_pixels(self.picture("--lenient"),
                           join([tile, solid(64, 64, (0, 0, 0, 255))], 2))

    def test_a_missing_tileset_is_named_and_can_be_given(self):
        tiles = noise_tiles(1)
        self.write("AREA.WED", plain_wed("AR0100", 1, 1).to_bytes())
        self.write("other.tis", palette_tis(tiles))
        self.assert_faults(self.report(status=1)["diagnostics"], ("F101", "AR0100.TIS"))
        self.assert_pixels(self.picture("--tileset", "other.tis"), tiles[0])

    def test_wrong_flags_are_named(self):
        for flag, value in (("--doors", "ajar"), ("--time", "soon"), ("--zoom", "0"),
                            ("--crop", "1,2,3"), ("--crop", "512,0,9,9"), ("--overlay", "fog")):
            done = self.run_tool("assetview", "area", GLADE, "-o", "a.png", flag, value, status=2)
            self.assertIn(flag, done.stderr)
        done = self.run_tool("assetview", "area", GLADE, "-o", "a.gif", "--time", 5, status=2)
        self.assertIn("--time", done.stderr)

    def test_a_picture_above_the_limits_is_refused(self):
        self.write_area(Wed([Overlay("AREA", 20, [Cell([0])] * 400)]), noise_tiles(1))
        for output in "view.png", "view.jpg", "view.gif":
            self.assert_faults(self.report("--zoom", 64, output=output, status=1)["diagnostics"],
                               ("F105", output))


class RealAreaTest(AreaTest):
    def read(self, folder, name):
        folder = outside_data("infinity") / folder
        path = find_in_any_case(folder, f"{name}.wed")
        return path, read_wed(path), Tis(find_in_any_case(folder, f"{name}.tis")).tiles

    def test_doors_and_animation(self):
        for area in (("pal-doors-ys0106", "ys0106"), ("pvrz-border1-id9702", "id9702"),
                     ("pvrz-animated-ar4256", "ar4256")):
            path, wed, tiles = self.read(*area)
            self.assert_pixels(self.picture("--doors", "closed", "--time", 140, wed=path),
                               wed.picture(tiles, frame=2, closed=True))

    def test_liquids(self):
        for folder, name, style in (("pvrz-lava-ar3582", "ar3582", "ee"),
                                    ("pal-water-ys0123", "ys0123", "bg2"),
                                    ("pvrz-water-no-secondary-zy1800", "zy1800", "bg2")):
            path, wed, tiles = self.read(folder, name)
            liquid = path.parent / "WTLAVA2.TIS"
            if not liquid.exists():
                liquid = self.write(f"{wed.overlays[1].tileset}.TIS", palette_tis(noise_tiles(6)))
            self.assert_close(self.picture("--pages-in", ".", wed=path),
                              with_liquid(wed, tiles, Tis(liquid).tiles[0], style), 1.5)
            self.assertEqual(self.facts["liquids"], style)
